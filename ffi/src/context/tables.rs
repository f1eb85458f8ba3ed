//! A context's tables and memory, for a caller that stores the one and sizes the other.

use super::{changed, taquin_context};
use crate::handle::{optional, shared};
use crate::pointers::output;
use crate::status::{TAQUIN_END, TAQUIN_OK, answer, taquin_status};
use crate::table::taquin_table;
use crate::versioned::{Fields, flag, given, versioned};
use core::ffi::c_void;

/// The tables, the memory and the progress for a context's last board. Lengths are in bytes, and 0 stands for no table.
///
/// To keep a store of tables, look at this after each run. If the store has one under the key that is stronger than
/// `table_strength` and within `worth_loading`, lend it. If the context has built a stronger one than any there, store that.
#[repr(C)]
pub struct taquin_context_info {
    pub struct_size: u32,
    /// How far the table of `building_length` is, from 0 to 1000.
    pub building_permille: u32,
    /// Names the puzzle's tables among those of its width, height and metric, or is 0 if it can have none. Goals that
    /// differ only by their labels have one key, in every release.
    pub table_key: u64,
    /// Of the table in use.
    pub table_length: u64,
    /// Of the table that taquin_context_table gives.
    pub built_length: u64,
    /// The search so far has paid for loading a stored table of up to this length.
    pub worth_loading: u64,
    /// Of the table that is being built. A run pauses before it puts any work into one.
    pub building_length: u64,
    /// The buffer that gives the puzzle full speed, with tables of up to the budget, or of 256 MiB if there is none.
    pub full_size: u64,
    /// How much of the present bound is searched, from 0 to 1,000,000. It is 0 but in a long proof that has been split.
    pub bound_millionths: u64,
    /// Of the table in use, as taquin_table_describe gives it.
    pub table_strength: u64,
    /// 0 while this buffer is as good as any. Otherwise the length for a new one, in which to start the board again. It
    /// also tells what would serve after TAQUIN_MEMORY_TOO_SMALL.
    pub advised_size: u64,
}
versioned!(
    taquin_context_info: building_permille, table_key, table_length, built_length, worth_loading, building_length, full_size,
    bound_millionths, table_strength, advised_size
);

/// Fills in `info`, at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_describe(
    context: *const taquin_context,
    info: *mut taquin_context_info,
) -> taquin_status {
    answer(|| {
        let (fields, context) = (Fields::output(info)?, shared(context)?);
        let info = context.context.info();
        fields.set(taquin_context_info {
            struct_size: 0,
            building_permille: info.building_permille,
            table_key: info.table_key.unwrap_or(0),
            table_length: info.table_length as u64,
            built_length: info.built_length as u64,
            worth_loading: info.worth_loading as u64,
            building_length: info.building_length as u64,
            bound_millionths: info.bound_millionths.unwrap_or(0).into(),
            table_strength: info.table_strength,
            advised_size: given(info.advised_size as u64)
                .map_or(0, |size| size.saturating_add(context.overhead as u64)),
            full_size: (info.full_size as u64).saturating_add(context.overhead as u64),
        });
        Ok(())
    })
}

/// Lends the context a stored table, at any time. It borrows the table's bytes until the next call, which may pass NULL.
///
/// The table serves every board of its puzzle, under any labels, until the context has built a stronger one. A table for
/// the other metric gives TAQUIN_TABLE_MISMATCH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_use_table(
    context: *mut taquin_context,
    table: *const taquin_table,
) -> taquin_status {
    answer(|| Ok(changed(context)?.use_table(optional(table)?.map(|table| table.0))?))
}

/// With 1, stops all work on tables, as while another context builds the one that this one will be lent. 0 resumes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_hold_tables(context: *mut taquin_context, is_held: u32) -> taquin_status {
    answer(|| {
        changed(context)?.hold_tables(flag(is_held)?);
        Ok(())
    })
}

/// Points to the strongest table that the context has built for the last board's puzzle, or gives TAQUIN_END.
///
/// The bytes are in the context's memory, and last until its next call that takes a non-const handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_context_table(
    context: *const taquin_context,
    bytes: *mut *const c_void,
    length: *mut usize,
) -> taquin_status {
    answer(|| {
        let outputs = (output(bytes), output(length));
        let (bytes, length) = (outputs.0?, outputs.1?);
        let Some(table) = shared(context)?.context.table() else { return Ok(TAQUIN_END) };
        (*bytes, *length) = (table.bytes().as_ptr().cast(), table.bytes().len());
        Ok(TAQUIN_OK)
    })
}
