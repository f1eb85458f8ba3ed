//! Opening a table and solving with it. The input is a table, whose checksum, being unchecked, seeds the other choices.
#![no_main]

#[path = "../../core/tests/oracle/mod.rs"]
mod oracle;
#[path = "../../core/tests/support/mod.rs"]
mod support;

use std::ops::Range;
use taquin_core::{ANY, Context, Error, Outcome, Puzzle, SolveOptions, Table};

const CHECKSUM: Range<usize> = 12..20;
const LENGTH: Range<usize> = 24..32;
const NODES: u64 = 3_000;

fn number(bytes: &[u8], at: Range<usize>) -> u64 {
    bytes.get(at).map_or(0, |bytes| u64::from_le_bytes(bytes.try_into().unwrap()))
}

fn search(table: Table, random: &mut fastrand::Rng) -> Result<(), Error> {
    let (width, goal) = (table.width(), Vec::from_iter(table.goal()));
    if goal.contains(&ANY) {
        return Ok(());
    }
    let mut memory = support::memory(Puzzle::size(width, table.height()).unwrap());
    let puzzle = Puzzle::new(&mut memory, width, table.height(), &goal).unwrap();
    let steps = random.usize(..80);
    let board = oracle::wander(random, width.into(), &goal, steps);
    let mut buffer = support::buffer(puzzle, random.bool());
    let mut context = Context::new(&mut buffer, &support::context_options(table.metric(), random.bool()))?;
    let mut options = SolveOptions::default();
    options.goal = Some(&goal);
    context.hold_tables(true);
    context.use_table(Some(table))?;
    context.start(width, table.height(), &board, &options)?;
    match random.u8(..8) {
        0 => _ = context.next_best_move(NODES)?,
        1 => _ = context.next_solution(NODES)?.1.inspect(|moves| support::assert_solves(puzzle, &board, moves)),
        job => {
            if job == 2
                && let Some(item) = context.first_item(8)?
            {
                context.next_item(&item)?;
                context.start(width, table.height(), &board, &options)?;
                context.start_item(&item)?;
            }
            let outcome = context.run(NODES)?;
            assert!(outcome != Outcome::Unsolvable && (outcome != Outcome::Solved || context.moves().is_some()));
            context.moves().inspect(|moves| support::assert_solves(puzzle, &board, moves));
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A table that is cut short is filled with itself, so that short inputs reach the code for large tables.
    let mut bytes = input.to_vec();
    while (bytes.len() as u64) < number(input, LENGTH).min(4 << 20) {
        bytes.extend(input);
    }
    if let Ok(table) = Table::open_trusted(&bytes) {
        // Damage may give any error, but never a crash, a hang or an illegal solution.
        _ = search(table, &mut fastrand::Rng::with_seed(number(input, CHECKSUM)));
    }
});
