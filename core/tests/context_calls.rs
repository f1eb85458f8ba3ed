//! Makes random calls on one context, in any order, and checks every answer against a search of its own.

mod model;
mod oracle;
mod support;

use fastrand::Rng;
use model::Game;
use std::collections::HashMap;
use support::{build, memory, pairs, puzzle};
use taquin_core::{ANY, Context, ContextOptions, Error, Metric, Move, Outcome, Plan, Table};

/// Calls `step` with small budgets, and sometimes a split, until it does not pause.
fn until_done<T>(
    context: &mut Context,
    random: &mut Rng,
    mut step: impl FnMut(&mut Context, u64) -> (Outcome, T),
) -> (Outcome, T) {
    loop {
        if random.bool() {
            context.split(|item| item.run(100)).unwrap();
        }
        let (outcome, value) = step(context, random.u64(1..2000));
        if outcome != Outcome::Paused {
            return (outcome, value);
        }
    }
}

fn call(context: &mut Context, game: &mut Game, random: &mut Rng) {
    let (width, height) = game.size();
    let is_solvable = game.outcome() == Outcome::Solved;
    match random.usize(..9) {
        0 => _ = context.run(random.u64(..300)).unwrap(),
        1 => {
            let (outcome, ()) = until_done(context, random, |context, nodes| (context.run(nodes).unwrap(), ()));
            assert_eq!(outcome, game.outcome(), "{game:?}");
            assert_eq!(context.length(), game.distance(&game.board).filter(|_| is_solvable), "{game:?}");
        }
        2 | 3 => {
            game.board = random.choice(game.slides(&game.board)).map_or(game.board.clone(), |(_, after)| after);
            let (outcome, hint) = context.hint(width, height, &game.board, &game.options(), random.u64(..99)).unwrap();
            let moves = if outcome == Outcome::Solved { game.nearer(&game.board) } else { game.slides(&game.board) };
            assert!(
                hint.is_none_or(|hint| moves.iter().any(|(slide, _)| *slide == (hint.source, hint.target))),
                "{game:?}"
            );
        }
        4 if is_solvable => {
            context.run(0).unwrap();
            let next = |context: &mut Context, nodes| context.next_best_move(nodes).unwrap();
            let best = Vec::from_iter(std::iter::from_fn(|| until_done(context, random, next).1));
            assert_eq!(
                pairs(&best),
                Vec::from_iter(game.nearer(&game.board).into_iter().map(|pair| pair.0)),
                "{game:?}"
            );
        }
        5 if is_solvable => {
            context.run(0).unwrap();
            let next = |context: &mut Context, nodes| {
                let (outcome, moves) = context.next_solution(nodes).unwrap();
                (outcome, moves.map(pairs))
            };
            let all = Vec::from_iter(std::iter::from_fn(|| until_done(context, random, next).1));
            assert!(all.iter().all(|moves| game.is_solved(&oracle::replay(game.width, &game.board, moves.clone()))));
            assert_eq!(all.len(), game.count_solutions(&game.board, &mut HashMap::new()), "{game:?}");
        }
        6 if is_solvable => {
            let (distance, seed, mut board) = (random.u32(..6), random.u64(..), game.board.clone());
            let next =
                |context: &mut Context, nodes| (context.next_scramble(distance, seed, nodes, &mut board).unwrap(), ());
            if until_done(context, random, next).0 == Outcome::Solved {
                assert_eq!(game.distance(&board), Some(distance), "{game:?} gave {board:?}");
                let [mut dealt, mut given] = [board, game.board.clone()];
                dealt.sort_unstable();
                given.sort_unstable();
                assert_eq!(dealt, given);
            } else {
                assert!(game.distance(&game.board) < Some(distance), "{game:?}");
            }
        }
        7 if !game.goal.contains(&ANY) => {
            let bytes =
                Plan::new(puzzle(game.width, &game.goal), game.metric, 8 << 10).map(|plan| &*build(&plan).leak());
            context.use_table(bytes.ok().filter(|_| random.bool()).map(|bytes| Table::open(bytes).unwrap())).unwrap();
        }
        _ => {
            let (checkpoint, moves) = (context.save().unwrap(), context.moves().map(<[Move]>::to_vec));
            let mut wrong = game.board.clone();
            wrong.iter_mut().filter(|label| **label == 0).for_each(|label| *label = 1);
            assert!(context.start(width, height, &wrong, &game.options()).is_err(), "{game:?}");
            assert_eq!(context.run(1), Err(Error::WrongState));
            context.start(width, height, &game.board, &game.options()).unwrap();
            context.restore(&checkpoint).unwrap();
            moves.inspect(|moves| context.offer(moves).unwrap());
        }
    }
    game.check(context);
}

#[test]
fn any_order_of_calls_gives_true_answers() {
    for seed in 0..24 {
        let (random, mut options) = (&mut Rng::with_seed(seed), ContextOptions::default());
        options.metric = if seed % 2 == 0 { Metric::Single } else { Metric::Multi };
        (options.threads, options.shortest_only) = (random.usize(..3), random.usize(..4) == 0);
        let mut context =
            Context::new(memory([48 << 10, 1 << 20, 4 << 20][seed as usize % 3]).leak(), &options).unwrap();
        for _ in 0..25 {
            let mut game = Game::random(random, options.metric);
            context.start(game.size().0, game.size().1, &game.board, &game.options()).unwrap();
            (0..8).for_each(|_| call(&mut context, &mut game, random));
        }
    }
}
