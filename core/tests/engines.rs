//! A solver picks its engine by its memory. Each faster one must agree with the plain one that the least memory gets.

mod oracle;
mod support;

use oracle::{Board, ordered};
use support::{distance, memory, puzzle, random_table, shortest_only, with_solver};
use taquin_core::{Move, Solver, Table};

fn solution(solver: &mut Solver, board: &Board) -> Vec<Move> {
    distance(solver, board).unwrap();
    solver.moves().unwrap().to_vec()
}

/// That is what a microcontroller's buffer has.
#[test]
fn a_few_spare_kilobytes_change_neither_the_moves_nor_the_nodes_with_a_table() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..18 {
        let (width, height) = [(4, 4), (3, 3), (4, 3), (3, 5), (8, 2), (3, 4)][round % 6];
        let mut goal = ordered(width * height);
        if round >= 6 {
            goal[0] = oracle::WALL;
        }
        if round >= 12 {
            goal[2] = goal[1];
            random.shuffle(&mut goal[1..]);
        }
        let (puzzle, mut options) = (puzzle(width, &goal), shortest_only());
        let bytes = random_table(&mut random, puzzle, 5).unwrap();
        let table = Some(Table::open(&bytes).unwrap());
        options.capacity = Some(80);
        let boards: Vec<Board> = (0..10).map(|_| oracle::wander(&mut random, width, &goal, 50)).collect();
        let [least, spare] = [0, 6 << 10].map(|spare| {
            let mut memory = memory(Solver::min_size(puzzle, table, &options).unwrap() + spare);
            let mut solver = Solver::new(&mut memory, puzzle, table, &options).unwrap();
            Vec::from_iter(boards.iter().map(|board| (solution(&mut solver, board), solver.nodes())))
        });
        assert_eq!(least, spare, "{goal:?}, width {width}");
    }
}

#[test]
fn ample_memory_does_not_change_the_moves_without_a_table() {
    let mut random = fastrand::Rng::with_seed(7);
    for (width, height) in (1..=5).flat_map(|width| (2..=5).map(move |height| (width, height))) {
        let mut goal = ordered(width * height);
        random.shuffle(&mut goal);
        let boards: Vec<Board> = (0..10).map(|_| oracle::wander(&mut random, width, &goal, 40)).collect();
        let [least, ample] = [false, true].map(|ample| {
            let solve_all = |solver: &mut Solver| Vec::from_iter(boards.iter().map(|board| solution(solver, board)));
            with_solver(puzzle(width, &goal), None, ample, solve_all)
        });
        assert_eq!(least, ample, "{goal:?}, width {width}");
    }
}
