//! Divides the work's memory between the lead solver and a solver for each thread.
//!
//! The lead solver comes first: threads must never cost it its faster search.

use super::member::Member;
use crate::base::lodged::Lodged;
use crate::schedule::threads;
use crate::search::Room;
use crate::solver::{Sizes, Spec};

/// A search that stores boards has no work items, so it keeps this many quarters of memory that it could use whole.
const GRAPH_QUARTERS: usize = 3;

/// Members prove only by work items. The last does nothing else, as the lead solver takes its thread for shortening.
#[derive(Clone, Copy)]
pub(super) struct MemberSpecs<'a> {
    pub(super) usual: Spec<'a>,
    pub(super) last: Spec<'a>,
}

impl<'a> MemberSpecs<'a> {
    pub(super) fn of(lead: &Spec<'a>) -> Self {
        let usual = Spec { graph: None, ..*lead };
        // A solution of the search's depth may be of more single-tile moves than that.
        let side = usize::from(lead.puzzle.width().max(lead.puzzle.height()));
        Self { usual, last: Spec { shortest_only: true, capacity: lead.capacity.min(lead.depth * side), ..usual } }
    }
}

/// All are bytes, but for the threads.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    /// Those that there is room for. Zero if there is no team.
    pub(super) threads: usize,
    pub(super) lead: usize,
    /// For each member but the last.
    pub(super) each: usize,
    /// What all would take at full speed.
    pub(super) full_size: usize,
}

impl Shares {
    pub(super) fn of(bytes: usize, lead: &Spec, lead_sizes: &Sizes, threads: usize) -> Self {
        let alone = Self { threads: 0, lead: bytes, each: 0, full_size: lead_sizes.full() };
        // A puzzle that can be charted is done before threads could help.
        if threads == 0 || lead.graph.is_some_and(|graph| graph.charts_in(usize::MAX)) {
            return alone;
        }
        let specs = MemberSpecs::of(lead);
        let usual = if lead.graph.is_some() { specs.usual.sizes() } else { *lead_sizes };
        let last = specs.last.sizes();
        let slots = Lodged::<[Member]>::list_size;
        let others = usual.full().saturating_mul(threads - 1);
        let full_size = lead_sizes.full().saturating_add(others).saturating_add(last.full() + slots(threads));

        // Each solver has what gives it the lead's kind of search; the slower kind needs as much again to shorten.
        let room = lead_sizes.room_in(bytes);
        let need = |sizes: &Sizes| sizes.needed_for(room).saturating_mul(if room == Room::Least { 2 } else { 1 });
        let for_graph = if lead.graph_in(room).is_some() { bytes / 4 * GRAPH_QUARTERS } else { 0 };
        let lead_need = need(lead_sizes).max(for_graph.min(lead_sizes.full()));
        let last_need = last.needed_for(room);
        let spare = bytes.saturating_sub(lead_need);
        let threads = threads::affordable(threads, spare, last_need + slots(1), need(&usual).saturating_add(slots(1)));
        if threads == 0 {
            return Self { full_size, ..alone };
        }
        let shared = bytes - last_need - slots(threads);
        let even = (shared / threads).min((shared - lead_need) / (threads - 1).max(1));
        let each = even.min(usual.full()).max(need(&usual));
        Self { threads, lead: shared - each * (threads - 1), each, full_size }
    }
}
