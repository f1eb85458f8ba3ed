//! Plants a bug in each part of a solver, and sees that none becomes an answer.

use super::approximator::Approximator;
use super::bounds::{Bounds, Buffers};
use super::{Outcome, Solver};
use crate::approximate::construct::Constructor;
use crate::approximate::improve::Effort;
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::puzzle::solution::Solution;
use crate::puzzle::solvability::is_solvable;
use crate::schedule::solver::Schedule;
use crate::search::prover::{Prover, Step};
use crate::testing::{homes, memory, oracle, puzzle};
use crate::{Cell, Error, Metric, Move};

type Moves = &'static [(Cell, Cell)];

/// It is two moves from its goal, or one in the multi-tile metric.
const BOARD: [u16; 6] = [1, 2, 3, 0, 4, 5];
const SHORTEST: Moves = &[(4, 3), (5, 4)];

/// The blank goes three times round a square, which changes nothing, and then home.
#[rustfmt::skip]
const LONG: Moves = &[
    (0, 3), (1, 0), (4, 1), (3, 4), (0, 3), (1, 0), (4, 1), (3, 4), (0, 3), (1, 0), (4, 1), (5, 4),
];

/// Moves that end elsewhere, stop short, jump, wrap round an edge, leave the grid, or move no tile into a blank.
const WRONG: [Moves; 7] =
    [&[(4, 3), (1, 4)], &[(4, 3)], &[], &[(5, 3), (4, 5)], &[(2, 3), (5, 2)], &[(6, 3), (5, 6)], &[(5, 4), (4, 3)]];

fn moves(pairs: Moves) -> Vec<Move> {
    pairs.iter().map(|&(source, target)| Move { source, target }).collect()
}

/// Claims a bound, and a solution if it has one.
struct Claims(u32, Option<Moves>);

impl Prover for Claims {
    fn start(&mut self, _: &[Cell]) {}

    fn lower_bound(&self) -> u32 {
        self.0
    }

    fn stride(&self) -> u32 {
        1
    }

    fn raise(&mut self, _: u32) {}

    fn run(&mut self, _: u32, _: &mut Budget) -> Result<Step, Error> {
        Ok(if self.1.is_some() { Step::Found } else { Step::Exhausted })
    }

    fn write(&self, solution: &mut Solution) {
        solution.set(&moves(self.1.unwrap()));
    }
}

/// Makes a first solution, and then one draft.
struct Drafts(Moves, Vec<Move>, bool);

impl Approximator for Drafts {
    fn start_first(&mut self, _: &[Cell]) {}

    fn run_first(&mut self, _: &mut Budget, solution: &mut Solution) -> Result<Progress, Error> {
        solution.set(&moves(self.0));
        Ok(Progress::Done)
    }

    fn start_shorter(&mut self, _: &[Cell], _: u32) {}

    fn run_shorter(&mut self, _: &mut Budget, _: &[Move]) -> Result<Effort, Error> {
        Ok(if std::mem::replace(&mut self.2, true) { Effort::Exhausted } else { Effort::Drafted })
    }

    fn draft(&self) -> &[Move] {
        &self.1
    }
}

fn outcome(metric: Metric, prover: Claims, drafts: Option<(Moves, Moves)>) -> (Result<Outcome, Error>, Option<u32>) {
    let buffers = Buffers { homes: &mut [0; 6], scratch: &mut [0; 64], moves: &mut [Move::default(); 16] };
    let approximator = drafts.map(|(first, draft)| Drafts(first, moves(draft), false));
    let mut solver =
        Solver::new(Bounds::new(puzzle(3, &oracle::ordered(6)), metric, buffers), Some(prover), approximator);
    solver.start(&BOARD, Schedule::default(), is_solvable).unwrap();
    let outcome = solver.run(&mut Budget::new(1000));
    assert_eq!(solver.bounds.length().is_some(), solver.bounds.moves().is_some());
    (outcome, solver.bounds.length())
}

const CAUGHT: (Result<Outcome, Error>, Option<u32>) = (Err(Error::Internal), None);

#[test]
fn sound_parts_give_an_answer_whose_length_is_counted_from_its_moves() {
    assert_eq!(outcome(Metric::Single, Claims(2, Some(SHORTEST)), None), (Ok(Outcome::Solved), Some(2)));
    assert_eq!(outcome(Metric::Multi, Claims(1, Some(SHORTEST)), None), (Ok(Outcome::Solved), Some(1)));
    assert_eq!(outcome(Metric::Single, Claims(2, None), Some((LONG, SHORTEST))), (Ok(Outcome::Solved), Some(2)));
    assert_eq!(outcome(Metric::Single, Claims(0, None), Some((SHORTEST, LONG))), (Ok(Outcome::GaveUp), Some(2)));
}

#[test]
fn wrong_moves_are_caught_from_every_part() {
    for wrong in WRONG {
        assert_eq!(outcome(Metric::Single, Claims(1, Some(wrong)), None), CAUGHT, "the prover's {wrong:?}");
        assert_eq!(outcome(Metric::Single, Claims(1, None), Some((wrong, LONG))), CAUGHT, "a first {wrong:?}");
        assert_eq!(outcome(Metric::Single, Claims(1, None), Some((LONG, wrong))), CAUGHT, "a draft {wrong:?}");
    }
}

#[test]
fn a_solution_shorter_than_the_bound_is_no_proof() {
    assert_eq!(outcome(Metric::Single, Claims(4, Some(SHORTEST)), None), CAUGHT);
    assert_eq!(outcome(Metric::Single, Claims(4, None), Some((SHORTEST, LONG))), CAUGHT);
    assert_eq!(outcome(Metric::Single, Claims(4, None), Some((LONG, SHORTEST))), CAUGHT);
}

#[test]
fn a_constructor_that_is_stuck_does_not_report_that_it_is_done() {
    let (width, goal) = oracle::parse("1 2 3/4 5 6/7 = =/8 9 0");
    let (puzzle, mut board) = (puzzle(width, &goal), goal.clone());
    // A tile in the corridor can go nowhere else, so this board has slipped past the test for solvability.
    board.swap(0, 10);
    let mut constructor = Constructor::layout(&mut Arena::new(memory(1 << 16)), puzzle);
    constructor.start(&homes(&puzzle, &board));
    let (mut budget, mut moves) = (Budget::new(1 << 20), [Move::default(); 4096]);
    assert_eq!(constructor.run_for::<true>(&mut budget, &mut Solution::new(&mut moves)), Err(Error::Internal));
}

#[test]
#[cfg(debug_assertions)]
fn a_wrong_index_fails_an_assertion() {
    use crate::base::slices::Access;
    let wrong: [fn(&mut [u8]); 4] = [
        |items| _ = items.at(4u8),
        |items| items.put(4u8, 1),
        |items| _ = items.span(2..5),
        |items| items.exchange(0u8, 4u8),
    ];
    assert!(wrong.into_iter().all(|access| std::panic::catch_unwind(|| access(&mut [0; 4])).is_err()));
}
