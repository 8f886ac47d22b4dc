//! The system's allocator, asked to back large blocks with huge pages.
//!
//! Many Linux systems give them only on request. Without them, page faults are a third of the time
//! to train on a large file. Other allocators that ask for them hold more memory.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

const PAGE: usize = 1 << 12;
const HUGE_PAGE: usize = 1 << 21;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

struct HugePages;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let offset = block.addr() % PAGE;
        let start = block.wrapping_sub(offset).cast();
        // SAFETY: This advice changes no byte of any page, and it does no harm if it is refused.
        unsafe { libc::madvise(start, offset + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: Each method passes its arguments to `System`, and returns what that does. A zeroed block
// gets no advice, since it is often a table that stays mostly untouched.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promises are those that `System` needs.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: As above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: As above.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: As above.
        unsafe { System.dealloc(block, layout) }
    }
}
