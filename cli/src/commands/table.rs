//! `taquin table build` and `taquin table verify`.

use crate::args::{self, Format, Verify, metric_name};
use crate::clock::{self, Clock};
use crate::crew::Crew;
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::puzzle::OwnedPuzzle;
use crate::tables::{Build, OwnedTable, describe};
use crate::{progress, save, units};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use taquin_core::{Error, Plan, Progress};

pub fn build(args: &args::Build) -> Result<Exit> {
    let puzzle = Arc::new(OwnedPuzzle::of(&Rules::new(&args.puzzle)?.lone_goal()?)?);
    let unwritable = |error: io::Error| Failure::at(args.output.display(), error);
    save::probe(&args.output).map_err(unwritable)?;
    let mut advice = "pass a smaller --memory";
    let started = Build::start(puzzle, |puzzle| {
        Plan::new(puzzle, args.puzzle.metric, args.machine.memory).inspect_err(|error| {
            advice = match error {
                Error::TooLarge => "tables are for grids of up to 64 cells",
                _ => "pass a larger --memory; a table also takes no more than 8 identical tiles",
            }
        })
    });
    let mut build = started.map_err(|failure| Failure::bad_input(format_args!("{}; {advice}", failure.message)))?;
    clock::catch_interrupt();
    if build.run(&Crew::new(args.machine.threads), Clock::start(Duration::MAX)) == Progress::Paused {
        return Err(Failure::failed("interrupted; nothing was written"));
    }
    let table = build.finish()?;
    table.save(&args.output).map_err(unwritable)?;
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
        format!("{}: a sound table of {} for {}", path.display(), units::bytes(size), describe(table.get()))
    };
    progress::hidden(|| writeln!(io::stdout(), "{text}"))?;
    Ok(Exit::Answered)
}
