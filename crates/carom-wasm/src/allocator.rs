//! Talc in place of the standard allocator, which is a larger download. It is kept out of line: inlined at every `Vec`
//! that is dropped, it would cost kilobytes.

use std::alloc::{GlobalAlloc, Layout};
use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

struct OutOfLine(WasmDynamicTalc);

#[global_allocator]
static ALLOCATOR: OutOfLine = OutOfLine(new_wasm_dynamic_allocator());

// SAFETY: every call goes to Talc unchanged, so this keeps each promise that Talc keeps.
unsafe impl GlobalAlloc for OutOfLine {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's duties are the same for both allocators.
        unsafe { self.0.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: as above, and the block came from Talc.
        unsafe { self.0.dealloc(address, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, address: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block came from Talc.
        unsafe { self.0.realloc(address, layout, size) }
    }
}
