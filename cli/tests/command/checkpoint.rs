use crate::solve::{BLANK_FIRST, KORF_1};
use crate::user::{Run, SIGTERM, User, replay, send};
use std::time::Duration;

#[test]
fn a_proof_that_is_killed_goes_on_with_other_threads() {
    let user = User::new();
    user.out("taquin scramble --size 6x6 --seed 1 > board");
    let solve = "taquin solve board --checkpoint saved --memory 0 --json";
    let first = user.json("taquin solve board --time 0s --json || true")[0]["lower_bound"].as_u64().unwrap();
    let mut child = user.start(&format!("exec {solve} --time inf --threads 1"));
    // A file without a record is shorter.
    while !user.path("saved").metadata().is_ok_and(|file| file.len() > 200) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(50));
    }
    child.kill().unwrap();
    Run::of(child).exits(-9);
    let answer = &user.json(&format!("{solve} --time 0s --threads 3"))[0];
    assert!(answer["status"] == "solved" && answer["lower_bound"].as_u64().unwrap() > first);
}

#[test]
fn a_proof_in_many_short_runs_ends_and_is_then_skipped() {
    let user = User::new();
    let solve = format!("taquin solve '{KORF_1}' '1 0/2 3' --goal blank-first --checkpoint saved --memory 0 --json");
    let mut runs = (0..300).map(|run| user.run(&format!("{solve} --time 0.1s --threads {}", 1 + run % 3)).json());
    assert!(runs.any(|answers| answers[0]["optimal"] == true));
    let answers = user.json(&solve);
    assert_eq!((replay(KORF_1, BLANK_FIRST, &answers[0]), &answers[0]["optimal"]), (57, &true.into()));
    assert!(answers.iter().all(|answer| answer["nodes"] == 0) && answers[1]["length"] == 1);
}

#[test]
fn a_signal_saves_the_checkpoint() {
    let user = User::new();
    user.out("taquin scramble --size 6x6 --seed 1 > board");
    let child = user.start("exec taquin solve board --checkpoint saved --time inf --json");
    while !user.path("saved").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(500));
    send(SIGTERM, &child);
    let before = Run::of(child).exits(-SIGTERM).json().remove(0);
    let after = &user.json("taquin solve board --checkpoint saved --time 0s --json")[0];
    assert_eq!((&after["moves"], &after["lower_bound"]), (&before["moves"], &before["lower_bound"]));
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let user = User::new();
    user.out("taquin solve 867254301 --checkpoint saved");
    let sound = user.read("saved");
    let flipped = |at: usize| (0..).zip(&sound).map(|(index, byte)| byte ^ u8::from(index == at)).collect();
    let cases: [(Vec<u8>, _, _); 7] = [
        (sound.clone(), "647850321", "other boards"),
        (sound.clone(), "867254301 --metric multi", "other boards"),
        (sound.clone(), "867254301 --only 1-3", "other boards"),
        (flipped(25), "867254301", "damaged"),
        (flipped(sound.len() - 6), "867254301", "damaged"),
        (sound[..100].to_vec(), "867254301", "damaged"),
        (b"my notes".to_vec(), "867254301", "not a checkpoint"),
    ];
    for (bytes, arguments, cause) in cases {
        user.write("saved", &bytes);
        user.fails(&format!("taquin solve {arguments} --checkpoint saved"), 2, cause);
        assert!(user.read("saved") == bytes);
    }
    user.fails("taquin solve 867254301 --checkpoint missing/saved", 2, "missing/saved");
}

#[test]
fn a_run_under_a_limit_keeps_the_saved_solution() {
    let user = User::new();
    user.out("taquin scramble --size 6x6 --seed 1 > board");
    let solve = "taquin solve board --checkpoint saved --memory 0 --json";
    let before = user.json(&format!("{solve} --time 0.5s")).remove(0);
    for limit in [10, before["length"].as_u64().unwrap() - 20] {
        user.run(&format!("{solve} --limit {limit} --time 0s"));
        assert_eq!(user.json(&format!("{solve} --time 0s"))[0]["moves"], before["moves"]);
    }
}
