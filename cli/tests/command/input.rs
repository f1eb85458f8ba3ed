use crate::user::User;

#[test]
fn a_bad_board_is_named_by_its_line_and_the_others_are_solved() {
    let user = User::new();
    user.write("a\"b.txt", "1 2/0 3\n1 2 3/4 5 5/7 8 0\n1 2/3 0\n");
    let run = user.run("taquin solve --json 'a\"b.txt' missing.txt").exits(2);
    let statuses: Vec<_> = run.json().iter().map(|answer| answer["status"].clone()).collect();
    assert_eq!(statuses, ["solved", "invalid", "solved", "invalid"]);
    assert!(run.json()[1]["error"].as_str().unwrap().starts_with("a\"b.txt:2: tile 5 appears twice"));
    assert!(run.err.contains("missing.txt: no such file"), "{}", run.err);
}

#[test]
fn utf_16_of_either_order_reads_as_utf_8_does() {
    let user = User::new();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        user.write(
            "board",
            "\u{FEFF}Niveau é\r\n4\t1\t3\r\n7\t2\t6\r\n0\t5\t8".encode_utf16().flat_map(order).collect::<Vec<_>>(),
        );
        assert_eq!(user.json("taquin solve --json < board")[0]["length"], 6);
    }
}

#[test]
fn an_index_before_a_board_is_its_id() {
    let user = User::new();
    user.write("boards", "7 4 1 3 7 2 6 0 5 8\n8 1 2 3 4 5 6 0 7 8 -> 1 2 3/4 5 6/7 0 8\n1 2/0 3\n");
    let ids: Vec<_> = user.json("taquin solve boards --json").iter().map(|answer| answer["id"].as_u64()).collect();
    assert_eq!(ids, [Some(7), Some(8), None]);
}

#[test]
fn a_board_without_quotes_is_one_board() {
    assert_eq!(User::new().out("taquin solve 1 2 3/4 5 6/7 0 8"), "1 move, shortest: 8L\n");
}

#[test]
fn tiles_keep_the_users_labels_beside_a_named_blank() {
    let user = User::new();
    assert_eq!(user.out("taquin solve --blank -1 '0 1/-1 2'"), "1 move, shortest: 2L\n");
    assert_eq!(user.out("taquin scramble --blank -1 --goal '0 1 -1/' --distance 1"), "0 -1 1/\n");
}

#[test]
fn a_header_that_could_be_a_board_needs_a_flag() {
    let user = User::new();
    user.write("boards.csv", "0,1,2,3,4,5,6,7,8\n4,1,3,7,2,6,0,5,8\n");
    user.fails("taquin solve boards.csv", 2, "boards.csv:1: this may be a header or a board");
    assert_eq!(user.json("taquin solve boards.csv --json --header").len(), 1);
    assert_eq!(user.json("taquin solve boards.csv --json --no-header").len(), 2);
    assert_eq!(user.json("head -1 boards.csv | taquin solve --json").len(), 1);
}

#[test]
fn the_summary_names_the_goal_that_was_assumed() {
    let user = User::new();
    user.fails(
        "taquin solve 413726058 413726580",
        0,
        "assumed the goal blank-last; if each board is followed by its goal",
    );
    assert!(user.run("taquin solve 413726058 '1 2/0 3'").err.ends_with("assumed the goal blank-last\n"));
    assert!(!user.run("taquin solve 413726058 413726580 --goal blank-last").err.contains("assumed"));
    assert_eq!(user.out("printf '413726058\\n413726580' | taquin solve --pairs"), "2 moves, shortest: 5L 8L\n");
}

#[test]
fn a_named_goal_allows_any_labels() {
    let user = User::new();
    assert_eq!(user.out("taquin solve '1 1 1/2 2 2/3 0 3' --goal blank-last"), "1 move, shortest: 3L\n");
    assert_eq!(user.out("taquin solve '10 20/0 30' --goal blank-last"), "1 move, shortest: 30L\n");
    user.fails("taquin solve '10 20/0 30'", 2, "tile 1 is missing");
}

#[test]
fn bad_input_names_its_cause() {
    for (script, cause) in [
        ("taquin solve < /dev/null", "no board found"),
        ("taquin solve .", ".: "),
        ("taquin solve '1 2 3 0 5 4'", "--size"),
        ("taquin solve 413726058 --goal spiral", "no such goal"),
        ("taquin solve 413726058 --goal blank-ends", "two or more blanks"),
        ("taquin solve 413726058 --goal '1 2/3 0'", "board: "),
        ("taquin solve 413726058 --blank 'a b'", "--blank"),
        ("taquin solve 413726058 --time soon", "--time"),
        ("taquin solve 413726058 --threads 0", "--threads"),
        ("taquin scramble", "--size"),
        ("taquin scramble --size 256x2", "255"),
        ("taquin census --size 4x3 --memory 1M", "needs"),
        ("taquin census --size 9x9", "too many boards"),
        ("TAQUIN_CACHE_LIMIT=lots taquin cache list", "TAQUIN_CACHE_LIMIT"),
    ] {
        User::new().fails(script, 2, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_is_refused_in_little_memory() {
    let user = User::new();
    for (text, cause) in [
        ("1 ".repeat(1 << 20), "limit"),
        ("[".repeat(1 << 20), "nested"),
        (format!("1 2/0 {}", "9".repeat(1 << 20)), "text:1"),
        ("1 2/0 65535".to_owned(), "largest label"),
        ((0..256).map(|label| format!("{label}/")).collect(), "255"),
    ] {
        user.write("text", text);
        user.fails("ulimit -v 1048576; taquin solve text --threads 2", 2, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_an_error() {
    User::new().fails("taquin solve 413726058 > /dev/full", 2, "cannot write the output");
}
