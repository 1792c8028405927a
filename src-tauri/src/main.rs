//! `redline-app`: the broker in a menu-bar app.
//!
//! The only crate that knows Tauri. It holds no rule about annotations; its commands translate.

mod clipboard;
mod commands;
mod editor;
mod host;
mod instance;
#[cfg(target_os = "macos")]
mod macos;
mod notifications;
mod popover;
mod preferences;
mod shortcut;
mod tray;
#[cfg(test)]
mod typescript;
mod updates;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::Parser;
use host::Host;
use instance::Claim;
use popover::{Popover, View};
use preferences::Preferences;
use redline_broker::text;
use redline_ipc::Home;
use redline_server::process;
use tauri::{AppHandle, Manager, RunEvent};

/// The tray draws the icon, and the window hangs from it.
const TRAY_ID: &str = "redline";

static WAS_SIGNALLED: AtomicBool = AtomicBool::new(false);

/// Redline in the menu bar. If it runs already, this shows its window.
#[derive(Parser, Clone, Copy)]
#[command(name = "redline-app", version)]
struct Arguments {
    /// Show the window
    #[arg(long)]
    show: bool,
    /// Never show the window, as when started at login
    #[arg(long, conflicts_with = "show")]
    background: bool,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("redline-app: {}", text::escape(&format!("{error:#}")));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<()> {
    let home = Home::from_env()?;
    let instance = match instance::claim(&home)? {
        Claim::First(instance) => instance,
        Claim::Taken if arguments.background => {
            // An entrypoint that reads this starts `redline serve`, since that app has no server.
            eprintln!("redline-app: it is running already");
            return Ok(());
        }
        Claim::Taken => return instance::knock(&home),
    };
    #[cfg(target_os = "linux")]
    anyhow::ensure!(gtk::init().is_ok(), "cannot open a display; where there is none, run `redline serve`");
    let _log = redline_server::start_logging(&home)?;
    let runtime = process::background_runtime()?;
    tauri::async_runtime::set(runtime.handle().clone());

    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_autostart::Builder::new().app_name("Redline").arg("--background").build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_global_shortcut::Builder::new().build())
        .manage(Host::new(home))
        .manage(Popover::default())
        .manage(commands::Drafts::default())
        .manage(clipboard::Clipboard::default())
        .invoke_handler(commands::handler());
    #[cfg(target_os = "macos")]
    let (app, _awake) = (macos::build(builder, tauri::generate_context!())?, macos::stay_awake());
    #[cfg(not(target_os = "macos"))]
    let app = builder.build(tauri::generate_context!())?;

    let knocked = app.handle().clone();
    instance.on_knock(move || popover::show(&knocked, View::Review))?;
    app.run_return(move |app, event| match event {
        RunEvent::Ready => start(app, arguments),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => popover::show(app, View::Review),
        // With no code, the window has only given back its web view.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        RunEvent::Exit => stop(&app.state::<Host>()),
        _ => {}
    });
    // A thread may hang on a project's folder. Every answered write is on disk already.
    runtime.shutdown_background();
    Ok(())
}

fn start(app: &AppHandle, arguments: Arguments) {
    // Without either, opening the app again still shows the window.
    if let Err(error) = tray::create(app) {
        tracing::error!(%error, "there is no tray icon");
    }
    if let Err(error) = shortcut::register_stored(app) {
        tracing::warn!(%error, "there is no global shortcut");
    }
    tauri::async_runtime::spawn(updates::follow(app.clone()));
    tauri::async_runtime::spawn(updates::follow_calls(app.clone()));
    tauri::async_runtime::spawn(notifications::follow(app.clone()));
    tauri::async_runtime::spawn(quit_when_asked(app.clone()));
    let app = app.clone();
    tauri::async_runtime::spawn(async move {
        let host = app.state::<Host>();
        let failed = host.start().await.inspect_err(|error| eprintln!("redline-app: {error}")).is_err();
        if let Err(error) = host.entry() {
            tracing::warn!(%error, "the entrypoint is not installed");
        }
        if !arguments.background && (Preferences::take_first_run(&host.home) || arguments.show || failed) {
            popover::show(&app, View::Review);
        }
    });
}

/// Every way out but a signal is the user's choice: the menus, ⌘Q, `redline stop`, or macOS asking for them.
fn stop(host: &Host) {
    if !WAS_SIGNALLED.load(Ordering::Relaxed)
        && let Err(error) = redline_ipc::note_quit(&host.home)
    {
        tracing::warn!(%error, "an agent may start Redline again");
    }
    tauri::async_runtime::block_on(host.stop());
}

async fn quit_when_asked(app: AppHandle) -> Result<()> {
    let (signal, host) = (process::stop_signal()?, app.state::<Host>());
    tokio::select! {
        () = signal => WAS_SIGNALLED.store(true, Ordering::Relaxed),
        () = host.asked_to_stop.notified() => {}
    }
    app.exit(0);
    Ok(())
}
