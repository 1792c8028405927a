//! Finds a page's dev server folder. An edit in the wrong repository is worse than one that waits,
//! so any doubt leaves the page unlinked, with the reason.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Proof};
use super::origin::Origin;
use super::port::port_holders;
use crate::Result;
use crate::text::inline;

const PATH_CHARS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FoundBy {
    ForcedLink,
    Fingerprint,
    Port,
    Link,
    Nothing,
    /// Detection was slow. The session is unlinked, and moves when it ends.
    Searching,
}

#[derive(Debug, Clone)]
pub(crate) enum Detection {
    Found(Folder, FoundBy),
    Unlinked { because: String },
}

pub(crate) struct Link {
    pub folder: PathBuf,
    pub forced: bool,
}

pub(crate) struct Page {
    pub origin: Option<Origin>,
    pub fingerprint_path: Option<PathBuf>,
    /// Where that path went, if a project has moved away from it.
    pub moved_path: Option<PathBuf>,
    pub link: Option<Link>,
    /// The folder of the dev server that was last seen on its port.
    pub last_server: Option<PathBuf>,
}

/// What listens on a page's port.
pub(crate) struct DevServers {
    /// The folders of those that run in a project.
    pub folders: Vec<Folder>,
    /// Whether any process of this user listens.
    is_held: bool,
    /// Why the port does not settle the page's project.
    doubt: Option<String>,
}

/// Also brings `page.last_server` up to date.
pub(crate) fn detect(page: &mut Page, user_home: &Path) -> Result<Detection> {
    let inspect = |folder: Option<&PathBuf>| match folder {
        Some(folder) => Folder::inspect(folder, Proof::None, user_home),
        None => Ok(None),
    };
    let linked = || inspect(page.link.as_ref().map(|link| &link.folder));
    if page.link.as_ref().is_some_and(|link| link.forced)
        && let Some(folder) = linked()?
    {
        return Ok(Detection::Found(folder, FoundBy::ForcedLink));
    }
    let mut servers = dev_servers(page.origin.as_ref(), user_home)?;
    if servers.is_held {
        page.last_server = servers.folders.first().map(|folder| folder.path.clone());
    }
    if let Some(named) = named_folder(page, user_home) {
        if !servers.is_held {
            servers.folders.extend(inspect(page.last_server.as_ref())?);
        }
        if servers.folders.iter().any(|server| server.is_related_to(&named)) {
            return Ok(Detection::Found(named, FoundBy::Fingerprint));
        }
        return Ok(weigh_name(named, &servers, linked()?));
    }
    Ok(match servers.only() {
        Ok(folder) => Detection::Found(folder, FoundBy::Port),
        Err(because) => match linked()? {
            Some(folder) => Detection::Found(folder, FoundBy::Link),
            None => Detection::Unlinked { because },
        },
    })
}

fn named_folder(page: &Page, user_home: &Path) -> Option<Folder> {
    let paths = [&page.fingerprint_path, &page.moved_path].into_iter().flatten();
    // By default the path is only the URL's, so one that cannot be read says nothing.
    paths
        .filter(|path| path.is_absolute())
        .find_map(|path| Folder::inspect(path, Proof::MarkerInside, user_home).ok().flatten())
}

/// For a folder that none of the page's `servers` bears out. Any script on a page can name any folder.
fn weigh_name(named: Folder, servers: &DevServers, linked: Option<Folder>) -> Detection {
    let show = |folder: &Folder| inline(&folder.root.to_string_lossy(), PATH_CHARS);
    let is_served =
        |folder| servers.is_held && servers.folders.iter().any(|server| server.is_related_to(folder));
    let because = match (servers.folders.first(), &linked) {
        (None, None) => return Detection::Found(named, FoundBy::Fingerprint),
        (_, Some(linked)) if linked.is_related_to(&named) => {
            return Detection::Found(named, FoundBy::Fingerprint);
        }
        (_, Some(linked)) if is_served(linked) => return Detection::Found(linked.clone(), FoundBy::Link),
        (Some(server), _) => {
            let runs = if servers.is_held { "runs" } else { "last ran" };
            format!("it names {}, but its dev server {runs} in {}", show(&named), show(server))
        }
        (None, Some(linked)) => format!(
            "it names {}, but is linked to {} (`redline link --force` overrules the name)",
            show(&named),
            show(linked)
        ),
    };
    Detection::Unlinked { because }
}

pub(crate) fn dev_servers(origin: Option<&Origin>, user_home: &Path) -> Result<DevServers> {
    let Some(origin) = origin.filter(|origin| origin.is_loopback()) else {
        return Ok(DevServers {
            folders: Vec::new(),
            is_held: false,
            doubt: Some("it is not served from localhost".to_owned()),
        });
    };
    let (port, mut folders, mut doubt) = (origin.port(), Vec::new(), None);
    for holder in port_holders(origin.addresses(), port) {
        let name = inline(&holder.name, 40);
        if let Some(forwarder) = &holder.forwarder {
            doubt.get_or_insert(format!("port {port} is forwarded by {}", inline(forwarder, 40)));
            continue;
        }
        let folder =
            holder.working_directory.map(|path| Folder::inspect(&path, Proof::MarkerAtOrAbove, user_home));
        match folder.transpose()?.flatten() {
            Some(folder) if folders.contains(&folder) => {}
            Some(folder) => folders.push(folder),
            None => {
                doubt.get_or_insert(format!("{name}, which serves port {port}, runs outside any project"));
            }
        }
    }
    let is_held = doubt.is_some() || !folders.is_empty();
    let doubt = doubt.or_else(|| match folders.len() {
        0 => Some(format!("no process of yours listens on port {port}")),
        1 => None,
        _ => Some(format!("servers in several folders share port {port}")),
    });
    Ok(DevServers { folders, is_held, doubt })
}

impl DevServers {
    /// The one folder that serves the port, or why there is none.
    pub fn only(mut self) -> Result<Folder, String> {
        match (self.doubt, self.folders.pop()) {
            (None, Some(folder)) => Ok(folder),
            (doubt, _) => Err(doubt.unwrap_or_default()),
        }
    }
}
