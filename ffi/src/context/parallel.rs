//! A context's work for threads and machines, and its checkpoints.

use super::{changed, taquin_context};
use crate::handle::{exclusive, shared};
use crate::pointers::{input, output};
use crate::status::{Result, TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use taquin_core::{Checkpoint, Error, WorkItem};

/// Divides the work at hand into `*count` items for the caller's threads: parts of a build, of the board's proof, or of
/// the search for a shorter solution. There may be none.
///
/// Call it before each run, and run every item in between. That run takes in what the items did, does only what cannot
/// be divided, and pauses when there is more for the threads. The items live until the context's next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_split(context: *mut taquin_context, count: *mut usize) -> taquin_status {
    answer(|| {
        let (count, taquin_context { context, items, count: waiting, capacity, .. }) =
            (output(count)?, exclusive(context)?);
        *waiting = 0;
        context.split(|item| {
            if *waiting < *capacity {
                items.add(*waiting).write(Some(item));
                *waiting += 1;
            }
        })?;
        *count = *waiting;
        Ok(())
    })
}

/// Runs one item, counted from 0. It searches for about `node_budget` nodes, or does a small part of a build.
///
/// Threads may run different items at once. Join them before any other call on the context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_run_item(
    context: *const taquin_context,
    index: usize,
    node_budget: u64,
) -> taquin_status {
    answer(|| {
        // The items borrow parts of the context for writing, so no reference to the whole of it is made here.
        let context = crate::handle::find(context)?;
        let item = if index < (*context).count { (*(*context).items.add(index)).take() } else { None };
        item.ok_or(Error::WrongState)?.run(node_budget);
        Ok(())
    })
}

/// How far the proof of one board has got, as plain bytes that can be saved or sent to any machine.
#[repr(C)]
pub struct taquin_checkpoint {
    pub bytes: [u8; 96],
}

/// Copies out what is proved of the board so far, at any time between calls. The best solution is not part of it.
///
/// That is the lower bound; and, for a caller that splits, even for one thread, how far the search of that bound is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_save(
    context: *const taquin_context,
    checkpoint: *mut taquin_checkpoint,
) -> taquin_status {
    answer(|| {
        let checkpoint = output(checkpoint)?;
        checkpoint.bytes = shared(context)?.context.save()?.0;
        Ok(())
    })
}

/// Goes on from a checkpoint of the board that was started, with any tables and any number of threads.
///
/// One that is damaged, or is of another board, goal or metric, gives TAQUIN_BAD_WORK_ITEM and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_restore(
    context: *mut taquin_context,
    checkpoint: *const taquin_checkpoint,
) -> taquin_status {
    answer(|| Ok(changed(context)?.restore(&Checkpoint(input(checkpoint)?.bytes))?))
}

/// An independent part of one board's search, as plain bytes that can be saved or sent to any machine.
#[repr(C)]
pub struct taquin_work_item {
    pub bytes: [u8; 64],
}

/// Divides the search at the report's lower bound into work items, about `count` or a few times more, and gives the
/// first; or TAQUIN_END if there is none.
///
/// Any context that has started the same board can run any item, with any table or none. If one finds a solution, that
/// is a shortest one. If none does, raise the lower bound by one, and divide again. Earlier items are the likelier to
/// have a solution. An unsolvable board gives TAQUIN_WRONG_STATE, and a partial goal TAQUIN_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_first_item(
    context: *mut taquin_context,
    count: usize,
    item: *mut taquin_work_item,
) -> taquin_status {
    hand_out(item, || Ok(changed(context)?.first_item(count)?))
}

/// Gives the work item after `item`, or TAQUIN_END. The two may be the same.
///
/// It depends on no earlier call, so an item is also a checkpoint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_next_item(
    context: *mut taquin_context,
    item: *const taquin_work_item,
    next: *mut taquin_work_item,
) -> taquin_status {
    let item = input(item).map(|item| WorkItem(item.bytes));
    hand_out(next, || Ok(changed(context)?.next_item(&item?)?))
}

unsafe fn hand_out(item: *mut taquin_work_item, find: impl FnOnce() -> Result<Option<WorkItem>>) -> taquin_status {
    answer(|| {
        let item = output(item)?;
        let Some(WorkItem(bytes)) = find()? else { return Ok(TAQUIN_END) };
        item.bytes = bytes;
        Ok(TAQUIN_OK)
    })
}

/// Makes taquin_context_run search only this work item, to end with TAQUIN_OK or TAQUIN_OVER_LIMIT.
///
/// The lower bound rises to the item's. Any call that changes the board or its bounds leaves the item. One that is
/// damaged, or is of another board, goal or metric, gives TAQUIN_BAD_WORK_ITEM and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_start_item(
    context: *mut taquin_context,
    item: *const taquin_work_item,
) -> taquin_status {
    answer(|| Ok(changed(context)?.start_item(&WorkItem(input(item)?.bytes))?))
}
