//! Shares the cores between a batch's boards and the work that one board can hand out.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZero;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// More threads only wait for each other, and the last of them to get a core would overrun the time.
const MOST_THREADS_PER_CORE: usize = 2;

/// Counts the cores that nobody is using, and lends them out as helpers.
pub struct Crew {
    threads: usize,
    /// Negative for a while if a thread goes back to work while its core is lent.
    idle: AtomicIsize,
    /// It is made when first needed, and is none if the system refuses its threads.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Crew {
    /// One of the threads is the caller's. By default there is one for each core.
    pub(crate) fn new(threads: Option<NonZero<usize>>) -> Self {
        // Counting the cores reads several files.
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match threads.map(NonZero::get) {
            None => cores(),
            Some(few @ ..=MOST_THREADS_PER_CORE) => few,
            Some(many) => many.min(MOST_THREADS_PER_CORE * cores()),
        };
        Self { threads, idle: AtomicIsize::new(threads as isize - 1), pool: OnceLock::new() }
    }

    /// The most threads that work at once.
    pub fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Runs `work` on a thread that the caller has started, and counts a core as busy meanwhile.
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

    /// Runs items on this thread and on every idle core. Those that are not begun when `must_stop` holds are dropped.
    ///
    /// The caller stays outside the pool, so it never takes on another board's work while it waits.
    pub(crate) fn run_all<T: Send>(&self, items: Vec<T>, must_stop: impl Fn() -> bool + Sync, run: impl Fn(T) + Sync) {
        let has_several = items.len() > 1;
        let items = Mutex::new(items.into_iter());
        let next = || lock(&items).next().filter(|_| !must_stop());
        let work = || std::iter::from_fn(next).for_each(&run);
        let take_all = |idle| (idle > 0 && has_several).then_some(0);
        let Ok(helpers) = self.idle.fetch_update(Relaxed, Relaxed, take_all) else { return work() };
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
