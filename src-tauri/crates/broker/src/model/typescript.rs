//! Keeps the window's and the page's types in step with the model. `UPDATE_TYPES=1 cargo test` rewrites them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    Activity, Background, Capture, CheckAnswer, Details, Outline, Overview, PageMessage, PageRequest,
    PageRow, Period, PictureData, PinAnswer, Row, StatusFilter,
};

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("export {}\n", T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn new() -> Self {
        Self { config: Config::new(), by_name: BTreeMap::new() }
    }

    /// `file` is named from the repository's root.
    fn assert_current(self, file: &str) {
        let path = format!("{}/../../../{file}", env!("CARGO_MANIFEST_DIR"));
        let generated = format!(
            "// Generated from the broker's model by `UPDATE_TYPES=1 cargo test -p redline-broker`.\n\n{}",
            self.by_name.into_values().collect::<Vec<_>>().join("\n")
        );
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&path, &generated).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), generated, "rerun with UPDATE_TYPES=1");
    }
}

#[test]
fn the_windows_types_are_current() {
    let mut declarations = Declarations::new();
    declarations.visit::<Activity>();
    declarations.visit::<Period>();
    declarations.visit::<Details>();
    declarations.visit::<Overview>();
    declarations.visit::<Outline>();
    declarations.visit::<Background>();
    declarations.visit::<PictureData>();
    declarations.visit::<Row>();
    declarations.visit::<StatusFilter>();
    declarations.assert_current("ui/src/api/types.ts");
}

#[test]
fn the_pages_types_are_current() {
    let mut declarations = Declarations::new();
    declarations.visit::<PageMessage>();
    declarations.visit::<PinAnswer>();
    declarations.visit::<CheckAnswer>();
    declarations.visit::<Capture>();
    declarations.visit::<PageRow>();
    declarations.visit::<PageRequest>();
    declarations.assert_current("page/src/protocol.ts");
}
