//! The estimate of [`Patterns`] in a third fewer instructions, for up to 16 cells and one blank: the 15-puzzle on a
//! microcontroller. It pays with a few kilobytes, for each move's arithmetic done ahead and a log to undo moves from.

use super::{Member, Patterns, VIEWS, sets, worth_trying};
use crate::base::arena::Arena;
use crate::base::bytes::{read_u8, read_u16};
use crate::base::slices::Access;
use crate::enumerate::places::{NOWHERE, Place};
use crate::enumerate::rank::passing;
use crate::heuristic::{Heuristic, nudge};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::automaton::Automaton;
use crate::table::single::body::{Contents, row_at};
use bytemuck::{Pod, Zeroable};

const CELLS: usize = 16;
const SLOTS: usize = 8;

/// One move of the blank, as one view sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    /// The view's two places.
    flip: u16,
    /// 1 if the tile goes to a higher place, and otherwise -1.
    sense: i16,
    /// The cells that the tile passes in the view's order, padded with its own.
    passed: [u8; 3],
    /// The place that it leaves.
    blank: Place,
}

/// One tile in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mover {
    /// What its group's order gains as it passes each tile, by that tile's home.
    gains: [u16; CELLS],
    index_at: u32,
    bits_at: u32,
    rows: u32,
    slot: u32,
}

/// One group's position in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    set: u16,
    order: u16,
    /// Modulo 256.
    distance: u8,
    number: u8,
}

/// What a move replaced.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Replaced {
    successors_at: u32,
    slots: [Slot; VIEWS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Maps {
    /// For each cell that has a tile, its home.
    homes: [u8; CELLS],
    slots: [Slot; SLOTS],
    /// Where the automaton's states lie in the body, by the blank's cell.
    states_at: [u32; CELLS],
    /// By the blank's cell, its direction and the view.
    edges: [[[Edge; VIEWS]; 4]; CELLS],
    /// By the tile's home and the view.
    movers: [[Mover; VIEWS]; CELLS],
}

pub(crate) struct Narrow<'a> {
    /// It only finds the starting board's distances.
    patterns: Patterns<'a>,
    maps: &'a mut Maps,
    log: &'a mut [Replaced],
    depth: usize,
    /// The second stays zero without a mirror.
    estimates: [u32; VIEWS],
    /// Where the successors of the automaton's state lie in the body.
    successors_at: u32,
}

impl<'a> Narrow<'a> {
    /// Takes the memory for searches of up to `depth` moves, if this suits the table and is `wanted` or has room.
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        contents: &Contents,
        depth: usize,
        wanted: bool,
    ) -> Option<(&'a mut Maps, &'a mut [Replaced])> {
        let suits = puzzle.cells() <= CELLS && puzzle.blanks() == 1 && (2..=SLOTS / VIEWS).contains(&contents.groups());
        let take = |arena: &mut Arena<'a>| (arena.take::<Maps>(1), arena.take(depth));
        let (maps, log) = (suits && (wanted || Arena::measure(take) <= arena.spare())).then(|| take(arena))?;
        Some((maps.first_mut()?, log))
    }

    pub(crate) fn new(patterns: Patterns<'a>, (maps, log): (&'a mut Maps, &'a mut [Replaced])) -> Self {
        maps.fill(&patterns);
        Self { patterns, maps, log, depth: 0, estimates: [0; VIEWS], successors_at: 0 }
    }

    /// The position that a move leads to in one view, and whether that is further from the goal.
    #[inline(always)]
    fn look(&self, edge: &Edge, mover: &Mover) -> (Slot, bool) {
        let (maps, lookup) = (&*self.maps, &self.patterns.lookup);
        let before = &maps.slots[mover.slot as usize % SLOTS];
        let gain = |cell: u8| mover.gains[usize::from(maps.homes[usize::from(cell) % CELLS]) % CELLS];
        let [first, second, third] = edge.passed;
        let gain = gain(first).wrapping_add(gain(second)).wrapping_add(gain(third));
        let (set, order) = (before.set ^ edge.flip, before.order.wrapping_add(gain.wrapping_mul(edge.sense as u16)));
        let record = (mover.index_at as usize).wrapping_add(sets::rank(set.into()) as usize * lookup.record_bytes);
        // With so few places, an entry's number fits in 32 bits.
        let entry = u32::from(order).wrapping_mul(mover.rows).wrapping_add(row_at(lookup.body, record, edge.blank));
        let byte = read_u8(lookup.body, mover.bits_at.wrapping_add(entry / 8) as usize);
        let further = (u32::from(byte) >> (entry % 8) ^ (u32::from(before.distance) + 1) >> 1) & 1 == 0;
        (Slot { set, order, distance: nudge(before.distance.into(), further) as u8, number: before.number }, further)
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot) -> Slot {
        core::mem::replace(&mut self.maps.slots[usize::from(slot.number) % SLOTS], slot)
    }
}

impl Maps {
    fn fill(&mut self, patterns: &Patterns) {
        let (lookup, puzzle) = (&patterns.lookup, &patterns.puzzle);
        let open_cells = || (0..puzzle.cells() as Cell).filter(|&cell| puzzle.is_open(cell));
        bytemuck::write_zeroes(self);
        for cell in open_cells() {
            let at = usize::from(cell) % CELLS;
            self.states_at[at] = Automaton(lookup.body).states_of(lookup.places.place(cell)) as u32;
            for (number, view) in (0..VIEWS).zip(patterns.views.iter()) {
                let image = |cell: Cell| view.place_of.at(cell);
                for (edges, direction) in self.edges[at].iter_mut().zip(Direction::ALL) {
                    let Some(source) = puzzle.neighbour(cell, direction) else { continue };
                    let (from, to, mut passed) = (image(source), image(cell), [source as u8; 3]);
                    let between =
                        open_cells().filter(|&other| (from.min(to) + 1..from.max(to)).contains(&image(other)));
                    passed.iter_mut().zip(between).for_each(|(slot, other)| *slot = other as u8);
                    let (flip, sense) = (sets::pair(from, to) as u16, if from < to { 1 } else { -1 });
                    edges[number] = Edge { flip, sense, passed, blank: from };
                }
                let tile_of = |home: Cell| -> Member { lookup.tiles.at(image(home)) };
                let (tile, mover) = (tile_of(cell), &mut self.movers[at][number]);
                if tile.group != NOWHERE {
                    let group = lookup.groups.at(tile.group);
                    (mover.index_at, mover.bits_at) = (group.index_at as u32, group.bits_at as u32);
                    (mover.rows, mover.slot) = (group.rows, view.first_slot + u32::from(tile.group));
                    for other in open_cells().filter(|&other| other != cell && tile_of(other).group == tile.group) {
                        mover.gains.put(other, passing(group.size, tile.number, tile_of(other).number));
                    }
                }
            }
        }
    }
}

impl Heuristic for Narrow<'_> {
    const SEVERAL_BLANKS: bool = false;

    fn start(&mut self, homes: &[Cell]) {
        let (patterns, maps) = (&mut self.patterns, &mut *self.maps);
        patterns.start(homes);
        for ((number, slot), position) in (0..).zip(&mut maps.slots).zip(patterns.positions.iter()) {
            *slot = Slot { set: position.set as u16, order: position.order, distance: position.distance as u8, number };
        }
        self.estimates.iter_mut().zip(patterns.views.iter()).for_each(|(estimate, view)| *estimate = view.estimate);
        for ((slot, &states_at), &home) in maps.homes.iter_mut().zip(&maps.states_at).zip(homes) {
            *slot = home as u8;
            if patterns.puzzle.blank_homes().contains(&home) {
                self.successors_at = states_at;
            }
        }
        self.depth = 0;
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.estimates[0].max(self.estimates[1])
    }

    #[inline(always)]
    fn worth_trying(&self, _: Cell) -> u8 {
        worth_trying(Automaton(self.patterns.lookup.body).packed(self.successors_at as usize, 0))
    }

    #[inline(always)]
    fn advance(&mut self, step: Move, direction: Direction, ceiling: u32) -> Option<u8> {
        let (source, target) = (usize::from(step.source) % CELLS, usize::from(step.target) % CELLS);
        let home = self.maps.homes[source];
        let (edges, movers) =
            (&self.maps.edges[target][direction as usize], &self.maps.movers[usize::from(home) % CELLS]);
        // The view with the higher estimate is the likelier to save the other look-up.
        let first = usize::from(self.estimates[1] > self.estimates[0]);
        let (slot, further) = self.look(&edges[first], &movers[first]);
        let estimate = Some(nudge(self.estimates[first], further)).filter(|&estimate| estimate <= ceiling)?;
        let (mut other, mut note) = (slot, u8::from(further) << first);
        if self.patterns.views.len() == VIEWS {
            let second = 1 - first;
            let (slot, further) = self.look(&edges[second], &movers[second]);
            self.estimates[second] = Some(nudge(self.estimates[second], further)).filter(|&other| other <= ceiling)?;
            (other, note) = (slot, note | u8::from(further) << second);
        }
        let replaced = Replaced { successors_at: self.successors_at, slots: [self.put(slot), self.put(other)] };
        self.log.put(self.depth, replaced);
        let state =
            read_u16(self.patterns.lookup.body, (self.successors_at as usize).wrapping_add(2 * direction as usize));
        self.successors_at = Automaton::offset(self.maps.states_at[source] as usize, state) as u32;
        (self.maps.homes[target], self.estimates[first], self.depth) = (home, estimate, self.depth + 1);
        Some(note)
    }

    #[inline(always)]
    fn undo(&mut self, step: Move, _: Direction, note: u8) {
        self.depth -= 1;
        let Some(&Replaced { successors_at, slots: [first, second] }) = self.log.get(self.depth) else { return };
        self.put(second);
        self.put(first);
        self.successors_at = successors_at;
        self.maps.homes[usize::from(step.source) % CELLS] = self.maps.homes[usize::from(step.target) % CELLS];
        self.estimates[0] = nudge(self.estimates[0], note & 1 == 0);
        if self.patterns.views.len() == VIEWS {
            self.estimates[1] = nudge(self.estimates[1], note & 2 == 0);
        }
    }
}
