//! An answer in words.

use super::Report;
use crate::input::{replay_options, slides};
use crate::puzzle::Board;
use crate::search::{Answer, List, Status};
use crate::units::count;
use anstyle::AnsiColor;
use std::io::{self, Write};
use taquin_core::Move;
use taquin_core::text::Replay;

/// A replay of up to so many bytes, which is enough for a 5x5, lies on the stack.
const SMALL_REPLAY: usize = 256;

impl Report {
    pub(super) fn plain(
        &self,
        out: &mut impl Write,
        board: &Board,
        answer: &Answer,
        hints: Option<&[Move]>,
    ) -> io::Result<()> {
        self.headline(out, answer)?;
        match (hints, &answer.list) {
            _ if answer.moves.is_empty() => writeln!(out),
            (Some(hints), list) => {
                let is_complete = list.as_ref().is_some_and(|list| list.is_complete);
                out.write_all(if is_complete { b"; play " } else { b"; the best known is to play " })?;
                self.next_moves(out, board, hints)?;
                writeln!(out)
            }
            (None, Some(list)) if !list.entries.is_empty() => self.solutions(out, board, list),
            (None, list) => {
                out.write_all(if list.is_some() { b"; no time was left to list others: " } else { b": " })?;
                self.solution(out, board, &answer.moves)
            }
        }
    }

    fn headline(&self, out: &mut impl Write, answer: &Answer) -> io::Result<()> {
        // The usual headline of a batch is written directly, since formatting it takes long beside an easy board.
        if let Some(length @ 2..) = answer.length.filter(|_| answer.is_optimal() && !self.has_colour) {
            out.write_all(itoa::Buffer::new().format(length).as_bytes())?;
            return out.write_all(b" moves, shortest");
        }
        let colour = match answer.status {
            Status::Solved if answer.is_optimal() => AnsiColor::Green,
            Status::Solved | Status::OverLimit => AnsiColor::Yellow,
            Status::Unsolvable | Status::Timeout => AnsiColor::Red,
        };
        let style = self.style(colour.on_default().bold());
        let length = count(answer.length.unwrap_or(0), "move");
        let least = count(answer.lower_bound, "move");
        match answer.status {
            Status::Solved if answer.is_optimal() => write!(out, "{style}{length}{style:#}, shortest"),
            Status::Solved => {
                write!(out, "{style}{length}{style:#}, not proved shortest (at least {})", answer.lower_bound)
            }
            Status::OverLimit => write!(out, "{style}over the limit{style:#}: it needs at least {least}"),
            Status::Timeout => write!(out, "{style}timeout{style:#}: no solution was found; it needs at least {least}"),
            Status::Unsolvable => {
                write!(out, "{style}unsolvable{style:#}")?;
                let mut before = ", but it can reach";
                answer.reachable.iter().try_for_each(|goal| {
                    write!(out, "{} --goal {}", std::mem::replace(&mut before, " or"), goal.name())
                })
            }
        }
    }

    pub(super) fn next_moves(&self, out: &mut impl Write, board: &Board, hints: &[Move]) -> io::Result<()> {
        let mut before = "";
        for &Move { source, target } in hints {
            out.write_all(std::mem::replace(&mut before, " or ").as_bytes())?;
            let stride = if source.abs_diff(target) < board.width { 1 } else { board.width };
            let cell = |tiles: u16| if source > target { target + tiles * stride } else { target - tiles * stride };
            let steps = (0..source.abs_diff(target) / stride)
                .map(|tiles| Move { source: cell(tiles + 1), target: cell(tiles) });
            self.moves(out, board, &steps.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn solutions(&self, out: &mut impl Write, board: &Board, list: &List) -> io::Result<()> {
        let solutions = count(list.entries.len(), "solution");
        writeln!(out, "; {solutions}{}:", if list.is_complete { "" } else { ", and there may be more" })?;
        list.entries.iter().try_for_each(|moves| self.solution(out, board, moves))
    }

    fn solution(&self, out: &mut impl Write, board: &Board, moves: &[Move]) -> io::Result<()> {
        self.moves(out, board, moves)?;
        writeln!(out)?;
        if !self.steps {
            return Ok(());
        }
        writeln!(out)?;
        self.draw(out, board, &[])?;
        let mut board = board.clone();
        for (slide, number) in slides(moves, self.metric).zip(1..) {
            write!(out, "\n{number}. ")?;
            self.moves(out, &board, slide)?;
            writeln!(out)?;
            slide.iter().for_each(|step| board.cells.swap(step.source.into(), step.target.into()));
            self.draw(out, &board, slide)?;
        }
        Ok(())
    }

    /// Writes moves in the notation.
    pub fn moves(&self, out: &mut impl Write, board: &Board, mut moves: &[Move]) -> io::Result<()> {
        let &Board { width, height, shift, .. } = board;
        let options = replay_options(self.notation.unwrap_or_default(), self.metric, shift);
        let size = Replay::size(width, height).map_err(io::Error::other)?;
        let mut small = [0; SMALL_REPLAY];
        let mut large = vec![0; if size > SMALL_REPLAY { size } else { 0 }];
        let memory = small.get_mut(..size).unwrap_or(&mut large);
        let mut replay = Replay::new(memory, width, height, &board.cells, &options).map_err(io::Error::other)?;
        let mut text = [0; 512];
        while !moves.is_empty() {
            let written = replay.write(moves, &mut text).map_err(io::Error::other)?;
            out.write_all(&text[..written.bytes])?;
            moves = &moves[written.moves..];
        }
        Ok(())
    }
}
