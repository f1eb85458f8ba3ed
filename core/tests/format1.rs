//! Tables of format 1 open, whole, for ever. The files in `format1/` are never made again or edited.

mod oracle;
mod slides;
mod support;

use oracle::{WALL, parse};
use support::{puzzle, with_solver};
use taquin_core::{Metric, Outcome, Table};

const FILES: [(&[u8], &str, Metric); 7] = [
    (include_bytes!("format1/exact.taquin"), "1 2 3/4 5 0", Metric::Single),
    (include_bytes!("format1/mirrored.taquin"), "1 2 3/4 5 6/7 8 0", Metric::Single),
    (include_bytes!("format1/wide.taquin"), "0 1 2 3/4 5 6 7", Metric::Single),
    (include_bytes!("format1/walled.taquin"), "7 7 3/9 300 0/= 7 1", Metric::Single),
    (include_bytes!("format1/blanks.taquin"), "0 1 2/3 4 5/6 = 0", Metric::Single),
    (include_bytes!("format1/multi.taquin"), "1 2 3 4/5 6 7 0", Metric::Multi),
    (include_bytes!("format1/multi-blanks.taquin"), "0 1 1/3 4 5/6 = 0", Metric::Multi),
];

#[test]
fn every_stored_table_opens_and_solves() {
    for (bytes, text, metric) in FILES {
        let ((width, goal), table) = (parse(text), Table::open(bytes).unwrap());
        assert_eq!((table.bytes().len(), table.metric()), (bytes.len(), metric));
        assert_eq!(table.strength(), bytes.len() as u64);
        let puzzle = puzzle(width, &goal);
        let distances = if metric == Metric::Single {
            oracle::distances(width, &goal).into_iter().collect()
        } else {
            slides::distances(width, &goal, usize::MAX)
        };
        for is_full in [true, false] {
            with_solver(puzzle, Some(table), is_full, |solver| {
                for (board, distance) in distances.iter().step_by(distances.len().div_ceil(400)) {
                    solver.start(board).unwrap();
                    assert_eq!((solver.finish(u64::MAX), solver.length()), (Outcome::Solved, Some(*distance)));
                    support::assert_solves(puzzle, board, solver.moves().unwrap());
                }
            });
        }
    }
}

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

/// Each group's entry for a board, read as `docs/table-format.md` says.
fn entries(table: &[u8], board: &[u16]) -> Vec<u32> {
    let number =
        |at: usize, bytes: usize| table[at..at + bytes].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let (width, height, goal) = (number(20, 1), number(21, 1), |cell| number(32 + 2 * cell, 2) as u16);
    let mut cells = Vec::from_iter((0..board.len()).filter(|&cell| goal(cell) != WALL));
    cells.sort_by_key(|&cell| if width > height { cell % width } else { 0 });
    let place_of = |label| cells.iter().position(|&cell| board[cell] == label).unwrap();
    let (record_bytes, mut end, mut indexes) = (4 + cells.len().div_ceil(2), 576 + 8 * number(304, 4), Vec::new());
    let read = |group: usize| {
        let homes = cells.iter().filter(|&&cell| number(160 + cell, 1) == group);
        let places = Vec::from_iter(homes.map(|&home| place_of(goal(home))));
        let (size, rows, factorial) = (places.len(), number(240 + 4 * group, 4), |n| (1..=n).product::<usize>());
        let kind = (size, number(224 + group, 1));
        if indexes.iter().all(|&(earlier, _)| earlier != kind) {
            indexes.push((kind, end));
            end += choose(cells.len(), size) * record_bytes;
        }
        let lower = |among: &[usize], place| among.iter().filter(|&&other| other < place).count();
        let rank: usize = places.iter().map(|&place| choose(place, lower(&places, place) + 1)).sum();
        let record = indexes.iter().find(|&&(earlier, _)| earlier == kind).unwrap().1 + rank * record_bytes;
        let row = number(record, 4) + (number(record + 4 + place_of(0) / 2, 1) >> (place_of(0) % 2 * 4) & 15);
        let order: usize =
            (0..size).map(|tile| factorial(size - 1 - tile) * lower(&places[tile..], places[tile])).sum();
        let bit = 8 * end + order * rows + row;
        end += factorial(size).max(24) * rows / 8;
        u32::from(table[bit / 8] >> (bit % 8) & 1)
    };
    let entries = (0..16).take_while(|group| number(224 + group, 1) != 0).map(read).collect();
    assert_eq!(end, table.len());
    entries
}

#[test]
fn the_documented_layout_gives_the_distances() {
    for (board, distance) in oracle::distances(3, &parse(FILES[0].1).1) {
        assert_eq!(entries(FILES[0].0, &board), [distance >> 1 & 1]);
    }
    // Within two moves of the goal, a group's distance is the number of its tiles that have moved.
    for (bytes, text, _) in [FILES[1], FILES[2]] {
        let (width, goal) = parse(text);
        for (board, _) in oracle::distances(width, &goal).into_iter().filter(|(_, distance)| *distance <= 2) {
            let moved =
                |group| (0..goal.len()).filter(|&cell| bytes[160 + cell] == group && board[cell] != goal[cell]).count();
            let entries = entries(bytes, &board);
            assert_eq!(entries, Vec::from_iter((0..entries.len() as u8).map(|group| moved(group) as u32 >> 1)));
        }
    }
}
