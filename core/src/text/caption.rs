//! What the words before a board say about it.

/// The words that matter, each after a capital for its topic. Of two that start alike, the longer comes first.
const WORDS: &[u8] =
    b"Ggoal Gtarget Efinal Eend Edesired Esolved Sstarting Sstart Sinitial Sinit Tstate Tconfiguration \
    Tconfig Tpositions Tposition Aeach Nsnail Nsnake Nspiral Nblank-first Nblank-ends Wwidth Wcols Wcolumns Hheight \
    Hrows Fthe Fboard Fgrid Fpuzzle Ftiles Fcells Fmatrix Fis Fenter Fint Fnum Fn Ww Hh";

/// The topics of some words, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Topics(u32);

const fn topic(capital: u8) -> u32 {
    1 << (capital % 32)
}

const GOAL: u32 = topic(b'G');
/// Words that mean the goal only alone before a colon, or beside a word for a state.
const END: u32 = topic(b'E');
const START: u32 = topic(b'S');
const STATE: u32 = topic(b'T');
const EACH: u32 = topic(b'A');
const GOAL_NAME: u32 = topic(b'N');
const WIDTH: u32 = topic(b'W');
const HEIGHT: u32 = topic(b'H');
const FILLER: u32 = topic(b'F');
const OTHER: u32 = topic(b'O');

/// What a board is said to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Caption {
    #[default]
    Plain,
    Start,
    /// A list of each tile's position.
    Positions,
    Goal,
    /// It speaks of a goal, among other things, and ends in a colon.
    PerhapsGoal,
    /// The same with no colon, which is only a title unless the last board was captioned as a start.
    MentionsGoal,
    /// The goal of the board before `->`.
    Arrow,
}

impl Caption {
    pub(super) fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::PerhapsGoal | Self::Arrow)
    }
}

impl Topics {
    /// Words may be run together, as in `goal_state` and `goalState`.
    pub(super) fn of(mut word: &[u8]) -> Self {
        let mut topics = 0;
        while let [first, rest @ ..] = word {
            word = if first.is_ascii_alphabetic() {
                let known = WORDS.split(|&byte| byte == b' ').find_map(|entry| {
                    let (&capital, known) = entry.split_first()?;
                    let (start, rest) = word.split_at_checked(known.len())?;
                    start.eq_ignore_ascii_case(known).then_some((capital, rest))
                });
                let Some((capital, rest)) = known else { return Self(OTHER | topics & (GOAL | START)) };
                topics |= topic(capital);
                rest
            } else {
                rest
            };
        }
        Self(topics)
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn has_goal_name(self) -> bool {
        self.0 & GOAL_NAME != 0
    }

    /// Whether it is only such a word as `tiles`, which leaves the caption before it standing.
    pub(super) fn is_filler(self) -> bool {
        self.0 & !(FILLER | STATE) == 0
    }

    /// 0 for a word for the width, and 1 for the height.
    pub(super) fn side(self) -> Option<usize> {
        [WIDTH, HEIGHT].iter().position(|&side| self.0 & !FILLER == side)
    }

    pub(super) fn caption(self, has_colon: bool) -> Caption {
        let has = |topics: u32| self.0 & topics != 0;
        let is_bare = !has(!(GOAL | END | STATE | FILLER));
        if is_bare && (has(GOAL) || (has(END) && has(STATE)) || (self.0 == END && has_colon)) {
            Caption::Goal
        } else if has(GOAL) && has_colon {
            Caption::PerhapsGoal
        } else if has(EACH) && has(STATE) && has(START) {
            Caption::Positions
        } else if has(START) {
            Caption::Start
        } else if has(GOAL) {
            Caption::MentionsGoal
        } else {
            Caption::Plain
        }
    }
}

/// A shape that words give, as in `width: 8` or `an 8x2 board`. A side that they do not give is 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    pub(super) lengths: [u16; 2],
    pub(super) force: Force,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Force {
    /// A title has it, perhaps with the height first.
    #[default]
    Mentioned,
    /// The next board must have it.
    Stated,
    /// A board has had it, and later ones of as many cells take it too.
    Used,
}

impl Sides {
    /// Takes over what later words give.
    pub(super) fn update(&mut self, later: Self) {
        if later.lengths == [0, 0] || (self.force, later.force) == (Force::Stated, Force::Mentioned) {
            return;
        }
        let kept = if self.force == Force::Stated { self.lengths } else { [0, 0] };
        let [width, height] = later.lengths;
        let pick = |new, old| if new > 0 { new } else { old };
        *self = Self { lengths: [pick(width, kept[0]), pick(height, kept[1])], force: later.force };
    }

    /// The size with these sides that has so many cells.
    pub(super) fn with_area(self, cells: usize) -> Option<(u16, u16)> {
        let other = |side: u16| u16::try_from(cells.checked_div(side.into())?).ok();
        let [width, height] = self.lengths;
        let size = if width > 0 { (width, other(width)?) } else { (other(height)?, height) };
        (super::shape::area(size) == cells && self.admit(size)).then_some(size)
    }

    pub(super) fn admit(self, (width, height): (u16, u16)) -> bool {
        [0, width].contains(&self.lengths[0]) && [0, height].contains(&self.lengths[1])
    }
}
