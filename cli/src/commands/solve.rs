//! `taquin solve`, `shorten` and `hint`.

use super::moves::solution;
use crate::args::{BatchFlags, Hint, Shorten, Solve, SolveFlags};
use crate::batch::Batch;
use crate::exit::{Exit, Result};
use crate::input::{Entry, Rules, Source};
use crate::report::Report;
use crate::search::{self, Question};
use std::time::Instant;

pub fn solve(Solve { boards, flags }: &Solve) -> Result<Exit> {
    let batch = prepare(Source::list(boards)?, &flags.batch, Some(flags))?;
    batch.run(Vec::new(), flags.checkpoint.as_deref())
}

pub fn hint(args: &Hint) -> Result<Exit> {
    let batch = prepare(Source::list(&args.board)?, &args.batch, None)?;
    batch.run(Vec::new(), None)
}

pub fn shorten(Shorten { input, flags }: &Shorten) -> Result<Exit> {
    let mut batch = prepare(vec![Source::new(&input.board, "board")], &flags.batch, Some(flags))?;
    let since = Instant::now();
    let (entry, moves) = solution(input, &batch.rules, flags.batch.moves, &flags.batch.puzzle)
        .unwrap_or_else(|failure| (Entry { line: 1, id: None, problem: Err(failure) }, Vec::new()));
    // Millions of moves take a while to read.
    (batch.given, batch.time) = (Some(moves), batch.time.saturating_sub(since.elapsed()));
    batch.run(vec![(0, entry)], flags.checkpoint.as_deref())
}

/// Without the flags of `solve`, the question is a hint.
fn prepare(sources: Vec<Source>, flags: &BatchFlags, solve: Option<&SolveFlags>) -> Result<Batch> {
    let BatchFlags { files, moves, puzzle, search } = flags;
    Ok(Batch {
        sources,
        rules: Rules::new(puzzle)?.for_files(files),
        question: solve
            .map_or(Question::Hint, |solve| if solve.all { Question::AllSolutions } else { Question::Solution }),
        limit: solve.and_then(|solve| solve.limit),
        time: search.time,
        given: None,
        checkpoint: None,
        skipped: 0.into(),
        report: Report::new(*moves, puzzle.metric, solve.is_some_and(|solve| solve.steps), files.csv),
        host: search::host(search, puzzle.metric)?,
        table: search.table.clone(),
    })
}
