//! Tile grids: static bodies whose colliders follow from a map of cells.
//!
//! No tile is in the broad phase. A box that has changed looks up the cells that it has come to cover, and each
//! contact with a tile owns a copy of the tile's collider. So a step's cost does not depend on the size of the map, and
//! tiles meet other colliders by the same code as all else.

use super::map::{Tile, TileMap};
use super::set::TileSet;
use crate::body::BodyType;
use crate::collider::Target;
use crate::contact::Contact;
use crate::geometry::Placed;
use crate::math::{Aabb, Key, Transform, Vec2, clamp, max, min, sort};
use crate::state::State;
use crate::store::clone_in_place;
use core::ops::ControlFlow;
use std::sync::Arc;

/// After this many edits between two steps, all of a grid's contacts are found anew.
const MAX_EDITS: usize = 1024;

/// A body that has this many contacts meets no more tiles.
const MAX_CONTACTS: u32 = 65_536;

pub(crate) struct TileGrid {
    pub body: u32,
    pub tile_size: Vec2,
    pub map: TileMap,
    pub set: Arc<TileSet>,
    /// Whether it has no contacts, so that every box must look for them at the next search.
    pub is_fresh: bool,
    /// The column and row of each cell that was edited since the last search.
    pub edits: Vec<Key>,
}
clone_in_place!(TileGrid { body, tile_size, map, set, is_fresh, edits });

pub(crate) type Visit<'a, 'b> = &'b mut dyn FnMut(Target<'a>) -> ControlFlow<()>;

impl TileGrid {
    pub fn size(&self) -> Vec2 {
        self.corner(self.map.columns(), self.map.rows())
    }

    fn corner(&self, column: u32, row: u32) -> Vec2 {
        Vec2::new(column as f32, row as f32) * self.tile_size
    }

    /// Holds every tile, if the grid's corner is at `origin`.
    fn reach(&self, origin: Vec2) -> Aabb {
        self.set.reach.moved(origin).swept(self.size() - self.tile_size)
    }

    /// Offers each collider of one cell whose box overlaps `area`.
    #[inline(always)]
    fn visit_cell<'a>(
        &'a self,
        origin: Vec2,
        [column, row]: [u32; 2],
        area: Aabb,
        visit: Visit<'a, '_>,
    ) -> ControlFlow<()> {
        let value = self.map.get(column, row).unwrap_or(0);
        if value > 0 {
            let (corner, tile) = (origin + self.corner(column, row), Some(Tile { column, row, value }));
            for (index, collider) in self.set.colliders.chain(self.set.first_collider(value)) {
                let aabb = self.set.boxes[index as usize].moved(corner);
                if aabb.overlaps(area) {
                    let placed = Placed { convex: self.set.colliders.convex(index), transform: Transform::at(corner) };
                    visit(Target { index, collider, placed, aabb, tile })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Offers each collider whose box overlaps `area`, until `visit` breaks.
    pub fn visit<'a>(&'a self, origin: Vec2, area: Aabb, visit: Visit<'a, '_>) -> ControlFlow<()> {
        // The cells are rounded outward, so that the test of boxes alone decides.
        let noise = (area.max().abs() + area.min().abs() + origin.abs()) * 5e-7;
        let first = ((area.min() - origin - self.set.reach.max() - noise) / self.tile_size).ceil();
        let last = (area.max() - origin - self.set.reach.min() + noise) / self.tile_size + 1.0;
        for row in first.y as u32..self.map.rows().min(last.y as u32) {
            for column in first.x as u32..self.map.columns().min(last.x as u32) {
                self.visit_cell(origin, [column, row], area, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Offers the colliders near the way of a moving box, the nearer first and some more than once. `visit` gets the
    /// length that is still of interest and may shorten it.
    pub fn visit_along<'a>(
        &'a self,
        origin: Vec2,
        start: Aabb,
        direction: Vec2,
        length: &mut f32,
        visit: &mut dyn FnMut(Target<'a>, &mut f32),
    ) {
        let (reach, inverse) =
            (self.reach(origin), direction.map(|collider| 1.0 / if collider.abs() < 1e-20 { 1e-20 } else { collider }));
        let (a, b) = ((reach.min() - start.max()) * inverse, (reach.max() - start.min()) * inverse);
        let (enter, leave) = (max(a.min(b).max_element(), 0.0), a.max(b).min_element());
        let strides = (self.set.reach.size() + start.size()) * inverse.abs();
        let stride = max(strides.min_element(), 1e-6 * min(leave, *length));
        let mut from = enter;
        while from <= min(leave, *length) {
            let to = clamp(*length, from, from + stride);
            let area = start.moved(direction * from).swept(direction * (to - from));
            let _ = self.visit(origin, area, &mut |target| {
                visit(target, length);
                ControlFlow::Continue(())
            });
            from += stride;
        }
    }
}

impl State {
    pub fn grid_index(&self, body: u32) -> Option<usize> {
        self.grids.iter().position(|grid| grid.body == body)
    }

    pub fn grid_of(&self, body: u32) -> Option<&TileGrid> {
        self.grids.iter().find(|grid| grid.body == body)
    }

    /// The enabled grids, each with the place of its corner.
    pub fn live_grids(&self) -> impl Iterator<Item = (&TileGrid, Vec2)> {
        let enabled = self.grids.iter().filter(|grid| self.bodies.settings[grid.body as usize].enabled);
        enabled.map(|grid| (grid, self.bodies.frames[grid.body as usize].transform.position))
    }

    /// If the body is a grid, ends its contacts and has them found anew.
    pub fn refresh_grid(&mut self, body: u32) {
        let Some(index) = self.grid_index(body) else { return };
        self.invalidate_contacts(body);
        self.drop_contacts_of(body);
        self.grids[index].is_fresh = true;
    }

    /// Call once a cell's value has changed.
    pub fn refresh_cell(&mut self, index: usize, [column, row]: [u32; 2]) {
        self.vacate_cell(index, [column, row], &mut Vec::new());
        let grid = &mut self.grids[index];
        if grid.edits.len() >= MAX_EDITS {
            grid.edits.clear();
            self.refresh_grid(self.grids[index].body);
        } else if !grid.is_fresh {
            grid.edits.push([column, row, 0, 0, 0, 0]);
        }
    }

    /// Ends the contacts with a cell, and leaves the moving colliders that are near it in `near`.
    fn vacate_cell(&mut self, index: usize, cell: [u32; 2], near: &mut Vec<u32>) {
        let grid = &self.grids[index];
        let (body, origin) = (grid.body, self.bodies.frames[grid.body as usize].transform.position);
        near.clear();
        self.broad_phase.query(grid.set.reach.moved(origin + grid.corner(cell[0], cell[1])), false, near);
        for &collider in near.iter() {
            let visitor = self.colliders[collider].body;
            let mut edges = self.contacts.edges(visitor);
            while let Some((id, side)) = edges.next(&self.contacts) {
                let other = &self.colliders[self.contacts[id].colliders[1 - side]];
                if other.body == body && other.tile().is_some_and(|tile| [tile.column, tile.row] == cell) {
                    self.invalidate_and_wake(id, visitor, true);
                    self.drop_contact(id);
                }
            }
        }
    }

    /// Makes a contact for each tile that a box has come to overlap. It goes before the broad phase's own search.
    #[inline(never)]
    pub fn find_tile_pairs(&mut self) {
        let mut near = core::mem::take(&mut self.bodies.near);
        for index in 0..self.grids.len() {
            let grid = &mut self.grids[index];
            if !self.bodies.settings[grid.body as usize].enabled {
                continue;
            }
            let (is_fresh, mut edits) = (core::mem::take(&mut grid.is_fresh), core::mem::take(&mut grid.edits));
            let (grid, origin) = (grid.clone(), self.bodies.frames[grid.body as usize].transform.position);
            sort(&mut edits);
            edits.dedup();
            for edit in edits.drain(..).filter(|_| !is_fresh) {
                // A body may have been put back since the edit, with its old contact.
                self.vacate_cell(index, [edit[0], edit[1]], &mut near);
                for &collider in &near {
                    let (now, before) = (self.broad_phase.aabb(collider), self.broad_phase.paired(collider));
                    let _ = grid.visit_cell(origin, [edit[0], edit[1]], now, &mut |tile| {
                        self.pair_with_tile(&grid, &tile, collider, tile.aabb.overlaps(before))
                    });
                }
            }
            self.grids[index].edits = edits;
            near.clear();
            if is_fresh {
                self.broad_phase.query(grid.reach(origin).grown(self.tuning.margin), false, &mut near);
            } else {
                near.extend(self.broad_phase.changed_movers());
            }
            for collider in near.drain(..) {
                let before = if is_fresh { Aabb::EMPTY } else { self.broad_phase.paired(collider) };
                let _ = grid.visit(origin, self.broad_phase.aabb(collider), &mut |tile| {
                    self.pair_with_tile(&grid, &tile, collider, !tile.aabb.overlaps(before))
                });
            }
        }
        self.bodies.near = near;
    }

    fn pair_with_tile(&mut self, grid: &TileGrid, tile: &Target, collider: u32, is_new: bool) -> ControlFlow<()> {
        if is_new && self.may_meet_colliders(tile.collider, &self.colliders[collider]) {
            if self.contacts.count(self.colliders[collider].body) >= MAX_CONTACTS {
                return ControlFlow::Break(());
            }
            let Some(copy) = self.copy_tile(grid, tile.index, tile.tile) else {
                self.crowds.deprive_of_tiles(collider);
                return ControlFlow::Break(());
            };
            self.add_contact([copy, collider]);
        }
        ControlFlow::Continue(())
    }

    /// Makes the contacts with tiles that a deprived collider lacks, and returns whether it has them all now.
    pub fn find_missing_tiles(&mut self, collider: u32, effort: &mut usize) -> bool {
        let body = self.colliders[collider].body;
        if !self.broad_phase.contains(collider) || self.bodies.settings[body as usize].body_type == BodyType::Static {
            return true;
        }
        let area = self.broad_phase.aabb(collider);
        (0..self.grids.len()).all(|index| {
            if !self.bodies.settings[self.grids[index].body as usize].enabled {
                return true;
            }
            let grid = self.grids[index].clone();
            let origin = self.bodies.frames[grid.body as usize].transform.position;
            let visit = &mut |tile: Target| {
                *effort += self.contacts.count(body) as usize;
                let is_known = self.contacts.of(body).any(|(contact, side)| {
                    let other = &self.colliders[contact.colliders[1 - side]];
                    contact.colliders[side] == collider
                        && (other.body, other.tile(), other.next) == (grid.body, tile.tile, tile.index)
                });
                self.pair_with_tile(&grid, &tile, collider, !is_known)
            };
            grid.visit(origin, area, visit).is_continue()
        })
    }

    /// A copy of a collider of a tile, for one contact to own, if memory has room for both.
    pub fn copy_tile(&mut self, grid: &TileGrid, index: u32, tile: Option<Tile>) -> Option<u32> {
        let convex = grid.set.colliders.convex(index);
        if !(self.can_afford(1)
            && self.colliders.try_reserve(convex)
            && self.broad_phase.try_reserve(self.colliders.places()))
        {
            return None;
        }
        let Tile { column, row, value } = tile.unwrap_or(Tile { column: 0, row: 0, value: 0 });
        let corner = grid.corner(column, row);
        let mut collider = grid.set.colliders[index];
        (collider.cell, collider.value, collider.next) = ([column as u16, row as u16], value, index);
        let copy = self.colliders.copy(collider, convex, corner);
        let origin = self.bodies.frames[grid.body as usize].transform.position;
        self.broad_phase.set_aside(copy, grid.set.boxes[index as usize].moved(origin + corner));
        Some(copy)
    }

    /// Frees the copy of a tile that a contact owns, if it has one.
    pub fn release_tile(&mut self, contact: u32) {
        let Contact { colliders, .. } = self.contacts[contact];
        if let Some(collider) = colliders.into_iter().find(|&collider| self.colliders[collider].tile().is_some()) {
            self.broad_phase.remove(collider);
            self.colliders.release(collider);
        }
    }
}
