use super::*;
use crate::testing::{self, oracle};
use fastrand::Rng;

fn verdict(puzzle: &Puzzle, board: &[Label]) -> bool {
    is_solvable(puzzle, &testing::homes(puzzle, board), &mut vec![0xA5A5; scratch_len(board.len())])
}

/// Checks every order of the goal's labels against exhaustive search, and counts the solvable ones.
fn check_every_board(width: usize, goal: &[Label]) -> usize {
    let (puzzle, reached) = (testing::puzzle(width, goal), oracle::distances(width, goal));
    shapes::each_order(goal, |board| {
        assert_eq!(verdict(&puzzle, board), reached.contains_key(board), "{board:?} to {goal:?} at width {width}");
    });
    reached.len()
}

fn check_every_shape(open: usize) {
    let mut random = Rng::with_seed(open as u64);
    for (width, shape) in shapes::connected(open) {
        for blanks in 1..=open {
            check_every_board(width, &shapes::goal(&mut random, &shape, blanks, open));
            let kinds = random.usize(1..=open.div_ceil(2));
            check_every_board(width, &shapes::goal(&mut random, &shape, blanks, kinds));
        }
    }
}

#[test]
fn the_shapes_are_the_free_polyominoes() {
    assert_eq!((1..=8).map(|open| shapes::connected(open).len()).collect::<Vec<_>>(), [1, 1, 2, 5, 12, 35, 108, 369]);
}

#[test]
fn verdicts_match_search_on_every_shape_of_up_to_seven_cells() {
    (1..=7).for_each(check_every_shape);
}

#[test]
#[ignore = "checks 25 million boards"]
fn verdicts_match_search_on_every_shape_of_eight_cells() {
    check_every_shape(8);
}

#[test]
fn ring_reaches_only_its_rotations() {
    let (width, goal) = oracle::parse("1 2 3/4 = 5/6 7 0");
    assert_eq!(check_every_board(width, &goal), 56);
}

#[test]
fn verdicts_match_search_with_separate_rooms() {
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let (width, goal) = oracle::random_puzzle(&mut random, 6);
        check_every_board(width, &goal);
    }
    for drawing in ["..=../..=.=", "...=./=.==./====.", "..=../..=..", ".=.=./=.=.="] {
        let (width, shape) = shapes::drawn(drawing);
        for blanks in 1..5 {
            check_every_board(width, &shapes::goal(&mut random, &shape, blanks, 4));
        }
    }
}

#[test]
fn verdicts_match_search_on_larger_shapes_with_few_odd_tiles() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let (width, height) = (random.usize(3..8), random.usize(2..5));
        let mut goal = shapes::scattered(&mut random, width * height, 35);
        let (open, blanks) = (shapes::open_cells(&goal), random.usize(1..=5));
        if open > [25, 20, 15, 13, 12][blanks - 1] {
            continue;
        }
        let marked = if blanks < 3 { 2 } else { 1 };
        for (index, label) in goal.iter_mut().filter(|label| **label == BLANK).skip(blanks).enumerate() {
            *label = index.min(marked) as Label + 1;
        }
        check_every_board(width, &oracle::shuffled(&mut random, &goal));
    }
}

#[test]
fn verdicts_match_search_on_long_corridors_and_rings() {
    for drawing in
        [".==./..../.==.", ".===./...../.===.", "..==../....../..===.", "..../.==./..../.===", "...../.=.=./....."]
    {
        let (width, shape) = shapes::drawn(drawing);
        for blanks in 1..shapes::open_cells(&shape) {
            let mut goal = shape.clone();
            for (index, label) in goal.iter_mut().filter(|label| **label == BLANK).skip(blanks).enumerate() {
                *label = index.min(if blanks == 1 { 2 } else { 1 }) as Label + 1;
            }
            check_every_board(width, &goal);
        }
    }
}

#[test]
fn one_swap_spoils_the_largest_boards() {
    let mut random = Rng::with_seed(3);
    for percent in [0, 10, 35] {
        let shape = shapes::scattered(&mut random, 255 * 255, percent);
        let goal = shapes::goal(&mut random, &shape, 1, shape.len());
        let (puzzle, mut board) = (testing::puzzle(255, &goal), oracle::wander(&mut random, 255, &goal, 500));
        assert!(verdict(&puzzle, &board));
        let [first, second] = [1, 2].map(|tile| board.iter().position(|&label| label == tile).unwrap());
        board.swap(first, second);
        assert!(!verdict(&puzzle, &board));
    }
}

#[test]
fn sixty_four_cells_fit_a_small_stack() {
    const { assert!(scratch_len(64) <= 450) };
}
