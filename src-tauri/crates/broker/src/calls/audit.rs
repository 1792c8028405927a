//! The audit log: JSON Lines in numbered files. None is ever renamed, so it can be read while it grows.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use crate::json;
use crate::model::ToolCall;

const MAX_FILES: usize = 10;
const MAX_FILE_BYTES: u64 = 10 * 1024 * 1024;

/// The latest `limit` calls, oldest first, a file's worth at a time. A line that a crash tore is left out.
pub fn read_audit(
    folder: &Path,
    limit: usize,
) -> io::Result<impl Iterator<Item = io::Result<Vec<ToolCall>>>> {
    let mut parts = Vec::new();
    let mut missing = limit;
    for number in numbers(folder)?.into_iter().rev() {
        let path = file(folder, number);
        let wanted = missing;
        // With no limit, counting would only read everything twice.
        if limit < usize::MAX {
            missing = missing.saturating_sub(calls_in(&path)?.len());
        }
        parts.push((path, wanted));
        if missing == 0 {
            break;
        }
    }
    Ok(parts.into_iter().rev().map(|(path, wanted)| {
        let mut calls = calls_in(&path)?;
        Ok(calls.split_off(calls.len().saturating_sub(wanted)))
    }))
}

fn calls_in(path: &Path) -> io::Result<Vec<ToolCall>> {
    let bytes = fs::read(path)?;
    Ok(bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// It looks at the folder each time, so the user may delete the files while Redline runs.
pub(super) fn append(folder: &Path, calls: &[ToolCall]) -> io::Result<()> {
    let mut number = numbers(folder)?.pop().unwrap_or(1);
    let (mut log, mut size) = open(folder, number)?;
    for call in calls {
        let line = json::to_text(call) + "\n";
        if size + line.len() as u64 > MAX_FILE_BYTES {
            log.flush()?;
            for old in numbers(folder)?.into_iter().rev().skip(MAX_FILES - 1) {
                fs::remove_file(file(folder, old))?;
            }
            number += 1;
            (log, size) = open(folder, number)?;
        }
        log.write_all(line.as_bytes())?;
        size += line.len() as u64;
    }
    log.flush()
}

fn open(folder: &Path, number: u64) -> io::Result<(BufWriter<File>, u64)> {
    fs::create_dir_all(folder)?;
    let mut log =
        File::options().read(true).append(true).create(true).mode(0o600).open(file(folder, number))?;
    let (size, mut last) = (log.metadata()?.len(), *b"\n");
    log.read_at(&mut last, size.saturating_sub(1))?;
    let is_torn = last != *b"\n";
    if is_torn {
        log.write_all(b"\n")?;
    }
    Ok((BufWriter::new(log), size + u64::from(is_torn)))
}

fn file(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("audit.{number:06}.jsonl"))
}

/// Oldest first.
fn numbers(folder: &Path) -> io::Result<Vec<u64>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let number = |entry: fs::DirEntry| {
        let number: u32 = entry.file_name().to_str()?.split('.').nth(1)?.parse().ok()?;
        (entry.path() == file(folder, number.into())).then_some(u64::from(number))
    };
    let mut numbers: Vec<u64> = entries.flatten().filter_map(number).collect();
    numbers.sort_unstable();
    Ok(numbers)
}
