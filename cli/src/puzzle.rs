//! Boards and puzzles that own their memory.

use crate::exit::{Failure, Result};
use self_cell::{MutBorrow, self_cell};
use std::fmt::{self, Display};
use taquin_core::text::write_board;
use taquin_core::{Error, Goal, Label, Puzzle};

/// A board or a goal.
#[derive(Clone)]
pub struct Board {
    pub width: u16,
    pub height: u16,
    pub cells: Vec<Label>,
    /// What was added to the labels that the user wrote, to keep 0 for the blank.
    pub shift: u16,
}

impl Board {
    /// The named goal that has this board's walls, tiles and blanks.
    pub fn arranged(&self, goal: Goal) -> Result<Self> {
        let mut arranged = self.clone();
        match goal.arrange(self.width, self.height, &self.cells, &mut arranged.cells) {
            Ok(()) => Ok(arranged),
            Err(Error::BadArgument) => Err(Failure::at(goal.name(), "this goal needs a board with two or more blanks")),
            Err(error) => Err(error.into()),
        }
    }

    /// The plain form, in the user's labels. `blank` is their word for the blank, if they gave one.
    pub fn plain(&self, blank: Option<&str>) -> String {
        let mut text = vec![0; 6 * self.cells.len() + 1];
        let length = write_board(self.width, self.height, &self.cells, &mut text).unwrap_or(0);
        let text = String::from_utf8_lossy(&text[..length]);
        let Some(blank) = blank else { return text.into_owned() };
        let relabel = |piece: &str| {
            let (word, separator) = piece.split_at(piece.trim_end_matches([' ', '/']).len());
            match word.parse::<Label>() {
                Ok(0) => format!("{blank}{separator}"),
                Ok(label) => format!("{}{separator}", label - self.shift),
                Err(_) => piece.to_owned(),
            }
        };
        text.split_inclusive([' ', '/']).map(relabel).collect()
    }
}

impl Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.plain((self.shift > 0).then_some("_")))
    }
}

self_cell!(
    /// A puzzle with its memory.
    pub struct OwnedPuzzle {
        owner: MutBorrow<Vec<u8>>,
        #[covariant]
        dependent: Puzzle,
    }
);

impl OwnedPuzzle {
    pub fn of(goal: &Board) -> Result<Self> {
        let memory = MutBorrow::new(vec![0; Puzzle::size(goal.width, goal.height)?]);
        Ok(Self::try_new(memory, |memory| Puzzle::new(memory.borrow_mut(), goal.width, goal.height, &goal.cells))?)
    }

    pub fn get(&self) -> Puzzle<'_> {
        *self.borrow_dependent()
    }

    pub fn has_goal(&self, goal: &Board) -> bool {
        self.get().width() == goal.width && self.get().goal() == goal.cells
    }
}
