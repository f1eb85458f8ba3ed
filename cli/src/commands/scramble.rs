//! `taquin scramble`.

use crate::args::Scramble;
use crate::exit::{Exit, Failure, Result, warn};
use crate::input::Rules;
use crate::puzzle::{Board, OwnedPuzzle};
use crate::report::as_text;
use crate::search::{self, Job, Solver, Watch};
use crate::units::count;
use crate::{progress, signals};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::ops::RangeInclusive;
use taquin_core::{Context, Label, Outcome, Scrambler};
use taquin_host::{Clock, Dealt, ScrambleOrder, Scrambles};

/// Uniform boards are taken to have all come after so many repeats in a row for each that has. One more board would
/// stay hidden so long with a chance of about e^-64.
const REPEATS_PER_BOARD: usize = 64;

/// A row of a small board fits in so many bytes.
const CSV_BUFFER: usize = 512;

/// Writes the boards, in the user's labels.
struct Printer<'a> {
    args: &'a Scramble,
    rules: &'a Rules,
    /// It has the size and the labels' shift.
    board: Board,
    out: BufWriter<StdoutLock<'static>>,
}

impl Printer<'_> {
    fn print(&mut self, cells: &[Label], distance: Option<u32>) -> io::Result<()> {
        self.board.cells.copy_from_slice(cells);
        let text = self.board.plain(self.rules.blank());
        match distance {
            Some(distance) if self.args.format.json => {
                writeln!(self.out, "{}", json!({ "board": text, "distance": distance }))
            }
            None if self.args.format.json => writeln!(self.out, "{}", json!({ "board": text })),
            _ if self.args.csv => {
                let mut writer = csv::WriterBuilder::new().buffer_capacity(CSV_BUFFER).from_writer(Vec::new());
                writer.write_record([as_text(text)].into_iter().chain(distance.map(|moves| moves.to_string())))?;
                self.out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
            }
            _ => writeln!(self.out, "{text}"),
        }
    }
}

pub fn scramble(args: &Scramble) -> Result<Exit> {
    let rules = Rules::new(&args.puzzle)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let board = rules.solved_board()?;
    let mut printer = Printer { args, rules: &rules, board, out: BufWriter::new(io::stdout().lock()) };
    if args.csv {
        writeln!(printer.out, "{}", if args.distance.is_some() { "board,distance" } else { "board" })?;
    }
    match &args.distance {
        None => deal_uniformly(&mut printer, seed)?,
        Some(distances) => deal_at(distances, &mut printer, seed)?,
    }
    printer.out.flush()?;
    Ok(Exit::Answered)
}

fn deal_uniformly(printer: &mut Printer, seed: u64) -> Result<()> {
    let puzzle = OwnedPuzzle::of(&printer.board)?;
    let mut memory = vec![0; Scrambler::size(puzzle.get())];
    let mut scrambler = Scrambler::new(&mut memory, puzzle.get(), seed)?;
    let mut cells = printer.board.cells.clone();
    let mut seen = HashSet::new();
    for _ in 0..printer.args.count {
        scrambler.deal(&mut cells)?;
        let mut repeats = 0;
        while printer.args.distinct && !seen.insert(cells.clone()) {
            repeats += 1;
            if repeats > REPEATS_PER_BOARD * (seen.len() + 1) {
                printer.out.flush()?;
                warn(format_args!("this puzzle has only {}", count(seen.len(), "board")));
                return Ok(());
            }
            scrambler.deal(&mut cells)?;
        }
        printer.print(&cells, None)?;
    }
    Ok(())
}

fn deal_at(distances: &RangeInclusive<u32>, printer: &mut Printer, seed: u64) -> Result<()> {
    let args = printer.args;
    let order = ScrambleOrder {
        lowest: *distances.start(),
        highest: *distances.end(),
        count: args.count.try_into().unwrap_or(u32::MAX),
        seed,
        is_distinct: args.distinct,
    };
    let mut series = Scrambles::new(order)?;
    let mut solver = Solver::new(search::host(&args.search, args.puzzle.metric)?, args.search.table.as_deref());
    signals::catch();
    let sought = std::cell::Cell::new(order.lowest);
    let place = || format!("looking for a board at {}", count(sought.get(), "move"));
    let mut watch = Watch::new(Clock::start(args.search.time), &place, None);
    solver.start(&Job::new(&printer.board, &printer.rules.lone_goal()?, &place))?;
    let mut printed = BTreeMap::<u32, u32>::new();
    let outcome = watch.until_done(&mut solver.searcher, |searcher, clock| -> Result<Outcome> {
        loop {
            let dealt = series.next(searcher, clock)?;
            sought.set(series.distance());
            match dealt {
                Dealt::Board { distance, cells } => {
                    *printed.entry(distance).or_default() += 1;
                    progress::hidden(|| printer.print(&cells, Some(distance)).and_then(|()| printer.out.flush()))?;
                }
                Dealt::None(outcome) => return Ok(outcome),
            }
        }
    })?;
    printer.out.flush()?;
    for (distance, boards) in printed {
        if boards < order.count && (distance < series.distance() || outcome == Outcome::Solved) {
            warn(format_args!("this puzzle has only {} at {}", count(boards, "board"), count(distance, "move")));
        }
    }
    let moves = count(series.distance(), "move");
    match outcome {
        _ if signals::interrupted() => Ok(()),
        Outcome::Solved => Ok(()),
        Outcome::Unsolvable => {
            let most = solver.searcher.context().and_then(Context::greatest_distance);
            let most = most.map(|most| format!("; {most} is the most")).unwrap_or_default();
            Err(Failure::failed(format!("no board of this puzzle needs {moves}{most}")))
        }
        _ => Err(Failure::failed(format!("timeout: no board at {moves} was found; pass a longer --time"))),
    }
}
