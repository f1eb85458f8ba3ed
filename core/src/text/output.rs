//! Writing text into the caller's bytes, without `core::fmt`.

use crate::base::error::Error;
use crate::puzzle::grid::{ANY, Grid, Label, WALL};

/// Text in a fixed buffer. It keeps counting past the buffer's end, to tell the size that is needed.
pub(super) struct Output<'a> {
    buffer: &'a mut [u8],
    pub(super) length: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    pub(super) fn fits(&self) -> bool {
        self.length <= self.buffer.len()
    }

    pub(super) fn byte(&mut self, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(self.length) {
            *slot = byte;
        }
        self.length += 1;
    }

    pub(super) fn number(&mut self, number: u32) {
        let mut digits = [0; 10];
        let mut rest = number;
        let mut used = 0;
        for digit in &mut digits {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
            used += 1;
            if rest == 0 {
                break;
            }
        }
        digits.iter().take(used).rev().for_each(|&digit| self.byte(digit));
    }
}

/// Writes as much of a board's plain form as fits in `text`, and returns its whole length, which is at most 6 bytes
/// a cell and 1 more. [`ANY`] is written as `?`. No NUL or line end is added.
///
/// ```
/// let mut text = [0; 37];
/// let length = taquin_core::text::write_board(3, 2, &[1, 2, 3, 4, 0, taquin_core::WALL], &mut text)?;
/// assert_eq!(&text[..length], b"1 2 3/4 0 =");
/// # Ok::<(), taquin_core::Error>(())
/// ```
pub fn write_board(width: u16, height: u16, board: &[Label], text: &mut [u8]) -> Result<usize, Error> {
    let grid = Grid::new(width, height)?;
    if board.len() != grid.cells() {
        return Err(Error::BadSize);
    }
    let mut output = Output::new(text);
    // Without this slash, a column's first label would be read as a row of packed digits.
    if width == 1 && board.first().is_some_and(|label| (100..ANY).contains(label)) {
        output.byte(b'/');
    }
    for (cell, &label) in board.iter().enumerate() {
        if cell > 0 {
            output.byte(if grid.column(cell as u16) == 0 { b'/' } else { b' ' });
        }
        match label {
            WALL => output.byte(b'='),
            ANY => output.byte(b'?'),
            _ => output.number(label.into()),
        }
    }
    // Without this one, a single row would be read as a flat list of cells.
    if height == 1 {
        output.byte(b'/');
    }
    Ok(output.length)
}
