//! Brings every tile of a large open board near its home, before any is placed.
//!
//! A path of the blank that never turns back along one axis moves no tile twice. So the gains of its steps are
//! independent, and dynamic programming finds the best such path. A step gains the drop in its tile's squared distance
//! from home, which prefers far tiles and so leaves no stragglers, and it pays a toll of nearly the usual gain.
//!
//! The tiles near an edge mostly want to leave it, so any step towards that edge gains, and the step back loses as
//! much. Such gains would only lure the blank there. So a tile's offset counts against the mean of its whole line.

use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::{Cell, Grid, Metric, Move};

/// The farthest that a path may stray to either side.
pub(crate) const WIDEST_BAND: usize = 32;
const LANES: usize = 2 * WIDEST_BAND + 1;
/// Gains are in sixteenths of a step of offset.
const UNIT: i32 = 16;
const NO_PATH: i32 = i32::MIN / 2;
/// The running mean of the gains has so many bits of fraction, and looks back over at most so many moves.
const MEAN_BITS: u32 = 8;
const LONGEST_MEMORY: u32 = 256;
/// The toll for a step, in thirty-seconds of the usual gain. Where only slides count, a step pays little, and a change
/// of lane pays for its two turns.
const SINGLE_TOLL: i32 = 29;
const MULTI_TOLL: i32 = 4;
const MULTI_TURNS: i32 = 512;
const LANES_PER_NODE: usize = 6;

/// A path that goes on along `axis` (0 for rows, 1 for columns), and ends in a lane so many lines away.
#[derive(Clone, Copy)]
struct Path {
    gain: i32,
    axis: usize,
    sign: isize,
    lines: usize,
    lane: usize,
}

pub(crate) struct Presort<'a> {
    grid: Grid,
    /// For each cell, how many rows and columns its tile lies beyond its home.
    offsets: &'a mut [[i16; 2]],
    /// By axis, the sum of the offsets in each line across it.
    sums: [&'a mut [i32]; 2],
    /// By direction, line and lane, the lane in which the best path to there came into the line.
    entrances: &'a mut [[u8; LANES]],
    blank: Cell,
    band: usize,
    metric: Metric,
    /// The running mean of a step's gain.
    usual_gain: i32,
    moves: u32,
    /// The sum of the tiles' distances from home.
    pub(crate) distance: u32,
}

impl<'a> Presort<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, grid: Grid, metric: Metric) -> Self {
        Self {
            grid,
            offsets: arena.take(grid.cells()),
            sums: [arena.take(grid.height()), arena.take(grid.width())],
            entrances: arena.take(4 * grid.width().max(grid.height())),
            blank: 0,
            band: 0,
            metric,
            usual_gain: 0,
            moves: 0,
            distance: 0,
        }
    }

    /// Takes a board of at least two rows and columns, on which only `blank` will move.
    pub(crate) fn start(&mut self, homes: &[Cell], blank: Cell, band: usize) {
        self.blank = blank;
        self.band = band.min(WIDEST_BAND);
        self.usual_gain = 0;
        self.moves = 0;
        self.distance = 0;
        self.sums.iter_mut().for_each(|sums| sums.fill(0));
        for (cell, &home) in (0..).zip(homes) {
            let here = self.place(cell);
            let there = self.place(if cell == blank { cell } else { home });
            self.count(cell, [0, 1].map(|axis| here[axis] as i16 - there[axis] as i16), 1);
        }
    }

    fn place(&self, cell: Cell) -> [usize; 2] {
        [self.grid.row(cell), self.grid.column(cell)]
    }

    /// Puts a tile with these offsets on a cell, or with a `sign` of -1 takes it off.
    fn count(&mut self, cell: Cell, offsets: [i16; 2], sign: i32) {
        let place = self.place(cell);
        for ((sums, line), offset) in self.sums.iter_mut().zip(place).zip(offsets) {
            sums.put(line, sums.at(line) + sign * i32::from(offset));
            self.distance = self.distance.wrapping_add_signed(sign * i32::from(offset.abs()));
        }
        self.offsets.put(cell, if sign > 0 { offsets } else { [0; 2] });
    }

    /// The mean offset along `axis` of the tiles in a line across it.
    fn drift(&self, axis: usize, line: usize) -> i32 {
        (UNIT * self.sums[axis % 2].at(line)).checked_div(self.sums[1 - axis % 2].len() as i32).unwrap_or(0)
    }

    /// The first lane of a path along `axis`, and the number of lanes.
    fn lanes(&self, axis: usize) -> (usize, usize) {
        let here = self.place(self.blank)[1 - axis % 2];
        let first = here.saturating_sub(self.band);
        (first, self.sums[1 - axis % 2].len().min(here + self.band + 1) - first)
    }

    fn strides(&self) -> [isize; 2] {
        [self.grid.width() as isize, 1]
    }

    fn first_entrance(&self, axis: usize, sign: isize) -> usize {
        (2 * axis + usize::from(sign > 0)) * (self.entrances.len() / 4)
    }

    /// Takes the blank along the best path, and tells `moved` of each move.
    pub(crate) fn step(&mut self, budget: &mut Budget, moved: &mut dyn FnMut(Move)) {
        let mut best = Path { gain: NO_PATH, axis: 0, sign: 0, lines: 0, lane: 0 };
        for (axis, sign) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            self.plan(axis, sign, &mut best, budget);
        }
        let Path { axis, sign, lines, mut lane, .. } = best;
        let first = self.first_entrance(axis, sign);
        // Each line's first entry becomes the lane in which the path leaves it.
        for line in self.entrances.span_mut(first..first + lines + 1).iter_mut().rev() {
            let entrance = line.at(lane);
            line[0] = lane as u8;
            lane = entrance.into();
        }
        for line in 0..=lines {
            if line > 0 {
                self.pull(axis, sign, moved);
            }
            let exit = self.entrances.span(first + line..first + line + 1).as_flattened().at(0usize).into();
            (0..lane.abs_diff(exit)).for_each(|_| self.pull(1 - axis, if exit > lane { 1 } else { -1 }, moved));
            lane = exit;
        }
        budget.spend(8 + lines);
    }

    /// Replaces `best` by a better path that goes on in this direction, for at least a quarter of the side.
    fn plan(&mut self, axis: usize, sign: isize, best: &mut Path, budget: &mut Budget) {
        let axis = axis % 2;
        let across = 1 - axis;
        let place = self.place(self.blank);
        let side = self.sums[axis].len();
        let (first, lanes) = self.lanes(axis);
        let last = if sign > 0 { side - 1 - place[axis] } else { place[axis] };
        let least = (side / 4).max(1);
        let of_usual = |share: i32| ((self.usual_gain.max(0) >> (MEAN_BITS - 5)) * share) >> 10;
        let toll = of_usual(if self.metric == Metric::Multi { MULTI_TOLL } else { SINGLE_TOLL });
        let turns = if self.metric == Metric::Multi { of_usual(MULTI_TURNS) } else { 0 };
        let mut gains = [NO_PATH; LANES];
        let mut drifts = [0; LANES];
        let mut sideways = [0; LANES];
        (first..first + lanes).zip(&mut drifts).for_each(|(line, drift)| *drift = self.drift(across, line));
        let strides = self.strides();
        let here = place[across] - first;
        let mut corner = self.blank as isize - here as isize * strides[across];
        for line in 0..if last < least { 0 } else { last + 1 } {
            let drift = self.drift(axis, place[axis].wrapping_add_signed(sign * line as isize));
            let mut entering = [NO_PATH; LANES];
            for lane in 0..lanes.min(LANES) {
                let offsets = self.offsets.at((corner + lane as isize * strides[across]) as usize);
                entering[lane] =
                    gains[lane] + sign as i32 * (UNIT * i32::from(offsets[axis]) - drift) - toll - UNIT / 2;
                sideways[lane] = UNIT * i32::from(offsets[across]) - drifts[lane];
            }
            if line == 0 {
                entering.fill(NO_PATH);
                entering.put(here, 0);
            }
            let Some(entrances) = self.entrances.get_mut(self.first_entrance(axis, sign) + line) else { return };
            let mut run = (NO_PATH, 0);
            for lane in 0..lanes.min(LANES) {
                run.0 += sideways[lane] - toll - UNIT / 2;
                let (gain, entrance) = better(run, (entering[lane], lane as u8));
                gains[lane] = gain;
                entrances[lane] = entrance;
                run = better(run, (entering[lane] - turns, lane as u8));
            }
            let mut top = (NO_PATH, 0);
            run = top;
            for lane in (0..lanes.min(LANES)).rev() {
                run.0 -= sideways[lane] + toll + UNIT / 2;
                let (gain, entrance) = better(run, (gains[lane], entrances[lane]));
                gains[lane] = gain;
                entrances[lane] = entrance;
                run = better(run, (entering[lane] - turns, lane as u8));
                top = better(top, (gains[lane], lane as u8));
            }
            if line >= least && top.0 > best.gain {
                *best = Path { gain: top.0, axis, sign, lines: line, lane: top.1.into() };
            }
            corner += sign * strides[axis];
            budget.spend(1 + lanes / LANES_PER_NODE);
        }
    }

    /// Moves the blank one cell along `axis`.
    fn pull(&mut self, axis: usize, sign: isize, moved: &mut dyn FnMut(Move)) {
        let axis = axis % 2;
        let target = self.blank;
        let source = (target as isize + sign * self.strides()[axis]) as Cell;
        let mut offsets = self.offsets.at(source);
        let gain = sign as i32 * (UNIT * i32::from(offsets[axis]) - self.drift(axis, self.place(source)[axis]));
        self.moves += 1;
        let memory = self.moves.min(self.grid.cells() as u32 / 4).clamp(1, LONGEST_MEMORY).ilog2();
        self.usual_gain += (((gain - UNIT / 2) << MEAN_BITS) - self.usual_gain) >> memory;
        self.count(source, offsets, -1);
        offsets[axis] -= sign as i16;
        self.count(target, offsets, 1);
        self.blank = source;
        moved(Move { source, target });
    }
}

/// Of two gains with their lanes, the higher.
#[inline(always)]
fn better(one: (i32, u8), other: (i32, u8)) -> (i32, u8) {
    core::hint::select_unpredictable(one.0 > other.0, one, other)
}
