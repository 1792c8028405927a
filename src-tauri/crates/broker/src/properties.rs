//! What must hold for any input to the code that Redline parses with. Property tests and fuzzers both check it.

use std::fs;

use crate::dialect::{read_annotation, read_bootstrap, read_page, read_request};
use crate::intake::resend::{Relation, relate};
use crate::machine::remote::normalise;
use crate::machine::source_path::SourceTree;
use crate::model::{Content, Kind, Status};
use crate::render::markdown::Section;
use crate::render::summary::Brief;
use crate::render::{ANSWER_BYTES, glance};
use crate::source_query::SourceQuery;
use crate::subject::Subject;
use crate::text::is_hazard;
use crate::{Time, json};

/// A body is refused in plain words, or else it can be stored, recognised again and shown as text.
pub fn body(bytes: &[u8]) {
    let mut refusals = vec![
        read_bootstrap(bytes).err(),
        read_page(bytes).err(),
        read_request::<crate::model::PageRequest>(bytes).err(),
    ];
    for kind in [Kind::Edit, Kind::Comment] {
        refusals
            .push(read_annotation(kind, bytes, Time::now()).map(|arrival| accepted(&arrival.content)).err());
    }
    for refusal in refusals.iter().flatten().map(ToString::to_string) {
        assert!(refusal.len() < 1000 && !refusal.contains(is_hazard), "{refusal:?}");
    }
}

fn accepted(content: &Content) {
    let stored: Content = serde_json::from_str(&json::to_text(content)).expect("what is stored can be read");
    assert_eq!(Subject::of(&stored).element, Subject::of(content).element);
    assert_eq!(relate(content, &stored, Status::Pending, false), Relation::Repeats);

    let brief = Brief::of(content);
    assert!(!brief.line.contains(is_hazard) && json::size(&brief) < ANSWER_BYTES, "{:?}", brief.line);
    let _ = (
        glance::component(content),
        glance::label(content),
        glance::changes(content),
        glance::selection(content),
    );
    SourceQuery::new(String::new().into(), content.clone(), String::new());

    let section = Section { id: "id", content, remarks: Vec::new(), earlier_moves: 1 };
    let cut = section.render_within(1000);
    assert!(json::size(&cut) <= 1000, "{cut:?}");
    for markdown in [section.render(), cut] {
        let starting = |start| markdown.lines().filter(|line| line.trim_start().starts_with(start)).count();
        assert_eq!(["```", "#", "==="].map(starting), [2, 1, 0], "{markdown:?}");
        assert!(!markdown.replace('\n', "").contains(is_hazard), "{markdown:?}");
    }
}

/// A project with a symlink out of it, beside another.
pub struct Neighbours {
    tree: SourceTree,
    _folder: tempfile::TempDir,
}

impl Neighbours {
    const OWN: [&str; 2] = ["web/src/A.jsx", "ui/é B.tsx"];

    pub fn create() -> std::io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let base = folder.path().canonicalize()?;
        let (root, other) = (base.join("shop"), base.join("shop2"));
        for file in Self::OWN.map(|name| root.join(name)).into_iter().chain([other.join("src/C.jsx")]) {
            fs::create_dir_all(file.with_file_name(""))?;
            fs::write(file, "")?;
        }
        std::os::unix::fs::symlink(other, root.join("web/out"))?;
        Ok(Self {
            tree: SourceTree {
                dev_folder: root.join("web"),
                root,
                former_roots: Vec::new(),
                mounted_elsewhere: true,
            },
            _folder: folder,
        })
    }

    /// A path leads to one of the project's own files, or nowhere. `ROOT` in it stands for the project's root.
    pub fn source_path(&self, path: &str) {
        let sent = path.replace("ROOT", &self.tree.root.to_string_lossy());
        for name in self.tree.resolve_all([sent]).values() {
            assert!(Self::OWN.contains(&name.as_str()), "{path:?} leads to {name:?}");
        }
    }
}

/// Space and letter case around a remote do not count, and its password is never kept.
pub fn remote(text: &str) {
    assert_eq!(normalise(text), normalise(&format!(" {}\r\n", text.to_ascii_uppercase())));
    const PASSWORD: &str = "hunter2hunter2";
    let with_password = normalise(&format!("https://user:{PASSWORD}@{text}")).unwrap_or_default();
    assert!(text.to_lowercase().contains("hunter") || !with_password.contains(PASSWORD), "{with_password}");
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    fn fixtures() -> Vec<Value> {
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures");
        let files =
            ["recorded", "written"].into_iter().flat_map(|kind| fs::read_dir(root.join(kind)).unwrap());
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.sort();
        paths.iter().map(|path| json::parse_object(&fs::read(path).unwrap()).unwrap().into()).collect()
    }

    fn pointers(value: &Value, own: String) -> Vec<String> {
        let inside: Vec<(String, &Value)> = match value {
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
            Value::Array(items) => {
                items.iter().enumerate().map(|(place, item)| (place.to_string(), item)).collect()
            }
            _ => Vec::new(),
        };
        inside
            .iter()
            .flat_map(|(step, value)| pointers(value, format!("{own}/{step}")))
            .chain([own.clone()])
            .collect()
    }

    fn joined(pieces: &'static [&str]) -> impl Strategy<Value = String> {
        prop::collection::vec(select(pieces), 0..8).prop_map(|pieces| pieces.concat())
    }

    fn odd_value() -> impl Strategy<Value = Value> {
        let words = &[
            "\n",
            "\r",
            "```",
            "## ",
            "===",
            "\u{1b}[2J",
            "\u{202e}",
            "\u{2028}",
            "\"",
            "\\",
            ":",
            "1",
            "🍵",
            " ",
        ];
        prop_oneof![
            8 => joined(words).prop_map(Value::from),
            1 => joined(words).prop_map(|text| text.repeat(3000).into()),
            1 => any::<f64>().prop_map(Value::from),
            1 => any::<i64>().prop_map(Value::from),
            1 => select(&["null", "true", "[]", "{}", "[null]", "[{}]"][..]).prop_map(|text| text.parse().unwrap()),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_body(mut sent in select(fixtures()), swaps in prop::collection::vec((any::<Index>(), odd_value()), 1..6), cut: Index) {
            for (place, value) in swaps {
                let pointer = place.get(&pointers(&sent, String::new())).clone();
                *sent.pointer_mut(&pointer).unwrap() = value;
            }
            let bytes = sent.to_string().into_bytes();
            body(&bytes);
            body(&bytes[..cut.index(bytes.len())]);
        }

        #[test]
        fn any_source_path(
            start in joined(&["/", "../", "..\\", "%2e%2e/", "ROOT", "ROOT2", "[project]/", "/@fs", "file://", "webpack://a/", "(rsc)/./", "out/", "shop2/", "\0"]),
            end in select(&["src/A.jsx", "src/C.jsx?t=1", "ui/%C3%A9%20B.tsx", "", "%"][..]),
        ) {
            Neighbours::create().unwrap().source_path(&(start + end));
        }

        #[test]
        fn any_remote(text in joined(&["https://", "ssh://", "git@", "host", ":", "/", "22", "[::1]", ".git", "~", "%", "@", "İ", " ", "\\", "?", "_git"])) {
            remote(&text);
        }
    }
}
