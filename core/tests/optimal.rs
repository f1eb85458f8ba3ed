//! Every solver's lengths against exhaustive search.

mod oracle;
mod support;

use oracle::{Board, ordered, parse};
use support::{
    Solver, assert_solves, buffer, context_options, distance, puzzle, random_table, sample, table, with_solver,
};
use taquin_core::{Error, Metric, Move, Outcome, SolveOptions, Table, solve};

const DIAMOND: &str = "= = 0 = =/= 1 2 3 =/4 5 6 7 8/= 9 10 11 =/= = 0 = =";

/// The board's distance by the one-call solver, from a solution that is replayed.
fn solve_once(width: usize, goal: &[u16], board: &[u16]) -> Option<u32> {
    let (mut options, mut moves) = (SolveOptions::default(), [Move::default(); 255]);
    options.goal = Some(goal);
    let (outcome, length) = solve(width as u16, (goal.len() / width) as u16, board, &options, &mut moves).unwrap();
    if outcome == Outcome::Unsolvable {
        return None;
    }
    assert_eq!(outcome, Outcome::Solved);
    assert_eq!(oracle::replay(width, board, support::pairs(&moves[..length])), goal);
    Some(length as u32)
}

fn check_every_three_by_three(mut solve: impl FnMut(&[u16]) -> Option<u32>) {
    let distances = oracle::distances(3, &ordered(9));
    assert_eq!(distances.len(), 181_440);
    for mut rank in 0..362_880 {
        let mut labels: Board = (0..9).collect();
        let board: Board = (1..=9).rev().map(|left| labels.remove((rank % left, rank /= left).0)).collect();
        assert_eq!(solve(&board), distances.get(&board).copied(), "{board:?}");
    }
}

#[test]
fn every_three_by_three_board_is_right_without_a_table() {
    check_every_three_by_three(|board| solve_once(3, &ordered(9), board));
}

#[test]
fn every_three_by_three_board_is_right_with_the_exact_table() {
    let puzzle = puzzle(3, &ordered(9));
    with_solver(puzzle, Some(table(puzzle, 48 << 10)), true, |solver| {
        check_every_three_by_three(|board| {
            solver.start(board).unwrap();
            let estimate = solver.lower_bound();
            distance(solver, board).inspect(|&distance| assert_eq!(distance, estimate))
        });
    });
}

#[test]
fn every_three_by_three_board_is_right_with_a_table_of_two_groups() {
    let puzzle = puzzle(3, &ordered(9));
    with_solver(puzzle, Some(table(puzzle, 16 << 10)), true, |solver| {
        check_every_three_by_three(|board| distance(solver, board))
    });
}

#[test]
fn eleven_puzzles_agree_with_a_search_from_both_ends() {
    let (mut random, (width, goal)) = (fastrand::Rng::with_seed(1), parse(DIAMOND));
    let (puzzle, swapped) = (puzzle(width, &goal), parse(&DIAMOND.replace("1 2 3", "2 1 3")).1);
    let mut cases = vec![(swapped, 10)];
    for steps in 0..24 {
        let board = oracle::wander(&mut random, width, &goal, 4 * steps);
        cases.push((board.clone(), oracle::distance(width, &board, &goal).unwrap()));
    }
    assert!(cases.iter().any(|(_, expected)| *expected > 20));
    for (table, is_full) in
        [None, Some(table(puzzle, 1 << 20))].into_iter().flat_map(|table| [(table, false), (table, true)])
    {
        with_solver(puzzle, table, is_full, |solver| {
            cases.iter().for_each(|(board, expected)| assert_eq!(distance(solver, board), Some(*expected)));
        });
    }
    cases.iter().for_each(|(board, expected)| assert_eq!(solve_once(width, &goal, board), Some(*expected)));
}

/// With `distance`'s own checks, this shows each heuristic to be admissible and each pruning to keep a shortest path.
#[test]
fn every_solver_agrees_with_exhaustive_search_on_random_shapes() {
    let (mut random, mut tables) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..300 {
        let (width, goal) = oracle::random_puzzle(&mut random, if round % 30 == 0 { 9 } else { 8 });
        let (puzzle, cases) = (puzzle(width, &goal), sample(&mut random, width, &goal, 12));
        let bytes = random_table(&mut random, puzzle, 1 + round % 8);
        let table = bytes.as_deref().map(|bytes| Table::open(bytes).unwrap());
        tables += usize::from(table.is_some());
        // Corridors can be too long to search without a table's pruning.
        let cases: Vec<_> = cases.into_iter().filter(|(_, expected)| *expected <= 40).collect();
        for (table, is_full) in [(None, false), (None, true), (table, false), (table, true)] {
            with_solver(puzzle, table, is_full, |solver| {
                for (board, expected) in &cases {
                    assert_eq!(distance(solver, board), Some(*expected), "{board:?} to {goal:?}, width {width}");
                }
            });
        }
        cases.iter().for_each(|(board, expected)| assert_eq!(solve_once(width, &goal, board), Some(*expected)));
    }
    assert!(tables > 280);
}

/// These take each size of the batched search, with and without a mirror view.
#[test]
fn tables_of_larger_grids_agree_with_a_search_from_both_ends() {
    let mut random = fastrand::Rng::with_seed(3);
    let grids = [(4, 4), (5, 3), (2, 8), (5, 5), (6, 4), (4, 8), (6, 6), (8, 5), (7, 7), (8, 8)];
    for (round, (width, height)) in grids.into_iter().cycle().take(2 * grids.len()).enumerate() {
        let mut goal = ordered(width * height);
        if round >= grids.len() || goal.len() > 49 {
            // Sixteen groups of three hold 48 tiles.
            let walls = goal.len().saturating_sub(49).max(random.usize(..3));
            goal[..walls].fill(oracle::WALL);
            goal[walls] *= u16::from(round % 2 == 0);
            random.shuffle(&mut goal);
        }
        let puzzle = puzzle(width, &goal);
        let bytes = if goal.len() <= 25 { random_table(&mut random, puzzle, 4) } else { None };
        let table = bytes.as_deref().map_or_else(|| table(puzzle, 2 << 20), |bytes| Table::open(bytes).unwrap());
        let steps = if goal.iter().filter(|&&label| label == 0).count() == 1 { 30 } else { 10 };
        let boards: Vec<Board> = (0..4).map(|_| oracle::wander(&mut random, width, &goal, steps)).collect();
        let expected: Vec<_> = boards.iter().map(|board| oracle::distance(width, board, &goal)).collect();
        for is_full in [false, true] {
            let lengths = with_solver(puzzle, Some(table), is_full, |solver| {
                Vec::from_iter(boards.iter().map(|board| distance(solver, board)))
            });
            assert_eq!(lengths, expected, "{goal:?}, width {width}");
        }
    }
}

#[test]
fn identical_tiles_in_the_right_rows_and_columns_are_not_yet_home() {
    let [goal, board] = ["1 2 3/2 1 0", "2 1 3/1 2 0"].map(|text| parse(text).1);
    assert_eq!(solve_once(3, &goal, &board), oracle::distance(3, &board, &goal));
}

#[test]
fn one_node_budget_gives_the_same_moves() {
    let mut random = fastrand::Rng::with_seed(4);
    for (width, goal, steps) in [(3, ordered(9), 999), (4, ordered(16), 150), (5, parse(DIAMOND).1, 80)] {
        let puzzle = puzzle(width, &goal);
        let small = Some(table(puzzle, if width == 3 { 16 << 10 } else { 200 << 10 }));
        for (table, is_full) in [(None, false), (None, true), (small, false), (small, true)] {
            let board = oracle::wander(&mut random, width, &goal, steps);
            // A context keeps what it learns of a puzzle, so each run has a new one.
            let whole = with_solver(puzzle, table, is_full, |solver| {
                distance(solver, &board).unwrap();
                (solver.moves().unwrap().to_vec(), solver.nodes())
            });
            with_solver(puzzle, table, is_full, |solver| {
                solver.start(&board).unwrap();
                let (mut calls, mut bound) = (0, 0);
                while solver.run(1).unwrap() == Outcome::Paused {
                    assert!((bound..=whole.0.len() as u32).contains(&solver.lower_bound()));
                    (calls, bound) = (calls + 1, solver.lower_bound());
                }
                assert_eq!((solver.moves().unwrap().to_vec(), solver.nodes()), whole);
                assert!(solver.nodes() <= 128 * (calls + 1), "a call went far past its budget");
            });
        }
    }
}

#[test]
fn a_large_board_with_a_short_solution_takes_few_nodes() {
    let mut random = fastrand::Rng::with_seed(5);
    for side in [10, 40, 255] {
        let goal = ordered(side * side);
        let board = oracle::wander(&mut random, side, &goal, 40);
        with_solver(puzzle(side, &goal), None, true, |solver| {
            assert!(distance(solver, &board).unwrap() <= 40);
            assert!(solver.nodes() < 20_000, "{} nodes", solver.nodes());
        });
    }
}

#[test]
fn limits_give_their_outcomes_with_a_lower_bound() {
    let (board, mut moves) = (parse("8 6 7/2 5 4/3 0 1").1, [Move::default(); 31]);
    let mut run = |move_limit, node_limit| {
        let mut options = SolveOptions::default();
        (options.move_limit, options.node_limit) = (move_limit, node_limit);
        solve(3, 3, &board, &options, &mut moves).unwrap()
    };
    assert_eq!(run(Some(30), None), (Outcome::OverLimit, 31));
    assert!(matches!(run(None, Some(100)), (Outcome::GaveUp, 21..31)));
    assert_eq!(run(Some(31), None), (Outcome::Solved, 31));
    assert_solves(puzzle(3, &ordered(9)), &board, &moves);
    assert_eq!(solve(13, 5, &ordered(65), &SolveOptions::default(), &mut []), Err(Error::TooLarge));
}

#[test]
fn a_solver_keeps_to_its_move_limit() {
    let (puzzle, board) = (puzzle(3, &ordered(9)), parse("8 6 7/2 5 4/3 0 1").1);
    for table in [None, Some(table(puzzle, 16 << 10)), Some(table(puzzle, 48 << 10))] {
        for (limit, outcome, length) in
            [(0, Outcome::OverLimit, None), (30, Outcome::OverLimit, None), (31, Outcome::Solved, Some(31))]
        {
            let mut buffer = buffer(puzzle, true);
            let mut solver = Solver::new(&mut buffer, puzzle, table, context_options(Metric::Single, false));
            solver.move_limit = Some(limit);
            solver.start(&board).unwrap();
            assert_eq!((solver.finish(u64::MAX), solver.length()), (outcome, length));
        }
    }
}
