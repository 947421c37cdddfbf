//! New joints as records of equal length, whether made alone or as part of a rig.

use crate::abi::host::index_of;
use crate::abi::reply::List;
use carom::{JointId, World};

/// Where each value lies in the record of a new joint.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum JointPart {
    Index,
    IndexA,
    /// NaN for a joint to the world.
    IndexB,
    Length,
}

pub fn add_record(list: &mut List, world: &World, id: JointId) {
    let Ok(joint) = world.joint(id) else { return };
    let mut record = [0.0; JointPart::Length as usize];
    record[JointPart::Index as usize] = id.index() as f64;
    record[JointPart::IndexA as usize] = index_of(joint.a());
    record[JointPart::IndexB as usize] = joint.b().map_or(f64::NAN, index_of);
    list.add(&record);
}
