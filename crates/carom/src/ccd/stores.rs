//! What the sweeps work on.

use crate::body::Bodies;
use crate::broad_phase::BroadPhase;
use crate::collider::Colliders;
use crate::contact::{Change, Contact, Contacts, Pairing, Screened};
use crate::geometry::Manifold;
use crate::hooks::{Composites, Terrain};
use crate::island::Islands;
use crate::joint::Joints;
use crate::math::Transform;
use crate::scene::Scene;
use crate::store::Cold;
use crate::tuning::Tuning;

/// An impact bends its bodies' paths and wakes their islands. The new paths grow boxes, and those find new pairs. So
/// this is the one stage that changes each of the core's stores.
pub(crate) struct SweepStores<'a> {
    pub tuning: &'a Tuning,
    pub composites: &'a dyn Composites,
    pub bodies: &'a mut Bodies,
    pub colliders: &'a mut Cold<Colliders>,
    pub broad_phase: &'a mut BroadPhase,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub terrain: &'a mut dyn Terrain,
}

impl SweepStores<'_> {
    #[inline(always)]
    pub fn scene(&self) -> Scene<'_> {
        let Self { tuning, bodies, colliders, broad_phase, contacts, joints, .. } = self;
        Scene { tuning, bodies, colliders, broad_phase, contacts, joints }
    }

    #[inline(always)]
    pub fn pairing(&mut self) -> (Pairing<'_>, &mut dyn Terrain) {
        let Self { tuning, bodies, colliders, broad_phase, contacts, joints, terrain, .. } = self;
        (Pairing { tuning, bodies, joints, colliders, broad_phase, contacts }, *terrain)
    }

    /// Makes the contacts of the boxes that have grown. `pairs` is working space.
    #[inline(never)]
    pub fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        let (mut pairing, terrain) = self.pairing();
        terrain.find_pairs(&mut pairing);
        pairing.find_pairs(pairs);
    }

    #[inline(never)]
    pub fn wake(&mut self, body: u32) {
        Islands { bodies: self.bodies, contacts: self.contacts, joints: self.joints }.wake(body);
    }

    #[inline(never)]
    pub fn screen(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        margin: f32,
        is_slow: bool,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Screened {
        self.scene().screen(self.composites, contact, manifold, margin, is_slow, pose)
    }

    #[inline(never)]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f32) {
        self.contacts.set_touching(id, touching, time, self.bodies, self.colliders);
    }

    #[inline(never)]
    pub fn record_event(&mut self, id: u32, change: Change, time: f32) {
        self.contacts.record_event(id, change, time, self.bodies, self.colliders);
    }
}
