//! The standard allocator, kept out of line. Inlined at every `Vec` that is dropped, it costs kilobytes of download.

use std::alloc::{GlobalAlloc, Layout, System};

struct OutOfLine;

#[global_allocator]
static ALLOCATOR: OutOfLine = OutOfLine;

// SAFETY: every call goes to `System` unchanged, so this keeps each promise that `System` keeps.
unsafe impl GlobalAlloc for OutOfLine {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's duties are the same for both allocators.
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: as above, and the block came from `System`.
        unsafe { System.dealloc(address, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block came from `System`.
        unsafe { System.realloc(address, layout, size) }
    }
}
