//! Tile grids. A map is filled a row at a time, so that it is never in memory twice.

use crate::abi::field::Field;
use crate::abi::host::Host;
use crate::abi::input::{self, Entry};
use crate::abi::memory;
use crate::abi::refusal::accepted;
use crate::abi::reply::{List, Reply, reply_with};
use crate::codec::bodies::add_id;
use crate::codec::{definitions, tiles};
use carom::{TileGridDef, TileKind, TileMap, Vec2};

/// Makes a map of zeros, for `tile_grid_add`.
#[unsafe(no_mangle)]
pub extern "C" fn tile_map_new(columns: u32, rows: u32) -> Option<Box<TileMap>> {
    accepted(memory::ensure(0).and_then(|()| TileMap::new(columns, rows))).map(Box::new)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn tile_map_free(map: Box<TileMap>) {
    drop(map);
}

/// Sets a row to the 32-bit integers at the start of the input.
#[unsafe(no_mangle)]
pub extern "C" fn tile_map_set_row(map: &mut TileMap, row: u32, entries: usize) -> bool {
    input::read(entries, |entries| {
        let values = bytemuck::cast_slice(entries).get(..map.columns() as usize);
        accepted(memory::ensure(4 * map.columns() as usize).and_then(|()| map.set_row(row, values.unwrap_or_default())))
            .is_some()
    })
}

/// The grid's own entries come first. Each kind has its options and then its shapes.
fn tile_grid_def(map: TileMap, entries: &[Entry]) -> TileGridDef {
    let (own, mut rest) = definitions::split_before(entries, Field::Kind);
    let mut def = TileGridDef::new(map, input::vector(own, Field::Size).unwrap_or(Vec2::NAN));
    def.pos = input::vector(own, Field::Pos).unwrap_or(def.pos);
    def.field = definitions::field(own);
    definitions::set_shape_options(&mut def.options, own);
    while let [start, after @ ..] = rest {
        let (entries, next) = definitions::split_before(after, Field::Kind);
        let mut kind = TileKind::new([]);
        kind.shapes = definitions::shapes(entries);
        definitions::set_shape_options(&mut kind.options, definitions::split_before(entries, Field::Shape).0);
        def.kinds.push((start.index(), kind));
        rest = next;
    }
    def
}

/// Adds the grid in the input with a copy of this map, and replies with its index and serial.
#[unsafe(no_mangle)]
pub extern "C" fn tile_grid_add(host: &mut Host, map: &TileMap, entries: usize) -> Reply {
    let def = input::read(entries, |entries| tile_grid_def(map.clone(), entries));
    reply_with(host.grow(entries * memory::PER_ENTRY, |world| world.add_tile_grid(&def)), add_id)
}

/// The value of a cell, or 0 outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn tile_get(host: &Host, index: i32, column: u32, row: u32) -> i32 {
    host.body(index).ok().and_then(|body| body.tiles()?.get(column, row)).unwrap_or(0)
}

/// Sets the value of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn tile_set(host: &mut Host, index: i32, column: u32, row: u32, value: i32) -> bool {
    accepted(host.make_room(0)).is_some() && host.edit_body(index, |body| body.set_tile(column, row, value))
}

/// Replies with the column, row and value of the cell that holds a point, if one does.
#[unsafe(no_mangle)]
pub extern "C" fn tile_at(host: &Host, index: i32, x: f32, y: f32) -> Reply {
    reply_with(host.body(index), |list: &mut List, body| {
        if let Some(tile) = body.tile_at(Vec2::new(x, y)) {
            list.add(&tiles::numbers(Some(tile)));
        }
    })
}
