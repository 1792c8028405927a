//! The kernel keeps each socket's user. A socket that was closed has no inode, and shows as root's.

use std::net::{IpAddr, SocketAddr};
use std::os::fd::AsRawFd;

use nix::libc::{AF_INET, AF_INET6, IPPROTO_TCP, NLM_F_REQUEST};
use nix::sys::socket::{AddressFamily, MsgFlags, SockFlag, SockProtocol, SockType, recv, send, socket};

use super::Ends;

/// These are from `sock_diag(7)`. The places count from the start of the answer's netlink header.
const SOCK_DIAG_BY_FAMILY: u16 = 20;
const REQUEST_BYTES: u32 = 72;
const TYPE_AT: usize = 4;
const REMOTE_PORT_AT: usize = 22;
const USER_AT: usize = 80;
const INODE_AT: usize = 84;

pub(in crate::http) fn client_user(ends: Ends) -> Option<u32> {
    // The tables take milliseconds to read, but some kernels have nothing else.
    ask_kernel(ends).or_else(|| read_tables(ends))
}

fn ask_kernel(ends: Ends) -> Option<u32> {
    let protocol = SockProtocol::NetlinkSockDiag;
    let kernel = socket(AddressFamily::Netlink, SockType::Datagram, SockFlag::SOCK_CLOEXEC, protocol).ok()?;
    send(kernel.as_raw_fd(), &request(ends), MsgFlags::empty()).ok()?;
    let mut buffer = [0; 1024];
    let length = recv(kernel.as_raw_fd(), &mut buffer, MsgFlags::MSG_DONTWAIT).ok()?;
    let answer = &buffer[..length];
    let holds = |at: usize, bytes: [u8; 2]| answer.get(at..at + 2) == Some(&bytes);
    let number = |at: usize| Some(u32::from_ne_bytes(*answer.get(at..)?.first_chunk()?));
    // With no such connection, the kernel answers with an error, or with a listener on the client's port.
    let is_found = holds(TYPE_AT, SOCK_DIAG_BY_FAMILY.to_ne_bytes())
        && holds(REMOTE_PORT_AT, ends.server.port().to_be_bytes());
    if is_found && number(INODE_AT)? != 0 { number(USER_AT) } else { None }
}

/// An `nlmsghdr` and an `inet_diag_req_v2` that names the client's socket.
fn request(Ends { client, server }: Ends) -> Vec<u8> {
    let address = |end: SocketAddr| match end.ip() {
        IpAddr::V4(address) => [&address.octets()[..], &[0; 12]].concat(),
        IpAddr::V6(address) => address.octets().to_vec(),
    };
    let family = if client.is_ipv4() { AF_INET } else { AF_INET6 };
    let (sequence_and_sender, any_state, any_interface, no_cookie) = ([0; 8], [0xff; 4], [0; 4], [0xff; 8]);
    [
        &REQUEST_BYTES.to_ne_bytes()[..],
        &SOCK_DIAG_BY_FAMILY.to_ne_bytes(),
        &(NLM_F_REQUEST as u16).to_ne_bytes(),
        &sequence_and_sender,
        &[family as u8, IPPROTO_TCP as u8, 0, 0],
        &any_state,
        &client.port().to_be_bytes(),
        &server.port().to_be_bytes(),
        &address(client),
        &address(server),
        &any_interface,
        &no_cookie,
    ]
    .concat()
}

fn read_tables(ends: Ends) -> Option<u32> {
    // An IPv6 socket may hold an IPv4 connection.
    let mut tables = ["/proc/net/tcp", "/proc/net/tcp6"].into_iter().flat_map(std::fs::read_to_string);
    tables.find_map(|table| table.lines().find_map(|row| user_in_row(row, ends)))
}

fn user_in_row(row: &str, ends: Ends) -> Option<u32> {
    let columns: Vec<&str> = row.split_whitespace().collect();
    let [_, local, remote, _, _, _, _, user, _, inode, ..] = columns[..] else { return None };
    let is_client = read_address(local)? == ends.client && read_address(remote)? == ends.server;
    if is_client && inode != "0" { user.parse().ok() } else { None }
}

/// `0100007F:12A6`: the address is printed as words in the machine's byte order.
fn read_address(text: &str) -> Option<SocketAddr> {
    let (address, port) = text.split_once(':')?;
    let mut bytes = Vec::new();
    for start in (0..address.len()).step_by(8) {
        bytes.extend(u32::from_str_radix(address.get(start..start + 8)?, 16).ok()?.to_ne_bytes());
    }
    let address = match <[u8; 4]>::try_from(&bytes[..]) {
        Ok(octets) => IpAddr::from(octets),
        Err(_) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?).to_canonical(),
    };
    Some(SocketAddr::new(address, u16::from_str_radix(port, 16).ok()?))
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn both_ways_know_an_open_socket_and_neither_takes_a_closed_one_for_roots() {
        let own = nix::unistd::geteuid().as_raw();
        for (listen, dial) in [("127.0.0.1", "127.0.0.1"), ("::1", "::1"), ("127.0.0.1", "::ffff:127.0.0.1")]
        {
            // The machine may have no IPv6.
            let Ok(listener) = TcpListener::bind((listen, 0)) else { continue };
            let server = listener.local_addr().unwrap();
            let Ok(stream) = TcpStream::connect((dial, server.port())) else { continue };
            let (_accepted, client) = listener.accept().unwrap();
            let ends = Ends { client, server };
            assert_eq!((ask_kernel(ends), read_tables(ends)), (Some(own), Some(own)), "{dial}");
            drop(stream);
            assert_eq!(client_user(ends), None, "{dial}");
            assert_eq!(client_user(Ends { client: server, server: client }), Some(own));
        }
    }

    #[test]
    fn a_listener_is_no_client() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        assert_eq!(client_user(Ends { client: address, server: address }), None);
    }
}
