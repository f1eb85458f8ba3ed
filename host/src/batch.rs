//! Answers many boards that are in memory, one on each thread.

use crate::clock::Clock;
use crate::crew::lock;
use crate::error::{Error, Result};
use crate::search::{Searcher, Task};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;
use taquin_core::Outcome;

/// A thread on a hard board looks this often whether another has failed.
const LOOK: Duration = Duration::from_millis(50);

/// What is asked of each board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BatchQuestion {
    /// [`Searcher::solve`].
    Solution,
    /// [`Searcher::find_best_moves`].
    BestMoves,
}

/// How far the work on some boards is. They are known by their indexes.
pub struct Batch {
    question: BatchQuestion,
    count: usize,
    next: AtomicUsize,
    /// For each searcher, the board that it has started and not answered.
    under_way: Vec<Option<usize>>,
    failed: Option<usize>,
}

/// What the threads of one run share.
struct Run<'a, T, R> {
    batch: &'a Batch,
    clock: Clock,
    task: T,
    record: R,
    has_failed: AtomicBool,
    /// The earliest board's.
    failure: Mutex<Option<(usize, Error)>>,
}

impl Batch {
    /// The boards are those from 0 to `count`.
    pub fn new(question: BatchQuestion, count: usize) -> Self {
        Self { question, count, next: AtomicUsize::new(0), under_way: Vec::new(), failed: None }
    }

    /// The boards that are answered.
    pub fn done(&self) -> usize {
        self.next.load(Relaxed).min(self.count) - self.under_way.iter().flatten().count()
    }

    /// After an error, the first board that had one.
    pub fn failed(&self) -> Option<usize> {
        self.failed
    }

    /// Starts each board's `task` and answers it, and then shows `record` the searcher. [`Outcome::Solved`] means that
    /// all are recorded. After a pause, call it again with the same arguments.
    ///
    /// The searchers have one host, and each gets a thread. One that finds no more boards helps the others.
    pub fn run<'t>(
        &mut self,
        searchers: &mut [Searcher],
        clock: Clock,
        task: impl Fn(usize) -> Task<'t> + Sync,
        record: impl Fn(usize, &Searcher) -> Result<()> + Sync,
    ) -> Result<Outcome> {
        let host = searchers.first().ok_or(taquin_core::Error::BadArgument)?.host().clone();
        let mut under_way = std::mem::take(&mut self.under_way);
        under_way.resize(searchers.len(), None);
        let run = Run { batch: self, clock, task, record, has_failed: false.into(), failure: Mutex::default() };
        // If the system refuses a thread, its searcher stays on this list, and has its turn on another.
        let waiting = Mutex::new(searchers.iter_mut().zip(&mut under_way));
        let next_searcher = || lock(&waiting).next();
        let work = || std::iter::from_fn(next_searcher).for_each(|(searcher, board)| run.work(searcher, board));
        let others = lock(&waiting).len() - 1;
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || host.crew.working(work)).ok();
            let threads: Vec<_> = (0..others).filter_map(spawn).collect();
            work();
            for thread in threads {
                host.crew.waiting(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
        let failure = lock(&run.failure).take();
        self.under_way = under_way;
        self.failed = failure.as_ref().map(|(index, _)| *index);
        if failure.is_none() && self.done() < self.count && !host.must_stop(clock) {
            return Ok(Outcome::Paused);
        }
        searchers.iter_mut().for_each(Searcher::abandon);
        match failure {
            Some((_, error)) => Err(error),
            None if self.done() < self.count => Ok(Outcome::GaveUp),
            None => Ok(Outcome::Solved),
        }
    }
}

impl<'t, T: Fn(usize) -> Task<'t>, R: Fn(usize, &Searcher) -> Result<()>> Run<'_, T, R> {
    /// Answers boards until none is left, or the run must end.
    fn work(&self, searcher: &mut Searcher, under_way: &mut Option<usize>) {
        let end = self.clock.pause().min(self.clock.allowed());
        let mut elapsed = self.clock.elapsed();
        loop {
            let index = under_way.unwrap_or_else(|| self.batch.next.fetch_add(1, Relaxed));
            if index >= self.batch.count {
                return;
            }
            let is_new = under_way.replace(index).is_none();
            let clock = self.clock.pausing_at(end.min(elapsed + LOOK));
            match self.answer(searcher, index, is_new, clock) {
                Ok(true) => *under_way = None,
                Ok(false) => {}
                Err(error) => self.fail(index, error),
            }
            elapsed = self.clock.elapsed();
            if elapsed >= end || self.has_failed.load(Relaxed) || searcher.host().is_cancelled() {
                return;
            }
        }
    }

    /// Works on a board until the clock's pause, and tells whether it is then recorded.
    fn answer(&self, searcher: &mut Searcher, index: usize, is_new: bool, clock: Clock) -> Result<bool> {
        if is_new {
            searcher.start(&(self.task)(index))?;
        }
        let outcome = match self.batch.question {
            BatchQuestion::Solution => searcher.solve(clock)?,
            BatchQuestion::BestMoves => searcher.find_best_moves(clock)?,
        };
        match outcome {
            Outcome::Paused => Ok(false),
            Outcome::GaveUp if searcher.host().must_stop(clock) => Ok(false),
            // Its solutions are longer than the deepest search.
            Outcome::GaveUp => Err(taquin_core::Error::TooLarge.into()),
            _ => (self.record)(index, searcher).map(|()| true),
        }
    }

    fn fail(&self, index: usize, error: Error) {
        self.has_failed.store(true, Relaxed);
        let mut failure = lock(&self.failure);
        if failure.as_ref().is_none_or(|(first, _)| index < *first) {
            *failure = Some((index, error));
        }
    }
}
