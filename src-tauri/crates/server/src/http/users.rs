//! Gives tokens only to Redline's own user and to root. Loopback is open to every user of the machine.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use parking_lot::Mutex;
use redline_ipc::Home;
use serde::Deserialize;
use tokio::sync::Semaphore;

use super::socket_owner::{Ends, client_user};
use super::{Refusal, proxy};
use crate::settings;

/// Forwarders run as root, who can read the store anyway.
const ROOT: u32 = 0;
/// A lookup may read every socket of the machine, so a crowd takes turns.
static LOOKUPS: Semaphore = Semaphore::const_new(4);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Trust {
    trusted_users: Vec<u32>,
    trust_all_users: bool,
}

pub(super) async fn check_user(
    State(home): State<Home>,
    Extension(ends): Extension<Ends>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (is_proxied, browser) =
        (proxy::is_proxied(request.headers()), proxy::browser_ends(request.headers()));
    let turn = LOOKUPS.acquire().await;
    let judged = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        judge(client_user(ends), &home)?;
        // A dev server would otherwise lend its own user to anyone who calls it.
        if is_proxied { judge(browser.and_then(client_user), &home) } else { Ok(()) }
    });
    if let Err(message) = judged.await.unwrap_or_else(|error| Err(error.to_string())) {
        log_once(&message);
        return Err(Refusal::new(StatusCode::FORBIDDEN, "user_not_allowed", &message));
    }
    Ok(next.run(request).await)
}

fn judge(user: Option<u32>, home: &Home) -> Result<(), String> {
    if user == Some(ROOT) || user == Some(nix::unistd::geteuid().as_raw()) {
        return Ok(());
    }
    // Read only now, so that a change needs no restart. The error names a path, which is not for this caller.
    let Ok(trust) = settings::read::<Trust>(home) else {
        return Err("This call is not from Redline's own user, and its settings.toml is not valid. Correct \
                    that file; `trusted_users` is a list of numeric user ids."
            .to_owned());
    };
    match user {
        _ if trust.trust_all_users => Ok(()),
        Some(user) if trust.trusted_users.contains(&user) => Ok(()),
        Some(user) => Err(format!(
            "This call comes from user {user}, and Redline runs as another. Run your own Redline, or have its user \
             put `trusted_users = [{user}]` in settings.toml."
        )),
        None => Err(
            "The system does not say which user this call comes from. If nobody else uses this machine, put \
                     `trust_all_users = true` in Redline's settings.toml."
                .to_owned(),
        ),
    }
}

/// The overlay shows no refusal, but a caller that keeps knocking must not fill the log.
fn log_once(message: &str) {
    static LOGGED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut logged = LOGGED.lock();
    if !logged.iter().any(|earlier| earlier == message) {
        tracing::warn!(reason = message, "no token given");
        logged.push(message.to_owned());
    }
}
