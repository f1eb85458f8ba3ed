//! Shares one solver's board between the caller's threads.
//!
//! While a proof is in reach, each thread searches work items of the present bound. Otherwise each shortens the best
//! solution in a way of its own. Threads touch only their own solver, and everything is dealt and gathered between
//! their runs, so there are no atomics and no locks.

mod dealer;
mod member;

pub(super) use dealer::Mark;
pub(super) use member::{Member, Numbered};

use super::memory::Placed;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::slices::split;
use crate::puzzle::grid::Label;
use crate::search::Room;
use crate::solver::{Focus, Outcome, Provers, Request, Solver};
use core::mem::{replace, take};
use dealer::Dealer;
use member::Task;

/// A board that takes fewer nodes gains nothing from other threads.
const LEAD_IN: u64 = 300_000;

/// One thread gains nothing from items but a proof that can be saved, which matters much later.
const LONE_LEAD_IN: u64 = 10_000_000;

/// Up to so many times the lead-in, a bound is split even if that means searching it afresh.
const FRESH_START: u64 = 8;

/// A bound has an item for so many nodes of the earlier ones. Smaller items would leave the batches part empty.
const NODES_PER_ITEM: u64 = 16_384;

const LEAST_ITEMS_PER_THREAD: u64 = 8;

/// More take too long to make. With so many, a proof of a day loses only seconds at a restart.
const MOST_ITEMS: u64 = 1 << 18;

/// While the threads prove, the lead solver shortens with one node for so many of each of theirs.
const LEAD_SHARE: u64 = 32;

#[derive(Clone, Copy)]
enum Mode {
    /// The lead solver works alone, and was at this bound when last asked.
    Alone(u32),
    /// The same, while all members but the last shorten.
    Shortening(u32),
    /// Every member searches items, which the lead solver makes.
    Proving(Dealer),
}

pub(super) struct Team<'a> {
    /// There is one for each thread. They are made when first needed, out of `memory`.
    members: Placed<'a, Member<'a>>,
    memory: &'a mut [u8],
    request: Request<'a>,
    /// Zero if there is no team.
    threads: usize,
    mode: Mode,
    /// What came of the lead solver's run on one of the threads.
    lead_run: Result<u64, Error>,
}

impl<'a> Team<'a> {
    /// Members prove only by work items. The last does nothing else, as the lead solver takes its thread for shortening.
    fn request_for(lead: &Request<'a>, is_last: bool) -> Request<'a> {
        let mut request = Request { provers: Provers::Tree, ..*lead };
        if is_last {
            (request.options.shortest_only, request.options.capacity) = (true, Some(lead.depth()));
        }
        request
    }

    /// The bytes beside those of the lead solver and of the members that are like it.
    fn overhead(lead: &Request<'a>, threads: usize) -> usize {
        if threads == 0 { 0 } else { Self::request_for(lead, true).size(Room::Full) + Placed::<Member>::size(threads) }
    }

    /// The bytes for full speed, the lead solver's included.
    pub(super) fn full_size(lead: &Request<'a>, threads: usize) -> usize {
        let others = Self::request_for(lead, false).size(Room::Full).saturating_mul(threads.saturating_sub(1));
        lead.size(Room::Full).saturating_add(others).saturating_add(Self::overhead(lead, threads))
    }

    /// Takes the team's share off the end of `memory`, and gives the lead solver's. That is all of it, if it is too
    /// little for a team.
    pub(super) fn new(memory: &'a mut [u8], lead: Request<'a>, threads: usize) -> (&'a mut [u8], Self) {
        let shared = memory.len().saturating_sub(Self::overhead(&lead, threads));
        let each = (shared / threads.max(1)).min(Self::request_for(&lead, false).size(Room::Full));
        let has_room = threads > 0 && shared / threads.max(1) / 2 >= lead.size(Room::Least);
        let (own, threads) = if has_room { (shared - each * (threads - 1), threads) } else { (memory.len(), 0) };
        let (own, memory) = split(memory, own);
        (own, Self { members: Placed::none(), memory, request: lead, threads, mode: Mode::Alone(0), lead_run: Ok(0) })
    }

    fn hire(&mut self) -> Result<(), Error> {
        let threads = self.threads;
        let each = self.memory.len().saturating_sub(Self::overhead(&self.request, threads)) / (threads - 1).max(1);
        let (slots, mut memory) = split(take(&mut self.memory), Placed::<Member>::size(threads));
        self.members = Placed::new(slots, threads, |index| {
            let is_last = index + 1 == threads;
            let own;
            (own, memory) = split(take(&mut memory), if is_last { usize::MAX } else { each });
            Solver::on(own, Self::request_for(&self.request, is_last), Cpu::detect).map(Member::new)
        })?;
        Ok(())
    }

    /// Forgets the members' board.
    pub(super) fn reset(&mut self) {
        if !matches!(replace(&mut self.mode, Mode::Alone(0)), Mode::Alone(_)) {
            self.members.iter_mut().for_each(|member| (member.task, member.count) = (Task::None, 0));
        }
    }

    fn solvers(&self) -> impl Iterator<Item = &Solver<'a>> {
        self.members.iter().filter(|member| member.task != Task::None).map(|member| &member.solver)
    }

    /// The solver that has the shortest solution.
    pub(super) fn best<'s>(&'s self, lead: &'s Solver<'a>) -> &'s Solver<'a> {
        let length = |solver: &Solver| solver.length().unwrap_or(u32::MAX);
        self.solvers().fold(lead, |best, other| if length(other) < length(best) { other } else { best })
    }

    /// Gives the lead solver the members' best solution, and the whole board again.
    pub(super) fn disband(&mut self, lead: &mut Solver<'a>) -> Result<(), Error> {
        if matches!(self.mode, Mode::Alone(_)) {
            return Ok(());
        }
        for solver in self.solvers() {
            if let (Some(length), Some(moves)) = (solver.length(), solver.moves())
                && lead.length().is_none_or(|best| length < best)
            {
                lead.offer(moves).map_err(|_| Error::Internal)?;
            }
        }
        lead.solving.schedule.focus = Focus::Both;
        self.reset();
        Ok(())
    }

    /// Finds the threads work, if there is any that pays, and goes on from `mark` if that is of the present bound. It
    /// tells whether the lead solver should run on a thread too. `board` is scratch.
    pub(super) fn split(
        &mut self,
        lead: &mut Solver<'a>,
        mark: Option<Mark>,
        board: &mut [Label],
    ) -> Result<bool, Error> {
        if let Mode::Alone(seen) | Mode::Shortening(seen) = &mut self.mode {
            let has_deepened = replace(seen, lead.lower_bound()) != lead.lower_bound();
            if self.threads > 0 && lead.run(0) == Ok(Outcome::Paused) {
                lead.copy_board(board);
                self.choose_mode(lead, mark.filter(|mark| mark.bound == lead.lower_bound()), has_deepened, board)?;
            }
        }
        if let Mode::Proving(dealer) = &mut self.mode {
            dealer.deal(lead, &mut self.members)?;
        }
        Ok(matches!(self.mode, Mode::Shortening(_)))
    }

    /// The members that have work, and the place for what comes of the lead solver's run.
    pub(super) fn hands(&mut self) -> (impl Iterator<Item = &mut Member<'a>>, &mut Result<u64, Error>) {
        (self.members.iter_mut().filter(|member| member.is_busy()), &mut self.lead_run)
    }

    fn choose_mode(
        &mut self,
        lead: &mut Solver<'a>,
        mark: Option<Mark>,
        has_deepened: bool,
        board: &[Label],
    ) -> Result<(), Error> {
        let (solving, lead_in) = (&lead.solving, if self.threads > 1 { LEAD_IN } else { LONE_LEAD_IN });
        let (searched, can_shorten) = (solving.schedule.searched(), solving.can_shorten());
        let is_in_reach = solving.can_prove() && (!can_shorten || solving.schedule.is_in_reach(solving.bounds_left()));
        let is_due = mark.is_some() || (searched >= lead_in && (has_deepened || searched < FRESH_START * lead_in));
        if is_in_reach && is_due && lead.first_item(1).is_ok() {
            let items = (searched / NODES_PER_ITEM).max(LEAST_ITEMS_PER_THREAD * self.threads as u64).min(MOST_ITEMS);
            self.disband(lead)?;
            self.enlist(lead, board, Task::NextItem)?;
            let dealer = mark.map_or_else(|| Dealer::new(lead, items as usize), |mark| Ok(Dealer::resume(mark)))?;
            (self.mode, lead.solving.schedule.focus) = (Mode::Proving(dealer), Focus::Shorten);
        } else if (!is_in_reach || is_due) && can_shorten && self.threads > 1 && matches!(self.mode, Mode::Alone(_)) {
            self.enlist(lead, board, Task::Board)?;
            self.mode = Mode::Shortening(lead.lower_bound());
        }
        Ok(())
    }

    fn enlist(&mut self, lead: &Solver<'a>, board: &[Label], task: Task) -> Result<(), Error> {
        if self.members.is_empty() {
            self.hire()?;
        }
        let count = if task == Task::Board { self.threads - 1 } else { self.threads };
        for (variation, member) in (1..).zip(self.members.iter_mut().take(count)) {
            member.solver.start(board)?;
            let solving = &mut member.solver.solving;
            (solving.limit, solving.variation, solving.schedule.focus) =
                (lead.solving.limit, variation, Focus::Shorten);
            if let Some(moves) = lead.moves().filter(|_| task == Task::Board) {
                member.solver.offer(moves)?;
            }
            member.task = task;
        }
        Ok(())
    }

    /// Takes in what the threads have done since the last call, and gives their nodes.
    pub(super) fn gather(&mut self, lead: &mut Solver<'a>) -> Result<u64, Error> {
        let mut nodes = replace(&mut self.lead_run, Ok(0))?;
        for member in self.members.iter_mut() {
            nodes += take(&mut member.spent);
            if let Task::Failed(error) = member.task {
                return Err(error);
            }
        }
        if let Mode::Proving(_) = self.mode {
            lead.solving.schedule.credit(nodes);
            let mut shortening = Budget::new(nodes / LEAD_SHARE / (self.threads as u64).max(1));
            lead.work(&mut shortening)?;
            nodes += shortening.used();
        }
        if self.best(lead).length().is_some_and(|length| length <= lead.lower_bound()) {
            self.disband(lead)?;
        } else if let Mode::Proving(dealer) = self.mode
            && dealer.mark(&self.members).is_none()
        {
            self.disband(lead)?;
            lead.raise_lower_bound(dealer.bound + 1)?;
            lead.solving.schedule.note_iteration();
        }
        Ok(nodes)
    }

    /// Whether a split would give the threads work, so that this thread should not do it alone.
    pub(super) fn is_shared(&self, lead: &Solver) -> bool {
        match self.mode {
            Mode::Alone(seen) => self.threads > 0 && seen != lead.lower_bound(),
            Mode::Shortening(_) | Mode::Proving(_) => true,
        }
    }

    pub(super) fn mark(&self) -> Option<Mark> {
        if let Mode::Proving(dealer) = &self.mode { dealer.mark(&self.members) } else { None }
    }

    /// The millionths of the present bound that are searched, if that is known.
    pub(super) fn millionths(&self) -> Option<u32> {
        if let Mode::Proving(dealer) = &self.mode { dealer.millionths(&self.members) } else { None }
    }

    /// Does on this thread what was dealt to the others, and tells whether the lead solver has its board back.
    pub(super) fn finish_bound(&mut self, lead: &mut Solver<'a>, budget: &mut Budget) -> Result<bool, Error> {
        while let Mode::Proving(dealer) = &mut self.mode {
            if budget.is_spent() {
                return Ok(false);
            }
            dealer.deal(lead, &mut self.members)?;
            self.members.iter_mut().for_each(|member| member.run(budget));
            self.gather(lead)?;
        }
        Ok(true)
    }
}
