//! Tables of format 2 open, whole, for ever. The file in `format2/` is never made again or edited.

mod oracle;
mod support;

use support::{distance, puzzle, with_solver};
use taquin_core::Table;

const CATALOGUE: &[u8] = include_bytes!("format2/catalogue.taquin");

#[test]
fn the_stored_catalogue_opens_and_saves_nodes() {
    let (table, goal) = (Table::open(CATALOGUE).unwrap(), oracle::ordered(16));
    assert_eq!((table.bytes().len(), CATALOGUE[8]), (CATALOGUE.len(), 2));
    assert!(table.strength() > CATALOGUE.len() as u64);
    let mut random = fastrand::Rng::with_seed(2);
    let boards = Vec::from_iter((0..6).map(|_| oracle::wander(&mut random, 4, &goal, 2000)));
    let solve = |table, is_full| {
        with_solver(puzzle(4, &goal), table, is_full, |solver| {
            boards.iter().map(|board| (distance(solver, board), solver.nodes())).unzip::<_, _, Vec<_>, Vec<_>>()
        })
    };
    // A solver of the least size reads only the body.
    let [(expected, _), (by_body, body_nodes), (by_all, nodes)] = [
        solve(Some(support::table(puzzle(4, &goal), 512 << 10)), true),
        solve(Some(table), false),
        solve(Some(table), true),
    ];
    assert_eq!((&by_body, &by_all), (&expected, &expected));
    assert!(nodes.iter().sum::<u64>() < body_nodes.iter().sum::<u64>() * 2 / 3, "{nodes:?} {body_nodes:?}");
}
