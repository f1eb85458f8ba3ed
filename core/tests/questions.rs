//! What a context keeps for a game, and its answers on ratios, grades and boards at a distance.

mod model;
mod oracle;
mod support;

use fastrand::Rng;
use model::Game;
use oracle::{Board, ordered, parse};
use std::collections::{HashMap, HashSet};
use support::{context_options, pairs};
use taquin_core::{ANY, Context, Error, Metric, Move, Outcome, SolveOptions, small};

fn context(bytes: usize, metric: Metric) -> Context<'static> {
    Context::new(vec![0; bytes].leak(), &context_options(metric, false)).unwrap()
}

fn scrambled(side: usize, seed: u64, metric: Metric) -> Game {
    let mut board = ordered(side * side);
    small::scramble(side as u16, side as u16, None, seed, &mut board).unwrap();
    Game { width: side, board, goal: ordered(side * side), metric, limit: None }
}

fn start(context: &mut Context, game: &Game) {
    context.start(game.size().0, game.size().1, &game.board, &game.options()).unwrap();
}

fn hint(context: &mut Context, game: &Game, nodes: u64) -> Option<Move> {
    context.hint(game.size().0, game.size().1, &game.board, &game.options(), nodes).unwrap().1
}

fn until_done(mut step: impl FnMut() -> Outcome) -> Outcome {
    std::iter::repeat_with(&mut step).find(|&outcome| outcome != Outcome::Paused).unwrap()
}

/// Makes random moves of the game's metric, and gives them.
fn wander(game: &mut Game, random: &mut Rng, count: usize) -> Vec<Move> {
    let mut next = || {
        let ((source, target), after) = random.choice(game.slides(&game.board))?;
        game.board = after;
        Some(Move { source, target })
    };
    std::iter::from_fn(&mut next).take(count).collect()
}

#[test]
fn the_estimate_is_that_of_the_board_that_a_game_has_come_to() {
    let (mut game, mut playing) = (scrambled(3, 1, Metric::Single), context(64 << 10, Metric::Single));
    let mut fresh = context(64 << 10, Metric::Single);
    while let Some(step) = hint(&mut playing, &game, 100_000) {
        start(&mut fresh, &game);
        assert_eq!(playing.estimate(), fresh.estimate());
        game.board = oracle::replay(3, &game.board, pairs(&[step]));
    }
    assert_eq!(playing.estimate(), 0);
}

#[test]
fn after_a_few_moves_the_moves_left_rise_by_at_most_their_number() {
    let mut random = Rng::with_seed(2);
    for (side, metric) in [(5, Metric::Single), (5, Metric::Multi), (12, Metric::Single), (12, Metric::Multi)] {
        let (mut game, mut context) = (scrambled(side, 2, metric), context(16 << 20, metric));
        hint(&mut context, &game, 1_000_000).unwrap();
        for round in 0..40 {
            let (before, count) = (context.length().unwrap(), 1 + round % 4);
            // In either metric, a tap may push a whole line.
            let mut tapped = Game { metric: if round % 2 == 0 { Metric::Multi } else { metric }, ..game.clone() };
            let slides = wander(&mut tapped, &mut random, if round % 2 == 0 { count.min(2) } else { count });
            let tiles = |slide: &Move| {
                let gap = usize::from(slide.source.abs_diff(slide.target));
                if gap < side { gap } else { gap / side }
            };
            let made = if metric == Metric::Multi { slides.len() } else { slides.iter().map(tiles).sum() };
            game.board = tapped.board;
            hint(&mut context, &game, 0).unwrap();
            assert!(context.length().unwrap() <= before + made as u32, "{side}, {metric:?}: {slides:?}");
            assert_eq!(oracle::replay(side, &game.board, pairs(context.moves().unwrap())), game.goal);
        }
    }
}

#[test]
fn many_hinted_moves_at_once_leave_the_rest_of_the_solution() {
    let (mut game, mut context) = (scrambled(6, 3, Metric::Single), context(16 << 20, Metric::Single));
    hint(&mut context, &game, 500_000).unwrap();
    let moves = context.moves().unwrap().to_vec();
    game.board = oracle::replay(6, &game.board, pairs(&moves[..100]));
    hint(&mut context, &game, 0).unwrap();
    assert_eq!(context.moves().unwrap(), &moves[100..]);
}

#[test]
fn no_offer_and_no_question_loses_the_best_solution() {
    let (game, mut context) = (scrambled(20, 4, Metric::Single), context(4 << 20, Metric::Single));
    start(&mut context, &game);
    while context.length().is_none() {
        context.run(100_000).unwrap();
    }
    let best = context.moves().unwrap().to_vec();
    assert_eq!(context.offer(&vec![Move::default(); 2_000_000]), Err(Error::IllegalMove));
    let dithering = [best[0], Move { source: best[0].target, target: best[0].source }].repeat(1_000_000);
    assert_eq!(context.offer(&[&dithering[..], &best].concat()), Ok(()));
    assert_eq!(context.next_scramble(30, 1, 1_000, &mut game.board.clone()), Ok(Outcome::Paused));
    assert_eq!(context.moves(), Some(&best[..]));
    assert_eq!((context.run(0), context.moves()), (Ok(Outcome::Paused), Some(&best[..])));
}

#[test]
fn the_advised_buffer_serves_a_board_or_a_solution_that_was_refused() {
    let (large, mut small) = (scrambled(100, 5, Metric::Single), context(64 << 10, Metric::Single));
    assert_eq!(small.start(100, 100, &large.board, &large.options()), Err(Error::MemoryTooSmall));
    let mut advised = context(small.info().advised_size, Metric::Single);
    start(&mut advised, &large);
    let mut full = context(advised.info().advised_size, Metric::Single);
    start(&mut full, &large);
    assert_eq!(full.info().advised_size, 0);

    let (step, board) = (Move { source: 3, target: 2 }, parse("1 2/0 3").1);
    let moves = [[step, Move { source: 2, target: 3 }].repeat(50_000), vec![step]].concat();
    small.start(2, 2, &board, &SolveOptions::default()).unwrap();
    assert_eq!(small.offer(&moves), Err(Error::MemoryTooSmall));
    let mut advised = context(small.info().advised_size, Metric::Single);
    advised.start(2, 2, &board, &SolveOptions::default()).unwrap();
    assert_eq!((advised.offer(&moves), advised.length()), (Ok(()), Some(100_001)));
    assert_eq!((until_done(|| small.run(1_000).unwrap()), small.length()), (Outcome::Solved, Some(1)));
}

#[test]
fn any_is_never_a_tile() {
    let (mut context, mut options) = (context(64 << 10, Metric::Single), SolveOptions::default());
    assert_eq!(context.start(2, 2, &[1, ANY, 2, 0], &options), Err(Error::BoardMismatch));
    assert_eq!(taquin_core::solve(2, 2, &[1, ANY, 2, 0], &options, &mut []), Err(Error::BoardMismatch));
    options.goal = Some(&[1, ANY, ANY, ANY]);
    assert_eq!(context.start(2, 2, &[1, 3, 2, 0], &options), Ok(()));
    assert_eq!(context.start(2, 2, &[1, ANY, 2, 0], &options), Err(Error::BoardMismatch));
    assert_eq!(taquin_core::solve(2, 2, &[1, 3, 2, 0], &options, &mut []), Err(Error::BadArgument));
}

#[test]
fn a_caller_that_cannot_wait_for_the_best_moves_gets_the_best_solutions_first() {
    let (game, mut context) = (scrambled(6, 6, Metric::Single), context(1 << 20, Metric::Single));
    start(&mut context, &game);
    assert_eq!(context.fallback_move(), None);
    assert_eq!(context.next_best_move(100_000), Ok((Outcome::Paused, None)));
    assert_eq!(context.fallback_move(), Some(context.moves().unwrap()[0]));

    start(&mut context, &scrambled(3, 6, Metric::Single));
    let mut given = Vec::new();
    while let (Outcome::Paused, next) | (_, next @ Some(_)) = context.next_best_move(50).unwrap() {
        given.extend(next);
        assert!(context.fallback_move().is_none_or(|fallback| !given.contains(&fallback)));
    }
    assert_eq!(context.fallback_move(), None);
}

#[test]
fn a_ratio_ends_the_search_as_soon_as_the_bounds_are_that_near() {
    let (game, mut context) = (scrambled(5, 7, Metric::Single), context(64 << 20, Metric::Single));
    let mut options = game.options();
    options.within_permille = Some(1_500);
    let (outcome, length) = context.solve(5, 5, &game.board, &options, &mut []).unwrap();
    assert_eq!((outcome, context.length()), (Outcome::GoodEnough, Some(length as u32)));
    assert!(length as u32 * 2 <= context.lower_bound() * 3 && context.nodes() < 2_000_000, "{}", context.nodes());
    assert_eq!(oracle::replay(5, &game.board, pairs(context.moves().unwrap())), game.goal);
    // Best moves need the proof all the same.
    assert_eq!(context.next_best_move(10_000), Ok((Outcome::Paused, None)));
    options.within_permille = Some(999);
    assert_eq!(context.start(5, 5, &game.board, &options), Err(Error::BadArgument));
}

#[test]
fn grades_agree_with_exhaustive_search_and_are_true_at_every_pause() {
    let mut random = Rng::with_seed(8);
    for round in 0..120 {
        let metric = if round % 2 == 0 { Metric::Single } else { Metric::Multi };
        let (game, mut context) = (Game::random(&mut random, metric), context(1 << 20, metric));
        let (mut walker, mut slides, mut distances) = (game.clone(), Vec::new(), vec![game.distance(&game.board)]);
        for _ in 0..round % 9 {
            slides.extend(wander(&mut walker, &mut random, 1));
            distances.resize(slides.len() + 1, game.distance(&walker.board));
        }
        start(&mut context, &game);
        let outcome = until_done(|| {
            let outcome = context.grade(&slides, 40).unwrap();
            for (index, grade) in context.grades().enumerate() {
                let distance = distances[index].unwrap();
                let is_wasted = index > 0 && distances[index] >= distances[index - 1];
                assert!(grade.lower <= distance && grade.upper.is_none_or(|upper| distance <= upper), "{game:?}");
                assert!(grade.is_wasted.is_none_or(|told| told == is_wasted), "{game:?}");
            }
            outcome
        });
        if distances[0].is_none() {
            assert_eq!(outcome, Outcome::Unsolvable);
            continue;
        }
        assert_eq!(Vec::from_iter(context.grades().map(|grade| grade.upper)), distances, "{game:?}");
        assert!(context.grades().all(|grade| Some(grade.lower) == grade.upper && grade.is_wasted.is_some()));
        assert_eq!(context.grade(&[Move::default()], 40), Err(Error::IllegalMove));
    }
}

#[test]
fn every_board_at_a_distance_is_listed_once() {
    let mut random = Rng::with_seed(9);
    for round in 0..60 {
        let (width, goal) = oracle::random_puzzle(&mut random, 6);
        let (distances, distance) = (oracle::distances(width, &goal), random.u32(..12));
        let game = Game { width, board: goal.clone(), goal, metric: Metric::Single, limit: None };
        let mut context = context(if round % 2 == 0 { 64 << 10 } else { 4 << 20 }, Metric::Single);
        start(&mut context, &game);
        let (mut listed, mut board) = (Vec::new(), game.board.clone());
        while let (Outcome::Paused, has_board) | (_, has_board @ true) =
            context.next_board_at(distance, 500, &mut board).unwrap()
        {
            listed.extend(has_board.then(|| board.to_vec()));
        }
        let mut expected = Vec::from_iter(distances.keys().filter(|&board| distances[board] == distance).cloned());
        expected.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, expected, "{game:?} at {distance}");
        assert_eq!(context.greatest_distance(), distances.values().copied().max().filter(|&most| most < distance));
    }
}

/// Pearson's statistic for `draws` from a level, over its degrees of freedom. It is about 1 for equal chances.
fn unevenness(context: &mut Context, game: &Game, distance: u32, boards: usize, draws: usize) -> f64 {
    start(context, game);
    let mut counts = HashMap::<Board, f64>::new();
    for _ in 0..draws {
        let mut board = game.board.clone();
        assert_eq!(until_done(|| context.next_scramble(distance, 3, u64::MAX, &mut board).unwrap()), Outcome::Solved);
        *counts.entry(board).or_default() += 1.0;
    }
    assert_eq!(counts.len(), boards);
    let mean = draws as f64 / boards as f64;
    counts.values().map(|count| (count - mean).powi(2) / mean).sum::<f64>() / (boards - 1) as f64
}

#[test]
fn every_board_at_a_distance_of_a_small_puzzle_is_equally_likely() {
    let mut context = context(16 << 20, Metric::Single);
    let whole =
        |width, cells| Game { width, board: ordered(cells), goal: ordered(cells), metric: Metric::Single, limit: None };
    // The first level is common, and the second rare. A walk would favour the boards that have several solutions.
    for (game, distance) in [(whole(3, 6), 14), (whole(3, 9), 4), (whole(4, 8), 34)] {
        let boards = oracle::distances(game.width, &game.goal).values().filter(|&&other| other == distance).count();
        let unevenness = unevenness(&mut context, &game, distance, boards, 60 * boards);
        assert!(unevenness < 2.2, "{unevenness} for {game:?}");
    }
    // The tiles that a goal does not name come in any order. Of the 720 boards, 24 have 1 on its home and the blank
    // on one given cell; and a move from home, with the blank there, it may be on either of two.
    let first_tile = Game { goal: [&[1][..], &[ANY; 5]].concat(), ..whole(3, 6) };
    assert!(unevenness(&mut context, &first_tile, 1, 2 * 24, 3_000) < 2.2);
}

#[test]
fn a_range_of_distances_gets_the_boards_that_are_wanted_and_ends_at_the_greatest() {
    let (goal, mut context) = (ordered(6), context(64 << 10, Metric::Single));
    let (distances, mut board) = (oracle::distances(3, &goal), goal.clone());
    context.start(3, 2, &goal, &SolveOptions::default()).unwrap();
    let (mut wanted, mut seen) = (vec![3; 300], HashSet::new());
    loop {
        match context.next_scramble_of(1, &wanted, 5, 10_000, &mut board).unwrap() {
            (Outcome::Paused, _) => {}
            (Outcome::Solved, distance) => {
                assert_eq!(distances[&board], distance);
                wanted[distance as usize - 1] -= 1;
                seen.insert(board.clone());
            }
            (outcome, _) => break assert_eq!(outcome, Outcome::Unsolvable),
        }
    }
    assert_eq!((&wanted[..21], &wanted[21..], context.greatest_distance()), (&[0; 21][..], &[3; 279][..], Some(21)));
    assert!(seen.len() > 40);
}

#[test]
#[ignore = "slow"]
fn boards_that_time_out_earn_a_table_on_every_rectangle_of_17_to_25_cells() {
    for (width, height) in [(9, 2), (6, 3), (10, 2), (5, 4), (7, 3), (11, 2), (6, 4), (8, 3), (12, 2), (5, 5)] {
        let (mut context, mut options) = (context(256 << 20, Metric::Single), SolveOptions::default());
        options.node_limit = Some(4_000_000);
        let has_table = (0..8).any(|seed| {
            let mut board = ordered(usize::from(width * height));
            small::scramble(width, height, None, seed, &mut board).unwrap();
            context.solve(width, height, &board, &options, &mut []).unwrap();
            context.info().table_length > 0
        });
        assert!(has_table, "{width}x{height}");
    }
}

#[test]
fn a_general_guide_leads_any_puzzle_to_its_goal_by_a_shortest_way() {
    use small::Guide;
    let (mut random, mut memory) = (Rng::with_seed(10), vec![0xA5; 16 << 10]);
    for round in 0..200 {
        let metric = if round % 2 == 0 { Metric::Single } else { Metric::Multi };
        let (width, goal) = oracle::random_puzzle(&mut random, 6);
        let mut game = Game { width, board: oracle::shuffled(&mut random, &goal), goal, metric, limit: None };
        let (columns, rows) = game.size();
        let mut guide = small::general_guide(&mut memory, columns, rows, Some(&game.goal), metric, 255).unwrap();
        guide.start(&game.board).unwrap();
        assert_eq!(until_done(|| guide.run(100).unwrap()), game.outcome(), "{game:?}");
        wander(&mut game, &mut random, 2).into_iter().for_each(|slide| guide.play(slide).unwrap());
        until_done(|| guide.run(100).unwrap());
        assert_eq!(guide.length(), game.distance(&game.board), "{game:?}");
        while let Some(hint) = guide.hint() {
            let mut nearer = game.nearer(&game.board).into_iter();
            game.board = nearer.find(|(slide, _)| *slide == (hint.source, hint.target)).unwrap().1;
            guide.play(hint).unwrap();
        }
        assert_eq!(game.board == game.goal, game.outcome() == Outcome::Solved);
    }
}

#[test]
fn a_guide_starts_from_the_solution_of_a_walk() {
    use small::Guide;
    let (mut board, mut moves, mut memory) = ([0; 25], [Move::default(); 40], [0; 4096]);
    small::walk(5, 5, None, 40, 1, &mut board, Some(&mut moves)).unwrap();
    let mut guide = small::simple_guide(&mut memory, 5, 5, None, 255).unwrap();
    guide.start(&board).unwrap();
    assert_eq!(small::offer(&mut guide, &moves[1..]), Err(Error::IllegalMove));
    assert_eq!((small::offer(&mut guide, &moves), guide.moves()), (Ok(()), Some(&moves[..])));
}
