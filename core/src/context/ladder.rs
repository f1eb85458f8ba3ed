//! Each puzzle's account: the nodes that it has searched, and the price of its next table.
//!
//! A caller seldom knows how much it will search. So each puzzle climbs a ladder of stronger and stronger tables, each
//! once searching has cost about what the table would have saved. Whatever boards are still to come, tables then never
//! take much more than half of the time.

use super::build::{PuzzleKey, Rung};
use super::memory::Kept;
use crate::schedule::building::FIRST_LOOK;
use crate::schedule::tables::{TableKind, table_price};
use crate::table::{Blueprint, Planning, Table};

/// The puzzles whose accounts and tables are remembered.
const PUZZLES: usize = 32;

/// The price of a table that does not exist.
const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    pub(super) puzzle: Option<PuzzleKey>,
    /// The nodes of its earlier boards that a table would have cut.
    pub(super) saved: u64,
    /// Nothing is to be done about the next table before this many nodes.
    pub(super) price: u64,
    /// The strength of the table that this price is for replacing, which is 0 for none.
    priced_for: Option<u64>,
    /// The last table that was built for it.
    pub(super) table: Option<Kept>,
    last_used: u64,
}

impl Account {
    /// Whether it can have no stronger table.
    pub(super) fn is_at_top(&self) -> bool {
        self.price == NEVER
    }
}

/// How far the choice of the present puzzle's next table is.
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(super) enum Next {
    Unplanned,
    Planning(Planning),
    Planned(Blueprint, Rung),
}

pub(super) struct Ladder {
    accounts: [Account; PUZZLES],
    /// The present puzzle's, if it can have tables.
    present: Option<usize>,
    uses: u64,
    pub(super) next: Next,
    /// How many times faster the caller's threads make a build.
    build_speedup: u64,
}

impl Ladder {
    pub(super) fn new(threads: usize) -> Self {
        // A build gains less and less from more threads, as its serial parts come to the fore.
        let build_speedup = threads.isqrt().saturating_add(1).min(threads) as u64;
        Self { accounts: Default::default(), present: None, uses: 0, next: Next::Unplanned, build_speedup }
    }

    /// Turns to a puzzle, or to one that has no tables. It may forget the puzzle that was used longest ago.
    pub(super) fn turn_to(&mut self, puzzle: Option<PuzzleKey>) {
        if self.puzzle() == puzzle {
            return;
        }
        let known = self.accounts.iter().position(|account| account.puzzle == puzzle);
        let oldest = || self.accounts.iter().enumerate().min_by_key(|(_, account)| account.last_used);
        self.present = puzzle.and(known.or_else(|| oldest().map(|(index, _)| index)));
        self.next = Next::Unplanned;
        self.uses += 1;
        let last_used = self.uses;
        if let Some(account) = self.account_mut() {
            let kept = if known.is_some() { *account } else { Account::default() };
            *account = Account { puzzle, last_used, ..kept };
        }
    }

    pub(super) fn puzzle(&self) -> Option<PuzzleKey> {
        self.account()?.puzzle
    }

    pub(super) fn account(&self) -> Option<&Account> {
        self.accounts.get(self.present?)
    }

    pub(super) fn account_mut(&mut self) -> Option<&mut Account> {
        self.accounts.get_mut(self.present?)
    }

    /// Notes the table that the present puzzle uses. A plan that was made to replace another is dropped.
    pub(super) fn stand_on(&mut self, table: Option<Table>) {
        let strength = Some(table.map_or(0, |table| table.strength()));
        if let Some(account) = self.account_mut().filter(|account| account.priced_for != strength) {
            // Planning is not free, and no table pays before a node for each byte of the last.
            account.price = FIRST_LOOK.max(table.map_or(0, |table| table.bytes().len() as u64));
            account.priced_for = strength;
            self.next = Next::Unplanned;
        }
    }

    /// Takes the next table, or that there is none.
    pub(super) fn plan(&mut self, next: Option<(Blueprint, Rung)>) {
        let speedup = self.build_speedup.max(1);
        if let Some(account) = self.account_mut() {
            let kind = if account.priced_for > Some(0) { TableKind::Later } else { TableKind::First };
            account.price = next.map_or(NEVER, |(_, rung)| (table_price(rung.work, kind) / speedup).max(1));
        }
        self.next = next.map_or(Next::Unplanned, |(blueprint, rung)| Next::Planned(blueprint, rung));
    }

    /// Notes that a puzzle's build is lost. It must be earned again, or two puzzles could keep evicting each other's.
    pub(super) fn forget_build(&mut self, puzzle: PuzzleKey) {
        self.accounts.iter_mut().filter(|account| account.puzzle == Some(puzzle)).for_each(|account| account.saved = 0);
    }

    /// The same for every table. Only the present puzzle keeps its savings.
    pub(super) fn forget_tables(&mut self) {
        for (index, account) in self.accounts.iter_mut().enumerate() {
            account.table = None;
            if Some(index) != self.present {
                account.saved = 0;
            }
        }
    }
}
