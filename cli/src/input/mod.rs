//! Reads boards from arguments, files and standard input.

mod source;

pub use source::Source;

use crate::args::PuzzleFlags;
use crate::exit::{Failure, Result};
use crate::puzzle::{Board, OwnedPuzzle};
use std::io::{ErrorKind, Read};
use std::ops::ControlFlow;
use taquin_core::text::{self, Fault, Reader, ReaderOptions};
use taquin_core::{Error, Goal};

/// What the flags say about the boards to come.
pub struct Rules {
    size: Option<(u16, u16)>,
    blank: Option<String>,
    goal: GoalRule,
}

enum GoalRule {
    Named(Goal),
    Given(Board, OwnedPuzzle),
}

/// A board and the line that it starts on, or the message for what stood there.
pub type Entry = std::result::Result<(Board, u32), String>;

/// What reading gives its caller.
pub enum Event {
    Entry(Entry),
    /// All that has come is used up, and the next read may block.
    Drained,
}

impl Rules {
    pub fn new(flags: &PuzzleFlags) -> Result<Self> {
        let mut rules = Self { size: flags.size, blank: flags.blank.clone(), goal: GoalRule::Named(Goal::Default) };
        let Some(text) = &flags.goal else { return Ok(rules) };
        if let Some(goal) = text.to_str().and_then(Goal::from_name) {
            return Ok(Self { goal: GoalRule::Named(goal), ..rules });
        }
        let source = Source::new(text, "--goal");
        if source.is_word() {
            let cause =
                "there is no such goal or file; name blank-last, blank-first, blank-ends or snail, or give a board";
            return Err(Failure::at(format_args!("--goal {}", text.display()), cause));
        }
        let goal = rules.only_board(&source, true)?;
        let puzzle = OwnedPuzzle::of(&goal)?;
        rules.goal = GoalRule::Given(goal, puzzle);
        Ok(rules)
    }

    /// The user's word for the blank.
    pub fn blank(&self) -> Option<&str> {
        self.blank.as_deref()
    }

    /// The goal of a board that these rules have read.
    pub fn goal_of(&self, board: &Board) -> Result<Board> {
        match &self.goal {
            GoalRule::Named(goal) => board.arranged(*goal),
            GoalRule::Given(goal, _) => Ok(goal.clone()),
        }
    }

    /// The goal, for a command that has no board.
    pub fn lone_goal(&self) -> Result<Board> {
        match (&self.goal, self.size) {
            (GoalRule::Given(goal, _), _) => Ok(goal.clone()),
            (GoalRule::Named(goal), Some((width, height))) => {
                let mut cells = vec![0; usize::from(width) * usize::from(height)];
                goal.standard(width, height, &mut cells)?;
                Ok(Board { width, height, cells, shift: 0 })
            }
            (GoalRule::Named(_), None) => {
                Err(Failure::bad_input("which puzzle? pass --size, as in --size 4x4, or a board as --goal"))
            }
        }
    }

    /// The board of a source that must have exactly one.
    pub fn one_board(&self, source: &Source) -> Result<Board> {
        self.only_board(source, false)
    }

    fn only_board(&self, source: &Source, repeats: bool) -> Result<Board> {
        let mut entries = Vec::new();
        let _ = self.stream(source, repeats, &mut |event| {
            if let Event::Entry(entry) = event {
                entries.push(entry);
            }
            if entries.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let mut boards = entries.into_iter().collect::<std::result::Result<Vec<_>, _>>().map_err(Failure::bad_input)?;
        match (boards.pop(), boards.is_empty()) {
            (Some((board, _)), true) => Ok(board),
            (last, _) => {
                Err(Failure::at(source.place(last.map_or(1, |(_, line)| line)), "only one board is wanted here"))
            }
        }
    }

    /// Hands each board of a source to `take` as soon as it is read, until `take` breaks.
    pub fn read(&self, source: &Source, take: &mut dyn FnMut(Event) -> ControlFlow<()>) -> ControlFlow<()> {
        self.stream(source, false, take)
    }

    fn stream(
        &self,
        source: &Source,
        repeats: bool,
        take: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut options = ReaderOptions::default();
        (options.size, options.repeats, options.blank) = (self.size, repeats, self.blank().unwrap_or("").as_bytes());
        if let GoalRule::Given(_, puzzle) = &self.goal {
            options.puzzle = Some(puzzle.get());
        }
        let mut memory = vec![0; Reader::size(Reader::MAX_CELLS).unwrap_or(0)];
        let reader = Reader::new(&mut memory, Reader::MAX_CELLS, &options).map_err(|error| match error {
            Error::BadArgument => Failure::at("--blank", "write one short word, such as -1, 16 or x"),
            _ => error.into(),
        });
        let may_wait = source.may_wait();
        if may_wait {
            take(Event::Drained)?;
        }
        let (mut reader, mut bytes) = match reader.and_then(|reader| Ok((reader, source.open()?))) {
            Ok(opened) => opened,
            Err(failure) => return take(Event::Entry(Err(failure.message))),
        };
        let mut buffer = vec![0; 1 << 16];
        loop {
            let mut text = match bytes.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return take(Event::Entry(Err(Failure::at(source.name(), error).message))),
            };
            while let Some(found) = reader.read(&mut text) {
                take(entry(source, found))?;
            }
            if may_wait {
                take(Event::Drained)?;
            }
        }
        while let Some(found) = reader.finish() {
            take(entry(source, found))?;
        }
        ControlFlow::Continue(())
    }
}

fn entry(source: &Source, found: std::result::Result<text::Board, Fault>) -> Event {
    Event::Entry(match found {
        Ok(text::Board { width, height, cells, shift, line, .. }) => {
            Ok((Board { width, height, cells: cells.to_vec(), shift }, line))
        }
        Err(fault) => Err(source.describe(&fault)),
    })
}
