//! `taquin table build` and `taquin table verify`.

use crate::args::{self, Format, Verify, metric_name};
use crate::clock::Clock;
use crate::crew::Crew;
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::memory::Pages;
use crate::puzzle::OwnedPuzzle;
use crate::save::{self, Purpose};
use crate::tables::OwnedTable;
use crate::{progress, signals, units};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use taquin_core::{BuildItem, Builder, Error, Plan, Progress};

/// Enough items that the threads end a level together, and that a signal is soon seen.
const ITEMS_PER_THREAD: usize = 32;

pub fn build(args: &args::Build) -> Result<Exit> {
    let puzzle = OwnedPuzzle::of(&Rules::new(&args.puzzle)?.lone_goal()?)?;
    let unwritable = |error: io::Error| Failure::at(args.output.display(), error);
    save::probe(&args.output).map_err(unwritable)?;
    let plan = Plan::new(puzzle.get(), args.puzzle.metric, args.machine.memory).map_err(|error| {
        Failure::bad_input(match error {
            Error::TooLarge => format!("{error}; tables are for grids of up to 64 cells"),
            _ => format!("{error}; pass a larger --memory; a table also takes no more than 8 identical tiles"),
        })
    })?;
    let (length, scratch) = (plan.table_length(), Builder::size(&plan));
    let memory = Pages::to_fill(length.saturating_add(scratch));
    let mut memory = memory.map_err(|failure| Failure::bad_input(failure.message + "; pass a smaller --memory"))?;
    let (bytes, scratch) = memory.split_at_mut(length);
    let mut builder = Builder::new(scratch, &plan, bytes)?;
    let (crew, clock) = (Crew::new(args.machine.threads), Clock::start(Duration::MAX));
    signals::catch();
    while builder.run(clock.slice()) == Progress::Paused {
        if crew.has_idle() {
            crew.run_all(builder.split(ITEMS_PER_THREAD * crew.threads()).collect(), clock, BuildItem::run);
        }
        if clock.is_over() {
            return Err(Failure::failed("interrupted; nothing was written"));
        }
        progress::show(|| format!("building a {} table: {}%", units::bytes(length), builder.permille() / 10));
    }
    let table = OwnedTable::open(memory)?;
    table.save(&args.output, Purpose::Output).map_err(unwritable)?;
    print(&table, &args.output, args.format)
}

pub fn verify(args: &Verify) -> Result<Exit> {
    let loaded =
        OwnedTable::load(&args.file).and_then(|verdict| verdict.map_err(|fault| Failure::failed(fault.message)));
    if let (Err(failure), true) = (&loaded, args.format.json) {
        writeln!(io::stdout(), "{}", json!({ "status": "invalid", "error": failure.message }))?;
    }
    print(&loaded?, &args.file, args.format)
}

fn print(table: &OwnedTable, path: &Path, format: Format) -> Result<Exit> {
    let (goal, metric, size) = (table.goal(), metric_name(table.get().metric()), table.size());
    let text = if format.json {
        json!({ "status": "ok", "width": goal.width, "height": goal.height, "goal": goal.to_string(), "metric": metric, "bytes": size })
            .to_string()
    } else {
        format!("{}: a sound table of {} for {}", path.display(), units::bytes(size), table.flags())
    };
    progress::hidden(|| writeln!(io::stdout(), "{text}"))?;
    Ok(Exit::Answered)
}
