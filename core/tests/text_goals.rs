//! Named and partial goals.

mod oracle;

use taquin_core::text::{check_goal, keep_only};
use taquin_core::{ANY, Error, Goal, WALL};

fn arranged(name: &str, board: &str) -> Result<Vec<u16>, Error> {
    let (width, board) = oracle::parse(board);
    let mut goal = vec![9; board.len()];
    Goal::from_name(name).unwrap().arrange(width as u16, (board.len() / width) as u16, &board, &mut goal).map(|()| goal)
}

#[test]
fn goals_keep_the_boards_walls_labels_and_blanks() {
    for (name, goal) in [
        ("default", "= 2 2/5 7 =/30 0 0"),
        ("blank-last", "= 2 2/5 7 =/30 0 0"),
        ("blank-first", "= 0 0/2 2 =/5 7 30"),
        ("blank-ends", "= 0 2/2 5 =/7 30 0"),
        ("snake", "= 2 2/7 5 =/30 0 0"),
        ("Snail", "= 2 2/0 0 =/30 7 5"),
    ] {
        assert_eq!(arranged(name, "= 30 0/2 7 =/0 2 5"), Ok(oracle::parse(goal).1), "{name}");
    }
    assert_eq!(arranged("blank-ends", "1 2/3 0"), Err(Error::BadArgument));
    assert_eq!(arranged("default", "1 2/3 4"), Err(Error::NoBlank));
}

#[test]
fn only_the_diamond_with_two_blanks_defaults_to_blank_ends() {
    let board = "= = 2 = =/= 1 0 3 =/4 5 6 7 8/= 9 0 11 =/= = 10 = =";
    assert_eq!(arranged("default", board), arranged("blank-ends", board));
    for other in [board.replace("1 0 3", "1 12 3"), board.replace("= 9", "12 9")] {
        assert_eq!(arranged("default", &other), arranged("blank-last", &other));
    }
}

#[test]
fn the_snail_walks_a_spiral_on_every_rectangle() {
    for (width, height) in (1..12).flat_map(|width| (1..12).map(move |height| (width, height))) {
        let mut walked = vec![0; (width * height) as usize];
        let (mut x, mut y, mut way) = (0, 0, (1, 0));
        for label in 1..width * height {
            walked[(y * width + x) as usize] = label as u16;
            let (next_x, next_y) = (x + way.0, y + way.1);
            let inside = (0..width).contains(&next_x) && (0..height).contains(&next_y);
            if !inside || walked[(next_y * width + next_x) as usize] != 0 {
                way = (-way.1, way.0);
            }
            (x, y) = (x + way.0, y + way.1);
        }
        let mut goal = vec![9; walked.len()];
        Goal::Snail.standard(width as u16, height as u16, &mut goal).unwrap();
        assert_eq!(goal, walked);
    }
}

#[test]
fn a_bare_size_has_two_blanks_only_for_blank_ends() {
    let mut goal = [9; 4];
    for (name, wanted) in
        [(Goal::Default, [1, 2, 3, 0]), (Goal::BlankFirst, [0, 1, 2, 3]), (Goal::BlankEnds, [0, 1, 2, 0])]
    {
        name.standard(2, 2, &mut goal).unwrap();
        assert_eq!(goal, wanted);
    }
    assert_eq!(Goal::Default.standard(3, 2, &mut goal), Err(Error::BufferTooSmall));
}

#[test]
fn the_snake_turns_at_the_end_of_each_row() {
    let mut goal = [0; 16];
    Goal::Snake.standard(4, 4, &mut goal).unwrap();
    assert_eq!(goal, [1, 2, 3, 4, 8, 7, 6, 5, 9, 10, 11, 12, 0, 15, 14, 13]);
}

#[test]
fn only_keeps_what_its_list_names() {
    let whole = [1, 2, 2, 4, WALL, 9, 0, 0];
    let only = |list: &str, shift| {
        let mut goal = whole;
        let result = keep_only(4, &mut goal, list.as_bytes(), shift, &mut [7; 16]).map_err(|fault| fault.to_string());
        assert!(result.is_ok() || goal == whole);
        result.map(|()| goal)
    };
    assert_eq!(only("1-2, 9", 0), Ok([1, 2, 2, ANY, WALL, 9, ANY, ANY]));
    assert_eq!(only("0,4", 0), Ok([ANY, ANY, ANY, 4, WALL, ANY, 0, 0]));
    assert_eq!(only("0,_", 1), Ok([1, ANY, ANY, ANY, WALL, ANY, 0, 0]));
    assert_eq!(only("row", 0), Ok([1, 2, 2, 4, WALL, ANY, ANY, ANY]));
    assert_eq!(only("Column,9", 0), Ok([1, ANY, ANY, ANY, WALL, 9, ANY, ANY]));
    let mut goal = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    keep_only(3, &mut goal, b"fringe", 0, &mut [0; 18]).unwrap();
    assert_eq!(goal, [ANY, 1, 2, 3, ANY, ANY, 6, ANY, ANY]);
    assert_eq!(only("1-99999999999", 0), Err("the goal has no tile 3".to_owned()));
    assert_eq!(only("65535", 0), Err("the goal has no tile 65535".to_owned()));
    for list in ["", ",", "2-1", "1-", "-1", "one", "1.5"] {
        assert!(only(list, 0).unwrap_err().starts_with("cannot read"), "{list}");
    }
}

#[test]
fn a_board_suits_a_partial_goal_if_it_has_what_the_goal_names() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let [board, goal] = [&[0, 1, 2, 3][..], &[0, 1, 2, 3, ANY, ANY]]
            .map(|labels| [(); 4].map(|()| *random.choice(labels).unwrap()));
        let count = |cells: [u16; 4], label| cells.iter().filter(|&&other| other == label).count();
        let lacking = (0..4).find(|&label| count(board, label) < count(goal, label));
        let result = check_goal(2, 2, &board, &goal, 0, &mut [0; 8]);
        assert_eq!(result.is_ok(), board.contains(&0) && lacking.is_none(), "{board:?} {goal:?}");
        if let (Some(tile @ 1..), true) = (lacking, board.contains(&0) && goal.contains(&ANY)) {
            assert!(result.unwrap_err().to_string().contains(&format!("tile {tile}")));
        }
    }
    assert!(check_goal(2, 2, &[0, 1, 2, WALL], &[ANY; 4], 0, &mut [0; 8]).is_err());
}
