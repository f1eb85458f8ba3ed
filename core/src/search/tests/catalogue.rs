//! Tables with a catalogue, against exhaustive searches and against their bodies alone.

use super::{Ran, build, lengths, ordered, solve};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::heuristic::Heuristic;
use crate::heuristic::catalogue::Catalogue;
use crate::search::{Room, Setup};
use crate::testing::oracle::{self, Board};
use crate::testing::{homes, memory, puzzle};
use crate::{Metric, Outcome, Plan, Puzzle, Solver, SolverOptions, Table};

/// A table without a catalogue, and the same with one.
fn tables(goal: &str, groups: &str, further: usize) -> (Puzzle<'static>, [Table<'static>; 2]) {
    let (width, goal) = oracle::parse(goal);
    let puzzle = puzzle(width, &goal);
    let plan = Plan::with_groups(puzzle, groups.replace('/', "").as_bytes(), 64 << 20).unwrap();
    (puzzle, [plan, plan.with_further(further)].map(build))
}

fn boards(puzzle: Puzzle, steps: usize) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(puzzle.cells() as u64);
    (0..6).map(|_| oracle::wander(&mut random, puzzle.width().into(), puzzle.goal(), steps)).collect()
}

fn solver(puzzle: Puzzle<'static>, table: Table<'static>) -> Result<Solver<'static>, crate::Error> {
    let options = SolverOptions { shortest_only: true, ..SolverOptions::default() };
    Solver::new(memory(Solver::size(puzzle, Some(table), &options)?), puzzle, Some(table), &options)
}

#[test]
fn no_board_is_overestimated_wherever_the_blank_belongs() {
    for (goal, groups) in [
        ("0 1 2/3 4 5/6 7 8", ".aa/baa/bbb"),
        ("1 0 2/3 4 5/6 7 8", "a.b/aab/abb"),
        ("1 2 3/4 0 5/6 7 8", "aaa/b.c/bbc"),
        ("1 2 3 4/5 0 6 7", "aabb/a.bb"),
        ("= 1 2 3/4 5 0 6/7 8 = =", ".aaa/ba.b/bb.."),
    ] {
        let (puzzle, [_, table]) = tables(goal, groups, 12);
        let layout =
            |arena: &mut Arena<'static>| Catalogue::layout(arena, &puzzle, table.with_catalogue()?, Cpu::detect);
        let mut catalogue = layout(&mut Arena::new(memory(Arena::measure(layout)))).unwrap();
        let (mut estimates, mut distances) = (0, 0);
        let mut all = Vec::from_iter(oracle::distances(puzzle.width().into(), puzzle.goal()));
        all.sort();
        for (board, distance) in all.iter().step_by(all.len().div_ceil(3000)).chain(all.iter().filter(|it| it.1 < 12)) {
            catalogue.start(&homes(&puzzle, board));
            assert_eq!(catalogue.find_estimate(&mut Budget::new(u64::MAX)), Ok(Progress::Done));
            assert!(catalogue.estimate() <= *distance && catalogue.estimate() % 2 == distance % 2, "{goal}: {board:?}");
            (estimates, distances) = (estimates + catalogue.estimate(), distances + distance);
        }
        assert!(estimates > distances * 2 / 3, "{goal}: {estimates} of {distances}");
    }
}

#[test]
fn every_kernel_finds_the_lengths_of_the_body_alone() {
    for (goal, groups, steps) in [
        (ordered(4, 4), "aabb/aabb/ccdd/ccd.", 2000),
        (ordered(6, 3), "aabbcc/aabbcc/ddeee.", 160),
        (ordered(5, 5), "aabbc/aabbc/ddecc/ddeff/eeff.", 110),
        (ordered(6, 6), "aabbcc/adbecf/ddeeff/gghhii/gjhkil/jjkkl.", 90),
        ("1 2 3 4 5/6 = 7 8 9/10 11 0 12 13/14 15 16 17 18".into(), "aaabb/a.cbb/dd.ce/ddcce", 160),
    ] {
        let (puzzle, [body, whole]) = tables(&goal, groups, 10);
        let setup = |table| Setup { puzzle, table: Some(table), metric: Metric::Single, depth: 120, room: Room::Full };
        let boards = boards(puzzle, steps);
        let expected = lengths(solve(setup(body), &boards, Ran::Batches));
        assert_eq!(lengths(solve(setup(whole), &boards, Ran::Catalogue)), expected, "{goal}");
    }
}

#[test]
fn slices_and_work_items_lose_no_solution() {
    let (puzzle, [body, whole]) = tables(&ordered(4, 4), "aabb/aabb/ccdd/ccd.", 8);
    let [mut plain, mut maker, mut worker] = [body, whole, whole].map(|table| solver(puzzle, table).unwrap());
    for board in boards(puzzle, 2000) {
        plain.start(&board).unwrap();
        assert_eq!(plain.run(u64::MAX), Ok(Outcome::Solved));
        worker.start(&board).unwrap();
        for mut before in std::iter::repeat(0) {
            before += worker.nodes();
            let outcome = worker.run(300).unwrap();
            assert!(worker.nodes() - before < 1500, "a slice of {} nodes", worker.nodes() - before);
            if outcome != Outcome::Paused {
                break;
            }
        }
        assert_eq!(worker.length(), plain.length());

        for (bound, is_enough) in [(plain.lower_bound() - 2, false), (plain.lower_bound(), true)] {
            maker.start(&board).and_then(|()| maker.raise_lower_bound(bound)).unwrap();
            let mut items = std::iter::successors(maker.first_item(30).unwrap(), |item| maker.next_item(item).unwrap());
            let is_found = items.any(|item| {
                worker.start(&board).and_then(|()| worker.start_item(&item)).unwrap();
                worker.run(u64::MAX).unwrap() == Outcome::Solved
            });
            assert_eq!(is_found, is_enough, "{board:?} within {bound}");
        }
    }
}

#[test]
fn a_damaged_catalogue_is_never_a_panic() {
    let (puzzle, [body, whole]) = tables(&ordered(4, 4), "aabb/aabb/ccdd/ccd.", 4);
    let (board, mut random, mut refused) = (&boards(puzzle, 2000)[0], fastrand::Rng::with_seed(1), 0);
    for round in 0..60 {
        let bytes = whole.bytes().to_vec().leak();
        // The counts, goals and splits come first, and the entries last.
        let (range, flips) = if round % 3 > 0 { (0..160, 1) } else { (0..bytes.len() - body.bytes().len(), 300) };
        (0..flips).for_each(|_| bytes[body.bytes().len() + random.usize(range.clone())] ^= 1 << random.u8(..8));
        assert!(Table::open(bytes).is_err());
        let outcome = Table::open_trusted(bytes).and_then(|table| solver(puzzle, table)).and_then(|mut solver| {
            solver.start(board)?;
            solver.run(300_000)
        });
        refused += usize::from(outcome.is_err());
    }
    assert!(refused > 10, "{refused}");
}
