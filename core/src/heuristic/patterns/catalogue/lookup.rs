//! What the look-ups of a catalogue's images read, beside the table: worked out once, for both ends of a search.

use super::super::Records;
use super::overtaking::Overtaking;
use crate::base::arena::Arena;
use crate::base::cpu::Cpu;
use crate::base::slices::Masked;
use crate::enumerate::places::{MAX_CELLS, Place, Places, members};
use crate::puzzle::Puzzle;
use crate::table::single::catalogue::{Layout, MOST_STORED, PlaceMap, SYMMETRIES};
use crate::table::single::entry::record_bytes;
use bytemuck::{Pod, Zeroable};

/// A set is ranked by one look-up for each so many places.
const PIECE: usize = 13;

/// The most places whose sets take only two.
pub(crate) const FEW_PLACES: usize = 2 * PIECE;

/// One move of the blank, as one symmetry shows it. It is one word, so that vector instructions can take it apart.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Edge(u32);

impl Edge {
    fn new(source: Place, target: Place) -> Self {
        Self(u32::from(source) | u32::from(target) << Place::BITS)
    }

    /// The place that the tile leaves.
    #[inline(always)]
    pub(super) fn source(self) -> u32 {
        self.0 % (1 << Place::BITS)
    }

    #[inline(always)]
    pub(super) fn target(self) -> u32 {
        self.0 >> Place::BITS
    }
}

/// One move of the blank, by symmetry.
pub(crate) type Edges = [Edge; SYMMETRIES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Maps {
    edges: [Edges; 4 * MAX_CELLS],
    /// For each stored group: where its entries start, in bits; where its index does; and its rows.
    pub(super) entries_at: [u64; MOST_STORED],
    pub(super) index_at: [u64; MOST_STORED],
    pub(super) rows: [u64; MOST_STORED],
    pub(super) places: Places,
    pub(super) place_maps: [PlaceMap; SYMMETRIES],
    pub(super) records: Records<{ 1 << PIECE }, { MAX_CELLS.div_ceil(PIECE) }>,
}

impl Maps {
    fn fill_groups(&mut self, layout: &Layout) {
        for stored in 0..layout.stored().min(MOST_STORED) {
            let group = layout.group(stored);
            self.entries_at[stored] = (group.bits_at as u64).wrapping_mul(8);
            self.index_at[stored] = group.index_at as u64;
            self.rows[stored] = group.rows.into();
        }
    }

    fn fill_edges(&mut self) {
        for blank in members(self.places.all) {
            for (direction, source) in self.places.steps(blank).into_iter().enumerate() {
                let edges = self.edges.masked_mut(4 * usize::from(blank) + direction);
                for (edge, place_map) in edges.iter_mut().zip(&self.place_maps) {
                    *edge = Edge::new(place_map.apply(source), place_map.apply(blank));
                }
            }
        }
    }
}

/// The table's bytes from its body on, with their maps.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub(crate) bytes: &'a [u8],
    pub(super) layout: &'a Layout,
    pub(super) maps: &'a Maps,
    pub(super) overtaking: Overtaking<'a>,
    pub(crate) cpu: Cpu,
    /// The symmetries that keep the grid and its walls, a bit for each.
    symmetries: u8,
}

impl<'a> Lookup<'a> {
    /// Lays out for the `bytes` of a body and its catalogue, and gets ready unless the arena is short.
    pub(crate) fn layout(
        arena: &mut Arena<'a>,
        puzzle: &Puzzle,
        (bytes, layout): (&'a [u8], &Layout),
        cpu: fn() -> Cpu,
    ) -> Option<Self> {
        let size = (0..layout.groups).map(|group| layout.group(group).size.into()).max()?;
        let kept = arena.take::<Layout>(1);
        let maps = arena.take::<Maps>(1);
        let orders = arena.take(Overtaking::len(size));
        arena.check().ok()?;

        let kept = kept.first_mut()?;
        *kept = *layout;
        let maps = maps.first_mut()?;
        maps.places.fill(puzzle);
        let mut symmetries = 0;
        for (number, slot) in maps.place_maps.iter_mut().enumerate() {
            let place_map = PlaceMap::new(puzzle, &maps.places, number);
            *slot = place_map.unwrap_or(PlaceMap::zeroed());
            symmetries |= u8::from(place_map.is_some()) << number;
        }
        maps.records.fill(maps.places.count(), record_bytes(maps.places.count()));
        maps.fill_groups(layout);
        maps.fill_edges();
        Some(Self { bytes, layout: kept, maps, overtaking: Overtaking::new(orders, size), cpu: cpu(), symmetries })
    }

    pub(crate) fn places(&self) -> &'a Places {
        &self.maps.places
    }

    /// Those of the move whose `number` is the blank's place times four, plus its direction.
    #[inline(always)]
    pub(crate) fn edges(&self, number: u8) -> &'a Edges {
        &self.maps.edges[usize::from(number)]
    }

    /// That of the symmetry with this number, if it keeps the grid and its walls.
    pub(super) fn place_map(&self, number: usize) -> Option<&'a PlaceMap> {
        self.maps.place_maps.get(number).filter(|_| self.symmetries >> (number % SYMMETRIES) & 1 != 0)
    }
}
