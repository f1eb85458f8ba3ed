//! The estimates and tables of every rung, which small puzzles would seldom pay for, against exhaustive search.

use super::*;
use crate::puzzle::grid::{ANY, WALL};
use crate::testing::{self, oracle};
use fastrand::Rng;
use std::collections::HashMap;

fn graph(random: &mut Rng, metric: Metric) -> Graph<'static> {
    let (width, mut goal) = oracle::random_puzzle(random, 8);
    let share = random.usize(..6);
    let is_free = |label: Label, random: &mut Rng| label != WALL && random.usize(..6) < share;
    let pattern: Vec<Label> = goal.iter().map(|&label| if is_free(label, random) { ANY } else { label }).collect();
    goal.iter_mut().filter(|label| **label != 0 && !pattern.contains(label)).for_each(|label| *label = ANY);
    let puzzle = testing::puzzle(width, &goal).with_pattern(pattern.leak());
    let setup = Setup::new(puzzle, metric, 255, true);
    Graph::layout(&mut Arena::new(testing::memory(9 << 20)), &setup, 8 << 20)
}

/// The chart, which `tests/partial.rs` holds against the oracle.
fn distances(graph: &mut Graph) -> HashMap<Vec<Label>, u32> {
    assert!(graph.can_chart());
    graph.chart(&mut Budget::new(u64::MAX)).unwrap();
    assert!(graph.search.store.len as u64 <= graph.boards);
    let (mut board, mut all) = (graph.solved.to_vec(), HashMap::new());
    for distance in 0..=graph.greatest().unwrap() {
        for number in graph.level(distance) {
            graph.write_board(number, &mut board);
            all.insert(board.clone(), distance);
        }
    }
    all
}

#[test]
fn every_rung_is_consistent_and_never_overestimates() {
    let (mut random, mut exact_tables) = (Rng::with_seed(1), 0);
    for round in 0..60 {
        let mut graph = graph(&mut random, if round % 3 == 0 { Metric::Multi } else { Metric::Single });
        let distances = distances(&mut graph);
        let Search { space, estimate, store, .. } = &mut graph.search;
        estimate.sides = 1;
        for rung in [0, 2, 3, 4] {
            if rung > 0 && estimate.tables.price(space, rung).is_none_or(|price| price.bytes > 1 << 20) {
                continue;
            }
            estimate.tables.plan(space, estimate.aims, FORWARD, rung);
            while !estimate.tables.is_ready(space, estimate.aims, store.memory, &mut Budget::new(0)) {}
            let has_spares = space.kinds.iter().skip(1).any(|kind| kind.spare > 0 && kind.label != ANY);
            let is_exact = rung > 0 && estimate.tables.is_exact(space, rung) && !has_spares;
            exact_tables += usize::from(is_exact);
            for (board, &distance) in &distances {
                space.set(&|cell| board[usize::from(cell)]);
                let sums = estimate.sums(space);
                let bound = estimate.bounds(space, sums)[FORWARD];
                assert!(bound <= distance && (bound == distance || !is_exact), "{board:?} at rung {rung}");
                for (source, target) in oracle::moves(space.grid().width(), board) {
                    let (step, after) = (Move { source, target }, estimate.after(space, Move { source, target }, sums));
                    space.swap(step);
                    assert_eq!(after, estimate.sums(space), "{board:?} at rung {rung}");
                    assert!(bound.abs_diff(estimate.bounds(space, after)[FORWARD]) <= 1);
                    space.swap(step.reversed());
                }
            }
        }
    }
    assert!(exact_tables > 0);
}
