//! Single-tile moves of one blank on up to 16 places, less those that a table's automaton refuses.
//!
//! They are for [`FewPatterns`](crate::heuristic::FewPatterns), so a slide goes between the table's places. Only
//! `steps` gives cells.

use super::{Moves, code};
use crate::base::arena::Arena;
use crate::base::bytes::read_u16;
use crate::base::slices::{Access, Masked};
use crate::enumerate::places::{NOWHERE, Place, Places};
use crate::heuristic::{FewPlaces, Heuristic, Lookup, Size};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Direction, Move};
use crate::table::single::automaton::{AUTOMATON_AT, Automaton, MOST_PER_PLACE, State};
use bytemuck::{Pod, Zeroable};

/// An *edge* is a place of the blank, times four, plus a direction.
const EDGES: usize = 4 * FewPlaces::PLACES;

/// A bit for each direction.
const DIRECTIONS: u32 = 0b1111;

/// A move in one word. From the lowest bit up, it has a bit for each direction that is still to come, its edge, the
/// heuristic's note, and the automaton's state before the move, counted over all places.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Turn(u32);

impl Turn {
    const EDGE_AT: u32 = DIRECTIONS.count_ones();
    const BLANK_AT: u32 = Self::EDGE_AT + Direction::ALL.len().ilog2();
    const NOTE_AT: u32 = Self::EDGE_AT + EDGES.ilog2();
    /// A note has a bit for each view.
    const NOTE_BITS: u32 = 2;
    const STATE_AT: u32 = Self::NOTE_AT + Self::NOTE_BITS;

    /// The turn before the first move of a blank, which may go in those `directions`.
    #[inline(always)]
    fn new(state: u32, blank: Place, directions: u8) -> Self {
        const { assert!(FewPlaces::PLACES as u32 * MOST_PER_PLACE <= 1 << (u32::BITS - Self::STATE_AT)) };
        Self(state << Self::STATE_AT | u32::from(blank) << Self::BLANK_AT | u32::from(directions))
    }

    #[inline(always)]
    fn edge(self) -> usize {
        (self.0 >> Self::EDGE_AT) as usize % EDGES
    }

    #[inline(always)]
    fn direction(self) -> Direction {
        // The compiler sees through this to the number, and does not through `Direction::from_bits`.
        match self.edge() % 4 {
            0 => Direction::Up,
            1 => Direction::Left,
            2 => Direction::Right,
            _ => Direction::Down,
        }
    }

    #[inline(always)]
    fn state(self) -> usize {
        (self.0 >> Self::STATE_AT) as usize
    }

    /// The turn with `value` in its two bits from bit `at` up.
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
    /// The number of each place's first state, as the table has it.
    firsts: &'a [[u8; 4]; FewPlaces::PLACES],
    /// The table's bytes from the first state on. There are none where the automaton has no say: with one group.
    states: &'a [[u8; Automaton::STATE_BYTES]],
    places: &'a Places,
    /// The blank's home.
    home: Cell,
    /// The turn before any move.
    first: Turn,
}

impl<'a> Pruned<'a> {
    /// Lays out, and gives the moves unless the arena is short or the table has not been read.
    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: &Puzzle, lookup: Option<Lookup<'a>>) -> Option<Self> {
        let arrivals = arena.take::<[Arrival; EDGES]>(1).first_mut()?;
        let lookup = lookup?;
        let places = lookup.places;
        for (edge, arrival) in arrivals.iter_mut().enumerate().take(4 * lookup.tiles.len()) {
            let way = edge % 4;
            let place = places.neighbours((edge / 4) as Place)[way];
            if place != NOWHERE {
                let back = 0b1000 >> way;
                *arrival = Arrival(place << DIRECTIONS.count_ones() | exits(places, place) & !back);
            }
        }
        let (firsts, states) = lookup.body.get(AUTOMATON_AT..)?.split_at_checked(Automaton::STATES_AT)?;
        let firsts = firsts.as_chunks().0.first_chunk()?;
        let states = if lookup.groups.len() > 1 { states.as_chunks().0 } else { &[] };
        Some(Self { arrivals, firsts, states, places, home: puzzle.blank_homes().at(0usize), first: Turn::zeroed() })
    }

    /// The turn before the first move of a blank that has those `exits`, and is in the state `number` of its place.
    #[inline(always)]
    fn turn(&self, blank: Place, exits: u8, number: State) -> Turn {
        let state = u32::from_le_bytes(*self.firsts.masked(blank)).wrapping_add(number.into());
        let allowed = self.states.get(state as usize).map_or(u8::MAX, |successors| Automaton(successors).allowed(0));
        Turn::new(state, blank, exits & allowed)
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
        self.first = self.turn(blank, exits(self.places, blank), 0);
    }

    #[inline(always)]
    fn list(&mut self, last: Option<Turn>, _: &impl Heuristic) -> Turn {
        let Some(last) = last else { return self.first };
        let arrival = *self.arrivals.masked(last.edge());
        let successor = |successors: &[u8; Automaton::STATE_BYTES]| read_u16(successors, 2 * (last.edge() % 4));
        self.turn(arrival.place(), arrival.exits(), self.states.get(last.state()).map_or(0, successor))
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
