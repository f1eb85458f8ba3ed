use crate::oracle;
use crate::user::{EIGHT, Run, User, plain, replay};
use std::fs::File;
use std::time::SystemTime;

const SOLVE: &str = "taquin solve boards --json";

/// A user whose boards are together enough work to pay for the exact 8-puzzle table.
fn busy_user() -> User {
    let user = User::new();
    user.out("taquin scramble --size 3x3 --count 1500 --seed 1 > boards");
    user
}

/// Holds that the boards get sound, proved answers, and gives their total length.
#[track_caller]
fn check(user: &User, run: &Run) -> u32 {
    let (boards, answers) = (String::from_utf8(user.read("boards")).unwrap(), run.json());
    assert_eq!((run.code, answers.len()), (0, 1500), "{}", run.err);
    assert!(answers.iter().all(|answer| answer["optimal"] == true));
    boards.lines().zip(&answers).map(|(board, answer)| replay(board, EIGHT, answer)).sum()
}

#[test]
fn an_easy_board_touches_no_cache() {
    let user = User::new();
    user.out("taquin solve 867254301");
    assert!(!user.path("cache").exists());
}

#[test]
fn a_cached_table_is_used_listed_and_cleared() {
    let user = busy_user();
    let total = check(&user, &user.run(SOLVE));
    let file = File::open(user.path("cache").join(&user.files("cache")[0])).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(check(&user, &user.run(SOLVE)), total);
    // Loading marks this very file as used, where building would replace it.
    assert!(file.metadata().unwrap().modified().unwrap() > SystemTime::UNIX_EPOCH);
    assert_eq!(user.json("taquin cache list --json")[0]["width"], 3);
    user.write("cache/notes.table", "mine");
    user.write("cache/.taquin-killed.part", "half");
    user.out("taquin cache clear");
    assert_eq!(user.files("cache"), ["notes.table"]);
}

#[test]
fn a_part_file_is_swept_once_nobody_writes_to_it() {
    let user = busy_user();
    user.out(SOLVE);
    let tables = user.files("cache");
    user.out(&format!("touch cache/.taquin-new.part; touch -t 200001010000 cache/.taquin-old.part; {SOLVE}"));
    assert_eq!(user.files("cache"), [".taquin-new.part", &tables[0]]);
}

#[test]
fn thousands_of_goals_do_not_fill_the_cache() {
    let (user, mut random) = (User::new(), fastrand::Rng::with_seed(1));
    let mut deal = |goal: &[u16]| plain(3, &oracle::shuffled(&mut random, goal));
    let lines: Vec<_> = (0..6000).map(|_| (deal(&oracle::ordered(9)), deal(&oracle::ordered(9)))).collect();
    let text = lines.iter().map(|(board, goal)| format!("{board} -> {goal}\n"));
    user.write("boards", text.collect::<String>());
    for ((board, goal), answer) in lines.iter().zip(user.json(SOLVE)).filter(|(_, answer)| answer["status"] == "solved")
    {
        replay(board, goal, &answer);
    }
    // One for each cell that the blank can end on.
    assert!(user.files("cache").len() <= 9);
}

#[test]
fn a_misnamed_file_is_not_used() {
    let user = busy_user();
    let total = check(&user, &user.run(SOLVE));
    let name = format!("cache/{}", user.files("cache")[0]);
    let sound = user.read(&name);
    user.out(&format!("taquin table build --size 3x3 --goal blank-first --memory 48K --output {name}"));
    assert_eq!(check(&user, &user.run(SOLVE)), total);
    assert!(user.read(&name) == sound);
}

#[test]
fn a_damaged_file_is_built_again() {
    let user = busy_user();
    let total = check(&user, &user.run(SOLVE));
    let name = format!("cache/{}", user.files("cache")[0]);
    let sound = user.read(&name);
    for damaged in [[&sound[..9000], &[0; 1000], &sound[10_000..]].concat(), sound[..9000].to_vec()] {
        user.write(&name, damaged);
        assert_eq!(check(&user, &user.run(SOLVE)), total);
        assert!(user.read(&name) == sound);
    }
}

#[test]
fn commands_can_share_a_cache() {
    let user = busy_user();
    let children = [(); 3].map(|()| user.start(SOLVE));
    let totals = children.map(|child| check(&user, &Run::of(child)));
    assert_eq!((totals, user.files("cache").len()), ([totals[0]; 3], 1));
    user.out("taquin table verify cache/*");
}

#[test]
fn the_limit_drops_the_table_unused_longest() {
    let user = busy_user();
    check(&user, &user.run(&format!("TAQUIN_CACHE_LIMIT=1K {SOLVE}")));
    assert!(user.files("cache").is_empty());
    user.out(SOLVE);
    let first = user.files("cache");
    user.out(&format!("TAQUIN_CACHE_LIMIT=60K {SOLVE} --goal blank-first"));
    assert!(user.files("cache").len() == 1 && user.files("cache") != first);
}

#[test]
fn a_full_or_unwritable_cache_costs_only_a_warning() {
    let user = busy_user();
    for setting in ["ulimit -f 8;", "TAQUIN_CACHE_DIR=boards/cache"] {
        let run = user.run(&format!("{setting} {SOLVE}"));
        check(&user, &run);
        assert!(run.err.contains("cannot be cached"), "{}", run.err);
    }
    // The superuser can write here all the same.
    check(&user, &user.run(&format!("mkdir locked; chmod a-w locked; TAQUIN_CACHE_DIR=locked {SOLVE}")));
    assert!(user.files("cache").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn little_memory_still_gives_answers() {
    let user = User::new();
    let board = user.out("taquin scramble --size 5x5 --seed 1 | tee board");
    for kibibytes in [150_000, 1 << 20] {
        let script =
            format!("ulimit -v {kibibytes}; taquin solve board board --memory 8G --time 0.3s --threads 2 --json");
        user.json(&script).iter().for_each(|answer| _ = replay(board.trim(), &crate::user::ordered(5), answer));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_board_is_solved_on_two_threads_in_little_address_space() {
    let user = User::new();
    user.out("taquin scramble --size 100x100 --seed 1 > board");
    let answer = user.out("ulimit -v 163840; taquin solve board --threads 2 --time 3s | head -c 60");
    assert!(answer.contains("moves, not proved shortest"), "{answer}");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_is_refused_is_named_and_never_aborts() {
    let user = User::new();
    user.out("taquin scramble --size 255x255 --seed 1 > board");
    for mebibytes in [14, 16, 20, 24, 32] {
        user.fails(&format!("ulimit -v {}; taquin solve board", mebibytes << 10), 2, "not enough memory");
    }
}

#[test]
fn a_later_releases_table_stays_in_the_cache() {
    let user = busy_user();
    user.out(SOLVE);
    let name = user.files("cache").remove(0);
    let mut newer = user.read(&format!("cache/{name}"));
    // The format's number.
    newer[8] += 100;
    let name = format!("cache/{}-99.table", name.rsplit_once('-').unwrap().0);
    user.write(&name, &newer);
    check(&user, &user.run(SOLVE));
    assert!(user.read(&name) == newer);
}

#[cfg(target_os = "linux")]
#[test]
fn the_usual_folder_is_in_the_users_cache_folder() {
    let user = User::new();
    for (variable, folder) in [("relative", ".cache/taquin"), ("$PWD/other", "other/taquin")] {
        let listed = user.out(&format!("TAQUIN_CACHE_DIR= HOME=$PWD XDG_CACHE_HOME={variable} taquin cache list"));
        assert!(listed.contains(&format!("/{folder}:")), "{listed}");
    }
}
