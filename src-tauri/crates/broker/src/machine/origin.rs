use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

use crate::{Error, Result};

const MAX_ORIGIN_BYTES: usize = 300;

/// A page's scheme, host and port, spelled as browsers spell it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Origin {
    text: String,
    /// Empty unless it is a loopback origin.
    addresses: Vec<IpAddr>,
    port: u16,
}

impl Origin {
    /// Reads an `Origin` header. `null`, and anything with a path or a user, is no origin.
    pub fn parse(header: &str) -> Option<Self> {
        let url = Url::parse(header).ok()?;
        let bare = matches!(url.path(), "" | "/")
            && url.query().or(url.fragment()).or(url.password()).is_none()
            && url.username().is_empty();
        Self::of(&url).filter(|_| bare)
    }

    /// Reads what a person typed, which may be a whole page address.
    pub fn from_address(address: &str) -> Result<Self> {
        let origin = Url::parse(address).ok().as_ref().and_then(Self::of);
        origin.ok_or_else(|| {
            Error::invalid("origin", "must have a scheme and a host, as in http://localhost:3000")
        })
    }

    fn of(url: &Url) -> Option<Self> {
        let host = url.host()?;
        let (v4, v6) = (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST);
        let addresses = match host {
            _ if !matches!(url.scheme(), "http" | "https") => vec![],
            Host::Domain(name) if is_localhost(name) => vec![v6.into(), v4.into()],
            Host::Ipv4(address) if address == v4 => vec![v4.into()],
            Host::Ipv6(address) if address == v6 => vec![v6.into()],
            _ => vec![],
        };
        let port_suffix = url.port().map(|port| format!(":{port}")).unwrap_or_default();
        let text = format!("{}://{host}{port_suffix}", url.scheme());
        let port = url.port_or_known_default().unwrap_or_default();
        (text.len() <= MAX_ORIGIN_BYTES).then_some(Self { text, addresses, port })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_loopback(&self) -> bool {
        !self.addresses.is_empty()
    }

    /// The addresses that a browser may have loaded the page from.
    pub(crate) fn addresses(&self) -> &[IpAddr] {
        &self.addresses
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Whether a `Host` header names this machine. Any other name may be a page rebinding its DNS to it.
pub fn is_loopback_host(header: &str) -> bool {
    let Ok(url) = Url::parse(&format!("http://{header}")) else { return false };
    let only_a_host = !header.contains(['@', '/', '\\', '?', '#']);
    only_a_host
        && match url.host() {
            Some(Host::Domain(name)) => is_localhost(name),
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            None => false,
        }
}

fn is_localhost(name: &str) -> bool {
    name == "localhost" || name.ends_with(".localhost")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_loopback_origins_count() {
        let is_loopback = |header| Origin::parse(header).is_some_and(|origin| origin.is_loopback());
        for header in
            ["http://localhost:3000", "https://shop.localhost", "http://127.0.0.1", "http://[::1]:5173"]
        {
            assert!(is_loopback(header), "{header}");
        }
        for header in [
            "null",
            "http://localhost.shop.example",
            "http://127.0.0.1.shop.example",
            "http://notlocalhost",
            "http://localhost@shop.example",
            "http://shop.example/.localhost",
            "file://localhost",
            "app://localhost",
        ] {
            assert!(!is_loopback(header), "{header}");
        }
    }

    #[test]
    fn a_typed_address_becomes_its_origin() {
        assert_eq!(
            Origin::from_address("HTTPS://Shop.Example:443/cart?a=1").unwrap().as_str(),
            "https://shop.example"
        );
        assert!(Origin::from_address("localhost:3000").unwrap_err().to_string().contains("scheme"));
    }

    #[test]
    fn an_origin_is_one_word_to_a_shell() {
        let word = |header| crate::text::shell_word(Origin::parse(header).unwrap().as_str());
        assert_eq!(word("http://shop.example:81"), "http://shop.example:81");
        assert_eq!(word("http://[::1]:3000"), "'http://[::1]:3000'");
        assert_eq!(word("http://a$(b)'c.example"), r#"'http://a$(b)'"'c.example""#);
    }

    #[test]
    fn a_host_header_must_be_loopback_and_nothing_more() {
        for header in ["localhost:4774", "LOCALHOST", "a.localhost:1", "127.0.0.1:4774", "[::1]:4774"] {
            assert!(is_loopback_host(header), "{header}");
        }
        for header in ["", "shop.example", "shop.example@localhost", "localhost/x", "0.0.0.0:4774"] {
            assert!(!is_loopback_host(header), "{header}");
        }
    }
}
