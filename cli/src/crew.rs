//! Shares the cores between a batch's boards and the work that one board can hand out.

use crate::clock::Clock;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZero;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// Counts the cores that nobody is using, and lends them out as helpers.
pub struct Crew {
    threads: usize,
    /// Negative for a while if a thread goes back to work while its core is lent.
    idle: AtomicIsize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Crew {
    /// One core is the caller's.
    pub fn new(threads: Option<u16>) -> Self {
        let threads = threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from);
        Self { threads, idle: AtomicIsize::new(threads as isize - 1), pool: OnceLock::new() }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Runs `work` on a new thread that has a core of its own.
    pub fn working<T>(&self, work: impl FnOnce() -> T) -> T {
        self.adding_idle(-1, work)
    }

    /// Lends the caller's core for as long as it blocks in `wait`.
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.adding_idle(1, wait)
    }

    fn adding_idle<T>(&self, cores: isize, during: impl FnOnce() -> T) -> T {
        self.idle.fetch_add(cores, Relaxed);
        let result = during();
        self.idle.fetch_sub(cores, Relaxed);
        result
    }

    /// Runs items on this thread and on every idle core, until they are done or the time is up.
    ///
    /// The caller stays outside the pool, so it never takes on another board's work while it waits.
    pub fn run_all<T: Send>(&self, items: Vec<T>, clock: Clock, run: impl Fn(T) + Sync) {
        let (count, items) = (items.len(), Mutex::new(items.into_iter()));
        let work = || std::iter::from_fn(|| lock(&items).next().filter(|_| !clock.is_over())).for_each(&run);
        let Ok(helpers) = self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0 && count > 1).then_some(0)) else {
            return work();
        };
        match self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok()) {
            Some(pool) => pool.in_place_scope(|scope| {
                (0..helpers).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            None => work(),
        }
        self.idle.fetch_add(helpers, Relaxed);
    }
}

/// Locks a mutex. A panic on another thread has already been reported, so it is not reported again.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
