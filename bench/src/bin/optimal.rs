//! Times optimal search at several table sizes.

use anyhow::{Result, ensure};
use clap::Parser;
use std::path::PathBuf;
use taquin_bench::{Boards, Contender, Solver, Source, build, cpu_seconds, memory, parse_bytes, plot, race};
use taquin_core::{Metric, Plan};

/// Times optimal search at several table sizes, in CPU seconds on one thread
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The tables' budgets; 0 is no table
    #[arg(long, value_delimiter = ',', default_value = "512K,4M,32M,256M")]
    memory: Vec<String>,
    /// Count a line of tiles as one move
    #[arg(long)]
    multi: bool,
    /// The timed runs, of which the median counts
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// Draw solve time against table size into this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
}

fn contender<'a>(boards: &'a Boards, metric: Metric, budget: &str) -> Result<Contender<'a>> {
    let start = cpu_seconds();
    let table = match parse_bytes(budget)? {
        0 => None,
        budget => {
            let plan = Plan::new(boards.puzzle, metric, budget)?;
            Some(build(&plan, memory(plan.table_length())?)?)
        }
    };
    let build_seconds = cpu_seconds() - start;
    let mut solver = Solver::new(memory(Solver::BUFFER_BYTES)?, boards.puzzle, metric, table)?;
    // The first run also replays the solutions.
    let mut is_first = true;
    let solve =
        move || solver.solve_all(boards, std::mem::take(&mut is_first)).map(|(lengths, nodes)| (lengths, Some(nodes)));
    let table_bytes = Some(table.map_or(0, |table| table.bytes().len()));
    Ok(Contender { name: format!("taquin {budget}"), table_bytes, build_seconds, solve: Box::new(solve) })
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (boards, metric) = (arguments.source.load()?, if arguments.multi { Metric::Multi } else { Metric::Single });
    let mut contenders = Vec::new();
    for budget in &arguments.memory {
        contenders.push(contender(&boards, metric, budget)?);
    }
    #[cfg(feature = "slidy")]
    contenders.extend(taquin_bench::slidy::contender(&boards, metric)?);
    let (seconds, lengths) = race(&mut contenders, arguments.runs)?;
    let is_right = |(case, &length): (&taquin_bench::Case, &u32)| case.length.is_none_or(|given| given == length);
    ensure!(arguments.multi || boards.cases.iter().zip(&lengths).all(is_right), "a length is not the file's");
    println!("\n{} boards, {} moves", lengths.len(), lengths.iter().sum::<u32>());
    arguments.plot.map_or(Ok(()), |path| plot(&path, &contenders, &seconds, lengths.len()))
}
