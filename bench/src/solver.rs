//! A context that measures one table: it builds none of its own, and looks only for shortest solutions.

use crate::boards::Boards;
use anyhow::{Context as _, Result, ensure};
use taquin_core::{Context, ContextOptions, Label, Metric, Outcome, Puzzle, SolveOptions, Table};

pub struct Solver<'a> {
    pub context: Context<'a>,
    puzzle: Puzzle<'a>,
}

impl<'a> Solver<'a> {
    /// Enough for full speed with any table. A search touches only what it needs.
    pub const BUFFER_BYTES: usize = 64 << 20;

    pub fn new(buffer: &'a mut [u8], puzzle: Puzzle<'a>, metric: Metric, table: Option<Table<'a>>) -> Result<Self> {
        let mut options = ContextOptions::default();
        options.metric = metric;
        options.shortest_only = true;
        let mut context = Context::new(buffer, &options)?;
        context.hold_tables(true);
        context.use_table(table)?;
        Ok(Self { context, puzzle })
    }

    pub fn start(&mut self, board: &[Label]) -> Result<()> {
        let mut options = SolveOptions::default();
        options.goal = Some(self.puzzle.goal());
        Ok(self.context.start(self.puzzle.width(), self.puzzle.height(), board, &options)?)
    }

    /// Solves every board, and gives the lengths and the nodes. With `check`, each solution is replayed.
    pub fn solve_all(&mut self, boards: &Boards, check: bool) -> Result<(Vec<u32>, u64)> {
        let (mut lengths, mut nodes) = (Vec::with_capacity(boards.cases.len()), 0);
        for case in &boards.cases {
            self.start(&case.cells)?;
            let mut outcome = Outcome::Paused;
            while outcome == Outcome::Paused {
                outcome = self.context.run(u64::MAX)?;
            }
            ensure!(outcome == Outcome::Solved, "{:?} has no solution", case.cells);
            if check {
                case.replay(self.context.moves().context("no moves")?, self.puzzle.goal())?;
            }
            lengths.extend(self.context.length());
            nodes += self.context.nodes();
        }
        Ok((lengths, nodes))
    }
}
