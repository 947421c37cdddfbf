//! Hits that break a body.
//!
//! As a rule such a hit is an impact, which is cut short at the body's strength (`ccd/impact/breaking.rs`). One that the
//! solver, a soft body or a character has stopped in full is made good to the striker after the step.

use super::events::{Change, EventBuffer, PairEvent};
use super::store::{Contact, Contacts, Role, Traits};
use crate::body::Bodies;
use crate::collider::Colliders;
use crate::math::min;
use crate::memory::try_push;

#[derive(Clone, Copy)]
pub(crate) struct Fracture {
    /// Its impulse is what the striker lost.
    pub hit: PairEvent,
    /// The side of the body that broke.
    pub side: usize,
    /// The speed along the normal that the striker is to get back.
    pub refund: f32,
}

impl EventBuffer {
    pub fn has_shattered(&self, pair: [u32; 2]) -> bool {
        pair.into_iter().any(|body| self.shattered.has(body))
    }
}

impl Contact {
    /// The side of the body that breaks first, and the impulse that it withstands.
    pub fn weaker(&self, bodies: &Bodies) -> (usize, f32) {
        let [a, b] = self.bodies.map(|body| bodies.settings[body as usize].break_impulse.unwrap_or(f32::INFINITY));
        (usize::from(b < a), min(a, b))
    }
}

impl Contacts {
    /// Notes the hit that a contact has just had.
    pub fn record_hit(&mut self, id: u32, time: f32, bodies: &Bodies, colliders: &Colliders) {
        let contact = &self[id];
        if !contact.traits.intersects(Traits::BRITTLE) || contact.impulse <= contact.weaker(bodies).1 {
            return self.record_event(id, Change::Hit, time, bodies, colliders);
        }
        let (side, strength) = contact.weaker(bodies);
        let (striker, excess) = (&bodies.settings[contact.bodies[1 - side] as usize], contact.impulse - strength);
        let refund = min(excess / striker.mass(), contact.speed * excess / contact.impulse);
        let hit = PairEvent { impulse: strength, ..contact.describe(Change::Hit, time, bodies, colliders) };
        self.shatter(Fracture { hit, side, refund: if striker.can_be_pushed() { refund } else { 0.0 } });
    }

    /// Has a body removed as the step ends.
    pub fn shatter(&mut self, fracture: Fracture) {
        let body = fracture.hit.bodies[fracture.side].slot;
        if try_push(&mut self.events.fractures, fracture) {
            self.events.shattered.grow_and_insert(body);
        }
    }

    /// Lets everything pass through a body for the rest of the step.
    pub fn give_way(&mut self, body: u32) {
        let mut edges = self.edges(body);
        while let Some((id, _)) = edges.next(self) {
            if !self[id].is_sensor() {
                self[id].role = Role::Passive { is_renewed: true };
            }
        }
    }
}
