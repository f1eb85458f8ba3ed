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
const LINE: u32 = 1 << 23;
/// Beside a word for the blank, it speaks of a goal: `blank first`.
pub(super) const CORNER: u32 = 1 << 24;
/// It means the blank only beside the number of a last tile, or a corner: `gap: 15`.
pub(super) const GAP: u32 = 1 << 25;
/// It may announce a goal only alone.
pub(super) const ARRIVAL: u32 = 1 << 26;
const UNKNOWN: u32 = 1 << 27;

pub(super) const ANY_SHAPE: u32 = WIDTH | HEIGHT | SIDE | SIZE | SHAPE;
const NOUNS: u32 = STATE | BOARD | TILE | POSITION | POSITIONS;

/// Whole words. Those of the first group are understood, and the others only trip the wire.
const WORDS: &[(u32, &[u64])] = &[
    (GOAL, &keys(["goal", "target"])),
    (END, &keys(["final", "end"])),
    (START, &keys(["start", "starting", "initial", "init", "scramble", "scrambled", "shuffled"])),
    (STATE, &keys(["state", "configuration", "config"])),
    (BOARD, &keys(["board", "grid", "puzzle", "matrix", "cells"])),
    (TILE, &keys(["tile", "tiles", "piece"])),
    (WIDTH, &keys(["width", "cols", "columns"])),
    (HEIGHT, &keys(["height", "rows"])),
    (WIDTH | INITIAL, &keys(["w"])),
    (HEIGHT | INITIAL, &keys(["h"])),
    (SIZE, &keys(["size"])),
    (ID, &keys(["id", "index", "no", "number", "instance", "case"])),
    (NAME, &keys(["name", "title", "label"])),
    (MOVES, &keys(["moves", "path", "actions", "attempt"])),
    (MEASURE, &keys(["length", "len", "count", "per", "distance", "steps", "cost", "nodes", "seconds"])),
    (MEASURE, &keys(["time", "seed", "level", "depth", "difficulty"])),
    (FILLER, &keys(["the", "is", "enter", "int", "num", "n"])),
    // The second group.
    (ORIGIN, &keys(["from", "before", "input", "source", "given", "current", "begin", "src", "origen", "entrada"])),
    (ARRIVAL, &keys(["to", "after", "output", "becomes", "should", "become", "wanted", "ordered", "win", "but"])),
    (GOAL_HINT, &keys(["cible", "doel"])),
    (OUTCOME, &keys(["solution", "answer", "result", "expected", "desired", "solved", "finish"])),
    (OUTCOME, &keys(["finished", "winning", "destination", "destino", "meta"])),
    (POSITION, &keys(["position", "pos", "location", "loc", "place"])),
    (POSITIONS, &keys(["positions", "locations", "places", "indices", "inverse", "coords", "coordinates"])),
    (BLANK, &keys(["hole", "void", "vide"])),
    (GAP, &keys(["gap", "space", "spacer", "zero", "missing", "free", "hidden", "null"])),
    (CORNER, &keys(["first", "top", "centre", "center"])),
    (SIDE, &keys(["wide", "high", "tall", "across", "side", "ncol", "nrow"])),
    (LINE, &keys(["row", "col", "column"])),
    (SHAPE, &keys(["shape", "dim", "dims", "dimensions", "by", "x"])),
];

/// Parts of words, which only trip the wire.
const STEMS: &[(u32, &[&str])] = &[
    (GOAL_HINT, &["goal", "target", "snail", "snake", "spiral", "objecti", "objetiv", "obiettiv", "ziel"]),
    (GOAL_HINT, &["hedef", "tujuan", "цел", "Цел", "目标", "目標", "ゴール", "목표"]),
    (START, &["startz", "initia", "inici", "inizi", "anfang", "ausgang", "départ", "awal", "başla", "począt"]),
    (START, &["ачал", "сходн", "始", "初期", "시작"]),
    (POSITIONS, &["positions", "posiciones", "positionen"]),
    (BLANK, &["blank", "empty", "vacant", "vacio", "vacío", "vazio", "vuot", "hueco", "leer", "boş"]),
    (BLANK, &["пуст", "Пуст", "空白", "空格"]),
    (SIDE, &["width", "height", "rows", "cols", "columns", "rowcount", "stride"]),
];

/// The last twelve ASCII letters of a word, five bits each. A number is smaller to keep and quicker to compare.
const fn key(word: &[u8]) -> u64 {
    let mut key = 0;
    let mut rest = word;
    while let [letter, after @ ..] = rest {
        key = key << 5 | (*letter % 32) as u64;
        rest = after;
    }
    key
}

const fn keys<const N: usize>(words: [&str; N]) -> [u64; N] {
    let mut keys = [0; N];
    let mut index = 0;
    while index < N {
        keys[index] = key(words[index].as_bytes());
        index += 1;
    }
    keys
}

/// The topic of the first entry that `fits`.
fn find<T>(table: &[(u32, &[T])], fits: impl Fn(&T) -> bool) -> Option<u32> {
    table.iter().find(|(_, words)| words.iter().any(&fits)).map(|&(topic, _)| topic)
}

/// Whether a word starts or ends with a stem. Beyond ASCII, where a word may be a whole sentence, any place counts.
fn has_stem(word: &[u8], stem: &[u8], is_ascii: bool) -> bool {
    let Some(last) = word.len().checked_sub(stem.len()) else { return false };
    let is_at = |start: usize| match (word.get(start..), stem) {
        (Some([first, rest @ ..]), [initial, others @ ..]) if first.to_ascii_lowercase() == *initial => {
            rest.get(..others.len()).is_some_and(|rest| rest.eq_ignore_ascii_case(others))
        }
        _ => false,
    };
    is_at(0) || is_at(last) || (!is_ascii && (1..last).any(is_at))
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
        let arrow = if text == b"=>" { ARRIVAL } else { 0 };
        Self(words(text).fold(arrow, |topics, word| topics | Self::of_word(word)))
    }

    fn of_word(word: &[u8]) -> u32 {
        let is_ascii = word.is_ascii();
        let whole = |word: &[u8]| {
            let key = key(word);
            find(WORDS, |&known| known == key).filter(|_| is_ascii)
        };
        // As in `goalstate`.
        let with_noun = || {
            let (first, noun) = word.split_last_chunk::<5>()?;
            let noun = [key(b"state"), key(b"board")].contains(&key(noun)).then_some(noun)?;
            Some(whole(first)? | whole(noun)?)
        };
        let stem = || find(STEMS, |stem| has_stem(word, stem.as_bytes(), is_ascii)).unwrap_or(0);
        whole(word).or_else(with_noun).unwrap_or_else(|| UNKNOWN | stem())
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
        self.has(LINE) && self.has(SIZE | MEASURE)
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
    /// The goal, unless the value is clearly something else, such as a date: `end`, `final`.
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
    /// The role of a name, in any case. Its words may be parted by spaces, `_` or capitals.
    pub fn of(name: &str) -> Self {
        let topics = Topics::of(name.as_bytes());
        let bare =
            [(WIDTH, Self::Width), (HEIGHT, Self::Height), (SIZE, Self::Size), (ID, Self::Id), (NAME, Self::Name)];
        match bare.into_iter().find(|&(topic, _)| topics.is_just(topic)) {
            Some((_, role)) => role,
            None if topics.has(MEASURE) && !topics.has(LINE | ANY_SHAPE) => Self::Measure,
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
