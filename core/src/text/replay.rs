//! Plays moves on a board, to write them as text or to check text.

use super::fault::Fault;
use super::notation::{Notation, Spelling};
use super::output::Output;
use crate::base::arena::Arena;
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::puzzle::grid::{BLANK, Cell, Direction, Grid, Label, Metric, Move, WALL};

/// Makes one move on `board`. If it does not slide a tile into a neighbouring blank, the board stays as it was.
///
/// ```
/// use taquin_core::{Error, Move, text::play_move};
///
/// let mut board = [1, 2, 0, 3];
/// assert_eq!(play_move(2, 2, &mut board, Move { source: 1, target: 2 }), Err(Error::IllegalMove));
/// assert_eq!(play_move(2, 2, &mut board, Move { source: 3, target: 2 }), Ok(()));
/// assert_eq!(board, [1, 2, 3, 0]);
/// ```
pub fn play_move(width: u16, height: u16, board: &mut [Label], step: Move) -> Result<(), Error> {
    legal_direction(grid_of(width, height, board)?, board, step).ok_or(Error::IllegalMove)?;
    board.exchange(step.source, step.target);
    Ok(())
}

fn grid_of(width: u16, height: u16, board: &[Label]) -> Result<Grid, Error> {
    Grid::new(width, height).ok().filter(|grid| grid.cells() == board.len()).ok_or(Error::BadSize)
}

fn holds_tile(board: &[Label], cell: Cell) -> bool {
    !matches!(board.get(usize::from(cell)), None | Some(&(BLANK | WALL)))
}

/// The way that the tile goes, if the move is legal.
fn legal_direction(grid: Grid, board: &[Label], step: Move) -> Option<Direction> {
    if !holds_tile(board, step.source) || board.get(usize::from(step.target)) != Some(&BLANK) {
        return None;
    }
    Direction::ALL.into_iter().find(|&direction| grid.beside(step.source, direction) == Some(step.target))
}

/// How a [`Replay`] reads and writes moves.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// The notation. In reading, [`Notation::Slide`] and [`Notation::Number`] each take both, and refuse bare letters.
    pub notation: Notation,
    /// In [`Metric::Multi`], a line of tiles is written as one move, and a bare label may push a line of tiles.
    pub metric: Metric,
    /// The board's [`shift`](super::Board::shift), so that tiles are named as the user wrote them.
    pub shift: u16,
}

/// How far [`Replay::write`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The moves that were made and written.
    pub moves: usize,
    /// The bytes of text that they took.
    pub bytes: usize,
}

/// A line of tiles that slides by one cell.
#[derive(Clone, Copy)]
struct Slide {
    /// The blank that the first tile enters.
    blank: Cell,
    direction: Direction,
    tiles: u32,
}

/// A board that follows moves as they are written to text or read from it.
///
/// ```
/// use taquin_core::text::{Replay, ReplayOptions};
/// use taquin_core::{Metric, Move};
///
/// let mut memory = vec![0; Replay::size(3, 2)?];
/// let mut replay = Replay::new(&mut memory, 3, 2, &[1, 2, 3, 0, 4, 5], &ReplayOptions::default())?;
/// let mut text = [0; 64];
/// let written = replay.write(&[Move { source: 4, target: 3 }], &mut text)?;
/// assert_eq!(&text[..written.bytes], b"4L");
///
/// replay.read(b"5L")?;
/// assert_eq!(replay.board(), [1, 2, 3, 4, 5, 0]);
/// assert_eq!((replay.length(Metric::Single), replay.length(Metric::Multi)), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay<'a> {
    grid: Grid,
    board: &'a mut [Label],
    /// The blanks' cells, so that a move costs no scan of the board.
    blanks: &'a mut [Cell],
    options: ReplayOptions,
    /// The cell that the last tile left, and the way that it went.
    last: Option<(Cell, Direction)>,
    single: u64,
    multi: u64,
}

impl<'a> Replay<'a> {
    /// No move takes more than this many bytes, with the space before it.
    pub const MAX_MOVE_LENGTH: usize = 16;

    /// The bytes of memory that [`Replay::new`] needs.
    pub fn size(width: u16, height: u16) -> Result<usize, Error> {
        let grid = Grid::new(width, height)?;
        Ok(Arena::measure(|arena| Self::layout(arena, grid)))
    }

    /// Copies `board` into `memory`.
    pub fn new(
        memory: &'a mut [u8],
        width: u16,
        height: u16,
        board: &[Label],
        options: &ReplayOptions,
    ) -> Result<Self, Error> {
        let grid = grid_of(width, height, board)?;
        if board.iter().any(|&label| label != BLANK && label < options.shift) {
            return Err(Error::BadArgument);
        }
        let mut arena = Arena::new(memory);
        let (copy, blanks) = Self::layout(&mut arena, grid);
        arena.check()?;
        copy.copy_in(board);
        let cells = (0..board.len()).filter(|&cell| board.at(cell) == BLANK);
        let count = blanks.iter_mut().zip(cells).map(|(slot, cell)| *slot = cell as Cell).count();
        Ok(Self {
            grid,
            board: copy,
            blanks: blanks.span_mut(0..count),
            options: *options,
            last: None,
            single: 0,
            multi: 0,
        })
    }

    fn layout(arena: &mut Arena<'a>, grid: Grid) -> (&'a mut [Label], &'a mut [Cell]) {
        (arena.take(grid.cells()), arena.take(grid.cells()))
    }

    /// The board after the moves so far.
    pub fn board(&self) -> &[Label] {
        self.board
    }

    /// The number of moves so far.
    pub fn length(&self, metric: Metric) -> u64 {
        if metric == Metric::Multi { self.multi } else { self.single }
    }

    /// Makes and writes as many of `moves` as fit in `text`. Call it again with the rest: the pieces join as they are.
    ///
    /// It stops before an illegal move. It fails only if it can write nothing, because the first move is illegal or
    /// `text` is shorter than [`Replay::MAX_MOVE_LENGTH`]. A line of tiles is one move only within one `moves`.
    pub fn write(&mut self, moves: &[Move], text: &mut [u8]) -> Result<Written, Error> {
        let mut output = Output::new(text);
        let mut written = Written { moves: 0, bytes: 0 };
        while let Some(rest @ [_, ..]) = moves.get(written.moves..) {
            let slide = self.first_slide(rest).ok_or(Error::IllegalMove).and_then(|slide| {
                if self.single > 0 && !self.options.notation.is_letters() {
                    output.byte(b' ');
                }
                self.spell(slide).write(self.options.notation, &mut output);
                if output.fits() { Ok(slide) } else { Err(Error::BufferTooSmall) }
            });
            match slide {
                Ok(slide) => {
                    self.play(slide);
                    written = Written { moves: written.moves + slide.tiles as usize, bytes: output.length };
                }
                Err(error) if written.moves == 0 => return Err(error),
                Err(_) => break,
            }
        }
        Ok(written)
    }

    /// Makes the moves in `text`, which holds whole moves only. Commas, spaces and `#` comments may stand between them.
    ///
    /// It stops before the first move that is illegal ([`Error::IllegalMove`]), or unreadable or ambiguous
    /// ([`Error::BadText`]). The fault gives its number, counted from 1 in this text.
    pub fn read(&mut self, text: &[u8]) -> Result<(), Fault> {
        let (mut rest, mut line, mut number, mut in_comment) = (text, 1u32, 0, false);
        loop {
            rest = match rest {
                [] => return Ok(()),
                [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..] => {
                    (line, in_comment) = (line.saturating_add(1), false);
                    after
                }
                [first, after @ ..] if in_comment || *first == b'#' => {
                    in_comment = true;
                    after
                }
                [b' ' | b'\t' | b',' | b';' | b'[' | b']' | b'"' | b'\'', after @ ..]
                // A non-breaking space, a full-width one, and a byte order mark.
                | [0xC2, 0xA0, after @ ..]
                | [0xE3, 0x80, 0x80, after @ ..]
                | [0xEF, 0xBB, 0xBF, after @ ..] => after,
                _ => {
                    number += 1;
                    self.read_move(rest, number).map_err(|fault| fault.on_line(line))?
                }
            };
        }
    }

    /// Makes the move that `text` starts with, and returns the text after it.
    fn read_move<'t>(&mut self, text: &'t [u8], number: usize) -> Result<&'t [u8], Fault> {
        let Some((spelling, rest)) = Spelling::read(text, self.options.notation) else {
            let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            let template = "move %: cannot read '$'; a move looks like 7R, 7, R or R2, with the letters U, D, L and R";
            return Err(Fault::new(template, &[number]).quoting(word));
        };
        let refuse = |template| Fault::new(template, &[number]).quoting(text.span(0..text.len() - rest.len()));
        match (spelling.label, self.options.notation.is_letters()) {
            (None, false) => Err(refuse(
                "move %: '$' may be the blank's direction or the tile's; pass --notation blank or --notation tile",
            )),
            (Some(_), true) => Err(refuse(
                "move %: '$' starts with a number; a count follows its letter, and a tile needs --notation slide",
            )),
            _ => match self.slides_spelled(spelling, self.options.metric) {
                (Some(slide), 1) => {
                    self.play(slide);
                    Ok(rest)
                }
                (Some(_), _) => Err(refuse(
                    "move %: '$' fits more than one move; name the tile, its direction and its cell, as in 7R@4 \
                     with --notation slide",
                )),
                (None, _) => Err(refuse(self.why_illegal(spelling)).of_kind(Error::IllegalMove)),
            },
        }
    }

    fn why_illegal(&self, spelling: Spelling) -> &'static str {
        let is_there = |label| (0..self.board.len()).any(|cell| self.label_at(cell as Cell) == Some(label));
        match spelling {
            Spelling { label: Some(label), .. } if !is_there(label) => {
                "move %: '$' names a tile that is not on the board"
            }
            Spelling { cell: Some(_), .. }
                if self.slides_spelled(Spelling { cell: None, ..spelling }, Metric::Multi).1 > 0 =>
            {
                "move %: '$' is illegal: the tile that can move so is not on that cell"
            }
            Spelling { label: None, tiles: Some(1), .. } => {
                "move %: '$' is illegal: no tile is on that side of the blank"
            }
            Spelling { label: None, .. } => "move %: '$' is illegal: too few tiles are on that side of the blank",
            Spelling { direction: None, .. } if self.slides_spelled(spelling, Metric::Multi).1 > 0 => {
                "move %: '$' is illegal: the tile is not beside a blank; to push a line of tiles, pass --metric multi"
            }
            Spelling { direction: None, .. } => "move %: '$' is illegal: the tile is not beside a blank",
            Spelling { tiles: Some(1), .. } => "move %: '$' is illegal: no blank is on that side of the tile",
            _ => "move %: '$' is illegal: no line of so many tiles leads from that tile to a blank",
        }
    }

    /// The label of the tile on a cell, as it is written.
    fn label_at(&self, cell: Cell) -> Option<u32> {
        holds_tile(self.board, cell).then(|| u32::from(self.board.at(cell) - self.options.shift))
    }

    /// The cells of the tiles that can slide towards `blank` in a direction, nearest first.
    fn tiles_behind(&self, blank: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        let behind = move |&cell: &Cell| {
            self.grid.beside(cell, direction.opposite()).filter(|&next| holds_tile(self.board, next))
        };
        core::iter::successors(behind(&blank), behind)
    }

    /// One of the legal slides that a spelling fits, and how many it fits.
    fn slides_spelled(&self, spelling: Spelling, metric: Metric) -> (Option<Slide>, usize) {
        let most = spelling.tiles.unwrap_or(if metric == Metric::Multi { u32::MAX } else { 1 });
        let (mut found, mut count) = (None, 0);
        for &blank in self.blanks.iter() {
            for direction in Direction::ALL.into_iter().filter(|&way| spelling.direction.is_none_or(|only| only == way))
            {
                for (tiles, cell) in (1..=most).zip(self.tiles_behind(blank, direction)) {
                    if spelling.tiles.is_none_or(|only| only == tiles)
                        && spelling.cell.is_none_or(|only| only == cell.into())
                        && (spelling.label.is_none() || spelling.label == self.label_at(cell))
                    {
                        (found, count) = (Some(Slide { blank, direction, tiles }), count + 1);
                    }
                }
            }
        }
        (found, count)
    }

    /// The first move, if it is legal, with those after it that belong to the same move in the metric.
    fn first_slide(&self, moves: &[Move]) -> Option<Slide> {
        let first = *moves.first()?;
        let direction = legal_direction(self.grid, self.board, first)?;
        let line = self
            .tiles_behind(first.target, direction)
            .map(|source| Move { source, target: self.grid.step(source, direction) });
        let tiles =
            if self.options.metric == Metric::Multi { line.zip(moves).take_while(|(a, b)| a == *b).count() } else { 1 };
        Some(Slide { blank: first.target, direction, tiles: tiles as u32 })
    }

    /// The shortest spelling in the notation that fits this slide alone.
    fn spell(&self, slide: Slide) -> Spelling {
        let cell =
            self.tiles_behind(slide.blank, slide.direction).take(slide.tiles as usize).last().unwrap_or_default();
        let label = self.label_at(cell).filter(|_| !self.options.notation.is_letters());
        let directed = Spelling { label, direction: Some(slide.direction), tiles: Some(slide.tiles), cell: None };
        let bare = Spelling { label, ..Spelling::default() };
        let is_clear = |spelling| self.slides_spelled(spelling, self.options.metric).1 == 1;
        if self.options.notation == Notation::Number && is_clear(bare) {
            bare
        } else if self.blanks.len() == 1 || is_clear(directed) {
            directed
        } else {
            Spelling { cell: Some(cell.into()), ..directed }
        }
    }

    fn play(&mut self, slide: Slide) {
        let mut blank = slide.blank;
        for _ in 0..slide.tiles {
            let source = self.grid.step(blank, slide.direction.opposite());
            self.board.exchange(source, blank);
            blank = source;
        }
        if let Some(slot) = self.blanks.iter_mut().find(|cell| **cell == slide.blank) {
            *slot = blank;
        }
        self.single += u64::from(slide.tiles);
        self.multi += u64::from(self.last != Some((slide.blank, slide.direction)));
        self.last = Some((blank, slide.direction));
    }
}
