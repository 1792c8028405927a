use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::Location;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct MoveIntent {
    pub operation_id: String,
    pub classification: Classification,
    pub interaction_mode: InteractionMode,
    pub subject: Anchor,
    pub from: Place,
    pub to: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visual_delta: Option<VisualDelta>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout_prescription: Option<LayoutPrescription>,
    pub confidence: Confidence,
    pub reasons: Vec<String>,
}

impl MoveIntent {
    /// The distance dragged, where it is part of the request. In a plain reorder it is an accident.
    pub(crate) fn meant_delta(&self) -> Option<&VisualDelta> {
        let plain_reorder = self.classification == Classification::ExistingLayoutMove
            && self.interaction_mode == InteractionMode::Reorder;
        self.visual_delta.as_ref().filter(|_| !plain_reorder)
    }

    pub(crate) fn anchors_mut(&mut self) -> impl Iterator<Item = &mut Anchor> {
        let around = [&mut self.from, &mut self.to].into_iter().flat_map(|place| {
            [Some(&mut place.parent), place.placement.before.as_mut(), place.placement.after.as_mut()]
        });
        [&mut self.subject].into_iter().chain(around.flatten())
    }
}

/// Sent with the first move of a batch, and covers all its moves.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MovePlan {
    pub operations: Vec<MoveIntent>,
    pub affected_containers: Vec<Anchor>,
    pub ordering_constraints: Vec<String>,
    pub notes: Vec<String>,
}

impl MovePlan {
    pub(crate) fn anchors_mut(&mut self) -> impl Iterator<Item = &mut Anchor> {
        self.operations.iter_mut().flat_map(MoveIntent::anchors_mut).chain(&mut self.affected_containers)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Classification {
    ExistingLayoutMove,
    LayoutRefactor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum InteractionMode {
    Free,
    Reorder,
    Position,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Confidence {
    High,
    Medium,
    Low,
}

/// An element that a move refers to.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Anchor {
    pub name: String,
    pub selector: Option<String>,
    pub source: Option<Location>,
}

impl Anchor {
    pub(crate) fn label(&self) -> &str {
        self.selector.as_deref().unwrap_or(&self.name)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    pub parent: Anchor,
    pub placement: Placement,
}

impl Place {
    pub fn label(&self) -> String {
        format!("{} in {}", self.placement.description, self.parent.label())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placement {
    /// The sibling that precedes the element.
    pub before: Option<Anchor>,
    /// The sibling that follows the element.
    pub after: Option<Anchor>,
    pub description: String,
}

impl Placement {
    pub(crate) fn between(before: Option<Anchor>, after: Option<Anchor>) -> Self {
        let description = match (&before, &after) {
            (Some(before), Some(after)) => format!("between {} and {}", before.label(), after.label()),
            (Some(before), None) => format!("after {}", before.label()),
            (None, Some(after)) => format!("before {}", after.label()),
            (None, None) => "as the only child".to_owned(),
        };
        Self { before, after, description }
    }
}

/// In CSS pixels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VisualDelta {
    pub x: Number,
    pub y: Number,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LayoutPrescription {
    pub recommended_system: String,
    pub intent_patterns: Vec<String>,
    pub refactor_steps: Vec<String>,
    pub style_steps: Vec<String>,
    pub item_steps: Vec<String>,
}
