use super::*;
use crate::testing::oracle::{self, Board};
use crate::testing::{memory, puzzle};

fn census(width: usize, goal: &[Label], metric: Metric, slice: u64) -> (Vec<u64>, Vec<Board>) {
    let puzzle = puzzle(width, goal);
    let mut census = Census::new(memory(Census::size(&puzzle, metric).unwrap()), puzzle, metric).unwrap();
    while census.run(slice).unwrap() == Progress::Paused {}
    assert_eq!(census.run(slice), Ok(Progress::Done));
    let (mut board, mut hardest) = (goal.to_vec(), Vec::new());
    while census.next_hardest(&mut board).unwrap() {
        hardest.push(board.clone());
    }
    assert_eq!(census.next_hardest(&mut board), Ok(false));
    hardest.sort();
    (census.counts().to_vec(), hardest)
}

fn assert_matches_plain_search(width: usize, goal: &[Label], slice: u64) {
    let single = oracle::distances(width, goal).into_iter().collect();
    for (metric, all) in [(Metric::Single, single), (Metric::Multi, crate::multi::tests::distances(width, goal))] {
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
    assert_eq!((counts.len() - 1, counts.iter().sum::<u64>()), (31, 181_440));
    assert_eq!(hardest, [[6, 4, 7, 8, 5, 0, 3, 2, 1], [8, 6, 7, 2, 5, 4, 3, 0, 1]]);
    assert_eq!(census(3, &oracle::ordered(9), Metric::Multi, 1).0.len() - 1, 24);
}

#[test]
fn the_hardest_five_by_two_needs_the_published_55_moves() {
    for width in [2, 5] {
        let (counts, _) = census(width, &oracle::ordered(10), Metric::Single, u64::MAX);
        assert_eq!((counts.len() - 1, counts.iter().sum::<u64>()), (55, 1_814_400));
    }
}

#[test]
fn odd_puzzles_match_plain_search_at_any_slicing() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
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

#[test]
fn misuse_is_refused() {
    for side in [5, 255] {
        assert_eq!(Census::size(&puzzle(side, &oracle::ordered(side * side)), Metric::Single), Err(Error::TooLarge));
    }
    let puzzle = puzzle(2, &[1, 2, 3, 0]);
    let size = Census::size(&puzzle, Metric::Multi).unwrap();
    assert_eq!(Census::new(memory(size - 1), puzzle, Metric::Multi).err(), Some(Error::MemoryTooSmall));
    let mut census = Census::new(memory(size), puzzle, Metric::Multi).unwrap();
    assert_eq!(census.next_hardest(&mut [0; 4]), Err(Error::WrongState));
    assert_eq!(census.run(u64::MAX), Ok(Progress::Done));
    assert_eq!(census.next_hardest(&mut [0; 5]), Err(Error::BadSize));
}
