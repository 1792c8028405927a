//! When a rule or a class applies: media queries, and Tailwind's variants.

use super::theme::Variables;
use super::value::{Part, parts};
use crate::Target;

/// Variants that hold or not by the element's place or data, which source does not show.
const DOUBTFUL: &[&str] = &[
    "first",
    "last",
    "only",
    "odd",
    "even",
    "nth-",
    "not-",
    "data-",
    "aria-selected",
    "aria-current",
    "aria-checked",
    "aria-pressed",
    "group-data-",
    "supports-",
    "@",
    "ltr",
    "portrait",
    "landscape",
    "motion-safe",
];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Condition {
    least_width: Option<f32>,
    /// The first width at which it no longer applies.
    beyond_width: Option<f32>,
    pub is_dark: Option<bool>,
    pub is_doubtful: bool,
    /// Only on hover, in print and the like.
    pub is_never: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Applies {
    No,
    Perhaps,
    /// At the page's width, and not at every width.
    AtThisWidth,
    Yes,
}

impl Condition {
    pub fn applies(&self, target: &Target) -> Applies {
        let by_width = match (self.least_width, self.beyond_width, None::<u32>) {
            (None, None, _) => Applies::Yes,
            (_, _, None) => Applies::Perhaps,
            (least, beyond, Some(width)) => {
                let widths = least.unwrap_or(0.0)..beyond.unwrap_or(f32::MAX);
                if widths.contains(&(width as f32)) { Applies::AtThisWidth } else { Applies::No }
            }
        };
        match self.is_dark {
            _ if self.is_never => Applies::No,
            Some(is_dark) if is_dark != target.is_dark => Applies::No,
            // Whether dark styles follow the system or a class is the project's choice.
            is_dark if is_dark == Some(true) || self.is_doubtful => by_width.min(Applies::Perhaps),
            _ => by_width,
        }
    }

    pub fn depends_on_width(&self) -> bool {
        self.least_width.is_some() || self.beyond_width.is_some()
    }

    pub fn add_media(&mut self, query: &str) {
        for test in query.to_ascii_lowercase().split(" and ") {
            let test = test.replace(['(', ')', ' '], "");
            let width = |prefix: &str| pixels(test.strip_prefix(prefix)?);
            if let Some(least) = width("min-width:").or(width("width>=")) {
                self.least_width = Some(least);
            } else if let Some(beyond) =
                width("max-width:").or(width("width<=")).map(|most| most.floor() + 1.0).or(width("width<"))
            {
                self.beyond_width = Some(beyond);
            } else {
                match test.as_str() {
                    "screen" | "onlyscreen" | "all" => {}
                    "prefers-color-scheme:dark" => self.is_dark = Some(true),
                    "prefers-color-scheme:light" => self.is_dark = Some(false),
                    "print" | "prefers-reduced-motion:reduce" | "forced-colors:active" => {
                        self.is_never = true
                    }
                    _ => self.is_doubtful = true,
                }
            }
        }
    }

    pub fn add_variant(&mut self, variant: &str, variables: Variables<'_>, has_child_elements: bool) {
        let breakpoint = |name: &str| match name.strip_prefix('[') {
            Some(width) => pixels(width.trim_end_matches(']')),
            None => pixels(variables.get(&format!("--breakpoint-{name}"))?),
        };
        if let Some(beyond) = variant.strip_prefix("max-").and_then(breakpoint) {
            self.beyond_width = Some(beyond);
        } else if let Some(least) = breakpoint(variant.trim_start_matches("min-")) {
            self.least_width = Some(least);
        } else if variant == "dark" {
            self.is_dark = Some(true);
        } else if DOUBTFUL.iter().any(|start| variant.starts_with(start))
            || (has_child_elements && variant.starts_with("has-"))
        {
            self.is_doubtful = true;
        } else {
            self.is_never = true;
        }
    }
}

fn pixels(text: &str) -> Option<f32> {
    match parts(text, &|_| None, Default::default()).as_slice() {
        [Part::Pixels(pixels)] => Some(*pixels),
        _ => None,
    }
}
