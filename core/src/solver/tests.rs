use super::*;
use crate::testing::{memory, oracle, puzzle};
use crate::{Builder, Metric, Plan, Progress};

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
        let (goal, options) =
            (oracle::ordered(side * side), SolverOptions { shortest_only: true, ..SolverOptions::default() });
        let (puzzle, board) = (puzzle(side, &goal), oracle::wander(&mut random, side, &goal, steps));
        let results = [Cpu::detect, || Cpu::PLAIN].map(|cpu: fn() -> Cpu| {
            let bytes = build(&Plan::new(puzzle, Metric::Single, 512 << 10).unwrap(), cpu);
            let request = Request::new(puzzle, Some(Table::open(bytes).unwrap()), &options).unwrap();
            let mut solver = Solver::on(memory(request.size(Room::Full)), request, cpu).unwrap();
            solver.start(&board).unwrap();
            assert_eq!(solver.run(u64::MAX), Ok(Outcome::Solved));
            (bytes, solver.moves().unwrap().to_vec(), solver.nodes())
        });
        assert!(results[0] == results[1]);
        assert!(results[0].2 > 1000, "too easy a board");
    }
}
