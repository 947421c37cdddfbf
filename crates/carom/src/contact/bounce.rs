//! When a contact bounces.
//!
//! A fixed threshold speed would either stop a slow pool ball from bouncing or keep a rubber ball from resting. So the
//! threshold is the speed that the contact's load would give it in a moment, which is zero without a load.

use super::store::{Contact, Flags};
use crate::math::{F4, Row, Vec2, max, min};
use crate::state::State;

/// A point bounces only if it comes in faster than whatever presses it could make it go in this many seconds, or in
/// two steps if those are longer.
const BOUNCE_TIME: f32 = 1.0 / 30.0;

impl State {
    /// Whether a point of the present manifold comes in fast enough, when the bodies move by `steps`.
    pub(super) fn may_bounce(&self, contact: &Contact, steps: [F4; 2]) -> bool {
        let limit = self.bounce_speed(contact, contact.constraint.normal()) * self.tuning.dt;
        (0..usize::from(contact.point_count)).any(|point| -contact.constraint.opening(point, steps) > limit)
    }

    /// Whether a contact can bounce. Within a pile none does: a blow there would only rattle about until it was spent.
    #[inline(always)]
    pub fn is_springy(&self, contact: &Contact) -> bool {
        let buried = |body: u32| self.bodies.loads[body as usize].is_buried();
        let [a, b] = contact.bodies;
        let in_pile =
            || if contact.flags.intersects(Flags::MUTUAL) { buried(a) && buried(b) } else { buried(a) || buried(b) };
        contact.flags.intersects(Flags::BOUNCY) && !in_pile()
    }

    /// The least speed of approach at which a contact bounces. It follows how hard the bodies are pressed together,
    /// so a pool ball bounces however slow it is, and a rubber ball on the floor still comes to rest.
    pub fn bounce_speed(&self, contact: &Contact, normal: Vec2) -> f32 {
        let [a, b] = contact.bodies.map(|body| body as usize);
        let gained = self.free_acceleration(a) - self.free_acceleration(b);
        let inverse_masses = self.bodies.frames[a].inverse_mass + self.bodies.frames[b].inverse_mass;
        let carried = contact.constraint.load() * inverse_masses / self.tuning.sub_step();
        // On a pile, weight presses from every side.
        let on_pile = self.bodies.loads[a].is_leaned_on() || self.bodies.loads[b].is_leaned_on();
        let carried = if on_pile { max(carried, self.gravity.length()) } else { carried };
        let mut gained = normal.dot(gained);
        if self.bodies.loads[a].any() || self.bodies.loads[b].any() {
            // A bounce off the ground lifts a body off its other supports, and then all of its weight brings it back.
            let weight = self.gravity * (self.bodies.sims[a].gravity_scale - self.bodies.sims[b].gravity_scale);
            let supported = self.supported_acceleration(a, normal) + self.supported_acceleration(b, -normal);
            gained = max(gained + supported, normal.dot(weight));
        }
        max(BOUNCE_TIME, 2.0 * self.tuning.dt) * max(gained, carried) + 1e-3 * self.tuning.meter
    }

    /// A loaded body's weight is taken to be carried.
    pub(super) fn free_acceleration(&self, body: usize) -> Vec2 {
        let gravity = if self.bodies.loads[body].any() { Vec2::ZERO } else { self.gravity };
        self.bodies.sims[body].acceleration(gravity).linear()
    }

    /// The most that a body which hangs, tips or slides on its supports gains along a normal in a second. The end of a
    /// falling plank gains half as much again as gravity gives; more than three times gravity is a blow, and no steady
    /// gain.
    fn supported_acceleration(&self, body: usize, normal: Vec2) -> f32 {
        let gain = if self.bodies.loads[body].any() { self.bodies.gains[body] } else { return 0.0 };
        let closing = normal.dot(gain.linear()) + gain.angular().abs() * self.bodies.frames[body].reach;
        min(closing / self.tuning.dt, 3.0 * (self.gravity * self.bodies.sims[body].gravity_scale).length())
    }
}
