//! The text of the user's moves.

use super::entry::in_our_words;
use super::source::Source;
use super::stream::read_whole;
use crate::exit::{Failure, Result};
use crate::puzzle::Board;
use std::ffi::OsString;
use taquin_core::text::{Fault, Notation, Replay, ReplayOptions, invert_moves, play_move};
use taquin_core::{Error, Metric, Move};

/// More moves than a 255x255 board needs.
const MOST_EXPECTED: usize = 48 << 20;

/// How far some moves went.
pub struct Replayed {
    /// In the metric.
    pub length: u64,
    pub board: Board,
    /// What was wrong with the move after those.
    pub illegal: Option<String>,
}

impl Replayed {
    pub fn all_legal(self) -> Result<Self> {
        self.illegal.as_ref().map(Failure::bad_input).map_or(Ok(self), Err)
    }
}

/// Some moves, and how to read them.
pub struct Script {
    text: Vec<u8>,
    origin: Origin,
    notation: Notation,
    metric: Metric,
}

enum Origin {
    Own(Source),
    /// The place of the record that has them.
    Record(String),
}

pub fn replay_options(notation: Notation, metric: Metric, shift: u16) -> ReplayOptions {
    let mut options = ReplayOptions::default();
    options.notation = notation;
    options.metric = metric;
    options.shift = shift;
    options
}

impl Script {
    pub fn read(arguments: &[OsString], notation: Notation, metric: Metric) -> Result<Self> {
        let source = Source::joined(arguments, "moves");
        let mut text = Vec::new();
        read_whole(&mut source.open()?, &mut text).map_err(|error| Failure::at(source.name(), error))?;
        Ok(Self { text, origin: Origin::Own(source), notation, metric })
    }

    pub fn of_record(text: Option<&str>, place: String, notation: Notation, metric: Metric) -> Result<Self> {
        let advice = "this board has no moves; pass them after it, or keep both in a spreadsheet or JSON Lines";
        let text = text.ok_or_else(|| Failure::at(&place, advice))?;
        Ok(Self { text: text.into(), origin: Origin::Record(place), notation, metric })
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Own(source) => source.name(),
            Origin::Record(place) => place.clone(),
        }
    }

    fn describe(&self, fault: &Fault) -> String {
        let cause = in_our_words(fault);
        match &self.origin {
            // It may be the name of a file that is missing.
            Origin::Own(source) if fault.error() != Error::IllegalMove && self.text.contains(&b'.') => {
                source.describe(fault.line(), &cause)
            }
            Origin::Own(source) => format!("{}: {cause}", source.place(fault.line())),
            Origin::Record(place) => format!("{place}: {cause}"),
        }
    }

    fn replay(
        &self,
        board: &Board,
        read: impl FnOnce(&mut Replay) -> std::result::Result<(), Fault>,
    ) -> Result<Replayed> {
        let options = replay_options(self.notation, self.metric, board.shift);
        let mut memory = vec![0; Replay::size(board.width, board.height)?];
        let mut replay = Replay::new(&mut memory, board.width, board.height, &board.cells, &options)?;
        let illegal = match read(&mut replay) {
            Ok(()) => None,
            Err(fault) if fault.error() == Error::IllegalMove => Some(self.describe(&fault)),
            Err(fault) => return Err(Failure::bad_input(self.describe(&fault))),
        };
        let board = Board { cells: replay.board().to_vec(), ..*board };
        Ok(Replayed { length: replay.length(self.metric), board, illegal })
    }

    /// The moves, if they are the `[source, target]` pairs that `--json` prints.
    fn pairs(&self) -> Option<Vec<Move>> {
        let pairs: Vec<(u16, u16)> = serde_json::from_slice(&self.text).ok()?;
        Some(pairs.into_iter().map(|(source, target)| Move { source, target }).collect())
    }

    fn play_pairs(&self, mut moves: Vec<Move>, board: &Board) -> (Vec<Move>, Replayed) {
        let mut board = board.clone();
        let first_illegal =
            moves.iter().position(|&step| play_move(board.width, board.height, &mut board.cells, step).is_err());
        moves.truncate(first_illegal.unwrap_or(moves.len()));
        let cause = "is illegal: it slides no tile into a blank beside it";
        let illegal = first_illegal.map(|index| format!("{}: move {} {cause}", self.name(), index + 1));
        let length = slides(&moves, self.metric).count() as u64;
        (moves, Replayed { length, board, illegal })
    }

    pub fn play(&self, board: &Board) -> Result<Replayed> {
        match self.pairs() {
            Some(moves) => Ok(self.play_pairs(moves, board).1),
            None => self.replay(board, |replay| replay.read(&self.text)),
        }
    }

    pub fn undo(&self, goal: &Board) -> Result<Replayed> {
        match self.pairs() {
            Some(mut moves) => {
                invert_moves(&mut moves);
                Ok(self.play_pairs(moves, goal).1)
            }
            None => self.replay(goal, |replay| replay.undo(&self.text)),
        }
    }

    /// The legal moves, a tile at a time, and where they lead.
    pub fn list(&self, board: &Board) -> Result<(Vec<Move>, Replayed)> {
        if let Some(moves) = self.pairs() {
            return Ok(self.play_pairs(moves, board));
        }
        // Only a move with a count has more tiles than bytes, so one reading is nearly always enough.
        let mut count = self.text.len().min(MOST_EXPECTED);
        let mut moves = Vec::new();
        loop {
            moves.try_reserve_exact(count.saturating_sub(moves.len())).map_err(|_| Error::MemoryTooSmall)?;
            moves.resize(count, Move::default());
            let end = self.replay(board, |replay| {
                let read = replay.read_moves(&self.text, &mut moves);
                count = replay.length(Metric::Single) as usize;
                read.map(drop)
            })?;
            if count <= moves.len() {
                moves.truncate(count);
                moves.shrink_to_fit();
                return Ok((moves, end));
            }
        }
    }
}

/// Divides single-tile moves into the moves of the metric.
pub fn slides(moves: &[Move], metric: Metric) -> impl Iterator<Item = &[Move]> {
    let stride = |step: &Move| step.source.wrapping_sub(step.target);
    let is_one_line = move |first: &Move, next: &Move| next.target == first.source && stride(next) == stride(first);
    moves.chunk_by(move |first, next| metric == Metric::Multi && is_one_line(first, next))
}
