use crate::user::{EIGHT, Run, User, replay};

fn user_with_table() -> User {
    let user = User::new();
    user.out("taquin table build --size 3x3 --memory 48K --output t");
    user
}

#[test]
fn an_exact_table_leaves_almost_no_search() {
    let answer = &user_with_table().json("taquin solve 867254301 --table t --json")[0];
    assert_eq!(replay("8 6 7/2 5 4/3 0 1", EIGHT, answer), 31);
    assert!(answer["nodes"].as_u64().unwrap() < 500);
}

#[test]
fn a_table_may_come_through_a_pipe() {
    let user = user_with_table();
    assert!(user.json("cat t | taquin solve 867254301 --table /dev/stdin --json")[0]["nodes"].as_u64().unwrap() < 500);
    user.fails("head -c 9000 t | taquin solve 867254301 --table /dev/stdin", 2, "cut short");
    user.fails("yes | taquin solve 867254301 --table /dev/stdin", 2, "not a taquin table");
}

#[test]
fn a_file_that_is_replaced_keeps_its_mode() {
    let script = "chmod 604 t && taquin table build --size 3x2 --output t > /dev/null && ls -l t";
    assert!(user_with_table().out(script).starts_with("-rw----r--"));
}

#[test]
fn threads_build_the_same_bytes() {
    let user = User::new();
    user.out("for n in 1 3; do taquin table build --size 4x4 --memory 200K --threads $n --output $n || exit; done");
    assert!(user.read("1") == user.read("3"));
}

#[test]
fn an_unsound_or_mismatched_table_is_refused_by_name() {
    let user = user_with_table();
    let sound = user.read("t");
    let flipped = |at: usize| (0..).zip(&sound).map(|(index, byte)| byte ^ u8::from(index == at) << 1).collect();
    let faults: [(Vec<u8>, _); 5] = [
        (flipped(sound.len() - 1), "damaged"),
        (flipped(8), "newer"),
        (sound[..sound.len() - 1].to_vec(), "cut short"),
        ([&sound[..], &[0]].concat(), "damaged"),
        (Vec::new(), "not a taquin table"),
    ];
    for (bytes, cause) in faults {
        user.write("bad", bytes);
        user.fails("taquin table verify bad", 1, cause);
        user.fails("taquin solve 867254301 --table bad", 2, cause);
        user.fails("taquin table export bad --output bad.c", 2, cause);
    }
    user.fails("taquin table verify missing", 2, "missing");
    for flags in ["867254301 --goal blank-first", "867254301 --metric multi", "'1 2/0 3'", "867254301 --only 1"] {
        user.fails(&format!("taquin solve --table t {flags}"), 2, "it is for --goal '1 2 3/4 5 6/7 8 0'");
    }
}

#[test]
fn a_failed_build_keeps_the_old_file() {
    let user = user_with_table();
    let before = user.read("t");
    user.fails("ulimit -f 8; taquin table build --size 3x3 --goal snail --output t", 2, "t: ");
    user.fails("taquin table build --size 4x4 --memory 100 --output t", 2, "larger --memory");
    user.fails("taquin table build --size 9x9 --output t", 2, "64 cells");
    user.fails("taquin table build --size 4x4 --output missing/t", 2, "missing/t");
    assert!(user.read("t") == before);
    assert_eq!(user.files("."), ["t"]);
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_for_a_build_is_an_error() {
    User::new().fails("ulimit -v 200000; taquin table build --size 4x4 --output t", 2, "not enough memory");
}

#[test]
fn a_build_that_is_killed_leaves_nothing() {
    let user = User::new();
    let mut child = user.start("exec taquin table build --size 4x4 --threads 1 --output t");
    std::thread::sleep(std::time::Duration::from_millis(500));
    child.kill().unwrap();
    Run::of(child).exits(-9);
    assert!(user.files(".").is_empty());
}

#[test]
fn an_export_compiles_to_the_tables_bytes_whatever_its_name() {
    let user = user_with_table();
    user.out("taquin table export t --output '8 *;\".c' && cp 8*.h eight.h");
    let program = "#include <stdio.h>\n#include \"eight.h\"\n\
        int main(void) { return !fwrite(table_8_____bytes, sizeof table_8_____bytes, 1, stdout); }\n";
    user.write("main.c", program);
    user.out("cc -std=c99 -Wall -Wextra -Wpedantic -Werror *.c -o main && ./main > copy");
    assert!(user.read("copy") == user.read("t"));
}

#[test]
fn an_export_spares_the_users_own_files() {
    let user = user_with_table();
    for (own, output) in [("game.h", "game.c"), ("main.c", "main.c")] {
        user.write(own, "mine");
        user.fails(&format!("taquin table export t --output {output}"), 2, own);
        assert_eq!(user.read(own), b"mine");
    }
    assert_eq!(user.files("."), ["game.h", "main.c", "t"]);
    user.out("taquin table export t --output eight.c && taquin table export t --output eight.c");
}
