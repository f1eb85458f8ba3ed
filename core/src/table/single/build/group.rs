//! Builds one group: numbers its rows, then floods them level by level.

use super::flood::{Goal, Level, Row, Rows};
use super::reorder;
use super::transpose::{BAND_BYTES, Bands};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::bytes::write;
use crate::base::cpu::Cpu;
use crate::base::slices::{Access, split};
use crate::enumerate::places::{Places, Set, members, only};
use crate::enumerate::rank::{first_set, next_set};
use crate::puzzle::Puzzle;
use crate::table::single::body::{Contents, Group, record_bytes};

struct Scratch<'a> {
    reorder: reorder::Tables<'a>,
    rows: &'a mut [Row],
    /// The entries, a row at a time. Meanwhile their room in the table tells which are reached.
    bits: &'a mut [u8],
    turned_bands: &'a mut [u8],
}

impl<'a> Scratch<'a> {
    fn layout(arena: &mut Arena<'a>, group: &Group) -> Self {
        Self {
            reorder: reorder::Tables::layout(arena, group.size.into()),
            rows: arena.take(group.rows as usize),
            bits: arena.take(group.bits_len()),
            turned_bands: arena.take(usize::from(group.row_bytes).div_ceil(BAND_BYTES)),
        }
    }
}

/// Work that can be divided, and whose parts can be done at once.
pub(crate) enum Share<'a> {
    Flood(Level<'a>, Rows<'a>),
    Turn(Bands<'a>),
}

impl Share<'_> {
    /// The most parts that it can have.
    pub(crate) fn parts(&self) -> usize {
        match self {
            Self::Flood(_, rows) => rows.rows.len(),
            Self::Turn(bands) => bands.done.len(),
        }
    }

    pub(crate) fn split(self, parts: usize) -> (Self, Self) {
        match self {
            Self::Flood(level, rows) => {
                let (first, rest) = rows.split(parts, level.group.row_bytes);
                (Self::Flood(level, first), Self::Flood(level, rest))
            }
            Self::Turn(bands) => {
                let (first, rest) = bands.split(parts);
                (Self::Turn(first), Self::Turn(rest))
            }
        }
    }

    pub(crate) fn run(self) {
        let budget = &mut Budget::new(u64::MAX);
        match self {
            Self::Flood(level, rows) => _ = level.run(rows, budget),
            Self::Turn(bands) => _ = bands.run(budget),
        }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// The next set to give rows, if it has this parity.
    Number {
        parity: u32,
        set: Set,
    },
    Flood {
        distance: u16,
        changed: bool,
    },
    Turn,
}

#[derive(Clone, Copy)]
pub(super) struct GroupBuild {
    group: Group,
    goal: Goal,
    stage: Stage,
    /// The rows that the stage has behind it.
    cursor: usize,
    even_rows: usize,
    cpu: Cpu,
}

impl GroupBuild {
    pub(super) fn scratch_size(group: &Group) -> usize {
        Arena::measure(|arena| Scratch::layout(arena, group))
    }

    pub(super) fn new(
        puzzle: &Puzzle,
        places: &Places,
        contents: &Contents,
        number: usize,
        group: Group,
        cpu: Cpu,
    ) -> Self {
        let mut goal = Goal { blank: places.place(puzzle.blank_homes().at(0usize)), ..Goal::default() };
        let homes =
            members(places.all).filter(|&place| usize::from(contents.group_of.at(places.cell(place))) == number);
        for (label, home) in goal.labels.iter_mut().zip(homes) {
            *label = puzzle.goal().at(places.cell(home));
            goal.set |= only(home);
        }
        let stage = Stage::Number { parity: 0, set: first_set(group.size.into()) };
        Self { group, goal, stage, cursor: 0, even_rows: 0, cpu }
    }

    /// Works until the budget is spent or a new level starts.
    pub(super) fn run(
        &mut self,
        places: &Places,
        body: &mut [u8],
        scratch: &mut [u8],
        budget: &mut Budget,
    ) -> Progress {
        let (distance, changed) = match self.stage {
            Stage::Flood { distance, changed } => (distance, changed),
            Stage::Turn => return self.bands(body, scratch).run(budget),
            Stage::Number { .. } => {
                self.number_rows(places, body, scratch, budget);
                return Progress::Paused;
            }
        };
        let Some((level, rows)) = self.level(places, body, scratch) else { return Progress::Done };
        let left = rows.rows.len();
        let (done, gained) = level.run(rows, budget);
        self.cursor += done;
        self.stage = Stage::Flood { distance, changed: changed || gained };
        if done == left {
            // The first two levels also clear their halves, so both must run.
            let goes_on = changed || gained || distance == 0;
            self.stage = if goes_on { Stage::Flood { distance: distance + 1, changed: false } } else { Stage::Turn };
            self.cursor = 0;
        }
        Progress::Paused
    }

    fn bands<'a>(&self, body: &'a mut [u8], scratch: &'a mut [u8]) -> Bands<'a> {
        let Self { group, cpu, .. } = *self;
        let Scratch { bits, turned_bands, .. } = Scratch::layout(&mut Arena::new(scratch), &group);
        let turned = body.span_mut(group.bits_at..group.bits_at + group.bits_len());
        Bands { group, cpu, bits, turned, done: turned_bands }
    }

    /// The work at hand, if it can be divided.
    pub(super) fn share<'a>(&self, places: &'a Places, body: &'a mut [u8], scratch: &'a mut [u8]) -> Option<Share<'a>> {
        match self.stage {
            Stage::Turn => Some(Share::Turn(self.bands(body, scratch))),
            _ => self.level(places, body, scratch).map(|(level, rows)| Share::Flood(level, rows)),
        }
    }

    fn number_rows(&mut self, places: &Places, body: &mut [u8], scratch: &mut [u8], budget: &mut Budget) {
        let mut scratch = Scratch::layout(&mut Arena::new(scratch), &self.group);
        let record_bytes = record_bytes(places.count());
        while let (Stage::Number { parity, set }, false) = (self.stage, budget.is_spent()) {
            if places.parity(set) == parity {
                let at = self.group.record(set, record_bytes);
                let record = body.span_mut(at..at + record_bytes);
                record.fill(0);
                write(record, 0, &(self.cursor as u32).to_le_bytes());
                for (number, region) in (0u8..16).zip(places.regions(set, self.group.regions)) {
                    for place in members(region).filter(|_| number > 0) {
                        record.put(4 + place / 2, record.at(4 + place / 2) | number << (place % 2 * 4));
                    }
                    scratch.rows.put(self.cursor, Row::new(set, region));
                    self.cursor += 1;
                }
            }
            budget.spend(4);
            self.stage = match next_set(set, places.all) {
                Some(set) => Stage::Number { parity, set },
                None if parity == 0 => {
                    self.even_rows = self.cursor;
                    Stage::Number { parity: 1, set: first_set(self.group.size.into()) }
                }
                None => {
                    scratch.reorder.fill(places.widest_pass());
                    scratch.turned_bands.fill(0);
                    self.cursor = 0;
                    Stage::Flood { distance: 0, changed: false }
                }
            };
        }
    }

    /// The current level and the rows that it has yet to look at, once the rows are numbered.
    fn level<'a>(
        &self,
        places: &'a Places,
        body: &'a mut [u8],
        scratch: &'a mut [u8],
    ) -> Option<(Level<'a>, Rows<'a>)> {
        let Stage::Flood { distance, .. } = self.stage else { return None };
        let Self { group, goal, cpu, .. } = *self;
        let Scratch { reorder, rows, bits, .. } = Scratch::layout(&mut Arena::new(scratch), &group);
        let (index, reached) = split(body, group.bits_at);
        let (even, odd) = Rows { rows, reached, bits }.split(self.even_rows, group.row_bytes);
        let writes_even = (places.parity(goal.set) + u32::from(distance)).is_multiple_of(2);
        let (targets, sources, first_source) = if writes_even { (even, odd, self.even_rows) } else { (odd, even, 0) };
        let Rows { rows: sources, reached, .. } = sources;
        let reorder = reorder.filled();
        let level = Level { distance, group, goal, places, reorder, index, first_source, sources, reached, cpu };
        Some((level, targets.split(self.cursor, group.row_bytes).1))
    }

    /// How far the group is, from 0 to 1000. Most rows are busy in the middle levels, whose number can only be guessed.
    pub(super) fn permille(&self, places: &Places) -> u32 {
        let distance = match self.stage {
            Stage::Number { .. } => return 0,
            Stage::Flood { distance, .. } => distance,
            Stage::Turn => return 1000,
        };
        let levels = (u32::from(self.group.size) * (places.count() as u32 + 24) / 7).max(1);
        let part = (u32::from(distance) * 1000 / levels).min(1000);
        part * part / 1000 * (3000 - 2 * part) / 1000
    }
}
