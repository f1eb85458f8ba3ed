//! The command's heap. When the system refuses memory, it says how much, where Rust would abort.
#![allow(unsafe_code)]

use crate::exit::Exit;
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

#[global_allocator]
static HEAP: Heap = Heap;

struct Heap;

// SAFETY: each call is the system's own, and none unwinds.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() { give_up(size) } else { block }
}

/// It must not allocate.
#[cold]
fn give_up(size: usize) -> ! {
    let _ = writeln!(io::stderr(), "taquin: not enough memory: {}K more is needed", size.div_ceil(1024));
    std::process::exit(Exit::BadInput as i32)
}

/// glibc reserves 64 MiB of address space for each thread's heap. Under `ulimit -v`, the search needs that space.
pub fn fit_address_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: both calls take plain numbers, and no other thread has started.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0 && limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}
