//! `taquin table build` and `taquin table verify`.

use crate::args::{self, Format, Verify, metric_name};
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::puzzle::OwnedPuzzle;
use crate::{progress, search, signals, tables, units};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use taquin_core::Error::{NoTableFits, TooLarge};
use taquin_core::{Outcome, Table};
use taquin_host::save::{self, Manner};
use taquin_host::{Clock, Error, Host, OwnedTable, StoredTable, TableBuild};

pub fn build(args: &args::Build) -> Result<Exit> {
    let goal = Rules::new(&args.puzzle)?.lone_goal()?;
    // It refuses a partial goal.
    OwnedPuzzle::of(&goal)?;
    let unwritable = |error: io::Error| Failure::at(args.output.display(), error);
    save::probe(&args.output).map_err(unwritable)?;
    let host = Host::new(search::settings(&args.machine, args.puzzle.metric));
    let mut build = TableBuild::new(host, goal.width, goal.height, &goal.cells, None).map_err(with_remedy)?;
    signals::catch();
    loop {
        match build.run(Clock::start(Duration::MAX).pausing_at(progress::INTERVAL))? {
            Outcome::Solved => break,
            Outcome::Paused => progress::show(|| progress::of_build(build.length(), build.permille())),
            _ => return Err(Failure::failed("interrupted; nothing was written")),
        }
    }
    let table = build.finish()?;
    let interrupt = signals::interrupt_flag();
    let manner = Manner { cancel: Some(&interrupt), ..Manner::default() };
    save::save(&args.output, manner, |file| file.write_all(table.get().bytes())).map_err(unwritable)?;
    print(table.get(), &args.output, args.format)
}

fn with_remedy(error: Error) -> Failure {
    let remedy = match error {
        Error::Memory { .. } => "; pass a smaller --memory",
        Error::Core(TooLarge) => "; tables are for grids of up to 64 cells",
        Error::Core(NoTableFits) => "; pass a larger --memory; a table also takes no more than 8 identical tiles",
        _ => "",
    };
    Failure::bad_input(Failure::from(error).message + remedy)
}

pub fn verify(args: &Verify) -> Result<Exit> {
    let loaded = OwnedTable::load(&args.file).map_err(|error| {
        let exit = if matches!(error, Error::Core(_)) { Exit::Failed } else { Exit::BadInput };
        Failure { exit, ..Failure::from(error).within(args.file.display()) }
    });
    if let (Err(failure), true) = (&loaded, args.format.json) {
        writeln!(io::stdout(), "{}", json!({ "status": "invalid", "error": failure.message }))?;
    }
    print(loaded?.get(), &args.file, args.format)
}

fn print(table: Table, path: &Path, format: Format) -> Result<Exit> {
    let length = table.bytes().len();
    let text = if format.json {
        let object = json!({
            "status": "ok",
            "width": table.width(),
            "height": table.height(),
            "goal": tables::goal(table).to_string(),
            "metric": metric_name(table.metric()),
            "bytes": length,
        });
        object.to_string()
    } else {
        format!("{}: a sound table of {} for {}", path.display(), units::bytes(length), tables::flags(table))
    };
    progress::hidden(|| writeln!(io::stdout(), "{text}"))?;
    Ok(Exit::Answered)
}
