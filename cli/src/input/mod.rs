//! Reads boards from arguments, files and standard input.

// `format` tells a source's format. `table` and `json` take records apart, `record` picks each one's fields, and
// `stream` passes all text of boards to the core's reader.
mod assumed;
mod entry;
mod format;
mod header;
mod json;
mod record;
mod script;
mod source;
mod stream;
mod table;

pub use entry::{Entry, Event, Problem};
pub use script::{Replayed, Script, replay_options, slides};
pub use source::Source;

use crate::args::{FileFlags, PuzzleFlags};
use crate::exit::{Failure, Result};
use crate::puzzle::{Board, OwnedPuzzle};
use assumed::Assumed;
use entry::in_our_words;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use stream::{RecordFlags, Stop, Stream};
use taquin_core::Goal;
use taquin_core::text::{Notation, ReaderOptions, keep_only};

/// What the flags say about the boards to come.
pub struct Rules {
    blank: Option<String>,
    positions: bool,
    pairs: bool,
    ignore_unused: bool,
    goal: GoalRule,
    only: Option<String>,
    records: RecordFlags,
    assumed: Mutex<Assumed>,
}

enum GoalRule {
    /// There is no `--goal`.
    Default,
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

impl Rules {
    pub fn new(flags: &PuzzleFlags) -> Result<Self> {
        let rules = Self {
            blank: flags.blank.clone(),
            positions: flags.positions,
            pairs: false,
            ignore_unused: flags.ignore_unused,
            goal: GoalRule::Default,
            only: flags.only.clone(),
            records: RecordFlags { size: flags.size, ..RecordFlags::default() },
            assumed: Mutex::default(),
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
            goal if goal.is_partial() => GoalRule::Partial(goal),
            goal => OwnedPuzzle::of(&goal).map(|puzzle| GoalRule::Full(goal, puzzle))?,
        };
        Ok(Self { goal, ..rules })
    }

    pub fn for_files(mut self, flags: &FileFlags) -> Self {
        self.pairs = flags.pairs;
        self.records.column = flags.column.clone();
        self.records.goal_column = flags.goal_column.clone();
        self.records.header = (flags.header || flags.no_header).then_some(flags.header);
        self.records.lists_skipped = flags.skipped;
        self
    }

    /// Makes each record give its moves too.
    pub fn with_moves(mut self, notation: Notation, column: Option<String>) -> Self {
        self.records.moves = Some(notation);
        self.records.moves_column = column;
        self
    }

    pub fn lists_skipped(&self) -> bool {
        self.records.lists_skipped
    }

    /// The end of a summary, which names the goal of the boards that were given none.
    pub fn assumed_goal(&self) -> String {
        self.assumed().words(self.records.moves.is_none())
    }

    fn assumed(&self) -> MutexGuard<'_, Assumed> {
        self.assumed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The user's word for the blank.
    pub fn blank(&self) -> Option<&str> {
        self.blank.as_deref()
    }

    /// The goal of a board that these rules have read, after `--only`. The board suits it.
    pub fn goal_of(&self, Problem { board, goal, .. }: &Problem) -> Result<Board> {
        self.with_only(match (goal, &self.goal) {
            (Some(goal), _) | (None, GoalRule::Full(goal, _)) => goal.clone(),
            (None, GoalRule::Default) => board.arranged(Goal::Default)?,
            (None, GoalRule::Named(goal)) => board.arranged(*goal)?,
            (None, GoalRule::Partial(goal)) => {
                goal.clone().suited_to(board).map_err(|fault| Failure::bad_input(in_our_words(&fault)))?
            }
        })
    }

    /// The goal after `--only`, for a command that has no board.
    pub fn lone_goal(&self) -> Result<Board> {
        self.with_only(if let GoalRule::Partial(goal) = &self.goal { goal.clone() } else { self.solved_board()? })
    }

    /// A board that is the goal, with every tile, for a command that has no board.
    pub fn solved_board(&self) -> Result<Board> {
        let goal = match &self.goal {
            GoalRule::Full(goal, _) | GoalRule::Partial(goal) => return goal.completed(),
            GoalRule::Named(goal) => *goal,
            GoalRule::Default => Goal::Default,
        };
        let advice = "which puzzle? pass --size, as in --size 4x4, or a board as --goal";
        let (width, height) = self.records.size.ok_or_else(|| Failure::bad_input(advice))?;
        let mut cells = vec![0; usize::from(width) * usize::from(height)];
        goal.standard(width, height, &mut cells)?;
        Ok(Board { width, height, cells, shift: 0 })
    }

    fn with_only(&self, mut goal: Board) -> Result<Board> {
        let Some(list) = &self.only else { return Ok(goal) };
        let mut scratch = vec![0; 2 * goal.cells.len()];
        keep_only(goal.width, &mut goal.cells, list.as_bytes(), goal.shift, &mut scratch)
            .map_err(|fault| Failure::at("--only", in_our_words(&fault)))?;
        Ok(goal)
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
        let _ = self.read_as(wanted, source, &mut take);
        let line = entries.last().map_or(1, |entry| entry.line);
        entries.iter().try_for_each(|entry| entry.problem.as_ref().map(drop).map_err(Failure::clone))?;
        let only = entries.pop().filter(|_| entries.is_empty());
        only.ok_or_else(|| Failure::at(source.place(line), "only one board is wanted here"))
    }

    /// Hands each board of a source to `take` as soon as it is read, until `take` breaks.
    pub fn read(&self, source: &Source, take: &mut dyn FnMut(Event) -> ControlFlow<()>) -> ControlFlow<()> {
        self.read_as(Wanted::Boards, source, &mut |event| {
            if let (Event::Entry(entry), GoalRule::Default) = (&event, &self.goal) {
                self.assumed().add(entry.problem.as_ref().ok());
            }
            take(event)
        })
    }

    fn read_as(
        &self,
        wanted: Wanted,
        source: &Source,
        take: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if source.may_wait() {
            take(Event::Drained)?;
        }
        let stream = Stream::new(&self.records, source, self.reader_options(wanted), take);
        let failure = match stream.and_then(|mut stream| Ok(format::read_any_format(&mut stream, source.open()?))) {
            Ok(Ok(())) => return ControlFlow::Continue(()),
            Ok(Err(Stop::Enough)) => return ControlFlow::Break(()),
            Ok(Err(Stop::Failed(cause))) => Failure::at(source.name(), cause),
            Err(failure) => failure,
        };
        take(Event::Entry(Entry { line: 1, id: None, problem: Err(failure) }))
    }

    fn reader_options(&self, wanted: Wanted) -> ReaderOptions<'_> {
        let mut options = ReaderOptions::default();
        options.size = self.records.size;
        options.blank = self.blank().unwrap_or("").as_bytes();
        options.own_goals = wanted == Wanted::Boards;
        options.positions = self.positions && wanted == Wanted::Boards;
        options.pairs = self.pairs;
        options.ignore_unused = self.ignore_unused;
        match &self.goal {
            GoalRule::Default => options.repeats = wanted == Wanted::Goal,
            GoalRule::Named(_) => options.repeats = true,
            GoalRule::Full(_, puzzle) => options.puzzle = Some(puzzle.get()),
            GoalRule::Partial(goal) => {
                options.size = Some((goal.width, goal.height));
                options.repeats = true;
            }
        }
        options
    }
}
