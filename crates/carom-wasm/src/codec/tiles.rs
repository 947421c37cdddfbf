//! A tile as three numbers, wherever a hit, an event or the ground names one.

use carom::Tile;

/// A tile's column, row and value, or three zeros for none.
pub fn numbers(tile: Option<Tile>) -> [f64; 3] {
    tile.map_or([0.0; 3], |tile| [tile.column.into(), tile.row.into(), tile.value.into()])
}
