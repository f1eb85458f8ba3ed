//! The table object.

use crate::board::{TAQUIN_METRIC_MULTI, TAQUIN_METRIC_SINGLE};
use crate::handle::{Object, measure, place, shared};
use crate::pointers::{board_output, items};
use crate::status::{answer, taquin_status};
use crate::versioned::{Fields, versioned};
use core::ffi::c_void;
use taquin_core::{Error, Metric, Table};

/// A view of a pattern database's bytes, which make a search many times faster. Threads may share it.
///
/// The bytes come from a builder. They are the same on every target, need no alignment, and may be in flash.
pub struct taquin_table(pub Table<'static>);

impl Object for taquin_table {
    const KIND: [u8; 4] = *b"tabl";
}

/// What a table was built for.
#[repr(C)]
pub struct taquin_table_info {
    pub struct_size: u32,
    /// A TAQUIN_METRIC_*.
    pub metric: u32,
    pub width: u32,
    pub height: u32,
    /// The table's bytes, without any that followed it.
    pub table_length: u64,
    /// Of two tables for one puzzle and metric, the stronger takes fewer nodes; it may be the shorter. It is never 0.
    pub strength: u64,
}
versioned!(taquin_table_info: metric, width, height, table_length, strength);

/// The memory that a table's handle needs, beside the bytes that it views.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_size(size: *mut usize) -> taquin_status {
    measure::<taquin_table>(size, || Ok(0))
}

/// Opens a table, and checks every byte against its checksum: any damage is refused. It borrows `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_init(
    memory: *mut c_void,
    length: usize,
    bytes: *const c_void,
    table_length: usize,
    table: *mut *mut taquin_table,
) -> taquin_status {
    place(memory, length, table, |_| Ok(taquin_table(Table::open(items(bytes.cast(), table_length)?)?)))
}

/// Opens a table that is known to be sound, such as one that is compiled into the program. It borrows `bytes`.
///
/// It checks only the header and the lengths, in constant time. Damage that this cannot see never causes a crash or
/// an endless loop, but can cause a wrong answer. Use taquin_table_init for bytes from a file or a network.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_init_trusted(
    memory: *mut c_void,
    length: usize,
    bytes: *const c_void,
    table_length: usize,
    table: *mut *mut taquin_table,
) -> taquin_status {
    place(memory, length, table, |_| Ok(taquin_table(Table::open_trusted(items(bytes.cast(), table_length)?)?)))
}

/// Checks every byte against the checksum, as taquin_table_init does: TAQUIN_OK or TAQUIN_TABLE_DAMAGED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_verify(table: *const taquin_table) -> taquin_status {
    answer(|| Ok(shared(table)?.0.verify()?))
}

/// Fills in `info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_describe(
    table: *const taquin_table,
    info: *mut taquin_table_info,
) -> taquin_status {
    answer(|| {
        let info = Fields::output(info)?;
        let table = shared(table)?.0;
        info.set(taquin_table_info {
            struct_size: 0,
            metric: if table.metric() == Metric::Multi { TAQUIN_METRIC_MULTI } else { TAQUIN_METRIC_SINGLE },
            width: table.width().into(),
            height: table.height().into(),
            table_length: table.bytes().len() as u64,
            strength: table.strength(),
        });
        Ok(())
    })
}

/// Copies the goal that the table was built for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taquin_table_goal(table: *const taquin_table, goal: *mut u16, cells: usize) -> taquin_status {
    answer(|| {
        let goal = board_output(goal, cells)?;
        let labels = shared(table)?.0.goal();
        if labels.len() != cells {
            return Err(Error::BadSize.into());
        }
        goal.iter_mut().zip(labels).for_each(|(slot, label)| *slot = label);
        Ok(())
    })
}
