//! Writing by rename, so that a reader or a crash sees the old file or the new one, and never a part.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 40;

/// Saves a file that a person may own: a symlink is followed, and the mode and owner stay.
/// A new file gets `new_mode`, less the umask.
pub fn save(path: &Path, content: &[u8], new_mode: u32) -> io::Result<()> {
    let target = follow_links(path)?;
    let Ok(old) = target.metadata() else { return replace(&target, content, new_mode, |_| Ok(())) };
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    replace(&target, content, 0o600, |file| {
        // Only root may give a file away, and only under sudo does it matter.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
        file.set_permissions(old.permissions())
    })
}

/// Puts a program in the place of whatever is at `path`.
pub fn save_program(path: &Path, content: &[u8]) -> io::Result<()> {
    replace(path, content, 0o755, |_| Ok(()))
}

/// Unlike `canonicalize`, this works when the last target does not exist yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symlinks form a loop"))
}

fn replace(
    path: &Path,
    content: &[u8],
    mode: u32,
    adjust: impl Fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
    adjust(file.as_file())?;
    file.write_all(content)?;
    // On macOS, `sync_all` fails on a network share.
    rustix::fs::fsync(&file)?;
    Ok(file.into_temp_path().persist(path)?)
}
