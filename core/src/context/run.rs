//! Divides a run's nodes between the question and the next table, and hands both to threads.

use super::Context;
use super::job::{Stage, Turn};
use super::team::Member;
use super::work::{Asker, Question};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::search::Room;
use crate::solver::{Outcome, Solver};
use crate::table::BuildItem;

/// With fewer nodes than this for a board, its first solution does not wait for the search's head start.
const SHORT_OF_TIME: u64 = 400_000;

/// Work for one of the caller's threads, from [`Context::split`].
pub struct ContextItem<'a>(Share<'a>);

enum Share<'a> {
    Build(BuildItem<'a>),
    Member(&'a mut dyn Searcher),
    /// With the place for what comes of it.
    Lead(&'a mut dyn Searcher, &'a mut Result<u64, Error>),
}

/// Hides the lifetime of a solver's memory.
trait Searcher: Send {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error>;
}

impl Searcher for Member<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.run(budget);
        Ok(())
    }
}

impl Searcher for Solver<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.work(budget).map(drop)
    }
}

impl ContextItem<'_> {
    /// Searches for about `node_budget` nodes, or does the whole of a small part of a build.
    pub fn run(self, node_budget: u64) {
        let budget = &mut Budget::new(node_budget);
        match self.0 {
            Share::Build(item) => item.run(),
            // A member keeps its own errors.
            Share::Member(member) => _ = member.search(budget),
            Share::Lead(solver, outcome) => *outcome = solver.search(budget).map(|()| budget.used()),
        }
    }
}

/// What the last call left for the next run to take in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    None,
    /// Items of a build that was so far along, in thousandths.
    Build(u32),
    Search,
}

impl Context<'_> {
    /// Divides the work at hand into items, which any threads may run at once: parts of a build, of the board's proof,
    /// or of the search for a shorter solution. There may be none.
    ///
    /// Call it before each [`run`](Self::run). That run takes in what the items did, does only what cannot be divided,
    /// and pauses when there is more for the threads. The work of an item that is dropped comes again.
    pub fn split<'s>(&'s mut self, mut hand_out: impl FnMut(ContextItem<'s>)) -> Result<(), Error> {
        self.work()?;
        // A caller may split twice before it runs.
        self.guard(|this| this.gather(this.split))?;
        let (threads, permille) = (self.options.threads, self.permille());
        if self.job.turn == Turn::Table && self.ladder.build().is_some() {
            if threads > 1 {
                self.split = Split::Build(permille);
                let builder = self.memory.builder.as_mut().ok_or(Error::Internal)?;
                builder.split(self.options.most_items()?).for_each(|item| hand_out(ContextItem(Share::Build(item))));
            }
            return Ok(());
        }
        let (Some(problem), Some(work), 1..) = (&mut self.memory.problem, &mut self.memory.work, threads) else {
            return Ok(());
        };
        self.split = Split::Search;
        let mark = self.job.mark.filter(|_| self.job.question == Question::Solution);
        let (team, lead) = work.searchers();
        let has_lead =
            team.split(lead, mark, problem.spare_board()).inspect_err(|_| self.job.stage = Stage::NoBoard)?;
        let (members, outcome) = team.hands();
        if has_lead {
            hand_out(ContextItem(Share::Lead(lead, outcome)));
        }
        members.for_each(|member| hand_out(ContextItem(Share::Member(member))));
        Ok(())
    }

    /// Works on the question until it has an answer, the budget is spent, or there is news for the caller.
    pub(super) fn drive(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        self.work()?;
        self.guard(|this| {
            let split = core::mem::replace(&mut this.split, Split::None);
            this.gather(split)?;
            let outcome = this.take_turns(split, budget)?;
            if let (Split::Build(before), Some(rung)) = (split, this.ladder.build()) {
                let nodes = rung.work / 1000 * u64::from(this.permille().saturating_sub(before));
                this.job.charge(Turn::Table, nodes / (this.options.threads() as u64).max(1));
            }
            this.note_mark();
            if outcome != Outcome::Paused && outcome != Outcome::GaveUp {
                this.job.stage = Stage::Settled;
            }
            Ok(outcome)
        })
    }

    fn gather(&mut self, split: Split) -> Result<(), Error> {
        if split == Split::Search {
            let (team, lead) = self.work()?.searchers();
            let nodes = team.gather(lead)?;
            self.job.charge(Turn::Search, nodes);
            self.note_mark();
        }
        Ok(())
    }

    fn note_mark(&mut self) {
        let work = self.memory.work.as_ref().filter(|_| self.job.question == Question::Solution);
        self.job.mark = work.and_then(|work| work.team.mark()).or(self.job.mark);
    }

    fn take_turns(&mut self, split: Split, budget: &mut Budget) -> Result<Outcome, Error> {
        loop {
            // An answer that is there costs nothing, whoever's turn it is.
            let outcome = self.answer(&mut Budget::new(0))?;
            if outcome != Outcome::Paused {
                return Ok(outcome);
            }
            if self.job.allowance() == 0 {
                return Ok(Outcome::GaveUp);
            }
            if self.job.left == 0 {
                self.next_turn()?;
            }
            let (team, lead) = self.work()?.searchers();
            let is_shared = team.is_shared(lead);
            let turn = self.job.turn;
            let is_for_threads = match turn {
                Turn::Search => is_shared && split != Split::None,
                Turn::Table => self.ladder.build().is_some() && split == Split::Search && self.options.threads > 1,
            };
            if budget.is_spent() || is_for_threads {
                return Ok(Outcome::Paused);
            }
            let mut slice = Budget::new(budget.left().min(self.job.left).min(self.job.allowance()));
            let (outcome, progress) = match turn {
                Turn::Search => (self.answer(&mut slice)?, Progress::Paused),
                Turn::Table => (Outcome::Paused, self.tend(&mut slice)?),
            };
            budget.spend_many(slice.used());
            self.job.charge(turn, slice.used());
            if outcome != Outcome::Paused || progress == Progress::Done {
                return Ok(outcome);
            }
        }
    }

    fn next_turn(&mut self) -> Result<(), Error> {
        self.take_in_table()?;
        let (pace, horizon, is_game) = (self.pace(), self.job.horizon(), self.job.is_game);
        let wants_solution = !self.options.shortest_only && self.job.question == Question::Solution;
        let solving = &self.work()?.solver.solving;
        let lacks_solution = wants_solution && solving.length().is_none() && !solving.can_shorten();
        let is_urgent = self.job.next_turn(pace, lacks_solution);
        let schedule = &mut self.work()?.solver.solving.schedule;
        (schedule.horizon, schedule.is_watched) = (horizon.unwrap_or(0), is_game);
        if is_urgent || (lacks_solution && horizon.is_some_and(|horizon| horizon < SHORT_OF_TIME)) {
            schedule.hurry();
        }
        Ok(())
    }

    /// Gives the question's own object the budget. [`Outcome::Solved`] means that it has the next answer, or no more.
    fn answer(&mut self, budget: &mut Budget) -> Result<Outcome, Error> {
        let handed = self.job.handed;
        let work = self.work()?;
        let (team, lead) = work.searchers();
        if !team.finish_bound(lead, budget)? {
            return Ok(Outcome::Paused);
        }
        let outcome = match &mut work.asker {
            Asker::None => match work.solver.work(budget) {
                Ok(outcome) if outcome != Outcome::Paused => work.disband().map(|_| outcome),
                outcome => outcome,
            },
            Asker::Hinter(hinter) if hinter.moves().len() as u64 > handed => Ok(Outcome::Solved),
            Asker::Hinter(hinter) => {
                charged(hinter, budget, |hinter, nodes| hinter.run(nodes), |hinter| hinter.nodes())
            }
            Asker::Enumerator(all) if all.solutions() > handed => Ok(Outcome::Solved),
            Asker::Enumerator(all) => {
                let outcome = charged(all, budget, |all, nodes| all.run(nodes), |all| all.nodes())?;
                // Every table gives the solutions in one order, so after a new table the first few are passed over.
                let is_old = outcome == Outcome::Solved && all.moves().is_some() && all.solutions() <= handed;
                Ok(if is_old { Outcome::Paused } else { outcome })
            }
            Asker::Scrambler(scrambler) => {
                charged(scrambler, budget, |scrambler, nodes| scrambler.run(nodes), |scrambler| scrambler.nodes())
            }
        };
        match work.solver.needed_capacity() {
            Some(moves) if outcome == Err(Error::MemoryTooSmall) => self.make_room(moves).map(|()| Outcome::Paused),
            _ => outcome,
        }
    }

    /// Lays out for a solution of so many moves. If that fails once, the search may still find a shorter one.
    fn make_room(&mut self, moves: usize) -> Result<(), Error> {
        let request = self.work()?.request;
        let (mut larger, capacity) = (request, moves.saturating_add(moves / 8));
        larger.options.capacity = Some(capacity);
        let puzzle_size = self.memory.problem.as_ref().ok_or(Error::Internal)?.puzzle_size();
        if larger.size(Room::Least).saturating_add(puzzle_size) <= self.memory.shared_len() {
            self.job.capacity = capacity;
            return self.rearrange();
        }
        if core::mem::replace(&mut self.job.has_overflowed, true) { Err(Error::MemoryTooSmall) } else { Ok(()) }
    }
}

fn charged<T>(
    object: &mut T,
    budget: &mut Budget,
    run: fn(&mut T, u64) -> Result<Outcome, Error>,
    nodes: fn(&T) -> u64,
) -> Result<Outcome, Error> {
    let before = nodes(object);
    let outcome = run(object, budget.left());
    budget.spend_many(nodes(object) - before);
    outcome
}
