//! Removes or mends the contact points that a one-way shape or an internal edge makes false.

use super::store::{Contact, Status, Traits};
use crate::geometry::{Kind, Manifold, collide};
use crate::math::{Transform, Vec2};
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Plain,
    /// A one-way pair is on its solid side.
    Landed,
    /// A one-way pair overlaps, on its way through.
    Passing,
}

/// What screening made of a manifold.
#[derive(Clone, Copy)]
pub(crate) struct Screened {
    pub verdict: Verdict,
    /// If it was on an internal edge, the curvature of the hollow there or zero. What stands in for such a manifold
    /// holds only where the colliders are now.
    pub internal: Option<f32>,
}

impl From<Verdict> for Screened {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, internal: None }
    }
}

impl Scene<'_> {
    /// `pose` places a body at the time of the manifold. The pair `is_slow` if it slides by under the slop in a step.
    #[inline(never)]
    pub fn screen(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        margin: f32,
        is_slow: bool,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Screened {
        let is_tiled = contact.traits.intersects(Traits::TILED);
        let internal =
            if is_tiled { self.smooth_internal_edges(contact, manifold, margin, is_slow, pose) } else { None };
        if !contact.traits.intersects(Traits::ONE_WAY) {
            return Screened { verdict: Verdict::Plain, internal };
        }
        if self.is_solid(contact, manifold) {
            return Screened { verdict: Verdict::Landed, internal };
        }
        let is_passing = manifold.count > 0 && manifold.gap < -self.tuning.slop;
        manifold.count = 0;
        Screened { verdict: if is_passing { Verdict::Passing } else { Verdict::Plain }, internal }
    }

    /// The true points at which a contact's colliders overlap in these poses.
    pub fn screened_overlap(&self, contact: &Contact, pose: &dyn Fn(u32) -> Transform) -> Manifold {
        let [a, b] = contact.colliders.map(|collider| self.place(collider, pose));
        let mut manifold = collide(&a, &b, 0.0, self.tuning.feature_tolerance);
        if manifold.count > 0 && contact.traits.intersects(Traits::SCREENED) {
            self.screen(contact, &mut manifold, 0.0, true, pose);
        }
        manifold
    }

    /// A one-way shape holds what is above it, unless that is still on its way through.
    pub fn is_solid(&self, contact: &Contact, manifold: &Manifold) -> bool {
        let faces =
            |side: usize, outward: Vec2| self.colliders[contact.colliders[side]].is_solid_toward(outward, self.bodies);
        let arrived = contact.status.intersects(Status::LANDED)
            || manifold.gap >= -self.tuning.slop
            || self.was_above(contact, manifold);
        arrived
            && faces(0, manifold.normal)
            && faces(1, -manifold.normal)
            && (contact.status.intersects(Status::TOUCHING) || !self.is_half_through(contact))
    }

    /// Whether the visitor began the step above the one-way shape, or on one beside it and no deeper than it may be
    /// there.
    fn was_above(&self, contact: &Contact, manifold: &Manifold) -> bool {
        let side = usize::from(self.colliders[contact.colliders[0]].material.one_way);
        let stands = |(other, own): (&Contact, usize)| {
            other.colliders[own] == contact.colliders[side]
                && other.status.intersects(Status::LANDED)
                && other.gap < self.tuning.slop
        };
        let [a, b] = contact.colliders.map(|collider| self.placed(collider));
        let origin = b.transform.position;
        let overlap = || a.reach_past(origin, manifold.normal) + b.reach_past(origin, -manifold.normal);
        (a.convex.kind != Kind::HalfPlane && overlap() <= self.tuning.slop)
            || (manifold.gap >= -2.0 * contact.safe_depth(self.bodies, self.colliders, self.tuning)
                && self.contacts.of(contact.bodies[side]).any(stands))
    }

    /// Whether another collider of the visitor's body is still passing through, so that it must not hang by this one.
    fn is_half_through(&self, contact: &Contact) -> bool {
        let side = usize::from(self.colliders[contact.colliders[0]].material.one_way);
        let (visitor, platform) = (contact.bodies[side], contact.colliders[1 - side]);
        let is_whole = !self.colliders[contact.colliders[side]].tiled;
        // A row of tiles is one platform.
        let row = |collider: u32| self.colliders[collider].tile().map(|tile| (self.colliders[collider].body, tile.row));
        let passes = |(other, own): (&Contact, usize)| {
            let theirs = other.colliders[1 - own];
            (other.status.intersects(Status::PASSING) || other.is_exiting())
                && other.colliders[own] != contact.colliders[side]
                && (theirs == platform || (row(theirs).is_some() && row(theirs) == row(platform)))
        };
        !is_whole && self.contacts.of(visitor).any(passes)
    }
}
