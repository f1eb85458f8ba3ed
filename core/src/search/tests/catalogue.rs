//! Tables with a catalogue, against exhaustive searches and against their bodies alone.

use super::{Ran, build, laid_out, lengths, ordered, solve};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::heuristic::Heuristic;
use crate::heuristic::catalogue::Catalogue;
use crate::search::deepening::Finding;
use crate::search::prover::{Prover, Step};
use crate::search::{Room, Search, Setup};
use crate::testing::oracle::{self, Board};
use crate::testing::{homes, memory, puzzle};
use crate::{Error, Metric, Plan, Puzzle, Table};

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

fn full_setup(puzzle: Puzzle<'static>, table: Table<'static>) -> Setup<'static> {
    Setup { puzzle, table: Some(table), metric: Metric::Single, depth: 120, room: Room::Full }
}

/// Searches until there is a solution or `most` nodes are spent, in slices of 300. Gives the longest slice.
fn run_in_slices(search: &mut Search, most: u64) -> Result<u64, Error> {
    let (mut spent, mut longest) = (0, 0);
    while spent < most {
        let mut budget = Budget::new(300);
        let step = search.run(u32::MAX, &mut budget)?;
        spent += budget.used();
        longest = longest.max(budget.used());
        if matches!(step, Step::Found | Step::Exhausted) {
            break;
        }
    }
    Ok(longest)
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
        let setup = |table| full_setup(puzzle, table);
        let boards = boards(puzzle, steps);
        let expected = lengths(solve(setup(body), &boards, Ran::Batches));
        assert_eq!(lengths(solve(setup(whole), &boards, Ran::Catalogue)), expected, "{goal}");
    }
}

#[test]
fn slices_and_work_items_lose_no_solution() {
    let (puzzle, [body, whole]) = tables(&ordered(4, 4), "aabb/aabb/ccdd/ccd.", 8);
    let [mut plain, mut maker, mut worker] = [body, whole, whole].map(|it| laid_out(full_setup(puzzle, it)).unwrap());
    for board in boards(puzzle, 2000) {
        let homes = homes(&puzzle, &board);
        for search in [&mut plain, &mut worker] {
            search.start(&homes);
            let longest = run_in_slices(search, u64::MAX).unwrap();
            assert!(longest < 1500, "a slice of {longest} nodes");
        }
        assert_eq!(worker.lower_bound(), plain.lower_bound());

        for (bound, is_enough) in [(plain.lower_bound() - 2, false), (plain.lower_bound(), true)] {
            maker.start(&homes);
            maker.raise(bound);
            let mut items = std::iter::successors(maker.first_item(30), |&item| maker.next_item(item));
            let is_found = items.any(|item| {
                worker.start(&homes);
                let Some(round) = worker.start_item(item) else { return false };
                worker.run_item(round, &mut Budget::new(u64::MAX)).unwrap() == Finding::Solution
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
        let outcome = Table::open_trusted(bytes).and_then(|table| {
            let mut search = laid_out(full_setup(puzzle, table)).ok_or(Error::TableDamaged)?;
            search.start(&homes(&puzzle, board));
            run_in_slices(&mut search, 300_000)
        });
        refused += usize::from(outcome.is_err());
    }
    assert!(refused > 10, "{refused}");
}
