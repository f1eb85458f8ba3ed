//! Shares one solver's board between the caller's threads.
//!
//! While a proof is in reach, each thread searches work items of the present bound. Otherwise each shortens the best
//! solution in a way of its own. Threads touch only their own solver, and everything is dealt and gathered between
//! their runs, so there are no atomics and no locks.

mod dealer;
mod member;
mod shares;

pub(super) use dealer::Mark;
pub(super) use member::{Member, Numbered};

use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::lodged::{Change, Lodged};
use crate::base::slices::split;
use crate::puzzle::grid::Label;
use crate::schedule::threads::{self, Lead, Teamwork};
use crate::solver::{FullSolver, Outcome, Sizes, Spec};
use core::mem::{replace, take};
use dealer::Dealer;
use member::Role;
use shares::{MemberSpecs, Shares};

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
    members: Lodged<'a, [Member<'a>]>,
    memory: &'a mut [u8],
    specs: MemberSpecs<'a>,
    shares: Shares,
    mode: Mode,
    /// Whether the lead solver had yet to choose its end, when it was last asked.
    was_choosing: bool,
    /// What came of the lead solver's run on one of the threads.
    lead_run: Result<u64, Error>,
}

impl<'a> Team<'a> {
    /// The bytes for full speed, the lead solver's included.
    pub(super) fn full_size(lead: &Spec, sizes: &Sizes, threads: usize) -> usize {
        Shares::of(usize::MAX, lead, sizes, threads).full_size
    }

    /// Takes the team's share off the end of `memory`, and gives the lead solver's.
    pub(super) fn new(memory: &'a mut [u8], lead: &Spec<'a>, sizes: &Sizes, threads: usize) -> (&'a mut [u8], Self) {
        let shares = Shares::of(memory.len(), lead, sizes, threads);
        let (own, memory) = split(memory, shares.lead);
        let specs = MemberSpecs::of(lead);
        (
            own,
            Self {
                members: Lodged::empty(),
                memory,
                specs,
                shares,
                mode: Mode::Alone(0),
                was_choosing: false,
                lead_run: Ok(0),
            },
        )
    }

    pub(super) fn size_for_full_speed(&self) -> usize {
        self.shares.full_size
    }

    fn hire(&mut self) -> Result<(), Error> {
        let Shares { threads, each, .. } = self.shares;
        let (slots, mut rest) = split(take(&mut self.memory), Lodged::<[Member]>::list_size(threads));
        let (sizes, last_sizes) = (self.specs.usual.sizes(), self.specs.last.sizes());
        self.members = Lodged::list(slots, threads, |index| {
            if index + 1 == threads {
                return self.specs.last.place(take(&mut rest), &last_sizes, Cpu::detect).map(Member::new);
            }
            let (own, others) = split(take(&mut rest), each);
            rest = others;
            self.specs.usual.place(own, &sizes, Cpu::detect).map(Member::new)
        })?;
        Ok(())
    }

    fn members_mut(&mut self) -> Change<'_, [Member<'a>]> {
        self.members.change(|members| members)
    }

    /// Forgets the members' board.
    pub(super) fn reset(&mut self) {
        if !matches!(replace(&mut self.mode, Mode::Alone(0)), Mode::Alone(_)) {
            self.members_mut().iter_mut().for_each(Member::dismiss);
        }
    }

    fn solvers(&self) -> impl Iterator<Item = &FullSolver<'a>> {
        self.members.iter().filter(|member| !matches!(member.role, Role::None)).map(|member| &member.solver)
    }

    /// The solver that has the shortest solution.
    pub(super) fn best<'s>(&'s self, lead: &'s FullSolver<'a>) -> &'s FullSolver<'a> {
        let length = |solver: &FullSolver| solver.bounds.length().unwrap_or(u32::MAX);
        self.solvers().fold(lead, |best, other| if length(other) < length(best) { other } else { best })
    }

    /// Gives the lead solver the members' best solution, and the whole board again.
    pub(super) fn disband(&mut self, lead: &mut FullSolver<'a>) -> Result<(), Error> {
        if matches!(self.mode, Mode::Alone(_)) {
            return Ok(());
        }
        for solver in self.solvers() {
            if let (Some(length), Some(moves)) = (solver.bounds.length(), solver.bounds.moves())
                && lead.bounds.length().is_none_or(|best| length < best)
            {
                lead.bounds.offer(moves).map_err(|_| Error::Internal)?;
            }
        }
        lead.schedule.only_shortens = false;
        self.reset();
        Ok(())
    }

    /// Finds the threads work, if there is any that pays, and goes on from `mark` if that is of the present bound. It
    /// tells whether the lead solver should run on a thread too. `board` is scratch.
    pub(super) fn split(
        &mut self,
        lead: &mut FullSolver<'a>,
        mark: Option<Mark>,
        board: &mut [Label],
    ) -> Result<bool, Error> {
        if let Mode::Alone(seen) | Mode::Shortening(seen) = &mut self.mode {
            let bound = lead.bounds.lower();
            let is_choosing = lead.better_end().is_none();
            let has_chosen = replace(&mut self.was_choosing, is_choosing) && !is_choosing;
            let has_deepened = replace(seen, bound) != bound || has_chosen;
            if self.shares.threads > 0 && lead.run(&mut Budget::new(0)) == Ok(Outcome::Paused) {
                let mark = mark.filter(|mark| mark.bound() == bound && lead.can_enter(mark.0.item));
                self.choose_mode(lead, mark, has_deepened, board)?;
            }
        }
        if let Mode::Proving(dealer) = &mut self.mode {
            dealer.deal(lead, &mut self.members.change(|members| members))?;
        }
        Ok(matches!(self.mode, Mode::Shortening(_)))
    }

    /// The members that have work, and the place for what comes of the lead solver's run.
    pub(super) fn busy_members(&mut self) -> (impl Iterator<Item = Lodged<'_, Member<'a>>>, &mut Result<u64, Error>) {
        (self.members.each(Member::is_busy), &mut self.lead_run)
    }

    fn choose_mode(
        &mut self,
        lead: &mut FullSolver<'a>,
        mark: Option<Mark>,
        has_deepened: bool,
        board: &mut [Label],
    ) -> Result<(), Error> {
        let is_worth_proving = !lead.can_shorten() || lead.schedule.is_in_reach(lead.iterations_left());
        let progress = Lead {
            searched: lead.schedule.searched(),
            is_proof_in_reach: lead.can_prove() && is_worth_proving,
            can_split: lead.check_items(lead.bounds.lower()).is_ok(),
            can_shorten: lead.can_shorten(),
            is_choosing_end: lead.better_end().is_none(),
            has_deepened,
            has_checkpoint: mark.is_some(),
        };
        match threads::teamwork(&progress, self.shares.threads) {
            Teamwork::Prove { items } => {
                self.disband(lead)?;
                self.enlist(lead, board, Role::BetweenItems)?;
                self.mode =
                    Mode::Proving(mark.map_or_else(|| Dealer::new(lead, items), |mark| Ok(Dealer::resume(mark)))?);
                lead.schedule.only_shortens = true;
            }
            Teamwork::Shorten if matches!(self.mode, Mode::Alone(_)) => {
                self.enlist(lead, board, Role::Shortening)?;
                self.mode = Mode::Shortening(lead.bounds.lower());
            }
            Teamwork::Shorten | Teamwork::Wait => {}
        }
        Ok(())
    }

    fn enlist(&mut self, lead: &FullSolver<'a>, board: &mut [Label], role: Role) -> Result<(), Error> {
        if self.members.is_empty() {
            self.hire()?;
        }
        lead.bounds.copy_board(board);
        let shortens = matches!(role, Role::Shortening);
        let count = self.shares.threads - usize::from(shortens);
        let spec = self.specs.usual;
        for (variation, member) in (1..).zip(self.members_mut().iter_mut().take(count)) {
            let solver = &mut member.solver;
            spec.start_solvable(solver, board)?;
            solver.bounds.limit = lead.bounds.limit;
            solver.variation = variation;
            solver.schedule.only_shortens = true;
            if let Some(moves) = lead.bounds.moves().filter(|_| shortens) {
                solver.bounds.offer(moves)?;
            }
            member.role = role;
        }
        Ok(())
    }

    /// Takes in what the threads have done since the last call, and gives their nodes.
    pub(super) fn gather(&mut self, lead: &mut FullSolver<'a>) -> Result<u64, Error> {
        let mut nodes = replace(&mut self.lead_run, Ok(0))?;
        for member in self.members_mut().iter_mut() {
            nodes += take(&mut member.spent);
            if let Role::Failed(error) = member.role {
                return Err(error);
            }
        }
        if let Mode::Proving(_) = self.mode {
            lead.schedule.credit(nodes);
            let mut shortening = Budget::new(threads::shortening_nodes(nodes, self.shares.threads));
            lead.run(&mut shortening)?;
            nodes += shortening.used();
        }
        let best = self.best(lead).bounds.length();
        if best.is_some_and(|length| lead.bound_that_settles(length) <= lead.bounds.lower()) {
            self.disband(lead)?;
        } else if let Mode::Proving(dealer) = self.mode
            && dealer.mark(&self.members).is_none()
        {
            self.disband(lead)?;
            lead.raise_lower_bound(dealer.bound + 1);
            lead.schedule.note_iteration();
        }
        Ok(nodes)
    }

    /// Whether a split would give the threads work, so that this thread should not do it alone.
    pub(super) fn is_shared(&self, lead: &FullSolver) -> bool {
        match self.mode {
            Mode::Alone(seen) => self.shares.threads > 0 && seen != lead.bounds.lower(),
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
    pub(super) fn finish_bound(&mut self, lead: &mut FullSolver<'a>, budget: &mut Budget) -> Result<bool, Error> {
        while let Mode::Proving(dealer) = &mut self.mode {
            if budget.is_spent() {
                return Ok(false);
            }
            let mut members = self.members.change(|members| members);
            dealer.deal(lead, &mut members)?;
            members.iter_mut().for_each(|member| member.run(budget));
            drop(members);
            self.gather(lead)?;
        }
        Ok(true)
    }
}
