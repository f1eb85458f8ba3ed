//! `taquin scramble`.

use crate::args::Scramble;
use crate::clock::{self, Clock};
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::progress;
use crate::puzzle::{Board, OwnedPuzzle};
use crate::search::Explorer;
use crate::tables::Tables;
use crate::units::count;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use taquin_core::{Metric, Outcome, Scrambler, SolverOptions};

/// The longest search that the core makes.
const MOST_DISTANCE: u32 = 65_535;

/// Each board at a distance has a seed of its own, so far from the last that nearby seeds share no boards.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

pub fn scramble(args: &Scramble) -> Result<Exit> {
    let rules = Rules::new(&args.puzzle)?;
    let mut board = rules.lone_goal()?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let mut out = BufWriter::new(io::stdout().lock());
    let print = |out: &mut dyn Write, board: &Board| match board.plain(rules.blank()) {
        text if args.format.json => writeln!(out, "{}", serde_json::json!({ "board": text })),
        text => writeln!(out, "{text}"),
    };
    let Some(distance) = args.distance else {
        let puzzle = OwnedPuzzle::of(&board)?;
        let mut memory = vec![0; Scrambler::size(puzzle.get())];
        let mut scrambler = Scrambler::new(&mut memory, puzzle.get(), seed)?;
        for _ in 0..args.count {
            scrambler.deal(&mut board.cells)?;
            print(&mut out, &board)?;
        }
        out.flush()?;
        return Ok(Exit::Answered);
    };
    if distance > MOST_DISTANCE {
        return Err(Failure::at("--distance", format_args!("the limit is {MOST_DISTANCE} moves")));
    }
    clock::catch_interrupt();
    let tables = Tables::new(&args.search, args.puzzle.metric)?;
    let ladder = tables.ladder(&board)?;
    let mut options = SolverOptions::default();
    let longest_slide = if args.puzzle.metric == Metric::Multi { board.width.max(board.height).into() } else { 1 };
    (options.metric, options.capacity) = (args.puzzle.metric, Some((distance as usize + 1) * longest_slide));
    for number in 0..args.count {
        let mut explorer = Explorer::new(&tables, &ladder, options, Clock::start(args.search.time));
        let moves = count(distance, "move");
        match explorer.board_at(distance, seed.wrapping_add(number.wrapping_mul(SEED_STEP)), &mut board.cells)? {
            Outcome::Solved => progress::hidden(|| print(&mut out, &board).and_then(|()| out.flush()))?,
            Outcome::Unsolvable => return Err(Failure::failed(format_args!("no board of this puzzle needs {moves}"))),
            _ if clock::interrupted() => break,
            _ => {
                return Err(Failure::failed(format_args!(
                    "timeout: no board at {moves} was found; pass a longer --time"
                )));
            }
        }
    }
    Ok(Exit::Answered)
}
