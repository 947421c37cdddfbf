//! Colliders: the convex pieces that a body's shapes are cut into.
//!
//! Each has a material and a *fat box* in the broad phase, which is larger than the collider so that it lasts several
//! steps.

mod fat_boxes;
mod lane;
mod store;
mod targets;

pub(crate) use fat_boxes::{first_box, most_to_spare, refit, refit_edited};
pub(crate) use lane::Lane;
pub use store::Tile;
pub(crate) use store::{Collider, Colliders, Material, ONE_WAY_CONE};
pub(crate) use targets::{Target, Visit};
