//! What queries and characters look at: colliders and tiles alike.

use super::store::Collider;
use crate::geometry::Placed;
use crate::math::Aabb;
use crate::state::State;
use crate::tiles::Tile;
use core::ops::ControlFlow;

/// A convex piece of something in the world.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    /// Among the world's colliders or, for a tile, among its grid's.
    pub index: u32,
    pub collider: &'a Collider,
    pub placed: Placed<'a>,
    /// The box that it is paired by.
    pub aabb: Aabb,
    pub tile: Option<Tile>,
}

impl State {
    #[inline(always)]
    pub fn target(&self, index: u32) -> Target<'_> {
        Target {
            index,
            collider: &self.colliders[index],
            placed: self.placed(index),
            aabb: self.broad_phase.aabb(index),
            tile: None,
        }
    }

    /// Offers all whose box overlaps `area`. A break skips the rest of a grid. `found` is working space.
    pub fn visit_targets<'a>(&'a self, area: Aabb, found: &mut Vec<u32>, visit: crate::tiles::Visit<'a, '_>) {
        self.broad_phase.query(area, true, found);
        self.visit_found(area, found, visit);
    }

    /// Offers the colliders that it takes from `found`, and then the tiles whose box overlaps `area`.
    pub fn visit_found<'a>(&'a self, area: Aabb, found: &mut Vec<u32>, visit: crate::tiles::Visit<'a, '_>) {
        for collider in found.drain(..) {
            let _: ControlFlow<()> = visit(self.target(collider));
        }
        for (grid, origin) in self.live_grids() {
            let _ = grid.visit(origin, area, visit);
        }
    }
}
