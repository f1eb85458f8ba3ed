//! Boards and moves as text.
//!
//! A [`Reader`] reads boards as people write them, and [`write_board`] writes the plain form. A [`Replay`] writes and
//! checks moves. Whatever is wrong or ambiguous is a [`Fault`], with a message for the user.

// Reading goes one way: bytes → `symbol` → `lexer` (`word`, `remark`, `line`) → `sheet` → `block` (which rows make a board)
// → `shape` → `labels`. `reader` drives it.
mod block;
mod fault;
mod labels;
mod lexer;
mod line;
mod notation;
mod output;
mod reader;
mod remark;
mod replay;
mod shape;
mod sheet;
mod symbol;
mod word;

pub use fault::Fault;
pub use labels::check_board;
pub use notation::Notation;
pub use output::write_board;
pub use reader::{Board, Reader, ReaderOptions};
pub use replay::{Replay, ReplayOptions, Written, play_move};
