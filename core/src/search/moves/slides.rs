//! Multi-tile moves of any number of blanks: in each direction, ever longer lines of tiles.

use super::{AnyBlanks, Moves, Turn, code, reach};
use crate::base::arena::Arena;
use crate::heuristic::Heuristic;
use crate::puzzle::axis::Axis;
use crate::puzzle::grid::{Cell, Direction, Grid, Metric, Move};
use crate::puzzle::{Puzzle, slides};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slide {
    turn: Turn,
    /// The blank's cell after the move.
    end: Cell,
    tiles: u16,
}

pub(crate) struct Slides<'a> {
    blanks: AnyBlanks<'a>,
    grid: Grid,
}

impl<'a> Slides<'a> {
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle<'a>) -> Self {
        Self { blanks: AnyBlanks::layout(arena, puzzle), grid: puzzle.grid() }
    }

    /// Moves that share no cell can be made in either order, so only the order of their first cells is tried.
    #[inline]
    fn belongs_before(&self, next: Slide, last: Slide) -> bool {
        let apart = |axis: Axis| {
            let [a, b, c, d] =
                [next.turn.blank, next.end, last.turn.blank, last.end].map(|cell| axis.level(self.grid, cell));
            a.max(b) < c.min(d) || c.max(d) < a.min(b)
        };
        next.turn.blank < last.turn.blank && next.turn.blank != last.end && Axis::BOTH.into_iter().any(apart)
    }
}

impl Moves for Slides<'_> {
    const STRIDE: u32 = 1;

    type Turn = Slide;

    fn start(&mut self, homes: &[Cell]) {
        self.blanks.start(homes);
    }

    #[inline(always)]
    fn list(&mut self, _: Option<Slide>, _: &impl Heuristic) -> Slide {
        Slide { turn: self.blanks.first_turn(), end: 0, tiles: 0 }
    }

    #[inline(always)]
    fn next(&mut self, slide: &mut Slide, last: impl Fn() -> Option<Slide>) -> bool {
        let last = last();
        let axis = |slide: Slide| Axis::of(slide.turn.direction());
        loop {
            if slide.tiles == 0 || !self.blanks.has_tile(slide.end, slide.turn.direction()) {
                slide.tiles = 0;
                while !slide.turn.next() {
                    let Some(next) = self.blanks.next_blank(None) else { return false };
                    slide.turn = next;
                }
                slide.end = slide.turn.blank;
                // Two moves of one blank along one axis make one move, or none.
                if last.is_some_and(|last| last.end == slide.end && axis(last) == axis(*slide)) {
                    continue;
                }
            }
            slide.end = self.blanks.offsets.step(slide.end, slide.turn.direction());
            slide.tiles += 1;
            if !last.is_some_and(|last| self.belongs_before(*slide, last)) {
                return true;
            }
        }
    }

    #[inline(always)]
    fn slide(&self, slide: Slide) -> (Move, Direction) {
        (Move { source: slide.end, target: slide.turn.blank }, slide.turn.direction())
    }

    fn steps(&self, slide: Slide) -> impl Iterator<Item = Move> {
        slides::steps(self.grid, self.slide(slide).0)
    }

    fn code(&self, slide: Slide) -> u32 {
        code(self.blanks.number, slide.turn.direction(), slide.tiles.into(), reach(self.grid, Metric::Multi))
    }

    #[inline(always)]
    fn note(slide: Slide) -> u8 {
        slide.turn.note
    }

    #[inline(always)]
    fn with_note(mut slide: Slide, note: u8) -> Slide {
        slide.turn.note = note;
        slide
    }

    #[inline(always)]
    fn make(&mut self, slide: Slide) {
        self.blanks.shift(slide.turn.blank, slide.end);
    }

    #[inline(always)]
    fn take_back(&mut self, slide: Slide) {
        self.blanks.shift(slide.end, slide.turn.blank);
    }
}
