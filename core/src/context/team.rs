//! Shares one board between the caller's threads.
//!
//! While a proof is in reach, each thread searches work items of the present bound. Otherwise each shortens the best
//! solution in a way of its own. Threads touch only their own member, and everything is dealt and gathered between
//! their runs, so there are no atomics and no locks.

use super::memory::Placed;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::split;
use crate::puzzle::grid::Label;
use crate::search::Room;
use crate::search::work::WorkItem;
use crate::solver::{Focus, Outcome, Provers, Request, Solver};
use core::mem::{replace, take};

/// A board that takes fewer nodes gains nothing from other threads.
const LEAD_IN: u64 = 300_000;

/// Up to so many nodes, a bound is split even if that means searching it afresh.
const FRESH_START: u64 = 8 * LEAD_IN;

/// Smaller items would leave the search's batches part empty.
const NODES_PER_ITEM: u64 = 16_384;

/// The items of a bound, for each thread. More balance no better.
const ITEMS: core::ops::RangeInclusive<u64> = 8..=4_096;

/// The items that a member is dealt at once.
const HAND: usize = 64;

/// While the threads prove, the lead solver shortens with one node for so many of each of theirs.
const LEAD_SHARE: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    /// Its solver has another board.
    None,
    /// It runs its solver on the whole board.
    Board,
    /// It takes the next item of its hand.
    NextItem,
    Item,
    /// Its solver has nothing more to do, and may have a shortest solution.
    Done,
    Failed(Error),
}

/// One thread's solver.
pub(super) struct Member<'a> {
    pub(super) solver: Solver<'a>,
    task: Task,
    /// A ring of the items that it has yet to start.
    hand: [WorkItem; HAND],
    first: usize,
    count: usize,
    /// The nodes since they were last gathered.
    spent: u64,
}

impl<'a> Member<'a> {
    #[inline(always)]
    pub(super) fn new(solver: Solver<'a>) -> Self {
        Self { solver, task: Task::None, hand: [WorkItem([0; 64]); HAND], first: 0, count: 0, spent: 0 }
    }

    pub(super) fn run(&mut self, budget: &mut Budget) {
        let before = budget.used();
        while !budget.is_spent() && self.is_busy() {
            self.task = self.step(budget).unwrap_or_else(Task::Failed);
        }
        self.spent += budget.used() - before;
    }

    fn is_busy(&self) -> bool {
        matches!(self.task, Task::Board | Task::Item) || (self.task == Task::NextItem && self.count > 0)
    }

    fn step(&mut self, budget: &mut Budget) -> Result<Task, Error> {
        if self.task == Task::NextItem {
            let item = self.take_item();
            // Entering an item takes about so many nodes' time.
            budget.spend(64);
            return self.solver.start_item(&item).map(|()| Task::Item);
        }
        Ok(match self.solver.work(budget)? {
            Outcome::Paused => self.task,
            Outcome::OverLimit if self.task == Task::Item => Task::NextItem,
            _ => Task::Done,
        })
    }

    fn take_item(&mut self) -> WorkItem {
        let item = self.hand[self.first % HAND];
        (self.first, self.count) = ((self.first + 1) % HAND, self.count - 1);
        item
    }

    fn give_item(&mut self, item: WorkItem) {
        self.hand[(self.first + self.count) % HAND] = item;
        self.count += 1;
    }
}

#[derive(Clone, Copy)]
enum Mode {
    /// The lead solver works alone, and was at this bound when last asked.
    Alone(u32),
    /// The same, while all helpers but the last shorten.
    Shortening(u32),
    /// Every helper searches items of this bound. The lead solver deals them, and has this one next.
    Proving(u32, Option<WorkItem>),
}

pub(super) struct Team<'a> {
    /// There is one for each thread. They are made when first needed, out of `memory`.
    helpers: Placed<'a, Member<'a>>,
    memory: &'a mut [u8],
    request: Request<'a>,
    threads: usize,
    mode: Mode,
}

impl<'a> Team<'a> {
    /// The last helper only proves. The lead solver takes its thread for shortening.
    fn last_request(request: &Request<'a>) -> Request<'a> {
        let mut last = *request;
        (last.options.shortest_only, last.options.capacity) = (true, Some(request.depth()));
        // Work items come from the tree search alone.
        last.provers = Provers::Tree;
        last
    }

    /// The bytes beside those of the lead solver and of the helpers that are like it.
    fn overhead(request: &Request<'a>, threads: usize) -> usize {
        if threads > 1 { Self::last_request(request).size(Room::Full) + Placed::<Member>::size(threads) } else { 0 }
    }

    pub(super) fn full_size(request: &Request<'a>, threads: usize) -> usize {
        request.size(Room::Full).saturating_mul(threads).saturating_add(Self::overhead(request, threads))
    }

    /// The lead solver's share of so many bytes: all of them, if they are too few for a team.
    pub(super) fn lead_share(request: &Request<'a>, threads: usize, bytes: usize) -> usize {
        let share = bytes.saturating_sub(Self::overhead(request, threads)) / threads.max(1);
        if share / 2 >= request.size(Room::Least) { share } else { bytes }
    }

    pub(super) fn new(memory: &'a mut [u8], request: Request<'a>, threads: usize) -> Self {
        let threads = if memory.is_empty() { 1 } else { threads };
        Self { helpers: Placed::none(), memory, request, threads, mode: Mode::Alone(0) }
    }

    fn hire(&mut self) -> Result<(), Error> {
        let (threads, last) = (self.threads, Self::last_request(&self.request));
        let each = self.memory.len().saturating_sub(Self::overhead(&self.request, threads)) / (threads - 1).max(1);
        let (slots, mut memory) = split(take(&mut self.memory), Placed::<Member>::size(threads));
        self.helpers = Placed::new(slots, threads, |index| {
            let (request, bytes) = if index + 1 < threads { (self.request, each) } else { (last, usize::MAX) };
            let own;
            (own, memory) = split(take(&mut memory), bytes);
            Solver::on(own, request, Cpu::detect).map(Member::new)
        })?;
        Ok(())
    }

    /// Forgets the helpers' board.
    pub(super) fn reset(&mut self) {
        if !matches!(replace(&mut self.mode, Mode::Alone(0)), Mode::Alone(_)) {
            self.helpers.iter_mut().for_each(|helper| (helper.task, helper.count) = (Task::None, 0));
        }
    }

    pub(super) fn best<'s>(&'s self, lead: &'s Solver<'a>) -> &'s Solver<'a> {
        let helpers = self.helpers.iter().filter(|helper| helper.task != Task::None).map(|helper| &helper.solver);
        let length = |solver: &Solver| solver.length().unwrap_or(u32::MAX);
        helpers.fold(lead, |best, helper| if length(helper) < length(best) { helper } else { best })
    }

    /// Gives the lead solver the helpers' best solution, and the whole board again.
    pub(super) fn disband(&mut self, lead: &mut Solver<'a>) -> Result<(), Error> {
        for helper in self.helpers.iter().filter(|helper| helper.task != Task::None) {
            if let (Some(length), Some(moves)) = (helper.solver.length(), helper.solver.moves())
                && lead.length().is_none_or(|best| length < best)
            {
                lead.offer(moves).map_err(|_| Error::Internal)?;
            }
        }
        lead.solving.schedule.focus = Focus::Both;
        self.reset();
        Ok(())
    }

    /// The members that have work for a thread each. There are none while the lead solver is best left alone.
    pub(super) fn split<'s>(
        &'s mut self,
        lead: &'s mut Member<'a>,
        board: &[Label],
    ) -> Result<impl Iterator<Item = &'s mut Member<'a>> + use<'s, 'a>, Error> {
        if self.threads > 1 && (matches!(self.mode, Mode::Proving(..)) || lead.solver.run(0)? == Outcome::Paused) {
            self.choose_mode(&mut lead.solver, board)?;
            self.deal(&mut lead.solver)?;
        }
        lead.task = if matches!(self.mode, Mode::Shortening(_)) { Task::Board } else { Task::None };
        Ok(core::iter::once(lead).chain(self.helpers.iter_mut()).filter(|member| member.is_busy()))
    }

    fn choose_mode(&mut self, lead: &mut Solver<'a>, board: &[Label]) -> Result<(), Error> {
        let (Mode::Alone(seen) | Mode::Shortening(seen)) = &mut self.mode else { return Ok(()) };
        let (solving, has_deepened) = (&lead.solving, replace(seen, lead.lower_bound()) != lead.lower_bound());
        let searched = solving.schedule.searched();
        let is_in_reach =
            solving.can_prove() && (!solving.can_shorten() || solving.schedule.is_in_reach(solving.bounds_left()));
        let (is_due, can_shorten) =
            (searched >= LEAD_IN && (has_deepened || searched < FRESH_START), solving.can_shorten());
        if is_in_reach && is_due && lead.first_item(1).is_ok() {
            let (threads, items) = (self.threads as u64, searched / NODES_PER_ITEM);
            let count = items.max(ITEMS.start() * threads).min(ITEMS.end() * threads);
            self.disband(lead)?;
            self.enlist(lead, board, Task::NextItem)?;
            let first = lead.first_item(count as usize)?;
            (self.mode, lead.solving.schedule.focus) = (Mode::Proving(lead.lower_bound(), first), Focus::Shorten);
        } else if (!is_in_reach || is_due) && can_shorten && matches!(self.mode, Mode::Alone(_)) {
            self.enlist(lead, board, Task::Board)?;
            self.mode = Mode::Shortening(lead.lower_bound());
        }
        Ok(())
    }

    fn enlist(&mut self, lead: &Solver<'a>, board: &[Label], task: Task) -> Result<(), Error> {
        if self.helpers.is_empty() {
            self.hire()?;
        }
        let count = if task == Task::Board { self.threads - 1 } else { self.threads };
        for (variation, helper) in (1..).zip(self.helpers.iter_mut().take(count)) {
            helper.solver.start(board)?;
            let solving = &mut helper.solver.solving;
            (solving.limit, solving.variation, solving.schedule.focus) =
                (lead.solving.limit, variation, Focus::Shorten);
            if let Some(moves) = lead.moves().filter(|_| task == Task::Board) {
                helper.solver.offer(moves)?;
            }
            helper.task = task;
        }
        Ok(())
    }

    /// Fills the helpers' hands in turn, so that the earliest items, which are the likeliest to solve, run first.
    fn deal(&mut self, lead: &mut Solver<'a>) -> Result<(), Error> {
        let Mode::Proving(_, next) = &mut self.mode else { return Ok(()) };
        while let Some(emptiest) = self.helpers.iter().enumerate().min_by_key(|(_, helper)| helper.count) {
            let (index, count) = (emptiest.0, emptiest.1.count);
            let item = match *next {
                Some(item) if count < HAND => {
                    *next = lead.next_item(&item)?;
                    item
                }
                // At the end of a bound, the hands are evened out.
                _ => match self.helpers.iter_mut().find(|helper| helper.count > count + 1) {
                    Some(fuller) => fuller.take_item(),
                    None => break,
                },
            };
            self.helpers.get_mut(index).ok_or(Error::Internal)?.give_item(item);
        }
        Ok(())
    }

    /// Takes in what the members have done since the last call, and gives their nodes.
    pub(super) fn gather(&mut self, lead: &mut Member<'a>) -> Result<u64, Error> {
        if matches!(self.mode, Mode::Alone(_)) {
            return Ok(0);
        }
        let mut nodes = 0;
        for member in core::iter::once(&mut *lead).chain(self.helpers.iter_mut()) {
            nodes += take(&mut member.spent);
            if let Task::Failed(error) = member.task {
                return Err(error);
            }
        }
        let lead = &mut lead.solver;
        if let Mode::Proving(..) = self.mode {
            lead.solving.schedule.credit(nodes);
        }
        if self.best(lead).length().is_some_and(|length| length <= lead.lower_bound()) {
            self.disband(lead)?;
        } else if let Mode::Proving(bound, None) = self.mode
            && self.helpers.iter().all(|helper| helper.task == Task::NextItem && helper.count == 0)
        {
            self.disband(lead)?;
            lead.raise_lower_bound(bound + 1)?;
            lead.solving.schedule.note_iteration();
        }
        Ok(nodes)
    }

    /// Whether a split would give the threads work, so that this thread should not do it alone.
    pub(super) fn is_shared(&self, lead: &Solver) -> bool {
        match self.mode {
            Mode::Alone(seen) => self.threads > 1 && seen != lead.lower_bound(),
            Mode::Shortening(_) | Mode::Proving(..) => true,
        }
    }

    /// The lead solver's part in a proof that the threads have spent so many nodes on.
    pub(super) fn lead_nodes(&self, nodes: u64) -> u64 {
        if let Mode::Proving(..) = self.mode { nodes / LEAD_SHARE / (self.threads as u64).max(1) } else { 0 }
    }

    /// Works on this thread alone, also on what was dealt to the others.
    pub(super) fn run(&mut self, lead: &mut Member<'a>, budget: &mut Budget) -> Result<Outcome, Error> {
        while matches!(self.mode, Mode::Proving(..)) {
            // The lead solver may have shortened its solution to the bound.
            if lead.solver.length().is_some_and(|length| length <= lead.solver.lower_bound()) {
                self.disband(&mut lead.solver)?;
            } else if budget.is_spent() {
                return Ok(Outcome::Paused);
            } else {
                self.deal(&mut lead.solver)?;
                self.helpers.iter_mut().for_each(|helper| helper.run(budget));
                budget.spend(1);
                self.gather(lead)?;
            }
        }
        let outcome = lead.solver.work(budget)?;
        if outcome != Outcome::Paused {
            self.disband(&mut lead.solver)?;
        }
        Ok(outcome)
    }
}
