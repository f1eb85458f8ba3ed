//! The sum of a table's group distances, for the board and for its mirror image.
//!
//! No move belongs to two groups, so their distances add up. A group that knows the blank's region is consistent
//! (Clausecker and Reinefeld, 2019): a move changes its distance by exactly one, so the parent's distance and one
//! stored bit give the child's.

use super::{Heuristic, nudge};
use crate::arena::Arena;
use crate::grid::{BLANK, Cell, Direction, Move};
use crate::puzzle::Puzzle;
use crate::slices::Access;
use crate::table::Table;
use crate::table::automaton::{Automaton, REFUSED, State};
use crate::table::body::{Contents, Group, record_bytes, row_at};
use crate::table::bytes::read_u8;
use crate::table::places::{MAX_CELLS, NOWHERE, Place, Places, Set, Symmetry, members, only};
use crate::table::rank::{MAX_TILES, passing, rank_order};
use bytemuck::{Pod, Zeroable};

/// The board itself, and its mirror image.
pub(crate) const VIEWS: usize = 2;

/// A tile's group, or [`NOWHERE`] for a blank, and its number there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Member {
    pub(crate) group: u8,
    pub(crate) number: u8,
}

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
    /// What stands on each place.
    pub(crate) board: [Member; MAX_CELLS],
    pub(crate) estimate: u32,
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
        arena.check().ok()?;

        let places = places.first_mut()?;
        places.fill(&puzzle);
        contents.lay_out(tiles.len(), groups);
        for place in 0..tiles.len() {
            let group = contents.group_of.at(places.cell(place as Place));
            let number = tiles.iter().take(place).filter(|earlier| earlier.group == group).count() as u8;
            tiles.put(place, Member { group, number });
        }
        for (view, symmetry) in views.iter_mut().zip([Some(Symmetry::IDENTITY), mirror].into_iter().flatten()) {
            for cell in 0..puzzle.cells() as Cell {
                view.place_of.put(cell, places.place(symmetry.apply(puzzle.grid(), cell)));
            }
        }
        let lookup = Lookup { body, places, groups, record_bytes: record_bytes(tiles.len()), tiles };
        Some(Self { lookup, views, positions, states, depth: 0, puzzle })
    }

    /// The pruning automaton's state.
    pub(crate) fn state(&self) -> State {
        self.states.get(self.depth).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn successors(&self, blank: Cell) -> Option<[State; 4]> {
        let automaton = Automaton(self.lookup.body);
        let state = *self.states.get(self.depth)?;
        Some(automaton.successors(automaton.states_of(self.lookup.places.place(blank)), state))
    }
}

impl Lookup<'_> {
    /// The tile's group once it has moved from `source` to `target`, with the distance that it had.
    #[inline(always)]
    fn moved(&self, board: &[Member; MAX_CELLS], before: Position, source: Place, target: Place) -> Position {
        let tile = board[usize::from(source) % MAX_CELLS];
        let mut gain = 0u16;
        for passed in source.min(target) + 1..source.max(target) {
            let other = board[usize::from(passed) % MAX_CELLS];
            if other.group == tile.group {
                gain = gain.wrapping_add(passing(self.groups.at(tile.group).size, tile.number, other.number));
            }
        }
        let order = if source < target { before.order.wrapping_add(gain) } else { before.order.wrapping_sub(gain) };
        Position { set: before.set ^ only(source) ^ only(target), order, ..before }
    }

    /// The byte of the body that holds a position's entry, and its bit there.
    #[inline(always)]
    pub(crate) fn entry(&self, group: &Group, position: Position, blank: Place) -> (usize, u32) {
        group.entry(row_at(self.body, group.record(position.set, self.record_bytes), blank), position.order)
    }

    /// Bit 1 of the distance.
    #[inline(always)]
    fn bit(&self, group: &Group, position: Position, blank: Place) -> u32 {
        let (byte, bit) = self.entry(group, position, blank);
        u32::from(read_u8(self.body, byte)) >> bit & 1
    }

    /// Whether a position one move from `position.distance` is further from the goal.
    #[inline(always)]
    fn is_further(&self, group: &Group, position: Position, blank: Place) -> bool {
        self.bit(group, position, blank) == position.distance.wrapping_add(1) >> 1 & 1
    }

    /// One group's position, with its whole distance. That is the number of steps downhill to the goal, where no
    /// neighbour is lower; they are counted in 16 bits, so that damaged bits cannot make the walk endless.
    fn locate(&self, number: u8, board: &[Member; MAX_CELLS], mut blank: Place) -> Position {
        let (group, all) = (self.groups.at(number), self.places.all);
        let (mut board, mut start, mut goal) = (*board, Position::zeroed(), 0);
        let (mut stands, mut homes) = ([0; MAX_TILES], [0; MAX_TILES]);
        for place in members(all) {
            let (tile, owner) = (board.at(place), self.tiles.at(place));
            if tile.group == number {
                start.set |= only(place);
                stands.put(tile.number, place);
            }
            if owner.group == number {
                goal |= only(place);
                homes.put(owner.number, place);
            }
        }
        let size = usize::from(group.size);
        start.order = rank_order(stands.span(0..size));
        let mut here =
            Position { distance: self.places.parity(start.set ^ goal) | self.bit(&group, start, blank) << 1, ..start };
        while start.distance < u16::MAX.into() {
            let record = group.record(here.set, self.record_bytes);
            let row = row_at(self.body, record, blank);
            // Most steps downhill take a tile towards its home, so those are tried first.
            let step = [true, false].into_iter().find_map(|homeward| {
                (0..size).find_map(|tile| {
                    let source = stands.at(tile);
                    let towards = self.places.towards(source, homes.at(tile));
                    let targets = (0..4).zip(self.places.neighbours(source));
                    let mut targets = targets.filter(|&(direction, target)| {
                        (towards >> direction & 1 != 0) == homeward && target != NOWHERE && here.set & only(target) == 0
                    });
                    targets.find_map(|(_, target)| {
                        let next = (row_at(self.body, record, target) == row)
                            .then(|| self.moved(&board, here, source, target))?;
                        (!self.is_further(&group, next, source)).then_some((tile, target, next))
                    })
                })
            });
            let Some((tile, target, next)) = step else { break };
            blank = stands.at(tile);
            board.exchange(blank, target);
            stands.put(tile, target);
            here = Position { distance: here.distance.wrapping_sub(1), ..next };
            start.distance += 1;
        }
        start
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
                *position = lookup.locate(group, &view.board, blank);
                view.estimate += position.distance;
            }
        }
        self.depth = 0;
        self.states.iter_mut().take(1).for_each(|state| *state = 0);
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.views.iter().fold(0, |most, view| most.max(view.estimate))
    }

    #[inline(always)]
    fn worth_trying(&self, blank: Cell) -> u8 {
        let bit = |(direction, next): (u8, State)| u8::from(next != REFUSED) << direction;
        self.successors(blank).map_or(0b1111, |successors| (0..4).zip(successors).map(bit).sum())
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let (lookup, groups) = (&self.lookup, self.lookup.groups.len());
        let mut changes = [(0, Position::zeroed(), false); VIEWS];
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = matches!(self.views, [board, mirror] if mirror.estimate > board.estimate);
        for turn in 0..self.views.len().min(VIEWS) {
            let number = turn ^ usize::from(first);
            let view = self.views.get(number)?;
            let (source, target) = (view.place_of.at(step.source), view.place_of.at(step.target));
            let group = usize::from(view.board.at(source).group);
            let after = lookup.moved(&view.board, self.positions.at(number * groups + group), source, target);
            let further = lookup.is_further(lookup.groups.get(group)?, after, source);
            if nudge(view.estimate, further) > ceiling {
                return None;
            }
            changes[number % VIEWS] = (number * groups + group, after, further);
        }
        if let Some(successors) = self.successors(step.target) {
            self.states.put(self.depth + 1, successors[direction as usize]);
        }
        self.depth += 1;
        for (view, (slot, after, further)) in self.views.iter_mut().zip(changes) {
            view.estimate = nudge(view.estimate, further);
            view.board.exchange(view.place_of.at(step.source), view.place_of.at(step.target));
            self.positions.put(slot, Position { distance: nudge(after.distance, further), ..after });
        }
        Some(u8::from(changes[0].2) | u8::from(changes[1].2) << 1)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.depth -= 1;
        for (number, view) in self.views.iter_mut().enumerate() {
            let (source, target) = (view.place_of.at(step.target), view.place_of.at(step.source));
            let slot = number * self.lookup.groups.len() + usize::from(view.board.at(source).group);
            let before = self.lookup.moved(&view.board, self.positions.at(slot), source, target);
            let was_nearer = note >> (number % VIEWS) & 1 == 0;
            self.positions.put(slot, Position { distance: nudge(before.distance, was_nearer), ..before });
            view.estimate = nudge(view.estimate, was_nearer);
            view.board.exchange(source, target);
        }
    }
}
