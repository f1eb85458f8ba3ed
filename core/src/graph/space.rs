//! A puzzle as its *tokens*: the blanks, and all tiles but those of the commonest label, which are the *background*.
//!
//! The tokens' cells are the whole state. Tokens with one label are a *kind*, and stand in the order of their cells,
//! so that a board has one key.

use crate::base::arena::Arena;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, BLANK, Cell, Direction, Grid, Label, Metric, Move};
use bytemuck::{Pod, Zeroable};
use core::ops::Range;

/// No token, kind or group.
pub(super) const NONE: u16 = u16::MAX;

/// So few identical tiles are better as tokens, since a table can then hold them.
const MOST_LISTED: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Kind {
    pub(super) label: Label,
    first: u16,
    end: u16,
    /// How many of its tokens end on free cells.
    pub(super) spare: u16,
}

impl Kind {
    #[inline(always)]
    pub(super) fn tokens(self) -> Range<usize> {
        self.first.into()..self.end.into()
    }

    /// Whether it is one token with one home.
    #[inline(always)]
    pub(super) fn is_single(self) -> bool {
        self.end - self.first == 1 && self.spare == 0
    }
}

/// The counts of a puzzle, which take no memory to find.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) tokens: usize,
    pub(super) kinds: usize,
    /// The kinds that are not [single](Kind::is_single).
    pub(super) crowds: usize,
    /// [`BLANK`] if every tile is a token.
    pub(super) background: Label,
    /// The most tiles with one label.
    pub(super) most_identical: usize,
    /// Whether the goal leaves tiles or blanks unnamed. If the free cells all end alike, it is still not partial.
    pub(super) is_loose: bool,
    /// Whether at most a third of the cells hold tiles that are tokens.
    pub(super) is_sparse: bool,
    /// Whether the only things alike are two tiles, on a small rectangle. Parity then says which of them ends where, so
    /// each is a kind of its own, and estimates are the higher for it.
    has_twins: bool,
    /// The solved boards.
    pub(super) solved: u64,
    /// The arrangements of the tiles and blanks.
    pub(super) arrangements: u64,
}

/// Multiplies `ways` by the ways to choose `chosen` things of `count`, up to a ceiling far past any memory.
pub(super) fn times_choose(ways: u64, count: usize, chosen: usize) -> u64 {
    const CEILING: u64 = 1 << 46;
    let factors = (1..=chosen.min(count - chosen) as u64).zip((0..=count as u64).rev());
    factors.fold(ways, |ways, (below, above)| match (ways * above).checked_div(below) {
        Some(product) if ways < CEILING => product.min(CEILING),
        _ => CEILING,
    })
}

/// The goal's cells for each label in turn, the blanks' first, at most `longest` tiles at a time.
fn runs<'a>(puzzle: &Puzzle<'a>, longest: usize) -> impl Iterator<Item = &'a [Cell]> + use<'a> {
    let (goal, mut rest) = (puzzle.goal(), puzzle.tile_homes());
    core::iter::successors(Some(puzzle.blank_homes()), move |_| {
        let label = goal.at(*rest.first()?);
        let run;
        (run, rest) =
            rest.split_at_checked(rest.iter().take(longest).take_while(|&&cell| goal.at(cell) == label).count())?;
        Some(run)
    })
}

impl Outline {
    #[inline(never)]
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (mut kinds, mut crowds, mut background, mut most_identical) = (0, 0, BLANK, 0);
        let (mut solved, mut arrangements, mut tokens, mut free) = (1, 1, 0, 0);
        for run in runs(puzzle, usize::MAX) {
            let spare = run.iter().filter(|&&cell| puzzle.is_free(cell)).count();
            (tokens, free) = (tokens + run.len(), free + spare);
            (solved, arrangements) = (times_choose(solved, free, spare), times_choose(arrangements, tokens, run.len()));
            if kinds > 0 && run.len() > most_identical {
                (background, most_identical) = (puzzle.goal().at(run.at(0usize)), run.len());
            }
            (kinds, crowds) = (kinds + 1, crowds + usize::from(run.len() > 1 || spare > 0));
        }
        let is_small_rectangle = tokens == puzzle.cells() && tokens <= 64 && puzzle.width().min(puzzle.height()) > 1;
        let has_twins = is_small_rectangle && most_identical == 2 && kinds + 1 == tokens && !puzzle.is_partial();
        if has_twins {
            (kinds, background) = (tokens, BLANK);
        } else if most_identical > MOST_LISTED {
            (tokens, kinds) = (tokens - most_identical, kinds - 1);
        } else {
            background = BLANK;
        }
        let is_loose =
            puzzle.is_partial() || puzzle.tile_homes().last().is_some_and(|&cell| puzzle.goal().at(cell) == ANY);
        let is_sparse = 3 * (tokens - puzzle.blanks()) <= puzzle.open_cells();
        Self { has_twins, is_sparse, is_loose, tokens, kinds, crowds, background, most_identical, solved, arrangements }
    }
}

/// A puzzle's tokens, and one board of them that is changed in place.
pub(super) struct Space<'a> {
    pub(super) puzzle: Puzzle<'a>,
    pub(super) metric: Metric,
    pub(super) outline: Outline,
    /// By rising label, so the blanks come first.
    pub(super) kinds: &'a mut [Kind],
    /// By token.
    pub(super) kind_of: &'a mut [u16],
    pub(super) cells: &'a mut [Cell],
    /// By cell.
    pub(super) occupants: &'a mut [u16],
    pub(super) exits: &'a mut [u8],
    /// The tokens' cells, packed in fields of 2^`field` bits.
    pub(super) key: &'a mut [u64],
    field: u32,
}

impl<'a> Space<'a> {
    fn field(cells: usize) -> u32 {
        2 + u32::from(cells > 16) + u32::from(cells > 256)
    }

    pub(super) fn key_words(puzzle: &Puzzle, outline: &Outline) -> usize {
        (outline.tokens << Self::field(puzzle.cells())).div_ceil(64)
    }

    pub(super) fn layout(arena: &mut Arena<'a>, puzzle: Puzzle<'a>, metric: Metric, outline: Outline) -> Self {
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
    pub(super) fn prepare(&mut self) {
        let (puzzle, mut first) = (self.puzzle, 0);
        let label = |run: &[Cell]| puzzle.goal().at(run.at(0usize));
        let listed = runs(&puzzle, if self.outline.has_twins { 1 } else { usize::MAX })
            .filter(|run| label(run) == BLANK || label(run) != self.outline.background);
        for (index, run) in (0..).zip(listed) {
            let spare = run.iter().filter(|&&cell| puzzle.is_free(cell)).count() as u16;
            let kind = Kind { label: label(run), first, end: first + run.len() as u16, spare };
            self.kinds.put(index, kind);
            self.kind_of.span_mut(kind.tokens()).fill(index);
            first = kind.end;
        }
        (0..).zip(self.exits.iter_mut()).for_each(|(cell, exits)| *exits = puzzle.exits(cell));
        self.key.fill(0);
        self.set(&|cell| puzzle.goal().at(cell));
    }

    #[inline(always)]
    pub(super) fn grid(&self) -> Grid {
        self.puzzle.grid()
    }

    #[inline(always)]
    pub(super) fn blanks(&self) -> usize {
        self.puzzle.blanks()
    }

    #[inline(always)]
    pub(super) fn kind(&self, token: usize) -> Kind {
        self.kinds.at(self.kind_of.at(token))
    }

    #[inline(always)]
    pub(super) fn is_blank(&self, cell: Cell) -> bool {
        usize::from(self.occupants.at(cell)) < self.blanks()
    }

    /// What stands on an open cell.
    #[inline(always)]
    pub(super) fn label(&self, cell: Cell) -> Label {
        let kind = self.kind_of.get(usize::from(self.occupants.at(cell)));
        kind.map_or(self.outline.background, |&kind| self.kinds.at(kind).label)
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (grid, exits) = (self.grid(), self.exits.at(cell));
        (0..4).filter(move |way| exits >> way & 1 == 1).map(move |way| grid.step(cell, Direction::from_bits(way)))
    }

    /// A bit for each direction that the blank on `cell` may go in, without those that lead to the board before the
    /// `last` slide or to one of its children.
    #[inline(always)]
    pub(super) fn exits_after(&self, cell: Cell, last: Move) -> u8 {
        let is_vertical = usize::from(last.source.abs_diff(last.target)) >= self.grid().width();
        let mut ways = if is_vertical { 0b1001 } else { 0b0110 };
        if self.metric == Metric::Single {
            ways &= if last.target < last.source { 0b0011 } else { 0b1100 };
        }
        self.exits.at(cell) & !(if last.source == cell && last.target != cell { ways } else { 0 })
    }

    /// Takes back the moves by which a blank has gone `way` from `start` to `cell`.
    #[inline(always)]
    pub(super) fn take_back(&mut self, start: Cell, mut cell: Cell, way: Direction) {
        while cell != start {
            let source = self.grid().step(cell, way.opposite());
            self.swap(Move { source, target: cell });
            cell = source;
        }
    }

    /// Sets up a board that has the goal's contents.
    pub(super) fn set(&mut self, label: &dyn Fn(Cell) -> Label) {
        self.occupants.fill(NONE);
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
        if self.outline.has_twins {
            let homes = self.puzzle.blank_homes().iter().chain(self.puzzle.tile_homes());
            let tokens = self.cells.iter().zip(homes).enumerate();
            let crossings = |(token, (cell, home)): (usize, (&Cell, &Cell))| {
                tokens
                    .clone()
                    .take(token)
                    .filter(|(_, (other, its_home))| (*other < cell) != (*its_home < home))
                    .count()
            };
            let steps = self.grid().manhattan(self.cells.at(0usize), self.puzzle.blank_homes().at(0usize));
            let is_odd = (tokens.clone().map(crossings).sum::<usize>() + steps) % 2 == 1;
            let twin = (1..self.kinds.len()).find(|&kind| self.kinds.at(kind).label == self.kinds.at(kind - 1).label);
            if let Some(twin) = twin.filter(|_| is_odd) {
                let cells = [twin - 1, twin].map(|token| self.cells.at(token));
                self.place(twin, cells[0]);
                self.place(twin - 1, cells[1]);
            }
        }
    }

    /// Sets up the board that has `key`.
    #[inline]
    pub(super) fn load(&mut self, key: &[u64]) {
        self.cells.iter().for_each(|&cell| self.occupants.put(cell, NONE));
        self.key.copy_in(key);
        let (field, mask) = (self.field, (1 << (1 << self.field)) - 1);
        for (token, cell) in self.cells.iter_mut().enumerate() {
            *cell = (key.at((token << field) / 64) >> ((token << field) % 64) & mask) as Cell;
            self.occupants.put(*cell, token as u16);
        }
    }

    #[inline(always)]
    fn place(&mut self, token: usize, cell: Cell) {
        self.cells.put(token, cell);
        self.occupants.put(cell, token as u16);
        let bit = token << self.field;
        if let Some(word) = self.key.get_mut(bit / 64) {
            *word = *word & !(((1 << (1 << self.field)) - 1) << (bit % 64)) | u64::from(cell) << (bit % 64);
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
    pub(super) fn swap(&mut self, Move { source, target }: Move) {
        let (tile, blank) = (self.occupants.at(source), self.occupants.at(target));
        self.occupants.put(target, NONE);
        self.shift(blank.into(), source);
        if tile != NONE {
            self.shift(tile.into(), target);
        }
    }

    /// Whether the tokens from `first` on, by whole kinds, stand as on a solved board.
    pub(super) fn is_solved_from(&self, first: usize) -> bool {
        self.kinds.iter().filter(|kind| kind.tokens().start >= first).all(|kind| {
            let cells = self.cells.span(kind.tokens());
            cells.iter().all(|&cell| self.puzzle.allows(cell, kind.label))
                && cells.iter().filter(|&&cell| self.puzzle.is_free(cell)).count() == kind.spare.into()
        })
    }

    /// The parity of the moves between two boards is that of the difference of this.
    pub(super) fn blank_colours(&self) -> u32 {
        self.cells.span(0..self.blanks()).iter().map(|&cell| self.grid().colour(cell) as u32).sum()
    }
}
