//! Planning, building and opening tables.

mod oracle;
mod support;

use oracle::{ordered, parse};
use support::{Solver, build, memory, puzzle, random_table, table, with_solver};
use taquin_core::{ANY, Builder, Error, Metric, Outcome, Plan, Progress, Table};

fn small_table() -> Vec<u8> {
    build(&Plan::with_groups(puzzle(3, &ordered(6)), b"aaabb.", 1 << 20).unwrap())
}

#[test]
fn the_exact_eight_puzzle_table_fits_in_48_kib() {
    assert!(Plan::new(puzzle(3, &ordered(9)), Metric::Single, 1 << 30).unwrap().table_length() <= 48 << 10);
}

#[test]
fn a_plan_keeps_to_its_budget_and_grows_with_it() {
    for (width, goal) in [(4, ordered(16)), (5, ordered(25)), (3, ordered(15)), parse("1 2 = 3/4 5 6 7/8 0 9 0")] {
        let mut last = 0;
        for budget in (15..=27).map(|power| 1 << power) {
            let size = Plan::new(puzzle(width, &goal), Metric::Single, budget).map_or(0, |plan| plan.table_length());
            assert!((last..=budget).contains(&size), "{size} bytes after {last}, in {budget}");
            last = size;
        }
        assert!(last > 100 << 10);
    }
}

#[test]
fn a_table_that_cannot_be_made_is_refused_by_name() {
    let plan = |width, goal: &[u16], budget| Plan::new(puzzle(width, goal), Metric::Single, budget).err();
    assert_eq!(plan(4, &ordered(16), 1000), Some(Error::NoTableFits));
    assert_eq!(plan(5, &ordered(65), 1 << 30), Some(Error::TooLarge));
    assert_eq!(plan(5, &parse("1 1 1 1 1/1 1 1 1 0").1, 1 << 30), Some(Error::NoTableFits));
    assert_eq!(plan(3, &[1, 2, 3, ANY, ANY, ANY], 1 << 20), Some(Error::BadArgument));
    let twins = puzzle(3, &parse("1 1 2/3 4 0").1);
    for groups in ["aaabb", "aaabbb", "aaab..", "abbbb.", "aaacc.", "aaaz?."] {
        assert_eq!(Plan::with_groups(twins, groups.as_bytes(), 1 << 20).err(), Some(Error::BadArgument), "{groups}");
    }
}

#[test]
fn slices_and_threads_build_the_same_bytes() {
    for (width, goal, budget) in
        [(3, ordered(9), 48 << 10), (4, ordered(16), 200 << 10), (4, parse("1 1 = 3/4 5 6 7/8 0 9 0").1, 64 << 10)]
    {
        let plan = Plan::new(puzzle(width, &goal), Metric::Single, budget).unwrap();
        for (items, node_budget) in [(0, 1), (3, 500), (1, u64::MAX)] {
            let (mut bytes, mut scratch) = (vec![0x3C; plan.table_length()], vec![0xFF; Builder::size(&plan) + 1]);
            let mut builder = Builder::new(&mut scratch[1..], &plan, &mut bytes).unwrap();
            let (mut permille, mut shared) = (0, 0);
            loop {
                // With three items, one is left undone.
                std::thread::scope(|scope| {
                    for item in builder.split(items).take(2) {
                        scope.spawn(|| item.run());
                        shared += 1;
                    }
                });
                assert!((permille..1000).contains(&builder.permille()));
                permille = builder.permille();
                if builder.run(node_budget) == Progress::Done {
                    break;
                }
            }
            assert_eq!((builder.permille(), shared > 0), (1000, items > 0));
            assert!(bytes == build(&plan));
        }
    }
}

#[test]
fn an_unfinished_table_does_not_open() {
    let plan = Plan::new(puzzle(3, &ordered(9)), Metric::Single, 48 << 10).unwrap();
    let (mut bytes, mut scratch) = (build(&plan), memory(Builder::size(&plan)));
    assert_eq!(Builder::new(&mut scratch[1..], &plan, &mut bytes).err(), Some(Error::MemoryTooSmall));
    assert_eq!(Builder::new(&mut scratch, &plan, &mut bytes[1..]).err(), Some(Error::BufferTooSmall));
    assert_eq!(Builder::new(&mut scratch, &plan, &mut bytes).unwrap().run(100), Progress::Paused);
    assert_eq!(Table::open(&bytes).err(), Some(Error::NotATable));
}

#[test]
fn any_flipped_bit_is_refused() {
    let mut bytes = small_table();
    Table::open(&bytes).unwrap();
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        let error = Table::open(&bytes).unwrap_err();
        assert_eq!(Table::open_trusted(&bytes).and_then(|table| table.verify()), Err(error));
        let expected: &[Error] = match bit / 8 {
            0..8 => &[Error::NotATable],
            8..12 => &[Error::TableTooNew, Error::TableDamaged],
            24..32 => &[Error::TableTruncated, Error::TableDamaged],
            _ => &[Error::TableDamaged],
        };
        assert!(expected.contains(&error), "bit {bit}: {error}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn a_short_or_newer_table_is_refused_by_name() {
    let mut bytes = small_table();
    assert_eq!(Table::open(&[]).err(), Some(Error::NotATable));
    (1..bytes.len()).for_each(|length| assert_eq!(Table::open(&bytes[..length]).err(), Some(Error::TableTruncated)));
    assert_eq!(Table::open(&[&bytes[..], b"more"].concat()).unwrap().bytes(), bytes);
    bytes[8] = 3;
    assert_eq!(Table::open(&bytes).err(), Some(Error::TableTooNew));
}

#[test]
fn a_table_for_another_puzzle_is_refused() {
    let table = table(puzzle(3, &ordered(6)), 1 << 20);
    assert_eq!(table.suits(puzzle(3, &ordered(6)), Metric::Single), Ok(()));
    assert_eq!(table.suits(puzzle(3, &ordered(6)), Metric::Multi), Err(Error::TableMismatch));
    assert_eq!(table.suits(puzzle(3, &[1, 2, 3, ANY, ANY, 0]), Metric::Single), Err(Error::TableMismatch));
    for text in ["1 2/3 4/5 0", "0 1 2/3 4 5", "1 2 3/4 4 0", "1 2 3/4 0 0", "1 2 3/= 5 0"] {
        let (width, goal) = parse(text);
        assert_eq!(table.suits(puzzle(width, &goal), Metric::Single), Err(Error::TableMismatch));
    }
}

#[test]
fn unverified_damage_never_gives_a_crash_a_hang_or_an_illegal_solution() {
    let (mut random, mut caught) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..60 {
        let (width, goal) = oracle::random_puzzle(&mut random, if round % 2 == 0 { 8 } else { 20 });
        let puzzle = puzzle(width, &goal);
        let Some(sound) = random_table(&mut random, puzzle, if round % 4 == 0 { 8 } else { 3 }) else { continue };
        for damage in 0..12 {
            let (mut bytes, board) = (sound.clone(), oracle::wander(&mut random, width, &goal, 60));
            let first = random.usize(160..bytes.len());
            bytes[first..].iter_mut().take(1 << damage).for_each(|byte| *byte = [0, 255, random.u8(..)][damage % 3]);
            let Ok(table) = Table::open_trusted(&bytes) else { continue };
            with_solver(puzzle, Some(table), random.bool(), |solver| {
                match solver.start(&board).and_then(|()| solver.run(30_000)) {
                    Ok(Outcome::Solved) => support::assert_solves(puzzle, &board, solver.moves().unwrap()),
                    Ok(_) => {}
                    Err(error) => caught += usize::from(error == Error::TableDamaged),
                }
            });
        }
    }
    assert!(caught > 20);
}

#[test]
fn a_table_suits_only_the_same_identical_tiles() {
    let table = table(puzzle(3, &[1, 1, 2, 3, 259, 0]), 1 << 20);
    let suits = |goal: [u16; 6]| table.suits(puzzle(3, &goal), Metric::Single).is_ok();
    assert!(suits([7, 7, 1, 3, 2, 0]));
    assert!(![[1, 2, 1, 3, 4, 0], [1, 5, 2, 3, 4, 0], [1, 1, 2, 3, 3, 0], [1, 257, 2, 3, 4, 0]].into_iter().any(suits));
}

#[test]
fn a_table_serves_any_relabelling_of_its_goal() {
    let (mut random, mut served) = (fastrand::Rng::with_seed(2), [0; 2]);
    for round in 0..80 {
        let (width, goal) = oracle::random_puzzle(&mut random, 8);
        let mut names = Vec::from_iter((1..40).map(|label| label * 131));
        random.shuffle(&mut names);
        let rename = |&label: &u16| if [0, oracle::WALL].contains(&label) { label } else { names[label as usize] };
        let (original, renamed) = (puzzle(width, &goal), puzzle(width, &Vec::from_iter(goal.iter().map(rename))));
        let options = support::context_options([Metric::Single, Metric::Multi][round % 2], true);
        let bytes = match options.metric {
            Metric::Single => random_table(&mut random, original, 5),
            _ => Plan::new(original, Metric::Multi, random.usize(3000..9000)).ok().map(|plan| build(&plan)),
        };
        let Some(bytes) = bytes else { continue };
        served[round % 2] += 1;
        let solve = |puzzle, table, board: &[u16]| {
            let mut memory = support::buffer(puzzle, true);
            let mut solver = Solver::new(&mut memory, puzzle, table, options);
            solver.start(board).unwrap();
            let estimate = solver.lower_bound();
            assert_eq!(solver.finish(u64::MAX), Outcome::Solved);
            (estimate, solver.length())
        };
        for _ in 0..8 {
            let (board, table) = (oracle::wander(&mut random, width, &goal, 40), Table::open(&bytes).ok());
            let found = solve(renamed, table, &Vec::from_iter(board.iter().map(rename)));
            assert_eq!(found, solve(original, table, &board), "{board:?} to {goal:?}");
            assert_eq!(found.1, solve(original, None, &board).1, "{board:?} to {goal:?}");
        }
    }
    assert!(served.iter().all(|&count| count > 20), "{served:?}");
}

#[test]
fn even_a_trusted_opening_refuses_a_layout_that_does_not_suit_the_puzzle() {
    let (length_at, regions_at) = (24, 224);
    let mut longer = [small_table(), vec![0]].concat();
    let length = longer.len() as u64;
    longer[length_at..][..8].copy_from_slice(&length.to_le_bytes());
    assert_eq!(Table::open_trusted(&longer).err(), Some(Error::TableDamaged));

    let mut two_blanks = build(&Plan::with_groups(puzzle(3, &[1, 2, 3, 4, 0, 0]), b"aaaa..", 1 << 20).unwrap());
    two_blanks[regions_at] = 2;
    assert_eq!(Table::open_trusted(&two_blanks).err(), Some(Error::TableDamaged));
}
