//! Calls that an https dev server has passed on, as WebKit needs it to. `page/src/plugins/proxy.ts` is the other side.

use std::net::{IpAddr, SocketAddr};

use axum::http::header::HOST;
use axum::http::{HeaderMap, HeaderName};

use super::extract::header_text;
use super::socket_owner::Ends;

/// The browser's address and port, then the dev server's.
const PROXY: HeaderName = HeaderName::from_static("x-redline-proxy");

pub(super) fn is_proxied(headers: &HeaderMap) -> bool {
    headers.contains_key(PROXY)
}

/// The browser's connection to the dev server.
pub(super) fn browser_ends(headers: &HeaderMap) -> Option<Ends> {
    let header = header_text(headers, PROXY)?;
    let mut words = header.split(' ');
    let mut next_end = || {
        let address: IpAddr = words.next()?.parse().ok()?;
        Some(SocketAddr::new(address.to_canonical(), words.next()?.parse().ok()?))
    };
    Some(Ends { client: next_end()?, server: next_end()? })
}

/// The page's own name for Redline, which differs from its port behind a forwarded one.
pub(super) fn base_url(headers: &HeaderMap) -> String {
    let host = header_text(headers, HOST).unwrap_or_default();
    if is_proxied(headers) { format!("https://{host}/__redline") } else { format!("http://{host}") }
}
