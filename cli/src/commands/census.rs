//! `taquin census`.

use crate::args;
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::puzzle::OwnedPuzzle;
use crate::units::count;
use crate::{progress, signals, units};
use serde_json::Value;
use std::io::{self, BufWriter, Write};
use taquin_core::{Census, Progress};
use taquin_host::{Clock, Pages};

/// The plain output lists so many of the hardest boards.
const MOST_SHOWN: usize = 20;

pub fn census(args: &args::Census) -> Result<Exit> {
    let rules = Rules::new(&args.puzzle)?;
    let (mut board, goal) = (rules.solved_board()?, rules.lone_goal()?);
    let whole = OwnedPuzzle::of(&board)?;
    let puzzle = whole.get().with_partial_goal(&goal.cells)?;
    let size = Census::size(puzzle, args.puzzle.metric)
        .map_err(|_| Failure::bad_input("this puzzle has too many boards for a census in any memory"))?;
    if args.memory.is_some_and(|memory| memory < size) {
        return Err(Failure::at("--memory", format_args!("the census of this puzzle needs {}", units::bytes(size))));
    }
    let mut memory = Pages::to_fill(size)?;
    let mut census = Census::new(&mut memory, puzzle, args.puzzle.metric)?;
    signals::catch();
    let clock = Clock::start(args.time);
    let is_complete = loop {
        match census.run(clock.slice())? {
            Progress::Paused if !clock.is_over() && !signals::interrupted() => progress::show(|| {
                format!("{} boards so far, now at {} moves", census.counts().iter().sum::<u64>(), census.counts().len())
            }),
            progress => break progress == Progress::Done,
        }
    };
    progress::hidden(|| ());
    let counts = census.counts().to_vec();
    let hardest =
        std::iter::from_fn(|| census.next_hardest(&mut board.cells).ok()?.then(|| board.plain(rules.blank())));
    let mut out = BufWriter::new(io::stdout().lock());
    if args.format.json {
        write!(out, r#"{{"counts":{},"complete":{is_complete},"hardest":["#, Value::from(counts))?;
        hardest
            .enumerate()
            .try_for_each(|(index, text)| write!(out, "{}{}", if index > 0 { "," } else { "" }, Value::from(text)))?;
        writeln!(out, "]}}")?;
    } else {
        print_plain(&mut out, &counts, is_complete.then_some(hardest))?;
    }
    out.flush()?;
    if is_complete {
        Ok(Exit::Answered)
    } else {
        Err(Failure::failed("the census was stopped; only the first counts are known"))
    }
}

fn print_plain(out: &mut impl Write, counts: &[u64], hardest: Option<impl Iterator<Item = String>>) -> io::Result<()> {
    let widest = counts.iter().max().map_or(0, |most| most.to_string().len()).max("boards".len());
    writeln!(out, "moves  {:>widest$}", "boards")?;
    for (distance, boards) in counts.iter().enumerate() {
        writeln!(out, "{distance:5}  {boards:widest$}")?;
    }
    let (Some(hardest), Some(&last)) = (hardest, counts.last()) else { return Ok(()) };
    let (total, farthest) = (count(counts.iter().sum::<u64>(), "board"), count(counts.len() - 1, "move"));
    writeln!(out, "{total} in all, with {last} at {farthest}:")?;
    hardest.take(MOST_SHOWN).try_for_each(|text| writeln!(out, "{text}"))?;
    if last > MOST_SHOWN as u64 {
        writeln!(out, "... and {} more, which --json lists", last - MOST_SHOWN as u64)?;
    }
    Ok(())
}
