//! Gives a page its project, session and token.

use std::path::PathBuf;

use rusqlite::Connection;

use super::Projects;
use crate::machine::detect::{Detection, FoundBy, Page, detect};
use crate::machine::disk::DISK_TIMEOUT;
use crate::machine::folder::Folder;
use crate::store::sessions::{self, Browser, Session, SessionHome};
use crate::store::{origins, projects};
use crate::token::Token;
use crate::{BootstrapId, Error, Event, Origin, ProjectId, Result, SessionId, dialect, ids, text};

/// Names the unlinked project of callers that are no web page and state no origin.
const NO_ORIGIN: &str = "unknown origin";
const USER_AGENT_CHARS: usize = 300;

/// Who a request says it is.
#[derive(Debug, Clone)]
pub struct Credentials {
    pub token: Option<String>,
    /// The admitted `Origin` header, if there was one.
    pub origin: Option<Origin>,
}

#[derive(Debug, Clone)]
pub struct Grant {
    pub project_id: ProjectId,
    pub session_id: SessionId,
    pub access_token: String,
}

/// Where detection sends a page.
pub(super) enum Destination {
    Project(SessionHome),
    Unlinked { because: String },
}

impl Projects {
    pub async fn bootstrap(&self, origin: Option<Origin>, user_agent: &str, body: &[u8]) -> Result<Grant> {
        let body = dialect::read_bootstrap(body)?;
        let origin = origin.or_else(|| Origin::parse(body.origin.as_deref()?));
        let browser = Browser {
            origin: origin.as_ref().map_or(NO_ORIGIN, Origin::as_str).to_owned(),
            identity: ids::digest(&(&body.workspace_id, user_agent)),
            user_agent: text::clip(user_agent, USER_AGENT_CHARS),
        };
        let page = self.page(origin, body.fingerprint_path.map(PathBuf::from)).await?;

        let mut detecting = Box::pin(self.clone().detect(page, browser.origin.clone()));
        let destination = tokio::time::timeout(DISK_TIMEOUT, &mut detecting).await.ok().transpose()?;
        let is_slow = destination.is_none();
        let session = self.start_session(browser, destination).await?;
        if is_slow {
            let (projects, session) = (self.clone(), session.clone());
            tokio::spawn(async move {
                let settled = async { projects.settle_search(session, detecting.await?).await };
                if let Err(error) = settled.await {
                    tracing::warn!(%error, "a page stays unlinked");
                }
            });
        }
        tracing::info!(project = %session.home.project_id, session = %session.id, found_by = ?session.home.found_by, "bootstrap");
        Ok(self.grant(session, ids::random()))
    }

    /// Renews a token, even an expired one, for the same bootstrap.
    pub async fn refresh(&self, credentials: &Credentials, body: &[u8]) -> Result<Grant> {
        let token = self.verify(credentials)?;
        let named = dialect::read_refresh(body)?;
        let session = self.context.store.write(move |change| {
            let session = session_of(change.db, &token.session)?;
            if let Some(named) = named
                && sessions::find(change.db, &named)?.is_none_or(|named| named.id != session.id)
            {
                return Err(Error::BadToken("was issued to another `sessionId`"));
            }
            sessions::touch(change, &session.id)?;
            change.publish(Event::Changed(session.home.project_id.clone()));
            Ok(session)
        });
        Ok(self.grant(session.await?, token.bootstrap))
    }

    pub(crate) async fn page_session(&self, credentials: &Credentials) -> Result<Session> {
        let session = self.unexpired_token(credentials)?.session;
        self.context.store.read(move |db| session_of(db, &session)).await
    }

    pub(crate) fn unexpired_token(&self, credentials: &Credentials) -> Result<Token> {
        self.verify(credentials)?.unexpired(self.context.now())
    }

    fn verify(&self, credentials: &Credentials) -> Result<Token> {
        Token::verify(credentials.token.as_deref(), credentials.origin.as_ref(), &self.token_key)
    }

    /// With what the store knows of it.
    async fn page(&self, origin: Option<Origin>, fingerprint_path: Option<PathBuf>) -> Result<Page> {
        let moved_path = match &fingerprint_path {
            Some(path) => self.moved_path(path).await?,
            None => None,
        };
        let page = self.context.store.read(move |db| {
            let (link, last_server) = match &origin {
                Some(origin) => (origins::link(db, origin.as_str())?, origins::last_server(db, origin)?),
                None => (None, None),
            };
            Ok(Page { origin, fingerprint_path, moved_path, link, last_server })
        });
        page.await
    }

    async fn detect(self, mut page: Page, origin: String) -> Result<Destination> {
        let (user_home, last_server) = (self.context.user_home.clone(), page.last_server.clone());
        // The folder is what is being looked for, so the page's own names stand in for it.
        let turn = PathBuf::from(format!("{origin} {:?}", page.fingerprint_path));
        let detecting = self.context.disk.run(&turn, move || Ok((detect(&mut page, &user_home), page)));
        let (detection, page) = detecting.await?;
        if let Some(origin) = page.origin
            && page.last_server != last_server
        {
            let server = page.last_server;
            self.context
                .store
                .write(move |change| origins::set_last_server(change.db, &origin, server.as_deref()))
                .await?;
        }
        let detection = detection.unwrap_or_else(|error| Detection::Unlinked {
            because: error.to_string().trim_end_matches('.').to_owned(),
        });
        Ok(match detection {
            Detection::Found(folder, found_by) => Destination::Project(self.home_in(folder, found_by).await?),
            Detection::Unlinked { because } => Destination::Unlinked { because },
        })
    }

    pub(super) async fn home_in(&self, folder: Folder, found_by: FoundBy) -> Result<SessionHome> {
        let path = folder.path.clone();
        Ok(SessionHome { project_id: self.project_of(folder).await?.id, folder: Some(path), found_by })
    }

    /// `destination` is `None` while detection is still running.
    async fn start_session(&self, browser: Browser, destination: Option<Destination>) -> Result<Session> {
        let started = self.context.store.write(move |change| {
            let home = match destination {
                Some(destination) => home_for(change.db, &browser.origin, destination)?,
                None => {
                    let because = "its folder is slow to answer; macOS may be asking for permission";
                    unlinked_home(change.db, &browser.origin, because, FoundBy::Searching)?
                }
            };
            change.publish(Event::Changed(home.project_id.clone()));
            Ok(Session { id: sessions::ensure(change, &home, &browser)?, home, browser })
        });
        started.await
    }

    fn grant(&self, session: Session, bootstrap: BootstrapId) -> Grant {
        let token = Token::issue(session.id.clone(), bootstrap, &session.browser.origin, self.context.now());
        Grant {
            project_id: session.home.project_id,
            session_id: session.id,
            access_token: token.sign(&self.token_key),
        }
    }
}

pub(crate) fn session_of(db: &Connection, id: &SessionId) -> Result<Session> {
    sessions::find(db, id.as_str())?.ok_or(Error::BadToken("names a session that no longer exists"))
}

pub(super) fn home_for(db: &Connection, origin: &str, destination: Destination) -> Result<SessionHome> {
    match destination {
        Destination::Project(home) => Ok(home),
        Destination::Unlinked { because } => unlinked_home(db, origin, &because, FoundBy::Nothing),
    }
}

fn unlinked_home(db: &Connection, origin: &str, because: &str, found_by: FoundBy) -> Result<SessionHome> {
    Ok(SessionHome { project_id: projects::ensure_unlinked(db, origin, because)?.id, folder: None, found_by })
}
