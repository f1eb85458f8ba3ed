//! Decides which table a puzzle gets next, and when.
//!
//! Each puzzle climbs to larger and larger tables, each once searching has cost about as much as the table would have
//! saved. So whatever boards are still to come, tables never take much more than half of the time.

use super::memory::Kept;
use crate::puzzle::grid::Grid;
use crate::table::{Blueprint, Planning, SMALL_PUZZLE};

/// The puzzles whose accounts and tables are remembered.
const PUZZLES: usize = 32;

/// Until so many nodes are searched, no table is planned or worth loading.
const FIRST_LOOK: u64 = 100_000;

/// Reading and verifying so many bytes takes about a node's time.
const BYTES_PER_NODE: u64 = 16;

/// A table makes the search about as many times faster as it has multiples of this size.
const BYTES_PER_SPEEDUP: u64 = 16_384;

/// The nodes' worth of work that a byte of a table takes to build.
const NODES_PER_BYTE: u64 = 8;

/// A puzzle's standing.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub(super) puzzle: Option<(Grid, u64)>,
    /// The nodes of its earlier boards that a table would have cut.
    pub(super) searched: u64,
    /// Nothing is to be done before so many nodes, while its table has `due_for` bytes.
    due: u64,
    due_for: usize,
    /// The last table that was built for it.
    pub(super) table: Option<Kept>,
    last_used: u64,
}

/// The next table.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    pub(super) length: usize,
    pub(super) work: u64,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Next {
    Unplanned,
    Planning(Planning),
    Planned(Blueprint, Rung),
}

/// What the board in hand has cost, and can afford. All are nodes.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// Spent on it, or sure to be spent on it and the boards that follow. Zero if a table would not help.
    pub(super) stake: u64,
    /// Left until its deadline, if it has one.
    pub(super) horizon: Option<u64>,
    /// Whether somebody is waiting for each shorter solution.
    pub(super) is_game: bool,
}

/// How much of the time goes into the next table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    None,
    Half,
    All,
}

pub(super) struct Ladder {
    accounts: [Account; PUZZLES],
    /// The present puzzle's, if it can have tables.
    present: Option<usize>,
    uses: u64,
    /// For the present puzzle.
    pub(super) next: Next,
    /// The account that the build under way is for.
    pub(super) building: Option<(usize, Rung)>,
    threads: u64,
}

/// Whether tables of up to `most_bytes` could bring a proof that is forecast to take so many nodes within `left`. If
/// not, shortening needs that time.
pub(super) fn is_worth_tables(open_cells: usize, forecast: u64, left: u64, most_bytes: usize) -> bool {
    let speedup = (left / NODES_PER_BYTE).min((most_bytes as u64).saturating_mul(8)) / BYTES_PER_SPEEDUP;
    open_cells <= SMALL_PUZZLE || forecast <= (left / 8).saturating_mul(speedup.max(1))
}

impl Ladder {
    pub(super) fn new(threads: usize) -> Self {
        // A build gains less and less from more threads, as its serial parts come to the fore.
        let threads = threads.isqrt().saturating_add(1).min(threads) as u64;
        Self { accounts: Default::default(), present: None, uses: 0, next: Next::Unplanned, building: None, threads }
    }

    /// Turns to a puzzle, or to one that has no tables. It may forget the puzzle that was used longest ago.
    pub(super) fn turn_to(&mut self, puzzle: Option<(Grid, u64)>) {
        let known = self.accounts.iter().position(|account| account.puzzle == puzzle);
        let is_building = |index| self.building.is_some_and(|(building, _)| building == index);
        let others = self.accounts.iter().enumerate().filter(|&(index, _)| !is_building(index));
        let index = puzzle.and(known.or(others.min_by_key(|(_, account)| account.last_used).map(|(index, _)| index)));
        if index != self.present || known.is_none() {
            self.next = Next::Unplanned;
        }
        (self.present, self.uses) = (index, self.uses + 1);
        let last_used = self.uses;
        if let Some(account) = self.account_mut() {
            let old = Some(core::mem::take(account)).filter(|old| old.puzzle == puzzle);
            *account = Account { puzzle, last_used, ..old.unwrap_or_default() };
        }
    }

    pub(super) fn account(&self) -> Option<&Account> {
        self.accounts.get(self.present?)
    }

    pub(super) fn account_mut(&mut self) -> Option<&mut Account> {
        self.accounts.get_mut(self.present?)
    }

    /// The present puzzle's build, if it has one.
    pub(super) fn build(&self) -> Option<Rung> {
        self.building.filter(|&(index, _)| Some(index) == self.present).map(|(_, rung)| rung)
    }

    /// Whether the present puzzle can have no larger table.
    pub(super) fn is_at_top(&self) -> bool {
        self.account().is_none_or(|account| account.due == u64::MAX)
    }

    /// Notes that the present puzzle's table has so many bytes. A plan that was made for another is dropped.
    pub(super) fn stand_on(&mut self, length: usize) {
        if let Some(account) = self.account_mut().filter(|account| account.due == 0 || account.due_for != length) {
            // The next table takes longer than this to pay, and planning it is not free.
            (account.due, account.due_for) = (FIRST_LOOK.max(length as u64), length);
            self.next = Next::Unplanned;
        }
    }

    /// Takes the next table, or that there is none.
    pub(super) fn plan(&mut self, next: Option<(Blueprint, Rung)>) {
        let threads = self.threads.max(1);
        if let Some(account) = self.account_mut() {
            // The first table saves nearly all of the search, and each later one about half.
            let price = |rung: Rung| rung.work.saturating_mul(if account.due_for == 0 { 1 } else { 2 }) / threads;
            account.due = next.map_or(u64::MAX, |(_, rung)| price(rung).max(1));
        }
        self.next = next.map_or(Next::Unplanned, |(blueprint, rung)| Next::Planned(blueprint, rung));
    }

    /// Notes that the planned table is being built. Another puzzle's build is lost, and must be earned again.
    pub(super) fn begin(&mut self, rung: Rung) {
        if let Some(other) = self.building.and_then(|(index, _)| self.accounts.get_mut(index)) {
            other.searched = 0;
        }
        (self.building, self.next) = (self.present.map(|index| (index, rung)), Next::Unplanned);
    }

    /// Notes that every table is gone. Each must be earned again, or two puzzles could keep evicting each other's.
    pub(super) fn forget_tables(&mut self) {
        for (index, account) in self.accounts.iter_mut().enumerate() {
            account.table = None;
            if Some(index) != self.present {
                account.searched = 0;
            }
        }
        self.building = None;
    }

    /// How much of the time the next table deserves, when so many thousandths of its build are done.
    pub(super) fn pace(&self, prospect: &Prospect, permille: u32) -> Pace {
        let Some(account) = self.account() else { return Pace::None };
        let rung = match (self.build(), &self.next) {
            (Some(rung), _) => rung,
            _ if account.searched.saturating_add(prospect.stake) < account.due => return Pace::None,
            (_, Next::Planned(_, rung)) => *rung,
            _ => return Pace::Half,
        };
        let left = rung.work / 1000 * u64::from(1000 - permille.min(1000));
        // A board that needs the table must keep time to use it.
        let is_affordable = prospect.horizon.is_none_or(|horizon| left <= horizon / 2);
        let is_paid_for = account.searched >= account.due;
        match is_affordable {
            true if !prospect.is_game && (prospect.stake > 0 || is_paid_for || self.build().is_some()) => Pace::All,
            true => Pace::Half,
            // A later board can go on with the build.
            false if is_paid_for => Pace::Half,
            false => Pace::None,
        }
    }

    /// The length of the largest stored table that the search so far has paid for loading.
    pub(super) fn worth_loading(&self, prospect: &Prospect) -> u64 {
        let nodes = self.account().map_or(0, |account| account.searched.saturating_add(prospect.stake));
        let nodes = if nodes < FIRST_LOOK { 0 } else { nodes.min(prospect.horizon.unwrap_or(u64::MAX) / 2) };
        nodes.saturating_mul(BYTES_PER_NODE)
    }
}
