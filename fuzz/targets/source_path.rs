#![no_main]

use std::sync::LazyLock;

use redline_broker::properties::Neighbours;

static PROJECTS: LazyLock<Neighbours> = LazyLock::new(|| Neighbours::create().expect("a temporary folder"));

libfuzzer_sys::fuzz_target!(|path: &str| PROJECTS.source_path(path));
