//! Picks the board, the goal, the size and the id from the fields of a row or a JSON object.

use super::in_our_words;
use super::stream::{Flow, Stream};
use crate::units::parse_size;
use serde_json::Value;
use std::borrow::Cow;
use taquin_core::text::ReaderOptions;
use taquin_core::{Goal, MAX_SIDE};

/// What a field's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    Goal,
    Width,
    Height,
    Size,
    Id,
    Name,
    /// Numbers that may look like a board, and are none.
    Result,
    Unknown,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        const NOUNS: [&str; 10] =
            ["board", "state", "puzzle", "tiles", "grid", "cells", "configuration", "config", "positions", "position"];
        let name: String =
            name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect();
        let rest = NOUNS.iter().find_map(|noun| name.strip_suffix(noun).or(name.strip_prefix(noun)));
        match rest.unwrap_or(&name) {
            "" if rest.is_some() => Self::Board,
            "start" | "starting" | "initial" | "init" | "scramble" | "scrambled" => Self::Board,
            "goal" | "target" | "final" | "end" | "desired" | "solved" => Self::Goal,
            "width" | "cols" | "columns" | "ncols" | "numcols" | "w" => Self::Width,
            "height" | "rows" | "nrows" | "numrows" | "h" => Self::Height,
            "size" | "shape" => Self::Size,
            "id" | "index" | "no" | "number" | "instance" | "case" => Self::Id,
            "name" | "title" | "label" => Self::Name,
            "moves" | "solution" | "path" | "length" | "nodes" | "seconds" | "time" | "seed" => Self::Result,
            other if other.ends_with("goal") => Self::Goal,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) role: Role,
    pub(super) text: Cow<'a, str>,
    /// It is a JSON number, and stays one as an id.
    pub(super) is_number: bool,
}

pub(super) fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

impl Field<'_> {
    /// Whether it has the digits of a board, even if it reads as none.
    fn has_tiles(&self) -> bool {
        let is_fraction = self.text.contains('.') && self.text.trim().parse::<f64>().is_ok();
        ('1'..='8').filter(|&digit| self.text.contains(digit)).count() >= 7 && !is_fraction && !self.text.contains(':')
    }

    fn as_id(&self) -> Value {
        let number = self.is_number.then(|| self.text.parse().ok()).flatten();
        // A number too long for JSON's own is kept as it was written.
        number.filter(|id: &Value| !id.is_f64()).unwrap_or_else(|| self.text.trim().into())
    }
}

impl Stream<'_> {
    /// The cells of the board that a text is, if it is a sound one of more than a row.
    pub(super) fn board_cells(&mut self, text: &str) -> Option<usize> {
        if digits(text) < 3 {
            return None;
        }
        let options = self.options;
        let (problem, _) =
            self.parse(text, &options, 1).ok()?.pop()?.ok().filter(|(found, _)| found.missing.is_none())?;
        Some(problem.board.cells.len())
    }

    /// The fields that could be the board.
    pub(super) fn candidates(&mut self, fields: &[Field]) -> Vec<usize> {
        // Where a goal is wanted, a field that says it is one stands over all others.
        let goals: Vec<_> = (0..fields.len()).filter(|&index| fields[index].role == Role::Goal).collect();
        if self.options.partial && !goals.is_empty() {
            return goals;
        }
        let mut is_board = |field: &Field| match field.role {
            Role::Board => {
                field.has_tiles() || field.text.contains(['/', '[']) || self.board_cells(&field.text).is_some()
            }
            Role::Unknown | Role::Height => {
                self.board_cells(&field.text).is_some_and(|cells| cells > 4 || field.text.trim().len() > 4)
            }
            _ => false,
        };
        let mut found: Vec<_> = (0..fields.len()).filter(|&index| is_board(&fields[index])).collect();
        if !found.iter().any(|&index| fields[index].role == Role::Board) {
            let is_damaged = |field: &Field| field.role == Role::Unknown && field.has_tiles();
            found = (0..fields.len()).filter(|index| found.contains(index) || is_damaged(&fields[*index])).collect();
        }
        if found.is_empty() {
            let named =
                (0..fields.len()).filter(|&index| fields[index].role == Role::Board && digits(&fields[index].text) > 2);
            found.extend(named.max_by_key(|&index| digits(&fields[index].text)));
        }
        found
    }

    /// Gives the boards of a record's one candidate, or a message.
    pub(super) fn record(&mut self, line: u32, fields: &[Field], candidates: &[usize]) -> Flow {
        let others =
            || fields.iter().enumerate().filter(|(index, _)| !candidates.contains(index)).map(|(_, field)| field);
        let other = |role| others().find(|field| field.role == role && !matches!(field.text.trim(), "" | "null"));
        let id = other(Role::Id).or(other(Role::Name)).map(Field::as_id);
        let board = match *candidates {
            [only] if fields[only].text.trim().is_empty() => {
                return self.refuse(line, id, &format!("'{}' is empty, so there is no board", fields[only].name));
            }
            [only] => &fields[only].text,
            [] => return self.refuse(line, id, "this record has no board; to name its column or key, pass --column"),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|index| &fields[index].name);
                return self.refuse(
                    line,
                    id,
                    &format!("both '{first}' and '{second}' could be the board; pass --column"),
                );
            }
        };
        // A column named `solved` or `end` may hold a yes or a date.
        let is_goal = |field: &&Field| {
            let is_sure = field.name.to_lowercase().contains("goal") && !matches!(field.text.trim(), "" | "null");
            let is_named = Goal::from_name(field.text.trim()).is_some();
            field.role == Role::Goal
                && (is_named || field.has_tiles() || field.text.contains(['/', '[', '?']) || is_sure)
        };
        let mut goals: Vec<_> = others().filter(is_goal).collect();
        if goals.len() > 1 {
            goals.retain(|field| {
                digits(&field.text) > 2 || field.text.contains('?') || Goal::from_name(field.text.trim()).is_some()
            });
        }
        if let [first, second, ..] = goals[..] {
            return self.refuse(line, id, &format!("both '{}' and '{}' could be the goal", first.name, second.name));
        }
        let goal = goals.first().filter(|_| self.options.own_goals).map(|field| field.text.trim());
        let named = goal.and_then(Goal::from_name);
        let mut options: ReaderOptions = self.options;
        if goal.is_some() {
            (options.size, options.puzzle, options.repeats) = (self.rules.size, None, false);
        }
        // The core's reader holds a board to the sides that are stated before it.
        let mut text = String::new();
        for (role, key) in [(Role::Width, "width"), (Role::Height, "height")] {
            // `h` alone is more often a heuristic's value.
            let field = other(role)
                .filter(|field| field.name.len() > 1 || other(Role::Width).and(other(Role::Height)).is_some());
            match field.map(|field| (field, field.text.trim().parse::<f64>())) {
                Some((_, Ok(side))) if side.fract() == 0.0 && (1.0..=MAX_SIDE.into()).contains(&side) => {
                    text += &format!("{key}: {side}\n");
                }
                Some((field, _)) => return self.refuse(line, id, &format!("'{}' must be 1 to {MAX_SIDE}", field.name)),
                None => {}
            }
        }
        match other(Role::Size).map(|field| field.text.trim()) {
            Some(size) if parse_size(size).is_ok() => text += &format!("{}\n", size.replace(' ', "")),
            Some(pair) if pair.starts_with('[') => text += &format!("{}\n", pair.replace(['[', ']', ',', '\n'], " ")),
            _ => {}
        }
        text += board;
        let written = goal.filter(|_| named.is_none());
        if let Some(goal) = written {
            text += &format!("\n-> {goal}");
        }
        let results = match self.parse(&text, &options, usize::MAX) {
            Ok(results) => results,
            Err(error) => return self.refuse(line, id, &error.to_string()),
        };
        if written.is_some() && results.len() > 1 && results.iter().all(Result::is_ok) {
            return self.refuse(line, id, "a record with a goal must have one board");
        }
        // Beside a fault, a board may have lost its goal or its shape.
        if let Some(Err(fault)) = results.iter().find(|found| found.is_err()).filter(|_| text.len() > board.len()) {
            return self.refuse(line, id, &in_our_words(fault));
        }
        results.into_iter().try_for_each(|found| match found {
            Ok((mut problem, _)) => match named.map(|goal| problem.board.arranged(goal)).transpose() {
                Ok(goal) => {
                    problem.goal = problem.goal.or(goal);
                    self.entry(line, id.clone(), Ok(problem))
                }
                Err(failure) => self.refuse(line, id.clone(), &failure.message),
            },
            Err(fault) => self.refuse(line, id.clone(), &in_our_words(&fault)),
        })
    }
}
