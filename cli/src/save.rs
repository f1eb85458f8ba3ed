//! Writes a file wholly or not at all.

use crate::signals;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const PART_PREFIX: &str = ".taquin-";
const PART_SUFFIX: &str = ".part";

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Output,
    /// It is verified whenever it is read, and can be made again, so nobody waits for it to reach the disk.
    Cache,
    /// It is written after a signal too.
    Checkpoint,
}

/// Whether this is the name of a file being written, or left by a process that was killed.
pub fn is_part(name: &str) -> bool {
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
pub fn save(path: &Path, purpose: Purpose, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(Interruptible(file, purpose));
        write(&mut writer).and_then(|()| writer.flush())
    };
    let Some(path) = target(path)? else { return fill(&File::create(path)?) };
    // A write past `ulimit -f` then fails as on a full disk, and does not kill the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let part = part_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        part.as_file().set_permissions(old.permissions())?;
    }
    fill(part.as_file())?;
    if purpose != Purpose::Cache {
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

struct Interruptible<'a>(&'a File, Purpose);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if signals::interrupted() && self.1 != Purpose::Checkpoint {
            return Err(io::Error::other("interrupted"));
        }
        self.0.write(&bytes[..bytes.len().min(4 << 20)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
