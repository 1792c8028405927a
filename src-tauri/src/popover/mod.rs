//! The one window. It exists only from its first use until it has long been hidden, because a web view costs more
//! memory than all the rest.

mod drops;
mod placement;
mod window;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
pub use drops::read_attachments;
use parking_lot::Mutex;
use redline_broker::model::PictureData;
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
pub use window::resize;

use crate::host::Host;
use crate::preferences::window_lifetime;

/// A click on the tray icon, and on X11 the shortcut, blurs the window first. It must not then reopen it.
const REOPEN_GUARD: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum View {
    Review,
    Settings,
}

/// What the window is told.
#[derive(Debug, Clone, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Signal {
    /// `problem` is why the app opened it unasked.
    Shown {
        view: View,
        max_height: f64,
        problem: Option<String>,
    },
    Hidden,
    Changed,
    /// A tool call has ended.
    Called,
    /// Files were dropped on it.
    Dropped {
        #[cfg_attr(test, ts(type = "Array<import(\"./types\").PictureData>"))]
        pictures: Vec<PictureData>,
        problem: Option<String>,
    },
}

#[derive(Default)]
pub struct Popover(Mutex<State>);

#[derive(Default)]
struct State {
    /// `None` until the page has loaded.
    page: Option<Channel<Signal>>,
    /// The page has all of its first view.
    is_ready: bool,
    /// `None` while it is hidden.
    view: Option<View>,
    problem: Option<String>,
    blurred_at: Option<Instant>,
    has_dialog: bool,
    takes_drops: bool,
    hidden_at: Option<Instant>,
}

fn with_state<T>(app: &AppHandle, change: impl FnOnce(&mut State) -> T) -> T {
    change(&mut app.state::<Popover>().0.lock())
}

pub fn show(app: &AppHandle, view: View) {
    on_main_thread(app, move |app| {
        with_state(app, |state| state.view = Some(view));
        present(app)
    });
}

/// For a failure in the tray's menu, which has no place of its own to say so.
pub fn show_problem(app: &AppHandle, error: &anyhow::Error) {
    with_state(app, |state| state.problem = Some(format!("{error:#}")));
    show(app, View::Review);
}

pub fn hide(app: &AppHandle) {
    on_main_thread(app, |app| {
        let now = Instant::now();
        with_state(app, |state| (state.view, state.hidden_at) = (None, Some(now)));
        send(app, Signal::Hidden);
        tauri::async_runtime::spawn(free_later(app.clone(), now));
        window::hide(app)
    });
}

async fn free_later(app: AppHandle, hidden_at: Instant) {
    tokio::time::sleep(window_lifetime(&app.state::<Host>().home)).await;
    on_main_thread(&app, move |app| {
        if with_state(app, |state| state.view.is_some() || state.hidden_at != Some(hidden_at)) {
            return Ok(());
        }
        with_state(app, |state| *state = State::default());
        window::destroy(app)
    });
}

/// The user may have asked for it while it was going.
fn destroyed(app: &AppHandle) {
    let app = app.clone();
    // Its label is free only once this event has been handled.
    tauri::async_runtime::spawn(async move {
        if with_state(&app, |state| state.view.is_some()) {
            on_main_thread(&app, present);
        }
    });
}

pub fn toggle(app: &AppHandle) {
    on_main_thread(app, |app| {
        match with_state(app, |state| (state.view, state.blurred_at.take())) {
            (Some(_), _) => hide(app),
            (None, Some(blurred_at)) if blurred_at.elapsed() < REOPEN_GUARD => {}
            (None, _) => show(app, View::Review),
        }
        Ok(())
    });
}

pub fn page_loaded(app: &AppHandle, page: Channel<Signal>) {
    with_state(app, |state| state.page = Some(page));
    on_main_thread(app, present);
}

/// A hidden web view draws nothing, so the window is now shown, but is still invisible.
pub fn page_ready(app: &AppHandle) {
    on_main_thread(app, |app| {
        with_state(app, |state| state.is_ready = true);
        focus_if_shown(app)
    });
}

pub fn page_painted(app: &AppHandle) {
    on_main_thread(app, |app| window::set_invisible(&window::get_or_create(app)?, false));
}

pub fn set_takes_drops(app: &AppHandle, wanted: bool) {
    with_state(app, |state| state.takes_drops = wanted);
}

/// A hidden page reads nothing; it catches up when it is shown.
pub fn tell_if_shown(app: &AppHandle, signal: Signal) {
    if with_state(app, |state| state.view.is_some()) {
        send(app, signal);
    }
}

/// With no parent, macOS hangs it from the menu-bar icon.
pub fn file_dialog(window: &WebviewWindow) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window)
}

/// Keeps the window open while a system dialog has the focus.
pub async fn under_dialog<T>(app: &AppHandle, dialog: impl Future<Output = T>) -> T {
    with_state(app, |state| state.has_dialog = true);
    let answer = dialog.await;
    with_state(app, |state| state.has_dialog = false);
    on_main_thread(app, focus_if_shown);
    answer
}

fn blurred(app: &AppHandle) {
    if !with_state(app, |state| state.view.is_some() && !state.has_dialog) {
        return;
    }
    if !with_state(app, |state| state.takes_drops) || !drops::is_button_down() {
        with_state(app, |state| state.blurred_at = Some(Instant::now()));
        return hide(app);
    }
    let app = app.clone();
    tauri::async_runtime::spawn(async move {
        if drops::is_released_inside(&app).await {
            on_main_thread(&app, focus_if_shown);
        } else {
            hide(&app);
        }
    });
}

async fn dropped(app: AppHandle, files: Vec<PathBuf>) {
    let signal = match read_attachments(files).await {
        Ok(pictures) => Signal::Dropped { pictures, problem: None },
        Err(error) => Signal::Dropped { pictures: Vec::new(), problem: Some(error.to_string()) },
    };
    tell_if_shown(&app, signal);
}

fn focus_if_shown(app: &AppHandle) -> Result<()> {
    if with_state(app, |state| state.view.is_some() && state.is_ready) {
        window::focus(&window::get_or_create(app)?)?;
    }
    Ok(())
}

fn present(app: &AppHandle) -> Result<()> {
    let window = window::get_or_create(app)?;
    if let Some(view) = with_state(app, |state| state.view.filter(|_| state.page.is_some())) {
        let problem = with_state(app, |state| state.problem.take());
        send(app, Signal::Shown { view, max_height: window::hang(&window)?, problem });
    }
    focus_if_shown(app)
}

fn send(app: &AppHandle, signal: Signal) {
    if let Some(page) = with_state(app, |state| state.page.clone()) {
        let _ = page.send(signal);
    }
}

fn on_main_thread(app: &AppHandle, work: impl FnOnce(&AppHandle) -> Result<()> + Send + 'static) {
    let handle = app.clone();
    let _ = app.run_on_main_thread(move || {
        if let Err(error) = work(&handle) {
            tracing::error!(%error, "the window failed");
        }
    });
}
