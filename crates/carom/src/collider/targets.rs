//! What a search of an area finds: the world's colliders and the terrain's alike.

use super::store::{Collider, Colliders, Tile};
use crate::body::Bodies;
use crate::broad_phase::BroadPhase;
use crate::geometry::Placed;
use crate::math::Aabb;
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

/// Is offered targets until it breaks.
pub(crate) type Visit<'a, 'b> = &'b mut dyn FnMut(Target<'a>) -> ControlFlow<()>;

impl Colliders {
    #[inline(always)]
    pub fn target(&self, index: u32, bodies: &Bodies, broad_phase: &BroadPhase) -> Target<'_> {
        let (placed, aabb) = (self.placed(index, bodies), broad_phase.aabb(index));
        Target { index, collider: &self[index], placed, aabb, tile: None }
    }
}
