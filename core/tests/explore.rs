//! Best moves, all shortest solutions and boards at an exact distance, against exhaustive search.

mod oracle;
mod support;

use oracle::{Board, ordered, parse};
use std::collections::{BTreeSet, HashMap};
use support::{pairs, puzzle, random_table, sample, table, with_solver};
use taquin_core::{Puzzle, Table};

type Moves = Vec<(u16, u16)>;

fn best_moves(width: usize, distances: &HashMap<Board, u32>, board: &Board) -> Moves {
    let mut moves = oracle::moves(width, board);
    moves.retain(|&step| distances[&oracle::replay(width, board, [step])] < distances[board]);
    moves.sort_unstable();
    moves
}

/// Appends the first of the shortest solutions that start with `path`, in dictionary order, up to `most` in all.
fn list(width: usize, distances: &HashMap<Board, u32>, board: &Board, path: Moves, most: usize, all: &mut Vec<Moves>) {
    if distances[board] == 0 {
        return all.push(path);
    }
    for step in best_moves(width, distances, board) {
        if all.len() < most {
            list(width, distances, &oracle::replay(width, board, [step]), [&path[..], &[step]].concat(), most, all);
        }
    }
}

fn solutions(puzzle: Puzzle, table: Option<Table>, board: &[u16], budget: u64, most: usize) -> Vec<Moves> {
    with_solver(puzzle, table, budget % 2 == 1, |solver| {
        solver.start(board).unwrap();
        solver.solutions(budget, most).iter().map(|moves| pairs(moves)).collect()
    })
}

/// Random puzzles, half of them with a table, and one of their boards that is quick to solve.
fn for_random_cases(seed: u64, mut test: impl FnMut(&mut fastrand::Rng, Puzzle, Option<Table>, Board)) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..100 {
        let (width, goal) = oracle::random_puzzle(&mut random, 7);
        let puzzle = puzzle(width, &goal);
        let bytes = random_table(&mut random, puzzle, 4).filter(|_| random.bool());
        if let Some((board, _)) = sample(&mut random, width, &goal, 4).into_iter().find(|(_, distance)| *distance < 30)
        {
            test(&mut random, puzzle, bytes.as_deref().map(|bytes| Table::open(bytes).unwrap()), board);
        }
    }
}

#[test]
fn pruning_loses_none_of_the_forty_solutions() {
    let (puzzle, board) = (puzzle(3, &ordered(9)), parse("6 4 7/8 5 0/3 2 1").1);
    for table in [None, Some(table(puzzle, 16 << 10)), Some(table(puzzle, 48 << 10))] {
        assert_eq!(solutions(puzzle, table, &board, u64::MAX, usize::MAX).len(), 40);
    }
}

#[test]
fn solutions_come_in_dictionary_order() {
    for_random_cases(1, |random, puzzle, table, board| {
        let (width, mut expected) = (puzzle.width().into(), Vec::new());
        list(width, &oracle::distances(width, puzzle.goal()), &board, Vec::new(), 60, &mut expected);
        assert_eq!(solutions(puzzle, table, &board, random.u64(1..200), 60), expected);
    });
}

#[test]
fn best_moves_stay_exact_as_a_player_moves() {
    for_random_cases(2, |random, puzzle, table, mut board| {
        let width = puzzle.width().into();
        let distances = oracle::distances(width, puzzle.goal());
        with_solver(puzzle, table, random.bool(), |solver| {
            solver.start(&board).unwrap();
            for _ in 0..20 {
                let best = best_moves(width, &distances, &board);
                // The player does not always wait for the answer.
                if random.usize(..3) > 0 {
                    assert_eq!(pairs(&solver.best_moves(50)), best);
                    assert_eq!(solver.length(), Some(distances[&board]));
                } else {
                    solver.next_best_move(random.u64(..300)).unwrap();
                }
                let choices = if random.bool() { best } else { oracle::moves(width, &board) };
                if let Some((source, target)) = random.choice(choices) {
                    board.swap(source.into(), target.into());
                }
                solver.follow(&board).unwrap();
                assert!(solver.lower_bound() <= distances[&board]);
                assert!(solver.length().is_none_or(|length| length >= distances[&board]));
            }
        });
    });
}

#[test]
fn best_moves_after_a_move_reuse_what_is_known() {
    let mut board = parse("8 6 7/2 5 4/3 0 1").1;
    with_solver(puzzle(3, &ordered(9)), None, true, |solver| {
        solver.start(&board).unwrap();
        solver.finish(u64::MAX);
        let first = solver.moves().unwrap()[0];
        board.swap(first.source.into(), first.target.into());
        solver.follow(&board).unwrap();
        assert_eq!((solver.length(), solver.lower_bound(), solver.nodes()), (Some(30), 30, 0));
        let best = solver.best_moves(u64::MAX);
        let nodes = solver.nodes();
        solver.start(&board).unwrap();
        assert_eq!(solver.best_moves(u64::MAX), best);
        assert!(nodes < solver.nodes());
    });
}

fn boards_at(puzzle: Puzzle, table: Option<Table>, distance: u32, seeds: std::ops::Range<u64>) -> Vec<Option<Board>> {
    with_solver(puzzle, table, true, |solver| seeds.map(|seed| solver.scramble(distance, seed, 1000)).collect())
}

#[test]
fn a_scramble_is_at_its_distance_with_any_table_or_none() {
    for_random_cases(3, |random, puzzle, table, board| {
        let (distances, seed) = (oracle::distances(puzzle.width().into(), puzzle.goal()), random.u64(..99));
        let distance = distances[&board].min(14);
        let found = boards_at(puzzle, table, distance, seed..seed + 1);
        assert_eq!(distances[found[0].as_ref().unwrap()], distance);
        assert_eq!(boards_at(puzzle, None, distance, seed..seed + 1), found);
    });
}

#[test]
fn every_board_at_a_distance_can_come_up() {
    let expected = oracle::distances(3, &ordered(6)).into_iter().filter(|(_, distance)| *distance == 6);
    let found = BTreeSet::from_iter(boards_at(puzzle(3, &ordered(6)), None, 6, 0..300));
    assert_eq!(found, expected.map(|(board, _)| Some(board)).collect());
}

#[test]
fn there_is_no_scramble_past_the_hardest_board() {
    let puzzle = puzzle(3, &ordered(6));
    assert_eq!(boards_at(puzzle, None, 21, 0..1), [Some(parse("4 5 0/1 2 3").1)]);
    assert_eq!(boards_at(puzzle, None, 22, 0..1), [None]);
}

#[test]
#[ignore = "slow without optimisation; CI runs it"]
fn no_eight_puzzle_is_thirty_two_moves_away() {
    let puzzle = puzzle(3, &ordered(9));
    let exact = Some(table(puzzle, 48 << 10));
    let hardest = ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].map(|text| Some(parse(text).1));
    assert!(hardest.contains(&boards_at(puzzle, exact, 31, 0..1)[0]));
    assert_eq!(boards_at(puzzle, exact, 32, 0..1), [None]);
}
