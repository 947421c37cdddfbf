//! The stand-alone spatial hash. JavaScript gives each of its items a small key.

use crate::memory;
use crate::refusal::accepted;
use crate::reply::{Reply, reply_with};
use carom::{Rect, SpatialHash};

/// What growing may take for each item that a hash has. Keys are dense, so the greatest tells how many that is.
const PER_ITEM: usize = 256;

/// Makes a spatial hash, which chooses its own cell size if given NaN.
#[unsafe(no_mangle)]
pub extern "C" fn grid_new(cell_size: f32) -> Option<Box<SpatialHash>> {
    accepted(memory::ensure(0).and_then(|()| SpatialHash::new((!cell_size.is_nan()).then_some(cell_size))))
        .map(Box::new)
}

/// Frees a spatial hash.
#[unsafe(no_mangle)]
pub extern "C" fn grid_free(grid: Box<SpatialHash>) {
    drop(grid);
}

/// Inserts or moves an item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_insert(grid: &mut SpatialHash, key: u32, x: f32, y: f32, width: f32, height: f32) -> bool {
    accepted(memory::ensure(key as usize * PER_ITEM).and_then(|()| grid.insert(key, Rect { x, y, width, height })))
        .is_some()
}

/// Removes an item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_remove(grid: &mut SpatialHash, key: u32) {
    grid.remove(key);
}

/// Removes every item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_clear(grid: &mut SpatialHash) {
    grid.clear();
}

/// Replies with the key of each item that overlaps the rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn grid_query(grid: &mut SpatialHash, x: f32, y: f32, width: f32, height: f32) -> Reply {
    reply_with(grid.query(Rect { x, y, width, height }), |list, keys| {
        keys.into_iter().for_each(|key| list.add(&[key.into()]));
    })
}

/// Replies with the two keys of each overlapping pair.
#[unsafe(no_mangle)]
pub extern "C" fn grid_pairs(grid: &mut SpatialHash) -> Reply {
    let pairs = grid.pairs().and_then(|pairs| memory::ensure(48 * pairs.len()).map(|()| pairs));
    reply_with(pairs, |list, pairs| pairs.into_iter().for_each(|(a, b)| list.add(&[a.into(), b.into()])))
}
