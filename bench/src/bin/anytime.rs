//! Measures how short the solver's solutions are after a fixed time a board.

use anyhow::{Context, Result};
use clap::Parser;
use std::num::NonZero;
use taquin_bench::{Limits, Report, Source, build, memory, parse_bytes, solve_within};
use taquin_core::{ContextOptions, Goal, Metric, Plan};

/// Gives each board a time, in CPU seconds on one thread and in fresh memory, and sums the lengths
///
/// The sum is compared with the lengths in the file, or with the cube of a random board's side.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Take only every so many boards
    #[arg(long, default_value = "1")]
    stride: NonZero<usize>,
    /// The seconds for each board
    #[arg(long, default_value_t = 1.0)]
    time: f64,
    /// Also stop each board after this many nodes, for lengths that repeat exactly
    #[arg(long)]
    nodes: Option<u64>,
    /// Also stop each board at its first solution
    #[arg(long)]
    first: bool,
    /// The budget of a table for the first board's puzzle, such as 4M
    #[arg(long, value_parser = parse_bytes)]
    memory: Option<usize>,
    /// Count a line of tiles that slides together as one move
    #[arg(long)]
    multi: bool,
    /// Replace each board by its goal after this many random moves, none of which takes back the last
    #[arg(long)]
    walk: Option<u32>,
    /// Look only for a shortest solution
    #[arg(long)]
    shortest_only: bool,
    /// Print a line for each board
    #[arg(long)]
    each: bool,
}

fn summarise(reports: &[Report], time: f64) {
    let solved = || reports.iter().filter(|report| report.length.is_some());
    let proved = solved().filter(|report| report.length == Some(report.lower_bound)).count();
    let length: u64 = solved().filter_map(|report| report.length).map(u64::from).sum();
    let reference: u64 = solved().map(|report| u64::from(report.reference)).sum();
    let nodes: u64 = reports.iter().map(|report| report.nodes).sum();
    let seconds: f64 = reports.iter().map(|report| report.seconds).sum();
    let slowest = reports.iter().map(|report| report.seconds).fold(0.0, f64::max);
    println!("{} boards, {} unsolved, {proved} proved", reports.len(), reports.len() - solved().count());
    println!("{length} moves against {reference}: {:.4}", length as f64 / reference as f64);
    println!("{nodes} nodes in {seconds:.3} s, {:.1} ns each", 1e9 * seconds / nodes as f64);
    println!("slowest board {slowest:.3} s, {:.1}% over its time", 100.0 * (slowest / time - 1.0).max(0.0));
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let boards = arguments.source.load()?;
    let goal = Goal::from_name(&arguments.source.goal).unwrap_or_default();
    let mut options = ContextOptions::default();
    options.shortest_only = arguments.shortest_only;
    options.metric = if arguments.multi { Metric::Multi } else { Metric::Single };
    let limits = Limits { seconds: arguments.time, nodes: arguments.nodes, is_first_enough: arguments.first };
    let plan = arguments.memory.map(|budget| Plan::new(boards.puzzle, options.metric, budget)).transpose()?;
    let table = plan.map(|plan| build(&plan, memory(plan.table_length())?)).transpose()?;
    let mut reports = Vec::new();
    for (number, case) in (1..).zip(&boards.cases).step_by(arguments.stride.get()) {
        let case = arguments.walk.map_or(Ok(case.clone()), |moves| case.walked(goal, moves, number))?;
        let report = solve_within(&case, goal, table, options, limits).with_context(|| format!("board {number}"))?;
        if arguments.each {
            let Report { length, reference, lower_bound, nodes, seconds } = report;
            let length = length.map_or("none".into(), |length| length.to_string());
            println!("{number}: {length} against {reference}, at least {lower_bound}, {nodes} nodes, {seconds:.3} s");
        }
        reports.push(report);
    }
    summarise(&reports, arguments.time);
    Ok(())
}
