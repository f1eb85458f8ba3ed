//! The peer: slidy, by Ben Whitmore.

use crate::{Boards, Contender, cpu_seconds};
use anyhow::Result;
use slidy::puzzle::{puzzle::Puzzle, size::Size};
use slidy::solver::{Solver3x3Mtm, Solver3x3Stm, Solver4x4Mtm, Solver4x4Stm, solver::Solver};
use taquin_core::Metric;

/// slidy's best solver for the boards, if it has one: for 3×3 and 4×4, with the goal's blank first or last.
pub fn contender(boards: &Boards, metric: Metric) -> Result<Option<Contender<'static>>> {
    let (goal, side) = (boards.puzzle.goal(), boards.puzzle.width());
    let cells = side * side;
    let is_turned = goal.iter().copied().eq(0..cells);
    if !(3..=4).contains(&side) || !(is_turned || goal.iter().copied().eq((1..cells).chain([0]))) {
        return Ok(None);
    }
    let mut puzzles = Vec::new();
    for case in &boards.cases {
        // Half a turn, with the labels reversed, takes the blank's home to the end.
        let turned = || case.cells.iter().rev().map(|label| (cells - label) % cells).collect();
        let labels: Vec<u16> = if is_turned { turned() } else { case.cells.clone() };
        puzzles.push(Puzzle::with_pieces(
            labels.into_iter().map(u64::from).collect(),
            Size::new(side.into(), side.into())?,
        )?);
    }
    Ok(Some(match (side, metric) {
        (3, Metric::Single) => ready::<Solver3x3Stm>(puzzles, metric),
        (3, _) => ready::<Solver3x3Mtm>(puzzles, metric),
        (_, Metric::Single) => ready::<Solver4x4Stm>(puzzles, metric),
        (_, _) => ready::<Solver4x4Mtm>(puzzles, metric),
    }))
}

fn ready<S: Solver<Puzzle, Context: Default> + Default + 'static>(
    puzzles: Vec<Puzzle>,
    metric: Metric,
) -> Contender<'static> {
    let start = cpu_seconds();
    let mut solver = S::default();
    let build_seconds = cpu_seconds() - start;
    let solve = move || {
        let length = |puzzle| {
            let moves = solver.solve(puzzle)?;
            Ok(if metric == Metric::Single { moves.len_stm() } else { moves.len_mtm() } as u32)
        };
        Ok((puzzles.iter().map(length).collect::<Result<_>>()?, None))
    };
    Contender { name: "slidy 0.7.0".into(), table_bytes: None, build_seconds, solve: Box::new(solve) }
}
