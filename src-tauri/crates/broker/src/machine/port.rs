//! Asks the system which process listens on a port.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Instant;

use listeners::{Listener, Protocol, SocketState};
use parking_lot::Mutex;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// Programs that pass connections on, so that their own folder says nothing about the page.
/// Each also stands for its helpers: `docker` for `docker-proxy`, `qemu` for `qemu-system-aarch64`.
#[rustfmt::skip]
const FORWARDERS: &[&str] = &[
    // Containers and virtual machines
    "docker", "dockerd", "com.docker", "vpnkit", "containerd", "rootlesskit", "rootlessport", "slirp4netns",
    "pasta", "podman", "conmon", "gvproxy", "limactl", "colima", "orbstack", "container", "qemu",
    "vboxheadless", "kubectl", "k9s", "minikube", "tilt", "skaffold",
    // Tunnels, and editors that forward a remote machine's ports
    "ssh", "sshd", "autossh", "socat", "nc", "ncat", "rinetd", "stunnel", "ngrok", "cloudflared", "tailscaled",
    "gh", "devpod", "code", "cursor", "windsurf",
    // Reverse proxies
    "nginx", "caddy", "traefik", "haproxy", "envoy", "httpd", "apache2", "mitmproxy", "mitmdump", "portless",
    "local-ssl-proxy",
];

#[derive(Debug, PartialEq, Eq)]
pub struct PortHolder {
    pub pid: u32,
    pub name: String,
    pub(crate) working_directory: Option<PathBuf>,
    /// The name by which it is known to pass connections on. `name` may be only its interpreter's.
    pub(crate) forwarder: Option<String>,
}

/// The processes that a connection to `port` at one of `addresses` reaches.
pub fn port_holders(addresses: &[IpAddr], port: u16) -> Vec<PortHolder> {
    let listening = listening_on(port);
    let mut reached: Vec<&Listener> =
        addresses.iter().flat_map(|address| reached_at(*address, &listening)).collect();
    reached.sort_by_key(|listener| listener.process.pid);
    reached.dedup_by_key(|listener| listener.process.pid);
    reached.into_iter().map(describe).collect()
}

/// Where each program that runs JavaScript listens on loopback, with its working directory.
pub fn script_servers() -> Vec<(SocketAddr, PathBuf)> {
    let mut servers = Vec::new();
    for listener in listeners::get_all().unwrap_or_default().iter().filter(|socket| listens(socket)) {
        let program = file_name(Path::new(&listener.process.path));
        let ip = listener.socket.ip();
        let ip = if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip };
        if ip.is_loopback() && ["node", "bun", "deno"].iter().any(|runtime| program.starts_with(runtime)) {
            let socket = SocketAddr::new(ip, listener.socket.port());
            servers.extend(describe(listener).working_directory.map(|folder| (socket, folder)));
        }
    }
    servers.sort();
    servers.dedup();
    servers
}

fn listens(socket: &Listener) -> bool {
    socket.protocol == Protocol::TCP && socket.state == SocketState::Listen
}

/// This reads every process's open files, so callers that come together share one look that began after they asked.
fn listening_on(port: u16) -> Vec<Listener> {
    static LAST_LOOK: Mutex<Option<(Instant, Vec<Listener>)>> = Mutex::new(None);
    let asked_at = Instant::now();
    let mut last_look = LAST_LOOK.lock();
    last_look.take_if(|(began_at, _)| *began_at <= asked_at);
    let (_, listening) = last_look.get_or_insert_with(|| {
        let (began_at, sockets) = (Instant::now(), listeners::get_all().unwrap_or_default().into_iter());
        (began_at, sockets.filter(listens).collect())
    });
    listening.iter().filter(|listener| listener.socket.port() == port).cloned().collect()
}

/// The closest binding wins: the address itself, its family's wildcard, then IPv6's, which also takes IPv4.
fn reached_at(address: IpAddr, listening: &[Listener]) -> impl Iterator<Item = &Listener> {
    let distance = move |listener: &Listener| match listener.socket.ip().to_canonical() {
        bound if bound == address => Some(0),
        bound if bound.is_unspecified() && bound.is_ipv4() == address.is_ipv4() => Some(1),
        bound if bound.is_unspecified() && bound.is_ipv6() => Some(2),
        _ => None,
    };
    let closest = listening.iter().filter_map(distance).min();
    listening.iter().filter(move |listener| closest.is_some() && distance(listener) == closest)
}

fn describe(listener: &Listener) -> PortHolder {
    let pid = Pid::from_u32(listener.process.pid);
    let wanted = ProcessRefreshKind::nothing()
        .without_tasks()
        .with_cwd(UpdateKind::Always)
        .with_cmd(UpdateKind::Always);
    let mut system = System::new().ok();
    let process = system.as_mut().and_then(|system| {
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        system.process(pid)
    });
    // The second word of the command line names a proxy that an interpreter runs.
    let command = process.into_iter().flat_map(|process| process.cmd().iter().take(2)).map(Path::new);
    let mut programs =
        [&listener.process.name, &listener.process.path].map(Path::new).into_iter().chain(command);
    PortHolder {
        pid: listener.process.pid,
        name: listener.process.name.clone(),
        working_directory: process.and_then(|process| process.cwd()).map(Path::to_owned),
        forwarder: programs.find(|program| is_forwarder(program)).map(file_name),
    }
}

fn file_name(program: &Path) -> String {
    program.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_forwarder(program: &Path) -> bool {
    let name = file_name(program).to_lowercase();
    let mut rests = FORWARDERS.iter().filter_map(|forwarder| name.strip_prefix(forwarder));
    rests.any(|rest| !rest.starts_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_binding_gets_the_connection() {
        let listener = |socket: &&str| Listener {
            process: listeners::Process { pid: 1, name: String::new(), path: String::new() },
            socket: socket.parse().unwrap(),
            protocol: Protocol::TCP,
            state: SocketState::Listen,
        };
        for (address, bound, expected) in [
            ("127.0.0.1", ["[::]:80", "0.0.0.0:80", "127.0.0.1:80"], Some("127.0.0.1:80")),
            ("127.0.0.1", ["[::]:80", "0.0.0.0:80", "[::1]:80"], Some("0.0.0.0:80")),
            ("127.0.0.1", ["[::]:80", "127.0.0.2:80", "[::1]:80"], Some("[::]:80")),
            ("::1", ["[::]:80", "127.0.0.1:80", "[::1]:80"], Some("[::1]:80")),
            ("::1", ["0.0.0.0:80", "127.0.0.1:80", "127.0.0.2:80"], None),
        ] {
            let listening: Vec<Listener> = bound.iter().map(listener).collect();
            let reached =
                reached_at(address.parse().unwrap(), &listening).map(|found| found.socket.to_string());
            assert_eq!(reached.collect::<Vec<_>>(), Vec::from_iter(expected), "{address} among {bound:?}");
        }
    }

    #[test]
    fn forwarders_are_known_by_whole_words() {
        for program in
            ["/usr/bin/docker-proxy", "com.docker.backend", "ssh", "OrbStack Helper", "nginx: worker"]
        {
            assert!(is_forwarder(Path::new(program)), "{program}");
        }
        for program in ["node", "/home/me/docker/bin/node", "next-server (v15)", "bun", "codegen", "ncc"] {
            assert!(!is_forwarder(Path::new(program)), "{program}");
        }
    }
}
