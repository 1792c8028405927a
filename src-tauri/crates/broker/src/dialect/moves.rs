use super::{Fields, read_location};
use crate::Result;
use crate::model::{
    Anchor, Classification, Confidence, Content, InteractionMode, LayoutPrescription, MoveIntent, MovePlan,
    Place, Placement, VisualDelta,
};

const FIRST_OPERATION: &str = "op-1";

/// Reads the move of the element in `content`, in whichever form it came, and its batch's plan.
pub(super) fn read(fields: &mut Fields, content: &Content) -> Result<(Option<MoveIntent>, Option<MovePlan>)> {
    let element = Anchor {
        name: content.element.tag_name.clone(),
        selector: Some(content.element.dom_selector.clone()).filter(|selector| !selector.is_empty()),
        source: content.source.clone(),
    };
    let intent = fields.object("moveIntent", |intent| read_intent(intent, Some(&element)))?;
    let flat = fields.object("moveChange", |change| read_flat_change(change, &element))?;
    let plan = fields.object("movePlan", read_plan)?;
    let planned = || {
        let mut operations = plan.iter().flat_map(|plan| &plan.operations);
        operations.find(|operation| operation.subject.label() == element.label()).cloned()
    };
    Ok((intent.or(flat).or_else(planned), plan))
}

fn read_plan(fields: &mut Fields) -> Result<MovePlan> {
    fields.take("schemaVersion");
    Ok(MovePlan {
        operations: fields.objects("operations", |operation| read_intent(operation, None))?,
        affected_containers: fields.objects("affectedContainers", read_anchor_object)?,
        ordering_constraints: fields.texts("orderingConstraints")?,
        notes: fields.texts("notes")?,
    })
}

fn read_intent(fields: &mut Fields, element: Option<&Anchor>) -> Result<MoveIntent> {
    fields.take("schemaVersion");
    Ok(MoveIntent {
        operation_id: fields.text("operationId")?.unwrap_or_else(|| FIRST_OPERATION.to_owned()),
        classification: fields
            .typed("classification", "existing_layout_move or layout_refactor")?
            .unwrap_or(Classification::ExistingLayoutMove),
        interaction_mode: fields
            .typed("interactionMode", "free, reorder or position")?
            .unwrap_or(InteractionMode::Reorder),
        subject: fields
            .required("subject", |fields, key| Ok(read_anchor(fields, key)?.or(element.cloned())))?,
        from: fields.required("from", |fields, key| fields.object(key, read_place))?,
        to: fields.required("to", |fields, key| fields.object(key, read_place))?,
        visual_delta: fields.object("visualDelta", read_delta)?,
        layout_prescription: fields.object("layoutPrescription", read_prescription)?,
        confidence: fields.typed("confidence", "high, medium or low")?.unwrap_or(Confidence::Medium),
        reasons: fields.texts("reasons")?,
    })
}

fn read_place(fields: &mut Fields) -> Result<Place> {
    let described = |description| Placement { before: None, after: None, description };
    Ok(Place {
        parent: fields.required("parent", read_anchor)?,
        placement: fields
            .required("placement", |fields, key| fields.object_or_text(key, read_placement, described))?,
    })
}

fn read_placement(fields: &mut Fields) -> Result<Placement> {
    let mut placement = Placement::between(read_anchor(fields, "before")?, read_anchor(fields, "after")?);
    if let Some(description) = fields.filled_text("description")? {
        placement.description = description;
    }
    Ok(placement)
}

fn read_anchor(fields: &mut Fields, key: &str) -> Result<Option<Anchor>> {
    fields.object_or_text(key, read_anchor_object, |name| Anchor { name, ..Anchor::default() })
}

fn read_anchor_object(fields: &mut Fields) -> Result<Anchor> {
    Ok(Anchor {
        name: fields.text_or_empty("name")?,
        selector: fields.filled_text("selector")?,
        source: read_location(fields, "source")?,
    })
}

fn read_delta(fields: &mut Fields) -> Result<VisualDelta> {
    Ok(VisualDelta { x: fields.required("x", Fields::number)?, y: fields.required("y", Fields::number)? })
}

fn read_prescription(fields: &mut Fields) -> Result<LayoutPrescription> {
    Ok(LayoutPrescription {
        recommended_system: fields.text_or_empty("recommendedSystem")?,
        intent_patterns: fields.texts("intentPatterns")?,
        refactor_steps: fields.texts("refactorSteps")?,
        style_steps: fields.texts("styleSteps")?,
        item_steps: fields.texts("itemSteps")?,
    })
}

/// The published overlay's `moveChange`, which can only be a reorder.
fn read_flat_change(fields: &mut Fields, element: &Anchor) -> Result<MoveIntent> {
    Ok(MoveIntent {
        operation_id: FIRST_OPERATION.to_owned(),
        classification: Classification::ExistingLayoutMove,
        interaction_mode: InteractionMode::Reorder,
        subject: element.clone(),
        from: read_flat_place(fields, "from")?,
        to: read_flat_place(fields, "to")?,
        visual_delta: None,
        layout_prescription: None,
        confidence: Confidence::High,
        reasons: vec!["The element was dropped at a new place in the page's structure.".to_owned()],
    })
}

fn read_flat_place(fields: &mut Fields, end: &str) -> Result<Place> {
    let mut anchor = |role: &str, name_suffix: &str| -> Result<Option<Anchor>> {
        let name = fields.filled_text(&format!("{end}{role}{name_suffix}"))?;
        let selector = fields.filled_text(&format!("{end}{role}Selector"))?;
        let source = read_location(fields, &format!("{end}{role}Source"))?;
        let named = name.is_some() || selector.is_some();
        Ok(named.then(|| Anchor { name: name.unwrap_or_default(), selector, source }))
    };
    let placement = Placement::between(anchor("SiblingBefore", "")?, anchor("SiblingAfter", "")?);
    let parent = anchor("Parent", "Name")?;
    Ok(Place {
        parent: parent.ok_or_else(|| fields.invalid(&format!("{end}ParentName"), "is required"))?,
        placement,
    })
}
