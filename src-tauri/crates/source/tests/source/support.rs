use std::fs;
use std::path::PathBuf;

use redline_source::{Frame, Place, Style, Target, Tree};

pub struct Project {
    pub root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Project {
    pub fn with<N: AsRef<str>, T: AsRef<str>>(files: impl IntoIterator<Item = (N, T)>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Self { root: folder.path().canonicalize().unwrap().join("shop"), _folder: folder };
        fs::create_dir(&project.root).unwrap();
        files.into_iter().for_each(|(name, text)| project.write(name.as_ref(), text.as_ref()));
        project
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn tree(&self) -> Tree {
        Tree::on_disk(&self.root)
    }
}

/// `source` is `file:line`, or empty.
pub fn target(tag: &str, classes: &str, text: &str, source: &str) -> Target {
    Target {
        tag: tag.to_owned(),
        classes: classes.split_whitespace().map(str::to_owned).collect(),
        text: text.to_owned(),
        source: place(source),
        ..Target::default()
    }
}

pub fn place(text: &str) -> Option<Place> {
    text.rsplit_once(':').map(|(file, line)| Place {
        file: file.to_owned(),
        line: line.parse().ok(),
        column: None,
    })
}

/// `Button@src/Hero.tsx:9`, or the name alone.
pub fn frame(text: &str) -> Frame {
    let (component, used_at) = text.split_once('@').unwrap_or((text, ""));
    Frame { component: component.to_owned(), used_at: place(used_at) }
}

pub fn style([property, value, class]: [&str; 3]) -> Style {
    Style { property: property.to_owned(), value: value.to_owned(), class: class.to_owned() }
}

pub fn padding() -> [Style; 1] {
    [style(["padding-inline", "24px", "px-6"])]
}

pub const BUTTON: &str = r#"export const Buy = () => <button className="px-4">Buy</button>;"#;
