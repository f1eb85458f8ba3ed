use super::*;
use crate::puzzle::solvability::shapes;
use crate::testing::{self, oracle};
use std::collections::HashMap;

fn scrambler(width: usize, goal: &[Label], seed: u64) -> Scrambler<'static> {
    let puzzle = testing::puzzle(width, goal);
    Scrambler::new(testing::memory(Scrambler::size(puzzle)), puzzle, seed).unwrap()
}

/// Deals each solvable board 30 times on average, and applies a chi-squared test.
fn assert_uniform(width: usize, goal: &[Label]) {
    let mut counts: HashMap<_, _> = oracle::distances(width, goal).into_keys().map(|board| (board, 0.0)).collect();
    let (mut scrambler, mut board) = (scrambler(width, goal, 1), goal.to_vec());
    for _ in 0..30 * counts.len() {
        scrambler.deal(&mut board).unwrap();
        *counts.get_mut(&board).unwrap_or_else(|| panic!("{board:?} cannot reach {goal:?}")) += 1.0;
    }
    assert!(counts.values().all(|&count| count > 0.0), "a board of {goal:?} is never dealt");
    let freedom = counts.len() as f64 - 1.0;
    let statistic: f64 = counts.values().map(|count| (count - 30.0) * (count - 30.0) / 30.0).sum();
    assert!((statistic - freedom).abs() <= 6.0 * (2.0 * freedom).sqrt(), "{statistic} for {freedom} in {goal:?}");
}

#[test]
fn odd_shapes_deal_every_solvable_board_equally_often() {
    for text in [
        "1 2 3/4 5 0",
        "1 1 2/2 3 0",
        "1 2 3/4 = 5/6 7 0",
        "1 2 0/1 = 2/1 0 2",
        "1 2 =/3 4 5/= 6 0",
        "1 2 = 3 4/5 0 6 7 8",
        "1 0 2 0 3 0",
        "1 2 3 4 5/= 0 = 0 =",
        "1 2 = 4 = 6/3 0 = 0 = 5",
    ] {
        let (width, goal) = oracle::parse(text);
        assert_uniform(width, &goal);
    }
}

#[test]
fn every_shape_of_six_cells_deals_uniformly() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, shape) in shapes::connected(6) {
        (1..=6).for_each(|blanks| assert_uniform(width, &shapes::goal(&mut random, &shape, blanks, 4)));
    }
}

#[test]
fn a_seed_gives_the_same_boards_everywhere() {
    let (mut scrambler, mut board) = (scrambler(4, &oracle::ordered(16), 1), [0; 16]);
    scrambler.deal(&mut board).unwrap();
    assert_eq!(board, [10, 0, 8, 9, 11, 13, 7, 1, 6, 5, 15, 14, 2, 3, 12, 4]);
}

#[test]
fn wrong_sizes_are_refused() {
    let puzzle = testing::puzzle(3, &oracle::ordered(9));
    let short = testing::memory(Scrambler::size(puzzle) - 1);
    assert_eq!(Scrambler::new(short, puzzle, 0).err(), Some(Error::MemoryTooSmall));
    assert_eq!(scrambler(3, puzzle.goal(), 0).deal(&mut [0; 8]), Err(Error::BadSize));
}
