//! Refuses a call for which memory may run out, since an allocation that fails is a trap for every world.
//!
//! Whatever can grow has a *claim*: the bytes that it may need at once in order to grow or to step. A call that adds
//! anything goes ahead only if all claims, and its own needs, can be allocated. So when the first is refused, there is
//! still room for every world to go on. Contacts, which a step makes, check for memory by themselves.

use carom::{Error, Result};
use std::cell::Cell;

/// For the small things that any call allocates.
const SLACK: usize = 1 << 18;

/// What an entry of the input, such as a vertex, and what a body that the engine makes by itself, may come to.
pub const PER_ENTRY: usize = 512;
pub const PER_BODY: usize = 2048;

/// What solving a joint takes, at worst with a batch to itself.
pub const PER_JOINT: usize = 1280;

thread_local! {
    static CLAIMED: Cell<usize> = const { Cell::new(0) };
}

/// Whether this many bytes are free beside all claims.
#[inline(never)]
pub fn ensure(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(CLAIMED.get().saturating_add(bytes).saturating_add(SLACK));
    core::hint::black_box(&probe);
    result.map_err(|_| Error::Limit { field: "memory", limit: "what this machine allows" })
}

#[derive(Default)]
pub struct Claim(usize);

impl Claim {
    pub fn set(&mut self, bytes: usize) {
        CLAIMED.set(CLAIMED.get().saturating_sub(self.0).saturating_add(bytes));
        self.0 = bytes;
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set(0);
    }
}
