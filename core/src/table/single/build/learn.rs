//! Learns the pruning automaton, one move longer at a time, until its room is full.
//!
//! A round walks from every place, and then links the trie. Any string may be left unrefused, so the last round can
//! stop anywhere.

use super::advance;
use super::trie::Trie;
use super::walk::{End, LONGEST, Memory, Walk};
use crate::base::arena::Arena;
use crate::base::budget::{Budget, Progress};
use crate::base::error::Error;
use crate::base::slices::Access;
use crate::enumerate::places::{Place, Places};

/// The bytes that one step clears, and those that take a node's time.
const STEP_BYTES: usize = 1 << 14;
const CLEARED_PER_NODE: usize = 256;

/// The nodes of the trie that one step links or writes.
const STEP_NODES: usize = 256;

/// The nodes that learning charges for each state, as fitted to builds.
const NODES_PER_STATE: u64 = 42;

/// The trie, and words that the walks and the linking take turns in.
fn layout<'a>(arena: &mut Arena<'a>, states: u32) -> (Trie<'a>, &'a mut [u64]) {
    (Trie::layout(arena, states as usize), arena.take(4 * states as usize))
}

/// The scratch memory for an automaton of `states` states.
pub(crate) fn learning_size(states: u32) -> usize {
    Arena::measure(|arena| layout(arena, states))
}

/// About the nodes that learning `states` states charges.
pub(super) fn work(states: u32) -> u64 {
    u64::from(states) * NODES_PER_STATE
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum LearningStep {
    Clear,
    /// Empties the slots for the strings from a place.
    Forget(Place),
    Walk(Walk),
    Link {
        queued: usize,
        is_last: bool,
    },
    Write,
    Done,
}

pub(super) struct Learner {
    /// The room, in states.
    room: u32,
    next_step: LearningStep,
    cursor: usize,
    /// The length of the strings that this round refuses.
    length: u32,
    nodes: usize,
    /// The most strings that a walk has kept, and the slots that this round has for them.
    most_kept: usize,
    slots: usize,
}

impl Learner {
    pub(super) fn new(room: u32) -> Self {
        Self { room, next_step: LearningStep::Clear, cursor: 0, length: 1, nodes: 0, most_kept: 0, slots: 0 }
    }

    pub(super) fn run(
        &mut self,
        places: &Places,
        automaton: &mut [u8],
        scratch: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Progress, Error> {
        let (mut trie, words) = layout(&mut Arena::new(scratch), self.room);
        trie.len = self.nodes;
        while !matches!(self.next_step, LearningStep::Done) {
            if budget.is_spent() {
                return Ok(Progress::Paused);
            }
            self.step(places, automaton, &mut trie, words, budget).ok_or(Error::Internal)?;
            self.nodes = trie.len;
        }
        Ok(Progress::Done)
    }

    pub(super) fn permille(&self) -> u32 {
        self.nodes as u32 * 1000 / ((self.room + 1) | 1)
    }

    /// Fails if an invariant is broken.
    fn step(
        &mut self,
        places: &Places,
        automaton: &mut [u8],
        trie: &mut Trie,
        words: &mut [u64],
        budget: &mut Budget,
    ) -> Option<()> {
        let mut memory = Memory { places, trie, seen: words.get_mut(..self.slots)? };
        self.next_step = match &mut self.next_step {
            LearningStep::Clear => {
                let bytes = advance(&mut self.cursor, STEP_BYTES, automaton.len());
                budget.spend(1 + bytes.len() / CLEARED_PER_NODE);
                automaton.span_mut(bytes).fill(0);
                match self.room {
                    _ if self.cursor < automaton.len() => return Some(()),
                    0 => LearningStep::Done,
                    _ => trie.plant(places).map(|()| self.next_round(words.len()))?,
                }
            }
            &mut LearningStep::Forget(start) => {
                let slots = advance(&mut self.cursor, STEP_BYTES / 8, self.slots);
                budget.spend(4 + 8 * slots.len() / CLEARED_PER_NODE);
                memory.seen.span_mut(slots).fill(0);
                if self.cursor < self.slots {
                    return Some(());
                }
                let mut walk = Walk::new(start, self.length);
                walk.begin(&mut memory);
                LearningStep::Walk(walk)
            }
            LearningStep::Walk(walk) => {
                let Some(end) = walk.step(&mut memory, budget) else { return Some(()) };
                self.most_kept = self.most_kept.max(walk.kept);
                match end {
                    End::Complete if usize::from(walk.start) + 1 < places.count() => {
                        LearningStep::Forget(walk.start + 1)
                    }
                    // There is always room to refuse undoing a move.
                    End::OutOfRoom if self.length == 2 => return None,
                    _ => LearningStep::Link { queued: 0, is_last: end == End::OutOfRoom || self.length == LONGEST },
                }
            }
            LearningStep::Link { queued, is_last } => {
                let positions = advance(&mut self.cursor, STEP_NODES, trie.len - 1);
                budget.spend(1 + positions.len() / 2);
                trie.link(places, positions, words, queued);
                match *is_last {
                    _ if self.cursor < trie.len - 1 => return Some(()),
                    _ if *queued + places.count() != self.cursor => return None,
                    true => LearningStep::Write,
                    false => self.next_round(words.len()),
                }
            }
            LearningStep::Write | LearningStep::Done => {
                let nodes = advance(&mut self.cursor, STEP_NODES, trie.len);
                budget.spend(1 + nodes.len() / 4);
                trie.write(places, nodes, automaton);
                if self.cursor < trie.len {
                    return Some(());
                }
                LearningStep::Done
            }
        };
        self.cursor = 0;
        Some(())
    }

    fn next_round(&mut self, most_slots: usize) -> LearningStep {
        // A string has at most three ways to go on, and a quarter of the slots stay free.
        self.length += 1;
        self.slots = (5 * self.most_kept + 32).min(most_slots);
        LearningStep::Forget(0)
    }
}
