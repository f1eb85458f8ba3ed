//! Lists every board at one distance.
//!
//! A walk does that in any memory, but passes all the nearer boards too. If memory holds a chart of the whole puzzle,
//! the solver makes one as soon as its searches have cost as much, and the boards are then read from that. So there a
//! first walk only scouts: it ends by itself, or is overtaken by the chart.

use super::notes::{Lengths, Notes};
use super::probe::{Prober, Reply};
use super::walk::{Order, Walk};
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::graph::Graph;
use crate::puzzle::Puzzle;
use crate::puzzle::grid::Label;

#[derive(Clone, Copy)]
enum Source {
    Scouting,
    Walk,
    /// This many of its boards have been read.
    Chart {
        read: u32,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) distance: u32,
    source: Source,
    walk: Walk,
    /// The most moves that any board needs, once the level has turned out to be empty.
    pub(crate) greatest: Option<u32>,
}

impl Level {
    pub(crate) fn new(distance: u32) -> Self {
        Self { distance, source: Source::Scouting, walk: Walk::new(distance, Order::Canonical), greatest: None }
    }

    pub(super) fn lengths(&self, puzzle: &Puzzle) -> Lengths {
        Walk::lengths(puzzle, self.distance)
    }

    pub(super) fn run(&mut self, notes: &mut Notes, prober: &mut Prober) -> Result<Reply, Error> {
        loop {
            let graph = prober.solver.graph().filter(|graph| graph.can_chart());
            match (self.source, graph) {
                (Source::Scouting, Some(graph)) if graph.greatest().is_some() => {
                    *prober.is_probing = false;
                    self.source = Source::Chart { read: 0 };
                }
                (Source::Scouting, Some(_)) => match self.walk.step(notes, prober)? {
                    None | Some(Reply::Board { .. }) => {}
                    Some(Reply::END) if self.walk.deepest() == self.distance => self.start_walk(),
                    Some(reply) => return Ok(self.note_end(reply)),
                },
                (Source::Chart { read }, Some(graph)) => {
                    return self.read_chart(read, graph, notes.position.board, prober.budget);
                }
                (Source::Scouting | Source::Chart { .. }, None) => {
                    *prober.is_probing = false;
                    self.start_walk();
                }
                (Source::Walk, _) => return self.walk.run(notes, prober).map(|reply| self.note_end(reply)),
            }
        }
    }

    fn start_walk(&mut self) {
        self.source = Source::Walk;
        self.walk = Walk::new(self.distance, Order::Canonical);
    }

    fn note_end(&mut self, reply: Reply) -> Reply {
        if reply == Reply::END && self.walk.deepest() < self.distance {
            self.greatest = Some(self.walk.deepest());
        }
        reply
    }

    fn read_chart(
        &mut self,
        read: u32,
        graph: &mut Graph,
        board: &mut [Label],
        budget: &mut Budget,
    ) -> Result<Reply, Error> {
        // A new solver makes the chart again, with the same numbers.
        if graph.chart(budget)? == Progress::Paused {
            return Ok(Reply::PAUSED);
        }
        self.greatest = graph.greatest().filter(|&greatest| greatest < self.distance);
        let level = if self.greatest.is_some() { 0..0 } else { graph.level(self.distance) };
        let Some(number) = level.into_iter().nth(read as usize) else { return Ok(Reply::END) };
        graph.write_board(number, board);
        budget.spend(board.len());
        self.source = Source::Chart { read: read + 1 };
        Ok(Reply::Board { distance: self.distance })
    }
}
