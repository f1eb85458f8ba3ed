//! Large blocks of memory, which may be refused.

use crate::error::{Error, Result};
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const HUGE_PAGE: usize = 2 << 20;

/// A block must leave as much address space over as it takes, up to this, since the heap cannot be refused without an
/// abort.
const HEADROOM: usize = 48 << 20;

/// What is taken to be free on a system that is not asked. Windows counts even untouched pages against a limit.
const USUAL: u64 = 16 << 30;

/// Zeroed memory that costs nothing until it is touched, in huge pages where the system has them.
pub struct Pages {
    map: MmapMut,
    start: usize,
    length: usize,
}

impl Pages {
    /// Memory of which only a part may ever be touched.
    pub(crate) fn new(length: usize) -> Result<Self> {
        let map = |bytes| MmapMut::map_anon(bytes).map_err(|_| Error::Memory { needed: length });
        if length < HUGE_PAGE {
            return Ok(Self { map: map(length + 1)?, start: 0, length });
        }
        let pages = map(length.saturating_add(2 * HUGE_PAGE))?;
        map(length.min(HEADROOM))?;
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self { start: pages.as_ptr().align_offset(HUGE_PAGE), map: pages, length })
    }

    /// Memory that will all be touched. It must be free now, as Linux maps more than it has and then kills the process.
    pub fn to_fill(length: usize) -> Result<Self> {
        if length < HUGE_PAGE || free().is_none_or(|free| length as u64 <= free) {
            Self::new(length)
        } else {
            Err(Error::Memory { needed: length })
        }
    }

    /// As much of `wanted` as can be had, but at least `least`. It leaves as much again for others.
    pub(crate) fn up_to(least: usize, mut wanted: usize) -> Result<Self> {
        while wanted > least {
            let has_room = MmapMut::map_anon(wanted.saturating_mul(2)).is_ok();
            if has_room && let Ok(pages) = Self::new(wanted) {
                return Ok(pages);
            }
            wanted -= wanted / 8;
        }
        Self::new(least)
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.map[self.start..][..self.length]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.start..][..self.length]
    }
}

/// Reads an amount of memory as people write it, such as `64K`, `256M` or `2G`, in powers of 1024.
pub fn parse_bytes(text: &str) -> std::result::Result<usize, String> {
    // The library wants a digit first, which `+1G` and `.5G` lack.
    let text = text.trim().trim_start_matches('+');
    let text = format!("{}{text}", if text.starts_with('.') { "0" } else { "" });
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes
        .map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
        .map_err(|_| "write an amount such as 64K, 256M or 2G".into())
}

/// What a host's contexts together may take, and the shared tables again: under half of what was free at first.
pub(crate) fn spare() -> usize {
    // A lock would stay shut in a child that was forked while another thread held it.
    static SPARE: AtomicUsize = AtomicUsize::new(0);
    if SPARE.load(Relaxed) == 0 {
        let bytes = free().unwrap_or(USUAL) / 16 * 7;
        SPARE.store(bytes.try_into().unwrap_or(usize::MAX), Relaxed);
    }
    SPARE.load(Relaxed)
}

/// The memory that the machine has left, and each control group that this process is in.
#[cfg(target_os = "linux")]
fn free() -> Option<u64> {
    use procfs::{Current, Meminfo, process::Process};
    let groups = || {
        let process = Process::myself().ok()?;
        Some(left_in_groups(&process.cgroups().ok()?.0, &process.mountinfo().ok()?.0))
    };
    let machine = Meminfo::current().ok().and_then(|info| info.mem_available);
    machine.into_iter().chain(groups().flatten()).min()
}

/// Other systems refuse or swap what they lack.
#[cfg(not(target_os = "linux"))]
fn free() -> Option<u64> {
    None
}

/// Slurm and systemd put their limits on a group above the process's own. Cached files count as free.
#[cfg(target_os = "linux")]
fn left_in_groups(groups: &[procfs::ProcessCGroup], mounts: &[procfs::process::MountInfo]) -> Option<u64> {
    let field = |file: std::path::PathBuf, name: &str| -> Option<u64> {
        std::fs::read_to_string(file).ok()?.lines().find_map(|line| line.strip_prefix(name)?.parse().ok())
    };
    let left = |mount: &procfs::process::MountInfo| {
        let (controller, limit, used) = match &*mount.fs_type {
            "cgroup2" => (None, "memory.max", "anon "),
            _ => (Some(mount.super_options.get_key_value("memory")?.0), "memory.limit_in_bytes", "total_rss "),
        };
        let group = groups.iter().find(|group| {
            group.controllers.iter().find(|&name| name == "memory") == controller
                && (controller.is_some() || group.hierarchy == 0)
        })?;
        let folders = std::path::Path::new(&group.pathname).strip_prefix(&mount.root).ok()?.ancestors();
        let left_in = |folder: std::path::PathBuf| {
            Some(field(folder.join(limit), "")?.saturating_sub(field(folder.join("memory.stat"), used)?))
        };
        folders.filter_map(|folder| left_in(mount.mount_point.join(folder))).min()
    };
    mounts.iter().filter_map(left).min()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use procfs::process::MountInfos;
    use procfs::{FromBufRead, ProcessCGroups};

    #[test]
    fn a_limit_on_a_group_above_counts_in_both_versions() {
        for (group, mount, limit, none, stat) in [
            ("0::/job/task", "cgroup2 cgroup2 rw", "memory.max", "max", "anon 100\nfile 700"),
            ("4:memory:/job/task", "cgroup cgroup rw,memory", "memory.limit_in_bytes", "9999", "rss 1\ntotal_rss 100"),
        ] {
            let root = tempfile::tempdir().unwrap();
            for (folder, most) in [("job", "1000"), ("job/task", none)] {
                let folder = root.path().join(folder);
                std::fs::create_dir(&folder).unwrap();
                std::fs::write(folder.join(limit), most).unwrap();
                std::fs::write(folder.join("memory.stat"), stat).unwrap();
            }
            let groups = ProcessCGroups::from_buf_read(format!("1:cpu:/other\n{group}").as_bytes()).unwrap();
            let mounts = format!("30 20 0:26 / {} rw - {mount}", root.path().display());
            let mounts = MountInfos::from_buf_read(mounts.as_bytes()).unwrap();
            assert_eq!(super::left_in_groups(&groups.0, &mounts.0), Some(900));
        }
    }
}
