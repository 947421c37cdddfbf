//! A world's tile grids, which are its terrain.

use super::grid::TileGrid;
use super::lanes::Lanes;
use crate::body::Bodies;
use crate::collider::{Target, Tile, Visit};
use crate::contact::Pairing;
use crate::hooks::Terrain;
use crate::math::{Aabb, Vec2};
use crate::store::clone_in_place;
use core::ops::ControlFlow;

#[derive(Default)]
pub(crate) struct TileGrids {
    pub list: Vec<TileGrid>,
    pub(super) lanes: Lanes,
    /// Working space for the colliders near a grid or a cell.
    pub(super) near: Vec<u32>,
}

clone_in_place!(TileGrids { list, lanes, near });

impl TileGrids {
    pub fn get(&self, body: u32) -> Option<&TileGrid> {
        self.list.iter().find(|grid| grid.body == body)
    }

    pub fn get_mut(&mut self, body: u32) -> Option<&mut TileGrid> {
        self.list.iter_mut().find(|grid| grid.body == body)
    }
}

impl Terrain for TileGrids {
    fn visit<'a>(&'a self, area: Aabb, bodies: &Bodies, visit: Visit<'a, '_>) {
        for grid in self.list.iter().filter(|grid| grid.is_enabled(bodies)) {
            let _ = grid.visit(grid.origin(bodies), area, visit);
        }
    }

    fn visit_body<'a>(&'a self, body: u32, area: Aabb, bodies: &Bodies, visit: Visit<'a, '_>) -> ControlFlow<()> {
        self.get(body).map_or(ControlFlow::Continue(()), |grid| grid.visit(grid.origin(bodies), area, visit))
    }

    fn visit_along<'a>(
        &'a self,
        start: Aabb,
        direction: Vec2,
        length: &mut f32,
        bodies: &Bodies,
        visit: &mut dyn FnMut(Target<'a>, &mut f32),
    ) {
        for grid in self.list.iter().filter(|grid| grid.is_enabled(bodies)) {
            grid.visit_along(grid.origin(bodies), start, direction, length, visit);
        }
    }

    fn has_tile(&self, body: u32, tile: Tile) -> bool {
        self.get(body).and_then(|grid| grid.map.get(tile.column, tile.row)) == Some(tile.value)
    }

    fn find_pairs(&mut self, pairing: &mut Pairing) {
        for grid in self.list.iter().filter(|grid| grid.is_enabled(pairing.bodies)) {
            debug_assert!(!grid.is_fresh && grid.edits.is_empty(), "edits are paired as the step begins");
            grid.pair_with_changed_boxes(&self.lanes, &mut self.near, pairing);
        }
        self.lanes.end_search(pairing.broad_phase);
    }

    fn find_missing_pairs(&self, collider: u32, effort: &mut usize, pairing: &mut Pairing) -> bool {
        let bodies = pairing.bodies;
        !pairing.broad_phase.contains(collider)
            || bodies.is_static(pairing.colliders[collider].body)
            || self
                .list
                .iter()
                .all(|grid| !grid.is_enabled(bodies) || grid.find_missing_pairs(collider, effort, pairing))
    }

    fn copy_collider(&self, body: u32, index: u32, tile: Tile, pairing: &mut Pairing) -> Option<u32> {
        self.get(body)?.copy_collider(index, tile, pairing)
    }
}
