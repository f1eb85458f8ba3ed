//! The improver's shares: of the mender, which shortens the best solution, and of two methods that make new ones.
//!
//! Each worker has an account of its nodes, and the one that has had least goes next. A worker that is out of favour
//! has a *handicap*: each of its nodes counts `1 << handicap` times. The numbers here were found by trial, on what
//! `bench`'s `anytime` and `lengths` measure.

/// The beams of a method's first try, and of its last.
const FIRST_WIDTH: usize = 16;
const WIDEST: usize = 1 << 18;

/// A method's handicap grows up to this while its solutions are far too long. The mender has it while some method's
/// are not.
const MOST_HANDICAP: u32 = 3;

/// A way to make a whole new solution of a large board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Sorting,
    Retracing,
}

/// Retracing has far more luck in it than sorting, so it gets more tries, and more of them count as promising.
impl Method {
    /// Whether a solution of `length` is near enough to the best that a wider try may beat that.
    fn is_promising(self, length: usize, best: usize) -> bool {
        let margin = if self == Self::Sorting { best / 16 } else { best / 2 };
        length <= best + margin
    }

    fn next_width(self, width: usize) -> usize {
        let wider = if self == Self::Sorting { width * 5 / 2 } else { width * 3 / 2 };
        wider.min(WIDEST)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// The mender should break off its pass after about `allowance` nodes.
    Mend { allowance: u64 },
    /// One whole try, with beams of about `width`.
    Remake { method: Method, width: usize },
}

#[derive(Clone, Copy)]
struct Account {
    method: Method,
    is_open: bool,
    width: usize,
    weighted_nodes: u64,
    handicap: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Shares {
    accounts: [Account; 2],
    /// The mender's weighted nodes, or none once it has given up.
    mender: Option<u64>,
}

impl Shares {
    /// For a board that nobody has worked on, with the methods that it `suits`.
    pub(crate) fn new(mut suits: impl FnMut(Method) -> bool) -> Self {
        let account =
            |method| Account { method, is_open: suits(method), width: FIRST_WIDTH, weighted_nodes: 0, handicap: 0 };
        Self { accounts: [Method::Sorting, Method::Retracing].map(account), mender: Some(0) }
    }

    /// The turn of the worker that has had least, unless all have given up. Ties go to retracing, and then to sorting.
    pub(crate) fn next(&self) -> Option<Turn> {
        let open = self.accounts.iter().filter(|account| account.is_open);
        match (open.rev().min_by_key(|account| account.weighted_nodes), self.mender) {
            (Some(account), Some(mender)) if mender < account.weighted_nodes => {
                Some(Turn::Mend { allowance: (account.weighted_nodes - mender) >> self.mender_handicap() })
            }
            (Some(account), _) => Some(Turn::Remake { method: account.method, width: account.width }),
            (None, Some(_)) => Some(Turn::Mend { allowance: u64::MAX }),
            (None, None) => None,
        }
    }

    fn mender_handicap(&self) -> u32 {
        let is_leading = |account: &Account| account.is_open && account.handicap == 0;
        if self.accounts.iter().any(is_leading) { MOST_HANDICAP } else { 0 }
    }

    pub(crate) fn charge_mender(&mut self, nodes: u64) {
        self.mender = self.mender.map(|weighted_nodes| weighted_nodes + (nodes << self.mender_handicap()));
    }

    /// Notes that the mender has nothing more to try.
    pub(crate) fn close_mender(&mut self) {
        self.mender = None;
    }

    /// Notes that the mender has another's solution to work on.
    pub(crate) fn reopen_mender(&mut self) {
        self.mender.get_or_insert(0);
    }

    /// Notes that a try took `nodes`, and made a solution of `length` when the best had `best`.
    pub(crate) fn charge_method(&mut self, method: Method, nodes: u64, length: usize, best: usize) {
        let account = &mut self.accounts[method as usize];
        account.handicap = if method.is_promising(length, best) { 0 } else { MOST_HANDICAP.min(account.handicap + 1) };
        account.weighted_nodes += nodes << account.handicap;
        account.is_open = length < best || account.width < WIDEST;
        account.width = method.next_width(account.width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEST: usize = 1_000;

    /// The nodes of sorting for each of the mender's, if all of its solutions have `length`.
    fn sorting_per_mending(length: usize) -> f64 {
        let mut shares = Shares::new(|method| method == Method::Sorting);
        let mut sorting = 0;
        let mut mending = 0;
        while sorting < 1_000_000 {
            match shares.next().unwrap() {
                Turn::Mend { allowance } => {
                    shares.charge_mender(allowance.max(1));
                    mending += allowance.max(1);
                }
                Turn::Remake { method, width } => {
                    shares.charge_method(method, 100 * width as u64, length, BEST);
                    sorting += 100 * width as u64;
                }
            }
        }
        let Some(Turn::Mend { allowance }) = shares.next() else { panic!("the mender is owed a turn") };
        sorting as f64 / (mending + allowance) as f64
    }

    #[test]
    fn a_method_gets_eight_times_the_menders_nodes_while_it_is_promising_and_an_eighth_when_not() {
        assert!((7.9..8.1).contains(&sorting_per_mending(BEST)));
        assert!((0.12..0.13).contains(&sorting_per_mending(2 * BEST)));
    }

    #[test]
    fn a_small_board_is_only_mended() {
        let mut shares = Shares::new(|_| false);
        assert_eq!(shares.next(), Some(Turn::Mend { allowance: u64::MAX }));
        shares.close_mender();
        assert_eq!(shares.next(), None);
        shares.reopen_mender();
        assert!(shares.next().is_some());
    }

    #[test]
    fn methods_that_gain_nothing_give_up_after_their_widest_tries() {
        let mut shares = Shares::new(|_| true);
        shares.close_mender();
        let mut widest_tries = 0;
        while let Some(Turn::Remake { method, width }) = shares.next() {
            shares.charge_method(method, 1, BEST, BEST);
            widest_tries += usize::from(width == WIDEST);
        }
        assert_eq!(widest_tries, 2);
    }
}
