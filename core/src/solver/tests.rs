use super::{Outcome, Spec};
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::testing::{memory, oracle, puzzle};
use crate::{Builder, Metric, Plan, Progress, Table};

fn build(plan: &Plan, cpu: fn() -> Cpu) -> &'static [u8] {
    let bytes = memory(plan.table_length());
    let mut builder = Builder::on(memory(Builder::size(plan)), plan, bytes, cpu).unwrap();
    while builder.run(u64::MAX) == Progress::Paused {}
    bytes
}

#[test]
fn the_plain_instructions_give_the_same_tables_moves_and_nodes() {
    let mut random = fastrand::Rng::with_seed(1);
    for (side, steps) in [(4, 300), (5, 150), (6, 150)] {
        let goal = oracle::ordered(side * side);
        let (puzzle, board) = (puzzle(side, &goal), oracle::wander(&mut random, side, &goal, steps));
        let results = [Cpu::detect, || Cpu::PLAIN].map(|cpu: fn() -> Cpu| {
            let bytes = build(&Plan::new(puzzle, Metric::Single, 512 << 10).unwrap(), cpu);
            let (metric, table) = (Metric::Single, Some(Table::open(bytes).unwrap()));
            let spec = Spec { puzzle, metric, table, capacity: 255, depth: 255, shortest_only: true, graph: None };
            let mut solver = spec.place(memory(spec.sizes().full()), &spec.sizes(), cpu).unwrap();
            spec.start(&mut solver, &board).unwrap();
            let budget = &mut Budget::new(u64::MAX);
            assert_eq!(solver.run(budget), Ok(Outcome::Solved));
            (bytes, solver.bounds.moves().unwrap().to_vec(), budget.used())
        });
        assert!(results[0] == results[1]);
        assert!(results[0].2 > 1000, "too easy a board");
    }
}
