//! Gives an annotation's source paths the names that they have in the project.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Projects;
use crate::machine::detect::FoundBy;
use crate::machine::other_project::{self, OtherProject};
use crate::machine::place::Place;
use crate::machine::source_path::{MAX_PATHS, SourceTree};
use crate::model::{Content, Trail};
use crate::store::projects;
use crate::store::sessions::{Session, SessionHome};
use crate::{Origin, Result};

/// Posts that come together share the files that were found, for this long.
const LOOKUP_LIFETIME: Duration = Duration::from_millis(100);

/// The paths of one or more annotations, as they were sent.
#[derive(Default)]
pub(super) struct SourcePaths {
    all: HashSet<String>,
    /// Those of the elements themselves.
    elements: HashSet<String>,
}

/// What each path that was sent turned out to be.
#[derive(Default)]
pub(super) struct Sources {
    names: HashMap<String, String>,
    /// For each element's own path: the project that it lies in, if that is another.
    other_projects: HashMap<String, Option<OtherProject>>,
    has_left_root: bool,
}

pub(super) struct Lookup {
    tree: SourceTree,
    sources: Arc<Sources>,
    at: Instant,
}

impl Projects {
    /// Renames the paths in `content`. Returns whether the annotation seems to be another project's.
    pub(crate) async fn resolve_sources(
        &self,
        place: &Place,
        home: &SessionHome,
        origin: &str,
        content: &mut Content,
    ) -> Result<bool> {
        let mut paths = SourcePaths::default();
        paths.add(content);
        let Some(sources) = self.find_sources(place, home, origin, paths).await else { return Ok(false) };
        if sources.has_left_root {
            self.follow_dev_server(home.project_id.clone(), place, origin).await?;
            // Wherever the project turns up, an agent must not be sent to what is at the old root.
            for file in content.files_mut() {
                if let Ok(name) = Path::new(file).strip_prefix(&place.root) {
                    *file = name.to_string_lossy().into_owned();
                }
            }
            return Ok(false);
        }
        let is_misplaced = sources.is_misplaced(content, home.found_by);
        sources.rename(content);
        Ok(is_misplaced)
    }

    /// The same for the paths that a page has read off an element.
    pub(crate) async fn resolve_trail(&self, session: &Session, trail: Trail) -> Result<Trail> {
        let project = session.home.project_id.clone();
        let place = self.context.store.read(move |db| projects::get(db, &project)).await?.place;
        let mut content = Content { trail, ..Content::default() };
        if let Some(place) = &place {
            self.resolve_sources(place, &session.home, &session.browser.origin, &mut content).await?;
        }
        Ok(content.trail)
    }

    /// `None` if the project's files did not answer in time; paths then stay as they were sent.
    pub(super) async fn find_sources(
        &self,
        place: &Place,
        home: &SessionHome,
        origin: &str,
        paths: SourcePaths,
    ) -> Option<Arc<Sources>> {
        let tree = SourceTree {
            root: place.root.clone(),
            dev_folder: home.folder.clone()?,
            former_roots: place.former_roots.clone(),
            mounted_elsewhere: matches!(home.found_by, FoundBy::Link | FoundBy::ForcedLink),
        };
        if let Some(last) = &*self.last_lookup.lock()
            && last.at.elapsed() < LOOKUP_LIFETIME
            && last.tree == tree
            && last.sources.knows(&paths)
        {
            return Some(Arc::clone(&last.sources));
        }
        let (own_place, user_home) = (place.clone(), self.context.user_home.clone());
        let page_port = Origin::parse(origin).map(|origin| origin.port());
        let look = move || {
            let (at, names) = (Instant::now(), tree.resolve_all(paths.all));
            let other_projects = paths.elements.into_iter().map(|sent| {
                let name = names.get(&sent).map(String::as_str);
                let other = other_project::of_source(&tree, &sent, name, page_port, &user_home);
                (sent, other)
            });
            let sources = Sources {
                other_projects: other_projects.collect(),
                names,
                has_left_root: own_place.is_left(),
            };
            Ok(Lookup { at, sources: Arc::new(sources), tree })
        };
        let lookup = self.context.disk.run_briefly(&place.root, look).await;
        let lookup = lookup.inspect_err(|error| tracing::warn!(%error, "source paths stay as sent")).ok()?;
        let sources = Arc::clone(&lookup.sources);
        // Another project may be at that root.
        if !sources.has_left_root {
            *self.last_lookup.lock() = Some(lookup);
        }
        Some(sources)
    }
}

impl SourcePaths {
    pub fn add(&mut self, content: &mut Content) {
        self.elements.extend(content.source.as_ref().map(|source| source.file.clone()));
        let mut own = HashSet::new();
        for file in content.files_mut() {
            if own.len() < MAX_PATHS {
                own.insert(file.clone());
            }
        }
        self.all.extend(own);
    }
}

impl Sources {
    pub fn rename(&self, content: &mut Content) {
        let other = content.source.as_ref().and_then(|source| self.other_project(&source.file));
        content.source_project = other.map(|other| other.root.to_string_lossy().into_owned());
        for file in content.files_mut() {
            if let Some(name) = self.own_name(file) {
                file.clone_from(name);
            }
        }
    }

    fn is_misplaced(&self, content: &Content, found_by: FoundBy) -> bool {
        let Some(source) = &content.source else { return false };
        // A library's component may well be changed where this project uses it.
        let is_used_here = content.call_site.as_ref().is_some_and(|site| self.own_name(&site.file).is_some());
        match (found_by, self.other_project(&source.file)) {
            (FoundBy::ForcedLink, _) => false,
            (_, Some(other)) => other.is_apart && !is_used_here,
            (FoundBy::Link, None) => self.own_name(&source.file).is_none(),
            (_, None) => false,
        }
    }

    fn own_name(&self, sent: &str) -> Option<&String> {
        if self.other_project(sent).is_some_and(|other| other.is_apart) { None } else { self.names.get(sent) }
    }

    fn other_project(&self, sent: &str) -> Option<&OtherProject> {
        self.other_projects.get(sent)?.as_ref()
    }

    fn knows(&self, paths: &SourcePaths) -> bool {
        paths.all.iter().all(|path| self.names.contains_key(path))
            && paths.elements.iter().all(|path| self.other_projects.contains_key(path))
    }
}
