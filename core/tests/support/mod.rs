//! The library's objects, made for tests through its public interface.
#![allow(dead_code)]

use crate::oracle::{self, Board, WALL};
use taquin_core::{Builder, Metric, Move, Outcome, Plan, Progress, Puzzle, Solver, SolverOptions, Table};

/// Memory filled with rubbish, as a caller's may be.
pub fn memory(bytes: usize) -> Vec<u8> {
    vec![0xA5; bytes]
}

pub fn puzzle(width: usize, goal: &[u16]) -> Puzzle<'static> {
    let (width, height) = (width as u16, (goal.len() / width) as u16);
    Puzzle::new(memory(Puzzle::size(width, height).unwrap()).leak(), width, height, goal).unwrap()
}

pub fn build(plan: &Plan) -> Vec<u8> {
    let (mut bytes, mut scratch) = (memory(plan.table_length()), memory(Builder::size(plan)));
    let mut builder = Builder::new(&mut scratch, plan, &mut bytes).unwrap();
    while builder.run(u64::MAX) == Progress::Paused {}
    bytes
}

pub fn table(puzzle: Puzzle, budget: usize) -> Table<'static> {
    Table::open(build(&Plan::new(puzzle, Metric::Single, budget).unwrap()).leak()).unwrap()
}

/// A table of random groups of up to `most` tiles, some of which ignore the blank; unless too many tiles are identical.
pub fn random_table(random: &mut fastrand::Rng, puzzle: Puzzle, most: usize) -> Option<Vec<u8>> {
    let goal = puzzle.goal();
    let mut labels: Board = goal.iter().copied().filter(|label| ![0, WALL].contains(label)).collect();
    labels.sort_unstable();
    labels.dedup();
    random.shuffle(&mut labels);
    let (mut letters, mut groups, mut room, mut letter) = (vec![b'.'; goal.len()], 0, 0, 0);
    for label in labels {
        let homes: Vec<usize> = (0..goal.len()).filter(|&cell| goal[cell] == label).collect();
        if homes.len() > room {
            letter = groups + if random.usize(..4) == 0 { b'A' } else { b'a' };
            (groups, room) = (groups + 1, random.usize(most.div_ceil(2)..=most).max(homes.len()));
        }
        room -= homes.len();
        homes.into_iter().for_each(|home| letters[home] = letter);
    }
    Plan::with_groups(puzzle, &letters, 8 << 20).ok().map(|plan| build(&plan))
}

pub fn shortest_only() -> SolverOptions {
    let mut options = SolverOptions::default();
    options.shortest_only = true;
    options
}

/// Runs `test` with a solver that looks only for a shortest solution, in the memory for full speed or in the least.
pub fn with_solver<T>(puzzle: Puzzle, table: Option<Table>, is_full: bool, test: impl FnOnce(&mut Solver) -> T) -> T {
    let size = if is_full { Solver::size } else { Solver::min_size };
    let mut memory = memory(size(puzzle, table, &shortest_only()).unwrap());
    test(&mut Solver::new(&mut memory, puzzle, table, &shortest_only()).unwrap())
}

pub fn pairs(moves: &[Move]) -> Vec<(u16, u16)> {
    moves.iter().map(|step| (step.source, step.target)).collect()
}

pub fn assert_solves(puzzle: Puzzle, board: &[u16], moves: &[Move]) {
    assert_eq!(oracle::replay(puzzle.width().into(), board, pairs(moves)), puzzle.goal(), "from {board:?}");
}

/// The board's distance, from a solution that is replayed; or none if it is unsolvable.
pub fn distance(solver: &mut Solver, board: &[u16]) -> Option<u32> {
    solver.start(board).unwrap();
    let estimate = solver.lower_bound();
    match solver.run(u64::MAX).unwrap() {
        Outcome::Unsolvable => return None,
        outcome => assert_eq!(outcome, Outcome::Solved),
    }
    let moves = solver.moves().unwrap();
    assert_solves(solver.puzzle(), board, moves);
    assert!(estimate as usize <= moves.len(), "{board:?} is overestimated");
    assert_eq!((solver.length(), solver.lower_bound()), (Some(moves.len() as u32), moves.len() as u32));
    solver.length()
}

/// Some boards that can reach the goal, with their distances, in a seeded order.
pub fn sample(random: &mut fastrand::Rng, width: usize, goal: &[u16], count: usize) -> Vec<(Board, u32)> {
    let mut all: Vec<_> = oracle::distances(width, goal).into_iter().collect();
    all.sort_unstable();
    random.choose_multiple(all, count)
}
