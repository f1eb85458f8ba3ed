//! The `taquin` command: the files and the terminal around `taquin-host`.
#![deny(unsafe_code)]

// Boards flow from `input` through `batch` to `search`, which asks the host, and leave through `report`.
mod args;
mod batch;
mod checkpoint;
mod commands;
mod exit;
mod heap;
mod input;
mod progress;
mod puzzle;
mod report;
mod search;
mod signals;
mod tables;
mod units;

use args::{Args, Command, TableCommand};
use clap::Parser;
use exit::{Exit, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    heap::fit_address_limit();
    signals::survive_file_limit();
    let exit = run(Args::parse().command).unwrap_or_else(exit::Failure::report);
    signals::pass_on();
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(args) => commands::solve(&args),
        Command::Shorten(args) => commands::shorten(&args),
        Command::Hint(args) => commands::hint(&args),
        Command::Check(args) => commands::check(&args),
        Command::Play(args) => commands::play(&args),
        Command::Undo(args) => commands::undo(&args),
        Command::Invert(args) => commands::invert(&args),
        Command::Scramble(args) => commands::scramble(&args),
        Command::Census(args) => commands::census(&args),
        Command::Table(TableCommand::Build(args)) => commands::build(&args),
        Command::Table(TableCommand::Verify(args)) => commands::verify(&args),
        Command::Table(TableCommand::Export(args)) => commands::export(&args),
        Command::Cache(command) => commands::cache(&command),
        Command::Completions { shell } => commands::completions(shell),
        Command::Man => commands::man(),
    }
}
