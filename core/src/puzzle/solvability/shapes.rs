//! Shapes and goals for the tests of solvability, first solutions and scrambles.

use crate::testing::oracle::{self, Board, WALL};
use std::collections::BTreeSet;

type Cells = Vec<(i32, i32)>;

/// The least of a shape's eight images, moved to the origin.
fn canonical(cells: &Cells) -> Cells {
    let image = |symmetry: i32| {
        let sign = |bit: i32| if symmetry & bit == 0 { 1 } else { -1 };
        let turned = cells.iter().map(|&(x, y)| if symmetry & 4 == 0 { (x, y) } else { (y, x) });
        let turned: Cells = turned.map(|(x, y)| (x * sign(1), y * sign(2))).collect();
        let (left, top) = turned.iter().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
        let mut moved: Cells = turned.iter().map(|&(x, y)| (x - left, y - top)).collect();
        moved.sort();
        moved
    };
    (0..8).map(image).min().unwrap()
}

/// Every connected shape of `open` cells up to symmetry, as a width and a board of blanks and walls.
pub fn connected(open: usize) -> Vec<(usize, Board)> {
    let mut shapes = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..open {
        let grow = |shape: &Cells| -> Vec<Cells> {
            let beside = shape.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            beside.filter(|cell| !shape.contains(cell)).map(|cell| canonical(&[shape, &[cell][..]].concat())).collect()
        };
        shapes = shapes.iter().flat_map(grow).collect();
    }
    let draw = |shape: &Cells| {
        let (width, height) =
            shape.iter().fold((0, 0), |(width, height), &(x, y)| (width.max(x + 1), height.max(y + 1)));
        let label = |cell| if shape.contains(&(cell % width, cell / width)) { 0 } else { WALL };
        (width as usize, (0..width * height).map(label).collect())
    };
    shapes.iter().map(draw).collect()
}

/// Reads a drawing such as `.../.=./...`.
pub fn drawn(text: &str) -> (usize, Board) {
    let shape = text.bytes().filter(|&byte| byte != b'/').map(|byte| if byte == b'=' { WALL } else { 0 });
    (text.find('/').unwrap_or(text.len()), shape.collect())
}

/// A shape with about `percent` walls in a hundred cells, and at least one open cell.
pub fn scattered(random: &mut fastrand::Rng, cells: usize, percent: usize) -> Board {
    let mut shape: Board = (0..cells).map(|_| if random.usize(..100) < percent { WALL } else { 0 }).collect();
    shape[random.usize(..cells)] = 0;
    shape
}

pub fn open_cells(shape: &[u16]) -> usize {
    shape.iter().filter(|&&label| label != WALL).count()
}

/// A random goal on `shape` with at most `kinds` different labels.
pub fn goal(random: &mut fastrand::Rng, shape: &[u16], blanks: usize, kinds: usize) -> Board {
    let mut goal = shape.to_vec();
    for (index, label) in goal.iter_mut().filter(|label| **label != WALL).skip(blanks).enumerate() {
        *label = (index % kinds) as u16 + 1;
    }
    oracle::shuffled(random, &goal)
}

/// Calls `visit` with every different order of the board's tiles and blanks.
pub fn each_order(board: &[u16], mut visit: impl FnMut(&Board)) {
    let mut labels: Board = board.iter().copied().filter(|&label| label != WALL).collect();
    labels.sort();
    let mut board = board.to_vec();
    loop {
        board.iter_mut().filter(|label| **label != WALL).zip(&labels).for_each(|(slot, &label)| *slot = label);
        visit(&board);
        let Some(rise) = labels.windows(2).rposition(|pair| pair[0] < pair[1]) else { return };
        let larger = labels.iter().rposition(|&label| label > labels[rise]).unwrap();
        labels.swap(rise, larger);
        labels[rise + 1..].reverse();
    }
}
