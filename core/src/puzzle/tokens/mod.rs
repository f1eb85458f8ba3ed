//! A puzzle as its *tokens*: the blanks, and all tiles but those of the commonest label, which are the *background*.
//!
//! The tokens' cells are the whole state. Tokens with one label are a *kind*, and stand in the order of their cells,
//! so that a board has one key.

mod outline;

pub(crate) use outline::{MOST_PACKED_CELLS, Outline, times_choose};

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Metric, Move};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;
use outline::homes_by_label;

/// No token, kind or group.
pub(crate) const NONE: u16 = u16::MAX;

/// A search has two sides. This one starts from the board, and so aims at the solved boards.
pub(crate) const FORWARD: usize = 0;
/// This one starts from the solved boards, and aims at the board.
pub(crate) const BACKWARD: usize = 1;

/// Sets of directions, with a bit for each.
const VERTICAL: u8 = 1 << Direction::Up as u8 | 1 << Direction::Down as u8;
const UP_OR_LEFT: u8 = 1 << Direction::Up as u8 | 1 << Direction::Left as u8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Kind {
    pub(crate) label: Label,
    first: u16,
    end: u16,
    /// How many of its tokens end on free cells.
    pub(crate) spare: u16,
}

impl Kind {
    #[inline(always)]
    pub(crate) fn tokens(self) -> Range<usize> {
        self.first.into()..self.end.into()
    }

    /// Whether it is one token with one home.
    #[inline(always)]
    pub(crate) fn is_single(self) -> bool {
        self.end - self.first == 1 && self.spare == 0
    }
}

/// A puzzle's tokens, and one board of them that is changed in place.
pub(crate) struct Space<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    pub(crate) metric: Metric,
    pub(crate) outline: Outline,
    /// By rising label, so the blanks come first.
    pub(crate) kinds: &'a mut [Kind],
    /// By token.
    pub(crate) kind_of: &'a mut [u16],
    pub(crate) cells: &'a mut [Cell],
    /// By cell: its token, or [`NONE`].
    pub(crate) occupants: &'a mut [u16],
    /// By cell: a bit for each direction that has an open neighbour.
    pub(crate) exits: &'a mut [u8],
    /// The tokens' cells, packed in fields of 4, 8 or 16 bits.
    pub(crate) key: &'a mut [u64],
    /// The binary logarithm of a field's bits.
    field: u32,
}

impl<'a> Space<'a> {
    fn field(cells: usize) -> u32 {
        2 + u32::from(cells > MOST_PACKED_CELLS) + u32::from(cells > 256)
    }

    pub(crate) fn key_words(puzzle: &Puzzle, outline: &Outline) -> usize {
        (outline.tokens << Self::field(puzzle.cells())).div_ceil(64)
    }

    pub(crate) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, outline: Outline) -> Self {
        Self {
            puzzle,
            metric,
            outline,
            kinds: arena.take(outline.kinds),
            kind_of: arena.take(outline.tokens),
            cells: arena.take(outline.tokens),
            occupants: arena.take(puzzle.cells()),
            exits: arena.take(puzzle.cells()),
            key: arena.take(Self::key_words(&puzzle, &outline)),
            field: Self::field(puzzle.cells()),
        }
    }

    /// Fills the memory, and sets up the goal.
    pub(crate) fn prepare(&mut self) {
        let puzzle = self.puzzle;
        let mut first = 0;
        let label = |homes: &[Cell]| puzzle.goal().at(homes.at(0usize));
        let listed = homes_by_label(&puzzle, if self.outline.has_twins { 1 } else { usize::MAX })
            .filter(|homes| label(homes) == BLANK || label(homes) != self.outline.background);
        for (index, homes) in (0..).zip(listed) {
            let spare = homes.iter().filter(|&&cell| puzzle.is_free(cell)).count() as u16;
            let kind = Kind { label: label(homes), first, end: first + homes.len() as u16, spare };
            self.kinds.put(index, kind);
            self.kind_of.span_mut(kind.tokens()).fill(index);
            first = kind.end;
        }
        (0..).zip(self.exits.iter_mut()).for_each(|(cell, exits)| *exits = puzzle.exits(cell));
        self.key.fill(0);
        self.set(&|cell| puzzle.goal().at(cell));
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> Grid {
        self.puzzle.grid()
    }

    #[inline(always)]
    pub(crate) fn blanks(&self) -> usize {
        self.puzzle.blanks()
    }

    #[inline(always)]
    pub(crate) fn kind(&self, token: usize) -> Kind {
        self.kinds.at(self.kind_of.at(token))
    }

    /// The goal's cell for a [single](Kind::is_single) tile.
    pub(crate) fn home(&self, kind: Kind) -> Cell {
        let homes = self.puzzle.tile_homes();
        homes.at(homes.partition_point(|&home| self.puzzle.goal().at(home) < kind.label))
    }

    /// At least the slides that one blank can make.
    pub(crate) fn slides_per_blank(grid: Grid, metric: Metric) -> usize {
        if metric == Metric::Multi { grid.width() + grid.height() } else { Direction::ALL.len() }
    }

    /// At least the slides from one board.
    pub(crate) fn most_slides(&self) -> usize {
        self.blanks() * Self::slides_per_blank(self.grid(), self.metric)
    }

    /// The nodes that it takes to load a board and go through its tokens.
    #[inline(always)]
    pub(crate) fn load_nodes(&self) -> usize {
        const TOKENS_PER_NODE: usize = 16;
        self.cells.len() / TOKENS_PER_NODE
    }

    #[inline(always)]
    pub(crate) fn is_blank(&self, cell: Cell) -> bool {
        usize::from(self.occupants.at(cell)) < self.blanks()
    }

    /// What stands on an open cell.
    #[inline(always)]
    pub(crate) fn label(&self, cell: Cell) -> Label {
        let kind = self.kind_of.get(usize::from(self.occupants.at(cell)));
        kind.map_or(self.outline.background, |&kind| self.kinds.at(kind).label)
    }

    /// Whether `cell` has an open neighbour that `way`.
    #[inline(always)]
    pub(crate) fn has_exit(&self, cell: Cell, way: Direction) -> bool {
        self.exits.at(cell) >> way as u8 & 1 == 1
    }

    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let grid = self.grid();
        let exits = self.exits.at(cell);
        (0..4).filter(move |way| exits >> way & 1 == 1).map(move |way| grid.step(cell, Direction::from_bits(way)))
    }

    /// A bit for each direction that the blank on `cell` may go in, without those that lead to the board before the
    /// `last` slide or to one of its children.
    #[inline(always)]
    pub(crate) fn exits_after(&self, cell: Cell, last: Move) -> u8 {
        let is_vertical = usize::from(last.source.abs_diff(last.target)) >= self.grid().width();
        let mut ways = if is_vertical { VERTICAL } else { !VERTICAL };
        if self.metric == Metric::Single {
            ways &= if last.target < last.source { UP_OR_LEFT } else { !UP_OR_LEFT };
        }
        self.exits.at(cell) & !(if last.source == cell && last.target != cell { ways } else { 0 })
    }

    /// Takes back the moves by which a blank has gone `way` from `start` to `cell`.
    #[inline(always)]
    pub(crate) fn take_back(&mut self, start: Cell, mut cell: Cell, way: Direction) {
        while cell != start {
            let source = self.grid().step(cell, way.opposite());
            self.swap(Move { source, target: cell });
            cell = source;
        }
    }

    /// Sets up a board that has the goal's contents.
    pub(crate) fn set(&mut self, label: &dyn Fn(Cell) -> Label) {
        self.occupants.fill(NONE);
        // Meanwhile, a kind's `first` is its next token that has no cell.
        for cell in 0..self.occupants.len() as Cell {
            let label = label(cell);
            let mut index = self.kinds.partition_point(|kind| kind.label < label);
            index +=
                usize::from(self.kinds.get(index).is_some_and(|kind| kind.label == label && kind.first == kind.end));
            if let Some(kind) = self.kinds.get_mut(index).filter(|kind| kind.label == label) {
                kind.first += 1;
                let token = kind.first - 1;
                self.place(token.into(), cell);
            }
        }
        let mut first = 0;
        self.kinds.iter_mut().for_each(|kind| kind.first = core::mem::replace(&mut first, kind.end));
        if self.outline.has_twins && self.is_odd() {
            self.exchange_twins();
        }
    }

    /// Whether the board would be unsolvable, on a rectangle with one blank, if its tokens all had labels of their own.
    fn is_odd(&self) -> bool {
        let homes = self.puzzle.blank_homes().iter().chain(self.puzzle.tile_homes());
        let tokens = self.cells.iter().zip(homes);
        let mut inversions = 0;
        for (token, (cell, home)) in tokens.clone().enumerate() {
            let earlier = tokens.clone().take(token);
            inversions += earlier.filter(|&(other, its_home)| (other < cell) != (its_home < home)).count();
        }
        let steps = self.grid().manhattan(self.cells.at(0usize), self.puzzle.blank_homes().at(0usize));
        (inversions + steps) % 2 == 1
    }

    fn exchange_twins(&mut self) {
        let is_twin = |&kind: &usize| self.kinds.at(kind).label == self.kinds.at(kind - 1).label;
        let Some(twin) = (1..self.kinds.len()).find(is_twin) else { return };
        let cell = self.cells.at(twin);
        self.place(twin, self.cells.at(twin - 1));
        self.place(twin - 1, cell);
    }

    /// Sets up the board that has `key`.
    #[inline]
    pub(crate) fn load(&mut self, key: &[u64]) {
        self.cells.iter().for_each(|&cell| self.occupants.put(cell, NONE));
        self.key.copy_in(key);
        let mask = self.field_mask();
        for (token, cell) in self.cells.iter_mut().enumerate() {
            let bit = token << self.field;
            *cell = (key.at(bit / 64) >> (bit % 64) & mask) as Cell;
            self.occupants.put(*cell, token as u16);
        }
    }

    #[inline(always)]
    fn field_mask(&self) -> u64 {
        (1 << (1 << self.field)) - 1
    }

    #[inline(always)]
    fn place(&mut self, token: usize, cell: Cell) {
        self.cells.put(token, cell);
        self.occupants.put(cell, token as u16);
        let bit = token << self.field;
        let mask = self.field_mask();
        if let Some(word) = self.key.get_mut(bit / 64) {
            *word = *word & !(mask << (bit % 64)) | u64::from(cell) << (bit % 64);
        }
    }

    /// Puts a token on `cell`, and keeps its kind in order.
    #[inline(always)]
    fn shift(&mut self, mut token: usize, cell: Cell) {
        let peers = self.kind(token).tokens();
        while token > peers.start && self.cells.at(token - 1) > cell {
            self.place(token, self.cells.at(token - 1));
            token -= 1;
        }
        while token + 1 < peers.end && self.cells.at(token + 1) < cell {
            self.place(token, self.cells.at(token + 1));
            token += 1;
        }
        self.place(token, cell);
    }

    /// Exchanges the tile at the source with the blank at the target, however far apart they are.
    #[inline]
    pub(crate) fn swap(&mut self, Move { source, target }: Move) {
        let tile = self.occupants.at(source);
        let blank = self.occupants.at(target);
        self.occupants.put(target, NONE);
        self.shift(blank.into(), source);
        if tile != NONE {
            self.shift(tile.into(), target);
        }
    }

    /// Whether the tokens from `first` on, by whole kinds, stand as on a solved board.
    pub(crate) fn is_solved_from(&self, first: usize) -> bool {
        self.kinds.iter().filter(|kind| kind.tokens().start >= first).all(|kind| {
            let cells = self.cells.span(kind.tokens());
            cells.iter().all(|&cell| self.puzzle.allows(cell, kind.label))
                && cells.iter().filter(|&&cell| self.puzzle.is_free(cell)).count() == kind.spare.into()
        })
    }

    /// The parity of the moves between two boards is that of the difference of this.
    pub(crate) fn blank_colours(&self) -> u32 {
        self.cells.span(0..self.blanks()).iter().map(|&cell| self.grid().colour(cell) as u32).sum()
    }
}

/// Fibonacci hashing of a board's key, a word at a time.
#[inline(always)]
pub(crate) fn hash(key: &[u64]) -> u32 {
    /// 2^64 over the golden ratio.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64| (hash ^ hash >> 32).wrapping_mul(MULTIPLIER);
    (mix(key.iter().fold(0, |hash, &word| mix(hash ^ word))) >> 32) as u32
}
