//! Writes a file wholly or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tempfile::NamedTempFile;

const PART_PREFIX: &str = ".taquin-";
const PART_SUFFIX: &str = ".part";

/// A write looks for a cancel after so many bytes.
const PIECE: usize = 4 << 20;

/// How a file is saved.
#[derive(Clone, Copy, Default)]
pub struct Manner<'a> {
    /// The file is verified whenever it is read and can be made again, so nobody waits for it to reach the disk.
    pub is_disposable: bool,
    /// The write fails once this is set.
    pub cancel: Option<&'a AtomicBool>,
}

/// Whether this is the name of a file being written, or left by a process that was killed.
pub(crate) fn is_part(name: &str) -> bool {
    name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX)
}

/// Fails if [`save`] could not start, so that no work is done for nothing.
pub fn probe(path: &Path) -> io::Result<()> {
    match target(path)? {
        Some(path) => part_beside(&path).map(drop),
        None => Ok(()),
    }
}

/// Writes beside `path`, and then renames. After an error, a signal or a power cut, `path` is as it was.
pub fn save(path: &Path, manner: Manner, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(Cancellable { file, cancel: manner.cancel });
        write(&mut writer).and_then(|()| writer.flush())
    };
    let Some(path) = target(path)? else { return fill(&File::create(path)?) };
    let part = part_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        part.as_file().set_permissions(old.permissions())?;
    }
    fill(part.as_file())?;
    if !manner.is_disposable {
        part.as_file().sync_all()?;
    }
    part.persist(path).map(drop).map_err(|refusal| refusal.error)
}

/// The file to replace, behind any links; or none for a device or a pipe, which is written in place.
fn target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if found.is_file() => fs::canonicalize(path).map(Some),
        Ok(_) => Ok(None),
        Err(_) => std::path::absolute(path).map(Some),
    }
}

fn part_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix(PART_PREFIX)
        .suffix(PART_SUFFIX)
        .make_in(path.parent().unwrap_or(path), |part| File::create_new(part))
}

struct Cancellable<'a> {
    file: &'a File,
    cancel: Option<&'a AtomicBool>,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
            return Err(io::Error::other("interrupted"));
        }
        self.file.write(&bytes[..bytes.len().min(PIECE)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
