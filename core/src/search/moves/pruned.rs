//! Single-tile moves of one blank on up to 16 places, less those that a table's automaton refuses.
//!
//! They are for [`FewPatterns`], so a slide goes between the table's places; only `steps` gives cells.

use super::{Moves, code};
use crate::base::arena::Arena;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{NOWHERE, Place, Places};
use crate::heuristic::{FewPatterns, FewPlaces, Heuristic, Size};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::automaton::{Automaton, MOST_PER_PLACE};
use bytemuck::{Pod, Zeroable};

/// An *edge* is a place of the blank, times four, plus a direction.
const EDGES: usize = 4 * FewPlaces::PLACES;

/// A bit for each direction.
const DIRECTIONS: u32 = 0b1111;

/// A move in one word. From the lowest bit up, it has a bit for each direction that is still to come, its edge, the
/// heuristic's note, and where the body has the automaton's state before the move, counted in states.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Turn(u32);

impl Turn {
    const EDGE_AT: u32 = DIRECTIONS.count_ones();
    const BLANK_AT: u32 = Self::EDGE_AT + 2;
    const NOTE_AT: u32 = Self::EDGE_AT + EDGES.ilog2();
    /// A note has a bit for each view.
    const NOTE_BITS: u32 = 2;
    const STATE_AT: u32 = Self::NOTE_AT + Self::NOTE_BITS;

    /// The turn before the first move of a blank that has those `exits`, with the state at the offset `successors`.
    #[inline(always)]
    fn new(automaton: Automaton, successors: usize, blank: Place, exits: u8) -> Self {
        const { assert!(FewPlaces::PLACES as u32 * MOST_PER_PLACE <= 1 << (u32::BITS - Self::STATE_AT - 1)) };
        let state = (successors / Automaton::STATE_BYTES) as u32;
        let turn = Self(state << Self::STATE_AT | u32::from(blank) << Self::BLANK_AT);
        Self(turn.0 | u32::from(exits & automaton.allowed(turn.successors())))
    }

    #[inline(always)]
    fn edge(self) -> usize {
        (self.0 >> Self::EDGE_AT) as usize % EDGES
    }

    #[inline(always)]
    fn direction(self) -> Direction {
        Direction::from_bits(self.edge())
    }

    #[inline(always)]
    fn successors(self) -> usize {
        (self.0 >> Self::STATE_AT) as usize * Automaton::STATE_BYTES
    }

    /// The turn with `value` in the field of two bits that starts `at` that one.
    #[inline(always)]
    fn with(self, at: u32, value: u8) -> Self {
        debug_assert!(value < 4);
        Self(self.0 & !(0b11 << at) | u32::from(value & 0b11) << at)
    }
}

/// Where an edge leads: the blank's new place, above a bit for each direction in which it can go on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Arrival(u8);

impl Arrival {
    #[inline(always)]
    fn place(self) -> Place {
        self.0 >> DIRECTIONS.count_ones()
    }

    #[inline(always)]
    fn exits(self) -> u8 {
        self.0 & DIRECTIONS as u8
    }
}

pub(crate) struct Pruned<'a> {
    arrivals: &'a [Arrival; EDGES],
    /// It has no bytes where it has no say: with one group.
    automaton: Automaton<'a>,
    places: &'a Places,
    home: Cell,
    /// The turn before any move.
    first: Turn,
}

impl<'a> Pruned<'a> {
    /// Lays out for the table of `patterns`, and gives the moves unless the arena is short or there are no patterns.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, patterns: Option<&FewPatterns<'a>>) -> Option<Self> {
        let arrivals = arena.take::<[Arrival; EDGES]>(1).first_mut()?;
        let lookup = &patterns?.lookup;
        let places = lookup.places;
        for (edge, arrival) in arrivals.iter_mut().enumerate().take(4 * lookup.tiles.len()) {
            let way = edge % 4;
            let place = places.neighbours((edge / 4) as Place)[way];
            if place != NOWHERE {
                let back = 0b1000 >> way;
                *arrival = Arrival(place << DIRECTIONS.count_ones() | exits(places, place) & !back);
            }
        }
        let automaton = Automaton(if lookup.groups.len() > 1 { lookup.body } else { &[] });
        Some(Self { arrivals, automaton, places, home: puzzle.blank_homes().at(0usize), first: Turn::zeroed() })
    }
}

/// A bit for each direction that leads from `place` to another.
#[inline(never)]
fn exits(places: &Places, place: Place) -> u8 {
    places.neighbours(place).iter().rev().fold(0, |exits, &next| exits << 1 | u8::from(next != NOWHERE))
}

impl Moves for Pruned<'_> {
    const STRIDE: u32 = 2;

    type Turn = Turn;

    fn start(&mut self, homes: &[Cell]) {
        let blank = self.places.place(homes.iter().take_while(|&&home| home != self.home).count() as Cell);
        self.first = Turn::new(self.automaton, self.automaton.states_of(blank), blank, exits(self.places, blank));
    }

    #[inline(always)]
    fn list(&mut self, last: Option<Turn>, _: &impl Heuristic) -> Turn {
        let Some(last) = last else { return self.first };
        let arrival = *self.arrivals.masked(last.edge());
        let successors = self.automaton.next(last.successors(), last.direction(), arrival.place());
        Turn::new(self.automaton, successors, arrival.place(), arrival.exits())
    }

    #[inline(always)]
    fn next(&mut self, turn: &mut Turn, _: impl Fn() -> Option<Turn>) -> bool {
        let untried = turn.0 & DIRECTIONS;
        if untried != 0 {
            // Taking one from the word clears its lowest direction.
            *turn = Turn(turn.0 & (turn.0 - 1)).with(Turn::EDGE_AT, Direction::first_number(untried as u8));
        }
        untried != 0
    }

    #[inline(always)]
    fn slide(&self, turn: Turn) -> (Move, Direction) {
        let source = self.arrivals.masked(turn.edge()).place();
        (Move { source: source.into(), target: (turn.edge() / 4) as Cell }, turn.direction())
    }

    fn steps(&self, turn: Turn) -> impl Iterator<Item = Move> {
        let (step, _) = self.slide(turn);
        let cell = |place: Cell| self.places.cell(place as Place);
        core::iter::once(Move { source: cell(step.source), target: cell(step.target) })
    }

    fn code(&self, turn: Turn) -> u32 {
        code(0, turn.direction(), 1, 1)
    }

    #[inline(always)]
    fn note(turn: Turn) -> u8 {
        (turn.0 >> Turn::NOTE_AT) as u8 % (1 << Turn::NOTE_BITS)
    }

    #[inline(always)]
    fn with_note(turn: Turn, note: u8) -> Turn {
        turn.with(Turn::NOTE_AT, note)
    }

    #[inline(always)]
    fn make(&mut self, _: Turn) {}

    #[inline(always)]
    fn take_back(&mut self, _: Turn) {}
}
