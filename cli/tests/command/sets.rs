//! Data sets: boards at each distance of a range, and runs that are good enough or repeat.

use crate::oracle;
use crate::user::{EIGHT, User, ordered, replay};
use serde_json::Value;
use std::collections::HashSet;

fn boards_and_distances(records: &[Value]) -> Vec<(Vec<u16>, u32)> {
    let read = |record: &Value| {
        (oracle::parse(record["board"].as_str().unwrap()).1, record["distance"].as_u64().unwrap() as u32)
    };
    records.iter().map(read).collect()
}

#[test]
fn a_range_gives_its_count_at_each_distance_lowest_first() {
    let user = User::new();
    let exact = oracle::distances(3, &oracle::parse(EIGHT).1);
    let scramble = "taquin scramble --size 3x3 --distance 0-31 --count 3 --seed 1";
    let boards = boards_and_distances(&user.json(&format!("{scramble} --json")));
    assert_eq!(boards.len(), 32 * 3);
    for (index, (board, distance)) in (0..).zip(&boards) {
        assert_eq!((exact[board], *distance), (index / 3, index / 3));
    }
    let rows = user.out(&format!("{scramble} --csv --threads 1"));
    assert!(rows.starts_with(&format!("board,distance\n{EIGHT},0\n")), "{rows}");
    let answers = user.json(&format!("{scramble} --csv | taquin solve --json"));
    assert!(answers.iter().map(|answer| &answer["length"]).eq(boards.iter().map(|(_, distance)| distance)));
}

#[test]
fn distinct_boards_are_all_that_exist_where_a_distance_has_too_few() {
    let user = User::new();
    for (goal, count) in [("1 2 3/4 5 0", 12), ("1 2 3/4 5 0", 1000), ("1 1 2/2 0 0", 9)] {
        let exact = oracle::distances(3, &oracle::parse(goal).1);
        let most = *exact.values().max().unwrap();
        let flags = format!("--goal '{goal}' --distance 0-{most} --count {count} --distinct --seed 1 --json");
        let run = user.run(&format!("taquin scramble {flags}")).exits(0);
        let boards = boards_and_distances(&run.json());
        assert_eq!(HashSet::<_>::from_iter(&boards).len(), boards.len());
        assert!(boards.iter().all(|(board, distance)| exact[board] == *distance));
        for distance in 0..=most {
            let existing = exact.values().filter(|&&moves| moves == distance).count();
            assert_eq!(boards.iter().filter(|(_, moves)| *moves == distance).count(), existing.min(count));
            assert_eq!(run.err.contains(&format!(" at {distance} move")), existing < count, "{}", run.err);
        }
    }
}

#[test]
fn distinct_boards_may_differ_only_in_tiles_that_the_goal_does_not_name() {
    // Tile 1 is at home, and the blank and the four other tiles are in any of 120 orders.
    let run = User::new().run("taquin scramble --size 3x2 --only 1 --distance 0 --count 200 --distinct").exits(0);
    assert_eq!((run.out.lines().count(), HashSet::<_>::from_iter(run.out.lines()).len()), (120, 120));
}

#[test]
fn distinct_boards_at_any_distance_end_with_the_puzzles_last() {
    let run = User::new().run("taquin scramble --size 3x2 --count 1000 --distinct --seed 1").exits(0);
    assert_eq!((run.out.lines().count(), HashSet::<_>::from_iter(run.out.lines()).len()), (360, 360));
    assert!(run.err.contains("only 360 boards"), "{}", run.err);
}

#[test]
fn a_distance_past_the_greatest_fails_and_names_it() {
    let user = User::new();
    for distance in ["22", "300", "60000"] {
        user.fails(&format!("taquin scramble --size 3x2 --distance {distance}"), 1, "21 is the most");
    }
    user.fails("taquin scramble --size 3x2 --distance 4294967295", 2, "limit");
    let run = user.run("taquin scramble --size 3x2 --distance 20-4000000000").exits(1);
    assert!(run.out.lines().count() == 2 && run.err.contains("needs 22 moves; 21 is the most"), "{}", run.err);
}

#[test]
fn within_stops_at_its_ratio_of_the_bound() {
    let user = User::new();
    let board = user.out("taquin scramble --size 6x6 --seed 1 | tee board");
    let answer = &user.json("taquin solve board --within 1.5 --time inf --json")[0];
    let length = u64::from(replay(board.trim(), &ordered(6), answer));
    assert!(answer["optimal"] == false && 2 * length <= 3 * answer["lower_bound"].as_u64().unwrap());
    assert_eq!(user.json("taquin solve 867254301 --within 1 --json")[0]["optimal"], true);
    user.fails("taquin solve board --within 0.9", 2, "at least 1");
}

#[test]
fn a_limit_on_nodes_repeats_exactly() {
    let user = User::new();
    user.out("taquin scramble --size 5x5 --seed 1 --count 2 > boards");
    let run = || {
        let mut answers = user.json("taquin solve boards --nodes 2000000 --threads 1 --memory 0 --json");
        answers.iter_mut().for_each(|answer| answer["seconds"] = 0.into());
        answers
    };
    let answers = run();
    assert!(answers.iter().all(|answer| (1_900_000..2_100_000).contains(&answer["nodes"].as_u64().unwrap())));
    assert_eq!(answers, run());
}
