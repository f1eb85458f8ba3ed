//! More memory and more threads are never worse: the same answers, no error, and not many times the nodes.

mod model;
mod oracle;
mod support;

use fastrand::Rng;
use model::Game;
use oracle::{Board, WALL, ordered, parse};
use std::ops::Range;
use support::{context_options, pairs};
use taquin_core::{ANY, Context, Metric, Move, Outcome};

const LEAST: usize = 64 << 10;
const MOST: usize = 64 << 20;

/// A larger buffer may take this many times the nodes of a smaller one, and this many more.
const MOST_FACTOR: u64 = 10;
const FREE_NODES: u64 = 300_000;

/// A question that a small buffer has not answered by then says nothing of the larger ones.
const MOST_NODES: u64 = 3_000_000;

const SLICE: u64 = 20_000;

#[derive(Clone, Copy, Debug)]
enum Question {
    Length,
    BestMoves,
    Solutions,
    Scrambles { distance: u32 },
    Grades,
}

/// Calls `step` after a split, as a caller with threads does, until it has an outcome. There is none past `MOST_NODES`.
fn answer<T>(context: &mut Context, mut step: impl FnMut(&mut Context) -> (Outcome, T)) -> Option<(Outcome, T)> {
    while context.nodes() < MOST_NODES {
        context.split(|item| item.run(SLICE)).unwrap();
        let (outcome, value) = step(context);
        if outcome != Outcome::Paused {
            return Some((outcome, value));
        }
    }
    None
}

/// The whole answer as text, and its nodes.
fn ask(context: &mut Context, game: &Game, question: Question) -> (Option<String>, u64) {
    context.start(game.size().0, game.size().1, &game.board, &game.options()).unwrap();
    let mut earlier_nodes = 0;
    let mut whole_answer = || {
        let mut parts = Vec::new();
        for _ in 0..4 {
            let (outcome, part) = answer(context, |context| match question {
                Question::Length => (context.run(SLICE).unwrap(), None),
                Question::BestMoves => {
                    let (outcome, best) = context.next_best_move(SLICE).unwrap();
                    (outcome, best.map(|best| format!("{best:?}")))
                }
                Question::Solutions => {
                    let (outcome, moves) = context.next_solution(SLICE).unwrap();
                    (outcome, moves.map(|moves| format!("{:?}", pairs(moves))))
                }
                Question::Scrambles { distance } => {
                    let (mut board, nodes) = (game.board.clone(), context.nodes());
                    let outcome = context.next_scramble(distance, 1, SLICE, &mut board).unwrap();
                    earlier_nodes += nodes.saturating_sub(context.nodes());
                    (outcome, (outcome == Outcome::Solved).then(|| format!("{board:?}")))
                }
                Question::Grades => (context.grade(&attempt(game), SLICE).unwrap(), None),
            })?;
            let is_last = part.is_none();
            parts.push(format!("{outcome:?} {part:?}"));
            if is_last {
                break;
            }
        }
        match question {
            Question::Length => parts.push(format!("{:?}", context.length())),
            Question::Grades => parts.extend(context.grades().map(|grade| format!("{grade:?}"))),
            Question::Scrambles { .. } => parts.push(format!("{:?}", context.greatest_distance())),
            _ => {}
        }
        Some(parts.join("; "))
    };
    (whole_answer(), earlier_nodes + context.nodes())
}

/// A few legal moves from the game's board.
fn attempt(game: &Game) -> Vec<Move> {
    let (mut random, mut board) = (Rng::with_seed(1), game.board.clone());
    let mut next = || {
        let ((source, target), after) = random.choice(game.slides(&board))?;
        board = after;
        Some(Move { source, target })
    };
    std::iter::from_fn(&mut next).take(3).collect()
}

/// Asks in each buffer, from the smallest up, with and without threads. It gives the answer, if any buffer had one.
fn check_buffers(game: &Game, question: Question, sizes: &[usize], threads: usize) -> Option<String> {
    let (mut expected, mut fewest) = (None, u64::MAX);
    for &bytes in sizes {
        for threads in [0, threads] {
            let mut options = context_options(game.metric, false);
            options.threads = threads;
            let mut memory = vec![0; bytes];
            memory[..LEAST].fill(0xA5);
            let (answer, nodes) = ask(&mut Context::new(&mut memory, &options).unwrap(), game, question);
            let case = format!("{question:?} in {bytes} bytes on {threads} threads, {game:?}");
            let allowed = fewest.saturating_mul(MOST_FACTOR).saturating_add(FREE_NODES);
            assert!(nodes <= allowed, "{nodes} nodes after {fewest}: {case}");
            if let Some(answer) = answer {
                assert_eq!(expected.get_or_insert(answer.clone()), &answer, "{case}");
                fewest = fewest.min(nodes);
            }
        }
    }
    expected
}

/// Any of: walls, which may part rooms; several blanks; identical tiles; a partial goal; either metric.
fn random_game(random: &mut Rng, is_small: bool) -> Game {
    let metric = if random.usize(..3) == 0 { Metric::Multi } else { Metric::Single };
    if is_small {
        return Game { limit: None, ..Game::random(random, metric) };
    }
    let (width, height) = (random.usize(2..=8), random.usize(2..=6));
    let (walls, blanks) = ([0, 0, 15, 30][random.usize(..4)], [0, 0, 10, 50, 85][random.usize(..5)]);
    let kinds = [1, 2, 3, 99, 99, 99][random.usize(..6)];
    let label = |cell: usize| match random.usize(..100) {
        _ if cell == 0 => 0,
        percent if percent < walls => WALL,
        percent if percent >= 100 - blanks => 0,
        _ => (cell % kinds) as u16 + 1,
    };
    let labels = Board::from_iter((0..width * height).map(label));
    let mut goal = oracle::shuffled(random, &labels);
    let steps = random.usize(..if metric == Metric::Multi { 16 } else { 40 });
    let board = oracle::wander(random, width, &goal, steps);
    if random.usize(..3) == 0 {
        goal.iter_mut().filter(|label| **label != WALL && random.bool()).for_each(|label| *label = ANY);
    }
    Game { width, board, goal, metric, limit: None }
}

fn check_seeds(seeds: Range<u64>) {
    let mut answered = 0;
    for seed in seeds.clone() {
        let random = &mut Rng::with_seed(seed);
        let is_small = seed % 2 == 0;
        let game = random_game(random, is_small);
        let mut sizes = [(); 3].map(|()| (LEAST as f64 * (MOST as f64 / LEAST as f64).powf(random.f64())) as usize);
        sizes.sort_unstable();
        let (threads, distance) = (random.usize(1..9), random.u32(..8));
        let length = check_buffers(&game, Question::Length, &sizes, threads);
        if is_small {
            let expected = format!("{:?} None; {:?}", game.outcome(), game.distance(&game.board));
            assert_eq!(length.as_ref(), Some(&expected), "{game:?}");
        }
        answered += usize::from(length.is_some());
        for question in [Question::BestMoves, Question::Solutions, Question::Grades, Question::Scrambles { distance }] {
            check_buffers(&game, question, &sizes, threads);
        }
    }
    assert!(answered > seeds.count() * 9 / 10, "too few boards were answered to tell");
}

#[test]
fn more_memory_and_threads_are_never_worse() {
    check_seeds(0..24);
}

#[test]
#[ignore = "slow"]
fn more_memory_and_threads_are_never_worse_on_many_puzzles() {
    check_seeds(24..400);
}

fn game_of(board: &str, goal: &str) -> Game {
    let ((width, board), goal) = (parse(board), parse(goal).1);
    Game { width, board, goal, metric: Metric::Single, limit: None }
}

#[test]
fn every_size_of_buffer_answers_about_a_tiny_puzzle() {
    let mut memory = vec![0xA5; 300 << 10];
    for game in [game_of("= 1/0 2", "= 1/2 0"), game_of("0 1 0", "1 0 0")] {
        for bytes in (LEAST..memory.len()).step_by(61) {
            for (shortest_only, question) in [(true, Question::Length), (false, Question::BestMoves)] {
                let mut context = Context::new(&mut memory[..bytes], &context_options(game.metric, shortest_only));
                assert!(ask(context.as_mut().unwrap(), &game, question).0.unwrap().starts_with("Solved"));
            }
        }
    }
}

#[test]
fn threads_take_no_memory_that_the_search_of_a_small_puzzle_needs() {
    let game = game_of("0 0 0 0/2 = 0 0/5 3 = =/1 = 0 =/= 4 0 0", "0 0 0 1/5 = 3 0/0 0 = =/2 = 0 =/= 0 0 4");
    let sizes = [1, 2, 3, 4, 6, 8, 16].map(|mebibytes| mebibytes << 20);
    assert!(check_buffers(&game, Question::Length, &sizes, 8).is_some());
}

#[test]
fn a_seed_gives_the_same_scrambles_with_a_chart_and_without() {
    let goal = ordered(8);
    let game = Game { width: 4, board: goal.clone(), goal, metric: Metric::Single, limit: None };
    let [small, large] = [1 << 20, 16 << 20].map(|bytes| {
        let mut memory = vec![0; bytes];
        let mut context = Context::new(&mut memory, &context_options(game.metric, false)).unwrap();
        context.start(4, 2, &game.board, &game.options()).unwrap();
        let mut boards = Vec::new();
        // The 4×2 has 2 boards at the first distance, about one in twenty at the second, and 1 at the last.
        for distance in [1, 1, 1, 20, 20, 20, 35, 35, 36] {
            let mut board = game.board.clone();
            while context.next_scramble(distance, 7, u64::MAX, &mut board).unwrap() == Outcome::Paused {}
            assert_eq!(game.distance(&board), Some(distance));
            boards.push(board);
        }
        boards
    });
    assert_eq!(small, large);
}
