//! `--repair-schemas`. Xcode 26.5 declares a choice of strings as an object, which no value can satisfy.

use crate::json::{Json, Splices};

/// Each level reads its part again, so the depth bounds the time as well as the stack.
const MAX_DEPTH: usize = 32;
/// Xcode also describes Swift's `rawValue` as a required property.
const ONLY_FOR_OBJECTS: [&str; 3] = ["properties", "required", "additionalProperties"];

pub fn repair(schema: Json<'_>, splices: &mut Splices<'_>) {
    repair_within(schema, MAX_DEPTH, splices);
}

fn repair_within(schema: Json<'_>, depth: usize, splices: &mut Splices<'_>) {
    if depth == 0 {
        return;
    }
    if let Some(wrong_type) = wrong_type(schema) {
        splices.replace(wrong_type, r#""string""#);
        return splices.remove_members(schema, &ONLY_FOR_OBJECTS);
    }
    // Only these keywords hold schemas. What looks like one in `default` or `examples` is data.
    let mut inner = |schema| repair_within(schema, depth - 1, splices);
    schema.for_each_member(|keyword, value| match keyword {
        "properties" | "patternProperties" | "$defs" | "definitions" => {
            value.for_each_member(|_, schema| inner(schema));
        }
        "items" | "additionalProperties" if value.is_object() => inner(value),
        "items" | "prefixItems" | "anyOf" | "oneOf" | "allOf" => value.for_each_item(&mut inner),
        _ => {}
    });
}

fn wrong_type(schema: Json<'_>) -> Option<Json<'_>> {
    let declared = schema.get("type").filter(|declared| declared.string().as_deref() == Some("object"))?;
    let (mut has_string, mut has_other) = (false, false);
    let mut note = |choice: Json<'_>| {
        has_string |= choice.is_string();
        has_other |= !choice.is_string();
    };
    match schema.get("enum") {
        Some(choices) => choices.for_each_item(note),
        None => note(schema.get("const")?),
    }
    (has_string && !has_other).then_some(declared)
}
