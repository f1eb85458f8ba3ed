//! Files with notes, columns, keys and goals.

use crate::oracle;
use crate::user::{User, plain, replay};
use fastrand::Rng;
use serde_json::{Value, json};

/// A known board, with a goal if the file gives it one.
struct Known {
    width: usize,
    board: Vec<u16>,
    goal: Option<Vec<u16>>,
}

/// Where a walk from `start` ends.
fn walk(random: &mut Rng, width: usize, start: &[u16]) -> Vec<u16> {
    (0..random.usize(1..30))
        .fold(start.to_vec(), |board, _| oracle::replay(width, &board, random.choice(oracle::moves(width, &board))))
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn spell(style: usize, width: usize, cells: &[u16]) -> String {
    let flat = |mark| cells.iter().map(u16::to_string).collect::<Vec<_>>().join(mark);
    match style {
        0 => plain(width, cells),
        1 => flat(" "),
        2 => flat(","),
        3 => flat("-"),
        4 => cells.iter().map(|label| format!("{label:x}")).collect(),
        5 => json!(cells).to_string(),
        _ => json!(cells.chunks(width).collect::<Vec<_>>()).to_string(),
    }
}

const NOTES: [&str; 8] =
    ["easy", "very hard", "level 3", "takes 12 moves", "第二", "p7", "from 2024-01-05", "x marks it"];

fn as_text(random: &mut Rng, known: &[Known]) -> String {
    let (style, is_grid) = (random.usize(..7), random.u8(..4) == 0);
    let dress = pick(
        random,
        &[
            "B",
            "B N",
            "N B",
            "N: B",
            "B (N)",
            "B # N",
            "I B",
            "I. B",
            "I) B",
            "puzzle = \"B\"",
            "N\nB",
            "B - N",
            "B\tI",
            "I B N",
        ],
    );
    let mut text = pick(random, &["", "", "My boards\n\n", "C\n"]).replace('C', &known.len().to_string());
    for (Known { width, board, goal }, index) in known.iter().zip(1..) {
        let spell =
            |cells| if is_grid { plain(*width, cells).replace('/', "\n") + "\n" } else { spell(style, *width, cells) };
        let dress = if is_grid { pick(random, &["B", "N\nB", "Start:\nB"]) } else { dress };
        text += &dress.replace('N', pick(random, &NOTES)).replace('I', &index.to_string()).replace(
            'B',
            &match goal {
                Some(goal) if is_grid => format!("{}Goal state:\n{}", spell(board), spell(goal)),
                Some(goal) => format!("{} -> {}", spell(board), spell(goal)),
                None => spell(board),
            },
        );
        text += "\n";
    }
    text
}

fn as_table(random: &mut Rng, known: &[Known]) -> String {
    let (style, delimiter, has_goals) = (random.usize(..7), pick(random, &[",", ";", "\t"]), known[0].goal.is_some());
    let mut columns = vec![pick(random, &["board", "Start", "initial state", "x"])];
    columns.extend(["id", "name", "length", "seconds"].into_iter().filter(|_| random.bool()));
    columns.extend(has_goals.then_some("goal"));
    random.shuffle(&mut columns);
    let mut text = pick(random, &["", "Results of the run\n", "Results,,\n,,\n"]).replace(',', delimiter);
    if has_goals || random.u8(..4) > 0 {
        text += &(columns.join(delimiter) + "\n");
    }
    for (Known { width, board, goal }, index) in known.iter().zip(1..) {
        let cell = |column: &&str| match *column {
            "id" => index.to_string(),
            "name" => pick(random, &NOTES).to_owned(),
            "length" => random.u8(..40).to_string(),
            "seconds" => random.f64().to_string(),
            "goal" => spell(style, *width, goal.as_ref().unwrap()),
            _ => spell(style, *width, board),
        };
        let quote = |cell: String| if cell.contains(delimiter) { format!("\"{cell}\"") } else { cell };
        text += &(columns.iter().map(cell).map(quote).collect::<Vec<_>>().join(delimiter) + "\n");
    }
    text
}

fn as_json(random: &mut Rng, known: &[Known]) -> String {
    let (style, key) = (random.usize(..7), pick(random, &["board", "start", "tiles", "a"]));
    let value = |width, cells: &[u16]| match spell(style, width, cells) {
        list if style > 4 => serde_json::from_str(&list).unwrap(),
        text => Value::from(text),
    };
    let record = |(Known { width, board, goal }, index): (&Known, usize)| {
        let mut record =
            json!({ key: value(*width, board), "id": index, "note": pick(random, &NOTES), "width": width });
        goal.iter().for_each(|goal| record["goal"] = value(*width, goal));
        record
    };
    let records: Vec<_> = known.iter().zip(0..).map(record).collect();
    match random.u8(..3) {
        0 => records.iter().map(|record| format!("{record}\n")).collect(),
        1 => format!("{:#}", json!(records)),
        _ => json!({ "about": { "version": 2 }, "levels": records }).to_string(),
    }
}

#[test]
fn dressed_boards_get_the_right_answers_or_a_refusal() {
    let (user, mut random, mut files) = (User::new(), Rng::with_seed(1), Vec::new());
    for number in 0..1500 {
        let (width, has_goals) = (random.usize(3..5), random.u8(..3) == 0);
        let count = random.usize(1..12);
        let deal = |_| {
            let ordered = oracle::ordered(width * width);
            let goal = has_goals.then(|| oracle::shuffled(&mut random, &ordered));
            Known { width, board: walk(&mut random, width, goal.as_ref().unwrap_or(&ordered)), goal }
        };
        let known: Vec<_> = (0..count).map(deal).collect();
        let text = [as_text, as_text, as_table, as_json][number % 4](&mut random, &known);
        user.write(&format!("f{number}"), text.replace('\n', pick(&mut random, &["\n", "\r\n"])));
        files.push((text, known));
    }
    let (answers, mut refused) = (user.run("taquin solve f* --json --threads 1").json(), Vec::new());
    for (number, (text, known)) in files.iter().enumerate() {
        let name = format!("f{number}");
        let own: Vec<_> = answers.iter().filter(|answer| answer["file"] == name).collect();
        if let Some(refusal) = own.iter().find(|answer| answer["status"] == "invalid") {
            refused.push(format!("{}\n{text}", refusal["error"]));
            continue;
        }
        assert_eq!(own.len(), known.len(), "{text}");
        for (Known { width, board, goal }, answer) in known.iter().zip(own) {
            let goal = goal.clone().unwrap_or_else(|| oracle::ordered(width * width));
            assert_eq!(answer["status"], "solved", "{text}");
            replay(&plain(*width, board), &plain(*width, &goal), answer);
        }
    }
    assert!(refused.len() < files.len() / 10, "{} refused:\n{}", refused.len(), refused.join("\n"));
}

/// A board with something that the reader must use or refuse, under a name that it may or may not know.
fn dress_a_setting(random: &mut Rng) -> (String, Known) {
    let kind = random.usize(..4);
    let width = if kind == 2 { [2, 8][random.usize(..2)] } else { 3 };
    let ordered = oracle::ordered(if kind == 2 { 16 } else { 9 });
    let goal = (kind == 0).then(|| oracle::shuffled(random, &ordered));
    let board = (0..12).fold(goal.clone().unwrap_or(ordered), |board, _| {
        oracle::replay(width, &board, random.choice(oracle::moves(width, &board)))
    });
    let style = random.usize(..7);
    let mut name = pick(random, &["board", "Start", "initial_state", "Estado inicial", "Anfang"]);
    let (cells, setting) = match kind {
        0 => {
            let names = [
                "goal",
                "Goal state",
                "goal_matrix",
                "targetLayout",
                "Final",
                "final_state",
                "solution",
                "Expected",
                "Estado objetivo",
                "Zielzustand",
                "目标",
                "wanted",
                "To",
            ];
            name = if name == "board" { "start" } else { name };
            (spell(style, 3, &board), Some((pick(random, &names), spell(style, 3, goal.as_ref().unwrap()))))
        }
        // The tiles count from 0, and 8 is the blank.
        1 => {
            let lowered: Vec<_> = board.iter().map(|label| (label + 8) % 9).collect();
            let names = ["blank", "empty", "blank_tile", "emptyValue", "hole"];
            (spell(style, 3, &lowered), Some((pick(random, &names), "8".to_owned())))
        }
        2 => {
            let height = 16 / width;
            let settings = [
                ("width", width.to_string()),
                ("rowCount", height.to_string()),
                ("n_cols", width.to_string()),
                ("tiles per row", width.to_string()),
                ("shape", format!("{height}x{width}")),
                ("dimensions", format!("{height} by {width}")),
                ("note", format!("{width}x{height} board")),
            ];
            (spell(random.usize(1..3), width, &board), random.choice(settings))
        }
        _ => {
            name = pick(random, &["tile_positions", "positions", "Position of each tile", "tileLocations", "coords"]);
            let cells: Vec<_> =
                (0..9).map(|tile| board.iter().position(|&label| label == tile).unwrap() as u16).collect();
            (spell(style, 3, &cells), None)
        }
    };
    let mut fields: Vec<_> = [(name, cells)].into_iter().chain(setting).collect();
    if kind > 0 {
        random.shuffle(&mut fields);
    }
    let each = |form: &str| -> Vec<_> {
        fields.iter().map(|(name, text)| form.replace('N', name).replace('@', text)).collect()
    };
    let text = match random.usize(..6) {
        0 => format!("id,{}\n1,{}\n", each("N").join(","), each("\"@\"").join(",")),
        1 => format!("{{{}}}", each("\"N\": \"@\"").join(", ")),
        2 => each("N: @\n").concat(),
        3 => each("N = @\n").concat(),
        4 if matches!(kind, 0 | 3) => each("# N\n@\n\n").concat(),
        _ if kind == 0 => each("@ (N)\n").concat(),
        _ => fields
            .iter()
            .map(|(key, text)| if *key == name { format!("{key}:\n{text}\n") } else { format!("# {key} {text}\n") })
            .collect(),
    };
    (text, Known { width, board, goal })
}

#[test]
fn a_goal_a_blank_a_shape_or_positions_are_used_or_refused() {
    let (user, mut random) = (User::new(), Rng::with_seed(3));
    let files: Vec<_> = (0..1500).map(|_| dress_a_setting(&mut random)).collect();
    files.iter().enumerate().for_each(|(number, (text, _))| user.write(&format!("f{number}"), text));
    let answers = user.run("taquin solve f* --json --threads 1 --limit 12").json();
    let (mut used, mut wrong) = (0, Vec::new());
    for (number, (text, Known { width, board, goal })) in files.iter().enumerate() {
        let name = format!("f{number}");
        let own: Vec<_> = answers.iter().filter(|answer| answer["file"] == name).collect();
        let goal = goal.clone().unwrap_or_else(|| oracle::ordered(board.len()));
        match own[..] {
            [only] if only["status"] == "solved" => {
                replay(&plain(*width, board), &plain(*width, &goal), only);
                used += 1;
            }
            [_, ..] if own.iter().all(|answer| answer["status"] == "invalid") => {}
            _ => wrong.push(text.as_str()),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(used > 100, "{used}");
}

#[test]
fn each_refused_field_has_a_flag_that_settles_it() {
    for (text, words, flags, length) in [
        (
            r#"{"board": "413726058", "solution": "413726580"}"#,
            "'solution' may hold the goal",
            "--goal-column solution",
            2,
        ),
        (r#"{"board": "413726058", "solution": "413726580"}"#, "--ignore-unused", "--ignore-unused", 6),
        (r#"{"board": "413726058", "result": {"grid": "413726580"}}"#, "'result'", "--ignore-unused", 6),
        (
            r#"{"board": "812043765", "goal_type": "round"}"#,
            "'goal_type' on line 1 speaks of a goal",
            "--goal snail",
            5,
        ),
        (r#"{"config": {"blank": 8}, "boards": [{"tiles": "302615847"}]}"#, "the blank", "--blank 8", 6),
        ("id,start,goal\n1,413726058,\n", "'goal' on line 2 speaks of a goal", "--goal blank-last", 6),
        ("id,start,end\n1,413726058,\n", "'end' speaks of a goal", "--goal blank-last", 6),
        (r#"{"size": {"width": 4}, "tiles": [0, 1, 2, 3]}"#, "speaks of a shape", "--size 4x1", 3),
        ("leveys,korkeus,ruudut\n8,2,1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8\n", "speaks of a shape", "--size 8x2", 1),
        ("a,b\n413726058,413726580\n", "--goal-column", "--goal-column 2", 2),
        ("board,label\n413726058,413726580\n", "'label' may hold the goal", "--goal-column label", 2),
        ("board,steps\n413726058,413/726/580\n", "'steps' may hold the goal", "--goal-column steps", 2),
        ("a,b\n413726058,413726580\n", "--column", "--pairs", 2),
        ("id,tile_positions\n1,6 1 4 2 0 7 5 3 8\n", "--positions", "--positions", 6),
        ("# blank: 8\nid,board\n1,302615847\n", "'blank:' on line 1", "--blank 8", 6),
    ] {
        let user = User::new();
        user.write("boards", text);
        user.fails("taquin solve boards", 2, words);
        assert_eq!(results(text, flags)[0][2], length, "{text}");
    }
    let user = User::new();
    user.write("boards", "start,target\n413726058,3.65E+08\n413726058,41372658\n");
    user.fails("taquin solve boards", 2, "boards:2: the goal in 'target': a spreadsheet has rounded it");
    user.fails("taquin solve boards", 2, "boards:3: the goal in 'target': ");
}

#[test]
fn check_and_shorten_answer_each_record() {
    let user = User::new();
    user.write(
        "tries.csv",
        "id,board,length,moves\na,123456078,2,4D 4U 7L 8L\nb,123456078,2,7 left\nc,123456078,2,8L\n",
    );
    let run = user.run("taquin check tries.csv --json").exits(1);
    let found: Vec<_> = run.json().iter().map(|row| json!([row["id"], row["status"], row["length"]])).collect();
    assert_eq!(json!(found), json!([["a", "solved", 4], ["b", "unsolved", 1], ["c", "illegal", 0]]));
    assert!(user.run("taquin check tries.csv --csv").out.contains("\ntries.csv,3,b,unsolved,1,1 2 3/4 5 6/7 0 8,"));
    let found = user.run("taquin shorten tries.csv --json").exits(2).json();
    assert_eq!(json!([found[0]["length"], found[1]["status"], found[2]["status"]]), json!([2, "invalid", "invalid"]));

    user.write("tries", r#"{"board": "123456078", "moves": [[7, 6], [8, 7]], "answer": ["R", "R"]}"#);
    user.fails("taquin check tries", 2, "--moves-column");
    assert_eq!(user.out("taquin check tries --moves-column moves"), "tries:1: solved in 2 moves\n");
    assert_eq!(user.out("taquin check tries --moves-column answer --notation blank"), "tries:1: solved in 2 moves\n");
    user.fails("taquin check 123456078", 2, "this board has no moves");
}

/// Each answer's line, id, and length or else status.
fn results(text: &str, flags: &str) -> Value {
    let user = User::new();
    user.write("boards", text);
    let result =
        |answer: &Value| json!([answer["line"], answer["id"], answer.get("length").unwrap_or(&answer["status"])]);
    user.run(&format!("taquin solve boards --json {flags}")).json().iter().map(result).collect()
}

#[test]
fn every_row_is_answered_with_its_line_and_id() {
    let text = "Boards\r\n\r\nname;start;length\r\na;413726058;6\r\n\r\nb;\"8 6 7\r\n2 5 4\r\n3 0 1\";31\r\nc;;1\r\nd;41372605;1\r\n";
    assert_eq!(results(text, ""), json!([[4, "a", 6], [6, "b", 31], [9, "c", "invalid"], [10, "d", "invalid"]]));
    let text = ",0,1,2,3,4,5,6,7,8,cost\n0,4,1,3,7,2,6,0,5,8,6\n";
    assert_eq!(results(&text.replace(",cost", "").replace(",6\n", "\n"), ""), json!([[2, "0", 6]]));
    assert_eq!(results("t4,t3,id,t2,t1\n3,0,p,2,1\n", ""), json!([[2, "p", 1]]));
    assert_eq!(results("```\nname,board\n\"a\nb\",413726058\n```\n", ""), json!([[3, "a\nb", 6]]));
    assert_eq!(results("Saved 2024-01-05\n{\"id\": 7, \"a\": \"413726058\"}\n", ""), json!([[2, 7, 6]]));
    assert_eq!(results("Goal: 413726580\nname,board\na,413726058\n", ""), json!([[3, null, 2]]));
    assert_eq!(results("t1,t2,t3,t4,cost,id\n1,2,0,3,1,p\n", ""), json!([[2, "p", 1]]));
    assert_eq!(results("id,board,note\n1,413726058,\"5\n2,867254301,x\n", ""), json!([[2, null, "invalid"]]));
    let text = "[\n {\"id\": 7, \"board\": \"413726058\"},\n {\"name\": \"none\"},\n {\"tiles\": [0, 1, 2, 3], \"width\": 4}\n]";
    assert_eq!(results(text, ""), json!([[2, 7, 6], [3, "none", "invalid"], [4, null, 3]]));
    let text = "{\"board\": \"812043765\", \"goal\": \"snail\"}\n{\"board\": [1, 2,\n{\"board\": [1, 2, 0, 3],}\n";
    assert_eq!(results(text, ""), json!([[1, null, 5], [2, null, "invalid"], [3, null, 1]]));
}

#[test]
fn column_settles_which_field_is_the_board() {
    let (table, records) =
        ("before,after\n413726058,867254301\n4137,123456708\n", r#"{"a": "413726058", "b": "867254301"}"#);
    assert_eq!(results(table, ""), json!([[2, null, "invalid"], [3, null, "invalid"]]));
    assert_eq!(results(records, ""), json!([[1, null, "invalid"]]));
    assert_eq!(results(records, "--column b"), json!([[1, null, 31]]));
    for column in ["After", "2"] {
        let found = results(table, &format!("--column {column}"));
        assert_eq!([&found[0][2], &found[1][2]], [31, 1]);
    }
    assert_eq!(results("413726058,867254301\n", "--column 1"), json!([[1, null, 6]]));
    for column in ["c", "0", "3"] {
        assert_eq!(results(table, &format!("--column {column}")), json!([[1, null, "invalid"]]));
    }
}

#[test]
fn csv_output_keeps_users_text_as_text() {
    let user = User::new();
    user.write("=b", "id,board\n=1+1,123456708\n\"a,\"\"b\",123456780\n x;@y,12\n");
    let out = user.run("taquin solve =b --csv").exits(2).out;
    let rows: Vec<_> = csv::Reader::from_reader(out.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows[0].iter().take(8).collect::<Vec<_>>(), ["'=b", "2", "'=1+1", "solved", "1", "true", "1", "8L"]);
    assert_eq!([&rows[1][2], &rows[2][2], &rows[2][3], &rows[2][10][..4]], ["a,\"b", "x;'@y", "invalid", "'=b:"]);
}

#[test]
fn skipped_lines_are_counted() {
    let user = User::new();
    user.write("boards", "My boards\n413726058\nand one more:\n1 2 3/4 5 6/7 0 8\nThe end");
    user.fails("taquin solve boards", 0, "3 lines skipped");
    user.fails(
        "taquin solve boards --skipped",
        0,
        "boards:3: skipped: and one more:\ntaquin: boards:5: skipped: The end",
    );
}

#[test]
fn goals_that_differ_by_their_labels_share_a_table() {
    let (user, mut random) = (User::new(), Rng::with_seed(2));
    let pair = |_| {
        let goal = [oracle::shuffled(&mut random, &[1, 2, 3, 4, 5, 6, 7, 8]), vec![0]].concat();
        format!("{} -> {}\n", plain(3, &oracle::shuffled(&mut random, &goal)), plain(3, &goal))
    };
    user.write("pairs", (0..10_000).map(pair).collect::<String>());
    assert_eq!(user.json("taquin solve pairs --json").len(), 10_000);
    assert!(matches!(user.files("cache").len(), 1..=2));
}
