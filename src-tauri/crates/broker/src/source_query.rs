//! Puts an annotation in the terms of the `source` crate, and that crate's findings in the model's.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use redline_source::{self as source, Baseline, Snapshot, Tree};
use rusqlite::Connection;

use crate::model::{ColorScheme, Content, Located, Location, SourceContext, TextSource, Trail};
use crate::store::annotations::{self, Annotation};
use crate::store::{projects, sessions};
use crate::text::clip;
use crate::{AnnotationId, Result};

/// These bound the work that one body can cause.
const MAX_ITEMS: usize = 100;
const MAX_SOUGHT_TEXTS: usize = 3;
const LINES_AROUND_TEXT: u32 = 1;
/// An item of a list is changed together with its neighbours.
const LINES_AROUND_ITEM: u32 = 19;
const MAX_FRAMES: usize = 40;
const STRING_CHARS: usize = 2_000;

pub(crate) struct SourceQuery {
    pub id: AnnotationId,
    /// The page's, when the query was made.
    pub trail: Trail,
    target: source::Target,
    styles: Vec<source::Style>,
    located: Option<Located>,
    text_place: Option<source::Place>,
    lines_around_text: u32,
    /// Each that the annotation names.
    files: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub baseline: Baseline,
    line_counts: HashMap<String, usize>,
}

#[derive(Default)]
pub(crate) struct Contexts {
    pub source: Option<SourceContext>,
    pub call_site: Option<SourceContext>,
    pub text: Option<SourceContext>,
}

impl SourceQuery {
    /// `None` for an annotation whose source has crashed a broker.
    pub fn read(db: &Connection, annotation: &Annotation) -> Result<Option<Self>> {
        if annotation.is_unreadable {
            return Ok(None);
        }
        let content = annotations::content(db, annotation)?;
        Ok(Some(Self::new(annotation.id.clone(), content, app_folder(db, annotation)?)))
    }

    pub fn new(id: AnnotationId, mut content: Content, app_folder: String) -> Self {
        let files = content.files_mut().take(MAX_ITEMS).map(|file| file.clone()).collect();
        let short = |text: &String| clip(text, STRING_CHARS);
        let place = |location: &Location| source::Place {
            file: short(&location.file),
            line: location.line,
            column: location.column,
        };
        let frames = content.react_stack.iter().take(MAX_FRAMES).map(|frame| source::Frame {
            component: short(&frame.name),
            used_at: frame.file.as_ref().map(|file| source::Place {
                file: short(file),
                line: frame.line,
                column: frame.column,
            }),
        });
        let trail = &content.trail;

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
            trail: source::Trail {
                mark: trail.mark.as_ref().map(place),
                uses: trail.uses.iter().map(place).collect(),
                around: trail.around.iter().map(place).collect(),
                server_components: trail.server_components.clone(),
                language: trail.language.clone(),
                texts: trail.texts.clone(),
            },
            sought_texts: sought_texts(&content).into_iter().map(short).collect(),
            is_source_known: content.located.is_some(),
            app_folder,
            is_dark: content.page.as_ref().is_some_and(|page| page.color_scheme == ColorScheme::Dark),
        };
        let styles = content.styles().take(MAX_ITEMS).map(|change| source::Style {
            property: short(&change.css_property),
            value: short(&change.css_value),
            class: short(&change.tailwind_class),
        });
        let lines_around_text = if is_about_item(&content) { LINES_AROUND_ITEM } else { LINES_AROUND_TEXT };
        let text_place = content.text_source.as_ref().map(|text| source::Place {
            file: text.file_name.clone(),
            line: Some(text.line_number),
            column: None,
        });
        Self {
            id,
            trail: trail.clone(),
            target,
            styles: styles.collect(),
            located: content.located,
            text_place,
            lines_around_text,
            files,
        }
    }

    pub fn baseline(&self, tree: &Tree) -> Findings {
        let lengths = self.files.iter().filter_map(|file| Some((file.clone(), tree.line_count(file)?)));
        Findings { baseline: tree.baseline(&self.target, &self.styles), line_counts: lengths.collect() }
    }

    /// `None` if this tree has none of them.
    pub fn contexts(&self, tree: &Tree, snapshot: &Snapshot) -> Option<Contexts> {
        let mut source = tree.context(&self.target, snapshot).map(shown);
        if let Some(context) = source.as_mut().filter(|context| context.located == Located::Exact) {
            context.located = self.located.unwrap_or(Located::Exact);
        }
        let call_site =
            self.target.call_site.as_ref().and_then(|site| tree.call_site_context(site, snapshot));
        let text = self
            .text_place
            .as_ref()
            .and_then(|place| tree.line_context(place, snapshot, self.lines_around_text));
        let is_any = source.is_some() || call_site.is_some() || text.is_some();
        is_any.then(|| Contexts { source, call_site: call_site.map(shown), text: text.map(shown) })
    }
}

impl Findings {
    /// Puts the real places in those of the overlay. Returns whether it has changed anything.
    pub fn correct(&self, content: &mut Content) -> bool {
        let location = |place: &source::Place| Location {
            file: place.file.clone(),
            line: place.line,
            column: place.column,
        };
        let places = &self.baseline.places;
        let mut has_changed = places.source.is_some() || places.text.is_some();
        // A file in another repository cannot be read, and a like element in this one is not meant.
        if content.source_project.is_none() {
            if let Some(place) = places.source.as_ref().map(location) {
                let is_as_sent = content
                    .source
                    .as_ref()
                    .is_some_and(|sent| (&sent.file, sent.line) == (&place.file, place.line));
                content.located = if is_as_sent {
                    content.located.or(Some(Located::Exact))
                } else {
                    Some(Located::Adjusted)
                };
                content.source = Some(place);
            }
            content.call_site = places.call_site.as_ref().map(location).or(content.call_site.take());
            content.text_source = places.text.clone().map(|source::TextPlace { file, line, key }| {
                TextSource { file_name: file, line_number: line, key }
            });
        }
        for (file, line, column) in content.places_mut() {
            if line.zip(self.line_counts.get(file)).is_some_and(|(line, count)| line as usize > *count) {
                (*line, *column, has_changed) = (None, None, true);
            }
        }
        has_changed
    }
}

fn shown(context: source::Context) -> SourceContext {
    let located = match context.located {
        source::Located::Exact => Located::Exact,
        source::Located::Adjusted => Located::Adjusted,
        source::Located::Unverified => Located::Unverified,
    };
    SourceContext { file_name: context.file, start_line: context.start_line, text: context.text, located }
}

/// A style is never about the text. A list's item is moved or deleted where its data is.
fn sought_texts(content: &Content) -> Vec<&String> {
    if let Some(change) = &content.text_change {
        return vec![&change.original_text];
    }
    if content.comment_text.is_none() && !is_about_item(content) {
        return Vec::new();
    }
    match content.trail.own_texts.as_slice() {
        [] => vec![&content.element.text_preview],
        own => own.iter().take(MAX_SOUGHT_TEXTS).collect(),
    }
}

fn is_about_item(content: &Content) -> bool {
    content.move_intent.is_some() || content.deleted
}

/// The folder of the annotation's dev server, from the project's root.
pub(crate) fn app_folder(db: &Connection, annotation: &Annotation) -> Result<String> {
    let root = projects::get(db, &annotation.project_id)?.root.unwrap_or_default();
    let folder = sessions::get(db, &annotation.session_id)?.home.folder.unwrap_or_default();
    Ok(folder.strip_prefix(root).unwrap_or(Path::new("")).to_string_lossy().into_owned())
}
