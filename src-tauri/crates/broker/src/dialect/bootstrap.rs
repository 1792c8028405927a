use super::Fields;
use crate::{PROTOCOL_VERSION, Result};

pub(crate) struct BootstrapBody {
    /// A folder if the page was configured with one; by default only the URL's path.
    pub fingerprint_path: Option<String>,
    pub workspace_id: Option<String>,
    pub origin: Option<String>,
}

pub(crate) fn read_bootstrap(body: &[u8]) -> Result<BootstrapBody> {
    let mut fields = versioned(body)?;
    Ok(BootstrapBody {
        fingerprint_path: fields.object("projectFingerprint", |inner| inner.text("path"))?.flatten(),
        workspace_id: fields.filled_text("workspaceId")?,
        origin: fields.object("client", |client| client.text("origin"))?.flatten(),
    })
}

/// The session that the overlay believes it has. Its `projectId` may be outdated by a link.
pub(crate) fn read_refresh(body: &[u8]) -> Result<Option<String>> {
    versioned(body)?.text("sessionId")
}

fn versioned(body: &[u8]) -> Result<Fields> {
    let mut fields = Fields::of_body(body)?;
    match fields.take("protocolVersion") {
        Some(version) if version != PROTOCOL_VERSION => Err(fields.invalid(
            "protocolVersion",
            format!("must be the number {PROTOCOL_VERSION}; update Redline if the overlay is newer"),
        )),
        _ => Ok(fields),
    }
}
