//! What a context or a guide tells of its board.

use crate::handle::{Object, shared};
use crate::status::{answer, taquin_status};
use crate::versioned::{Fields, versioned};

/// A length while none is known.
pub const TAQUIN_NO_LENGTH: u32 = 0xFFFF_FFFF;

/// What a context or a guide knows of its board so far.
#[repr(C)]
#[derive(Default)]
pub struct taquin_report {
    pub struct_size: u32,
    /// Of the best solution, in the metric. TAQUIN_NO_LENGTH until there is one.
    pub length: u32,
    /// No solution is shorter. It equals the length once that is proved.
    pub lower_bound: u32,
    /// The single-tile moves that the _moves function has.
    pub move_count: u32,
    /// The nodes generated for this board, with other work counted at about the same cost.
    pub nodes: u64,
    /// For a context: the moves of a solution that its buffer could not hold, or 0.
    pub needed_capacity: u64,
    /// For a context: the heuristic's value for the board, which is the lower bound before any search.
    pub estimate: u32,
    /// After a context found no scramble at a distance: the most moves that any board needs.
    pub greatest_distance: u32,
}
versioned!(taquin_report: length, lower_bound, move_count, nodes, needed_capacity, estimate, greatest_distance);

/// The body of a `_report` function.
pub(crate) unsafe fn describe<T: Object + 'static>(
    handle: *const T,
    report: *mut taquin_report,
    fill: impl FnOnce(&T) -> taquin_report,
) -> taquin_status {
    answer(|| {
        Fields::output(report)?.set(fill(shared(handle)?));
        Ok(())
    })
}
