//! Tables with a catalogue, against exhaustive searches and against their bodies alone.

use super::{Ran, build, laid_out, lengths, ordered, solve};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::cpu::Cpu;
use crate::heuristic::Heuristic;
use crate::heuristic::catalogue::{Catalogue, Lookup};
use crate::puzzle::solution::Solution;
use crate::search::deepening::Finding;
use crate::search::prover::{Prover, Step};
use crate::search::work::End;
use crate::search::{Room, Search, Setup};
use crate::table::single::catalogue::Layout;
use crate::testing::oracle::{self, Board};
use crate::testing::{assert_solves, homes, memory, puzzle};
use crate::{Checkpoint, Context, ContextOptions, Error, Metric, Move, Outcome, Plan, Puzzle, SolveOptions, Table};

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
        let layout = |arena: &mut Arena<'static>| {
            let bytes = table.with_catalogue()?;
            let layout = Layout::read(bytes, &puzzle)?;
            let lookup = Lookup::layout(arena, &puzzle, (bytes, &layout), Cpu::detect);
            Catalogue::layout(arena, &puzzle, &layout, lookup)
        };
        let mut catalogue = layout(&mut Arena::new(memory(Arena::measure(layout)))).unwrap();
        catalogue.use_stored_splits(puzzle.blank_homes()[0]);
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
fn a_search_from_the_goal_finds_a_shortest_solution_wherever_the_blank_stands() {
    let mut blanks = std::collections::HashSet::new();
    for (goal, groups) in [
        ("0 1 2/3 4 5/6 7 8", ".ab/abc/ddc"),
        ("1 2 3/4 0 5/6 7 8", "aaa/b.c/bbc"),
        ("1 2 3 4/5 0 6 7", "aabb/a.cc"),
        ("= 1 2 3/4 5 0 6/7 8 = =", ".aac/bc.d/bd.."),
    ] {
        let (puzzle, [_, table]) = tables(goal, groups, 30);
        let mut search = laid_out(full_setup(puzzle, table)).unwrap();
        let mut all = Vec::from_iter(oracle::distances(puzzle.width().into(), puzzle.goal()));
        all.sort();
        for (board, distance) in all.iter().step_by(all.len().div_ceil(400)) {
            search.start(&homes(&puzzle, board));
            if !search.turn_to(End::Goal) {
                continue;
            }
            run_in_slices(&mut search, u64::MAX).unwrap();
            let mut moves = [Move::default(); 120];
            let mut solution = Solution::new(&mut moves);
            search.write(&mut solution);
            assert_solves(&puzzle, board, solution.moves());
            assert_eq!((solution.len() as u32, search.lower_bound()), (*distance, *distance), "{goal}: {board:?}");
            blanks.insert((goal, board.iter().position(|&label| label == 0)));
        }
    }
    // Some cells have no splits.
    assert!(blanks.len() > 12, "only {blanks:?}");
}

#[test]
fn the_end_that_is_chosen_takes_fewer_nodes_than_always_starting_from_the_board() {
    let (puzzle, [_, table]) = tables(&ordered(4, 4), "aabb/acbd/ccdd/eee.", 40);
    let mut search = laid_out(full_setup(puzzle, table)).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let (mut totals, mut ends) = ([0; 2], Vec::new());
    for _ in 0..12 {
        let homes = homes(&puzzle, &oracle::wander(&mut random, 4, puzzle.goal(), 2001));
        let lengths = [false, true].map(|may_choose| {
            search.start(&homes);
            assert!(may_choose || search.turn_to(End::Board));
            let mut budget = Budget::new(u64::MAX);
            let mut failed = 0;
            while search.run(u32::MAX, &mut budget).unwrap() == Step::Deepened {
                failed = budget.used();
            }
            totals[usize::from(may_choose)] += failed;
            search.lower_bound()
        });
        assert_eq!(lengths[0], lengths[1]);
        ends.push(search.end_for(0));
    }
    assert!(ends.contains(&Some(End::Board)) && ends.contains(&Some(End::Goal)), "{ends:?}");
    assert!(totals[1] < totals[0], "{totals:?}");
}

#[test]
fn threads_and_checkpoints_go_on_from_the_goal_with_any_table() {
    let (puzzle, [body, whole]) = tables(&ordered(4, 4), "aabb/acbd/ccdd/eee.", 40);
    let started = |table, board: &Board| {
        let options = ContextOptions { threads: 2, table_budget: Some(0), shortest_only: true, ..Default::default() };
        let mut context = Context::new(vec![0; 64 << 20].leak(), &options).unwrap();
        context.use_table(Some(table)).unwrap();
        context.start(4, 4, board, &SolveOptions::default()).unwrap();
        context
    };
    // Gives the length, and the last checkpoint whose work item is from the goal.
    let finish = |context: &mut Context| {
        let mut from_goal: Option<Checkpoint> = None;
        loop {
            context.split(|item| item.run(20_000)).unwrap();
            if context.run(20_000).unwrap() == Outcome::Solved {
                return (context.length(), from_goal);
            }
            from_goal = context.save().ok().filter(|checkpoint| checkpoint.0[25] >= 0x80).or(from_goal);
        }
    };
    let mut random = fastrand::Rng::with_seed(1);
    let restored = (0..12).find_map(|_| {
        let board = oracle::wander(&mut random, 4, puzzle.goal(), 2001);
        let (length, checkpoint) = finish(&mut started(whole, &board));
        assert_eq!(finish(&mut started(body, &board)).0, length);
        for table in [whole, body] {
            let mut later = started(table, &board);
            later.restore(&checkpoint?).unwrap();
            assert_eq!(finish(&mut later).0, length);
        }
        Some(())
    });
    assert!(restored.is_some(), "no proof was shared from the goal");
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
