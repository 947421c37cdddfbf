//! Continuous collision detection: what happens between the start and the end of a step.
//!
//! The solver gives each body a path (`paths`). `continuous` sweeps pairs along their paths for the time of impact, and
//! has `impact` resolve each in order of time. `containment` then checks that no path has crossed ground, and `sensors`
//! follows the overlaps along the final paths.

mod containment;
mod continuous;
mod impact;
mod paths;
mod sensors;
mod stores;

pub(crate) use continuous::Continuous;
pub(crate) use stores::SweepStores;
