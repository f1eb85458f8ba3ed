//! The one list of the words that matter in captions, notes and the names of fields.

use super::word::runs;

/// What some words speak of, a bit for each topic.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Topics(u32);

pub(super) const GOAL: u32 = 1;
/// It speaks of a goal, but is never taken to announce one.
pub(super) const GOAL_HINT: u32 = 1 << 1;
/// It means the goal only in some places: `Final state`, but not `The end`.
pub(super) const END: u32 = 1 << 2;
/// It may stand over a goal, moves or a length.
pub(super) const OUTCOME: u32 = 1 << 3;
pub(super) const START: u32 = 1 << 4;
/// It means the start only alone.
pub(super) const ORIGIN: u32 = 1 << 5;
pub(super) const STATE: u32 = 1 << 6;
pub(super) const BOARD: u32 = 1 << 7;
pub(super) const TILE: u32 = 1 << 8;
/// A position is also a state, so it speaks of a tile's place only beside a word for a tile.
pub(super) const POSITION: u32 = 1 << 9;
pub(super) const POSITIONS: u32 = 1 << 10;
pub(super) const BLANK: u32 = 1 << 11;
pub(super) const WIDTH: u32 = 1 << 12;
pub(super) const HEIGHT: u32 = 1 << 13;
/// A side that may be either.
pub(super) const SIDE: u32 = 1 << 14;
const SIZE: u32 = 1 << 15;
/// It gives a shape with two numbers, in no certain order.
pub(super) const SHAPE: u32 = 1 << 16;
const ID: u32 = 1 << 17;
const NAME: u32 = 1 << 18;
const MOVES: u32 = 1 << 19;
const MEASURE: u32 = 1 << 20;
const FILLER: u32 = 1 << 21;
/// It is one letter, and so may stand for something else: `h` for a heuristic's value.
pub(super) const INITIAL: u32 = 1 << 22;
/// One row or column, which speaks of a side only if it is counted or measured: `rowCount`.
pub(super) const LINE: u32 = 1 << 23;
pub(super) const COUNT: u32 = 1 << 24;
const UNKNOWN: u32 = 1 << 25;

pub(super) const ANY_SHAPE: u32 = WIDTH | HEIGHT | SIDE | SIZE | SHAPE;
const NOUNS: u32 = STATE | BOARD | TILE | POSITION | POSITIONS;

const WORDS: &[(u32, &[&str])] = &[
    (GOAL, &["goal", "target"]),
    (GOAL_HINT, &["snail", "snake", "spiral", "doel", "cible", "hedef"]),
    (END, &["final", "end", "desired", "solved"]),
    (OUTCOME, &["solution", "answer", "result", "expected", "finish", "finished", "destination", "winning", "meta"]),
    (START, &["start", "starting", "initial", "init", "scramble", "scrambled", "shuffled", "inicial", "iniziale"]),
    (ORIGIN, &["from", "before", "input", "source", "given", "current", "begin"]),
    (STATE, &["state", "configuration", "config", "layout", "arrangement"]),
    (BOARD, &["board", "grid", "puzzle", "matrix", "cells"]),
    (TILE, &["tile", "tiles", "piece"]),
    (POSITION, &["position", "pos", "location", "loc", "place"]),
    (POSITIONS, &["positions", "locations", "places", "indices", "inverse"]),
    (BLANK, &["blank", "empty", "hole", "void", "vacant", "hueco", "vide", "leer"]),
    (WIDTH, &["width", "cols", "columns", "ncols"]),
    (HEIGHT, &["height", "rows", "nrows"]),
    (WIDTH | INITIAL, &["w"]),
    (HEIGHT | INITIAL, &["h"]),
    (SIDE, &["wide", "high", "tall", "across", "stride", "ncol", "nrow", "filas", "lignes", "zeilen"]),
    (LINE, &["row", "col", "column"]),
    (COUNT, &["count", "len", "per"]),
    (SIZE, &["size"]),
    (SHAPE, &["shape", "dim", "dims", "dimension", "dimensions", "by", "x"]),
    (ID, &["id", "index", "no", "number", "instance", "case"]),
    (NAME, &["name", "title", "label"]),
    (MOVES, &["moves", "path", "actions", "attempt"]),
    (MEASURE, &["length", "distance", "steps", "cost", "nodes", "seconds", "time", "seed", "depth", "difficulty"]),
    (FILLER, &["the", "is", "enter", "int", "num", "n"]),
];

/// These count anywhere in a word, since it may be inflected or run together with others.
const STEMS: &[(u32, &[&str])] = &[
    (
        GOAL_HINT,
        &["goal", "target", "objecti", "objetiv", "obiettiv", "ziel", "цел", "Цел", "目标", "目標", "ゴール", "목표"],
    ),
    (START, &["anfang", "ачал", "初始", "初期"]),
    (BLANK, &["blank", "空白", "空格"]),
];

/// Shorter words are not looked for in one that is two run together: `his` is not `h` and `is`.
const SHORTEST_HALF: usize = 3;

/// The topic of the first entry that `fits`.
fn find(table: &[(u32, &[&str])], fits: impl Fn(&[u8]) -> bool) -> Option<u32> {
    table.iter().find(|(_, words)| words.iter().any(|word| fits(word.as_bytes()))).map(|&(topic, _)| topic)
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The runs of letters in a text. `goal_state` and `goalState` have the same two.
fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let runs = runs(text, |first, next| {
        let starts_hump = first.is_ascii_lowercase() && next.is_ascii_uppercase();
        is_letter(first) && is_letter(next) && !starts_hump
    });
    runs.filter(|run| run.first().copied().is_some_and(is_letter))
}

impl Topics {
    pub(super) const SIDE: Self = Self(SIDE);
    pub(super) const UNKNOWN: Self = Self(UNKNOWN);

    /// The topics of the letters in a text.
    pub(super) fn of(text: &[u8]) -> Self {
        let topics = Self(words(text).fold(0, |topics, word| topics | Self::of_letters(word)));
        if topics.measures_line() { Self(SIDE) } else { topics }
    }

    fn of_letters(letters: &[u8]) -> u32 {
        let whole = |letters: &[u8]| find(WORDS, |word| word.eq_ignore_ascii_case(letters));
        let halves = |middle| {
            let (first, second) = letters.split_at_checked(middle)?;
            Some(whole(first)? | whole(second)?)
        };
        let has_stem = |stem: &[u8]| {
            let mut places = (0..letters.len()).map_while(|start| letters.get(start..start + stem.len()));
            places.any(|place| place.eq_ignore_ascii_case(stem))
        };
        whole(letters)
            .or_else(|| (SHORTEST_HALF..(letters.len() + 1).saturating_sub(SHORTEST_HALF)).find_map(halves))
            .unwrap_or_else(|| UNKNOWN | find(STEMS, has_stem).unwrap_or(0))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn has(self, topics: u32) -> bool {
        self.0 & topics != 0
    }

    /// Whether it has only these topics, but for words that say nothing, such as `the` and `board`.
    pub(super) fn is_only(self, topics: u32) -> bool {
        !self.has(!(topics | NOUNS | FILLER | INITIAL))
    }

    pub(super) fn is_just(self, topics: u32) -> bool {
        self.has(topics) && self.is_only(topics)
    }

    pub(super) fn measures_line(self) -> bool {
        self.has(LINE) && self.has(COUNT | SIZE | MEASURE)
    }

    pub(super) fn speaks_of_positions(self) -> bool {
        self.has(POSITIONS) || (self.has(POSITION) && self.has(TILE))
    }
}

/// What the name of a record's field says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The board: `board`, `start`, `initial_state`.
    Board,
    /// The board, but perhaps as each tile's cell: `tile_positions`.
    Positions,
    /// The goal: `goal`, `target_layout`, `final_state`.
    Goal,
    /// The goal, unless the value is clearly something else, such as a date: `end`, `solved`.
    End,
    /// A goal, moves or a length: `solution`, `answer`.
    Outcome,
    /// Moves, or their number.
    Moves,
    /// The number of columns.
    Width,
    /// The number of rows.
    Height,
    /// The width and the height, or one number.
    Size,
    /// The record's number or key.
    Id,
    /// The record's name.
    Name,
    /// A number that may look like a board, and is none: `length`, `seed`.
    Measure,
    /// Anything else.
    Unknown,
}

impl Role {
    /// The role of a name, in any case. Its words may be parted by spaces or `_`, or run together.
    pub fn of(name: &str) -> Self {
        let topics = Topics::of(name.as_bytes());
        let bare =
            [(WIDTH, Self::Width), (HEIGHT, Self::Height), (SIZE, Self::Size), (ID, Self::Id), (NAME, Self::Name)];
        match bare.into_iter().find(|&(topic, _)| topics.is_just(topic)) {
            Some((_, role)) => role,
            None if topics.has(MEASURE) => Self::Measure,
            None if topics.has(MOVES) => Self::Moves,
            None if topics.has(GOAL) || (topics.is_just(END) && topics.has(NOUNS)) => Self::Goal,
            None if topics.is_just(END) => Self::End,
            None if topics.has(GOAL_HINT | END | OUTCOME) => Self::Outcome,
            None if topics.speaks_of_positions() && !topics.has(BLANK) => Self::Positions,
            None if topics.has(START | NOUNS) && topics.is_only(START) => Self::Board,
            None => Self::Unknown,
        }
    }
}
