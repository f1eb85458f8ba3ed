//! `taquin check`.

use crate::args::Check;
use crate::exit::{Exit, Failure, Result};
use crate::input::{Rules, Source};
use crate::puzzle::Board;
use crate::report::replay_options;
use crate::units::count;
use serde_json::json;
use std::io::{self, BufRead, BufReader, Write};
use taquin_core::Error;
use taquin_core::text::Replay;

/// How far the moves went.
struct Replayed {
    length: u64,
    board: Board,
    is_goal: bool,
    /// What was wrong with the move after those.
    illegal: Option<String>,
}

pub fn check(args: &Check) -> Result<Exit> {
    let (mut out, is_json) = (io::stdout(), args.moves.format.json);
    let Replayed { length, board, is_goal, illegal } = replay(args).inspect_err(|failure| {
        if is_json {
            let _ = writeln!(out, "{}", json!({ "status": "invalid", "error": failure.message }));
        }
    })?;
    let (board, moves) = (board.plain(args.puzzle.blank.as_deref()), count(length, "move"));
    let (exit, status, text) = match &illegal {
        Some(message) => (Exit::Failed, "illegal", message.clone()),
        None if is_goal => (Exit::Answered, "solved", format!("solved in {moves}")),
        None => (Exit::Failed, "unsolved", format!("not solved: after {moves} the board is {board}")),
    };
    let mut object = json!({ "status": status, "length": length, "board": board });
    if let Some(message) = illegal {
        object["error"] = message.into();
    }
    writeln!(out, "{}", if is_json { object.to_string() } else { text })?;
    Ok(exit)
}

fn replay(args: &Check) -> Result<Replayed> {
    let rules = Rules::new(&args.puzzle)?;
    let mut board = rules.one_board(&Source::new(&args.board, "board"))?;
    let goal = rules.goal_of(&board)?;
    let source = Source::joined(&args.text, "moves");
    let text = read_whole(&source)?;
    let options = replay_options(args.moves.notation, args.puzzle.metric, board.shift);
    let mut memory = vec![0; Replay::size(board.width, board.height)?];
    let mut replay = Replay::new(&mut memory, board.width, board.height, &board.cells, &options)?;
    let illegal = match replay.read(&text) {
        Ok(()) => None,
        Err(fault) if fault.error() == Error::IllegalMove => Some(format!("{}: {fault}", source.place(fault.line()))),
        Err(fault) if text.contains(&b'.') => return Err(Failure::bad_input(source.describe(&fault))),
        Err(fault) => return Err(Failure::at(source.place(fault.line()), fault)),
    };
    board.cells.copy_from_slice(replay.board());
    Ok(Replayed { length: replay.length(args.puzzle.metric), is_goal: board.cells == goal.cells, board, illegal })
}

/// Enough for the moves of a 255x255 board.
const MOST_TEXT: usize = 512 << 20;

fn read_whole(source: &Source) -> Result<Vec<u8>> {
    let refuse = |cause: &dyn std::fmt::Display| Failure::at(source.name(), cause);
    let (mut reader, mut text) = (BufReader::with_capacity(1 << 16, source.open()?), Vec::new());
    while let piece @ [_, ..] = reader.fill_buf().map_err(|error| refuse(&error))? {
        let length = piece.len();
        if text.len() + length > MOST_TEXT || text.try_reserve(length).is_err() {
            return Err(refuse(&"the moves take more than 512M, or more memory than there is"));
        }
        text.extend_from_slice(piece);
        reader.consume(length);
    }
    Ok(text)
}
