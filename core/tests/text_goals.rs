//! The named goals.

mod oracle;

use taquin_core::{Error, Goal};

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
