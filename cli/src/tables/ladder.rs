//! Moves a puzzle to larger and larger tables, each once searching has cost about as much as getting it would.
//!
//! So whatever boards are still to come, the time spent on tables is never much more than that spent on search.

use super::{Build, Cache, Cached, OwnedTable, Tables};
use crate::clock::Clock;
use crate::crew::lock;
use crate::puzzle::OwnedPuzzle;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use taquin_core::{Plan, Progress};

/// Reading and verifying so many bytes takes about a node's time.
const BYTES_PER_NODE: usize = 16;

/// Until so many nodes are searched, not even the cache's folder is read.
const FIRST_LOOK: u64 = 100_000;

/// A step of a build may take this share of the whole, so the build stops so much before a deadline.
const BUILD_STEP: f64 = 0.04;

/// What a board can afford, and what it would gain.
pub struct Prospect<'a> {
    pub clock: Clock,
    /// The seconds that a node takes.
    pub pace: f64,
    /// Whether a table of so many bytes is worth the board's time. It is none if the board is done with its time.
    pub gains_from: Option<&'a dyn Fn(usize) -> bool>,
}

impl Prospect<'_> {
    /// Whether to spend so many nodes' time on a table. A board that needs the table must keep time to use it.
    fn affords(&self, size: usize, nodes: f64) -> bool {
        let (cost, left) = (nodes * self.pace, self.clock.left().as_secs_f64());
        2.0 * cost <= left && self.gains_from.is_none_or(|gains_from| gains_from(size))
    }
}

/// A puzzle and its tables.
pub struct Ladder {
    pub puzzle: Arc<OwnedPuzzle>,
    table: Mutex<Option<Arc<OwnedTable>>>,
    /// The table's size, or zero. It only grows, so it also tells when the table has changed.
    size: AtomicUsize,
    searched: AtomicU64,
    /// Nothing is to be done before `searched` reaches this.
    due: AtomicU64,
    /// The size of the table that is being loaded or built, or zero.
    coming: AtomicUsize,
    climb: Mutex<Climb>,
}

#[derive(Default)]
struct Climb {
    /// The cache's tables that have not been tried, or none before the first look.
    cached: Option<Vec<Cached>>,
    next: Next,
}

#[derive(Default)]
enum Next {
    #[default]
    Unplanned,
    Rung {
        size: usize,
        work: u64,
        build: Option<Box<Build>>,
    },
    Top,
}

impl Ladder {
    /// With a table, the ladder has no other.
    pub(super) fn new(puzzle: OwnedPuzzle, table: Option<Arc<OwnedTable>>) -> Self {
        Self {
            puzzle: Arc::new(puzzle),
            size: AtomicUsize::new(table.as_ref().map_or(0, |table| table.size())),
            searched: AtomicU64::new(0),
            due: AtomicU64::new(if table.is_some() { u64::MAX } else { FIRST_LOOK }),
            coming: AtomicUsize::new(0),
            table: Mutex::new(table),
            climb: Mutex::default(),
        }
    }

    pub fn table(&self) -> Option<Arc<OwnedTable>> {
        lock(&self.table).clone()
    }

    pub fn table_length(&self) -> usize {
        self.size.load(Relaxed)
    }

    /// About the memory that its table and any paused build hold.
    pub(super) fn memory(&self) -> usize {
        let paused = |climb: &Climb| match climb.next {
            Next::Rung { size, build: Some(_), .. } => size,
            _ => 0,
        };
        self.table_length() + self.climb.try_lock().map_or(0, |climb| paused(&climb))
    }

    /// The nodes that are still to be searched before another table is due.
    pub fn nodes_until_due(&self) -> u64 {
        self.due.load(Relaxed).saturating_sub(self.searched.load(Relaxed))
    }

    /// Counts nodes towards the next table. If that is due and suits the board, it loads it, builds it or waits for it.
    pub fn credit(&self, nodes: u64, tables: &Tables, prospect: &Prospect) {
        let searched = self.searched.fetch_add(nodes, Relaxed) + nodes;
        if searched < self.due.load(Relaxed) || prospect.clock.is_over() {
            return;
        }
        let Ok(mut climb) = self.climb.try_lock() else { return self.wait(tables, prospect) };
        let (puzzle, metric) = (self.puzzle.get(), tables.metric);
        let cached = climb.cached.get_or_insert_with(|| tables.cache.tables_for(puzzle, metric));
        cached.retain(|file| (self.table_length() + 1..=tables.budget).contains(&file.size));
        cached.sort_by_key(|file| file.size);
        let load_work = |file: &Cached| (file.size / BYTES_PER_NODE) as u64;
        let is_due = |file: &Cached| load_work(file) <= searched && prospect.affords(file.size, load_work(file) as f64);
        if let Some(index) = cached.iter().rposition(is_due) {
            let file = cached.remove(index);
            if let Some(table) = self.fetching(file.size, || Cache::load(&file, puzzle, metric)) {
                self.install(Arc::new(table), &mut climb);
            }
            return;
        }
        let next_load = cached.first().map_or(u64::MAX, load_work);
        let next_build = self.build(&mut climb, searched, tables, prospect);
        self.due.store(next_load.min(next_build), Relaxed);
    }

    /// Plans and builds as far as is due, and gives the count of searched nodes at which to call again.
    fn build(&self, climb: &mut Climb, searched: u64, tables: &Tables, prospect: &Prospect) -> u64 {
        let current = self.table_length();
        if let Next::Unplanned = climb.next {
            // The next table takes longer than this, and planning it is not free.
            if searched < current as u64 {
                return current as u64;
            }
            let plan = Plan::next(self.puzzle.get(), tables.metric, tables.budget, current);
            climb.next =
                plan.map_or(Next::Top, |plan| Next::Rung { size: plan.table_length(), work: plan.work(), build: None });
        }
        let &mut Next::Rung { size, work, ref mut build } = &mut climb.next else { return u64::MAX };
        let nodes = work as f64 / tables.crew.threads().min(2) as f64;
        // A board that is done gives what time it has, since a later one can go on with the build.
        let share = if prospect.gains_from.is_some() {
            build.as_ref().map_or(1.0, |build| build.share_left())
        } else {
            BUILD_STEP
        };
        if searched < work || !prospect.affords(size, nodes * share.max(BUILD_STEP)) {
            return work;
        }
        let start = || {
            Build::start(Arc::clone(&self.puzzle), |puzzle| Plan::next(puzzle, tables.metric, tables.budget, current))
        };
        let Some(mut started) = build.take().or_else(|| start().ok().map(Box::new)) else {
            // Without the memory for this table, the one in hand must do.
            climb.next = Next::Top;
            return u64::MAX;
        };
        let mut margin = Duration::from_secs_f64(work as f64 * prospect.pace * BUILD_STEP);
        if prospect.gains_from.is_some() {
            margin = margin.max(prospect.clock.left() / 4);
        }
        if self.fetching(size, || started.run(&tables.crew, prospect.clock.less(margin))) == Progress::Paused {
            *build = Some(started);
            return work;
        }
        climb.next = Next::Top;
        if let Ok(table) = started.finish().map(Arc::new) {
            tables.cache.store(Arc::clone(&table), self.puzzle.get());
            self.install(table, climb);
        }
        0
    }

    fn fetching<T>(&self, size: usize, fetch: impl FnOnce() -> T) -> T {
        self.coming.store(size, Relaxed);
        let result = fetch();
        self.coming.store(0, Relaxed);
        result
    }

    fn install(&self, table: Arc<OwnedTable>, climb: &mut Climb) {
        let size = table.size();
        *lock(&self.table) = Some(table);
        self.size.store(size, Relaxed);
        climb.next = Next::Unplanned;
    }

    /// Lends this thread's core to the one that is getting a table, for up to half of the board's time.
    fn wait(&self, tables: &Tables, prospect: &Prospect) {
        let size = self.coming.load(Relaxed);
        let patience = prospect.clock.less(prospect.clock.allowed() / 2);
        if size > 0 && prospect.affords(size, 0.0) {
            tables.crew.waiting(|| {
                while self.coming.load(Relaxed) == size && !patience.is_over() {
                    std::thread::sleep(Duration::from_micros(500));
                }
            });
        }
    }
}
