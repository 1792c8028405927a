//! The servers that `wrap --shared` runs. No edit depends on them, so they never fail.

use redline_broker::text::count;
use redline_ipc::shared::{self, Status};

use super::{Check, Scene};

const NAME: &str = "shared server";

pub(super) fn checks(scene: &Scene<'_>) -> Vec<Check> {
    let (servers, silent) = shared::running(scene.home);
    let silent = silent.iter().map(|socket| {
        let socket = scene.machine.abbreviate(socket);
        let fix = "end its `redline-mcp host` process; the next call starts another";
        Check::warning(NAME, format!("the one at {socket} is frozen"), fix)
    });
    servers.iter().map(check).chain(silent).collect()
}

fn check(Status { name, pid, clients, stalled, .. }: &Status) -> Check {
    if *stalled {
        let fix = format!(
            "if it is Xcode, open a project and allow the connection there\nor restart it: kill {pid}"
        );
        return Check::warning(NAME, format!("{name} does not answer the handshake or list its tools"), fix);
    }
    Check::ok(
        NAME,
        format!("{name} is running (process {pid}) for {}", count(clients.len(), "client", "clients")),
    )
}
