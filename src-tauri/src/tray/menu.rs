//! The tray's menu.

use redline_broker::model::APPLY_PROMPT;
use tauri::menu::{Menu, MenuBuilder, MenuEvent, SubmenuBuilder};
use tauri::{AppHandle, Manager, Wry};

use super::look::{MenuLines, ProjectLine};
use crate::clipboard;
use crate::host::Host;
use crate::popover::{self, View};

pub fn build(
    app: &AppHandle,
    MenuLines { needs_you, projects, more }: &MenuLines,
) -> tauri::Result<Menu<Wry>> {
    let mut menu = MenuBuilder::new(app);
    if let Some(words) = needs_you {
        menu = menu.text("open needs-you", words).separator();
    }
    menu = menu.text("open", "Open").text("copy", "Copy MCP config").separator();
    for ProjectLine { id, text, is_paused, offers_prompt } in projects {
        // A single `&` marks a shortcut letter.
        let mut actions = SubmenuBuilder::new(app, text.replace('&', "&&"));
        if *offers_prompt {
            actions = actions.text(format!("prompt {id}"), "Copy prompt");
        }
        let (verb, label) = if *is_paused { ("resume", "Resume") } else { ("pause", "Pause") };
        menu = menu.item(&actions.text(format!("{verb} {id}"), label).build()?);
    }
    if let Some(words) = more {
        menu = menu.text("open more", words);
    }
    if !projects.is_empty() {
        menu = menu.separator();
    }
    menu.text("settings", "Settings").text("quit", "Quit").build()
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    let (verb, project) = event.id.0.split_once(' ').unwrap_or((&event.id.0, ""));
    let report = |app: &AppHandle, done: anyhow::Result<()>| {
        done.unwrap_or_else(|error| popover::show_problem(app, &error))
    };
    match verb {
        "open" => popover::show(app, View::Review),
        "copy" => report(app, clipboard::copy_config(app, None)),
        "prompt" => report(app, clipboard::copy(app, APPLY_PROMPT.to_owned())),
        "pause" | "resume" => {
            let (app, project, paused) = (app.clone(), project.to_owned(), verb == "pause");
            tauri::async_runtime::spawn(async move {
                report(&app, app.state::<Host>().set_paused(project, paused).await)
            });
        }
        "settings" => popover::show(app, View::Settings),
        "quit" => app.exit(0),
        _ => {}
    }
}
