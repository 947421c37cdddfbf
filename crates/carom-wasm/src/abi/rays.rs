//! The buffer in which JavaScript passes many rays, and gets back what they hit.

use carom::memory;
use std::cell::Cell;

/// A ray's start and end, and then its hit's distance, normal and body.
pub type Record = [f32; 4];

thread_local! {
    static RAYS: Cell<Vec<Record>> = const { Cell::new(Vec::new()) };
}

/// Lends the records that there is room for.
pub fn with<T>(work: impl FnOnce(&mut Vec<Record>) -> T) -> T {
    let mut rays = RAYS.take();
    let result = work(&mut rays);
    RAYS.set(rays);
    result
}

/// The address of room for `count` rays, or null if memory has run out.
pub fn reserve(count: usize) -> *mut Record {
    with(|rays| {
        if memory::reserve_briefly(rays, count.saturating_sub(rays.len())).is_err() {
            return std::ptr::null_mut();
        }
        rays.resize(count.max(rays.len()), Record::default());
        rays.as_mut_ptr()
    })
}
