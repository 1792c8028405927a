//! The browser's side: this project's wiring, and the pages that have knocked.

use std::path::Path;

use redline_broker::Origin;
use redline_broker::model::ProjectOverview;
use redline_broker::text::{count, shell_word};
use redline_server::chosen_port;
use redline_setup::{App, FileError, Survey, Wiring, address, find_apps, why_unwired};

use super::{Check, Scene, Verdict, dev_server, excuse};
use crate::init::{Step, install_step, relative};

pub(super) fn checks(&Scene { home, root, status, .. }: &Scene<'_>, here: &Path) -> Vec<Check> {
    let port = status.map(|status| status.port).or_else(|| chosen_port(home).ok()).filter(|port| *port != 0);
    let known = status.iter().flat_map(|status| &status.projects);
    let (linked, unlinked): (Vec<_>, Vec<_>) = known.partition(|known| known.project.root.is_some());
    let is_here =
        |known: &&ProjectOverview| root.is_none() || known.project.root.as_deref().map(Path::new) == root;
    let seen: Vec<&ProjectOverview> = linked.into_iter().filter(is_here).collect();

    let mut checks = match root {
        Some(root) => project(here, root, port, !seen.is_empty()),
        None => vec![Check::skipped(
            "project",
            "this folder is in no project; run this in your app's folder to check it",
        )],
    };
    checks.extend(status.map(|_| browsers(&seen)));
    if !checks.iter().any(|check| check.name == "https") {
        checks.extend(https_page(&seen));
    }
    for refused in status.iter().flat_map(|status| &status.refused_origins) {
        checks.push(Check::warning(
            "refused",
            format!("{} is not allowed to send edits", refused.origin),
            refused.fix(),
        ));
    }
    checks.extend(unlinked.into_iter().map(unlinked_page));
    checks
}

fn project(here: &Path, root: &Path, port: Option<u16>, has_seen_browser: bool) -> Vec<Check> {
    let apps = match find_apps(here, root) {
        Ok(apps) if apps.is_empty() => {
            return vec![other_app(root, &why_unwired(here, root), port, has_seen_browser)];
        }
        Ok(apps) => apps,
        Err(error) => return vec![unreadable(&error)],
    };
    let each: Vec<Vec<Check>> =
        apps.iter().map(|app| app_checks(app, here, root, port, has_seen_browser)).collect();
    let one_works = each.iter().any(|checks| checks.iter().all(|check| check.status != Verdict::Failure));
    let mut checks: Vec<Check> = each.into_iter().flatten().collect();
    if one_works {
        excuse(&mut checks);
    }
    checks
}

fn app_checks(app: &App, here: &Path, root: &Path, port: Option<u16>, has_seen_browser: bool) -> Vec<Check> {
    if let Some(reason) = &app.obstacle {
        return vec![other_app(&app.folder, reason, port, has_seen_browser)];
    }
    let survey = Survey::of(&app.folder, port.unwrap_or_default());
    let (name, init) = match relative(&app.folder, here) {
        _ if here.starts_with(&app.folder) => {
            (format!("this {} app", app.framework.title()), "redline init".to_owned())
        }
        folder => (
            format!("the {} app in {folder}", app.framework.title()),
            format!("redline init {}", shell_word(&folder)),
        ),
    };
    let rewire = |cause: &str| Check::failure("project", format!("{name} {cause}"), format!("run `{init}`"));
    let wiring = app.wiring(port.unwrap_or_default());
    let mut checks = vec![match (&wiring, &survey.wired_by_hand, port) {
        (Err(error), ..) => unreadable(error),
        (Ok(Wiring::Absent), None, _) => rewire("does not point at Redline"),
        (Ok(Wiring::Incomplete), ..) => rewire("lacks the redline.dev file that its config loads"),
        (_, _, None) => unknown_port(),
        (Ok(Wiring::Current), _, Some(port)) | (Ok(Wiring::Absent), Some((_, true)), Some(port)) => {
            Check::ok("project", format!("{name} points at {}", address(port)))
        }
        (Ok(Wiring::Absent), Some((file, false)), Some(port)) => unsure_of_port(&relative(file, here), port),
        (Ok(Wiring::OtherPort), _, Some(port)) => rewire(&format!("points at another port than {port}")),
        (Ok(Wiring::Outdated), ..) => {
            let message = format!("{} is out of date", relative(&app.module_path(), here));
            Check::warning("project", message, format!("run `{init}`, and restart the dev server"))
        }
    }];
    // Whoever has wired it by hand may have built the overlay elsewhere.
    if !(survey.wired_by_hand.is_some() && matches!(wiring, Ok(Wiring::Absent)) && app.install().is_some()) {
        checks.push(overlay(app, &name, here, has_seen_browser));
    }
    if let (Ok(Wiring::Current), Some(port)) = (wiring, port) {
        let served = dev_server::checks(app, root, port, &name);
        if served.iter().any(|check| check.name == "page" && check.status == Verdict::Ok) {
            excuse(&mut checks);
        }
        checks.extend(served);
    }
    checks
}

fn overlay(app: &App, name: &str, here: &Path, has_seen_browser: bool) -> Check {
    let Some(install) = app.install() else { return Check::ok("overlay", format!("{name} has made-refine")) };
    let Step { text, code } = install_step(&install, here);
    let fix = format!("{text}\n{}", code.join("\n"));
    if install.unlisted.is_empty() {
        return Check::warning("overlay", format!("{name} lists made-refine, but not all is installed"), fix);
    }
    let message = format!("{name} does not list {}", install.unlisted.join(", "));
    // It may come from a shared package.
    if has_seen_browser {
        Check::warning("overlay", message, fix)
    } else {
        Check::failure("overlay", message, fix)
    }
}

fn other_app(root: &Path, reason: &str, port: Option<u16>, has_seen_browser: bool) -> Check {
    match (Survey::of(root, port.unwrap_or_default()).wired_by_hand, port) {
        (Some(_), None) => unknown_port(),
        (Some((file, true)), Some(port)) => {
            Check::ok("project", format!("{} points at {}", relative(&file, root), address(port)))
        }
        (Some((file, false)), Some(port)) => unsure_of_port(&relative(&file, root), port),
        (None, _) if has_seen_browser => Check::ok("project", "its page has reached Redline"),
        (None, _) => Check::warning(
            "project",
            format!("nothing here points at Redline, and `init` cannot wire it: {reason}"),
            "run `redline init` for the steps to take by hand",
        ),
    }
}

fn unknown_port() -> Check {
    Check::skipped("project", "it names a port, and Redline's is not known until it runs")
}

fn unsure_of_port(file: &str, port: u16) -> Check {
    let message = format!("{file} gives the overlay an address, and does not name port {port}");
    Check::warning("project", message, format!("make sure that it is {}", address(port)))
}

fn unreadable(error: &FileError) -> Check {
    Check::failure("project", error.to_string(), "then run `redline init`")
}

fn browsers(seen: &[&ProjectOverview]) -> Check {
    let sessions: Vec<_> = seen.iter().flat_map(|known| &known.sessions).collect();
    match sessions.iter().max_by_key(|session| session.last_seen_at) {
        Some(last) => {
            let sessions = count(sessions.len(), "session", "sessions");
            Check::ok(
                "browser",
                format!("{sessions}, the last from {} at {}", last.origin, last.last_seen_at),
            )
        }
        None => Check::warning(
            "browser",
            "no page has reached Redline yet; the overlay first calls when you send",
            "reload the page and send an edit; if it shows a cross, the browser's console says why",
        ),
    }
}

/// For a page whose dev server was not asked, as behind a proxy.
fn https_page(seen: &[&ProjectOverview]) -> Option<Check> {
    let last = seen.iter().flat_map(|known| &known.sessions).max_by_key(|session| session.last_seen_at)?;
    last.origin.starts_with("https:").then(|| {
        let message = format!(
            "{} is https, which Safari lets reach Redline only through a dev server that serves https itself, at localhost",
            last.origin
        );
        Check::skipped("https", message)
    })
}

fn unlinked_page(page: &ProjectOverview) -> Check {
    let ProjectOverview { project, open, .. } = page;
    let message = format!(
        "{} has no project, and {}",
        project.name,
        count(*open as usize, "annotation waits", "annotations wait")
    );
    let fix = match Origin::parse(&project.name) {
        Some(origin) => {
            format!("in its dev server's folder, run `redline link {}`", shell_word(origin.as_str()))
        }
        None => format!("it has no origin to link; `redline list --project {}` shows them", project.id),
    };
    Check::warning("unlinked", message, fix)
}
