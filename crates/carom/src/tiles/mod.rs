//! Tile grids: static bodies whose colliders follow from a map of cells.
//!
//! No tile is in the broad phase. A box that has changed looks up the cells that it covers, and each contact with a
//! tile owns a copy of the tile's collider. So tiles collide by the same code as all else, and a map's size costs a
//! step nothing.

mod api;
mod grid;
mod map;
mod set;

pub use api::TileGridDef;
pub(crate) use grid::{TileGrid, Visit};
pub use map::{Tile, TileMap};
pub use set::TileKind;
