//! All that the popover's page can do. It has no Tauri permission, so no plugin is in its reach.

mod reply;
mod review;
mod setup;
mod shell;

pub use reply::Drafts;
use serde::Serialize;
use tauri::ipc::Invoke;
#[cfg(test)]
pub use {
    review::Verb,
    setup::{AgentSetup, CommandLinePlace, Switch},
    shell::AgentForm,
};

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        review::overview,
        review::outline,
        review::rows,
        review::details,
        review::background,
        review::picture,
        review::activity,
        review::apply,
        review::correct,
        review::set_seen,
        review::undo_closing,
        review::copy_markdown,
        review::open_in_editor,
        review::set_allowed,
        review::forget_refusal,
        review::link,
        review::set_paused,
        review::pick_listener,
        review::copy_prompt,
        reply::reply,
        reply::scale_attachment,
        reply::choose_attachments,
        reply::set_takes_drops,
        reply::keep_drafts,
        reply::drafts,
        setup::agent_setups,
        setup::set_up_agent,
        setup::set_wake,
        setup::command_line_place,
        setup::install_command_line,
        shell::subscribe,
        shell::ready,
        shell::painted,
        shell::resize,
        shell::hide,
        shell::quit,
        shell::condition,
        shell::retry,
        shell::set_port,
        shell::agent_forms,
        shell::copy_config,
        shell::copy_text,
        shell::choose_folder,
        shell::preferences,
        shell::set_editor,
        shell::set_shortcut,
        shell::set_launch_at_login,
        shell::set_notifications,
        shell::set_pictures,
    ]
}

type Answer<T = ()> = Result<T, Failure>;

/// It has no code, because the page only ever shows it.
#[derive(Serialize)]
pub struct Failure {
    message: String,
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { message: format!("{:#}", error.into()) }
    }
}
