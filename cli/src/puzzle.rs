//! Boards and puzzles that own their memory.

use crate::exit::{Failure, Result};
use self_cell::{MutBorrow, self_cell};
use std::fmt::{self, Display};
use taquin_core::text::{Fault, check_goal, shift_goal, write_board};
use taquin_core::{ANY, Error, Goal, Label, Puzzle, fill_goal};

/// A board or a goal.
#[derive(Clone)]
pub struct Board {
    pub width: u16,
    pub height: u16,
    pub cells: Vec<Label>,
    /// What was added to the labels that the user wrote, to keep 0 for the blank.
    pub shift: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature(u16, u16, u64);

impl Board {
    /// Whether it is a goal with `?`.
    pub fn is_partial(&self) -> bool {
        self.cells.contains(&ANY)
    }

    /// The named goal that has this board's walls, tiles and blanks.
    pub fn arranged(&self, goal: Goal) -> Result<Self> {
        let mut arranged = self.clone();
        match goal.arrange(self.width, self.height, &self.cells, &mut arranged.cells) {
            Ok(()) => Ok(arranged),
            Err(Error::BadArgument) => Err(Failure::at(goal.name(), "this goal needs a board with two or more blanks")),
            Err(error) => Err(error.into()),
        }
    }

    /// This goal with the board's shift, if the board has the tiles that it names.
    pub fn suited_to(mut self, board: &Self) -> std::result::Result<Self, Fault> {
        shift_goal(&mut self.cells, self.shift, board.shift)?;
        let mut scratch = vec![0; 2 * board.cells.len()];
        check_goal(board.width, board.height, &board.cells, &self.cells, board.shift, &mut scratch)?;
        Ok(Self { shift: board.shift, ..self })
    }

    /// Its size and its set of labels, if they are small and all differ. Boards that share these share a named goal.
    pub fn signature(&self) -> Option<Signature> {
        let add = |set: u64, &label: &Label| (label < 64 && set >> label & 1 == 0).then(|| set | 1 << label);
        Some(Signature(self.width, self.shift, self.cells.iter().try_fold(0, add)?))
    }

    /// Whether a board is this goal, wherever the goal names anything.
    pub fn is_reached_by(&self, board: &[Label]) -> bool {
        self.cells.iter().zip(board).all(|(&wanted, &label)| wanted == label || wanted == ANY)
    }

    /// A board that is this goal. Its `?` get the lowest labels that are free, and the last a blank if it has none.
    pub fn completed(&self) -> Result<Self> {
        let mut board = self.clone();
        fill_goal(&self.cells, &mut board.cells)?;
        Ok(board)
    }

    /// The plain form, in the user's labels. `blank` is their word for the blank, if they gave one.
    pub fn plain(&self, blank: Option<&str>) -> String {
        let mut text = vec![0; 6 * self.cells.len() + 1];
        let length =
            write_board(self.width, self.height, &self.cells, &mut text).expect("a board has its size's cells");
        let text = str::from_utf8(&text[..length]).expect("the plain form is ASCII");
        let Some(blank) = blank else { return text.to_owned() };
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
        if goal.is_partial() {
            return Err(Failure::bad_input("this needs a goal that names every tile, without ? or --only"));
        }
        let memory = MutBorrow::new(vec![0; Puzzle::size(goal.width, goal.height)?]);
        Ok(Self::try_new(memory, |memory| Puzzle::new(memory.borrow_mut(), goal.width, goal.height, &goal.cells))?)
    }

    pub fn get(&self) -> Puzzle<'_> {
        *self.borrow_dependent()
    }
}
