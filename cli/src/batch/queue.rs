//! The boards that are read and not yet answered. It holds few, so a long input takes no more memory than a short one.

use crate::input::Entry;
use crate::signals;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use taquin_host::{Crew, lock};

/// The reader hands boards over once they take about so many bytes.
const BUNCH_BYTES: usize = 32 << 10;

const MOST_BUNCHES: usize = 8;

/// A signal handler cannot wake a thread, so one that waits looks for Ctrl-C this often.
const LOOK: Duration = Duration::from_millis(50);

pub struct Task {
    /// Its place in the whole input, from 0.
    pub number: u64,
    pub source: usize,
    pub entry: Entry,
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    has_work: Condvar,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    /// Runs of consecutive tasks, by their first number.
    bunches: BTreeMap<u64, VecDeque<Task>>,
    /// The runs that workers hold, and may give back in part.
    taken: usize,
    /// The first number of the latest run that has been taken.
    frontier: u64,
    is_read: bool,
    is_closed: bool,
}

impl State {
    fn insert(&mut self, tasks: VecDeque<Task>) {
        if let Some(first) = tasks.front() {
            self.bunches.insert(first.number, tasks);
        }
    }
}

impl Queue {
    pub fn feed(&self) -> Feed<'_> {
        Feed { queue: self, tasks: VecDeque::new(), bytes: 0, count: 0 }
    }

    /// Waits for up to `most` of the earliest tasks, or gives none at the end.
    pub fn take(&self, most: usize, crew: &Crew) -> Option<Run<'_>> {
        let mut state = lock(&self.state);
        while !state.is_closed {
            // After Ctrl-C, only the boards are taken that an answer already begun has to wait for.
            if signals::interrupted()
                && state.bunches.first_key_value().is_none_or(|(&first, _)| first >= state.frontier)
            {
                break;
            }
            if let Some((_, mut bunch)) = state.bunches.pop_first() {
                let tasks: VecDeque<_> = bunch.drain(..most.min(bunch.len())).collect();
                state.frontier = state.frontier.max(tasks[0].number);
                state.insert(bunch);
                state.taken += 1;
                if state.bunches.len() <= MOST_BUNCHES / 2 {
                    self.has_room.notify_one();
                }
                return Some(Run { queue: self, tasks, has_sequel: !state.bunches.is_empty() });
            }
            if state.is_read && state.taken == 0 {
                break;
            }
            state = crew.waiting(|| self.has_work.wait_timeout(state, LOOK)).unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }

    /// Ends the batch early.
    pub fn close(&self) {
        lock(&self.state).is_closed = true;
        self.has_work.notify_all();
    }
}

/// Consecutive tasks in one worker's hands. Those that it has not begun go back to the queue when this is dropped.
pub struct Run<'a> {
    queue: &'a Queue,
    tasks: VecDeque<Task>,
    has_sequel: bool,
}

impl Run<'_> {
    pub fn first_number(&self) -> u64 {
        self.tasks.front().map_or(0, |task| task.number)
    }

    /// The next task, and whether more are known to follow it.
    pub fn next(&mut self) -> Option<(Task, bool)> {
        Some((self.tasks.pop_front()?, self.has_sequel || !self.tasks.is_empty()))
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.queue.state);
        state.taken -= 1;
        if !self.tasks.is_empty() || (state.is_read && state.taken == 0) {
            state.insert(std::mem::take(&mut self.tasks));
            self.queue.has_work.notify_all();
        }
    }
}

/// The reader's end of the queue. Dropping it ends the input.
pub struct Feed<'a> {
    queue: &'a Queue,
    tasks: VecDeque<Task>,
    bytes: usize,
    count: u64,
}

impl Feed<'_> {
    pub fn push(&mut self, source: usize, entry: Entry) -> ControlFlow<()> {
        if self.bytes >= BUNCH_BYTES {
            self.flush()?;
        }
        self.bytes += size_of::<Task>() + entry.size();
        self.tasks.push_back(Task { number: self.count, source, entry });
        self.count += 1;
        ControlFlow::Continue(())
    }

    /// Hands over the boards so far, and waits until there is room for more.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let mut state = lock(&self.queue.state);
        state.insert(std::mem::take(&mut self.tasks));
        self.bytes = 0;
        self.queue.has_work.notify_all();
        let state = self.queue.has_room.wait_while(state, |state| state.bunches.len() >= MOST_BUNCHES);
        if state.is_ok_and(|state| !state.is_closed) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Drop for Feed<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.queue.state);
        state.insert(std::mem::take(&mut self.tasks));
        state.is_read = true;
        self.queue.has_work.notify_all();
    }
}
