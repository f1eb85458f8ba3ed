//! `taquin scramble`.

use crate::args::Scramble;
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::puzzle::{Board, OwnedPuzzle};
use crate::search::{self, Job, Solver, Watch};
use crate::units::count;
use crate::{progress, signals};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use taquin_core::{Context, Outcome, Scrambler};
use taquin_host::{Clock, Dealt, ScrambleOrder, Scrambles};

pub fn scramble(args: &Scramble) -> Result<Exit> {
    let rules = Rules::new(&args.puzzle)?;
    let (solved, goal) = (rules.solved_board()?, rules.lone_goal()?);
    let mut board = solved.clone();
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let mut out = BufWriter::new(io::stdout().lock());
    let print = |out: &mut dyn Write, board: &Board| match board.plain(rules.blank()) {
        text if args.format.json => writeln!(out, "{}", serde_json::json!({ "board": text })),
        text => writeln!(out, "{text}"),
    };
    let Some(distance) = args.distance else {
        let puzzle = OwnedPuzzle::of(&solved)?;
        let mut memory = vec![0; Scrambler::size(puzzle.get())];
        let mut scrambler = Scrambler::new(&mut memory, puzzle.get(), seed)?;
        for _ in 0..args.count {
            scrambler.deal(&mut board.cells)?;
            print(&mut out, &board)?;
        }
        out.flush()?;
        return Ok(Exit::Answered);
    };
    signals::catch();
    let moves = count(distance, "move");
    let place = || format!("looking for a board at {moves}");
    let mut solver = Solver::new(search::host(&args.search, args.puzzle.metric)?, args.search.table.as_deref());
    let mut watch = Watch::new(Clock::start(args.search.time), &place, None);
    solver.start(&Job::new(&solved, &goal, &place))?;
    let count = args.count.try_into().unwrap_or(u32::MAX);
    let mut series =
        Scrambles::new(ScrambleOrder { lowest: distance, highest: distance, count, seed, is_distinct: false })?;
    let outcome = watch.until_done(&mut solver.searcher, |searcher, clock| -> Result<Outcome> {
        loop {
            match series.next(searcher, clock)? {
                Dealt::Board { cells, .. } => board.cells = cells,
                Dealt::None(outcome) => return Ok(outcome),
            }
            progress::hidden(|| print(&mut out, &board).and_then(|()| out.flush()))?;
        }
    })?;
    match outcome {
        _ if signals::interrupted() => Ok(Exit::Answered),
        Outcome::Solved => Ok(Exit::Answered),
        Outcome::Unsolvable => {
            let most = solver.searcher.context().and_then(Context::greatest_distance);
            let most = most.map(|most| format!("; {most} is the most")).unwrap_or_default();
            Err(Failure::failed(format!("no board of this puzzle needs {moves}{most}")))
        }
        _ => Err(Failure::failed(format!("timeout: no board at {moves} was found; pass a longer --time"))),
    }
}
