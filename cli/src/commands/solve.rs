//! `taquin solve` and `taquin hint`.

use crate::args::{Hint, Solve};
use crate::batch::Batch;
use crate::exit::{Exit, Result};
use crate::input::{Rules, Source};
use crate::report::Report;
use crate::search::Question;
use crate::tables::Tables;
use taquin_core::SolverOptions;

pub fn solve(args: Solve) -> Result<Exit> {
    let question = if args.all { Question::AllSolutions } else { Question::Solution };
    answer(args, question)
}

pub fn hint(Hint { board, files, moves, puzzle, search }: Hint) -> Result<Exit> {
    answer(Solve { boards: board, limit: None, all: false, steps: false, files, moves, puzzle, search }, Question::Hint)
}

fn answer(args: Solve, question: Question) -> Result<Exit> {
    let mut options = SolverOptions::default();
    (options.metric, options.move_limit) = (args.puzzle.metric, args.limit);
    let batch = Batch {
        sources: Source::list(&args.boards)?,
        rules: Rules::new(&args.puzzle)?.for_files(&args.files),
        question,
        options,
        time: args.search.time,
        report: Report::new(args.moves, options.metric, args.steps, args.files.csv),
        relabels: args.search.table.is_none(),
    };
    batch.run(&Tables::new(&args.search, options.metric)?)
}
