//! The counts of a puzzle's tokens and boards, which take no memory to find.

use crate::base::cpu::Cpu;
use crate::base::slices::Access;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{ANY, BLANK, Cell, Label};

/// Up to so many identical tiles are better as tokens than as the background, since a table can then hold them.
const MOST_LISTED: usize = 4;

/// On so many cells a token's cell has four bits, so that a key is one word.
pub(crate) const MOST_PACKED_CELLS: usize = 16;

/// The largest grid on which two identical tiles are told apart. That takes time by the square of the cells.
const MOST_CELLS_FOR_TWINS: usize = 64;

/// Counts stop here. It is far past any memory, and a number of cells times it still has 64 bits.
const COUNT_CEILING: u64 = 1 << 46;

#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(crate) tokens: usize,
    pub(crate) kinds: usize,
    /// The kinds that have several tokens, or several homes.
    pub(crate) crowds: usize,
    /// [`BLANK`] if every tile is a token.
    pub(crate) background: Label,
    /// The most tiles with one label.
    pub(crate) most_identical: usize,
    /// Whether the goal leaves tiles or blanks unnamed. If the free cells all end alike, it is still not partial.
    pub(crate) has_unnamed: bool,
    /// Whether at most a third of the cells hold tiles that are tokens.
    pub(crate) is_sparse: bool,
    /// Whether the only things alike are two tiles, on a small rectangle. Parity then says which of them ends where, so
    /// each is a kind of its own, and estimates are the higher for it.
    pub(super) has_twins: bool,
    /// The solved boards.
    pub(crate) solved: u64,
    /// The arrangements of the tiles and blanks.
    pub(crate) arrangements: u64,
}

impl Outline {
    #[inline(never)]
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut outline = Self {
            tokens: 0,
            kinds: 0,
            crowds: 0,
            background: BLANK,
            most_identical: 0,
            has_unnamed: puzzle.is_partial(),
            is_sparse: false,
            has_twins: false,
            solved: 1,
            arrangements: 1,
        };
        let mut free_cells = 0;
        for homes in homes_by_label(puzzle, usize::MAX) {
            let label = puzzle.goal().at(homes.at(0usize));
            let spare = homes.iter().filter(|&&cell| puzzle.is_free(cell)).count();
            free_cells += spare;
            outline.tokens += homes.len();
            outline.kinds += 1;
            outline.crowds += usize::from(homes.len() > 1 || spare > 0);
            outline.has_unnamed |= label == ANY;
            outline.solved = times_choose(outline.solved, free_cells, spare);
            outline.arrangements = times_choose(outline.arrangements, outline.tokens, homes.len());
            if label != BLANK && homes.len() > outline.most_identical {
                outline.background = label;
                outline.most_identical = homes.len();
            }
        }
        outline.choose_tokens(puzzle);
        outline
    }

    /// Takes the background out of the counts, or tells twins apart. So far every tile has counted as a token.
    fn choose_tokens(&mut self, puzzle: &Puzzle) {
        let is_rectangle = !puzzle.has_walls() && puzzle.width().min(puzzle.height()) > 1;
        let has_one_pair = self.most_identical == 2 && self.kinds + 1 == self.tokens;
        self.has_twins = has_one_pair && is_rectangle && puzzle.cells() <= MOST_CELLS_FOR_TWINS && !puzzle.is_partial();
        self.kinds += usize::from(self.has_twins);
        // A key of one word is quickest to change if no two tokens are alike, and its background soon has a table.
        let packs = self.background == ANY && puzzle.cells() <= MOST_PACKED_CELLS && puzzle.blanks() == 1;
        let most_listed = if Cpu::HAS_ROOM_FOR_CODE && packs && !self.has_twins { 1 } else { MOST_LISTED };
        if self.most_identical > most_listed {
            self.tokens -= self.most_identical;
            self.kinds -= 1;
        } else {
            self.background = BLANK;
        }
        self.is_sparse = 3 * (self.tokens - puzzle.blanks()) <= puzzle.open_cells();
    }
}

/// Multiplies `ways` by the ways to choose `chosen` things of `count`, up to a ceiling far past any memory.
pub(crate) fn times_choose(ways: u64, count: usize, chosen: usize) -> u64 {
    let factors = (1..=chosen.min(count - chosen) as u64).zip((0..=count as u64).rev());
    factors.fold(ways, |ways, (below, above)| match (ways * above).checked_div(below) {
        Some(product) if ways < COUNT_CEILING => product.min(COUNT_CEILING),
        _ => COUNT_CEILING,
    })
}

/// The goal's cells for each label in turn, the blanks' first, at most `longest` tiles at a time.
pub(super) fn homes_by_label<'a>(puzzle: &Puzzle<'a>, longest: usize) -> impl Iterator<Item = &'a [Cell]> + use<'a> {
    let goal = puzzle.goal();
    let mut rest = puzzle.tile_homes();
    core::iter::successors(Some(puzzle.blank_homes()), move |_| {
        let label = goal.at(*rest.first()?);
        let count = rest.iter().take(longest).take_while(|&&cell| goal.at(cell) == label).count();
        rest.split_off(..count)
    })
}
