//! JSON Schemas that every client takes: inlined, with no `format`, and for inputs one type a field.

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

pub(super) fn input<T: JsonSchema>() -> JsonObject {
    generate::<T>(SchemaSettings::draft2020_12(), |schema| {
        // An optional argument is left out of `required`; Gemini refuses a list of types.
        for key in ["type", "enum"] {
            if let Some(Value::Array(choices)) = schema.get_mut(key) {
                choices.retain(|choice| !choice.is_null() && choice != "null");
            }
        }
        if let Some(only) = schema.get("type").and_then(|types| types.get(0)).cloned() {
            schema.insert("type".to_owned(), only);
        }
    })
}

pub(super) fn output<T: JsonSchema>() -> JsonObject {
    generate::<T>(SchemaSettings::draft2020_12().for_serialize(), |schema| {
        for key in ["description", "minimum"] {
            schema.remove(key);
        }
    })
}

/// One flat object with the arguments of all `groups`.
pub(super) fn merged(groups: Vec<JsonObject>) -> JsonObject {
    let (mut properties, mut required) = (JsonObject::new(), Vec::new());
    for group in groups {
        properties.extend(group.get("properties").and_then(Value::as_object).cloned().unwrap_or_default());
        required.extend(group.get("required").and_then(Value::as_array).cloned().unwrap_or_default());
    }
    let mut schema =
        JsonObject::from_iter([("type".into(), json!("object")), ("properties".into(), properties.into())]);
    if !required.is_empty() {
        schema.insert("required".to_owned(), required.into());
    }
    schema
}

fn generate<T: JsonSchema>(mut settings: SchemaSettings, simplify: fn(&mut Schema)) -> JsonObject {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let settings = settings.with_transform(RecursiveTransform(move |schema: &mut Schema| {
        for key in ["title", "format", "default"] {
            schema.remove(key);
        }
        simplify(schema);
    }));
    std::mem::take(settings.into_generator().into_root_schema_for::<T>().ensure_object())
}
