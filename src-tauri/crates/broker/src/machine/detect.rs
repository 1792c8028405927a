//! Finds a page's dev server folder. An edit in the wrong repository is worse than one that waits,
//! so any doubt leaves the page unlinked, with the reason.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Proof};
use super::origin::Origin;
use super::port::port_holders;
use crate::Result;
use crate::text::inline;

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
    pub link: Option<Link>,
}

pub(crate) fn detect(page: &Page, user_home: &Path) -> Result<Detection> {
    let by_link = |link: &Link, found_by| -> Result<Option<Detection>> {
        let folder = Folder::inspect(&link.folder, Proof::None, user_home)?;
        Ok(folder.map(|folder| Detection::Found(folder, found_by)))
    };
    if let Some(link) = page.link.as_ref().filter(|link| link.forced)
        && let Some(found) = by_link(link, FoundBy::ForcedLink)?
    {
        return Ok(found);
    }
    // By default the path is only the URL's, so one that cannot be read says nothing.
    if let Some(path) = page.fingerprint_path.as_ref().filter(|path| path.is_absolute())
        && let Ok(Some(folder)) = Folder::inspect(path, Proof::MarkerInside, user_home)
    {
        return Ok(Detection::Found(folder, FoundBy::Fingerprint));
    }
    let detection = by_port(page.origin.as_ref(), user_home)?;
    match (&detection, &page.link) {
        (Detection::Unlinked { .. }, Some(link)) => Ok(by_link(link, FoundBy::Link)?.unwrap_or(detection)),
        _ => Ok(detection),
    }
}

fn by_port(origin: Option<&Origin>, user_home: &Path) -> Result<Detection> {
    let unlinked = |because: String| Ok(Detection::Unlinked { because });
    let Some(origin) = origin.filter(|origin| origin.is_loopback()) else {
        return unlinked("it is not served from localhost".to_owned());
    };
    let port = origin.port();
    let mut found: Option<Folder> = None;
    for holder in port_holders(origin.addresses(), port) {
        let name = inline(&holder.name, 40);
        if holder.forwards {
            return unlinked(format!("port {port} is forwarded by {name}"));
        }
        let folder =
            holder.working_directory.map(|path| Folder::inspect(&path, Proof::MarkerAtOrAbove, user_home));
        let Some(folder) = folder.transpose()?.flatten() else {
            return unlinked(format!("{name}, which serves port {port}, runs outside any project"));
        };
        if *found.get_or_insert_with(|| folder.clone()) != folder {
            return unlinked(format!("servers in several folders share port {port}"));
        }
    }
    match found {
        Some(folder) => Ok(Detection::Found(folder, FoundBy::Port)),
        None => unlinked(format!("no process of yours listens on port {port}")),
    }
}
