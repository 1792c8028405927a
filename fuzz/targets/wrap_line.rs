#![no_main]
// The entrypoint is no library, so its modules are compiled in here, with parts that `wrap`'s repair does not use.
#![expect(dead_code)]

#[path = "../../entrypoint/src/json/mod.rs"]
mod json;
#[path = "../../entrypoint/src/message.rs"]
mod message;
#[path = "../../entrypoint/src/wrap/repair.rs"]
mod repair;

use json::{Json, Splices};
use message::Message;
use serde::de::IgnoredAny;
use serde_json::Value;

fn repaired(line: &[u8]) -> Vec<u8> {
    let (mut splices, mut written) = (Splices::default(), Vec::new());
    Message::parse(line).inspect(|message| repair::add_structured_content(message, true, &mut splices));
    splices.write(line, &mut written).expect("a vector takes any bytes");
    written
}

// The reader agrees with serde_json, and a repair adds one member, keeps the line whole, and needs no second.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let line = text.replace('\n', "");
    assert_eq!(Json::parse(&line).is_some(), serde_json::from_str::<IgnoredAny>(&line).is_ok());
    let after = repaired(line.as_bytes());
    if after == line.as_bytes() {
        return;
    }
    assert!(!after.contains(&b'\n') && serde_json::from_slice::<IgnoredAny>(&after).is_ok());
    assert_eq!(repaired(&after), after);
    if let (Ok(before), Ok(mut after)) = (line.parse::<Value>(), serde_json::from_slice::<Value>(&after)) {
        let added = after["result"].as_object_mut().and_then(|result| result.remove("structuredContent"));
        assert!(added.is_some_and(|added| added.is_object()) && after == before);
    }
});
