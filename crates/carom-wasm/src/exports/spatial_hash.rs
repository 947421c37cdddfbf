//! The stand-alone spatial hash. JavaScript gives each of its items a small key.

use crate::abi::memory;
use crate::abi::refusal::accepted;
use crate::abi::reply::{Reply, reply_with_all};
use carom::memory::Claim;
use carom::{Rect, SpatialHash};

/// What growing may take for each item that a hash has. Keys are dense, so the greatest tells how many that is.
const PER_ITEM: usize = 256;
/// And what a query or a removal may take.
const CLAIM_PER_ITEM: usize = 24;

/// A spatial hash, with its claim on memory.
pub struct Hash {
    items: SpatialHash,
    /// One more than the greatest key so far.
    count: usize,
    claim: Claim,
}

/// Makes a spatial hash, which chooses its own cell size if given NaN.
#[unsafe(no_mangle)]
pub extern "C" fn grid_new(cell_size: f32) -> Option<Box<Hash>> {
    accepted(memory::ensure(0).and_then(|()| SpatialHash::new((!cell_size.is_nan()).then_some(cell_size))))
        .map(|items| Box::new(Hash { items, count: 0, claim: Claim::default() }))
}

/// Frees a spatial hash.
#[unsafe(no_mangle)]
pub extern "C" fn grid_free(grid: Box<Hash>) {
    drop(grid);
}

/// Inserts or moves an item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_insert(grid: &mut Hash, key: u32, x: f32, y: f32, width: f32, height: f32) -> bool {
    let (count, area) = (grid.count.max(key as usize + 1), Rect { x, y, width, height });
    let is_in = accepted(memory::ensure(count * PER_ITEM).and_then(|()| grid.items.insert(key, area))).is_some();
    if is_in {
        grid.count = count;
        grid.claim.raise(count * CLAIM_PER_ITEM, count * CLAIM_PER_ITEM / 3);
    }
    is_in
}

/// Removes an item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_remove(grid: &mut Hash, key: u32) {
    grid.items.remove(key);
}

/// Removes every item.
#[unsafe(no_mangle)]
pub extern "C" fn grid_clear(grid: &mut Hash) {
    grid.items.clear();
    (grid.count, grid.claim) = (0, Claim::default());
}

/// Replies with the key of each item that overlaps the rectangle.
#[unsafe(no_mangle)]
pub extern "C" fn grid_query(grid: &mut Hash, x: f32, y: f32, width: f32, height: f32) -> Reply {
    reply_with_all(grid.items.query(Rect { x, y, width, height }), 1, |list, key| list.add(&[key.into()]))
}

/// Replies with the two keys of each overlapping pair.
#[unsafe(no_mangle)]
pub extern "C" fn grid_pairs(grid: &mut Hash) -> Reply {
    reply_with_all(grid.items.pairs(), 2, |list, (a, b)| list.add(&[a.into(), b.into()]))
}
