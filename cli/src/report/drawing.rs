//! A board as a grid.

use super::Report;
use crate::puzzle::Board;
use anstyle::Style;
use std::io::{self, Write};
use taquin_core::{BLANK, Move, WALL};

impl Report {
    /// Draws a board in a form that reads back, with the tiles that `slide` has just moved standing out.
    pub(super) fn draw(&self, out: &mut impl Write, board: &Board, slide: &[Move]) -> io::Result<()> {
        let widest =
            board.cells.iter().filter(|&&label| label != WALL).max().map_or(1, |label| label.to_string().len());
        for (cell, &label) in board.cells.iter().enumerate() {
            let has_moved = slide.iter().any(|step| usize::from(step.target) == cell);
            let style = self.style(if has_moved { Style::new().bold().invert() } else { Style::new() });
            let word = match label {
                BLANK => ".".to_owned(),
                WALL => "=".to_owned(),
                _ => (label - board.shift).to_string(),
            };
            let end = if (cell + 1) % usize::from(board.width) == 0 { "\n" } else { "" };
            write!(out, " {style}{word:>widest$}{style:#}{end}")?;
        }
        Ok(())
    }
}
