//! Reads boards from arguments, files and standard input.

// `stream` tells a source's format. `table` and `json` take records apart, `record` picks each one's board, and all
// text of boards goes to the core's reader.
mod json;
mod record;
mod source;
mod stream;
mod table;

pub use source::Source;
pub use stream::read_whole;

use crate::args::{FileFlags, PuzzleFlags};
use crate::exit::{Failure, Result};
use crate::puzzle::{Board, OwnedPuzzle};
use serde_json::Value;
use std::ops::ControlFlow;
use stream::Stream;
use taquin_core::text::{Fault, ReaderOptions, Remedy, check_goal, keep_only};
use taquin_core::{ANY, Goal, Label};

/// What the flags say about the boards to come.
pub struct Rules {
    size: Option<(u16, u16)>,
    blank: Option<String>,
    positions: bool,
    goal: GoalRule,
    only: Option<String>,
    column: Option<String>,
    lists_skipped: bool,
}

enum GoalRule {
    Named(Goal),
    Full(Board, OwnedPuzzle),
    Partial(Board),
}

/// What a text holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Boards,
    Goal,
}

/// A board as it was read.
pub struct Problem {
    pub board: Board,
    /// Its own goal, which stands over `--goal`.
    pub goal: Option<Board>,
    /// A gap in its labels.
    pub missing: Option<Label>,
}

/// A board, or what was wrong with what stood in its place.
pub struct Entry {
    /// The line that it, or its record, starts on.
    pub line: u32,
    /// Its record's id or name.
    pub id: Option<Value>,
    pub problem: Result<Problem>,
}

impl Entry {
    /// About the bytes that it holds on the heap.
    pub fn size(&self) -> usize {
        let cells = |problem: &Problem| 2 * problem.board.cells.len() * (1 + usize::from(problem.goal.is_some()));
        self.problem.as_ref().map_or_else(|failure| failure.message.len(), cells)
            + self.id.as_ref().and_then(Value::as_str).map_or(0, str::len)
    }
}

/// What reading gives its caller.
pub enum Event {
    Entry(Entry),
    /// So many more lines were titles or notes.
    Skipped(u32),
    /// All that has come is used up, and the next read may block.
    Drained,
}

/// A fault's message, with the flag that settles it.
pub fn in_our_words(fault: &Fault) -> String {
    let advice = match fault.remedy() {
        Some(Remedy::Size) => "; or pass --size WxH",
        Some(Remedy::GoalBoard) => "; for identical tiles, pass --goal",
        Some(Remedy::Blank) => "; if the blank has another name, pass it as --blank",
        Some(Remedy::LetterNotation) => "; pass --notation blank or --notation tile",
        Some(Remedy::SlideNotation) => "; a tile's label needs --notation slide",
        Some(Remedy::MultiMetric) => "; to push a line of tiles, pass --metric multi",
        Some(Remedy::Positions) => "; pass --positions, or put # before the caption",
        Some(Remedy::SeparateGoal) => "; or take it out and pass it as --goal",
        _ => "",
    };
    format!("{fault}{advice}")
}

impl Rules {
    pub fn new(flags: &PuzzleFlags) -> Result<Self> {
        let rules = Self {
            size: flags.size,
            blank: flags.blank.clone(),
            positions: flags.positions,
            goal: GoalRule::Named(Goal::Default),
            only: flags.only.clone(),
            column: None,
            lists_skipped: false,
        };
        let Some(text) = &flags.goal else { return Ok(rules) };
        if let Some(goal) = text.to_str().and_then(Goal::from_name) {
            return Ok(Self { goal: GoalRule::Named(goal), ..rules });
        }
        let source = Source::new(text, "--goal");
        if source.is_word() {
            let cause = "there is no such goal or file; name blank-last, blank-first, blank-ends, snail or snake, \
                         or give a board";
            return Err(Failure::at(format_args!("--goal {}", text.display()), cause));
        }
        let goal = match rules.only_entry(&source, Wanted::Goal)?.problem?.board {
            goal if goal.is_partial => GoalRule::Partial(goal),
            goal => OwnedPuzzle::of(&goal).map(|puzzle| GoalRule::Full(goal, puzzle))?,
        };
        Ok(Self { goal, ..rules })
    }

    pub fn for_files(self, flags: &FileFlags) -> Self {
        Self { column: flags.column.clone(), lists_skipped: flags.skipped, ..self }
    }

    pub fn lists_skipped(&self) -> bool {
        self.lists_skipped
    }

    /// The user's word for the blank.
    pub fn blank(&self) -> Option<&str> {
        self.blank.as_deref()
    }

    /// The goal of a board that these rules have read, after `--only`. The board suits it.
    pub fn goal_of(&self, Problem { board, goal, .. }: &Problem) -> Result<Board> {
        self.with_only(match (goal, &self.goal) {
            (Some(goal), _) | (None, GoalRule::Full(goal, _)) => goal.clone(),
            (None, GoalRule::Named(goal)) => board.arranged(*goal)?,
            (None, GoalRule::Partial(goal)) => {
                if goal.shift > board.shift {
                    return Err(Failure::bad_input("the goal has tile 0 but the board does not"));
                }
                let raise = |&label| if (1..ANY).contains(&label) { label + board.shift - goal.shift } else { label };
                let cells: Vec<_> = goal.cells.iter().map(raise).collect();
                check_goal(board.width, board.height, &board.cells, &cells, board.shift, &mut vec![0; 2 * cells.len()])
                    .map_err(|fault| Failure::bad_input(in_our_words(&fault)))?;
                Board { cells, shift: board.shift, ..*goal }
            }
        })
    }

    /// The goal after `--only`, for a command that has no board.
    pub fn lone_goal(&self) -> Result<Board> {
        self.with_only(if let GoalRule::Partial(goal) = &self.goal { goal.clone() } else { self.solved_board()? })
    }

    /// A board that is the goal, with every tile, for a command that has no board.
    pub fn solved_board(&self) -> Result<Board> {
        match (&self.goal, self.size) {
            (GoalRule::Full(goal, _) | GoalRule::Partial(goal), _) => Ok(goal.completed()),
            (GoalRule::Named(goal), Some((width, height))) => {
                let mut cells = vec![0; usize::from(width) * usize::from(height)];
                goal.standard(width, height, &mut cells)?;
                Ok(Board { width, height, cells, shift: 0, is_partial: false })
            }
            (GoalRule::Named(_), None) => {
                Err(Failure::bad_input("which puzzle? pass --size, as in --size 4x4, or a board as --goal"))
            }
        }
    }

    fn with_only(&self, mut goal: Board) -> Result<Board> {
        let Some(list) = &self.only else { return Ok(goal) };
        if !goal.is_partial && goal.cells.contains(&ANY) {
            return Err(Failure::at("--only", format_args!("a label must be below {ANY}")));
        }
        let mut scratch = vec![0; 2 * goal.cells.len()];
        keep_only(&mut goal.cells, list.as_bytes(), goal.shift, &mut scratch)
            .map_err(|fault| Failure::at("--only", in_our_words(&fault)))?;
        Ok(Board { is_partial: goal.cells.contains(&ANY), ..goal })
    }

    /// The board of a source that must have exactly one.
    pub fn one_entry(&self, source: &Source) -> Result<Entry> {
        self.only_entry(source, Wanted::Boards)
    }

    fn only_entry(&self, source: &Source, wanted: Wanted) -> Result<Entry> {
        let mut entries = Vec::new();
        let mut take = |event| {
            if let Event::Entry(entry) = event {
                entries.push(entry);
            }
            if entries.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = Stream::read(self, source, wanted, &mut take);
        let line = entries.last().map_or(1, |entry| entry.line);
        entries.iter().try_for_each(|entry| entry.problem.as_ref().map(drop).map_err(Failure::clone))?;
        let only = entries.pop().filter(|_| entries.is_empty());
        only.ok_or_else(|| Failure::at(source.place(line), "only one board is wanted here"))
    }

    /// Hands each board of a source to `take` as soon as it is read, until `take` breaks.
    pub fn read(&self, source: &Source, take: &mut dyn FnMut(Event) -> ControlFlow<()>) -> ControlFlow<()> {
        Stream::read(self, source, Wanted::Boards, take)
    }

    fn reader_options(&self, wanted: Wanted) -> ReaderOptions<'_> {
        let mut options = ReaderOptions::default();
        (options.size, options.blank) = (self.size, self.blank().unwrap_or("").as_bytes());
        options.partial = wanted == Wanted::Goal;
        (options.own_goals, options.positions) = (!options.partial, self.positions && !options.partial);
        match &self.goal {
            GoalRule::Named(_) => {}
            GoalRule::Full(_, puzzle) => options.puzzle = Some(puzzle.get()),
            GoalRule::Partial(goal) => (options.size, options.repeats) = (Some((goal.width, goal.height)), true),
        }
        options
    }
}
