//! The small jobs, against exhaustive search.

mod oracle;
mod support;

use oracle::{Board, WALL, ordered, parse};
use support::{assert_solves, build, memory, puzzle, random_table, sample, table};
use taquin_core::small::{Guide, anytime_guide, shortest_guide, simple_guide, solve_exact};
use taquin_core::{Error, Metric, Move, Outcome, Plan};

const GOALS: [&str; 5] = ["1 2/3 0", "1 2 3/4 0 5", "1 2/3 4/0 5/6 7", "0 7 6 5/4 3 2 1", "1 1 2/3 0 3/4 5 6"];

fn exact(goal: &str) -> &'static [u8] {
    let (width, goal) = parse(goal);
    table(puzzle(width, &goal), 64 << 10).bytes()
}

#[test]
fn an_exact_table_gives_shortest_solutions_and_knows_the_unsolvable() {
    let mut random = fastrand::Rng::with_seed(1);
    for text in GOALS {
        let ((width, goal), bytes) = (parse(text), exact(text));
        let (distances, mut moves) = (oracle::distances(width, &goal), [Move::default(); 64]);
        for board in (0..300).map(|_| oracle::shuffled(&mut random, &goal)) {
            let (outcome, length) = solve_exact(bytes, &board, &mut moves).unwrap();
            assert_eq!((outcome == Outcome::Solved).then_some(length as u32), distances.get(&board).copied());
            if outcome == Outcome::Solved {
                assert_solves(puzzle(width, &goal), &board, &moves[..length]);
            }
        }
    }
}

#[test]
fn tables_of_other_kinds_are_refused() {
    let eight = puzzle(3, &ordered(9));
    let multi = build(&Plan::new(eight, Metric::Multi, 64 << 10).unwrap());
    let large = table(puzzle(5, &ordered(25)), 200 << 10).bytes();
    for bytes in [&multi, exact("1 2 3/4 = 5/6 7 0"), exact("1 2 3/0 4 0"), exact("1 2 0 3"), large] {
        assert_eq!(solve_exact(bytes, &ordered(9), &mut []), Err(Error::TableMismatch));
        assert_eq!(shortest_guide(&mut memory(8 << 10), bytes, 80).err(), Some(Error::TableMismatch));
    }
    assert_eq!(solve_exact(table(eight, 16 << 10).bytes(), &ordered(9), &mut []), Err(Error::TableMismatch));
}

#[test]
fn a_damaged_table_gives_an_error_or_moves_that_solve() {
    let (mut random, goal) = (fastrand::Rng::with_seed(2), ordered(6));
    let (puzzle, mut errors) = (puzzle(3, &goal), 0);
    let split = build(&Plan::with_groups(puzzle, b"aabbb.", 8 << 10).unwrap());
    for sound in [exact("1 2 3/4 5 0"), &split].repeat(1500) {
        let (mut bytes, board) = (sound.to_vec(), oracle::wander(&mut random, 3, &goal, 60));
        (0..3).for_each(|_| bytes[random.usize(160..sound.len())] = random.u8(..));
        let (mut moves, mut memory) = (vec![Move::default(); 1 << 16], memory(8 << 10));
        match solve_exact(&bytes, &board, &mut moves) {
            Ok((_, length)) => assert_solves(puzzle, &board, &moves[..length]),
            Err(error) => errors += usize::from(error == Error::TableDamaged),
        }
        if let Ok(mut guide) = shortest_guide(&mut memory, &bytes, 40) {
            guide.start(&board).unwrap();
            _ = guide.run(10_000);
            guide.moves().inspect(|moves| assert_solves(puzzle, &board, moves));
        }
    }
    assert!(errors > 20, "{errors}");
}

/// Plays by hints with a budget of one node, after straying at the start and again on the way. `check` sees each
/// board with the moves that the guide has for it.
fn play(guide: &mut impl Guide, width: usize, mut board: Board, check: impl Fn(&Board, &[Move])) -> Board {
    let mut random = fastrand::Rng::with_seed(board[0].into());
    guide.start(&board).unwrap();
    for turn in 0..2000 {
        guide.run(1).unwrap();
        while guide.moves().is_none() && turn > 0 {
            assert!(guide.run(1).unwrap() == Outcome::Paused || guide.moves().is_some());
        }
        guide.moves().inspect(|moves| check(&board, moves));
        let step = if turn < 30 && turn % 10 < 4 {
            let next = oracle::wander(&mut random, width, &board, 1);
            let changed = |label: &Board| (0..board.len()).find(|&cell| board[cell] != next[cell] && label[cell] == 0);
            Move { source: changed(&next).unwrap() as u16, target: changed(&board).unwrap() as u16 }
        } else {
            let Some(&hint) = guide.moves().unwrap().first() else { return board };
            hint
        };
        assert_eq!(guide.play(Move { source: step.target, target: step.source }), Err(Error::IllegalMove));
        guide.play(step).unwrap();
        board.swap(step.source.into(), step.target.into());
    }
    panic!("the hints go round in circles");
}

#[test]
fn a_shortest_guide_has_only_shortest_ways_wherever_the_player_goes() {
    let mut random = fastrand::Rng::with_seed(3);
    for text in GOALS {
        let (width, goal) = parse(text);
        let (puzzle, distances) = (puzzle(width, &goal), oracle::distances(width, &goal));
        for bytes in [exact(text), &random_table(&mut random, puzzle, 3).unwrap()] {
            let mut memory = memory((3 << 10) + 12 * 40);
            let mut guide = shortest_guide(&mut memory, bytes, 40).unwrap();
            for (board, _) in sample(&mut random, width, &goal, 4) {
                let check = |board: &Board, moves: &[Move]| assert_eq!(moves.len() as u32, distances[board]);
                assert_eq!(play(&mut guide, width, board, check), goal);
            }
        }
    }
}

#[test]
fn hints_without_a_table_always_lead_to_the_goal() {
    let mut random = fastrand::Rng::with_seed(4);
    for (width, goal) in [(4, ordered(16)), (5, ordered(25)), (2, ordered(10)), parse("7 1 1/2 0 3/4 5 6")] {
        let (puzzle, height) = (puzzle(width, &goal), (goal.len() / width) as u16);
        let [mut least, mut more] = [0, 4 << 10].map(|spare| memory(256 + 48 * goal.len() + 4 * 600 + spare));
        let mut simple = simple_guide(&mut least, width as u16, height, Some(&goal), 600).unwrap();
        let mut anytime = anytime_guide(&mut more, width as u16, height, Some(&goal), 600).unwrap();
        for _ in 0..5 {
            let board = oracle::wander(&mut random, width, &goal, 2000);
            let check = |board: &Board, moves: &[Move]| assert_solves(puzzle, board, moves);
            assert_eq!(play(&mut simple, width, board.clone(), check), goal);
            assert_eq!(play(&mut anytime, width, board, check), goal);
        }
    }
}

#[test]
fn a_guide_says_when_it_has_no_way() {
    let mut memory = memory(8 << 10);
    let mut guide = simple_guide(&mut memory, 3, 3, None, 10).unwrap();
    guide.start(&[2, 1, 3, 4, 5, 6, 7, 8, 0]).unwrap();
    assert_eq!((guide.run(1), guide.moves()), (Ok(Outcome::Unsolvable), None));
    guide.start(&[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap();
    assert_eq!((guide.run(u64::MAX), guide.moves()), (Err(Error::MemoryTooSmall), None));
    for goal in [[1, 2, WALL, 0], [1, 2, 0, 0]] {
        assert_eq!(simple_guide(&mut [0; 4096], 2, 2, Some(&goal), 10).err(), Some(Error::BadArgument));
    }
}
