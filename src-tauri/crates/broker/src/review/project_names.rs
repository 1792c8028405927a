//! Tells apart projects whose folders have the same name.

use std::collections::HashMap;

use crate::ProjectId;
use crate::model::ProjectName;
use crate::store::projects::Project;

pub(super) struct DistinctNames(HashMap<ProjectId, String>);

impl DistinctNames {
    /// Each gets as many of its parent folders as it needs, as in `clientA/web`.
    pub fn among(projects: &[Project]) -> Self {
        let mut by_name = HashMap::<&str, Vec<(&ProjectId, &str)>>::new();
        for project in projects {
            by_name
                .entry(&project.name)
                .or_default()
                .extend(project.root.as_deref().map(|root| (&project.id, root)));
        }
        let mut names = HashMap::new();
        for namesakes in by_name.values().filter(|namesakes| namesakes.len() > 1) {
            for (id, root) in namesakes {
                let endings = root.rmatch_indices('/').skip(1).map(|(at, _)| &root[at..]);
                let is_own = |ending: &&str| {
                    namesakes.iter().all(|(other, path)| other == id || !path.ends_with(ending))
                };
                let ending = endings.into_iter().find(is_own).unwrap_or(root);
                names.insert((*id).clone(), ending.trim_start_matches('/').to_owned());
            }
        }
        Self(names)
    }

    pub fn of(&self, project: ProjectName) -> ProjectName {
        ProjectName { name: self.0.get(&project.id).cloned().unwrap_or(project.name), ..project }
    }
}
