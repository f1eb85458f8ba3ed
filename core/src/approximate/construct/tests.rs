use super::*;
use crate::explore::scramble::Scrambler;
use crate::puzzle::grid::{Label, Move};
use crate::puzzle::solvability::shapes;
use crate::testing::{self, oracle};
use fastrand::Rng;

/// A constructor that is used again for each board of its puzzle.
struct Bench {
    puzzle: Puzzle<'static>,
    constructor: Constructor<'static>,
    buffer: Vec<Move>,
    /// The most that one call of `run` was charged.
    dearest_call: u64,
}

fn size(puzzle: Puzzle) -> usize {
    Arena::measure(|arena| Constructor::layout(arena, puzzle))
}

impl Bench {
    fn new(width: usize, goal: &[Label]) -> Self {
        let puzzle = testing::puzzle(width, goal);
        let constructor = Constructor::layout(&mut Arena::new(testing::memory(size(puzzle))), puzzle);
        let buffer = vec![Move::default(); usual_length(width, goal.len() / width)];
        Self { puzzle, constructor, buffer, dearest_call: 0 }
    }

    /// The length, and the moves if they fit.
    fn attempt(&mut self, board: &[Label], slice: u64) -> (usize, Option<Vec<Move>>) {
        let mut solution = Solution::new(&mut self.buffer);
        self.constructor.start(&testing::homes(&self.puzzle, board));
        loop {
            let mut budget = Budget::new(slice);
            let progress = self.constructor.run(&mut budget, &mut solution).unwrap();
            self.dearest_call = self.dearest_call.max(budget.used());
            if progress == Progress::Done {
                return (solution.len(), solution.fits().then(|| solution.moves().to_vec()));
            }
        }
    }

    /// Replays the solution and gives its length. Only boards with walls may need a second, larger buffer.
    fn solve(&mut self, board: &[Label]) -> usize {
        let (needed, moves) = self.attempt(board, u64::MAX);
        let moves = moves.unwrap_or_else(|| {
            assert!(self.puzzle.has_walls(), "{needed} moves for {board:?}");
            self.buffer.resize(needed, Move::default());
            self.attempt(board, u64::MAX).1.unwrap()
        });
        testing::assert_solves(&self.puzzle, board, &moves);
        moves.len()
    }

    fn deal(&self, seed: u64) -> Vec<Label> {
        let mut memory = vec![0; Scrambler::size(self.puzzle)];
        let mut board = vec![0; self.puzzle.cells()];
        Scrambler::new(&mut memory, self.puzzle, seed).unwrap().deal(&mut board).unwrap();
        board
    }
}

fn solve_every_board(width: usize, goal: &[Label]) {
    let mut bench = Bench::new(width, goal);
    for (board, distance) in oracle::distances(width, goal) {
        assert_eq!(bench.solve(&board) == 0, distance == 0, "{board:?} to {goal:?}");
    }
}

fn solve_every_shape(open: usize) {
    let mut random = Rng::with_seed(open as u64);
    for (width, shape) in shapes::connected(open) {
        for blanks in 1..=open {
            solve_every_board(width, &shapes::goal(&mut random, &shape, blanks, open));
            solve_every_board(width, &shapes::goal(&mut random, &shape, blanks, 2));
        }
    }
}

/// Solves a few scrambles for a random goal on `shape`, which has identical tiles a third of the time.
fn solve_scrambles(random: &mut Rng, width: usize, shape: &[Label], blanks: usize) {
    let kinds = if random.usize(..3) == 0 { random.usize(1..=shape.len()) } else { shape.len() };
    let mut bench = Bench::new(width, &shapes::goal(random, shape, blanks, kinds));
    for _ in 0..3 {
        bench.solve(&bench.deal(random.u64(..)));
    }
}

#[test]
fn every_solvable_board_of_up_to_seven_cells_is_solved() {
    (1..=7).for_each(solve_every_shape);
}

#[test]
#[ignore = "solves millions of boards"]
fn every_solvable_board_of_eight_cells_is_solved() {
    solve_every_shape(8);
}

#[test]
fn scattered_walls_are_solved_with_any_number_of_blanks() {
    let mut random = Rng::with_seed(1);
    for round in 0..3000 {
        let width = random.usize(1..12);
        let height = random.usize(1..12);
        let percent = random.usize(..45);
        let shape = shapes::scattered(&mut random, width * height, percent);
        let blanks = random.usize(1..=[1, 5, shapes::open_cells(&shape)][round % 3]);
        solve_scrambles(&mut random, width, &shape, blanks);
    }
}

#[test]
fn blocks_without_a_square_are_solved() {
    let mut random = Rng::with_seed(2);
    let drawings = [
        "...../.=.=./.....",
        "...==/.=.../...=./==...",
        "...===/.=..../...==./==.==./==....",
        "==.../==.=./...../.=.==/...==",
        "...===/.=.===/....../==.==./==....",
        "===.../===.=./....../.===.=/.....=",
        "...../.=.=./...../.=.=./.....",
        "......./.=====./......./.=.===./.......",
        "...=.../.=...=./...=...",
        "==.../==.=./==.../...=./.=.=./...=./==...",
    ];
    for (width, shape) in drawings.map(shapes::drawn) {
        for round in 0..60 {
            solve_scrambles(&mut random, width, &shape, [1, 2, 1, 3, 1, 5][round % 6]);
        }
    }
}

#[test]
fn mazes_are_solved() {
    let mut random = Rng::with_seed(3);
    for round in 0..200 {
        let width = 2 * random.usize(1..7) + 1;
        let height = 2 * random.usize(1..7) + 1;
        let is_wall = |cell: usize| match cell / width % 2 + cell % width % 2 {
            0 => false,
            1 => random.usize(..10) < 3,
            _ => true,
        };
        let shape: Vec<_> = (0..width * height).map(is_wall).map(|wall| if wall { oracle::WALL } else { 0 }).collect();
        let blanks = if round % 2 == 0 { 1 } else { random.usize(2..10) };
        solve_scrambles(&mut random, width, &shape, blanks);
    }
}

#[test]
fn rectangles_turned_half_round_fit_the_usual_length() {
    let mut random = Rng::with_seed(4);
    for (width, height) in [(2, 2), (2, 3), (3, 3), (4, 4), (5, 5), (60, 1), (60, 2), (3, 60), (24, 12), (20, 20)] {
        let cells = width * height;
        let shape = vec![0; width * height];
        for blanks in [1, 1, 1, 1, 2, 2, 2, 3, cells.div_ceil(8), cells / 2] {
            let goal = shapes::goal(&mut random, &shape, blanks.min(cells - 2), cells);
            let mut bench = Bench::new(width, &goal);
            bench.solve(&bench.deal(0));
            let mut turned: Vec<_> = goal.iter().rev().copied().collect();
            for _ in 0..2 {
                let mut scratch = vec![0; crate::puzzle::solvability::scratch_len(cells)];
                if crate::puzzle::solvability::is_solvable(
                    &bench.puzzle,
                    &testing::homes(&bench.puzzle, &turned),
                    &mut scratch,
                ) {
                    bench.solve(&turned);
                }
                turned.iter_mut().filter(|label| matches!(label, 1 | 2)).for_each(|label| *label ^= 3);
            }
        }
    }
}

#[test]
fn random_squares_take_under_three_moves_per_cubed_side() {
    for (side, boards) in [(10, 200), (11, 20), (25, 5), (80, 1)] {
        let mut bench = Bench::new(side, &oracle::ordered(side * side));
        assert!((0..boards).all(|seed| bench.solve(&bench.deal(seed)) <= 3 * side.pow(3)));
    }
}

#[test]
#[ignore = "needs 1 GB"]
fn the_largest_square_takes_under_three_moves_per_cubed_side() {
    let mut bench = Bench::new(255, &oracle::ordered(255 * 255));
    assert!(bench.solve(&bench.deal(0)) <= 3 * 255usize.pow(3));
}

#[test]
fn large_boards_with_walls_or_many_blanks_fit_the_usual_length() {
    let mut random = Rng::with_seed(5);
    for (percent, blanks) in [(10, 1), (20, 1), (10, 2), (20, 30), (0, 800), (20, 1000)] {
        let shape = shapes::scattered(&mut random, 40 * 40, percent);
        let mut bench = Bench::new(40, &shapes::goal(&mut random, &shape, blanks, shape.len()));
        assert!(bench.solve(&bench.deal(0)) <= usual_length(40, 40));
    }
}

#[test]
fn one_node_budget_gives_the_same_moves_in_bounded_steps() {
    let mut random = Rng::with_seed(6);
    for blanks in (1..4).cycle().take(90) {
        let shape = shapes::scattered(&mut random, 64, 25);
        let goal = shapes::goal(&mut random, &shape, blanks, 64);
        let mut whole = Bench::new(8, &goal);
        let mut sliced = Bench::new(8, &goal);
        let board = whole.deal(0);
        assert_eq!(whole.attempt(&board, u64::MAX), sliced.attempt(&board, 1));
        assert!(sliced.dearest_call <= 4 * 64);
    }
}

#[test]
fn a_full_buffer_tells_a_size_that_is_enough() {
    let mut random = Rng::with_seed(7);
    for capacity in 0..200 {
        let shape = shapes::scattered(&mut random, 25, 20);
        let mut bench = Bench::new(5, &shapes::goal(&mut random, &shape, 1 + capacity % 3, 25));
        let board = bench.deal(0);
        bench.buffer.truncate(capacity);
        bench.solve(&board);
    }
}

#[test]
fn the_24_puzzle_needs_under_a_kibibyte() {
    assert!(size(testing::puzzle(5, &oracle::ordered(25))) <= 1024);
}
