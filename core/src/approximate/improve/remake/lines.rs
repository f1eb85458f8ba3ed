//! Makes a beam finish the board line by line, from the sides that are far from the blank's home.
//!
//! Left alone, a beam leaves small knots all over a large board, and each is dear to come back to. Here the whole
//! board is still scored, so most moves also help the tiles that are not yet due. But the cells have an order: the
//! next tiles in it count more, the blank is drawn to the first that is astray, and the cells well before it are locked.

use crate::approximate::improve::beam::{Advice, CLOSED, Guide, Leaf, Node};
use crate::approximate::improve::board::{Board, scatter};
use crate::approximate::improve::window::Window;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::slices::Access;
use crate::puzzle::grid::Cell;
use core::cmp::Reverse;
use core::ops::Range;

/// The longest side of what is left, which a beam solves unguided.
pub(super) const LAST_SIDE: usize = 9;
/// A stalled beam gets wider, up to so many times.
pub(super) const MOST_WIDENING: usize = 4;
/// The levels without progress after which the guide gives up.
const PATIENCE: usize = 300;
/// The levels without progress after which the beam is twice as wide.
const WIDENING_LEVELS: usize = 60;
/// The placed cells that are not yet locked.
const LOCK_LAG: usize = 3;
/// How much more a tile counts once it is due, once it is within part of a line of that, and within two lines.
const TIER_POINTS: [i32; 3] = [5, 2, 1];
/// The points for each step between the blank and the tile that is due, and for a whole level that dwells in one place.
const PULL: i32 = 66;
const WARMING: usize = 120;
/// The situations whose heat is told apart have a hash of so many bits. The heat itself has so many of fraction.
const HEAT_BITS: u32 = 10;
const HEAT_FRACTION_BITS: u32 = 8;
/// The pull grows by half a point for each level of a stall, and by its square over this.
const PULL_GROWTH: usize = 64;
/// A tile that is due has made progress when it has come so many steps nearer.
const PROGRESS_STEPS: u16 = 4;
/// Up to this distance, a tile's lateness grows by the square.
const STEEPEST: i32 = 16;
/// The tiers take a line to have at least so many cells.
const SHORTEST_LINE: usize = 4;

pub(super) struct Lines<'a> {
    /// The window's cells in the order of their placing, and each cell's *rank* in it.
    order: &'a mut [Cell],
    ranks: &'a mut [u16],
    /// By rank, whether it is the last of its line, which can only be placed together with the one before.
    ends_line: &'a mut [u8],
    count: usize,
    /// A penalty that grows wherever the beam dwells, by the cells of the blank and of the two tiles that are due.
    heat: &'a mut [i32],
    width: usize,
    /// The first rank that is astray on the last level's best board.
    astray: usize,
    /// The most that this has been, and then the nearest that its tile has come; and the levels since.
    farthest: (usize, Reverse<u16>),
    stalled: usize,
    due: [Cell; 2],
    /// The ranks below the end are locked, or count more. Those from the start on are new in this level.
    locked: Range<usize>,
    tiers: [Range<usize>; 3],
}

impl<'a> Lines<'a> {
    pub(super) fn layout(arena: &mut Arena<'a>, cells: usize) -> Self {
        Self {
            order: arena.take(cells),
            ranks: arena.take(cells),
            ends_line: arena.take(cells),
            count: 0,
            heat: arena.take(1 << HEAT_BITS),
            width: 0,
            astray: 0,
            farthest: (0, Reverse(0)),
            stalled: 0,
            due: [0; 2],
            locked: 0..0,
            tiers: [0..0, 0..0, 0..0],
        }
    }

    /// Orders the cells of a window with a side over [`LAST_SIDE`]. The blank and its home are a row and a column.
    pub(super) fn start(&mut self, window: Window, mut blank: [usize; 2], home: [usize; 2], width: usize) {
        self.ranks.fill(u16::MAX);
        self.heat.fill(0);
        self.count = 0;
        self.width = width;
        self.astray = 0;
        self.stalled = 0;
        self.farthest = (0, Reverse(u16::MAX));
        self.locked = 0..0;
        self.tiers = [0..0, 0..0, 0..0];
        let mut rest = [0..window.height, 0..window.width];
        let mut axis = 0;
        while rest[0].len().max(rest[1].len()) > LAST_SIDE {
            // What is left stays square, and each line starts near the end of the last.
            axis = if rest[0].len() == rest[1].len() { axis % 2 } else { usize::from(rest[0].len() < rest[1].len()) };
            let is_near_start = |range: &Range<usize>, place: usize| 2 * place < range.start + range.end;
            let line = if is_near_start(&rest[axis], home[axis]) { rest[axis].next_back() } else { rest[axis].next() };
            let Some(line) = line else { return };
            let along = rest[1 - axis].clone();
            let is_forward = is_near_start(&along, blank[1 - axis]);
            for step in 0..along.len() {
                blank[axis] = line;
                blank[1 - axis] = if is_forward { along.start + step } else { along.end - 1 - step };
                let cell = window.cell(blank[0], blank[1]);
                self.order.put(self.count, cell);
                self.ranks.put(cell, self.count as u16);
                self.ends_line.put(self.count, u8::from(step + 1 == along.len()));
                self.count += 1;
            }
        }
    }

    /// Moves the locks and the tiers up to the first tile astray.
    fn advance(&mut self, window: Window, budget: &mut Budget) {
        if self.stalled == 0 {
            self.heat.fill(0);
            budget.spend(4);
        }
        self.stalled += 1;
        let locked = self.astray.saturating_sub(LOCK_LAG);
        self.locked = self.locked.end..self.locked.end.max(locked - usize::from(self.ends_line.at(locked)));
        let line = (window.cells() - self.astray).isqrt().min(window.width).min(window.height).max(SHORTEST_LINE);
        let leads = [1, line * 3 / 8, line * 7 / 4];
        for (tier, lead) in self.tiers.iter_mut().zip(leads) {
            *tier = tier.end..tier.end.max(self.count.min(self.astray + lead));
        }
        let partner = if self.ends_line.at(self.astray) == 0 { self.astray + 1 } else { self.astray - 1 };
        self.due = [self.astray, partner].map(|rank| self.order.at(rank));
    }
}

/// What a tile on a cell costs more for each point of its tiers.
fn lateness(board: &Board, tile: Cell, cell: Cell) -> i32 {
    let distance = i32::from(board.entry(tile, cell).distance);
    distance * (distance.min(STEEPEST) + 3)
}

impl Guide for Lines<'_> {
    fn visit(&mut self, leaf: &Leaf, children: &mut [Node], budget: &mut Budget) -> Advice {
        let board = leaf.board;
        if leaf.is_first {
            self.advance(board.ranking.window, budget);
        }
        budget.spend(1 + children.len() / 4);
        let is_home = |&cell: &Cell| board.tile(cell) == cell;
        if !self.order.span(self.locked.clone()).iter().all(is_home) {
            children.iter_mut().for_each(|child| child.key = CLOSED);
            return Advice::GoOn;
        }
        if leaf.is_best {
            match self.order.span(self.locked.end..self.count).iter().position(|cell| !is_home(cell)) {
                Some(placed) if self.stalled < PATIENCE => self.astray = self.locked.end + placed,
                _ => return Advice::Stop,
            }
            // Any tile may be a few steps off for a while, but one that is carried from afar must not count as stalled.
            let tile = self.order.at(self.astray);
            let progress =
                (self.astray, Reverse(board.entry(tile, board.squares.at(tile).place).distance / PROGRESS_STEPS));
            if progress > self.farthest {
                self.farthest = progress;
                self.stalled = 0;
            }
        }
        let mut newly_due = 0;
        for (tier, points) in self.tiers.iter().zip(TIER_POINTS) {
            for &tile in self.order.span(tier.clone()) {
                newly_due += points * lateness(board, tile, board.squares.at(tile).place);
            }
        }
        let [first, second] = self.due.map(|tile| board.squares.at(tile).place);
        let situation =
            scatter(scatter(u32::from(first) << 16 | u32::from(second)) ^ u32::from(leaf.node.slide.source));
        let heat = self.heat.at(situation >> (32 - HEAT_BITS));
        let warming = (WARMING << HEAT_FRACTION_BITS).checked_div(self.width).unwrap_or(0) as i32;
        self.heat.put(situation >> (32 - HEAT_BITS), heat + warming.max(1));
        let pull = PULL + (self.stalled * (self.stalled + PULL_GROWTH / 2) / PULL_GROWTH) as i32;
        let mut extra = 0;
        let mut is_locked = false;
        for child in children {
            let source = child.slide.source;
            let heading = board.heading(child.slide);
            let tile = board.tile(source);
            let target = usize::from(source).wrapping_sub(heading) as Cell;
            if target == child.slide.target {
                extra = newly_due;
                is_locked = false;
            }
            let rank = usize::from(self.ranks.at(tile));
            let points: i32 =
                self.tiers.iter().zip(TIER_POINTS).map(|(tier, points)| points * i32::from(rank < tier.end)).sum();
            extra += points * (lateness(board, tile, target) - lateness(board, tile, source));
            is_locked |= rank < self.locked.end;
            child.score += extra;
            let gap = i32::from(board.entry(first, source).distance);
            child.key = if is_locked {
                CLOSED
            } else {
                child.key + extra + (heat >> HEAT_FRACTION_BITS) + pull * (gap - 1).max(0)
            };
        }
        Advice::GoOn
    }

    fn width(&self, most: usize) -> usize {
        most.min(self.width << (self.stalled / WIDENING_LEVELS).min(MOST_WIDENING.ilog2() as usize))
    }
}
