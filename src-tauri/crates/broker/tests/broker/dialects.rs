use redline_broker::json::to_value;
use serde_json::{Value, json};

use crate::support::*;

async fn read_back(fields: Value) -> Value {
    let world = World::new();
    let id = world.send(&world.page("shop").await, &body(fields)).await;
    to_value(&world.details(&id).await)
}

#[tokio::test]
async fn a_summary_is_one_line_that_says_what_to_do() {
    let padding = json!({ "cssProperty": "padding-inline", "cssValue": "24px", "tailwindClass": "px-6" });
    let text = json!({ "originalText": "Buy", "newText": "Say \"yes\"\nnow" });
    for (fields, summary) in [
        (json!({ "changes": [padding] }), r#"<button> "Buy": padding-inline 24px"#),
        (
            json!({ "changes": styles(&[("color", "red"), ("background", "")]) }),
            r#"<button> "Buy": color red"#,
        ),
        (
            json!({ "changes": [padding], "textChange": text }),
            r#"<button> "Buy": text → "Say \"yes\"\nnow"; padding-inline 24px"#,
        ),
        (json!({ "moveChange": flat_move("#cart") }), r#"<button> "Buy": move after #cart in #nav"#),
        (json!({ "changes": [padding], "deleted": true }), r#"<button> "Buy": delete this element"#),
        (
            json!({ "element": { "tagName": "img", "domSelector": "main > img.logo" }, "deleted": true }),
            "<img> img.logo: delete this element",
        ),
        (
            json!({ "changes": [], "exportMarkdown": "@<A>\n\n@<B>" }),
            r#"<button> "Buy": 2 elements selected, no change given; see its details"#,
        ),
        (
            json!({ "commentText": "Louder", "replies": [{ "text": "Bold" }] }),
            r#"<button> "Buy": comment "Louder", then "Bold""#,
        ),
    ] {
        assert_eq!(read_back(fields).await["summary"], summary);
    }
}

#[tokio::test]
async fn every_shape_of_source_reads_alike() {
    let at = |file: &str, line: Value, column: Value| json!({ "fileName": file, "lineNumber": line, "columnNumber": column });
    let whole = at("src/Button.jsx", json!(3), json!(4));
    for (fields, source) in [
        (json!({ "source": whole }), whole.clone()),
        (json!({ "source": { "file": "src/Button.jsx", "line": 3.0, "column": 4.0 } }), whole.clone()),
        (json!({ "source": "/[project]/src/Button.jsx:3:4" }), whole.clone()),
        (
            json!({ "source": "/wrong/root.jsx:1:1", "rawSource": { "file": "/src/Button.jsx", "line": 3, "column": 4 } }),
            whole,
        ),
        (
            json!({ "source": "src/Button.jsx:3", "rawSource": null }),
            at("src/Button.jsx", json!(3), Value::Null),
        ),
        (
            json!({ "source": { "file": "/[project]/src/Gone.jsx", "line": -1 } }),
            at("/[project]/src/Gone.jsx", Value::Null, Value::Null),
        ),
        (json!({ "source": "long/".repeat(300) }), at(&"long/".repeat(300), Value::Null, Value::Null)),
        (json!({ "source": null }), Value::Null),
    ] {
        assert_eq!(read_back(fields.clone()).await["source"], source, "{fields}");
    }
}

#[tokio::test]
async fn unknown_fields_are_kept_where_they_were_and_never_trusted() {
    let details = read_back(json!({
        "id": "mine", "status": "resolved", "type": "comment",
        "element": { "tagName": "p", "shadow": true },
        "changes": [{ "cssProperty": "a", "cssValue": "1" }, { "cssProperty": "b", "cssValue": "2", "was": "0" }],
    }))
    .await;
    let extra = json!({
        "id": "mine", "status": "resolved", "type": "comment",
        "element": { "shadow": true }, "changes": [{}, { "was": "0" }],
    });
    assert_eq!(
        (&details["extra"], &details["status"], &details["type"]),
        (&extra, &json!("pending"), &json!("edit"))
    );
}

#[tokio::test]
async fn a_move_is_found_in_its_plan_and_loses_its_schema_version() {
    let place = json!({ "parent": "nav", "placement": "last" });
    let operation =
        json!({ "schemaVersion": 1, "subject": { "selector": "#buy" }, "from": place, "to": place });
    let details = read_back(json!({ "movePlan": { "schemaVersion": 1, "operations": [operation] } })).await;
    assert_eq!(details["summary"], r#"<button> "Buy": move last in nav"#);
    assert!(!details.to_string().contains("schemaVersion"));
}
