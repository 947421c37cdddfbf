//! Removes or mends the contact points that a one-way shape, a seam or a tangled skin makes false.

use super::{Contact, Flags, Part, State};
use crate::geometry::Manifold;
use crate::math::{Transform, Vec2};

/// The cosine of the widest angle from straight above at which a one-way shape is solid.
pub(crate) const ONE_WAY_CONE: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Plain,
    /// A one-way pair is on its solid side.
    Landed,
    /// A one-way pair overlaps, on its way through.
    Passing,
    /// One soft body's skin is behind another's.
    Tangled,
}

impl State {
    /// `pose` places a body at the time of the manifold.
    #[inline(never)]
    pub fn screen(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        margin: f32,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Verdict {
        if contact.flags.has(Flags::ONE_WAY) && !self.is_solid(contact, manifold) {
            manifold.count = 0;
            return if manifold.gap < -self.tuning.slop { Verdict::Passing } else { Verdict::Plain };
        }
        if contact.flags.has(Flags::SKIN) && manifold.count > 0 && self.screen_skin(contact, manifold) {
            return Verdict::Tangled;
        }
        if contact.flags.has(Flags::TILED) && manifold.count > 0 {
            self.smooth_seams(contact, manifold, margin, pose);
        }
        if contact.flags.has(Flags::ONE_WAY) { Verdict::Landed } else { Verdict::Plain }
    }

    /// Whether a part resists on the side that `outward` points to.
    #[inline]
    pub fn is_solid_toward(&self, part: &Part, outward: Vec2) -> bool {
        let up = || self.bodies.frames[part.body as usize].transform.rotation.rotate(part.up);
        !part.material.one_way || up().dot(outward) >= ONE_WAY_CONE
    }

    /// A one-way shape holds what is above it, unless that is still on its way through.
    pub(super) fn is_solid(&self, contact: &Contact, manifold: &Manifold) -> bool {
        let faces = |side: usize, outward: Vec2| self.is_solid_toward(&self.parts[contact.parts[side]], outward);
        let arrived = contact.flags.has(Flags::LANDED) || manifold.gap >= -self.tuning.slop;
        arrived
            && faces(0, manifold.normal)
            && faces(1, -manifold.normal)
            && (contact.flags.has(Flags::TOUCHING) || !self.is_half_through(contact))
    }

    /// Whether another part of the visitor's body is still passing through, so that it must not hang by this one.
    fn is_half_through(&self, contact: &Contact) -> bool {
        let side = usize::from(self.parts[contact.parts[0]].material.one_way);
        let (visitor, platform) = (contact.bodies[side], contact.parts[1 - side]);
        let is_whole = !self.parts[contact.parts[side]].tiled && self.bodies.owner(visitor) == visitor;
        // A row of tiles is one platform.
        let row = |part: u32| self.parts[part].tile().map(|tile| (self.parts[part].body, tile.row));
        let passes = |(other, own): (&Contact, usize)| {
            let theirs = other.parts[1 - own];
            other.flags.has(Flags::PASSING)
                && other.parts[own] != contact.parts[side]
                && (theirs == platform || (row(theirs).is_some() && row(theirs) == row(platform)))
        };
        !is_whole && self.members(visitor).flat_map(|member| self.contacts.of(member)).any(passes)
    }
}
