#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| redline_broker::properties::body(bytes));
