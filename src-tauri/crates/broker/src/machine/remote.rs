/// Host names that serve the same repositories over another protocol.
const HOST_PREFIXES: [&str; 3] = ["ssh.", "altssh.", "www."];

/// One spelling for a git remote, whatever its protocol, user, port, case or `.git`. It holds no credentials.
pub(crate) fn normalise(remote: &str) -> Option<String> {
    let remote = Some(remote.trim().to_lowercase()).filter(|remote| !remote.is_empty())?;
    let Ok(url) = gix_url::parse(remote.as_str()) else {
        return Some(crate::ids::derived(&remote));
    };
    let host = url.host().unwrap_or_default();
    let host = HOST_PREFIXES.iter().find_map(|prefix| host.strip_prefix(prefix)).unwrap_or(host);
    let path = url.path.to_string();
    let path = path.trim_end_matches('/').trim_end_matches(".git").trim_matches('/');
    // Azure DevOps and Bitbucket Server put a marker in the path of one protocol only.
    let path = path.trim_start_matches("v3/").trim_start_matches("scm/").replace("/_git/", "/");
    Some(format!("{host}/{path}"))
}

#[cfg(test)]
mod tests {
    use super::normalise;

    #[test]
    fn spellings_of_one_remote_agree() {
        for spelling in [
            "git@github.com:acme/shop.git",
            "https://github.com/acme/shop",
            "https://user:secret@GitHub.com/Acme/Shop.git/",
            "ssh://git@github.com:22/acme/shop.git",
            "ssh://git@ssh.github.com:443/acme/shop.git",
            "git://github.com/acme/shop.git\r",
        ] {
            assert_eq!(normalise(spelling).as_deref(), Some("github.com/acme/shop"), "{spelling}");
        }
        assert_eq!(
            normalise("git@ssh.dev.azure.com:v3/acme/web/shop"),
            normalise("https://acme@dev.azure.com/acme/web/_git/shop")
        );
        assert_eq!(normalise("/srv/git/shop.git"), normalise("file:///srv/git/shop"));
    }

    #[test]
    fn different_remotes_differ() {
        assert_ne!(normalise("git@github.com:acme/shop"), normalise("git@gitlab.com:acme/shop"));
        assert_ne!(normalise("git@github.com:acme/shop"), normalise("git@github.com:fork/shop"));
        assert_eq!(normalise(" "), None);
    }
}
