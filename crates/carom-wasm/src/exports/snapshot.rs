//! Saving a world in a snapshot, and taking it back there.

use crate::abi::host::Host;
use crate::abi::memory;
use crate::abi::refusal::accepted;
use carom::Snapshot;

/// Saves a world in a new snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot_new(host: &mut Host) -> Option<Box<Snapshot>> {
    let bytes = host.world.byte_size();
    accepted(memory::ensure(bytes)).map(|()| Box::new(host.world.snapshot()))
}

/// Saves a world over an old snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot_save(host: &mut Host, snapshot: &mut Snapshot) -> bool {
    let needed = host.world.room_to_save(snapshot);
    accepted(memory::ensure(needed)).map(|()| host.world.snapshot_into(snapshot)).is_some()
}

/// Takes a world to one of its snapshots.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot_restore(host: &mut Host, snapshot: &Snapshot) {
    accepted(host.world.restore(snapshot));
}

/// About how many bytes a snapshot holds.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot_size(snapshot: &Snapshot) -> f64 {
    snapshot.byte_size() as f64
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot_free(snapshot: Box<Snapshot>) {
    drop(snapshot);
}
