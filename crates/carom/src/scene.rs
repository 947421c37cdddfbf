//! A view of the core's stores for questions that change nothing, such as what a manifold's neighbours make of it.

use crate::body::Bodies;
use crate::broad_phase::BroadPhase;
use crate::collider::{Colliders, Visit};
use crate::contact::Contacts;
use crate::geometry::Placed;
use crate::hooks::Terrain;
use crate::joint::Joints;
use crate::math::Aabb;
use crate::tuning::Tuning;
use core::ops::ControlFlow;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub broad_phase: &'a BroadPhase,
    pub contacts: &'a Contacts,
    pub joints: &'a Joints,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn placed(&self, collider: u32) -> Placed<'a> {
        self.colliders.placed(collider, self.bodies)
    }

    /// Offers all whose box overlaps `area`. A break skips the rest of a terrain body. `found` is working space.
    pub fn visit_targets(&self, terrain: &'a dyn Terrain, area: Aabb, found: &mut Vec<u32>, visit: Visit<'a, '_>) {
        self.broad_phase.query(area, true, found);
        self.visit_found(terrain, area, found, visit);
    }

    /// Offers the colliders that it takes from `found`, and then those of the terrain whose box overlaps `area`.
    pub fn visit_found(&self, terrain: &'a dyn Terrain, area: Aabb, found: &mut Vec<u32>, visit: Visit<'a, '_>) {
        for collider in found.drain(..) {
            let _: ControlFlow<()> = visit(self.colliders.target(collider, self.bodies, self.broad_phase));
        }
        terrain.visit(area, self.bodies, visit);
    }
}
