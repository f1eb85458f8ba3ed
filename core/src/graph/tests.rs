//! The count of boards, and the estimates with tables of every size, against exhaustive search.

use super::search::{Ends, Search};
use super::*;
use crate::base::budget::Progress;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, Grid, Label, Metric, WALL};
use crate::puzzle::tokens::{BACKWARD, FORWARD};
use crate::testing::{self, oracle};
use fastrand::Rng;
use std::collections::{HashMap, VecDeque};

/// As in a context, the tiles that the pattern does not name are all alike: they are `ANY` on the solved board too.
fn partial_puzzle(width: usize, solved: Vec<Label>, pattern: Vec<Label>) -> Puzzle<'static> {
    let grid = Grid::new(width as u16, (solved.len() / width) as u16).unwrap();
    Puzzle::borrowing(grid, solved.leak(), vec![0; grid.cells()].leak()).unwrap().with_pattern(pattern.leak())
}

fn setup(random: &mut Rng, metric: Metric) -> Setup<'static> {
    let (width, mut goal) = oracle::random_puzzle(random, 8);
    let share = random.usize(..6);
    let is_free = |label: Label, random: &mut Rng| label != WALL && random.usize(..6) < share;
    let pattern: Vec<Label> = goal.iter().map(|&label| if is_free(label, random) { ANY } else { label }).collect();
    goal.iter_mut().filter(|label| **label != 0 && !pattern.contains(label)).for_each(|label| *label = ANY);
    let puzzle = partial_puzzle(width, goal, pattern);
    Setup::new(puzzle, metric, 255, true)
}

/// Nine open cells with one blank, four or five named tiles, and a wall in some. The blank's cell may be free.
fn dense_setup(random: &mut Rng) -> Setup<'static> {
    let mut goal: Vec<Label> = (0..=random.u16(4..=5)).collect();
    goal.resize(9, ANY);
    random.shuffle(&mut goal);
    let width = if random.bool() { 3 } else { 5 };
    if width == 5 {
        goal.push(WALL);
    }
    let is_blank_free = random.bool();
    let pattern = goal.iter().map(|&label| if label == 0 && is_blank_free { ANY } else { label }).collect();
    Setup::new(partial_puzzle(width, goal, pattern), Metric::Single, 255, true)
}

/// A plain breadth-first search from the solved boards of a [`dense_setup`].
fn oracle_distances(puzzle: &Puzzle) -> HashMap<Vec<Label>, u32> {
    let width = puzzle.grid().width();
    let blank = puzzle.blank_homes()[0];
    let ends =
        (0..puzzle.cells() as Cell).filter(|&cell| cell == blank || (puzzle.is_free(blank) && puzzle.is_free(cell)));
    let mut queue = VecDeque::from_iter(ends.map(|cell| {
        let mut board = puzzle.goal().to_vec();
        board.swap(cell.into(), blank.into());
        (board, 0)
    }));
    let mut distances = HashMap::new();
    while let Some((board, distance)) = queue.pop_front() {
        distances.entry(board).or_insert_with_key(|board| {
            let children = oracle::moves(width, board).into_iter().map(|step| oracle::replay(width, board, [step]));
            queue.extend(children.map(|child| (child, distance + 1)));
            distance
        });
    }
    distances
}

fn graph<'a>(setup: &Setup<'a>, memory: &'a mut [u8]) -> Graph<'a> {
    let pool = memory.len() - (1 << 20);
    Graph::layout(&mut Arena::new(memory), setup, pool)
}

/// The chart, which `tests/partial.rs` holds against the oracle.
fn distances(graph: &mut Graph) -> HashMap<Vec<Label>, u32> {
    assert!(graph.can_chart());
    graph.chart(&mut Budget::new(u64::MAX)).unwrap();
    assert!(graph.proof.search.store.len as u64 <= graph.proof.boards);
    let mut board = graph.proof.search.space.puzzle.goal().to_vec();
    let mut all = HashMap::new();
    for distance in 0..=graph.greatest().unwrap() {
        for number in graph.level(distance) {
            graph.write_board(number, &mut board);
            all.insert(board.clone(), distance);
        }
    }
    all
}

#[test]
fn every_estimate_is_consistent_and_never_overestimates() {
    let mut random = Rng::with_seed(1);
    let mut exact_tables = 0;
    let mut background_tables = 0;
    for round in 0..80 {
        let metric = if round % 3 == 0 { Metric::Multi } else { Metric::Single };
        let setup = if round < 60 { setup(&mut random, metric) } else { dense_setup(&mut random) };
        let mut graph = graph(&setup, testing::memory(9 << 20));
        let distances = distances(&mut graph);
        let Search { space, estimate, store, .. } = &mut graph.proof.search;
        estimate.sides = 1;
        for size in [0, 2, 3, 4] {
            if size > 0 && estimate.tables.cost(space, size).is_none_or(|cost| cost.bytes > 1 << 20) {
                continue;
            }
            estimate.plan_tables(space, FORWARD, size);
            while estimate.build_tables(space, store.memory, &mut Budget::new(0)) == Progress::Paused {}
            let has_spares = space.kinds.iter().skip(1).any(|kind| kind.spare > 0 && kind.label != ANY);
            let is_exact = estimate.tables.is_exact(space, size) && !has_spares;
            exact_tables += usize::from(is_exact);
            background_tables += usize::from(estimate.tables.holds(FORWARD, 0));
            for (board, &distance) in &distances {
                space.set(&|cell| board[usize::from(cell)]);
                let sums = estimate.sums(space);
                let bound = estimate.bounds(space, sums)[FORWARD];
                assert!(bound <= distance && (bound == distance || !is_exact), "{board:?} with groups of {size}");
                for (source, target) in oracle::moves(space.grid().width(), board) {
                    let step = Move { source, target };
                    let after = estimate.after(space, Move { source, target }, sums);
                    space.swap(step);
                    assert_eq!(after, estimate.sums(space), "{board:?} with groups of {size}");
                    assert!(bound.abs_diff(estimate.bounds(space, after)[FORWARD]) <= 1);
                    space.swap(step.reversed());
                }
            }
        }
    }
    assert!(exact_tables > 0);
    assert!(background_tables >= 20, "{background_tables}");
}

#[test]
fn packed_keys_give_exact_distances_from_both_ends() {
    let mut random = Rng::with_seed(4);
    let mut memory = vec![0; 32 << 20];
    for _ in 0..20 {
        let setup = dense_setup(&mut random);
        let goal = setup.puzzle.goal();
        let mut graph = graph(&setup, &mut memory);
        let search = &mut graph.proof.search;
        let mut boards = Vec::from_iter(oracle_distances(&setup.puzzle));
        boards.sort_unstable();
        for _ in 0..20 {
            let (board, distance) = &boards[random.usize(..boards.len())];
            search.space.set(&|cell| board[usize::from(cell)]);
            search.estimate.aim(&search.space, BACKWARD);
            for side in [FORWARD, BACKWARD] {
                search.estimate.plan_tables(&search.space, side, 3);
            }
            let budget = &mut Budget::new(u64::MAX);
            while search.estimate.build_tables(&search.space, search.store.memory, budget) == Progress::Paused {}
            search.clear(Ends::Both);
            search.ceiling = 255;
            let solved = boards.iter().filter(|(_, distance)| *distance == 0).map(|(board, _)| (board, BACKWARD));
            for (root, side) in solved.chain([(board, FORWARD)]) {
                while search.make_room(budget) == Progress::Paused {}
                search.space.set(&|cell| root[usize::from(cell)]);
                assert!(search.open_root(side).is_ok());
            }
            assert!(search.is_packed(), "{goal:?}");
            while search.bound() < search.ceiling {
                assert!(search.bound() <= *distance, "{board:?} to {goal:?}");
                assert!(search.make_room(budget) == Progress::Paused || search.expand_best(budget).is_ok());
            }
            assert_eq!(search.ceiling, *distance, "{board:?} to {goal:?}");
        }
    }
}

#[test]
fn the_count_of_boards_is_never_too_low() {
    let mut random = Rng::with_seed(2);
    let mut memory = vec![0; 9 << 20];
    let mut classified = 0;
    for _ in 0..2_000 {
        let setup = setup(&mut random, Metric::Single);
        if setup.boards < setup.outline.arrangements && setup.puzzle.is_partial() {
            classified += 1;
            distances(&mut graph(&setup, &mut memory));
        }
    }
    assert!(classified > 100, "{classified}");
}

#[test]
fn no_haul_is_overestimated_and_routes_are_mostly_exact() {
    let mut random = Rng::with_seed(3);
    let mut memory = vec![0; 32 << 20];
    let mut boards = 0;
    let mut exact = 0;
    for (width, height, walls, blanks) in [
        (4, 4, 0, 6),
        (5, 4, 0, 4),
        (5, 5, 0, 3),
        (5, 5, 4, 4),
        (6, 3, 0, 5),
        (7, 2, 0, 6),
        (6, 5, 2, 3),
        (5, 4, 0, 15),
    ] {
        let mut goal = [vec![1], vec![0; blanks], vec![WALL; walls]].concat();
        goal.resize(width * height, ANY);
        random.shuffle(&mut goal);
        let home = goal.iter().position(|&label| label == 1).unwrap() as Cell;
        let pattern: Vec<Label> = goal.iter().map(|&label| if label == 0 { ANY } else { label }).collect();
        let puzzle = partial_puzzle(width, goal, pattern);
        let mut graph = graph(&Setup::new(puzzle, Metric::Single, 255, true), &mut memory);
        for (board, distance) in distances(&mut graph) {
            let space = &mut graph.proof.search.space;
            space.set(&|cell| board[usize::from(cell)]);
            let load = board.iter().position(|&label| label == 1).unwrap() as Cell;
            let (by_routes, _) = haul::by_routes(space, load, home);
            assert!(by_routes.max(haul::by_rings(space, load, home)) <= distance, "{board:?} to cell {home}");
            boards += 1;
            exact += usize::from(by_routes == distance);
        }
    }
    assert!(2 * exact > boards, "{exact} of {boards}");
}
