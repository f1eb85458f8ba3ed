//! `taquin check`, `play`, `undo` and `invert`, which replay the user's moves.

use crate::args::{BoardsAndMoves, Check, FileFlags, Moves, Play, PuzzleFlags, Undo};
use crate::exit::{Exit, Failure, Result, warn};
use crate::input::{Entry, Event, Problem, Replayed, Rules, Script, Source, slides};
use crate::puzzle::{Board, OwnedPuzzle};
use crate::report::{Checked, Grades, Origin, Report};
use crate::search::{self, Job, Solver};
use crate::units::count;
use crate::{progress, signals};
use serde_json::json;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::time::Duration;
use taquin_core::text::{Notation, invert_moves};
use taquin_core::{Metric, Move};

/// A message shows a board of up to so many cells. A larger one would drown it.
const MOST_SHOWN: usize = 100;

fn read_board(argument: &OsStr, rules: &Rules) -> Result<Entry> {
    if argument == "goal" {
        return Ok(Entry { line: 1, id: None, problem: Ok(Problem::new(rules.solved_board()?, None)) });
    }
    rules.one_entry(&Source::new(argument, "board"))
}

/// Boards with their moves: `BOARD MOVES`, or the records of a file.
pub struct Attempts<'a> {
    input: &'a BoardsAndMoves,
    source: Source,
    pub rules: Rules,
    notation: Notation,
    metric: Metric,
}

impl<'a> Attempts<'a> {
    pub fn new(input: &'a BoardsAndMoves, files: &FileFlags, moves: Moves, puzzle: &PuzzleFlags) -> Result<Self> {
        let notation = moves.notation.unwrap_or_default();
        let mut rules = Rules::new(puzzle)?.for_files(files);
        if input.text.is_empty() {
            rules = rules.with_moves(notation, input.moves_column.clone());
        }
        Ok(Self { input, source: Source::new(&input.board, "board"), rules, notation, metric: puzzle.metric })
    }

    pub fn are_records(&self) -> bool {
        self.input.text.is_empty()
    }

    fn read(&self, take: &mut dyn FnMut(Entry) -> ControlFlow<()>) {
        let _ = if self.are_records() {
            self.rules.read(&self.source, &mut |event| match event {
                Event::Entry(entry) => take(entry),
                Event::Skipped(_) | Event::Drained => ControlFlow::Continue(()),
            })
        } else {
            let entry = read_board(&self.input.board, &self.rules);
            take(entry.unwrap_or_else(|failure| Entry { line: 1, id: None, problem: Err(failure) }))
        };
    }

    /// The board, the goal and the moves of an entry.
    fn open<'e>(&self, entry: &'e Entry) -> Result<(&'e Board, Board, Script)> {
        let problem = entry.problem.as_ref().map_err(Failure::clone)?;
        let place = self.source.place(entry.line);
        let goal = self.rules.goal_of(problem).map_err(|failure| failure.within(&place))?;
        let script = if self.are_records() {
            Script::of_record(problem.moves.as_deref(), place, self.notation, self.metric)?
        } else {
            Script::read(&self.input.text, self.notation, self.metric)?
        };
        Ok((&problem.board, goal, script))
    }

    /// Every entry, with its moves as its solution. Moves that are illegal or do not reach the goal are bad input.
    pub fn solutions(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.read(&mut |entry| {
            let solution = self.open(&entry).and_then(|(board, goal, script)| {
                let (moves, end) = script.list(board)?;
                self.check_solved(&end.all_legal()?, &goal).map_err(|failure| failure.within(script.name()))?;
                Ok(Some(moves.into_boxed_slice()))
            });
            let problem = solution.and_then(|solution| Ok(Problem { solution, moves: None, ..entry.problem? }));
            entries.push(Entry { line: entry.line, id: entry.id, problem });
            ControlFlow::Continue(())
        });
        entries
    }

    fn check_solved(&self, end: &Replayed, goal: &Board) -> Result<()> {
        if goal.is_reached_by(&end.board.cells) {
            return Ok(());
        }
        let is_shown = goal.cells.len() <= MOST_SHOWN;
        let left = if is_shown { end.board.plain(self.rules.blank()) + "," } else { "a board".to_owned() };
        Err(Failure::bad_input(format!("move {} is the last, but leaves {left} which is not the goal", end.length)))
    }

    /// With a solver, it also grades the moves, for up to `time`.
    fn check(&self, entry: &Entry, solver: Option<&mut Solver>, time: Duration) -> Result<Checked> {
        let (board, goal, script) = self.open(entry)?;
        let (end, grades) = match solver {
            None => (script.play(board)?, None),
            Some(solver) => {
                let (moves, end) = script.list(board)?;
                let as_one = |line: &[Move]| Move { source: line[line.len() - 1].source, target: line[0].target };
                let slides: Vec<_> = slides(&moves, self.metric).map(as_one).collect();
                let place = || self.source.place(entry.line);
                let mut job = Job::new(board, &goal, &place);
                job.is_batch = self.are_records();
                job.is_one_off = job.is_batch && entry.problem.as_ref().is_ok_and(|problem| problem.goal.is_some());
                let grades = solver.grade(&job, &slides, time).map_err(|failure| failure.within(place()))?;
                (end, Some(Grades(grades)))
            }
        };
        let Replayed { length, board, illegal } = end;
        let is_solved = goal.is_reached_by(&board.cells);
        Ok(Checked { is_solved, length, board: board.plain(self.rules.blank()), illegal, grades })
    }
}

pub fn check(args: &Check) -> Result<Exit> {
    let attempts = Attempts::new(&args.input, &args.files, args.moves, &args.puzzle)?;
    let report = Report::new(args.moves, args.puzzle.metric, false, args.files.csv);
    let host = args.grade.then(|| search::host(&args.search, args.puzzle.metric)).transpose()?;
    let mut solver = host.map(|host| Solver::new(host, args.search.table.as_deref()));
    if args.grade {
        signals::catch();
    }
    let mut out = io::stdout().lock();
    let mut written = report.begin_checks(&mut out);
    let mut exit = Exit::Answered;
    let mut statuses = BTreeMap::<&str, u64>::new();
    attempts.read(&mut |entry| {
        let checked = attempts.check(&entry, solver.as_mut(), args.search.time);
        let origin = Origin { source: &attempts.source, line: entry.line, id: entry.id.as_ref() };
        written = progress::hidden(|| report.check(&mut out, &origin, attempts.are_records(), &checked));
        *statuses.entry(checked.as_ref().map_or_else(Failure::status, Checked::status)).or_default() += 1;
        exit = exit.max(match checked {
            Ok(checked) if checked.status() == "solved" && checked.grades.as_ref().is_none_or(Grades::are_complete) => {
                Exit::Answered
            }
            Ok(_) => Exit::Failed,
            Err(failure) => failure.report(),
        });
        if written.is_ok() && !signals::interrupted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    let records: u64 = statuses.values().sum();
    if records > 1 {
        let kinds: Vec<_> = statuses.iter().map(|(status, records)| format!("{records} {status}")).collect();
        warn(format_args!("{} ({}){}", count(records, "record"), kinds.join(", "), attempts.rules.assumed_goal()));
    }
    Ok(exit)
}

/// The board and the moves of `BOARD MOVES`.
fn read(args: &Play) -> Result<(Board, Script)> {
    let board = read_board(&args.board, &Rules::new(&args.puzzle)?)?.problem?.board;
    Ok((board, Script::read(&args.text, args.moves.notation.unwrap_or_default(), args.puzzle.metric)?))
}

pub fn play(args: &Play) -> Result<Exit> {
    let (board, script) = read(args)?;
    print_board(script.play(&board)?, args.moves, &args.puzzle)
}

pub fn undo(args: &Undo) -> Result<Exit> {
    let goal = Rules::new(&args.puzzle)?.lone_goal()?;
    // Moves solve many boards if the goal is partial.
    OwnedPuzzle::of(&goal)?;
    let script = Script::read(&args.text, args.moves.notation.unwrap_or_default(), args.puzzle.metric)?;
    print_board(script.undo(&goal)?, args.moves, &args.puzzle)
}

fn print_board(replayed: Replayed, moves: Moves, puzzle: &PuzzleFlags) -> Result<Exit> {
    let Replayed { length, board, .. } = replayed.all_legal()?;
    let board = board.plain(puzzle.blank.as_deref());
    let text = if moves.format.json { json!({ "board": board, "length": length }).to_string() } else { board };
    writeln!(io::stdout(), "{text}")?;
    Ok(Exit::Answered)
}

pub fn invert(args: &Play) -> Result<Exit> {
    let (board, script) = read(args)?;
    let (mut moves, end) = script.list(&board)?;
    let Replayed { length, board, .. } = end.all_legal()?;
    invert_moves(&mut moves);
    let report = Report::new(args.moves, args.puzzle.metric, false, false);
    let mut out = BufWriter::new(io::stdout().lock());
    if args.moves.format.json {
        let pairs: Vec<_> = moves.iter().map(|step| [step.source, step.target]).collect();
        write!(out, r#"{{"board":{},"length":{length},"moves":"#, json!(board.plain(args.puzzle.blank.as_deref())))?;
        serde_json::to_writer(&mut out, &pairs).map_err(io::Error::from)?;
        if args.moves.notation.is_some() {
            write!(out, r#","text":""#)?;
            report.moves(&mut out, &board, &moves)?;
            write!(out, "\"")?;
        }
        write!(out, "}}")?;
    } else {
        report.moves(&mut out, &board, &moves)?;
    }
    writeln!(out)?;
    out.flush()?;
    Ok(Exit::Answered)
}
