//! Keeps an allocation from failing, which in WebAssembly is a trap for every world.
//!
//! Each world has a *claim*: the bytes that its steps, and the edits that cannot be refused, may need for lists
//! whose length is bounded by its counts of bodies, colliders, joints and contacts. Those lists grow unchecked. Every
//! other list grows through this module, which lets it only if all claims can still be allocated afterwards.

use crate::error::{Error, Result};
use crate::store::next_capacity;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The refusal of a call for which there is no room.
pub const OUT_OF_MEMORY: Error = Error::Limit { field: "memory", limit: "what this machine allows" };

/// Always claimed, for what a call allocates unchecked and frees before it returns.
const SLACK: usize = 1 << 18;
/// A list that lives no longer than its call may take this many bytes of the slack.
pub const SMALL: usize = SLACK / 8;

/// Over all claims, the sums of their two parts.
static CLAIMED: [AtomicU64; 2] = [AtomicU64::new(SLACK as u64 / 2), AtomicU64::new(SLACK as u64 / 2)];

fn claims() -> [usize; 2] {
    [0, 1].map(|part| usize::try_from(CLAIMED[part].load(Relaxed)).unwrap_or(usize::MAX))
}

/// The sum of all claims.
pub fn claimed() -> usize {
    claims().into_iter().fold(0, usize::saturating_add)
}

/// Bytes that are kept free for its owner: in one piece for its longest list, and in several for the rest. It never
/// falls, since a restore can bring back any earlier size.
#[derive(Default)]
pub struct Claim([usize; 2]);

impl Claim {
    /// Claims at least `bytes`, of which `longest` are in one piece.
    pub fn raise(&mut self, bytes: usize, longest: usize) {
        for (part, wanted) in [longest, bytes - longest].into_iter().enumerate() {
            if wanted > self.0[part] {
                CLAIMED[part].fetch_add((wanted - self.0[part]) as u64, Relaxed);
                self.0[part] = wanted;
            }
        }
    }
}

/// A claim is not copied: a snapshot needs none, and a restored world keeps its own.
impl Clone for Claim {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Drop for Claim {
    fn drop(&mut self) {
        for (sum, bytes) in CLAIMED.iter().zip(self.0) {
            sum.fetch_sub(bytes as u64, Relaxed);
        }
    }
}

/// Takes memory out of the allocator's hands until it is dropped.
#[inline(never)]
fn hold(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok().map(|()| core::hint::black_box(block))
}

/// Holds the part of the claims that must be in one piece, so that what is allocated meanwhile cannot split it.
#[inline(never)]
fn hold_longest() -> Option<Vec<u8>> {
    hold(claims()[0])
}

/// Whether the rest of the claims are free, and `extra` bytes in one piece.
#[inline(never)]
fn has_rest(extra: usize) -> bool {
    let (mut held, sixth) = ([const { None }; 7], claims()[1] / 6);
    held.iter_mut().enumerate().all(|(index, block)| {
        *block = hold(if index == 0 { extra } else { sixth });
        block.is_some()
    })
}

/// Checks that this many bytes are free in one piece, beside all claims.
pub fn ensure(bytes: usize) -> Result<()> {
    if hold_longest().is_some_and(|_held| has_rest(bytes)) { Ok(()) } else { Err(OUT_OF_MEMORY) }
}

/// Makes room for `more` items, if that leaves the claims free, and `spare` bytes for each place that is added.
#[inline(always)]
pub(crate) fn try_reserve_with<T>(list: &mut Vec<T>, more: usize, spare: usize) -> bool {
    list.capacity() - list.len() >= more || grow(list, more, spare)
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, more: usize, spare: usize) -> bool {
    let Some(_held) = hold_longest() else { return false };
    let before = list.capacity();
    let capacity = list.len().saturating_add(more).max(next_capacity(before));
    // The rest is checked afterwards, so that the place that the list has left counts toward it.
    let has_room =
        list.try_reserve_exact(capacity - list.len()).is_ok() && has_rest((capacity - before).saturating_mul(spare));
    if !has_room {
        list.shrink_to(before);
    }
    has_room
}

/// Makes room for `more` items, if that leaves the claims free.
#[inline(always)]
pub fn try_reserve<T>(list: &mut Vec<T>, more: usize) -> bool {
    try_reserve_with(list, more, 0)
}

/// Adds an item if there is room, and returns whether there was.
#[inline(always)]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> bool {
    let has_room = try_reserve(list, 1);
    if has_room {
        list.push(item);
    }
    has_room
}

/// Queues an item if there is room.
#[inline(always)]
pub(crate) fn try_queue<T: Ord>(queue: &mut BinaryHeap<T>, item: T) {
    // A full queue doubles.
    if queue.len() < queue.capacity() || ensure(2 * size_of::<T>() * queue.len()).is_ok() {
        queue.push(item);
    }
}

/// Makes room in a list that lives no longer than its call. A small one is never refused.
#[inline(always)]
pub fn reserve_briefly<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.len().saturating_add(more) <= SMALL / 2 / size_of::<T>() {
        list.reserve(more);
    } else if !try_reserve(list, more) {
        return Err(OUT_OF_MEMORY);
    }
    Ok(())
}
