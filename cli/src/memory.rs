//! Large blocks of memory, which may be refused.

use crate::exit::{Failure, Result};
use crate::units;
use memmap2::MmapMut;
use std::fs;
use std::ops::{Deref, DerefMut};

const HUGE_PAGE: usize = 2 << 20;

/// The address space that a large block must leave over, since the heap cannot be refused without an abort.
const HEADROOM: usize = 48 << 20;

/// Zeroed memory that costs nothing until it is touched, in huge pages where the system has them.
pub struct Pages {
    map: MmapMut,
    start: usize,
    length: usize,
}

impl Pages {
    /// Memory of which only a part may ever be touched.
    pub fn new(length: usize) -> Result<Self> {
        let slack = if length < HUGE_PAGE { 1 } else { 2 * HUGE_PAGE };
        let map = MmapMut::map_anon(length.saturating_add(slack)).map_err(|_| too_little(length))?;
        if length < HUGE_PAGE {
            return Ok(Self { map, start: 0, length });
        }
        MmapMut::map_anon(HEADROOM).map_err(|_| too_little(length))?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { start: map.as_ptr().align_offset(HUGE_PAGE), map, length })
    }

    /// As much of `wanted` as can be had, but at least `least`. It leaves as much again for others.
    pub fn up_to(least: usize, wanted: usize) -> Result<Self> {
        let mut extra = wanted.saturating_sub(least);
        while extra >= HUGE_PAGE && Self::new(least.saturating_add(extra.saturating_mul(3))).is_err() {
            extra /= 2;
        }
        Self::new(least + extra)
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

fn too_little(length: usize) -> Failure {
    Failure::bad_input(format_args!("not enough memory: {} is needed", units::bytes(length)))
}

/// Fails unless so many bytes can all be touched. Linux maps more than that, and then kills the process.
pub fn ensure_free(length: usize) -> Result<()> {
    if length <= free() { Ok(()) } else { Err(too_little(length)) }
}

/// The memory that the machine, and the container if any, have left; or the most there can be, if that is unknown.
pub fn free() -> usize {
    let field = |path: &str, name: &str| -> Option<u64> {
        fs::read_to_string(path)
            .ok()?
            .lines()
            .find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
    };
    let machine = field("/proc/meminfo", "MemAvailable:").map(|kibibytes| kibibytes << 10);
    let used = || field("/sys/fs/cgroup/memory.stat", "anon ").unwrap_or(0);
    let container = field("/sys/fs/cgroup/memory.max", "").map(|most| most.saturating_sub(used()));
    machine.into_iter().chain(container).min().and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
}
