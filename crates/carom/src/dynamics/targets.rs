//! What queries and characters look at: parts and tiles alike.

use super::{Part, State, Tile};
use crate::geometry::Placed;
use crate::math::Aabb;
use core::ops::ControlFlow;

/// A convex piece of something in the world.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    /// Among the world's parts or, for a tile, among its grid's.
    pub index: u32,
    pub part: &'a Part,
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
            part: &self.parts[index],
            placed: self.placed(index),
            aabb: self.broad_phase.aabb(index),
            tile: None,
        }
    }

    /// Offers all whose box overlaps `area`. A break skips the rest of a grid. `found` is working space.
    pub fn visit_targets<'a>(&'a self, area: Aabb, found: &mut Vec<u32>, visit: super::grids::Visit<'a, '_>) {
        self.broad_phase.query(area, true, found);
        self.visit_found(area, found, visit);
    }

    /// Offers the parts that it takes from `found`, and then the tiles whose box overlaps `area`.
    pub fn visit_found<'a>(&'a self, area: Aabb, found: &mut Vec<u32>, visit: super::grids::Visit<'a, '_>) {
        for part in found.drain(..) {
            let _: ControlFlow<()> = visit(self.target(part));
        }
        for (grid, origin) in self.live_grids() {
            let _ = grid.visit(origin, area, visit);
        }
    }
}
