//! The library's objects, made for tests through its public interface.
#![allow(dead_code)]

use crate::oracle::{self, Board, WALL};
use std::ops::{Deref, DerefMut};
use taquin_core::{
    Builder, Context, ContextOptions, Error, Metric, Move, Outcome, Plan, Progress, Puzzle, SolveOptions, Table,
};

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

/// A context that is given boards of one puzzle, and has the table that it was lent or none: it builds none.
pub struct Solver<'a> {
    context: Context<'a>,
    puzzle: Puzzle<'a>,
    table: Option<Table<'a>>,
    /// For the boards that are started from now on.
    pub move_limit: Option<u32>,
}

impl<'a> Solver<'a> {
    pub fn new(memory: &'a mut [u8], puzzle: Puzzle<'a>, table: Option<Table<'a>>, options: ContextOptions) -> Self {
        let mut context = Context::new(memory, &options).unwrap();
        context.hold_tables(true);
        context.use_table(table).unwrap();
        Self { context, puzzle, table, move_limit: None }
    }

    pub fn puzzle(&self) -> Puzzle<'a> {
        self.puzzle
    }

    fn options(&self) -> SolveOptions<'a> {
        let mut options = SolveOptions::default();
        options.goal = Some(self.puzzle.goal());
        options.move_limit = self.move_limit;
        options
    }

    /// Starts on the board, and checks that the table serves it.
    pub fn start(&mut self, board: &[u16]) -> Result<(), Error> {
        self.context.start(self.puzzle.width(), self.puzzle.height(), board, &self.options())?;
        assert_eq!(self.context.info().table_length, self.table.map_or(0, |table| table.bytes().len()));
        Ok(())
    }

    pub fn follow(&mut self, board: &[u16]) -> Result<(), Error> {
        self.context.follow(self.puzzle.width(), self.puzzle.height(), board, &self.options())
    }

    /// Runs in slices of `node_budget` nodes until there is an answer.
    pub fn finish(&mut self, node_budget: u64) -> Outcome {
        until_answered(|| (self.context.run(node_budget).unwrap(), ())).0
    }

    /// Every move that starts a shortest solution.
    pub fn best_moves(&mut self, node_budget: u64) -> Vec<Move> {
        let next = || {
            let (outcome, best) = until_answered(|| self.context.next_best_move(node_budget).unwrap());
            assert_eq!(outcome, Outcome::Solved);
            best
        };
        std::iter::from_fn(next).collect()
    }

    /// The first shortest solutions, up to `most`.
    pub fn solutions(&mut self, node_budget: u64, most: usize) -> Vec<Vec<Move>> {
        let next = || {
            let (outcome, moves) = until_answered(|| {
                let (outcome, moves) = self.context.next_solution(node_budget).unwrap();
                (outcome, moves.map(<[Move]>::to_vec))
            });
            assert_eq!(outcome, Outcome::Solved);
            moves
        };
        std::iter::from_fn(next).take(most).collect()
    }

    /// The seed's first board at the distance, or none if no board is so far.
    pub fn scramble(&mut self, distance: u32, seed: u64, node_budget: u64) -> Option<Board> {
        let mut board = self.puzzle.goal().to_vec();
        self.start(&board).unwrap();
        match until_answered(|| (self.context.next_scramble(distance, seed, node_budget, &mut board).unwrap(), ())).0 {
            Outcome::Solved => Some(board),
            Outcome::Unsolvable => None,
            outcome => panic!("{outcome:?}"),
        }
    }
}

impl<'a> Deref for Solver<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for Solver<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}

/// Repeats a call for as long as it pauses.
fn until_answered<T>(call: impl FnMut() -> (Outcome, T)) -> (Outcome, T) {
    std::iter::repeat_with(call).find(|(outcome, _)| *outcome != Outcome::Paused).unwrap()
}

pub fn context_options(metric: Metric, shortest_only: bool) -> ContextOptions {
    let mut options = ContextOptions::default();
    options.metric = metric;
    options.shortest_only = shortest_only;
    options
}

/// A context's buffer: large enough for the fastest search, or so small that it gets the plain IDA*.
pub fn buffer(puzzle: Puzzle, is_full: bool) -> Vec<u8> {
    const LEAST: usize = 48 << 10;
    const FULL: usize = 64 << 20;
    /// The least buffer serves 64 cells, and a larger grid takes no more than this for each further one.
    const PER_CELL: usize = 200;
    let least = LEAST + PER_CELL * puzzle.goal().len().saturating_sub(64);
    // Only the start is filled with rubbish, since touching every page would take longer than most searches.
    let mut buffer = vec![0; if is_full { least + FULL } else { least }];
    buffer[..least].fill(0xA5);
    buffer
}

/// Runs `test` with a solver that looks only for a shortest solution, in the table's metric or else the single-tile.
pub fn with_solver<T>(puzzle: Puzzle, table: Option<Table>, is_full: bool, test: impl FnOnce(&mut Solver) -> T) -> T {
    let options = context_options(table.map_or(Metric::Single, |table| table.metric()), true);
    test(&mut Solver::new(&mut buffer(puzzle, is_full), puzzle, table, options))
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
    match solver.finish(u64::MAX) {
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
