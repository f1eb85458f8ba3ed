//! The census, against published results and plain searches.

mod oracle;
mod slides;

use oracle::Board;
use std::collections::{BTreeMap, BTreeSet};
use taquin_core::{ANY, Census, Error, Metric, Progress, Puzzle};

const ELEVEN: &str = "= = 0 = =/= 1 2 3 =/4 5 6 7 8/= 9 10 11 =/= = 0 = =";
const HARDEST_ELEVEN: &str = "= = 0 = =/= 11 10 9 =/8 7 6 5 4/= 3 2 1 =/= = 0 = =";

fn puzzle(width: usize, goal: &[u16]) -> Puzzle<'static> {
    let (width, height) = (width as u16, (goal.len() / width) as u16);
    Puzzle::new(vec![0; Puzzle::size(width, height).unwrap()].leak(), width, height, goal).unwrap()
}

/// The counts and the hardest boards.
fn census(width: usize, goal: &[u16], metric: Metric, slice: u64) -> (Vec<u64>, Vec<Board>) {
    census_of(puzzle(width, goal), metric, slice)
}

fn census_of(puzzle: Puzzle, metric: Metric, slice: u64) -> (Vec<u64>, Vec<Board>) {
    let mut memory = vec![0xA5; Census::size(puzzle, metric).unwrap()];
    let mut census = Census::new(&mut memory, puzzle, metric).unwrap();
    while census.run(slice).unwrap() == Progress::Paused {}
    assert_eq!(census.run(slice), Ok(Progress::Done));
    let (mut board, mut hardest) = (puzzle.goal().to_vec(), Vec::new());
    while census.next_hardest(&mut board).unwrap() {
        hardest.push(board.clone());
    }
    assert_eq!(census.next_hardest(&mut board), Ok(false));
    hardest.sort();
    (census.counts().to_vec(), hardest)
}

/// The greatest distance, the boards there, and all boards.
fn summary(counts: &[u64]) -> (usize, u64, u64) {
    (counts.len() - 1, counts[counts.len() - 1], counts.iter().sum())
}

fn assert_matches_plain_search(width: usize, goal: &[u16], slice: u64) {
    let single = oracle::distances(width, goal).into_iter().collect();
    for (metric, all) in [(Metric::Single, single), (Metric::Multi, slides::distances(width, goal, usize::MAX))] {
        let farthest = *all.values().max().unwrap();
        let mut counts = vec![0; farthest as usize + 1];
        all.values().for_each(|&distance| counts[distance as usize] += 1);
        let hardest = all.into_iter().filter(|entry| entry.1 == farthest).map(|entry| entry.0).collect();
        assert_eq!(census(width, goal, metric, slice), (counts, hardest), "{goal:?} at width {width}");
    }
}

#[test]
fn the_hardest_eight_puzzles_are_the_published_ones() {
    let (counts, hardest) = census(3, &oracle::ordered(9), Metric::Single, u64::MAX);
    assert_eq!(summary(&counts), (31, 2, 181_440));
    assert_eq!(hardest, [[6, 4, 7, 8, 5, 0, 3, 2, 1], [8, 6, 7, 2, 5, 4, 3, 0, 1]]);
    assert_eq!(summary(&census(3, &oracle::ordered(9), Metric::Multi, 1).0).0, 24);
}

#[test]
fn the_hardest_five_by_two_needs_the_published_55_moves() {
    for width in [2, 5] {
        assert_eq!(summary(&census(width, &oracle::ordered(10), Metric::Single, u64::MAX).0), (55, 2, 1_814_400));
    }
}

#[test]
#[ignore = "takes 180 MB and ten seconds"]
fn the_hardest_four_by_three_needs_the_published_53_moves() {
    assert_eq!(summary(&census(4, &oracle::ordered(12), Metric::Single, u64::MAX).0), (53, 18, 239_500_800));
}

#[test]
#[ignore = "takes 1.2 GB and a minute or two"]
fn the_hardest_eleven_puzzles_need_58_moves() {
    let (width, goal) = oracle::parse(ELEVEN);
    let (counts, hardest) = census(width, &goal, Metric::Single, u64::MAX);
    assert_eq!((&counts[..7], counts[20]), (&[1, 2, 7, 16, 44, 84, 182][..], 1_920_970));
    assert_eq!(summary(&counts), (58, 29, 3_113_510_400));
    assert!(hardest.contains(&oracle::parse(HARDEST_ELEVEN).1));
}

#[test]
fn odd_puzzles_match_plain_search_at_any_slicing() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..120 {
        let (width, goal) = oracle::random_puzzle(&mut random, 8);
        assert_matches_plain_search(width, &goal, if round % 2 == 0 { 1 } else { u64::MAX });
    }
}

#[test]
fn puzzles_with_many_identical_tiles_or_blanks_match_plain_search() {
    for goal in ["0", "0 0/0 0", "7 7 7 7/7 9 9 7/7 7 300 0"].map(oracle::parse) {
        assert_matches_plain_search(goal.0, &goal.1, 1000);
    }
    for (cells, common, rare) in [(25, 0, 5), (70, 5, 0)] {
        let mut goal = vec![common; cells];
        (goal[3], goal[21]) = (rare, 2);
        assert_matches_plain_search(5, &goal, 1000);
    }
}

/// A board with `ANY` for each tile that the goal does not name.
fn anonymous(board: &[u16], goal: &[u16]) -> Board {
    board.iter().map(|&label| if label == 0 || goal.contains(&label) { label } else { ANY }).collect()
}

/// The counts and the hardest boards of a partial goal, by a plain search from every board that solves it.
fn plain_partial_census(width: usize, solved: &[u16], goal: &[u16], metric: Metric) -> (Vec<u64>, BTreeSet<Board>) {
    let free = Vec::from_iter((0..goal.len()).filter(|&cell| goal[cell] == ANY));
    let mut level = BTreeSet::from([anonymous(solved, goal)]);
    // Every arrangement of the free cells is made by exchanging each with an earlier one, or with none.
    for (index, &cell) in free.iter().enumerate() {
        for (mut board, &earlier) in level.clone().iter().flat_map(|it| free[..index].iter().map(|to| (it.clone(), to)))
        {
            board.swap(cell, earlier);
            level.insert(board);
        }
    }
    let (mut seen, mut counts) = (level.clone(), Vec::new());
    loop {
        counts.push(level.len() as u64);
        let successors = |board: &Board| match metric {
            Metric::Single => oracle::successors(width, board),
            _ => slides::successors(width, board).into_iter().map(|(_, next)| next).collect(),
        };
        let next = BTreeSet::from_iter(level.iter().flat_map(successors).filter(|board| seen.insert(board.clone())));
        if next.is_empty() {
            return (counts, level);
        }
        level = next;
    }
}

fn assert_partial_matches_plain_search(width: usize, solved: &[u16], goal: &[u16], slice: u64) {
    let tally = |board: &[u16]| {
        board.iter().fold(BTreeMap::new(), |mut counts, &label| {
            *counts.entry(label).or_insert(0) += 1;
            counts
        })
    };
    for metric in [Metric::Single, Metric::Multi] {
        let (counts, hardest) = census_of(puzzle(width, solved).with_partial_goal(goal).unwrap(), metric, slice);
        assert!(hardest.iter().all(|board| tally(board) == tally(solved)), "{hardest:?} for {solved:?}");
        let hardest = BTreeSet::from_iter(hardest.iter().map(|board| anonymous(board, goal)));
        assert_eq!((counts, hardest), plain_partial_census(width, solved, goal, metric), "{solved:?} for {goal:?}");
    }
}

#[test]
fn partial_goals_of_odd_puzzles_match_plain_search_at_any_slicing() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..200 {
        let (width, solved) = oracle::random_puzzle(&mut random, 8);
        let unname = |&label: &u16| if label != oracle::WALL && random.bool() { ANY } else { label };
        let goal = Vec::from_iter(solved.iter().map(unname));
        assert_partial_matches_plain_search(width, &solved, &goal, if round % 2 == 0 { 1 } else { u64::MAX });
    }
}

#[test]
fn the_first_row_of_the_fifteen_puzzle_matches_plain_search() {
    let mut goal = vec![ANY; 16];
    goal[..4].copy_from_slice(&[1, 2, 3, 4]);
    let (counts, hardest) = census(4, &goal, Metric::Single, 1000);
    let hardest = BTreeSet::from_iter(hardest.iter().map(|board| anonymous(board, &goal)));
    assert_eq!(summary(&counts).2, 16 * 15 * 14 * 13 * 12);
    assert_eq!((counts, hardest), plain_partial_census(4, &oracle::ordered(16), &goal, Metric::Single));
}

#[test]
fn a_partial_goal_must_agree_with_its_solved_board() {
    let puzzle = puzzle(2, &[1, oracle::WALL, 2, 0]);
    assert_eq!(puzzle.with_partial_goal(&[2, oracle::WALL, ANY, ANY]).err(), Some(Error::BoardMismatch));
    assert_eq!(puzzle.with_partial_goal(&[1, ANY, ANY, ANY]).err(), Some(Error::BoardMismatch));
    assert_eq!(puzzle.with_partial_goal(&[ANY]).err(), Some(Error::BadSize));
}

#[test]
fn misuse_is_refused() {
    for side in [5, 255] {
        assert_eq!(Census::size(puzzle(side, &oracle::ordered(side * side)), Metric::Single), Err(Error::TooLarge));
    }
    let puzzle = puzzle(2, &[1, 2, 3, 0]);
    let mut memory = vec![0; Census::size(puzzle, Metric::Multi).unwrap()];
    assert_eq!(Census::new(&mut memory[1..], puzzle, Metric::Multi).err(), Some(Error::MemoryTooSmall));
    let mut census = Census::new(&mut memory, puzzle, Metric::Multi).unwrap();
    assert_eq!(census.next_hardest(&mut [0; 4]), Err(Error::WrongState));
    assert_eq!(census.run(u64::MAX), Ok(Progress::Done));
    assert_eq!(census.next_hardest(&mut [0; 5]), Err(Error::BadSize));
}
