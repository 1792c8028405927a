//! Asks an app's running dev server what its page really has.

use std::io;
use std::path::Path;

use redline_broker::script_servers;
use redline_setup::{App, Framework, address, files_with_markup};

use super::Check;
use super::fetch::{get, origin_of};

const MARK: &str = "data-direct-edit-source";
/// These two are in the page's script, which `page/src/plugins/page-script.ts` makes.
const CONNECTS: &str = "const REDLINE_CONFIG =";
const LACKS_OVERLAY: &str = "REDLINE_OVERLAY = undefined";
const MOUNTS: &str = "REDLINE_OVERLAY = ()";
const MAX_SCRIPTS: usize = 40;
const SAMPLES: usize = 3;
const RESTART: &str = "restart the dev server";

struct Page {
    origin: String,
    html: String,
    /// The code that holds Redline's script, if the page has that.
    scripts: String,
    /// Where Vite serves modules.
    base: Option<String>,
}

pub(super) fn checks(app: &App, root: &Path, port: u16, name: &str) -> Vec<Check> {
    let asked = find_page(app, root).and_then(|page| match page {
        Some(page) => judge(app, &page, port),
        None => Ok(vec![Check::skipped("page", format!("found no running dev server of {name} to ask"))]),
    });
    asked.unwrap_or_else(|error| {
        vec![Check::skipped("page", format!("cannot run curl, which asks the dev server: {error}"))]
    })
}

/// One that has Redline, if any has.
fn find_page(app: &App, root: &Path) -> io::Result<Option<Page>> {
    let mut without_redline = None;
    for (socket, folder) in script_servers() {
        // A monorepo's tools start an app from above, and then only its page says which app it is.
        let is_above = folder.starts_with(root) && app.folder.starts_with(&folder);
        if !is_above && !folder.starts_with(&app.folder) {
            continue;
        }
        let Some(page) = read_page(app, &socket.to_string())? else { continue };
        let names_app = page.scripts.replace('\\', "").contains(&format!("\"{}\"", app.folder.display()));
        if page.scripts.contains(CONNECTS) && names_app {
            return Ok(Some(page));
        } else if folder == app.folder {
            without_redline.get_or_insert(page);
        }
    }
    Ok(without_redline)
}

/// `None` for a server of another kind, such as the app's API.
fn read_page(app: &App, host: &str) -> io::Result<Option<Page>> {
    // Next.js redirects a doubled slash at once.
    let quick_path = if app.framework == Framework::Next { "//" } else { "/@vite/client" };
    let Some(origin) = origin_of(host, quick_path)? else { return Ok(None) };
    let home = get(&origin, "/", "text/html")?;
    let mut page = Page { origin, html: home.text, scripts: String::new(), base: None };
    let sources = page.html.split(" src=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let sources: Vec<String> =
        sources.filter(|source| source.starts_with('/')).map(|source| source.replace("&amp;", "&")).collect();
    if app.framework == Framework::Next {
        for source in sources.iter().filter(|source| source.contains("/_next/static/")).take(MAX_SCRIPTS) {
            page.scripts += &get(&page.origin, source, "*/*")?.text;
        }
        return Ok(Some(page).filter(|page| !page.scripts.is_empty()));
    }
    let named = sources.iter().find_map(|source| source.strip_suffix("@vite/client"));
    let folder = &home.path[..home.path.rfind('/').map_or(0, |slash| slash + 1)];
    for base in named.into_iter().chain([folder, "/"]) {
        let client = get(&page.origin, &format!("{base}@vite/client"), "*/*")?.text;
        if client.contains("createHotContext") {
            if client.contains("@redline") {
                page.scripts = get(&page.origin, &format!("{base}@redline"), "*/*")?.text;
            }
            page.base = Some(base.to_owned());
            return Ok(Some(page));
        }
    }
    Ok(None)
}

fn judge(app: &App, page: &Page, port: u16) -> io::Result<Vec<Check>> {
    let Page { origin, scripts, .. } = page;
    let failure = |cause: &str, fix: &str| Ok(vec![Check::failure("page", format!("{origin} {cause}"), fix)]);
    if !scripts.contains(CONNECTS) {
        let fix = format!(
            "{RESTART}. If that does not help, it loads another config than {}, or code there replaces what `withRedline` returns",
            app.config_path().display()
        );
        return failure("serves a page without Redline", &fix);
    }
    let names_port = |(at, found): (usize, &str)| {
        !scripts[at + found.len()..].starts_with(|next: char| next.is_ascii_digit())
    };
    if !scripts.match_indices(&address(port)).any(names_port) {
        return failure(
            &format!("sends its page to another port than {port}"),
            &format!("{RESTART}, without REDLINE_PORT"),
        );
    }
    if scripts.contains(LACKS_OVERLAY) && !scripts.contains(MOUNTS) {
        return failure("finds no made-refine, react or react-dom", &format!("install them, then {RESTART}"));
    }
    let mut checks = vec![Check::ok("page", format!("{origin} serves its page with Redline"))];
    checks.push(match has_marks(app, page)? {
        true => Check::ok("marks", "its elements have their file and line"),
        false => Check::warning(
            "marks",
            "its elements have no source marks, so agents may be told a wrong line",
            "mend any compile error that the page shows, and look in the config for a rule that takes the same files",
        ),
    });
    if origin.starts_with("https:") {
        checks.push(https(origin)?);
    }
    Ok(checks)
}

fn has_marks(app: &App, page: &Page) -> io::Result<bool> {
    let samples: Vec<_> = files_with_markup(&app.folder).take(SAMPLES).collect();
    let Some(base) = page.base.as_ref().filter(|_| !samples.is_empty()) else {
        // The overlay's own code names the mark too, but never with a file.
        let in_code = format!("{MARK}: {}", app.folder.display());
        return Ok(page.html.contains(MARK) || page.scripts.replace(['\\', '"'], "").contains(&in_code));
    };
    for sample in samples {
        let escaped = sample.to_string_lossy().replace('%', "%25").replace(' ', "%20").replace('#', "%23");
        let code = get(&page.origin, &format!("{base}@fs{escaped}"), "*/*")?.text;
        if code.contains(MARK) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn https(origin: &str) -> io::Result<Check> {
    let health = get(origin, "/__redline/v1/health", "*/*")?;
    // With no Redline behind it, the dev server answers for that.
    if health.text.contains("protocolVersion") || health.status == 502 {
        return Ok(Check::ok("https", "the dev server passes Safari's calls on to Redline"));
    }
    Ok(Check::warning(
        "https",
        "Safari lets no https page call Redline at http://127.0.0.1, and this dev server does not pass such calls on",
        "open the app over http, or in Chrome or Firefox",
    ))
}
