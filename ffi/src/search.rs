//! What the four objects that search have in common: their options, their sizes and their report.

use crate::board::metric_of;
use crate::handle::{Object, optional, shared, size_with};
use crate::pointers::{optional_output, output};
use crate::puzzle::taquin_puzzle;
use crate::status::{Result, answer, taquin_status};
use crate::table::taquin_table;
use crate::versioned::{Fields, flag, given, read_options, versioned};
use taquin_core::{Error, Move, Puzzle, SolverOptions, Table};

/// A report's length while none is known.
pub const TAQUIN_NO_LENGTH: u32 = 0xFFFF_FFFF;

/// The settings of a solver, a hinter, an enumerator or a distance scrambler.
#[repr(C)]
pub struct taquin_solver_options {
    pub struct_size: u32,
    /// A TAQUIN_METRIC_*.
    pub metric: u32,
    /// Longer solutions are neither looked for nor reported. 0: none.
    pub move_limit: u32,
    /// 1: a solver looks only for a shortest solution, and has none until then. That needs much less memory.
    pub shortest_only: u32,
    /// The most single-tile moves that the object can hold. 0: enough for any board without walls.
    pub capacity: u32,
}
versioned!(taquin_solver_options: metric, move_limit, shortest_only, capacity);

/// What an object that searches knows so far. A field that does not apply is 0.
#[repr(C)]
#[derive(Default)]
pub struct taquin_report {
    pub struct_size: u32,
    /// In the metric: a context's or a solver's best solution, or the others' exact distance. TAQUIN_NO_LENGTH until
    /// there is one.
    pub length: u32,
    /// No solution is shorter. Those two raise it as they run; the others have it once they have the length.
    pub lower_bound: u32,
    /// The moves that the object's _moves function has.
    pub move_count: u32,
    /// The nodes generated for this board, with other work counted at about the same cost.
    pub nodes: u64,
    /// The solutions that an enumerator has found.
    pub solutions: u64,
    /// After a solver's run gave TAQUIN_MEMORY_TOO_SMALL: the capacity that would hold the solution.
    pub needed_capacity: u64,
    /// For a context or a solver: the heuristic's value for the board, which is the lower bound before any search.
    pub estimate: u32,
    /// After a context found no scramble at a distance: the most moves that any board needs.
    pub greatest_distance: u32,
}
versioned!(taquin_report: length, lower_bound, move_count, nodes, solutions, needed_capacity, estimate, greatest_distance);

impl taquin_report {
    pub(crate) fn new(length: Option<u32>, moves: &[Move], nodes: u64) -> Self {
        let (length, lower_bound) = (length.unwrap_or(TAQUIN_NO_LENGTH), length.unwrap_or(0));
        Self { length, lower_bound, move_count: moves.len() as u32, nodes, ..Self::default() }
    }
}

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

type Request = (Puzzle<'static>, Option<Table<'static>>, SolverOptions);

pub(crate) unsafe fn request(
    puzzle: *const taquin_puzzle,
    table: *const taquin_table,
    options: *const taquin_solver_options,
) -> Result<Request> {
    let (options, mut settings) = (read_options(options)?, SolverOptions::default());
    settings.metric = metric_of(options.metric)?;
    settings.move_limit = given(options.move_limit);
    settings.shortest_only = flag(options.shortest_only)?;
    settings.capacity = given(options.capacity as usize);
    Ok((shared(puzzle)?.0, optional(table)?.map(|table| table.0), settings))
}

type Size = fn(Puzzle, Option<Table>, &SolverOptions) -> core::result::Result<usize, Error>;

/// The body of a `_size` function that has two sizes.
pub(crate) unsafe fn measure_both<T>(
    request: Result<Request>,
    (size, full): (*mut usize, Size),
    (min_size, least): (*mut usize, Size),
) -> taquin_status {
    answer(|| {
        let outputs = (output(size), optional_output(min_size));
        let (size, min_size, (puzzle, table, options)) = (outputs.0?, outputs.1?, request?);
        *size = size_with::<T>(full(puzzle, table, &options)?);
        if let Some(min_size) = min_size {
            *min_size = size_with::<T>(least(puzzle, table, &options)?);
        }
        Ok(())
    })
}
