//! Many boards in one call, for bindings whose calls cost more than an easy board does.

use super::{Outcome, Solver};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::puzzle::grid::Label;

impl Solver<'_> {
    /// Starts and runs each board in turn, for about `node_budget` nodes in all, and records its shortest length:
    /// none if it is unsolvable or over the limit. Afterwards, [`nodes`](Self::nodes) counts the whole call.
    ///
    /// It gives [`Outcome::Solved`] once all are recorded. Anything else is what came of the next board, which
    /// [`run`](Self::run) can go on with.
    ///
    /// ```
    /// use taquin_core::{SolverOptions, Outcome, Puzzle, Solver};
    ///
    /// let mut memory = vec![0; Puzzle::size(2, 2)?];
    /// let puzzle = Puzzle::new(&mut memory, 2, 2, &[1, 2, 3, 0])?;
    /// let mut memory = vec![0; Solver::min_size(puzzle, None, &SolverOptions::default())?];
    /// let mut solver = Solver::new(&mut memory, puzzle, None, &SolverOptions::default())?;
    /// let (boards, mut lengths) = ([0, 2, 1, 3, 2, 1, 3, 0], Vec::new());
    /// assert_eq!(solver.run_each(boards.chunks(4), 1000, |length| lengths.push(length))?, Outcome::Solved);
    /// assert_eq!(lengths, [Some(2), None]);
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    pub fn run_each<'b>(
        &mut self,
        boards: impl IntoIterator<Item = &'b [Label]>,
        node_budget: u64,
        mut record: impl FnMut(Option<u32>),
    ) -> Result<Outcome, Error> {
        let (mut budget, mut outcome) = (Budget::new(node_budget), Ok(Outcome::Solved));
        for board in boards {
            // A board that needs no search is charged too, and pauses too, or a long list of them would have no bound.
            let left = budget.left();
            let answer = self.start(board).and_then(|()| if left == 0 { Ok(Outcome::Paused) } else { self.run(left) });
            budget.spend_many(self.nodes + board.len() as u64);
            match answer {
                Ok(Outcome::Solved) => record(self.length()),
                Ok(Outcome::Unsolvable | Outcome::OverLimit) => record(None),
                _ => {
                    outcome = answer;
                    break;
                }
            }
        }
        self.nodes = budget.used();
        outcome
    }
}
