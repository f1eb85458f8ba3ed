//! Measures partial goals, several blanks and identical tiles, through a context with one thread.

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use cpu_time::ThreadTime;
use std::path::{Path, PathBuf};
use taquin_bench::{Case, memory, parse_bytes};
use taquin_core::{ANY, BLANK, Context, ContextOptions, Label, Metric, Outcome, SolveOptions, WALL};

#[derive(Parser)]
struct Arguments {
    /// A file with `BOARD -> GOAL # LENGTH` on each line; without it, seeded random boards for --goal
    file: Option<PathBuf>,
    /// A goal such as `1 2 ?/? ? ?`
    #[arg(long, required_unless_present = "file")]
    goal: Option<String>,
    /// The blanks of a random board, beside those that the goal names
    #[arg(long, default_value_t = 0)]
    blanks: usize,
    /// The number of random boards
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Their seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Takes one board in so many
    #[arg(long, default_value_t = 1)]
    stride: usize,
    /// Takes only the goals that name at least so many tiles
    #[arg(long, default_value_t = 0)]
    least_named: usize,
    /// And at most so many
    #[arg(long, default_value_t = usize::MAX)]
    most_named: usize,
    /// The CPU seconds for each board
    #[arg(long, default_value_t = 10.0)]
    time: f64,
    /// And the nodes, which make a run repeat exactly
    #[arg(long, default_value_t = u64::MAX)]
    nodes: u64,
    /// Counts a line of tiles as one move
    #[arg(long)]
    multi: bool,
    /// The context's buffer
    #[arg(long, default_value = "1GiB", value_parser = parse_bytes)]
    memory: usize,
    /// Prints each board's result
    #[arg(long)]
    each: bool,
}

fn parse(text: &str) -> Result<Case> {
    let label = |word: &str| match word {
        "?" => Ok(ANY),
        "=" => Ok(WALL),
        _ => word.parse(),
    };
    let cells: Vec<Label> = text.replace('/', " ").split_whitespace().map(label).collect::<Result<_, _>>()?;
    let height = text.split('/').count();
    Ok(Case { width: (cells.len() / height) as u16, height: height as u16, cells, length: None })
}

fn read(path: &Path) -> Result<Vec<(Case, Vec<Label>)>> {
    let case = |line: &str| {
        let (line, length) = line.split_once('#').unwrap_or((line, ""));
        let (board, goal) = line.split_once("->").context("a line has no goal")?;
        Ok((Case { length: length.trim().parse().ok(), ..parse(board)? }, parse(goal)?.cells))
    };
    std::fs::read_to_string(path).with_context(|| path.display().to_string())?.lines().map(case).collect()
}

/// Uniformly random boards with the goal's tiles, solvable or not.
fn deal(goal: &Case, arguments: &Arguments) -> Vec<(Case, Vec<Label>)> {
    let mut random = fastrand::Rng::with_seed(arguments.seed);
    let mut unnamed = std::iter::repeat_n(BLANK, arguments.blanks).chain((1..ANY).rev());
    let open = goal.cells.iter().filter(|&&label| label != WALL);
    let mut labels: Vec<Label> =
        open.filter_map(|&label| if label == ANY { unnamed.next() } else { Some(label) }).collect();
    let case = |_| {
        random.shuffle(&mut labels);
        let mut board = goal.clone();
        board.cells.iter_mut().filter(|label| **label != WALL).zip(&labels).for_each(|(slot, &label)| *slot = label);
        (board, goal.cells.clone())
    };
    (0..arguments.count).map(case).collect()
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut cases = match &arguments.file {
        Some(path) => read(path)?,
        None => deal(&parse(arguments.goal.as_deref().context("there is no goal")?)?, &arguments),
    };
    let named = |goal: &[Label]| goal.iter().filter(|label| ![ANY, BLANK, WALL].contains(label)).count();
    cases.retain(|(_, goal)| (arguments.least_named..=arguments.most_named).contains(&named(goal)));
    let mut options = ContextOptions::default();
    options.metric = if arguments.multi { Metric::Multi } else { Metric::Single };
    let mut times = Vec::new();
    let mut proved = 0;
    let mut total = 0;
    let mut given = 0;
    let buffer = memory(arguments.memory)?;
    for (board, goal) in cases.iter().step_by(arguments.stride) {
        // A file is one job, but each random board has a cold start.
        let fresh = &mut memmap2::MmapMut::map_anon(arguments.memory)?[..];
        let clock = ThreadTime::now();
        let mut context = Context::new(if arguments.file.is_some() { &mut *buffer } else { fresh }, &options)?;
        let mut asked = SolveOptions::default();
        asked.goal = Some(goal);
        context.start(board.width, board.height, &board.cells, &asked)?;
        let mut outcome = Outcome::Paused;
        while outcome == Outcome::Paused
            && clock.elapsed().as_secs_f64() < arguments.time
            && context.nodes() < arguments.nodes
        {
            if arguments.nodes == u64::MAX {
                context.set_clock(clock.elapsed().as_micros() as u64, (arguments.time * 1e6) as u64)?;
            }
            outcome = context.run(50_000)?;
        }
        let seconds = clock.elapsed().as_secs_f64();
        if outcome == Outcome::Unsolvable {
            continue;
        }
        let (length, moves) = context.length().zip(context.moves()).context("a board has no solution yet")?;
        let mut end = board.cells.clone();
        moves.iter().for_each(|step| end.swap(step.source.into(), step.target.into()));
        board.replay(moves, &end)?;
        ensure!(
            end.iter().zip(goal).all(|(label, wanted)| [ANY, *label].contains(wanted)),
            "a solution misses the goal"
        );
        if arguments.each {
            let named = named(goal);
            let bound = context.lower_bound();
            let nodes = context.nodes();
            let given = board.length;
            println!("{named} named: {bound} to {length}, given {given:?}, {outcome:?}, {nodes} nodes, {seconds:.3} s");
        }
        times.push(seconds);
        proved += usize::from(outcome == Outcome::Solved);
        total += length;
        given += board.length.unwrap_or(0);
    }
    times.sort_by(f64::total_cmp);
    let within = |tenths: usize| times.get((times.len() * tenths).div_ceil(10).saturating_sub(1)).unwrap_or(&0.0);
    println!(
        "{proved} of {} proved; length {total}, given {given}; {:.2} s in all",
        times.len(),
        times.iter().sum::<f64>()
    );
    println!("median {:.3} s, nine in ten within {:.3} s, all within {:.3} s", within(5), within(9), within(10));
    Ok(())
}
