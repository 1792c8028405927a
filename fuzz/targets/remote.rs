#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| redline_broker::properties::remote(text));
