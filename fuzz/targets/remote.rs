#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| redline_broker::laws::remote(text));
