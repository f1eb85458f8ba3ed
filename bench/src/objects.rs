//! The library's objects, in memory that lives as long as the benchmark.

use anyhow::Result;
use memmap2::MmapMut;
use taquin_core::{Builder, Label, Plan, Progress, Puzzle, Table};

const HUGE_PAGE: usize = 2 << 20;

/// Reads `64K`, `256M` or `2G`, in powers of 1024.
pub fn parse_bytes(text: &str) -> Result<usize> {
    Ok(parse_size::Config::new().with_binary().parse_size(text)?.try_into()?)
}

/// A map, and where its first huge page starts.
fn map(bytes: usize) -> Result<(MmapMut, usize)> {
    let map = MmapMut::map_anon(bytes + 2 * HUGE_PAGE)?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    let start = map.as_ptr().align_offset(HUGE_PAGE);
    Ok((map, start))
}

/// Memory in huge pages where the system has them, as the command uses.
pub fn memory(bytes: usize) -> Result<&'static mut [u8]> {
    let (map, start) = map(bytes)?;
    Ok(&mut Box::leak(Box::new(map))[start..start + bytes])
}

pub fn puzzle(width: u16, height: u16, goal: &[Label]) -> Result<Puzzle<'static>> {
    Ok(Puzzle::new(vec![0; Puzzle::size(width, height)?].leak(), width, height, goal)?)
}

/// Builds a table into `bytes`, on one thread.
pub fn build<'a>(plan: &Plan, bytes: &'a mut [u8]) -> Result<Table<'a>> {
    let (mut scratch, start) = map(Builder::size(plan))?;
    let mut builder = Builder::new(&mut scratch[start..], plan, bytes)?;
    while builder.run(u64::MAX) == Progress::Paused {}
    Ok(Table::open_trusted(bytes)?)
}
