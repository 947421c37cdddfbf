//! Joints between two bodies.
//!
//! Every joint is three rows: along its axis, across it, and the angle. `setup` says which of them a type of joint
//! holds, and which has the limits, motor and spring, so that one kernel in the solver serves all types.

mod def;
mod islands;
mod motors;
mod mouse;
mod setup;
mod store;

pub use def::{JointDef, JointId, JointKind, Limits, Motor, Spring};
pub(crate) use islands::{JointIslands, Rebuild, Walk};
pub(crate) use mouse::closing_velocity;
pub(crate) use store::{Form, Joint, JointType, Joints, Setup, update_joints};
