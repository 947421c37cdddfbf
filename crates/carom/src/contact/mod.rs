//! Contacts: pairs of colliders whose fat boxes overlap.
//!
//! `pairs` makes a contact when the broad phase reports a new overlap. In each step `narrow_phase` gives it a manifold,
//! which `screening` corrects for one-way shapes and `internal_edges`, and hands it to the solver, to the sweeps or to
//! neither. It ends when the boxes part.

mod bounce;
mod crowds;
mod embedded;
mod internal_edges;
mod narrow_phase;
mod pairs;
mod riding;
mod screening;
mod store;
mod worklist;

pub(crate) use crowds::Crowds;
pub(crate) use screening::{ONE_WAY_CONE, Screened, Verdict};
pub(crate) use store::{Contact, Flags};
pub(crate) use worklist::{Active, Worklist};
