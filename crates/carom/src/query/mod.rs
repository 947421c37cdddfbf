//! Questions that change nothing: rays, shape casts and overlaps.

mod api;
mod detect;
mod entries;
mod nearest;
mod rays;

pub use api::{Hit, QueryFilter};
pub use detect::detect_collision;
