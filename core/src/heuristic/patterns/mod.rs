//! The sum of a table's group distances, for the board and for its mirror image.
//!
//! No move belongs to two groups, so their distances add up. A group that knows the blank's region is consistent
//! (Clausecker and Reinefeld, 2019): a move changes its distance by exactly one, so the parent's distance and one
//! stored bit give the child's.

mod downhill;
mod narrow;
mod sets;

pub(crate) use narrow::Narrow;

use super::{Heuristic, nudge};
use crate::base::arena::Arena;
use crate::base::bytes::read_u8;
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, Place, Places, Set, Symmetry};
use crate::enumerate::rank::factorial;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Move};
use crate::table::Table;
use crate::table::single::automaton::{Automaton, State};
use crate::table::single::body::{Contents, Group, record_bytes, row_at};
use bytemuck::{Pod, Zeroable};

/// The board itself, and its mirror image.
pub(crate) const VIEWS: usize = 2;

/// A tile's group, or [`NOWHERE`](crate::enumerate::places::NOWHERE) for a blank, and its number there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Member {
    pub(crate) group: u8,
    pub(crate) number: u8,
    /// The weight of its digit in the rank of the group's order.
    weight: u16,
}

/// What stands on each place.
type Board = [Member; MAX_CELLS];

/// Where one group's tiles stand in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Position {
    pub(crate) set: Set,
    pub(crate) distance: u32,
    pub(crate) order: u16,
    _padding: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    /// The place of each cell's image.
    pub(crate) place_of: [Place; MAX_CELLS],
    pub(crate) board: Board,
    pub(crate) estimate: u32,
    /// Where its groups start among the positions.
    first_slot: u32,
}

/// What is fixed for a table, and apart from the positions so that both can be borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) body: &'a [u8],
    pub(crate) places: &'a Places,
    pub(crate) groups: &'a [Group],
    /// The tile whose home is each place.
    pub(crate) tiles: &'a [Member],
    pub(crate) record_bytes: usize,
}

pub(crate) struct Patterns<'a> {
    pub(crate) lookup: Lookup<'a>,
    pub(crate) views: &'a mut [View],
    /// For each view, for each group.
    pub(crate) positions: &'a mut [Position],
    /// The pruning automaton's state after each move; none with several blanks.
    states: &'a mut [State],
    depth: usize,
    /// With an exact table and one blank, the blank's places along a shortest solution of the starting board.
    trail: &'a mut [Place],
    puzzle: Puzzle<'a>,
}

impl<'a> Patterns<'a> {
    /// Lays out for searches of up to `depth` moves, and reads the table's header unless the arena is short.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, table: &Table<'a>, depth: usize) -> Option<Self> {
        let (body, contents) = (table.body(), Contents::read(table.body()));
        // One group is exact, so its mirror image would say the same.
        let mirror = if contents.groups() > 1 { Symmetry::mirror_of(&puzzle) } else { None };
        let count = 1 + usize::from(mirror.is_some());
        let (places, groups) = (arena.take::<Places>(1), arena.take::<Group>(contents.groups()));
        let (tiles, views) = (arena.take::<Member>(puzzle.open_cells()), arena.take::<View>(count));
        let positions = arena.take(count * contents.groups());
        let states = arena.take(if puzzle.blanks() == 1 { depth + 1 } else { 0 });
        let trail = arena.take(if puzzle.blanks() == 1 && contents.groups() == 1 { depth + 1 } else { 0 });
        arena.check().ok()?;

        let places = places.first_mut()?;
        places.fill(&puzzle);
        contents.lay_out(tiles.len(), groups);
        for place in 0..tiles.len() {
            let group = contents.group_of.at(places.cell(place as Place));
            let number = tiles.iter().take(place).filter(|earlier| earlier.group == group).count() as u8;
            let later = groups.get(usize::from(group)).map_or(0, |group| group.size.saturating_sub(number + 1));
            tiles.put(place, Member { group, number, weight: factorial(later.into()) });
        }
        for (number, view) in views.iter_mut().enumerate() {
            let symmetry = mirror.filter(|_| number > 0).unwrap_or(Symmetry::IDENTITY);
            view.first_slot = (number * groups.len()) as u32;
            for cell in 0..puzzle.cells() as Cell {
                view.place_of.put(cell, places.place(symmetry.apply(puzzle.grid(), cell)));
            }
        }
        let lookup = Lookup { body, places, groups, record_bytes: record_bytes(tiles.len()), tiles };
        Some(Self { lookup, views, positions, states, depth: 0, trail, puzzle })
    }

    /// A shortest solution, if `start` came by one. The board must be the starting one.
    pub(crate) fn solution(&self) -> Option<impl Iterator<Item = Move>> {
        let (trail, places) = (self.trail.get(..=self.estimate() as usize)?, self.lookup.places);
        let pairs = trail.iter().zip(trail.iter().skip(1));
        Some(pairs.map(|(&target, &source)| Move { source: places.cell(source), target: places.cell(target) }))
    }

    /// The pruning automaton's state.
    pub(crate) fn state(&self) -> State {
        self.states.get(self.depth).copied().unwrap_or(0)
    }

    /// The automaton's four successors in one word, unless it has no say.
    #[inline(always)]
    fn successors(&self, blank: Cell) -> Option<u64> {
        let automaton = Automaton(self.lookup.body);
        let state = *self.states.get(self.depth)?;
        automaton.packed(automaton.states_of(self.lookup.places.place(blank % MAX_CELLS as Cell)), state)
    }

    /// Makes a move in one view, unless its estimate would then be over `ceiling`. Tells whether that rose.
    #[inline(never)]
    fn advance_view(&mut self, view: usize, step: Move, ceiling: u32) -> Option<bool> {
        let lookup = &self.lookup;
        self.views.get_mut(view)?.shift(self.positions, step, ceiling, |group, after, blank| {
            Some(lookup.is_further(lookup.groups.get(usize::from(group))?, after, blank))
        })
    }

    #[inline(never)]
    fn undo_view(&mut self, view: usize, step: Move, rose: bool) {
        if let Some(view) = self.views.get_mut(view) {
            view.shift(self.positions, step.reversed(), u32::MAX, |_, _, _| Some(!rose));
        }
    }
}

impl View {
    /// Moves a tile, unless the estimate would then be over `ceiling`. `is_further` judges the tile's group in its new
    /// position, with the distance that it had, and the blank's place.
    #[inline(always)]
    fn shift(
        &mut self,
        positions: &mut [Position],
        step: Move,
        ceiling: u32,
        is_further: impl FnOnce(u8, Position, Place) -> Option<bool>,
    ) -> Option<bool> {
        let place = |cell| self.place_of[usize::from(cell) % MAX_CELLS] % MAX_CELLS as Place;
        let (source, target) = (place(step.source), place(step.target));
        let group = member(&self.board, source).group;
        let position = positions.get_mut(self.first_slot as usize + usize::from(group))?;
        let order = reorder(position.order, &self.board, source, target);
        let set = position.set ^ sets::pair(source, target);
        let further = is_further(group, Position { set, order, ..*position }, source)?;
        self.estimate = Some(nudge(self.estimate, further)).filter(|&estimate| estimate <= ceiling)?;
        (position.set, position.order, position.distance) = (set, order, nudge(position.distance, further));
        slide(&mut self.board, source, target);
        Some(further)
    }
}

/// A bit for each direction that the automaton's successors do not refuse, which the top bit of each tells.
#[inline(always)]
fn worth_trying(successors: Option<u64>) -> u8 {
    let Some(successors) = successors else { return 0b1111 };
    let (low, high) = (!successors as u32, !(successors >> 32) as u32);
    (low >> 15 & 1 | low >> 30 & 2 | high >> 13 & 4 | high >> 28 & 8) as u8
}

#[inline(always)]
fn member(board: &Board, place: Place) -> &Member {
    &board[usize::from(place) % MAX_CELLS]
}

#[inline(always)]
fn slide(board: &mut Board, source: Place, target: Place) {
    board.swap(usize::from(source) % MAX_CELLS, usize::from(target) % MAX_CELLS);
}

/// The order of the group of the tile on `source`, once that has moved to `target`.
#[inline(always)]
fn reorder(order: u16, board: &Board, source: Place, target: Place) -> u16 {
    let (tile, from, to) = (member(board, source), usize::from(source) % MAX_CELLS, usize::from(target) % MAX_CELLS);
    if from.abs_diff(to) <= 1 {
        return order;
    }
    let mut gain = 0u16;
    for passed in from.min(to) + 1..from.max(to) {
        let other = &board[passed % MAX_CELLS];
        // This is `rank::passing`, with the weights at hand.
        if other.group == tile.group {
            gain = if tile.number < other.number {
                gain.wrapping_add(tile.weight)
            } else {
                gain.wrapping_sub(other.weight)
            };
        }
    }
    if from < to { order.wrapping_add(gain) } else { order.wrapping_sub(gain) }
}

impl Lookup<'_> {
    #[inline(always)]
    fn row(&self, group: &Group, set: Set, blank: Place) -> u32 {
        row_at(
            self.body,
            group.index_at.wrapping_add((sets::rank(set) as usize).wrapping_mul(self.record_bytes)),
            blank,
        )
    }

    /// The byte of the body that holds a position's entry, and its bit there.
    #[inline(always)]
    pub(crate) fn entry(&self, group: &Group, position: Position, blank: Place) -> (usize, u32) {
        group.entry(self.row(group, position.set, blank), position.order)
    }

    #[inline(always)]
    fn read(&self, (byte, bit): (usize, u32)) -> u32 {
        u32::from(read_u8(self.body, byte)) >> bit & 1
    }

    /// Bit 1 of the distance.
    #[inline(always)]
    fn bit(&self, group: &Group, position: Position, blank: Place) -> u32 {
        self.read(self.entry(group, position, blank))
    }

    /// Whether a position one move from `position.distance` is further from the goal.
    #[inline(always)]
    fn is_further(&self, group: &Group, position: Position, blank: Place) -> bool {
        self.bit(group, position, blank) == position.distance.wrapping_add(1) >> 1 & 1
    }
}

impl Heuristic for Patterns<'_> {
    fn start(&mut self, homes: &[Cell]) {
        let (lookup, goal) = (self.lookup, self.puzzle.goal());
        let mut positions = self.positions.iter_mut();
        for view in &mut *self.views {
            let mut blank = 0;
            for (cell, &home) in (0..).zip(homes).filter(|&(cell, _)| self.puzzle.is_open(cell)) {
                view.board.put(view.place_of.at(cell), lookup.tiles.at(view.place_of.at(home)));
                blank = if goal.at(home) == BLANK { view.place_of.at(cell) } else { blank };
            }
            view.estimate = 0;
            for (group, position) in (0..lookup.groups.len() as u8).zip(&mut positions) {
                *position = if self.trail.is_empty() {
                    lookup.locate(group, &view.board, blank)
                } else {
                    lookup.locate_all(&view.board, blank, self.trail)
                };
                view.estimate += position.distance;
            }
        }
        self.depth = 0;
        self.states.iter_mut().take(1).for_each(|state| *state = 0);
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        let estimate = |view: Option<&View>| view.map_or(0, |view| view.estimate);
        estimate(self.views.first()).max(estimate(self.views.get(1)))
    }

    #[inline(always)]
    fn worth_trying(&self, blank: Cell) -> u8 {
        worth_trying(self.successors(blank))
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = usize::from(matches!(self.views, [board, mirror] if mirror.estimate > board.estimate));
        let rose = self.advance_view(first, step, ceiling)?;
        let mut note = u8::from(rose) << first;
        if self.views.len() == VIEWS {
            let Some(other_rose) = self.advance_view(1 - first, step, ceiling) else {
                self.undo_view(first, step, rose);
                return None;
            };
            note |= u8::from(other_rose) << (1 - first);
        }
        if let Some(successors) = self.successors(step.target) {
            let half = if (direction as u8) < 2 { successors as u32 } else { (successors >> 32) as u32 };
            self.states.put(self.depth + 1, (half >> (direction as u8 % 2 * 16)) as State);
        }
        self.depth += 1;
        Some(note)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.undo_view(0, step, note & 1 != 0);
        self.undo_view(1, step, note & 2 != 0);
        self.depth -= 1;
    }
}
