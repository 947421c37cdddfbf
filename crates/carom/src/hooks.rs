//! What the core asks of the features, which it does not know by name. `world/features.rs` says who answers.
//!
//! Each default is the answer of a build that lacks the feature.

use crate::body::Bodies;
use crate::collider::{Colliders, Target, Tile, Visit};
use crate::contact::{Contact, Pairing};
use crate::geometry::Manifold;
use crate::joint::{Joint, Setup};
use crate::math::{Aabb, Vec2};
use crate::tuning::Tuning;
use core::ops::ControlFlow;

/// Static bodies whose colliders are in neither the store nor the broad phase. A contact with one owns a copy of it.
#[expect(unused_variables)]
pub(crate) trait Terrain {
    /// Offers each collider whose box overlaps `area`. A break skips the rest of its body.
    fn visit<'a>(&'a self, area: Aabb, bodies: &Bodies, visit: Visit<'a, '_>) {}

    /// The same for one body, until `visit` breaks.
    fn visit_body<'a>(&'a self, body: u32, area: Aabb, bodies: &Bodies, visit: Visit<'a, '_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Offers the colliders near the way of a moving box, some more than once. `visit` gets the length that is still
    /// of interest and may shorten it.
    fn visit_along<'a>(
        &'a self,
        start: Aabb,
        direction: Vec2,
        length: &mut f32,
        bodies: &Bodies,
        visit: &mut dyn FnMut(Target<'a>, &mut f32),
    ) where
        Self: Sized,
    {
    }

    /// Whether a body still has this tile.
    fn has_tile(&self, body: u32, tile: Tile) -> bool {
        false
    }

    /// Makes the contacts of the boxes that have changed. It goes before the broad phase's own search.
    fn find_pairs(&mut self, pairing: &mut Pairing) {}

    /// Makes the contacts that a deprived collider lacks, and returns whether it has them all now.
    fn find_missing_pairs(&self, collider: u32, effort: &mut usize, pairing: &mut Pairing) -> bool {
        true
    }

    /// Copies a collider that a visit offered into the store, for one contact to own, if memory has room for both.
    fn copy_collider(&self, body: u32, index: u32, tile: Tile, pairing: &mut Pairing) -> Option<u32> {
        None
    }
}

/// Bodies that stand for a ring of hidden members, their *skin*.
#[expect(unused_variables)]
pub(crate) trait Composites {
    /// Whether a point is inside the composite body that this body is, or is a member of.
    fn contains(&self, body: u32, point: Vec2, bodies: &Bodies) -> bool {
        false
    }

    /// Mends the manifold of a contact with a member, and returns whether it shows two skins to have crossed.
    fn screen(&self, contact: &Contact, manifold: &mut Manifold, bodies: &Bodies, colliders: &Colliders) -> bool {
        false
    }

    /// Hears that `screen` said so of a contact between these members.
    fn suspect_tangle(&mut self, members: [u32; 2], bodies: &Bodies) {}

    /// Gives a skin joint its springs.
    fn set_up_joint(&self, joint: &Joint, setup: &mut Setup, bodies: &Bodies, tuning: &Tuning) {}

    /// Readies a skin joint for the coming step.
    fn update_joint(&self, joint: &mut Joint, bodies: &Bodies) {}

    /// Does the work of a mouse joint on a composite body for the coming step.
    fn pull(&self, joint: &Joint, bodies: &mut Bodies, tuning: &Tuning) {}

    /// The share of its owner's mass that a member has.
    fn share(&self, member: u32, bodies: &Bodies) -> f32 {
        0.0
    }
}
