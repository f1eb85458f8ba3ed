//! `taquin scramble`.

use crate::args::Scramble;
use crate::clock::Clock;
use crate::exit::{Exit, Failure, Result};
use crate::input::Rules;
use crate::puzzle::{Board, OwnedPuzzle};
use crate::search::{Job, Searcher};
use crate::tables::Store;
use crate::units::count;
use crate::{progress, signals};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use taquin_core::{Outcome, Scrambler};

/// The longest search that the core makes.
const MOST_DISTANCE: u32 = 65_535;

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
    if distance > MOST_DISTANCE {
        return Err(Failure::at("--distance", format_args!("the limit is {MOST_DISTANCE} moves")));
    }
    signals::catch();
    let (store, moves) = (Store::new(&args.search, args.puzzle.metric)?, count(distance, "move"));
    let place = || format!("looking for a board at {moves}");
    let job = Job::new(&solved, &goal, &place);
    let mut searcher = Searcher::new(&store);
    let mut search = searcher.start(&job, Clock::start(args.search.time))?;
    for _ in 0..args.count {
        search.clock = Clock::start(args.search.time);
        let cause =
            match search.run(|context, nodes| Ok(context.next_scramble(distance, seed, nodes, &mut board.cells)?))? {
                _ if signals::interrupted() => break,
                Outcome::Solved => {
                    progress::hidden(|| print(&mut out, &board).and_then(|()| out.flush()))?;
                    continue;
                }
                Outcome::Unsolvable => {
                    let most = search.context.greatest_distance().map(|most| format!("; {most} is the most"));
                    format!("no board of this puzzle needs {moves}{}", most.unwrap_or_default())
                }
                _ => format!("timeout: no board at {moves} was found; pass a longer --time"),
            };
        return Err(Failure::failed(cause));
    }
    Ok(Exit::Answered)
}
