//! Solves one board for as long as it is allowed.

use crate::{Case, cpu_seconds};
use anyhow::Result;
use taquin_core::{BLANK, Context, ContextOptions, Goal, Outcome, SolveOptions, Table, WALL};

/// The nodes between two looks at the clock.
const SLICE: u64 = 20_000;

/// Enough for a 255×255. Only the pages that a board touches are ever mapped.
const BUFFER: usize = 2 << 30;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Of CPU time.
    pub seconds: f64,
    pub nodes: Option<u64>,
    pub is_first_enough: bool,
}

/// What came of one board.
pub struct Report {
    pub length: Option<u32>,
    /// The length that its file gives, or else the cube of its side.
    pub reference: u32,
    pub lower_bound: u32,
    pub nodes: u64,
    pub seconds: f64,
}

/// Solves a board in fresh memory, with no table but the one given, and replays the solution.
pub fn solve_within(
    case: &Case,
    goal: Goal,
    table: Option<Table>,
    mut options: ContextOptions,
    limits: Limits,
) -> Result<Report> {
    let puzzle = case.puzzle(goal)?;
    let mut memory = vec![0; BUFFER];
    let start = cpu_seconds();
    let most = limits.nodes.unwrap_or(u64::MAX);
    options.table_budget = Some(0);
    let mut context = Context::new(&mut memory, &options)?;
    context.use_table(table)?;
    let mut asked = SolveOptions::default();
    asked.goal = Some(puzzle.goal());
    context.start(case.width, case.height, &case.cells, &asked)?;
    let seconds = loop {
        let outcome = context.run(SLICE.min(most - context.nodes()))?;
        let seconds = cpu_seconds() - start;
        let is_enough = context.nodes() >= most || (limits.is_first_enough && context.length().is_some());
        if outcome != Outcome::Paused || seconds >= limits.seconds || is_enough {
            break seconds;
        }
    };
    context.moves().map_or(Ok(()), |moves| case.replay(moves, puzzle.goal()))?;
    let reference = case.length.unwrap_or(u32::from(case.width).pow(3));
    Ok(Report {
        length: context.length(),
        reference,
        lower_bound: context.lower_bound(),
        nodes: context.nodes(),
        seconds,
    })
}

impl Case {
    /// This board's goal after a random walk of its last blank, which turns back only at a dead end.
    pub fn walked(&self, goal: Goal, moves: u32, seed: u64) -> Result<Self> {
        let mut cells = self.puzzle(goal)?.goal().to_vec();
        let width = usize::from(self.width);
        let mut random = fastrand::Rng::with_seed(seed);
        let mut blank = cells.iter().rposition(|&label| label == BLANK).unwrap_or_default();
        let mut last = blank;
        for _ in 0..moves {
            let beside = [blank.wrapping_sub(width), blank.wrapping_sub(1), blank + 1, blank + width];
            let is_onward = |&cell: &usize| {
                let is_tile = cells.get(cell).is_some_and(|label| ![BLANK, WALL].contains(label));
                is_tile && cell != last && (cell % width == blank % width || cell / width == blank / width)
            };
            let next = random.choice(Vec::from_iter(beside.into_iter().filter(is_onward))).unwrap_or(last);
            cells.swap(blank, next);
            last = blank;
            blank = next;
        }
        Ok(Self { cells, length: Some(moves), ..*self })
    }
}
