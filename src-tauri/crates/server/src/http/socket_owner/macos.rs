//! macOS shows a user only their own processes' sockets. `nettop` has Apple's leave to list everyone's.
//!
//! The sysctl behind `netstat` is no help: since macOS 27 it lists only the calling process's sockets.

use std::net::{IpAddr, SocketAddr};
use std::process::Command;

use listeners::Protocol;
use nix::unistd::geteuid;

use super::Ends;

#[cfg_attr(target_os = "linux", expect(dead_code, reason = "on Linux, only its parts are tested"))]
pub(in crate::http) fn client_user(ends: Ends) -> Option<u32> {
    let own = geteuid();
    // Root is shown every process, so being seen proves nothing.
    if !own.is_root() && is_in_sight(ends.client) {
        return Some(own.as_raw());
    }
    let sockets = output_of("/usr/bin/nettop", &["-n", "-L", "1", "-m", "tcp", "-J", "state"])?;
    let pid = client_process(&sockets, ends)?;
    // The real user, who started it, because another user may run a program that acts as root.
    output_of("/bin/ps", &["-o", "ruid=", "-p", &pid.to_string()])?.trim().parse().ok()
}

/// The address is enough: the kernel lets no second user bind one that is in use.
fn is_in_sight(client: SocketAddr) -> bool {
    listeners::get_all().unwrap_or_default().iter().any(|found| {
        let address = SocketAddr::new(found.socket.ip().to_canonical(), found.socket.port());
        found.protocol == Protocol::TCP && address == client
    })
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    Some(String::from_utf8_lossy(&Command::new(program).args(arguments).output().ok()?.stdout).into_owned())
}

/// Each process has a row, `NAME.PID,,`, and its sockets follow: `tcp4 LOCAL<->REMOTE,Established,`.
fn client_process(listing: &str, ends: Ends) -> Option<u32> {
    let mut process = None;
    for row in listing.lines().map(|row| row.trim_end_matches(',')) {
        // A process chooses its name, so only a row's end says which kind it is.
        if row.ends_with(|last: char| last.is_ascii_digit()) {
            let pid = row.rsplit_once('.').and_then(|(_, pid)| pid.parse().ok());
            process = if row.contains("<->") { None } else { pid };
        } else if read_connection(row) == Some((ends.client, ends.server)) {
            return process;
        }
    }
    None
}

fn read_connection(row: &str) -> Option<(SocketAddr, SocketAddr)> {
    let (local, remote) = row.split(',').find_map(|column| column.split_once(' ')?.1.split_once("<->"))?;
    Some((read_address(local)?, read_address(remote)?))
}

/// `127.0.0.1:4774`, or `::1.4774`.
fn read_address(text: &str) -> Option<SocketAddr> {
    let (address, port) = text.rsplit_once([':', '.'])?;
    Some(SocketAddr::new(address.parse::<IpAddr>().ok()?.to_canonical(), port.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn a_socket_belongs_to_the_process_above_it() {
        let listing = ",state,\nlaunchd.1,,\ntcp6 *.22<->*.*,Listen,\n\
                       redline.70,,\ntcp4 127.0.0.1:4774<->127.0.0.1:50001,Established,\n\
                       com.docker.back.81,,\ntcp4 127.0.0.1:50001<->127.0.0.1:4774,Established,\n\
                       Google Chrome H.92,,\ntcp6 ::1.50002<->::1.4774,Established,\n\
                       a.1,,\nb.93,,\ntcp4 127.0.0.1:50003<->127.0.0.1:4774,Established,\n\
                       a.1,,\ntcp4 <->.94,,\ntcp4 127.0.0.1:50004<->127.0.0.1:4774,Established,\n";
        for (client, server, pid) in [
            ("127.0.0.1:50001", "127.0.0.1:4774", Some(81)),
            ("[::1]:50002", "[::1]:4774", Some(92)),
            ("127.0.0.1:50003", "127.0.0.1:4774", Some(93)),
            ("127.0.0.1:50004", "127.0.0.1:4774", None),
            ("127.0.0.1:50002", "127.0.0.1:4774", None),
        ] {
            let ends = Ends { client: client.parse().unwrap(), server: server.parse().unwrap() };
            assert_eq!(client_process(listing, ends), pid, "{client}");
        }
    }

    #[test]
    fn an_own_connection_is_in_sight_until_it_is_closed() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (_accepted, client) = listener.accept().unwrap();
        assert!(is_in_sight(client));
        drop(stream);
        assert!(!is_in_sight(client));
    }
}
