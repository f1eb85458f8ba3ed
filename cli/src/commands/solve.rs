//! `taquin solve`, `shorten` and `hint`.

use super::moves::solution;
use crate::args::{BatchFlags, Hint, Shorten, Solve, SolveFlags};
use crate::batch::Batch;
use crate::clock::Clock;
use crate::exit::{Exit, Result};
use crate::input::{Entry, Rules, Source};
use crate::report::Report;
use crate::search::Question;
use crate::tables::Store;

pub fn solve(Solve { boards, flags }: &Solve) -> Result<Exit> {
    let (batch, store) = prepare(Source::list(boards)?, &flags.batch, Some(flags))?;
    batch.run(&store)
}

pub fn hint(args: Hint) -> Result<Exit> {
    let (batch, store) = prepare(Source::list(&args.board)?, &args.batch, None)?;
    batch.run(&store)
}

pub fn shorten(Shorten { input, flags }: &Shorten) -> Result<Exit> {
    let (batch, store) = prepare(vec![Source::new(&input.board, "board")], &flags.batch, Some(flags))?;
    // Millions of moves take a while to read.
    let clock = Clock::start(batch.time);
    let (entry, moves) = solution(input, &batch.rules, flags.batch.moves, &flags.batch.puzzle)
        .unwrap_or_else(|failure| (Entry { line: 1, id: None, problem: Err(failure) }, Vec::new()));
    batch.shorten(&store, entry, &moves, clock)
}

/// Without the flags of `solve`, the question is a hint.
fn prepare(sources: Vec<Source>, flags: &BatchFlags, solve: Option<&SolveFlags>) -> Result<(Batch, Store)> {
    let BatchFlags { files, moves, puzzle, search } = flags;
    let batch = Batch {
        sources,
        rules: Rules::new(puzzle)?.for_files(files),
        question: solve
            .map_or(Question::Hint, |solve| if solve.all { Question::AllSolutions } else { Question::Solution }),
        limit: solve.and_then(|solve| solve.limit),
        time: search.time,
        report: Report::new(*moves, puzzle.metric, solve.is_some_and(|solve| solve.steps), files.csv),
    };
    Ok((batch, Store::new(search, puzzle.metric)?))
}
