//! Work items cover the whole search, whoever makes them and whoever runs them.

mod oracle;
mod support;

use oracle::ordered;
use support::{
    Solver, assert_solves, buffer, build, context_options, distance, puzzle, random_table, sample, table, with_solver,
};
use taquin_core::{Error, Metric, Outcome, Plan, Table, WorkItem};

fn items(maker: &mut Solver, count: usize) -> Vec<WorkItem> {
    let first = maker.first_item(count).unwrap();
    std::iter::successors(first, |item| maker.next_item(item).unwrap()).collect()
}

/// Solves as a cluster does, but runs each iteration's items from the last to the first, and lets the two solvers take
/// turns at listing them.
fn distance_by_items(maker: &mut Solver, worker: &mut Solver, board: &[u16], count: usize) -> u32 {
    maker.start(board).unwrap();
    while maker.lower_bound() < 100 {
        worker.start(board).unwrap();
        let (first, mut workers_turn) = (maker.first_item(count).unwrap(), false);
        let next = |item: &WorkItem| {
            workers_turn ^= true;
            if workers_turn { worker.next_item(item) } else { maker.next_item(item) }.unwrap()
        };
        for item in Vec::from_iter(std::iter::successors(first, next)).iter().rev() {
            worker.start(board).unwrap();
            worker.start_item(item).unwrap();
            assert!(worker.lower_bound() >= maker.lower_bound());
            match worker.finish(u64::MAX) {
                Outcome::Solved => {
                    assert_solves(worker.puzzle(), board, worker.moves().unwrap());
                    assert_eq!(worker.length(), Some(maker.lower_bound()));
                    return maker.lower_bound();
                }
                outcome => assert_eq!(outcome, Outcome::OverLimit),
            }
        }
        let failed = maker.lower_bound();
        maker.raise_lower_bound(failed + 1).unwrap();
    }
    panic!("no item of {board:?} has a solution");
}

#[test]
fn items_find_a_shortest_solution_on_random_shapes() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..120 {
        let (width, goal) = oracle::random_puzzle(&mut random, 8);
        let (puzzle, cases) = (puzzle(width, &goal), sample(&mut random, width, &goal, 4));
        let [first, second] = [(); 2].map(|()| random_table(&mut random, puzzle, 4).filter(|_| random.bool()));
        let [first, second] = [&first, &second].map(|bytes| bytes.as_deref().map(|bytes| Table::open(bytes).unwrap()));
        with_solver(puzzle, first, round % 2 == 0, |maker| {
            with_solver(puzzle, second, round % 4 < 2, |worker| {
                for (board, expected) in cases.iter().filter(|(_, expected)| *expected <= 36) {
                    assert_eq!(distance_by_items(maker, worker, board, random.usize(1..40)), *expected);
                }
            })
        });
    }
}

#[test]
fn the_items_of_a_failed_iteration_do_about_its_work() {
    let (puzzle, board) = (puzzle(4, &ordered(16)), oracle::parse("14 15 8 12/10 11 9 13/2 6 5 1/3 7 4 0").1);
    let table = Some(table(puzzle, 512 << 10));
    let check = |solver: &mut Solver| {
        let mut nodes_of = |count| {
            solver.start(&board).unwrap();
            let estimate = solver.lower_bound();
            solver.raise_lower_bound(estimate + 10).unwrap();
            let items = items(solver, count);
            for item in &items {
                solver.start_item(item).unwrap();
                assert_eq!(solver.finish(u64::MAX), Outcome::OverLimit);
            }
            (items.len(), solver.nodes())
        };
        let (whole, split) = (nodes_of(1), nodes_of(200));
        assert!(whole.0 <= 3 && (200..1000).contains(&split.0), "{whole:?} {split:?}");
        assert!((whole.1 * 9 / 10..=whole.1).contains(&split.1), "{whole:?} {split:?}");
    };
    with_solver(puzzle, table, true, check);
    with_solver(puzzle, table, false, check);
}

#[test]
fn an_item_that_is_damaged_or_for_another_board_is_refused() {
    let [board, other] = ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].map(|text| oracle::parse(text).1);
    with_solver(puzzle(3, &ordered(9)), None, true, |solver| {
        assert_eq!(solver.first_item(4), Err(Error::WrongState));
        distance(solver, &board);
        let item = solver.first_item(4).unwrap().unwrap();
        for bit in 0..8 * item.0.len() {
            let mut damaged = item;
            damaged.0[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(solver.start_item(&damaged), Err(Error::BadWorkItem));
        }
        assert_eq!(solver.start_item(&item), Ok(()));
        solver.start(&other).unwrap();
        assert_eq!(solver.start_item(&item), Err(Error::BadWorkItem));
        assert_eq!(solver.next_item(&item), Err(Error::BadWorkItem));
    });
}

#[test]
fn a_stronger_solver_goes_on_from_an_item_that_it_would_have_pruned() {
    let (puzzle, board) = (puzzle(3, &ordered(9)), oracle::parse("6 4 7/8 5 0/3 2 1").1);
    with_solver(puzzle, None, true, |weak| {
        weak.start(&board).unwrap();
        weak.raise_lower_bound(31).unwrap();
        // The second byte is the round. An exact table has no use for a probe, and keeps just the items that solve.
        let items = Vec::from_iter(items(weak, 300).into_iter().filter(|item| item.0[1] == 1));
        with_solver(puzzle, Some(table(puzzle, 48 << 10)), true, |exact| {
            exact.start(&board).unwrap();
            let mut next_that_solves = None;
            for item in items.iter().rev() {
                assert_eq!(exact.next_item(item), Ok(next_that_solves));
                weak.start(&board).unwrap();
                weak.start_item(item).unwrap();
                if weak.finish(u64::MAX) == Outcome::Solved {
                    next_that_solves = Some(*item);
                }
            }
            assert!(next_that_solves.is_some());
        });
    });
}

#[test]
fn items_find_a_shortest_solution_in_the_multi_tile_metric() {
    let mut random = fastrand::Rng::with_seed(2);
    let options = context_options(Metric::Multi, true);
    for (text, steps) in [("1 2 3 4/5 6 7 8/9 10 11 0", 60), ("1 2 0/3 = 4/5 6 7/0 8 8", 30)] {
        let (width, goal) = oracle::parse(text);
        let puzzle = puzzle(width, &goal);
        let bytes = build(&Plan::new(puzzle, Metric::Multi, 200 << 10).unwrap());
        let [mut maker, mut worker] = [None, Table::open(&bytes).ok()]
            .map(|table| Solver::new(buffer(puzzle, true).leak(), puzzle, table, options));
        for _ in 0..6 {
            let board = oracle::wander(&mut random, width, &goal, steps);
            maker.start(&board).unwrap();
            assert_eq!(maker.finish(u64::MAX), Outcome::Solved);
            let expected = maker.length().unwrap();
            assert_eq!(distance_by_items(&mut maker, &mut worker, &board, random.usize(1..40)), expected);
        }
    }
}

#[test]
fn listing_items_in_mid_search_loses_no_solution() {
    let (puzzle, board) = (puzzle(3, &ordered(9)), oracle::parse("0 8 7/6 5 4/3 2 1").1);
    let mut random = fastrand::Rng::with_seed(4);
    for table in [None, Some(table(puzzle, 16 << 10))] {
        with_solver(puzzle, table, false, |solver| {
            for round in 0..200 {
                let board = oracle::wander(&mut random, 3, &board, round);
                let (expected, nodes) = (distance(solver, &board), solver.nodes());
                solver.start(&board).unwrap();
                solver.run(random.u64(..nodes)).unwrap();
                solver.first_item(20).unwrap();
                assert_eq!((solver.finish(u64::MAX), solver.length()), (Outcome::Solved, expected));
            }
        });
    }
}
