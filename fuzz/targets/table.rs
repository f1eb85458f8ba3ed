//! Opening a table and solving with it. The input is a table, whose checksum, being unchecked, seeds the other choices.
#![no_main]

#[path = "../../core/tests/oracle/mod.rs"]
mod oracle;
#[path = "../../core/tests/support/mod.rs"]
mod support;

use std::ops::Range;
use taquin_core::{Enumerator, Hinter, Outcome, Puzzle, Solver, Table};

const CHECKSUM: Range<usize> = 12..20;
const LENGTH: Range<usize> = 24..32;
const NODES: u64 = 3_000;

fn number(bytes: &[u8], at: Range<usize>) -> u64 {
    bytes.get(at).map_or(0, |bytes| u64::from_le_bytes(bytes.try_into().unwrap()))
}

fn search(table: Table, random: &mut fastrand::Rng) {
    let (width, goal) = (table.width(), Vec::from_iter(table.goal()));
    let mut memory = support::memory(Puzzle::size(width, table.height()).unwrap());
    let puzzle = Puzzle::new(&mut memory, width, table.height(), &goal).unwrap();
    let steps = random.usize(..80);
    let board = oracle::wander(random, width.into(), &goal, steps);
    let (mut options, is_full, job) = (support::shortest_only(), random.bool(), random.u8(..8));
    (options.metric, options.capacity) = (table.metric(), Some(random.usize(..120)));
    options.shortest_only = is_full || job != 2;

    macro_rules! started {
        ($object:ident, $memory:ident) => {{
            let size = if is_full { $object::size } else { $object::min_size };
            $memory = support::memory(size(puzzle, Some(table), &options).unwrap());
            let mut object = $object::new(&mut $memory, puzzle, Some(table), &options).unwrap();
            object.start(&board).unwrap();
            object
        }};
    }
    let mut memory;
    if job == 0 {
        _ = started!(Hinter, memory).run(NODES);
    } else if job == 1 {
        let mut enumerator = started!(Enumerator, memory);
        if enumerator.run(NODES) == Ok(Outcome::Solved) {
            enumerator.moves().inspect(|moves| support::assert_solves(puzzle, &board, moves));
        }
    } else {
        let mut solver = started!(Solver, memory);
        if job == 3
            && let Ok(Some(item)) = solver.first_item(8)
        {
            _ = solver.next_item(&item);
            _ = solver.start_item(&item);
        }
        let outcome = solver.run(NODES);
        assert!(outcome != Ok(Outcome::Unsolvable) && (outcome != Ok(Outcome::Solved) || solver.moves().is_some()));
        solver.moves().inspect(|moves| support::assert_solves(puzzle, &board, moves));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A table that is cut short is filled with itself, so that short inputs reach the code for large tables.
    let mut bytes = input.to_vec();
    while (bytes.len() as u64) < number(input, LENGTH).min(4 << 20) {
        bytes.extend(input);
    }
    if let Ok(table) = Table::open_trusted(&bytes) {
        search(table, &mut fastrand::Rng::with_seed(number(input, CHECKSUM)));
    }
});
