//! `taquin solve`, `shorten` and `hint`.

use super::moves::Attempts;
use crate::args::{BatchFlags, Hint, Shorten, Solve, SolveFlags};
use crate::batch::Batch;
use crate::exit::{Exit, Result};
use crate::input::{Rules, Source};
use crate::report::Report;
use crate::search::{self, Limits, Question};
use std::time::Instant;

pub fn solve(Solve { boards, flags }: &Solve) -> Result<Exit> {
    let batch = prepare(Source::list(boards)?, rules(&flags.batch)?, &flags.batch, Some(flags))?;
    batch.run(Vec::new(), flags.checkpoint.as_deref())
}

pub fn hint(args: &Hint) -> Result<Exit> {
    let batch = prepare(Source::list(&args.board)?, rules(&args.batch)?, &args.batch, None)?;
    batch.run(Vec::new(), None)
}

pub fn shorten(Shorten { input, flags }: &Shorten) -> Result<Exit> {
    let since = Instant::now();
    let BatchFlags { files, moves, puzzle, .. } = &flags.batch;
    let attempts = Attempts::new(input, files, *moves, puzzle)?;
    let entries: Vec<_> = attempts.solutions().into_iter().map(|entry| (0, entry)).collect();
    // Millions of moves take a while to read, and about as long again to write.
    let handling = 2 * since.elapsed() / entries.len().max(1) as u32;
    let mut batch = prepare(vec![Source::new(&input.board, "board")], attempts.rules, &flags.batch, Some(flags))?;
    batch.time = batch.time.saturating_sub(handling);
    batch.run(entries, flags.checkpoint.as_deref())
}

fn rules(flags: &BatchFlags) -> Result<Rules> {
    Ok(Rules::new(&flags.puzzle)?.for_files(&flags.files))
}

/// Without the flags of `solve`, the question is a hint.
fn prepare(sources: Vec<Source>, rules: Rules, flags: &BatchFlags, solve: Option<&SolveFlags>) -> Result<Batch> {
    let BatchFlags { files, moves, puzzle, search } = flags;
    Ok(Batch {
        sources,
        rules,
        question: solve
            .map_or(Question::Hint, |solve| if solve.all { Question::AllSolutions } else { Question::Solution }),
        limits: solve.map_or_else(Limits::default, |solve| Limits {
            moves: solve.limit,
            nodes: solve.nodes,
            within_permille: solve.within,
        }),
        time: search.time,
        checkpoint: None,
        skipped: 0.into(),
        report: Report::new(*moves, puzzle.metric, solve.is_some_and(|solve| solve.steps), files.csv),
        host: search::host(search, puzzle.metric)?,
        table: search.table.clone(),
    })
}
