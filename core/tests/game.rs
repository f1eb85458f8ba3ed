//! The calls for games, against exhaustive search.

mod oracle;

use oracle::{Board, WALL, ordered, parse};
use std::collections::{BTreeMap, HashSet};
use taquin_core::small::{is_solvable, is_solved, push, scramble, walk};
use taquin_core::{ANY, Error, Move};

fn agrees(goal: &[u16], board: &[u16]) -> bool {
    goal.iter().zip(board).all(|(&wanted, &label)| wanted == ANY || wanted == label)
}

fn sides(width: usize, board: &[u16]) -> (u16, u16) {
    (width as u16, (board.len() / width) as u16)
}

/// A small rectangle's width, a solved board and its goal. Labels may be far apart, repeat, or be left to `?`.
fn random_case(random: &mut fastrand::Rng) -> (usize, Board, Board) {
    let (width, cells) = [(2, 4), (2, 6), (3, 6)][random.usize(..3)];
    let spread = [1, 1, 3, 255, 13_106][random.usize(..5)];
    let mut solved: Board = ordered(cells).iter().map(|&label| label * spread).collect();
    while random.u8(..4) == 0 {
        solved[random.usize(..cells - 1)] = solved[random.usize(..cells)];
    }
    random.shuffle(&mut solved);
    let mut goal = solved.clone();
    for _ in 0..[0, 0, 1, 2, 2, 2, 3, 5][random.usize(..8)] {
        goal[random.usize(..cells)] = ANY;
    }
    (width, solved, goal)
}

fn is_trivial(goal: &[u16]) -> bool {
    goal.iter().all(|&label| label == 0) || goal.iter().all(|&label| label == ANY)
}

#[test]
fn a_free_cell_of_the_goal_takes_any_tile() {
    let first_row = [1, 2, 3, ANY, ANY, ANY, ANY, ANY, ANY];
    assert_eq!(is_solved(Some(&first_row), &[1, 2, 3, 8, 7, 6, 5, 4, 0]), Ok(true));
    assert_eq!(is_solved(Some(&first_row), &[1, 3, 2, 8, 7, 6, 5, 4, 0]), Ok(false));
    assert_eq!(is_solved(Some(&first_row), &[1, 2, 3, 8, WALL, 6, 5, 4, 0]), Ok(false));
    assert_eq!(is_solved(Some(&first_row), &first_row), Err(Error::BoardMismatch));
    assert_eq!(is_solved(None, &ordered(6)), Ok(true));

    let mut board = [0; 9];
    scramble(3, 3, Some(&first_row), 1, &mut board).unwrap();
    board.sort();
    assert_eq!(board, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_board_is_solvable_if_it_reaches_any_solved_board() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut unsolvable_partial = 0;
    for _ in 0..3000 {
        let (width, solved, goal) = random_case(&mut random);
        let board = oracle::shuffled(&mut random, &solved);
        let expected = oracle::distances(width, &board).keys().any(|reached| agrees(&goal, reached));
        let (width, height) = sides(width, &goal);
        assert_eq!(is_solvable(width, height, Some(&goal), &board), Ok(expected), "{width}: {board:?} -> {goal:?}");
        unsolvable_partial += u32::from(!expected && goal.contains(&ANY));
    }
    assert!(unsolvable_partial > 100, "{unsolvable_partial}");
}

#[test]
fn exchanging_two_tiles_spoils_a_board_of_any_size() {
    let mut random = fastrand::Rng::with_seed(2);
    for (width, height) in [(4, 4), (5, 3), (2, 200), (40, 30), (255, 255)] {
        let mut board = vec![0; usize::from(width * height)];
        scramble(width, height, None, random.u64(..), &mut board).unwrap();
        assert_eq!(is_solvable(width, height, None, &board), Ok(true));
        let first = if board[..2].contains(&0) { 2 } else { 0 };
        board.swap(first, first + 1);
        assert_eq!(is_solvable(width, height, None, &board), Ok(false));
    }
}

#[test]
fn a_board_without_the_goals_tiles_gets_no_verdict() {
    for board in [[1, 2, 2, 0], [1, 2, 4, 0], [1, 2, 0, 0], [1, 2, 3, 4], [1, 2, WALL, 0], [1, 2, ANY, 0]] {
        assert_eq!(is_solvable(2, 2, None, &board), Err(Error::BoardMismatch));
    }
    for board in [[2, 3, 4, 0], [1, 2, 3, 4], [1, 2, WALL, 0], [1, 2, ANY, 0]] {
        assert_eq!(is_solvable(2, 2, Some(&[1, ANY, ANY, ANY]), &board), Err(Error::BoardMismatch));
    }
}

#[test]
fn other_puzzles_than_rectangles_are_refused() {
    for (width, goal, error) in [
        (2, [1, 2, WALL, 0], Error::BadArgument),
        (4, [1, 2, 3, 0], Error::BadArgument),
        (2, [1, 2, 3, 4], Error::NoBlank),
        (3, [1, 2, 3, 0], Error::BadSize),
    ] {
        let height = 4 / width;
        assert_eq!(scramble(width, height, Some(&goal), 1, &mut [0; 4]), Err(error));
        assert_eq!(walk(width, height, Some(&goal), 5, 1, &mut [0; 4], None), Err(error));
        assert_eq!(is_solvable(width, height, Some(&goal), &goal), Err(error));
    }
    for solved_by_all in [[0; 4], [ANY; 4]] {
        assert_eq!(scramble(2, 2, Some(&solved_by_all), 1, &mut [0; 4]), Err(Error::BadArgument));
        assert_eq!(walk(2, 2, Some(&solved_by_all), 5, 1, &mut [0; 4], None), Err(Error::BadArgument));
    }
    assert_eq!(walk(2, 2, None, 5, 1, &mut [0; 4], Some(&mut [Move::default(); 4])), Err(Error::BufferTooSmall));
}

#[test]
fn scrambles_are_uniform_over_the_unsolved_boards_that_can_be_solved() {
    for text in ["1 2/3 0", "0 1/2 3/4 5", "1 1/0 2", "0 0/1 2", "0 1/2 0"] {
        let (width, goal) = parse(text);
        let unsolved = oracle::distances(width, &goal).into_keys().filter(|board| *board != goal);
        let mut counts: BTreeMap<Board, u32> = unsolved.map(|board| (board, 0)).collect();
        let (width, height) = sides(width, &goal);
        for seed in 0..200 * counts.len() as u64 {
            let mut board = goal.clone();
            scramble(width, height, Some(&goal), seed, &mut board).unwrap();
            *counts.get_mut(&board).unwrap() += 1;
        }
        assert!(counts.values().all(|count| (140..260).contains(count)), "{text}: {counts:?}");
    }
}

#[test]
fn a_scramble_can_be_solved_and_is_not() {
    let mut random = fastrand::Rng::with_seed(3);
    for seed in 0..1000 {
        let (width, mut board, goal) = random_case(&mut random);
        if !is_trivial(&goal) {
            scramble(width as u16, sides(width, &goal).1, Some(&goal), seed, &mut board).unwrap();
            assert!(!agrees(&goal, &board) && !board.contains(&ANY));
            assert!(oracle::distances(width, &board).keys().any(|reached| agrees(&goal, reached)));
        }
    }
}

#[test]
fn a_seed_keeps_its_boards() {
    let mut board = [0; 9];
    scramble(3, 3, None, 2024, &mut board).unwrap();
    assert_eq!(board, [6, 4, 5, 1, 7, 3, 2, 0, 8]);
    walk(3, 3, None, 20, 2024, &mut board, None).unwrap();
    assert_eq!(board, [7, 4, 8, 3, 0, 1, 5, 6, 2]);
}

#[test]
fn a_push_is_a_straight_run_of_legal_moves() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let (width, start) = oracle::random_puzzle(&mut random, 12);
        let mut pushed = BTreeMap::new();
        for (first, blank) in oracle::moves(width, &start) {
            let mut board = start.clone();
            let mut step = (first, blank);
            while oracle::moves(width, &board).contains(&step) {
                board = oracle::replay(width, &board, [step]);
                pushed.insert((step.0, blank), board.clone());
                step = (step.0.wrapping_add(first.wrapping_sub(blank)), step.0);
            }
        }
        let (width, height) = sides(width, &start);
        let cells = || (0..=width * height).chain([u16::MAX]);
        for (source, target) in cells().flat_map(|source| cells().map(move |target| (source, target))) {
            let mut board = start.clone();
            let result = push(width, height, &mut board, Move { source, target });
            match pushed.get(&(source, target)) {
                Some(after) => assert_eq!((result, &board), (Ok(()), after)),
                None => assert_eq!((result, &board), (Err(Error::IllegalMove), &start)),
            }
        }
    }
}

#[test]
fn a_walks_moves_solve_its_board() {
    let mut random = fastrand::Rng::with_seed(5);
    for seed in 0..5000 {
        let (width, mut board, goal) = random_case(&mut random);
        if is_trivial(&goal) {
            continue;
        }
        let height = sides(width, &goal).1;
        let steps = random.u32(..26);
        let mut moves = vec![Move::default(); steps as usize];
        let mut alone = board.clone();
        walk(width as u16, height, Some(&goal), steps, seed, &mut board, Some(&mut moves)).unwrap();
        walk(width as u16, height, Some(&goal), steps, seed, &mut alone, None).unwrap();
        assert_eq!(board, alone);
        assert!(agrees(&goal, &oracle::replay(width, &board, moves.iter().map(|step| (step.source, step.target)))));
        assert!(!board.contains(&ANY));
        if steps > 0 && (steps > 8 || !goal.contains(&ANY)) {
            assert!(!agrees(&goal, &board), "{width}: {steps} steps from {goal:?}");
        }
    }
}

/// IDA* with the Manhattan distance, to the goal with the blank last.
fn shortest(side: usize, board: &mut [u16]) -> usize {
    fn gap(side: usize, cell: usize, label: u16) -> usize {
        let home = usize::from(label) - 1;
        (cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side)
    }
    fn solves(side: usize, board: &mut [u16], [blank, last]: [usize; 2], estimate: usize, left: usize) -> bool {
        if estimate == 0 || estimate > left {
            return estimate == 0;
        }
        let across = [blank.wrapping_sub(1), blank + 1].into_iter().filter(|cell| cell / side == blank / side);
        across.chain([blank.wrapping_sub(side), blank + side]).filter(|&cell| cell < side * side && cell != last).any(
            |cell| {
                let estimate = estimate + gap(side, blank, board[cell]) - gap(side, cell, board[cell]);
                board.swap(cell, blank);
                let found = solves(side, board, [cell, blank], estimate, left - 1);
                board.swap(cell, blank);
                found
            },
        )
    }
    let blank = board.iter().position(|&label| label == 0).unwrap();
    let estimate = (0..board.len()).filter(|&cell| cell != blank).map(|cell| gap(side, cell, board[cell])).sum();
    (estimate..).step_by(2).find(|&bound| solves(side, board, [blank, blank], estimate, bound)).unwrap()
}

#[test]
fn walks_differ_and_need_nine_tenths_of_their_steps() {
    const BOARDS: usize = 100;
    for (side, steps) in [(4, 20), (4, 40), (5, 40), (5, 60)] {
        let mut boards = HashSet::new();
        let mut total = 0;
        for seed in 0..BOARDS as u64 {
            let mut board = ordered(side * side);
            walk(side as u16, side as u16, None, steps as u32, seed, &mut board, None).unwrap();
            total += shortest(side, &mut board);
            boards.insert(board);
        }
        println!("{side}x{side}, {steps} steps: {} moves", total as f64 / BOARDS as f64);
        assert!(10 * total >= 9 * steps * BOARDS, "{total}");
        assert!(boards.len() >= BOARDS - 2, "{}", boards.len());
    }
}
