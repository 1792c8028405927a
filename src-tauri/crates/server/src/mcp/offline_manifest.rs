//! The answers that an entrypoint gives for a broker that is away.

use std::path::{Path, PathBuf};

use redline_broker::json::{to_text, to_value};
use redline_ipc::{Home, OfflineManifest, folder_of};
use rmcp::model::{DiscoverResult, ProtocolVersion};
use serde_json::json;
use serde_json::value::RawValue;

use super::{catalog, prompts, server_config};
use crate::StartError;
use crate::process::is_in_lasting_place;

/// Where a download is once the user has dragged it out of its disk image.
const INSTALLED_FOLDER: &str = "/Applications/Redline.app/Contents/MacOS";

/// `program` is one of Redline's, and the others are beside it.
pub fn save_offline_manifest(home: &Home, program: &Path) -> Result<(), StartError> {
    let known = ProtocolVersion::KNOWN_VERSIONS;
    let legacy: Vec<&ProtocolVersion> = known.iter().filter(|version| version.has_initialize()).collect();
    let mut handshake = to_value(&server_config());
    handshake["protocolVersion"] = json!(legacy.last());
    let results = [
        ("initialize", to_text(&handshake)),
        ("server/discover", to_text(&DiscoverResult::from_server_info(known.into(), server_config()))),
        ("tools/list", format!(r#"{{"tools":{}}}"#, catalog::tools())),
        ("prompts/list", to_text(&json!({ "prompts": prompts::all() }))),
        ("resources/list", to_text(&json!({ "resources": [] }))),
        ("resources/templates/list", to_text(&json!({ "resourceTemplates": [] }))),
    ];
    let raw = |json_text| RawValue::from_string(json_text).expect("each result is JSON");
    let manifest = OfflineManifest {
        programs: lasting_folder(home, program),
        versions: legacy.iter().map(ToString::to_string).collect(),
        results: results.into_iter().map(|(method, result)| (method.to_owned(), raw(result))).collect(),
    };
    manifest.write(home).map_err(|reason| StartError::File { path: home.offline_manifest(), reason })
}

fn lasting_folder(home: &Home, program: &Path) -> PathBuf {
    if is_in_lasting_place(program) {
        return folder_of(program);
    }
    OfflineManifest::read(home).map_or(INSTALLED_FOLDER.into(), |earlier| earlier.programs)
}
