//! Boards and moves as text.
//!
//! A [`Reader`] reads boards as people write them, and [`write_board`] writes the plain form. A [`Replay`] writes and
//! checks moves. Whatever is wrong or ambiguous is a [`Fault`], with a message for the user.

// Reading goes one way: bytes → `symbol` → `lexer` (`word`, `caption`, `comment`, `notes`, `line`) → `sheet` → `block`
// (which rows make a board) → `shape` → `labels`. `reader` drives it, and gives no board that `remarks` puts in doubt.
mod block;
mod caption;
mod comment;
mod fault;
mod labels;
mod lexer;
mod line;
mod notation;
mod notes;
mod only;
mod output;
mod reader;
mod remarks;
mod replay;
mod shape;
mod sheet;
mod slides;
mod symbol;
mod vocabulary;
mod word;

pub use fault::{Fault, Remedy};
pub use labels::{check_board, check_goal, shift_goal};
pub use notation::Notation;
pub use only::keep_only;
pub use output::write_board;
pub use reader::{Board, Reader, ReaderOptions};
pub use remarks::Remarks;
pub use replay::{Replay, ReplayOptions, Written, invert_moves, play_move};
pub use vocabulary::Role;
