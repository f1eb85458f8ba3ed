//! `taquin check`, `play`, `undo` and `invert`, which replay the user's moves.

use crate::args::{BoardAndMoves, Check, Moves, PuzzleFlags, Undo};
use crate::exit::{Exit, Failure, Result};
use crate::input::{Entry, Problem, Rules, Source, in_our_words, read_whole};
use crate::puzzle::{Board, OwnedPuzzle};
use crate::report::{Report, replay_options};
use crate::units::count;
use serde_json::json;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufWriter, Write};
use taquin_core::text::{Fault, Replay, invert_moves};
use taquin_core::{Error, Move};

/// More moves than a 255x255 board needs.
const MOST_EXPECTED: usize = 48 << 20;

/// How far some moves went.
struct Replayed {
    /// In the metric.
    length: u64,
    board: Board,
    /// What was wrong with the move after those.
    illegal: Option<String>,
}

impl Replayed {
    fn all_legal(self) -> Result<Self> {
        self.illegal.as_ref().map(Failure::bad_input).map_or(Ok(self), Err)
    }
}

/// The text of the user's moves, and how to read it.
struct Script<'a> {
    source: Source,
    text: Vec<u8>,
    moves: Moves,
    puzzle: &'a PuzzleFlags,
}

impl<'a> Script<'a> {
    fn read(arguments: &[OsString], moves: Moves, puzzle: &'a PuzzleFlags) -> Result<Self> {
        let (source, mut text) = (Source::joined(arguments, "moves"), Vec::new());
        read_whole(&mut source.open()?, &mut text).map_err(|error| Failure::at(source.name(), error))?;
        Ok(Self { source, text, moves, puzzle })
    }

    fn replay(
        &self,
        board: &Board,
        read: impl FnOnce(&mut Replay, &[u8]) -> std::result::Result<(), Fault>,
    ) -> Result<Replayed> {
        let options = replay_options(self.moves.notation, self.puzzle.metric, board.shift);
        let mut memory = vec![0; Replay::size(board.width, board.height)?];
        let mut replay = Replay::new(&mut memory, board.width, board.height, &board.cells, &options)?;
        let located = |fault: &Fault| format!("{}: {}", self.source.place(fault.line()), in_our_words(fault));
        let illegal = match read(&mut replay, &self.text) {
            Ok(()) => None,
            Err(fault) if fault.error() == Error::IllegalMove => Some(located(&fault)),
            Err(fault) if self.text.contains(&b'.') => {
                return Err(Failure::bad_input(self.source.describe(fault.line(), &in_our_words(&fault))));
            }
            Err(fault) => return Err(Failure::bad_input(located(&fault))),
        };
        let board = Board { cells: replay.board().to_vec(), ..*board };
        Ok(Replayed { length: replay.length(self.puzzle.metric), board, illegal })
    }

    /// The moves, a tile at a time, and where they lead. An illegal one is bad input.
    fn list(&self, board: &Board) -> Result<(Vec<Move>, Replayed)> {
        // Only a move with a count has more tiles than bytes, so one reading is nearly always enough.
        let (mut moves, mut count) = (Vec::new(), self.text.len().min(MOST_EXPECTED));
        loop {
            moves.try_reserve_exact(count.saturating_sub(moves.len())).map_err(|_| Error::MemoryTooSmall)?;
            moves.resize(count, Move::default());
            let end = self.replay(board, |replay, text| replay.read_moves(text, &mut moves).map(|all| count = all))?;
            if end.illegal.is_some() || count <= moves.len() {
                moves.truncate(count);
                moves.shrink_to_fit();
                return Ok((moves, end.all_legal()?));
            }
        }
    }
}

/// The entry, the board and the goal of `BOARD`.
fn read_board(argument: &OsStr, rules: &Rules) -> Result<(Entry, Board, Board)> {
    let entry = if argument == "goal" {
        Entry { line: 1, id: None, problem: Ok(Problem { board: rules.solved_board()?, goal: None, missing: None }) }
    } else {
        rules.one_entry(&Source::new(argument, "board"))?
    };
    let problem = entry.problem.as_ref().map_err(Failure::clone)?;
    let (board, goal) = (problem.board.clone(), rules.goal_of(problem)?);
    Ok((entry, board, goal))
}

/// The board, its goal and the moves of `BOARD MOVES`.
fn read(args: &Check) -> Result<(Board, Board, Script<'_>)> {
    let (_, board, goal) = read_board(&args.input.board, &Rules::new(&args.puzzle)?)?;
    Ok((board, goal, Script::read(&args.input.text, args.moves, &args.puzzle)?))
}

/// The board and the checked moves of `BOARD MOVES`. Moves that do not reach the goal are bad input.
pub fn solution(
    input: &BoardAndMoves,
    rules: &Rules,
    moves: Moves,
    puzzle: &PuzzleFlags,
) -> Result<(Entry, Vec<Move>)> {
    let (entry, board, goal) = read_board(&input.board, rules)?;
    let script = Script::read(&input.text, moves, puzzle)?;
    let (moves, end) = script.list(&board)?;
    if !goal.is_reached_by(&end.board.cells) {
        // A large board would drown the message.
        let left = if board.cells.len() > 100 { "a board".to_owned() } else { end.board.plain(rules.blank()) + "," };
        let cause = format!("move {} is the last, but leaves {left} which is not the goal", end.length);
        return Err(Failure::at(script.source.name(), cause));
    }
    Ok((entry, moves))
}

pub fn check(args: &Check) -> Result<Exit> {
    let (mut out, is_json) = (io::stdout(), args.moves.format.json);
    let replayed = read(args)
        .and_then(|(board, goal, script)| Ok((script.replay(&board, |replay, text| replay.read(text))?, goal)));
    let (Replayed { length, board, illegal }, goal) = replayed.inspect_err(|failure| {
        if is_json {
            let _ = writeln!(out, "{}", json!({ "status": "invalid", "error": failure.message }));
        }
    })?;
    let is_goal = goal.is_reached_by(&board.cells);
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

pub fn play(args: &Check) -> Result<Exit> {
    let (board, _, script) = read(args)?;
    print_board(script.replay(&board, |replay, text| replay.read(text))?, &script)
}

pub fn undo(args: &Undo) -> Result<Exit> {
    let goal = Rules::new(&args.puzzle)?.lone_goal()?;
    // Moves solve many boards if the goal is partial.
    OwnedPuzzle::of(&goal)?;
    let script = Script::read(&args.text, args.moves, &args.puzzle)?;
    print_board(script.replay(&goal, |replay, text| replay.undo(text))?, &script)
}

fn print_board(replayed: Replayed, script: &Script) -> Result<Exit> {
    let Replayed { length, board, .. } = replayed.all_legal()?;
    let board = board.plain(script.puzzle.blank.as_deref());
    let text = if script.moves.format.json { json!({ "board": board, "length": length }).to_string() } else { board };
    writeln!(io::stdout(), "{text}")?;
    Ok(Exit::Answered)
}

pub fn invert(args: &Check) -> Result<Exit> {
    let (board, _, script) = read(args)?;
    let (mut moves, Replayed { length, board, .. }) = script.list(&board)?;
    invert_moves(&mut moves);
    let mut out = BufWriter::new(io::stdout().lock());
    if args.moves.format.json {
        let pairs: Vec<_> = moves.iter().map(|step| [step.source, step.target]).collect();
        write!(out, r#"{{"board":{},"length":{length},"moves":"#, json!(board.plain(args.puzzle.blank.as_deref())))?;
        serde_json::to_writer(&mut out, &pairs).map_err(io::Error::from)?;
        write!(out, "}}")?;
    } else {
        Report::new(args.moves, args.puzzle.metric, false, false).moves(&mut out, &board, &moves)?;
    }
    writeln!(out)?;
    out.flush()?;
    Ok(Exit::Answered)
}
