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

thread_local! {
    static CLAIMED: Cell<usize> = const { Cell::new(0) };
}

/// Whether this many bytes are free beside all claims.
#[inline(never)]
pub fn ensure(bytes: usize) -> Result<()> {
    // No array is more than a third of a claim, and most are far less, so the room need not be in one piece.
    let (mut probes, ninth) = ([const { Vec::<u8>::new() }; 7], CLAIMED.get() / 9 + SLACK / 9);
    let sizes = [(3 * ninth).saturating_add(bytes), ninth, ninth, ninth, ninth, ninth, ninth];
    let has_room = probes.iter_mut().zip(sizes).all(|(probe, size)| probe.try_reserve_exact(size).is_ok());
    core::hint::black_box(&probes);
    if has_room { Ok(()) } else { Err(Error::Limit { field: "memory", limit: "what this machine allows" }) }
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
