//! Puts an annotation in the terms of the `source` crate, and that crate's findings in the model's.

use std::path::Path;

use redline_source::{self as source, Baseline, Snapshot, Tree};
use rusqlite::Connection;

use crate::model::{ColorScheme, Content, Located, Location, SourceContext};
use crate::store::annotations::{self, Annotation};
use crate::store::{projects, sessions};
use crate::text::clip;
use crate::{AnnotationId, Result};

/// These bound the work that one body can cause.
const MAX_ITEMS: usize = 100;
const MAX_FRAMES: usize = 40;
const STRING_CHARS: usize = 2_000;

pub(crate) struct SourceQuery {
    pub id: AnnotationId,
    target: source::Target,
    styles: Vec<source::Style>,
}

impl SourceQuery {
    /// `None` for an annotation whose source has crashed a broker.
    pub fn read(db: &Connection, annotation: &Annotation) -> Result<Option<Self>> {
        if annotation.is_unreadable {
            return Ok(None);
        }
        let content = annotations::content(db, annotation)?;
        Ok(Some(Self::new(annotation.id.clone(), &content, app_folder(db, annotation)?)))
    }

    pub fn new(id: AnnotationId, content: &Content, app_folder: String) -> Self {
        let short = |text: &String| clip(text, STRING_CHARS);
        let place = |location: &Location| source::Place { file: short(&location.file), line: location.line };
        let frames = content.react_stack.iter().take(MAX_FRAMES).map(|frame| source::Frame {
            component: short(&frame.name),
            used_at: frame.file.as_ref().map(|file| source::Place { file: short(file), line: frame.line }),
        });
        let element = &content.element;
        let target = source::Target {
            tag: short(&element.tag_name),
            id: element.id.as_ref().map(short),
            classes: element.class_list.iter().take(MAX_ITEMS).map(short).collect(),
            selector: short(&element.dom_selector),
            html: short(&element.target_html),
            text: short(&element.text_preview),
            original_text: content.text_change.as_ref().map(|change| short(&change.original_text)),
            source: content.source.as_ref().map(place),
            call_site: content.call_site.as_ref().map(place),
            frames: frames.collect(),
            app_folder,
            is_dark: content.page.as_ref().is_some_and(|page| page.color_scheme == ColorScheme::Dark),
        };
        let styles = content.styles().take(MAX_ITEMS).map(|change| source::Style {
            property: short(&change.css_property),
            value: short(&change.css_value),
            class: short(&change.tailwind_class),
        });
        Self { id, target, styles: styles.collect() }
    }

    pub fn baseline(&self, tree: &Tree) -> Baseline {
        tree.baseline(&self.target, &self.styles)
    }

    pub fn context(&self, tree: &Tree, snapshot: &Snapshot) -> Option<SourceContext> {
        let context = tree.context(&self.target, snapshot)?;
        let located = match context.located {
            source::Located::Exact => Located::Exact,
            source::Located::Adjusted => Located::Adjusted,
            source::Located::Unverified => Located::Unverified,
        };
        Some(SourceContext {
            file_name: context.file,
            start_line: context.start_line,
            text: context.text,
            located,
        })
    }
}

/// The folder of the annotation's dev server, from the project's root.
pub(crate) fn app_folder(db: &Connection, annotation: &Annotation) -> Result<String> {
    let root = projects::get(db, &annotation.project_id)?.root.unwrap_or_default();
    let folder = sessions::get(db, &annotation.session_id)?.home.folder.unwrap_or_default();
    Ok(folder.strip_prefix(root).unwrap_or(Path::new("")).to_string_lossy().into_owned())
}
