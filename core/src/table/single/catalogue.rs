//! The catalogue that may follow a single-tile body: further groups, and the splits that all the groups make up.
//! `docs/table-format.md` describes the bytes.
//!
//! A stored group also serves its *images*: the sets of tiles that it is flipped or turned into. So a few dozen groups
//! make hundreds of splits, and the greatest of their sums is a far better estimate than any one.

use super::body::{Contents, Group, MAX_GROUPS};
use crate::base::bytes::{read_u8, read_u16, read_u64, write};
use crate::base::slices::Access;
use crate::enumerate::places::{MAX_CELLS, NOWHERE, Place, Places, Set, Symmetry, members, only};
use crate::puzzle::Puzzle;
use bytemuck::{Pod, Zeroable};

/// The most stored groups, the body's included.
pub(crate) const MOST_STORED: usize = 128;
pub(crate) const MOST_SPLITS: usize = 1024;
pub(crate) const SYMMETRIES: usize = Symmetry::ALL.len();
pub(crate) const MOST_IMAGES: usize = MOST_STORED * SYMMETRIES;

/// A stored group's number times [`SYMMETRIES`], plus that of the symmetry which takes a board to the group's places.
pub(crate) type Image = u16;

const SPLIT_COUNT_AT: usize = 2;
const GOALS_AT: usize = 4;
const GOAL_BYTES: usize = 9;

/// Where a stored group is at distance zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Goal {
    pub(crate) set: Set,
    pub(crate) blank: Place,
}

/// Where a catalogue's parts lie. Offsets count from the start of the body.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Layout {
    /// The body's groups, which every split has as many of.
    pub(crate) groups: usize,
    /// The further groups. They take their sizes and indexes from the body's groups, in turn.
    pub(crate) further: usize,
    models: [Group; MAX_GROUPS],
    start: usize,
}

impl Layout {
    /// Whether a puzzle can have a catalogue.
    pub(crate) fn suits(puzzle: &Puzzle) -> bool {
        puzzle.blanks() == 1 && !puzzle.has_repeats()
    }

    pub(crate) fn new(contents: &Contents, places: usize, further: usize) -> Option<Self> {
        let mut models = [Group::zeroed(); MAX_GROUPS];
        let groups = contents.groups();
        let start = contents.lay_out(places, &mut models)?;
        (groups > 0 && groups + further <= MOST_STORED).then_some(Self { groups, further, models, start })
    }

    /// The layout of a body that has a catalogue after it, unless the lengths disagree.
    pub(crate) fn read(bytes: &[u8], puzzle: &Puzzle) -> Option<Self> {
        let contents = Contents::read(bytes);
        let further = read_u16(bytes, contents.body_len(puzzle.open_cells())?);
        let layout = Self::new(&contents, puzzle.open_cells(), further.into())?;
        (Self::suits(puzzle) && layout.end() == Some(bytes.len())).then_some(layout)
    }

    /// The length of the body alone.
    pub(crate) fn start(&self) -> usize {
        self.start
    }

    /// The length of the body and the catalogue, unless it is too large to address.
    pub(crate) fn end(&self) -> Option<usize> {
        self.entries_at(self.stored())
    }

    pub(crate) fn stored(&self) -> usize {
        self.groups + self.further
    }

    /// The body's group that a stored group is like.
    pub(crate) fn model(&self, stored: usize) -> usize {
        stored % self.groups.max(1)
    }

    pub(crate) fn group(&self, stored: usize) -> Group {
        let model = self.models.at(self.model(stored));
        let bits_at = if stored < self.groups { model.bits_at } else { self.entries_at(stored).unwrap_or(usize::MAX) };
        Group { bits_at, ..model }
    }

    fn entries_at(&self, stored: usize) -> Option<usize> {
        let first = self.start.checked_add(self.split_at(MOST_SPLITS).wrapping_sub(self.start))?;
        (self.groups..stored).try_fold(first, |at, other| at.checked_add(self.models.at(self.model(other)).bits_len()))
    }

    fn goal_at(&self, stored: usize) -> usize {
        self.start.wrapping_add(GOALS_AT + stored * GOAL_BYTES)
    }

    fn split_at(&self, split: usize) -> usize {
        self.goal_at(self.stored()).wrapping_add(split * self.groups * size_of::<Image>())
    }

    pub(crate) fn goal(&self, bytes: &[u8], stored: usize) -> Goal {
        Goal { set: read_u64(bytes, self.goal_at(stored)), blank: read_u8(bytes, self.goal_at(stored) + 8) }
    }

    pub(crate) fn splits(&self, bytes: &[u8]) -> usize {
        read_u16(bytes, self.start + SPLIT_COUNT_AT).into()
    }

    pub(crate) fn split<'b>(&self, bytes: &'b [u8], split: usize) -> impl Iterator<Item = Image> + use<'b> {
        let at = self.split_at(split);
        (0..self.groups).map(move |group| read_u16(bytes, at + group * size_of::<Image>()))
    }

    /// Starts a catalogue with no goals and no splits.
    pub(crate) fn clear(&self, bytes: &mut [u8]) {
        bytes.span_mut(self.start..self.split_at(MOST_SPLITS)).fill(0);
        write(bytes, self.start, &(self.further as u16).to_le_bytes());
    }

    pub(crate) fn write_goal(&self, bytes: &mut [u8], stored: usize, goal: Goal) {
        write(bytes, self.goal_at(stored), &goal.set.to_le_bytes());
        write(bytes, self.goal_at(stored) + 8, &[goal.blank]);
    }

    /// Replaces a split, or adds one after the last.
    pub(crate) fn write_split(&self, bytes: &mut [u8], split: usize, images: &[Image]) {
        for (group, image) in images.iter().take(self.groups).enumerate() {
            write(bytes, self.split_at(split) + group * size_of::<Image>(), &image.to_le_bytes());
        }
        let count = self.splits(bytes).max(split + 1) as u16;
        write(bytes, self.start + SPLIT_COUNT_AT, &count.to_le_bytes());
    }
}

/// Where a symmetry takes each place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PlaceMap([Place; MAX_CELLS]);

impl PlaceMap {
    /// That of the symmetry with this number, if it keeps the grid and its walls.
    pub(crate) fn new(puzzle: &Puzzle, places: &Places, number: usize) -> Option<Self> {
        let grid = puzzle.grid();
        let mut place_map = Self([0; MAX_CELLS]);
        let symmetry = Symmetry::numbered(number).filter(|symmetry| symmetry.width(grid) == grid.width())?;
        for place in members(places.all) {
            let image = places.place(symmetry.apply(grid, places.cell(place)));
            place_map.0.put(place, Some(image).filter(|&image| image != NOWHERE)?);
        }
        Some(place_map)
    }

    #[inline(always)]
    pub(crate) fn apply(&self, place: Place) -> Place {
        self.0.at(place % 64)
    }

    /// The places among `all` that it takes into `set`.
    pub(crate) fn source_of(&self, set: Set, all: Set) -> Set {
        members(all).filter(|&place| set & only(self.apply(place)) != 0).fold(0, |sum, place| sum | only(place))
    }
}
