//! Searches for good groups, for the planner's list in `core/src/table/single/plan/known.rs`.

use anyhow::{Result, ensure};
use clap::Parser;
use std::collections::HashSet;
use taquin_bench::{Boards, Solver, build, parse_bytes};
use taquin_core::{Goal, Label, Metric, Outcome, Plan, Puzzle};

/// Scores splits of a square puzzle whose blank is first, then improves the best by swapping tiles between groups
#[derive(Parser)]
struct Arguments {
    /// A letter for each cell, such as .abbaabbaacbcccc
    #[arg(required = true)]
    splits: Vec<String>,
    /// The table's budget
    #[arg(long)]
    memory: String,
    /// The swaps to try
    #[arg(long, default_value_t = 0)]
    swaps: usize,
    /// The boards to score on
    #[arg(long, default_value_t = 500)]
    count: usize,
    /// The nodes to spend on each
    #[arg(long, default_value_t = 10_000)]
    effort: u64,
    /// Make the boards by so many random moves. Most of a large puzzle's search is far nearer the goal than a random board
    #[arg(long)]
    walk: Option<usize>,
}

/// Scores a split by the nodes that it needs to reach the same lower bounds as the first one did. It takes their
/// geometric mean, since a sum would favour the first, whose count is capped on every board.
struct Judge {
    puzzle: Puzzle<'static>,
    budget: usize,
    effort: u64,
    /// Each board, and its bound once known.
    boards: Vec<(Vec<Label>, Option<u32>)>,
}

impl Judge {
    fn score(&mut self, split: &str) -> Result<u64> {
        const SLICE: u64 = 50;
        let plan = Plan::with_groups(self.puzzle, split.as_bytes(), self.budget)?;
        let mut bytes = vec![0; plan.table_length()];
        let table = Some(build(&plan, &mut bytes)?);
        let mut memory = vec![0; Solver::BUFFER_BYTES];
        let mut solver = Solver::new(&mut memory, self.puzzle, Metric::Single, table)?;
        let mut logarithms = 0.0;
        for (board, bound) in &mut self.boards {
            if bound.is_none() {
                solver.start(board)?;
                solver.context.run(self.effort)?;
                *bound = Some(solver.context.lower_bound());
            }
            solver.start(board)?;
            while Some(solver.context.lower_bound()) < *bound && solver.context.run(SLICE)? == Outcome::Paused {}
            logarithms += ((solver.context.nodes() + SLICE) as f64).ln();
        }
        let nodes = (logarithms / self.boards.len() as f64).exp() as u64;
        println!("{split} {:>10} bytes {nodes:>10} nodes", plan.table_length());
        Ok(nodes)
    }
}

fn neighbours(side: usize, cell: usize) -> impl Iterator<Item = usize> {
    (0..side * side)
        .filter(move |other| (other / side).abs_diff(cell / side) + (other % side).abs_diff(cell % side) == 1)
}

fn walk(random: &mut fastrand::Rng, side: usize, steps: usize) -> Vec<Label> {
    let (mut board, mut blank, mut last) = (Vec::from_iter(0..(side * side) as Label), 0, 0);
    for _ in 0..steps {
        let next = random.choice(Vec::from_iter(neighbours(side, blank).filter(|&next| next != last))).unwrap_or(last);
        board.swap(blank, next);
        last = blank;
        blank = next;
    }
    board
}

/// Swaps two tiles, unless that leaves one apart from its group.
fn swapped(random: &mut fastrand::Rng, side: usize, split: &str) -> Option<String> {
    let mut letters: Vec<char> = split.chars().collect();
    letters.swap(random.usize(1..side * side), random.usize(1..side * side));
    let touches = |cell| neighbours(side, cell).any(|other| [letters[cell], '.'].contains(&letters[other]));
    (1..side * side).all(touches).then(|| letters.into_iter().collect())
}

fn main() -> Result<()> {
    let (arguments, mut random) = (Arguments::parse(), fastrand::Rng::with_seed(1));
    let side = arguments.splits[0].len().isqrt();
    ensure!(side > 1, "a split has a letter for each cell");
    let Boards { puzzle, cases } = Boards::seeded(side as u16, Goal::BlankFirst, arguments.count, 1)?;
    let boards =
        cases.into_iter().map(|case| (arguments.walk.map_or(case.cells, |steps| walk(&mut random, side, steps)), None));
    let mut judge =
        Judge { puzzle, budget: parse_bytes(&arguments.memory)?, effort: arguments.effort, boards: boards.collect() };
    let mut best = (u64::MAX, String::new());
    for split in &arguments.splits {
        best = best.min((judge.score(split)?, split.clone()));
    }
    let mut tried: HashSet<String> = arguments.splits.into_iter().collect();
    for _ in 0..arguments.swaps {
        let mut candidates = (0..10_000).filter_map(|_| swapped(&mut random, side, &best.1));
        let Some(split) = candidates.find(|split| tried.insert(split.clone())) else { break };
        best = best.min((judge.score(&split)?, split));
    }
    println!("best: {}", best.1);
    Ok(())
}
