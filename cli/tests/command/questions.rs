//! `--all`, `hint`, `check`, `scramble` and `census`.

use crate::oracle;
use crate::user::{EIGHT, User, moves};
use std::collections::HashSet;

#[test]
fn all_lists_forty_different_solutions_of_the_hardest_board() {
    let ((width, board), goal) = (oracle::parse("6 4 7/8 5 0/3 2 1"), oracle::parse(EIGHT).1);
    let answer = &User::new().json("taquin solve 647850321 --all --json")[0];
    let solutions: Vec<_> = answer["solutions"].as_array().unwrap().iter().map(moves).collect();
    assert!(solutions.iter().all(|moves| moves.len() == 31 && oracle::replay(width, &board, moves.clone()) == goal));
    assert_eq!((solutions.len(), solutions.iter().collect::<HashSet<_>>().len()), (40, 40));
    assert_eq!(answer["complete"], true);
}

#[test]
fn a_hint_has_just_the_moves_that_lead_nearer() {
    let (user, (width, goal)) = (User::new(), oracle::parse("1 2 3/4 5 6/0 0 ="));
    let distances = oracle::distances(width, &goal);
    let boards = user.out("taquin scramble --goal '1 2 3/4 5 6/0 0 =' --count 40 --seed 2 | tee boards");
    let hints = user.json("taquin hint boards --json");
    assert_eq!(hints.len(), 40);
    for (board, hint) in boards.lines().map(|text| oracle::parse(text).1).zip(hints) {
        let is_best = |&step: &(u16, u16)| distances[&oracle::replay(width, &board, [step])] < distances[&board];
        let mut best: Vec<_> = oracle::moves(width, &board).into_iter().filter(is_best).collect();
        best.sort();
        assert_eq!((&hint["length"], moves(&hint["moves"])), (&distances[&board].into(), best));
    }
}

#[test]
fn a_hint_without_a_proof_still_has_a_move() {
    let hint = &User::new().json("taquin scramble --size 6x6 --seed 1 | taquin hint - --time 0.2s --json")[0];
    assert_eq!((moves(&hint["moves"]).len(), &hint["optimal"], &hint["complete"]), (1, &false.into(), &false.into()));
}

#[test]
fn check_takes_what_solve_prints_in_every_notation_and_metric() {
    let user = User::new();
    for notation in ["slide", "blank", "tile", "number"] {
        for (metric, length) in [("single", 6), ("multi", 4)] {
            let flags = format!("413726058 --notation {notation} --metric {metric}");
            let verdict = user.out(&format!("taquin solve {flags} | cut -d: -f2 | taquin check {flags} -"));
            assert_eq!(verdict, format!("solved in {length} moves\n"));
        }
    }
}

#[test]
fn check_tells_wrong_moves_from_unreadable_ones() {
    let user = User::new();
    user.fails("taquin check 123456078 7L", 1, "not solved");
    user.fails("taquin check 123456078 7L 1D", 1, "move 2");
    user.fails("taquin check 123456078 RR", 2, "--notation");
    user.fails("taquin check 123456078 7Q --json", 2, r#""invalid""#);
}

#[test]
fn scrambles_at_a_distance_are_at_it() {
    let (user, (width, goal)) = (User::new(), oracle::parse(EIGHT));
    let boards = user.out("taquin scramble --size 3x3 --distance 17 --count 5 --seed 3");
    let distances: Vec<_> = boards.lines().map(|text| oracle::distance(width, &oracle::parse(text).1, &goal)).collect();
    assert_eq!(distances, [Some(17); 5]);
    user.fails("taquin scramble --size 3x2 --distance 22", 1, "needs 22 moves; 21 is the most");
    user.fails("taquin scramble --size 5x5 --distance 140 --time 50ms", 1, "timeout");
}

#[test]
fn scrambles_at_a_distance_seldom_repeat_the_last() {
    let boards = User::new().out("taquin scramble --size 4x4 --distance 12 --count 600 --seed 1");
    let boards: Vec<_> = boards.lines().collect();
    // There are 7,808 such boards.
    assert!(boards.len() == 600 && boards.windows(2).filter(|pair| pair[0] == pair[1]).count() <= 2);
}

#[test]
fn a_seed_fixes_the_scrambles() {
    let deal = |seed| User::new().out(&format!("taquin scramble --size 5x5 {seed}"));
    assert_eq!(deal("--seed 1"), deal("--seed 1"));
    assert_ne!(deal("--seed 1"), deal("--seed 2"));
    assert_ne!(deal(""), deal(""));
}

#[test]
fn a_census_agrees_with_exhaustive_search() {
    let distances = oracle::distances(4, &oracle::ordered(8));
    let census = &User::new().json("taquin census --size 4x2 --json")[0];
    let counts: Vec<_> = (0..=36).map(|at| distances.values().filter(|&&distance| distance == at).count()).collect();
    assert_eq!(census["counts"], serde_json::json!(counts));
    assert_eq!(distances[&oracle::parse(census["hardest"][0].as_str().unwrap()).1], 36);
}

#[test]
fn moves_are_played_undone_and_inverted() {
    let user = User::new();
    for flags in ["--notation slide", "--notation blank --metric multi", "--notation number"] {
        user.out(&format!("taquin solve 867254301 {flags} | cut -d: -f2 > moves"));
        assert_eq!(user.out(&format!("taquin play 867254301 moves {flags}")).trim(), EIGHT);
        assert_eq!(user.out(&format!("taquin undo moves --size 3x3 {flags}")), "8 6 7/2 5 4/3 0 1\n");
        let back = format!("taquin invert 867254301 moves {flags} | taquin play goal - --size 3x3 {flags}");
        assert_eq!(user.out(&back), "8 6 7/2 5 4/3 0 1\n");
    }
    user.fails("taquin play 123456078 7L 1D", 2, "move 2");
    user.fails("taquin undo 7L 1D --size 3x3", 2, "move 2");
}

#[test]
fn a_partial_goal_is_reached_in_the_fewest_moves() {
    let (user, (width, goal)) = (User::new(), oracle::parse("1 2 3/4 5 6/7 8 0"));
    let boards = user.out("taquin scramble --size 3x3 --only 1-3 --distance 9 --count 6 --seed 1 | tee boards");
    let (all, hints) = (
        user.json("taquin solve boards --only 1-3 --all --json"),
        user.json("sed 's|$| -> 1 2 3/? ? ?/? ? ?|' boards | taquin hint --json"),
    );
    assert_eq!((all.len(), hints.len()), (6, 6));
    for ((board, all), hint) in boards.lines().map(|text| oracle::parse(text).1).zip(all).zip(hints) {
        let mut paths = vec![(Vec::new(), board)];
        while !paths.iter().any(|(_, board)| board[..3] == goal[..3]) {
            let longer = |(path, board): &(Vec<_>, Vec<_>)| {
                let play = |step| ([&path[..], &[step]].concat(), oracle::replay(width, board, [step]));
                oracle::moves(width, board).into_iter().map(play).collect::<Vec<_>>()
            };
            paths = paths.iter().flat_map(longer).collect();
        }
        let shortest: HashSet<_> =
            paths.into_iter().filter(|(_, end)| end[..3] == goal[..3]).map(|(path, _)| path).collect();
        assert_eq!((&all["length"], &all["complete"], &hint["complete"]), (&9.into(), &true.into(), &true.into()));
        assert_eq!(all["solutions"].as_array().unwrap().iter().map(moves).collect::<HashSet<_>>(), shortest);
        assert_eq!(HashSet::<_>::from_iter(moves(&hint["moves"])), shortest.iter().map(|path| path[0]).collect());
    }
}

#[test]
fn a_partial_goal_is_refused_where_every_tile_counts() {
    let user = User::new();
    for command in ["table build --output t", "undo 8L"] {
        user.fails(&format!("taquin {command} --size 3x3 --only 1"), 2, "without ? or --only");
    }
    assert_eq!(user.out("taquin scramble --goal '? 5/? ?' --distance 0").matches('5').count(), 1);
    assert_eq!(user.out("taquin play goal 3R --goal '? 2/? ?'"), "1 2/0 3\n");
}

#[test]
fn a_census_counts_the_moves_to_a_partial_goal() {
    User::new().fails("taquin census --size 3x3 --only row", 0, "3024 boards in all, with 13 at 22 moves:");
}

#[test]
fn json_adds_the_moves_in_a_notation_that_is_asked_for() {
    let user = User::new();
    let answer = &user.json("taquin solve 123456078 --json --notation tile --metric MTM --all")[0];
    assert_eq!(
        [&answer["text"], &answer["texts"][0], &answer["moves"][1][0]].map(ToString::to_string),
        ["\"L2\"", "\"L2\"", "8"]
    );
    assert_eq!(user.json("taquin hint 123456078 --json --notation blank --metric stm")[0]["text"], "R");
    assert_eq!(user.json("taquin invert 123456078 7L --json --notation number")[0]["text"], "7");
    assert!(user.json("taquin solve 123456078 --json")[0].get("text").is_none());
}

#[test]
fn grades_agree_with_the_lengths_that_solve_proves() {
    let (user, mut random) = (User::new(), fastrand::Rng::with_seed(1));
    let mut board = oracle::parse("4 1 3/7 2 6/0 5 8").1;
    let (mut boards, mut steps) = (crate::user::plain(3, &board), Vec::new());
    for _ in 0..40 {
        let step = random.choice(oracle::moves(3, &board)).unwrap();
        board = oracle::replay(3, &board, [step]);
        boards += &format!("\n{}", crate::user::plain(3, &board));
        steps.push(step);
    }
    user.write("boards", boards);
    user.write("moves", serde_json::to_string(&steps).unwrap());
    let lengths: Vec<_> =
        user.json("taquin solve boards --json").iter().map(|answer| answer["length"].as_u64()).collect();
    let wasted: Vec<_> = (1..=40).filter(|&number| lengths[number] >= lengths[number - 1]).collect();
    let graded = &user.run("taquin check 413726058 moves --grade --json").exits(1).json()[0];
    assert_eq!([graded["shortest"].as_u64(), graded["left"].as_u64()], [lengths[0], lengths[40]]);
    assert_eq!(graded["wasted"], serde_json::json!(wasted));
}

#[test]
fn a_grade_covers_the_legal_moves_in_the_metric() {
    let user = User::new();
    user.fails("taquin check 123456078 '4D 4U 7L 1D' --grade", 1, "tile; shortest: 2; left: 1; wasted moves: 1\n");
    user.fails(
        "taquin check 123456078 '4D 4U 7L 8L' --grade --metric mtm",
        0,
        "3 moves; shortest: 1; left: 0; wasted moves: 1\n",
    );
    user.fails("taquin check 213456078 7L --grade", 1, "the board is unsolvable");
}

#[test]
fn a_grade_that_runs_out_of_time_gives_bounds() {
    let user = User::new();
    user.out("taquin scramble --size 7x7 --seed 1 >board && taquin solve board --time 0.1s | cut -d: -f2 >moves");
    user.fails("taquin check board moves --grade --time 0.1s", 1, "the time ran out");
    let graded = &user.run("taquin check board moves --grade --time 0.1s --json").json()[0];
    assert!(graded["shortest"].is_null() && graded["complete"] == false, "{graded}");
    let [lower, upper] = [0, 1].map(|index| graded["shortest_bounds"][index].as_u64().unwrap());
    assert!(lower < upper && Some(upper) <= graded["length"].as_u64(), "{graded}");
}

#[test]
fn check_asks_only_for_what_a_partial_goal_names() {
    let user = User::new();
    assert_eq!(user.out("taquin check 123456078 7L --only 1-7"), "solved in 1 move\n");
    user.fails("taquin check 123456078 7L --only 0", 1, "not solved");
    user.fails("taquin check 123456078 7L --only 8-9", 2, "no tile 9");
    user.out("taquin check '123456078 -> ? ? ?/? ? ?/7 ? ?' 7L");
    user.out("taquin check '0 1/-1 2' 2L --blank -1 --goal '? ?/2 ?'");
    user.fails("taquin check 123456078 7L --goal '? ? ?/? ? ?/12 ? ?'", 2, "tile 12");
}
