use super::*;
use crate::arena::Arena;
use crate::budget::{Budget, Progress};
use crate::solution::Solution;
use crate::testing::oracle::{self, Board};
use crate::testing::{assert_solves, homes, memory, puzzle};
use crate::{Puzzle, WALL};
use std::collections::BTreeMap;

/// The multi-tile distance of every board that can reach `goal`, by a plain breadth-first search.
pub(crate) fn distances(width: usize, goal: &[u16]) -> BTreeMap<Board, u32> {
    let mut seen = BTreeMap::from([(goal.to_vec(), 0)]);
    let mut queue = std::collections::VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for first in oracle::moves(width, &board) {
            let (mut next, mut step) = (board.clone(), first);
            while oracle::moves(width, &next).contains(&step) {
                next.swap(step.0.into(), step.1.into());
                if !seen.contains_key(&next) {
                    seen.insert(next.clone(), distance + 1);
                    queue.push_back((next.clone(), distance + 1));
                }
                step = (step.0.wrapping_add(first.0).wrapping_sub(first.1), step.0);
            }
        }
    }
    seen
}

fn build(puzzle: Puzzle<'static>, plan: Plan, slice: u64) -> &'static [u8] {
    let size = Arena::measure(|arena| Builder::layout(arena, puzzle, plan));
    assert!(size <= 3 * plan.body_len(), "{size} bytes of scratch for {}", plan.body_len());
    let mut builder = Builder::layout(&mut Arena::new(memory(size)), puzzle, plan);
    let body = &mut memory(plan.body_len() + 1)[1..];
    body.fill(slice as u8);
    let mut permille = 0;
    while builder.run(body, &mut Budget::new(slice)) == Progress::Paused {
        assert!((permille..1000).contains(&builder.permille()));
        permille = builder.permille();
    }
    assert_eq!(builder.permille(), 1000);
    body
}

fn table(puzzle: Puzzle<'static>, budget: usize) -> Option<Patterns<'static>> {
    let plan = Plan::new(&puzzle, budget)?;
    assert!(plan.body_len() <= budget);
    Some(Patterns::open(&puzzle, build(puzzle, plan, u64::MAX)).unwrap())
}

fn searcher(puzzle: Puzzle<'static>, patterns: Option<Patterns<'static>>, depth: usize) -> Search<'static> {
    let size = Arena::measure(|arena| Search::layout(arena, puzzle, patterns, depth));
    Search::layout(&mut Arena::new(memory(size)), puzzle, patterns, depth)
}

/// The moves of a shortest solution, replayed, and the nodes that it took.
fn solve(search: &mut Search, puzzle: &Puzzle, board: &[u16], slice: u64) -> (Vec<Move>, u64) {
    let (mut bound, mut nodes) = (search.start(&homes(puzzle, board)), 0);
    assert_eq!(bound == 0, board == puzzle.goal());
    search.begin(bound);
    loop {
        let mut budget = Budget::new(slice);
        let outcome = search.run(&mut budget);
        nodes += budget.used();
        match outcome {
            Some(true) => break,
            Some(false) => {
                bound += 1;
                search.begin(bound);
            }
            None => {}
        }
    }
    let mut buffer = [Move::default(); 1000];
    let mut solution = Solution::new(&mut buffer);
    search.write(&mut solution);
    assert_solves(puzzle, board, solution.moves());
    assert_eq!(length(solution.moves()), bound as usize);
    (solution.moves().to_vec(), nodes)
}

#[test]
fn a_run_in_one_direction_is_one_move() {
    let moves = [(1, 0), (2, 1), (5, 2), (8, 5), (5, 8), (4, 3)].map(|(source, target)| Move { source, target });
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|count| length(&moves[..count])), [0, 1, 1, 2, 2, 3, 4]);
}

#[test]
fn eight_puzzles_get_their_shortest_solutions() {
    let puzzle = puzzle(3, &oracle::ordered(9));
    let all = distances(3, puzzle.goal());
    assert_eq!(all.values().max(), Some(&24));
    for (budget, every) in [(0, 5000), (4 << 10, 500), (16 << 10, 100), (1 << 20, 7)] {
        let patterns = table(puzzle, budget);
        assert_eq!(patterns.is_some(), budget > 0);
        let mut search = searcher(puzzle, patterns, 24);
        for (board, &distance) in all.iter().step_by(every).chain(all.iter().filter(|entry| *entry.1 == 24)) {
            assert_eq!(length(&solve(&mut search, &puzzle, board, u64::MAX).0), distance as usize);
        }
    }
}

#[test]
fn odd_puzzles_get_their_shortest_solutions() {
    let mut random = fastrand::Rng::with_seed(1);
    let symmetric = ["0 1 2/3 = 4/5 6 0", "1 0 2/0 3 4/2 4 5", "1 1 2/1 0 3/4 5 =", "1 1 2/3 4 5/3 5 0"];
    let goals: Vec<_> = (0..300).map(|_| oracle::random_puzzle(&mut random, 8)).collect();
    for (width, goal) in goals.into_iter().chain(symmetric.map(oracle::parse)) {
        let puzzle = puzzle(width, &goal);
        let all: Vec<_> = distances(width, &goal).into_iter().collect();
        for (budget, farthest) in [(0, 10), (random.usize(500..6000), 10), (1 << 20, 100)] {
            let mut search = searcher(puzzle, table(puzzle, budget), farthest);
            let near: Vec<_> = all.iter().filter(|entry| entry.1 as usize <= farthest).collect();
            for _ in 0..8 {
                let (board, distance) = random.choice(&near).unwrap();
                let moves = solve(&mut search, &puzzle, board, u64::MAX).0;
                assert_eq!(length(&moves), *distance as usize, "{board:?} to {goal:?} at width {width}");
            }
        }
    }
}

#[test]
fn tables_agree_with_plain_search_on_wide_grids() {
    let mut random = fastrand::Rng::with_seed(2);
    for (width, cells) in [(4, 16), (5, 25), (9, 27), (2, 40), (8, 64), (21, 63), (20, 400)] {
        let mut goal = oracle::ordered(cells);
        goal[0] = if width % 2 == 1 { WALL } else { goal[0] };
        let puzzle = puzzle(width, &goal);
        let patterns = table(puzzle, 256 << 10);
        assert_eq!(patterns.is_some(), cells <= 64);
        let mut searches = [None, patterns].map(|patterns| searcher(puzzle, patterns, 14));
        for _ in 0..10 {
            let board = oracle::wander(&mut random, width, &goal, 14);
            let lengths = searches.each_mut().map(|search| length(&solve(search, &puzzle, &board, u64::MAX).0));
            assert_eq!(lengths[0], lengths[1]);
        }
    }
}

#[test]
fn one_node_budget_gives_the_same_table_and_moves() {
    let mut counts = Vec::new();
    for (goal, board) in [("1 2 3/4 5 6/7 8 0", "8 6 7/2 5 4/3 0 1"), ("1 2 3 4/5 6 0 0", "0 6 5 4/3 0 2 1")] {
        let ((width, goal), (_, board)) = (oracle::parse(goal), oracle::parse(board));
        let puzzle = puzzle(width, &goal);
        let plan = Plan::new(&puzzle, 8 << 10).unwrap();
        assert_eq!(build(puzzle, plan, 1), build(puzzle, plan, u64::MAX));
        for patterns in [None, table(puzzle, 8 << 10)] {
            let mut search = searcher(puzzle, patterns, 30);
            let whole = solve(&mut search, &puzzle, &board, u64::MAX);
            assert_eq!(solve(&mut search, &puzzle, &board, 1), whole);
            counts.push(whole.1);

            let shortest = length(&whole.0) as u32;
            for (bound, slice, outcome) in
                [(30, 5, None), (shortest - 1, u64::MAX, Some(false)), (shortest, u64::MAX, Some(true))]
            {
                search.begin(bound);
                assert_eq!(search.run(&mut Budget::new(slice)), outcome);
            }
        }
    }
    assert_eq!(counts, [11553, 553, 835, 20]);
}

#[test]
fn damaged_tables_are_refused_or_searched_safely() {
    let mut random = fastrand::Rng::with_seed(3);
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3 4/5 = 0 0"] {
        let (width, goal) = oracle::parse(goal);
        let puzzle = puzzle(width, &goal);
        let body = build(puzzle, Plan::new(&puzzle, 4 << 10).unwrap(), u64::MAX);
        assert!((0..body.len()).all(|len| Patterns::open(&puzzle, &body[..len]).is_err()));
        for _ in 0..500 {
            let damaged = body.to_vec().leak();
            for _ in 0..random.usize(1..40) {
                let reach = random.usize(1..=body.len());
                damaged[random.usize(..reach)] = random.u8(..) | (random.u8(..2) * 0xFF);
            }
            let Ok(patterns) = Patterns::open(&puzzle, damaged) else { continue };
            let mut search = searcher(puzzle, Some(patterns), 10);
            let board = oracle::wander(&mut random, width, &goal, 10);
            search.start(&homes(&puzzle, &board));
            search.begin(10);
            if search.run(&mut Budget::new(1 << 24)).unwrap() {
                let mut buffer = [Move::default(); 40];
                let mut solution = Solution::new(&mut buffer);
                search.write(&mut solution);
                assert_solves(&puzzle, &board, solution.moves());
            }
        }
    }
}
