//! What `check --grade` adds.

use serde_json::{Value, json};
use taquin_core::Grade;

/// The grades of a board and of the board after each legal move. An unsolvable board has none.
pub struct Grades(pub Vec<Grade>);

fn proved(grade: &Grade) -> Option<u32> {
    grade.upper.filter(|&upper| upper == grade.lower)
}

fn distance_in_words(grade: &Grade) -> String {
    match grade.upper {
        Some(upper) if upper == grade.lower => upper.to_string(),
        Some(upper) => format!("{} to {upper}", grade.lower),
        None => format!("at least {}", grade.lower),
    }
}

fn list_in_words(moves: &[usize]) -> String {
    if moves.is_empty() { "none".to_owned() } else { moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") }
}

impl Grades {
    /// Whether the time was enough for all that is reported.
    pub fn are_complete(&self) -> bool {
        let mut ends = self.0.first().into_iter().chain(self.0.last());
        ends.all(|grade| proved(grade).is_some()) && self.0.iter().all(|grade| grade.is_wasted.is_some())
    }

    /// The moves with this verdict, counted from 1.
    fn moves(&self, is_wasted: Option<bool>) -> Vec<usize> {
        (1..self.0.len()).filter(|&number| self.0[number].is_wasted == is_wasted).collect()
    }

    pub(super) fn words(&self) -> String {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else {
            return "the board is unsolvable".to_owned();
        };
        let shortest = distance_in_words(first);
        let left = distance_in_words(last);
        let known =
            format!("shortest: {shortest}; left: {left}; wasted moves: {}", list_in_words(&self.moves(Some(true))));
        if self.are_complete() {
            return known;
        }
        format!("{known}; the time ran out, with these moves undecided: {}", list_in_words(&self.moves(None)))
    }

    pub(super) fn add_to(&self, object: &mut Value) {
        let is_solvable = !self.0.is_empty();
        object["solvable"] = is_solvable.into();
        object["complete"] = self.are_complete().into();
        object["wasted"] = is_solvable.then(|| self.moves(Some(true))).into();
        object["shortest"] = self.0.first().and_then(proved).into();
        object["left"] = self.0.last().and_then(proved).into();
        if !self.are_complete() {
            let bounds = |grade: &Grade| json!([grade.lower, grade.upper]);
            object["shortest_bounds"] = self.0.first().map(bounds).into();
            object["left_bounds"] = self.0.last().map(bounds).into();
            object["undecided"] = self.moves(None).into();
        }
    }
}
