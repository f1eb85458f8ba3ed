//! The builder object.

use crate::board::metric_of;
use crate::handle::{Object, carve, exclusive, place, room_for, shared, size_with};
use crate::pointers::{items, items_mut, optional_output, output};
use crate::puzzle::taquin_puzzle;
use crate::status::{Result, answer, taquin_status};
use crate::versioned::{given, read_options, versioned};
use core::ffi::{c_char, c_void};
use taquin_core::{BuildItem, Builder, Error, Metric, Plan};

const DEFAULT_BUDGET: u64 = 256 << 20;
const MOST_ITEMS: u32 = 1 << 20;

/// An item that has not run yet.
type Waiting = Option<BuildItem<'static>>;

/// Plans a table and makes its bytes, a slice of work at a time. They depend only on the puzzle and the options,
/// not on slices or threads; but a later release may plan a better table.
pub struct taquin_builder {
    builder: Builder<'static>,
    /// The first `count` of `capacity` are set. They borrow from `builder`, so whatever changes it drops them first.
    items: *mut Waiting,
    count: usize,
    capacity: usize,
}

impl Object for taquin_builder {
    const KIND: [u8; 4] = *b"bldr";
}

/// Which table to build.
#[repr(C)]
pub struct taquin_builder_options {
    pub struct_size: u32,
    /// A TAQUIN_METRIC_*.
    pub metric: u32,
    /// The most bytes that the table may have, everything included. 0: 256 MiB.
    pub budget: u64,
    /// The most items that taquin_builder_split makes, up to 2^20. A few for each thread is best. 0: it makes none.
    pub items: u32,
    /// For research, the caller's own groups, in the single-tile metric. There is a byte for each cell of the goal:
    /// 'a' to 'p' for its tile's group, of at most 8 tiles, and '.' for a blank or a wall. A group in capitals ignores
    /// the blank, which makes it smaller and weaker.
    pub groups: *const c_char,
    /// 0: the planner chooses the groups.
    pub groups_length: usize,
}
versioned!(taquin_builder_options: metric, budget, items, groups, groups_length);

/// The plan, and the most items.
unsafe fn plan(puzzle: *const taquin_puzzle, options: *const taquin_builder_options) -> Result<(Plan<'static>, usize)> {
    let puzzle = shared(puzzle)?.0;
    let options = read_options(options)?;
    let bytes = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
    let budget = bytes(given(options.budget).unwrap_or(DEFAULT_BUDGET));
    let groups = items(options.groups.cast(), options.groups_length)?;
    let plan = match (metric_of(options.metric)?, groups) {
        _ if options.items > MOST_ITEMS => Err(Error::BadArgument),
        (metric, []) => Plan::new(puzzle, metric, budget),
        (Metric::Single, _) => Plan::with_groups(puzzle, groups, budget),
        _ => Err(Error::BadArgument),
    };
    Ok((plan?, options.items as usize))
}

/// Plans a table. It gives the memory that the builder needs, the table's length, and about how many nodes' worth of
/// work the build takes. `work` may be NULL.
///
/// A grid of more than 64 cells is TAQUIN_TOO_LARGE. TAQUIN_NO_TABLE_FITS means that the budget is too small, or that
/// more than 8 tiles are identical. A goal with TAQUIN_ANY is TAQUIN_BAD_ARGUMENT: a table is for a whole goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_size(
    puzzle: *const taquin_puzzle,
    options: *const taquin_builder_options,
    size: *mut usize,
    table_length: *mut usize,
    work: *mut u64,
) -> taquin_status {
    answer(|| {
        // Every output is cleared before the first bad one is reported.
        let outputs = (output(size), output(table_length), optional_output(work));
        let size = outputs.0?;
        let table_length = outputs.1?;
        let work = outputs.2?;
        let (plan, items) = plan(puzzle, options)?;
        *size = size_with::<taquin_builder>(Builder::size(&plan).saturating_add(room_for::<Waiting>(items)));
        *table_length = plan.table_length();
        work.into_iter().for_each(|work| *work = plan.work());
        Ok(())
    })
}

/// Makes a builder in `memory`. It borrows `puzzle`, and writes to `bytes` until the build is done. Only then do they
/// open as a table; and the table needs neither the builder nor the puzzle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_init(
    memory: *mut c_void,
    length: usize,
    puzzle: *const taquin_puzzle,
    options: *const taquin_builder_options,
    bytes: *mut c_void,
    table_length: usize,
    builder: *mut *mut taquin_builder,
) -> taquin_status {
    place(memory, length, builder, |memory| {
        let (plan, capacity) = plan(puzzle, options)?;
        let (items, memory) = carve(memory, capacity)?;
        let builder = Builder::new(memory, &plan, items_mut(bytes.cast(), table_length)?)?;
        Ok(taquin_builder { builder, items, count: 0, capacity })
    })
}

/// Does about `node_budget` nodes' worth of work: TAQUIN_OK once the table is done, and TAQUIN_PAUSED until then.
///
/// It pauses early whenever there is new work to split, so call it in a loop whatever the budget. It takes up to
/// 16 KiB of stack, and passes its budget by at most 5,000 nodes, whatever the table's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_run(builder: *mut taquin_builder, node_budget: u64) -> taquin_status {
    answer(|| {
        let builder = exclusive(builder)?;
        builder.count = 0;
        let progress = builder.builder.run(node_budget);
        builder.builder.check()?;
        Ok(progress)
    })
}

/// How far the build is, from 0 to 1000. It is an estimate that never falls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_progress(builder: *const taquin_builder, permille: *mut u32) -> taquin_status {
    answer(|| {
        let permille = output(permille)?;
        *permille = shared(builder)?.builder.permille();
        Ok(())
    })
}

/// Divides the work at hand into `*count` items, which write disjoint rows. There may be none.
///
/// Call it before each taquin_builder_run, which does whatever the items left undone. The items live in the builder,
/// until the next split or run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_split(builder: *mut taquin_builder, count: *mut usize) -> taquin_status {
    answer(|| {
        let count = output(count)?;
        let taquin_builder { builder, items, count: waiting, capacity } = exclusive(builder)?;
        let slots = (0..*capacity).map(|index| items.add(index));
        *waiting = slots.zip(builder.split(*capacity)).map(|(slot, item)| slot.write(Some(item))).count();
        *count = *waiting;
        Ok(())
    })
}

/// Does the whole of one item, counted from 0. It takes up to 16 KiB of stack.
///
/// Threads may run different items at once. Join them before the next split or run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_builder_run_item(builder: *const taquin_builder, index: usize) -> taquin_status {
    answer(|| {
        let builder = shared(builder)?;
        let item = if index < builder.count { (*builder.items.add(index)).take() } else { None };
        item.ok_or(Error::WrongState)?.run();
        Ok(())
    })
}
