//! Which of a project's apps is meant.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use redline_broker::text::shell_word;
use redline_setup::{App, find_apps};

use super::steps::relative;
use crate::arguments::Init;
use crate::terminal::can_ask;

pub(super) fn choose_app(folder: &Path, root: &Path, here: &Path, request: &Init) -> Result<Option<App>> {
    if request.path.is_some()
        && let Some(named) = App::at(folder, root)?
    {
        return Ok(Some(named));
    }
    let mut apps = find_apps(folder, root)?;
    if request.mode.remove {
        apps.retain(|app| !app.plan_unwiring().is_ok_and(|changes| changes.is_empty()));
    }
    if apps.len() < 2 {
        return Ok(apps.pop());
    }
    let names = apps.iter().map(|app| (shell_word(&relative(&app.folder, here)), app.framework.title()));
    if !can_ask() {
        let flag = if request.mode.remove { " --remove" } else { "" };
        let commands: String =
            names.map(|(name, title)| format!("\n  redline init {name}{flag}  # {title}")).collect();
        bail!("there are several apps here. Name one:{commands}");
    }
    let menu: String =
        names.zip(1..).map(|((name, title), number)| format!("  {number}. {name} ({title})\n")).collect();
    write!(io::stderr(), "There are several apps here:\n{menu}Which one? ")?;
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    let number = answer.trim().parse::<usize>().ok().filter(|number| (1..=apps.len()).contains(number));
    let number = number
        .with_context(|| format!("nothing was changed; answer with a number from 1 to {}", apps.len()))?;
    Ok(Some(apps.swap_remove(number - 1)))
}
