//! Reads the board of a row or a JSON object. Each other field is used, harmless, or a reason to refuse.

use super::entry::{Problem, in_our_words};
use super::stream::{Flow, Stream};
use crate::puzzle::Board;
use crate::units::parse_size;
use serde_json::Value;
use std::borrow::Cow;
use taquin_core::text::{Notation, ReaderOptions, Remarks, Role};
use taquin_core::{Goal, MAX_SIDE};

/// A result, or why the record is refused.
type Refusable<T> = Result<T, String>;

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) role: Role,
    pub(super) text: Cow<'a, str>,
    /// It is a JSON number, and stays one as an id.
    pub(super) is_number: bool,
    /// Its columns in a spreadsheet, counted from 0.
    pub(super) places: &'a [usize],
}

pub(super) fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

impl Field<'_> {
    /// Whether a flag's `NAME|NUMBER` means this field.
    pub(super) fn is_called(&self, flag: &Option<String>) -> bool {
        flag.as_deref().is_some_and(|flag| {
            self.name.eq_ignore_ascii_case(flag) || self.places.iter().any(|place| flag.parse() == Ok(place + 1))
        })
    }

    fn is_empty(&self) -> bool {
        matches!(&*self.text, "" | "null")
    }

    /// Whether it has the digits of a board, even if it reads as none.
    fn has_tiles(&self) -> bool {
        let is_fraction = self.text.parse::<f64>().is_ok_and(|number| number.fract() != 0.0);
        ('1'..='8').filter(|&digit| self.text.contains(digit)).count() >= 7 && !is_fraction && !self.text.contains(':')
    }

    /// Whether it may be an 8-puzzle that a spreadsheet has turned into `3.65E+08`.
    fn is_rounded(&self) -> bool {
        self.text.contains(['e', 'E'])
            && self.text.replace(',', ".").parse().is_ok_and(|n: f64| (1e7..1e9).contains(&n))
    }

    fn named_goal(&self) -> Option<Goal> {
        Goal::from_name(&self.text.replace([' ', '_'], "-"))
    }

    /// Whether it is meant as a board, by its name and its looks.
    fn is_written_goal(&self) -> bool {
        let has_cells = self.has_tiles() || self.is_rounded() || self.text.contains(['/', '[', '{', '?']);
        let short_words = self.text.split([' ', ',', '\n']).filter(|word| word.len() == 1).count();
        match self.role {
            Role::Goal => has_cells || digits(&self.text) > 3 || short_words > 3,
            Role::End => has_cells,
            _ => false,
        }
    }

    /// Whether its name and its value could speak of the board. A first column is an id whatever its name.
    fn speaks(&self) -> bool {
        match self.role {
            Role::Goal => true,
            Role::Moves | Role::Measure => false,
            Role::Id if self.text.parse::<u64>().is_ok() => Role::of(&self.name) == Role::Unknown,
            _ => !self.is_empty(),
        }
    }

    fn side(&self) -> Refusable<u16> {
        match self.text.parse::<f64>() {
            Ok(side) if side.fract() == 0.0 && (1.0..=MAX_SIDE.into()).contains(&side) => Ok(side as u16),
            _ => Err(format!("'{}' must be 1 to {MAX_SIDE}", self.name)),
        }
    }

    fn as_id(&self) -> Value {
        let number = self.is_number.then(|| self.text.parse().ok()).flatten();
        // A number too long for JSON's own is kept as it was written.
        number.filter(|id: &Value| !id.is_f64()).unwrap_or_else(|| (&*self.text).into())
    }
}

/// The fields of a record that have not been used yet.
struct Unused<'a>(Vec<&'a Field<'a>>);

impl<'a> Unused<'a> {
    fn take(&mut self, is_wanted: impl Fn(&Field) -> bool) -> Option<&'a Field<'a>> {
        let index = self.0.iter().position(|field| is_wanted(field))?;
        Some(self.0.remove(index))
    }

    /// The one field that holds `what`. `flag` chooses among several.
    fn take_only(
        &mut self,
        is_wanted: impl Fn(&Field) -> bool,
        what: &str,
        flag: &str,
    ) -> Refusable<Option<&'a Field<'a>>> {
        match (self.take(&is_wanted), self.take(&is_wanted)) {
            (Some(first), Some(second)) => {
                Err(format!("both '{}' and '{}' could be {what}; pass {flag}", first.name, second.name))
            }
            (only, _) => Ok(only),
        }
    }

    fn take_called(&mut self, name: &Option<String>, flag: &str) -> Refusable<&'a Field<'a>> {
        self.take(|field| field.is_called(name)).ok_or_else(|| format!("{flag}: this record has no such field"))
    }

    /// The width and the height, with 0 for one that is not given.
    fn take_sides(&mut self) -> Refusable<(u16, u16)> {
        let width = self.take(|field| field.role == Role::Width && !field.is_empty());
        let height = self.take(|field| field.role == Role::Height && !field.is_empty());
        // `h` alone is more often a heuristic's value.
        let is_side = |field: &&Field| field.name.len() > 1 || (width.is_some() && height.is_some());
        let [width, height] = [width, height].map(|field| field.filter(is_side).map_or(Ok(0), Field::side));
        Ok((width?, height?))
    }

    /// Adds what these fields, and the name of the board's, speak of.
    fn heard_after(&self, mut remarks: Remarks, board: &Field, line: u32) -> Remarks {
        if board.role == Role::Positions {
            remarks.hear(&[&board.name], line);
        }
        for field in self.0.iter().filter(|field| field.speaks()) {
            remarks.hear(&[field.name.trim_end_matches(char::is_numeric), &field.text], line);
        }
        remarks
    }
}

impl Stream<'_> {
    /// The fields that could be the board.
    pub(super) fn candidates(&mut self, fields: &[Field]) -> Vec<usize> {
        let flags = self.flags;
        let is_free = |field: &Field| !field.is_called(&flags.goal_column) && !field.is_called(&flags.moves_column);
        let those = |is_such: &mut dyn FnMut(&Field) -> bool| -> Vec<usize> {
            (0..fields.len()).filter(|&index| is_free(&fields[index]) && is_such(&fields[index])).collect()
        };
        // Where a goal is wanted, a field that says it is one stands over all others.
        if !self.options.own_goals && fields.iter().any(Field::is_written_goal) {
            return those(&mut |field| field.is_written_goal());
        }
        let is_named = |field: &Field| matches!(field.role, Role::Board | Role::Positions);
        let has_cells = |field: &Field| field.has_tiles() || field.text.contains(['/', '[']);
        let is_named_board = |field: &Field| is_named(field) && has_cells(field);
        let has_named_board = fields.iter().any(is_named_board);
        let found = those(&mut |field| match field.role {
            Role::Board | Role::Positions => has_cells(field) || self.board_cells(&field.text).is_some(),
            Role::Unknown if field.has_tiles() && !has_named_board => true,
            Role::Unknown | Role::Height => {
                self.board_cells(&field.text).is_some_and(|cells| cells > 4 || field.text.len() > 4)
            }
            _ => false,
        });
        if !found.is_empty() {
            return found;
        }
        let damaged = those(&mut |field| is_named(field) && field.text.len() > 2);
        damaged.into_iter().max_by_key(|&index| digits(&fields[index].text)).into_iter().collect()
    }

    /// Gives the boards of a record's one candidate, or a message.
    pub(super) fn record(&mut self, line: u32, fields: &[Field], candidates: &[usize]) -> Flow {
        let others = (0..fields.len()).filter(|index| !candidates.contains(index));
        let mut unused = Unused(others.map(|index| &fields[index]).collect());
        let filled = |role| unused.0.iter().find(|field| field.role == role && !field.is_empty());
        let id = filled(Role::Id).or(filled(Role::Name)).map(|field| field.as_id());
        let problems = match *candidates {
            [] => Err("this record has no board; to name its column or key, pass --column".to_owned()),
            [board] => self.goal_field(&mut unused).and_then(|goal| self.problems(line, &fields[board], goal, unused)),
            [board, goal] if self.options.pairs => self.problems(line, &fields[board], Some(&fields[goal]), unused),
            [first, second, ..] => Err(format!(
                "both '{}' and '{}' could be the board; pass --column, and --goal-column if one is the goal",
                fields[first].name, fields[second].name
            )),
        };
        let problems = problems.unwrap_or_else(|cause| vec![Err(cause)]);
        problems.into_iter().try_for_each(|problem| match problem {
            Ok(problem) => self.entry(line, id.clone(), Ok(problem)),
            Err(cause) => self.refuse(line, id.clone(), &cause),
        })
    }

    /// Whether a board without a goal of its own would get the default one, and a field could say that it should not.
    fn assumes_goal(&self) -> bool {
        !self.options.repeats && self.options.puzzle.is_none() && !self.options.ignore_unused
    }

    fn goal_field<'a>(&self, unused: &mut Unused<'a>) -> Refusable<Option<&'a Field<'a>>> {
        if !self.options.own_goals {
            return Ok(None);
        }
        if self.flags.goal_column.is_some() {
            return unused.take_called(&self.flags.goal_column, "--goal-column").map(Some);
        }
        let is_named = |field: &Field| matches!(field.role, Role::Goal | Role::End) && field.named_goal().is_some();
        match unused.take_only(|field| field.is_written_goal(), "the goal", "--goal-column")? {
            None => unused.take_only(is_named, "the goal", "--goal-column"),
            written => Ok(written),
        }
    }

    fn moves_field<'a>(&self, unused: &mut Unused<'a>, notation: Notation) -> Refusable<&'a Field<'a>> {
        if self.flags.moves_column.is_some() {
            return unused.take_called(&self.flags.moves_column, "--moves-column");
        }
        // A lone number is more likely a length than a tile.
        let is_length = |field: &Field| field.text.parse::<f64>().is_ok() && notation != Notation::Number;
        let has_moves = |field: &Field| matches!(field.role, Role::Moves | Role::Outcome) && !is_length(field);
        let only = unused.take_only(has_moves, "the moves", "--moves-column")?;
        only.ok_or_else(|| "this record has no moves; to name their column or key, pass --moves-column".to_owned())
    }

    fn problems(
        &mut self,
        line: u32,
        board: &Field,
        goal: Option<&Field>,
        mut unused: Unused,
    ) -> Refusable<Vec<Refusable<Problem>>> {
        if board.text.is_empty() {
            return Err(format!("'{}' is empty, so there is no board", board.name));
        }
        let moves = self.flags.moves.map(|notation| self.moves_field(&mut unused, notation)).transpose()?;
        let mut options: ReaderOptions = self.options;
        if goal.is_some() {
            options.puzzle = None;
            options.size = self.flags.size;
            options.repeats = true;
            options.pairs = false;
        }
        options.sides = unused.take_sides()?;
        let size = unused.take(|field| field.role == Role::Size && parse_size(&field.text).is_ok());
        let size = size.and_then(|field| parse_size(&field.text).ok());
        let remarks = unused.heard_after(self.remarks, board, line);
        options.remarks = Some(&remarks);
        options.sides = size.unwrap_or(options.sides);
        let mut found = self.parse(&board.text, &options, usize::MAX);
        // Rows that are shown may match a size either way round.
        if let Some((width, height)) = size.filter(|_| found.iter().any(Result::is_err)) {
            options.sides = (height, width);
            found = self.parse(&board.text, &options, usize::MAX);
        }
        if found.len() > 1 && found.iter().all(Result::is_ok) && moves.is_some() {
            return Err("a record with moves must have one board".to_owned());
        }
        let problems = found.into_iter().map(|found| {
            let mut problem = found.map_err(|fault| in_our_words(&fault))?.problem;
            problem.moves = moves.map(|field| (&*field.text).into());
            match goal {
                Some(field) if problem.goal.is_some() => return Err(format!("'{}' gives a second goal", field.name)),
                Some(field) => problem.goal = Some(self.goal_in(field, &problem.board)?),
                None if problem.goal.is_none() && self.assumes_goal() => self.check_no_goal(&unused, &problem.board)?,
                None => {}
            }
            Ok(problem)
        });
        Ok(problems.collect())
    }

    fn goal_in(&mut self, field: &Field, board: &Board) -> Refusable<Board> {
        let goal = match field.named_goal() {
            Some(goal) => board.arranged(goal).map_err(|failure| failure.message),
            None if field.is_empty() => Err("it is empty".to_owned()),
            None if field.is_rounded() => {
                Err(format!("a spreadsheet has rounded it to {}; store it as text", field.text))
            }
            None => match &self.parse_goal(&field.text, board)[..] {
                [only] => only.clone(),
                several => {
                    several.iter().find(|goal| goal.is_err()).cloned().unwrap_or(Err("it has several boards".into()))
                }
            },
        };
        goal.map_err(|cause| format!("the goal in '{}': {cause}", field.name))
    }

    /// Refuses a record with a field that could be the board's goal.
    fn check_no_goal(&mut self, unused: &Unused, board: &Board) -> Refusable<()> {
        for field in &unused.0 {
            let is_suspect = match field.role {
                Role::Outcome | Role::Moves | Role::End | Role::Name => true,
                // With --column, the user has chosen among boards that claim to be nothing else.
                Role::Board | Role::Positions | Role::Unknown => self.flags.column.is_none(),
                // A long number is an id or a measure, but a list is not.
                _ => field.text.contains(['/', '[']),
            };
            let may_be_board = is_suspect && (digits(&field.text) > 2 || field.text.contains(['/', '?', '_']));
            if field.role == Role::End && field.is_empty() {
                return Err(format!("unused field: '{}' speaks of a goal, but is empty; pass --goal", field.name));
            }
            // A board may be its own name.
            let is_goal = |goal: &Board| !matches!(field.role, Role::Name | Role::Id) || goal.cells != board.cells;
            if may_be_board && (field.is_rounded() || self.parse_goal(&field.text, board).iter().flatten().any(is_goal))
            {
                return Err(format!(
                    "unused field: '{0}' may hold the goal; pass --goal-column '{0}', or --ignore-unused",
                    field.name
                ));
            }
        }
        Ok(())
    }
}
