//! Fits the weights by which the improver's beam ranks boards, and writes them to `core`'s source.
//!
//! It solves fresh random boards with the present weights. At a level of the beam, one board is on the way to the
//! solution and the others are not. A step of gradient descent makes that board likelier in a softmax of the scores.

// The beam is private, so its source is compiled in.
#![allow(dead_code, unused_imports)]
#[path = "../../../core/src/approximate/mod.rs"]
mod approximate;
#[path = "../../../core/src/base/mod.rs"]
mod base;
#[path = "../../../core/src/puzzle/mod.rs"]
mod puzzle;
#[path = "../../../core/src/schedule/mod.rs"]
mod schedule;

use anyhow::{Result, ensure};
use approximate::improve::attempt::{Attempt, Space};
use approximate::improve::beam::{Advice, Ending, Guide, Leaf, Node};
use approximate::improve::board::{
    Board, CONFLICT_REACH, CROWDING, OF_HOME, ON_CELL, Ranking, Square, Tables, identical_cost,
};
use approximate::improve::weights::{self, *};
use approximate::improve::window::Window;
use base::budget::Budget;
use clap::{Parser, ValueEnum};
use fastrand::Rng;
use puzzle::grid::{ANY, BLANK, Grid, Label, Metric, Move, WALL};
use std::ops::Range;
use std::path::PathBuf;

/// The points for a factor of e in a board's chance.
const SCALE: f64 = 32.0;
/// The boards of a level that the best one is compared with.
const RIVALS: usize = 8;
/// The boards solved for each step.
const BATCH: usize = 4;
/// The percent of its tiles that a partial goal does not name. One that names fewer has another beam.
const UNNAMED_PERCENT: Range<usize> = 10..66;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Set {
    Plain,
    Single,
    Multi,
    Walled,
}

/// Fits one set of the beam's weights
#[derive(Parser)]
struct Arguments {
    set: Set,
    /// The boards to solve
    #[arg(long, default_value_t = 10_000)]
    boards: usize,
    /// The beam's width
    #[arg(long, default_value_t = 100)]
    width: usize,
    /// The size of the first steps, in points
    #[arg(long, default_value_t = 0.4)]
    rate: f64,
    /// Start from a guess, not from the set's file
    #[arg(long)]
    afresh: bool,
    /// Solve boards whose goals leave cells free, and change only the weights that nothing else uses
    #[arg(long)]
    unnamed: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The weights in points: those of the terms, of the pair table, and of a tile beside a blank. The file has no place
/// for the last, since the others can express them, but fitting is much faster with them.
struct Model {
    set: Set,
    has_unnamed: bool,
    points: Vec<f64>,
    /// The number of each entry's weight in the pair table.
    numbers: Vec<Option<usize>>,
    pairs: usize,
}

impl Model {
    fn new(set: Set, has_unnamed: bool) -> Self {
        let mut numbers = vec![None; PAIR_TABLE];
        let mut pairs = 0;
        if set != Set::Plain {
            each_pair_entry(&mut |entry, number| (numbers[entry], pairs) = (Some(number), pairs.max(number + 1)));
        }
        Self { set, has_unnamed, points: vec![0.0; TERMS + 2 * pairs], numbers, pairs }
    }

    /// Each entry with a weight: the weight's number, the two bearings, and the side, from 8 on for homes.
    fn entries(&self) -> impl Iterator<Item = (usize, usize, usize, usize)> + '_ {
        let numbered = self.numbers.iter().enumerate().filter_map(|(entry, number)| Some((entry, (*number)?)));
        numbered.map(|(entry, number)| (number, entry / PAIR_ROW, entry % 64, entry % PAIR_ROW / 64))
    }

    /// Whether each weight may change.
    fn open_weights(&self) -> Vec<bool> {
        let mut is_open = vec![!self.has_unnamed; self.points.len()];
        is_open[AMONG_UNNAMED..TERMS].fill(true);
        for (number, ..) in self.entries().filter(|entry| entry.1 == UNNAMED_BEARING.into()) {
            is_open[TERMS + number] = true;
            is_open[TERMS + self.pairs + number] = true;
        }
        is_open
    }

    fn has_strain(&self) -> bool {
        matches!(self.set, Set::Plain | Set::Walled)
    }

    fn guess(&mut self) {
        self.points[..3].copy_from_slice(&[40.0, 10.0, 16.0]);
        self.points[STRETCH] = if self.has_strain() { 6.0 } else { 0.0 };
        let offsets = |bearing: usize| [(bearing / 8) as f64, (bearing % 8) as f64];
        for (number, first, second, side) in Vec::from_iter(self.entries()) {
            let [down, right] = offsets(first);
            let [other_down, other_right] = offsets(second);
            if !self.has_strain() && first.min(second) > WALL_BEARING.into() {
                let share = if RING[side % 8].0 * RING[side % 8].1 == 0 { 3.0 } else { 1.0 };
                self.points[TERMS + number] = share * (down - other_down).hypot(right - other_right);
            }
        }
    }

    /// The points that a file has.
    fn read(&self, bytes: &[u8]) -> Vec<f64> {
        let (terms, pairs) = bytes.split_at(2 * TERMS);
        let terms = terms.chunks(2).map(|bytes| f64::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 4.0);
        let points = terms.chain(pairs.iter().map(|&byte| f64::from(byte as i8)));
        points.chain(std::iter::repeat(0.0)).take(self.points.len()).collect()
    }

    /// Where the weight is for a tile with a blank on one side.
    fn beside_blank(&self, bearing: usize, side: usize) -> Option<usize> {
        Some(TERMS + self.pairs + self.numbers[bearing * PAIR_ROW + 64 * side + usize::from(WALL_BEARING)]?)
    }

    fn bytes(&self) -> Vec<u8> {
        let mut points = self.points.clone();
        let blank = |bearing, side| self.beside_blank(bearing, side).map_or(0.0, |index| self.points[index]);
        // A tile pays for a blank on every side, and gets that back for each neighbour.
        for (number, first, second, side) in self.entries().filter(|entry| entry.3 < 8) {
            points[TERMS + number] = self.points[TERMS + number] - blank(first, side) - blank(second, 7 - side);
        }
        for (less, more) in (0..4).flat_map(|more| (0..=more).map(move |less| (less, more))) {
            let bearing = weights::bearing(less as i32, more as i32).into();
            points[NEAR_HOME + 4 * less + more] += (0..8).map(|side| blank(bearing, side)).sum::<f64>();
        }
        let terms = points[..TERMS].iter().flat_map(|points| ((4.0 * points).round() as i16).to_le_bytes());
        terms.chain(points[TERMS..][..self.pairs].iter().map(|points| points.round() as i8 as u8)).collect()
    }

    /// Each weight in a board's score, with its amount.
    fn measure(&self, board: &Board) -> Vec<(usize, f64)> {
        let window = board.ranking.window;
        let mut found = Vec::with_capacity(1024);
        let term = |(term, amount): (usize, i32)| (term, f64::from(amount) / 16.0);
        let free_share = board.free_share();
        let blank_home = board.labels.iter().position(|&label| label == BLANK).unwrap() as u16;
        for cell in (0..board.labels.len()).filter(|&cell| board.labels[cell] != WALL) {
            let tile = board.tile(cell);
            let bearing = usize::from(board.squares[cell].bearings[ON_CELL]);
            for (side, (down, right)) in RING.into_iter().enumerate() {
                let step = down as isize * window.stride() as isize + right as isize;
                if tile == 0 {
                    let other = board.squares[cell.wrapping_add_signed(step)].bearings[ON_CELL];
                    found.extend(self.beside_blank(other.into(), 7 - side).map(|index| (index, 1.0)));
                    continue;
                }
                for (kind, centre) in [(ON_CELL, cell), (OF_HOME, tile.into())] {
                    let other = board.squares[centre.wrapping_add_signed(step)].bearings[kind];
                    if side >= 4 || other == WALL_BEARING {
                        let number = self.numbers[bearing * PAIR_ROW + 64 * (8 * kind + side) + usize::from(other)];
                        found.extend(number.map(|number| (TERMS + number, 1.0)));
                    }
                }
            }
            if bearing == UNNAMED_BEARING.into() {
                found.push(term(board.journey(tile, cell as u16, 0, free_share).unnamed_term()));
            }
            if !is_offset(bearing as u8) {
                continue;
            }
            let is_separate = board.ranking.tables == Tables::Separate;
            let remoteness = if is_separate { i32::from(board.entry(tile, blank_home).distance) + 1 } else { 0 };
            found.extend(board.journey(tile, cell as u16, remoteness, free_share).cost_terms().map(term));
            for (way, step) in [(2, 1), (3, window.stride())] {
                let fellow = board.squares[usize::from(tile) + step].place;
                let beside = (tile, board.tile(cell + step), is_offset(board.squares[cell + step].bearings[ON_CELL]));
                let at_home = (cell as u16, fellow, fellow != 0 && !board.ranking.has_twins);
                for (one, other, _) in [beside, at_home].into_iter().filter(|pair| pair.2 && self.has_strain()) {
                    found.extend(board.journey(one, other, 0, free_share).strain_terms(way).map(term));
                }
                let info = board.squares[cell];
                let shift = if way == 2 { 3 } else { 0 };
                let left = if way == 2 {
                    window.width - usize::from(info.column)
                } else {
                    window.height - usize::from(info.row)
                };
                let is_in_line = |cell: usize| board.squares[cell].bearings[ON_CELL] >> shift & 7 == IN_LINE;
                let later = (1..left.min(CONFLICT_REACH + 1)).map(|ahead| cell + ahead * step);
                let passed = later.filter(|&other| is_in_line(cell) && is_in_line(other) && board.tile(other) < tile);
                found.extend(passed.map(|_| (CONFLICT, 1.0)));
            }
        }
        found
    }
}

/// The part of a board's score that has no weights: what its unnamed tiles cost as identical ones.
fn unnamed_cost(board: &Board) -> f64 {
    let unnamed = (0..).zip(&*board.squares).filter(|(_, square)| square.bearings[ON_CELL] == UNNAMED_BEARING);
    unnamed.map(|(cell, square)| f64::from(identical_cost(board.entry(square.tile, cell).distance))).sum()
}

/// Keeps a few boards, with their scores, from every fourth level.
struct Sampler {
    random: Rng,
    visited: usize,
    levels: Vec<Vec<(Vec<Square>, i32)>>,
}

impl Guide for Sampler {
    fn visit(&mut self, leaf: &Leaf, _: &mut [Node], _: &mut Budget) -> Advice {
        self.levels.resize(leaf.path.len() + 1, Vec::new());
        self.visited = if leaf.is_first { 1 } else { self.visited + 1 };
        let level = &mut self.levels[leaf.path.len()];
        let place = self.random.usize(..self.visited);
        if leaf.path.len() % 4 == 3 && place < RIVALS {
            level.push((leaf.board.squares.to_vec(), leaf.node.score));
            if level.len() > RIVALS {
                level.swap_remove(place);
            }
        }
        Advice::GoOn
    }
}

/// A goal, and a walk of its blank that scrambles it.
fn deal(set: Set, random: &mut Rng) -> (Grid, Vec<Label>, Vec<Move>) {
    let (width, height, walls) = match set {
        Set::Plain => (random.u16(4..=5), random.u16(4..=5), 0),
        Set::Single | Set::Multi => [5, 6, 6, 7, 7, 7, 8, 10].map(|side| (side, side, 0))[random.usize(..8)],
        Set::Walled => (random.u16(4..=6), random.u16(4..=7), random.usize(4..26)),
    };
    let grid = Grid::new(width, height).unwrap();
    let mut goal =
        Vec::from_iter((1..width * height).map(|label| if random.usize(..100) < walls { WALL } else { label }));
    goal.push(BLANK);
    let steps = if set == Set::Walled {
        random.usize(60..240) << (2 * random.u8(..2))
    } else {
        (4 * grid.cells() * grid.cells()) >> (random.u8(..2) * 3)
    };
    let mut blank = width * height - 1;
    let mut walk = Vec::<Move>::new();
    for _ in 0..steps {
        let beside = puzzle::grid::Direction::ALL.into_iter().filter_map(|side| grid.beside(blank, side));
        let open = Vec::from_iter(beside.filter(|&cell| goal[usize::from(cell)] != WALL));
        let onward = open.iter().filter(|&&cell| open.len() == 1 || walk.last().is_none_or(|last| last.target != cell));
        let Some(&source) = random.choice(Vec::from_iter(onward)) else { break };
        walk.push(Move { source, target: blank });
        blank = source;
    }
    (grid, goal, walk)
}

/// Solves a board and adds to the gradient. It gives the solution's length and the board's sum of distances.
fn learn(
    model: &Model,
    weights: Weights,
    space: &mut Space,
    width: usize,
    mut random: Rng,
    gradient: &mut [f64],
) -> Result<Option<(usize, u32)>> {
    let (grid, mut goal, walk) = deal(model.set, &mut random);
    if model.has_unnamed {
        let percent = random.usize(UNNAMED_PERCENT);
        let tiles = goal.iter_mut().filter(|label| ![BLANK, WALL].contains(label));
        tiles.filter(|_| random.usize(..100) < percent).for_each(|label| *label = ANY);
    }
    let window = Window::whole(grid);
    let metric = if model.set == Set::Multi { Metric::Multi } else { Metric::Single };
    let tables = if model.set == Set::Walled || model.has_unnamed { Tables::Separate } else { Tables::Shared };
    let limit = grid.cells() * (grid.width() + grid.height()) + 100;
    let limit = if model.set == Set::Walled { walk.len().min(400) + 20 } else { limit };
    let mut attempt = Attempt::new(
        Ranking {
            window,
            tables,
            weights,
            has_twins: model.has_unnamed,
            tilt: 0,
            crowding: if model.set == Set::Walled { 4 * CROWDING } else { CROWDING },
        },
        metric,
        width,
        limit,
    );
    let mut board = attempt.board(space);
    board.read(grid, &goal);
    for step in walk {
        board.set_tile(window.inner(grid, step.target), board.tile(window.inner(grid, step.source)));
        board.set_tile(window.inner(grid, step.source), 0);
    }
    // Half of the improver's searches go backwards, to a blank that may be anywhere.
    if random.bool() {
        board.invert();
    }
    let first = board.squares.to_vec();
    let mut sampler = Sampler { random: random.fork(), visited: 0, levels: Vec::new() };
    let ending = loop {
        if let Some(ending) = attempt.run(space, Some(&mut sampler), &mut Budget::new(u64::MAX))? {
            break ending;
        }
    };
    if ending != Ending::Arrived {
        return Ok(None);
    }
    let (mut board, path) = attempt.path(space);
    (0..).zip(&first).for_each(|(cell, square)| board.set_tile(cell, square.tile));
    let distance = board.settle();
    let stored = model.read(weights.0);
    for (rivals, &slide) in sampler.levels.iter().zip(&*path) {
        if rivals.len() == RIVALS {
            let winner = board.squares.to_vec();
            let mut measures = Vec::new();
            let mut scores = Vec::new();
            for squares in rivals.iter().map(|rival| &rival.0).chain([&winner]) {
                board.squares.copy_from_slice(squares);
                let measure = model.measure(&board);
                let weighed: f64 = measure.iter().map(|&(index, amount)| stored[index] * amount).sum();
                scores.push(weighed + unnamed_cost(&board));
                measures.push(measure);
            }
            let error = scores[0] - scores[1] - f64::from(rivals[0].1 - rivals[1].1);
            // The beam's tables round each cost and strain to a whole point, and keep a strain within a byte.
            ensure!(error.abs() < 4.0 * SCALE, "the beam's score is {error:.0} points off the model's");
            let odds = Vec::from_iter(scores.iter().map(|score| ((scores[RIVALS] - score) / SCALE).exp()));
            let total: f64 = odds.iter().sum();
            for (rank, (measure, odds)) in measures.iter().zip(odds).enumerate() {
                let excess = f64::from(rank == RIVALS) - odds / total;
                measure.iter().for_each(|&(index, amount)| gradient[index] += excess * amount);
            }
        }
        board.slide(slide);
    }
    Ok(Some((path.len(), distance)))
}

fn main() -> Result<()> {
    let Arguments { set, boards, width, rate, afresh, unnamed, seed } = Arguments::parse();
    let name = set.to_possible_value().unwrap().get_name().to_owned();
    let file =
        PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("../core/src/approximate/improve/weights/{name}.bin"));
    let mut model = Model::new(set, unnamed);
    let mut random = Rng::with_seed(seed);
    if afresh {
        model.guess()
    } else {
        model.points = model.read(&std::fs::read(&file)?)
    }
    let mut memory = vec![0; 64 << 20];
    let mut pairs = vec![0; if set == Set::Plain { 0 } else { PAIR_TABLE }];
    let mut squares = vec![0.0; model.points.len()];
    let is_open = model.open_weights();
    let steps = boards / BATCH;
    let mut moves = 0;
    let mut distances = 0;
    let mut failures = 0;
    for step in 1..=steps {
        let weights = Weights(model.bytes().leak());
        let mut gradient = vec![0.0; model.points.len()];
        if weights.has_pairs() {
            weights.fill_pair_table(&mut pairs);
        }
        for _ in 0..BATCH {
            let space = &mut Space { memory: &mut memory, pairs: &pairs };
            // The boards that a narrow beam cannot solve have the most to teach.
            let board = random.fork();
            let mut solved = None;
            for width in [width, 8 * width, 48 * width] {
                solved = if solved.is_some() {
                    break;
                } else {
                    learn(&model, weights, space, width, board.clone(), &mut gradient)?
                };
                failures += usize::from(solved.is_none());
            }
            if let Some((length, distance)) = solved {
                moves += length;
                distances += distance;
            }
        }
        // RMSProp, with steps that shrink to nothing.
        let size = rate * (1.5 * (steps - step) as f64 / steps as f64).min(1.0);
        let slopes = gradient.into_iter().zip(&is_open).map(|(slope, &is_open)| if is_open { slope } else { 0.0 });
        for ((points, square), slope) in model.points.iter_mut().zip(&mut squares).zip(slopes) {
            *square += (slope * slope - *square) / step.min(100) as f64;
            *points -= size * slope / (f64::sqrt(*square) + 1.0);
        }
        if step % (steps / 5).max(1) == 0 {
            println!(
                "{} boards: {:.4} moves for each step of distance, {failures} beams failed",
                step * BATCH,
                moves as f64 / f64::from(distances)
            );
            moves = 0;
            distances = 0;
            failures = 0;
        }
    }
    Ok(std::fs::write(file, model.bytes())?)
}
