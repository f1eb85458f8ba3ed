//! Planning and building in slices.

use super::plan::Kind;
use super::{Builder, Plan, Planning, Table};
use crate::base::budget::{Budget, Progress};
use crate::testing::oracle::{ordered, parse};
use crate::testing::{memory, puzzle};
use crate::{Error, Metric, Puzzle};

/// The most that one step may charge: about 0.15 ms.
const LARGEST_STEP: u64 = 5000;

/// Plans a step at a time.
fn plan(puzzle: Puzzle, mut planning: Planning) -> Result<Plan, Error> {
    loop {
        let mut budget = Budget::new(1);
        let blueprint = planning.run(puzzle, &mut budget)?;
        assert!(budget.used() <= LARGEST_STEP, "a step of {} nodes", budget.used());
        if let Some(blueprint) = blueprint {
            return Ok(blueprint.plan(puzzle));
        }
    }
}

/// Builds in short slices, and returns the bytes and the nodes charged.
fn build(plan: &Plan) -> (Vec<u8>, u64) {
    let (mut bytes, mut scratch) = (vec![0xA5; plan.table_length()], vec![0xA5; Builder::size(plan)]);
    let (mut builder, mut charged) = (Builder::new(&mut scratch, plan, &mut bytes).unwrap(), 0);
    loop {
        let mut budget = Budget::new(100);
        let progress = builder.work(&mut budget);
        assert!(budget.used() <= 100 + LARGEST_STEP, "a step of {} nodes", budget.used());
        charged += budget.used();
        if progress == Progress::Done {
            builder.check().unwrap();
            return (bytes, charged);
        }
    }
}

/// Every rung of a ladder, from the one after a table of `strength`.
fn ladder(puzzle: Puzzle, metric: Metric, strength: u64, table: usize) -> impl Iterator<Item = Plan> {
    let after = move |strength| plan(puzzle, Planning::after(metric, strength, table, usize::MAX)).ok();
    std::iter::successors(after(strength), move |last| after(last.strength()))
}

#[test]
fn every_rung_is_planned_in_small_steps_and_is_twice_as_strong() {
    for (side, metric, rungs) in [
        (4, Metric::Single, 4),
        (5, Metric::Single, 3),
        (4, Metric::Multi, 4),
        (5, Metric::Multi, 3),
        (8, Metric::Multi, 1),
    ] {
        let plans = Vec::from_iter(ladder(puzzle(side, &ordered(side * side)), metric, 0, 100 << 20));
        assert!(plans.is_sorted_by(|lower, higher| 2 * lower.strength() < higher.strength()));
        assert!(plans.len() >= rungs, "{} rungs of {side}x{side}, {metric:?}", plans.len());
    }
}

#[test]
fn the_ladder_climbs_to_the_strongest_table() {
    let puzzle = puzzle(4, &ordered(16));
    let plans = Vec::from_iter(ladder(puzzle, Metric::Single, 0, 256 << 20));
    assert!(plans.len() >= 3 && plans.is_sorted_by(|lower, higher| 2 * lower.work() < higher.work()));
    assert_eq!(plans.last().unwrap().strength(), Plan::new(puzzle, Metric::Single, 256 << 20).unwrap().strength());
}

#[test]
fn a_catalogue_replaces_a_longer_single_split() {
    for (cells, groups) in [(20, "aaabbaaabbaccbbcccc."), (25, "dddccdddccbbaccbbaaabbaa.")] {
        let puzzle = puzzle(5, &ordered(cells));
        let single = Plan::with_groups(puzzle, groups.as_bytes(), 256 << 20).unwrap();
        let next = ladder(puzzle, Metric::Single, single.strength(), 256 << 20).next().unwrap();
        assert!(next.table_length() < single.table_length() && next.strength() > single.strength());
    }
}

#[test]
fn a_build_charges_its_planned_work_in_small_steps() {
    for (side, metric, current, table) in [
        (3, Metric::Single, 0, 1 << 20),
        (4, Metric::Single, 0, 20 << 10),
        (4, Metric::Single, 0, 1 << 20),
        (4, Metric::Single, 1 << 20, 4 << 20),
        (5, Metric::Single, 0, 1 << 20),
        (3, Metric::Multi, 0, 1 << 20),
        (4, Metric::Multi, 0, 1 << 20),
        (5, Metric::Multi, 0, 100 << 10),
    ] {
        let plan = ladder(puzzle(side, &ordered(side * side)), metric, current, table).next().unwrap();
        let (bytes, charged) = build(&plan);
        assert_eq!(Table::open(&bytes).unwrap().strength(), plan.strength());
        assert!(
            plan.work().abs_diff(charged) <= charged / 4,
            "{} for {charged}, at {} bytes",
            plan.work(),
            bytes.len()
        );
    }
}

#[test]
fn a_catalogue_is_chosen_and_built_in_small_steps() {
    let plan = Plan::new(puzzle(5, &ordered(25)), Metric::Single, 1 << 20).unwrap().with_further(20);
    let (bytes, charged) = build(&plan);
    assert_eq!(Table::open(&bytes).unwrap().strength(), plan.strength());
    assert!(plan.work().abs_diff(charged) <= charged / 4, "{} for {charged}", plan.work());
}

#[test]
fn the_24_puzzle_climbs_from_one_catalogue_to_the_next() {
    let plans = ladder(puzzle(5, &ordered(25)), Metric::Single, 1 << 20, 2 << 30);
    let megabytes = Vec::from_iter(plans.map(|plan| plan.table_length() >> 20));
    assert_eq!(megabytes, [5, 47, 374, 2035]);
}

#[test]
fn more_memory_never_trades_a_catalogue_for_one_split() {
    for (width, cells) in [(5, 20), (7, 21), (5, 25), (6, 36)] {
        let puzzle = puzzle(width, &ordered(cells));
        for megabytes in [17, 40, 128, 256, 512] {
            let plan = Plan::new(puzzle, Metric::Single, megabytes << 20).unwrap();
            let Kind::Single(plan) = plan.kind else { panic!() };
            assert!(plan.further > 0 || (cells, megabytes) == (36, 17), "{cells} cells in {megabytes} MiB");
        }
    }
}

#[test]
fn one_split_will_do_where_no_catalogue_fits() {
    let plan = Plan::new(puzzle(8, &ordered(64)), Metric::Single, 64 << 20).unwrap();
    assert!(matches!(plan.kind, Kind::Single(plan) if plan.further == 0));
}

#[test]
fn the_largest_rows_are_seeded_flooded_and_turned_in_small_steps() {
    let plan = Plan::with_groups(puzzle(4, &parse("1 1 1 2/2 3 4 5/6 7 8 0").1), b"aaaaaaaabbb.", 8 << 20).unwrap();
    Table::open(&build(&plan).0).unwrap();
}

#[test]
fn a_plan_keeps_to_both_limits() {
    for (side, metric, least) in
        [(4, Metric::Single, 36 << 10), (5, Metric::Single, 200 << 10), (4, Metric::Multi, 20 << 10)]
    {
        let puzzle = puzzle(side, &ordered(side * side));
        for build in std::iter::successors(Some(20 << 10), |build| Some(build * 5 / 4)).take(20) {
            for table in [build / 2, build] {
                match plan(puzzle, Planning::after(metric, 0, table, build)) {
                    Ok(plan) => assert!(plan.table_length() <= table.min(build - Builder::size(&plan))),
                    Err(error) => assert!(error == Error::NoTableFits && build < least, "{error} in {build}, {side}"),
                }
            }
        }
    }
}

#[test]
fn labels_have_no_say_in_the_body() {
    for metric in [Metric::Single, Metric::Multi] {
        let body = |goal| {
            let (bytes, _) = build(&Plan::new(puzzle(4, &parse(goal).1), metric, 16 << 10).unwrap());
            Table::open(&bytes).unwrap().body().to_vec()
        };
        assert!(body("1 2 3 4/5 0 6 6/7 = 8 9") == body("9 4 300 1/8 0 2 2/5 = 7 3"));
    }
}

#[test]
fn a_build_whose_rows_were_counted_wrongly_seals_nothing() {
    for error in [-1, 1] {
        let mut plan = Plan::with_groups(puzzle(3, &ordered(9)), b"aaaaabbb.", 1 << 20).unwrap();
        let Kind::Single(super::single::plan::Plan { contents, .. }) = &mut plan.kind else { unreachable!() };
        contents.rows[1] = contents.rows[1].wrapping_add_signed(error);
        let bytes = memory(plan.table_length());
        let mut builder = Builder::new(memory(Builder::size(&plan)), &plan, bytes).unwrap();
        while builder.run(u64::MAX) == Progress::Paused {}
        assert_eq!(builder.check(), Err(Error::Internal));
        assert_eq!(Table::open(bytes).err(), Some(Error::NotATable));
    }
}
