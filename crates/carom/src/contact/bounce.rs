//! When a contact bounces.
//!
//! A fixed threshold speed would either stop a slow pool ball from bouncing or keep a rubber ball from resting. So the
//! threshold is the speed that the contact's load would give it in a moment, which is zero without a load.

use super::store::{Contact, Traits};
use crate::body::Bodies;
use crate::math::{Row, Vec2, max, min};
use crate::tuning::Tuning;

/// A point bounces only if it comes in faster than whatever presses it could make it go in this many seconds, or in
/// two steps if those are longer.
const BOUNCE_TIME: f32 = 1.0 / 30.0;

impl Contact {
    /// Whether a point of the present manifold comes in fast enough, at the bodies' present velocities.
    pub(super) fn may_bounce(&self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let opening = |point: usize| self.constraint.opening(point, self.steps(bodies, tuning));
        let closing = -min(opening(0), opening(usize::from(self.point_count == 2)));
        self.point_count > 0 && self.is_bounce(closing / tuning.dt, self.constraint.normal(), bodies, tuning)
    }

    /// Whether a speed of approach is over `bounce_speed`.
    #[inline(always)]
    pub fn is_bounce(&self, speed: f32, normal: Vec2, bodies: &Bodies, tuning: &Tuning) -> bool {
        speed > self.least_bounce_speed(bodies, tuning) && speed > self.bounce_speed(normal, bodies, tuning)
    }

    /// Whether a contact can bounce. Within a pile none does: a blow there would only rattle about until it was spent.
    #[inline(always)]
    pub fn is_springy(&self, bodies: &Bodies) -> bool {
        let buried = |body: u32| bodies.loads[body as usize].is_buried();
        let [a, b] = self.bodies;
        let in_pile =
            || if self.traits.intersects(Traits::MUTUAL) { buried(a) && buried(b) } else { buried(a) || buried(b) };
        self.traits.intersects(Traits::BOUNCY) && !in_pile()
    }

    /// The least speed of approach at which a contact bounces. It follows how hard the bodies are pressed together,
    /// so a pool ball bounces however slow it is, and a rubber ball on the floor still comes to rest.
    pub fn bounce_speed(&self, normal: Vec2, bodies: &Bodies, tuning: &Tuning) -> f32 {
        let [a, b] = self.bodies.map(|body| body as usize);
        let gained = free_acceleration(a, bodies) - free_acceleration(b, bodies);
        let inverse_masses = bodies.frames[a].inverse_mass + bodies.frames[b].inverse_mass;
        let carried = self.constraint.load() * inverse_masses / tuning.sub_step;
        let mut gained = normal.dot(gained);
        if bodies.loads[a].any() || bodies.loads[b].any() {
            // A bounce off the ground lifts a body off its other supports, and then all of its weight brings it back.
            let weight = bodies.sims[a].gravity() - bodies.sims[b].gravity();
            let supported =
                supported_acceleration(a, normal, bodies, tuning) + supported_acceleration(b, -normal, bodies, tuning);
            gained = max(gained + supported, normal.dot(weight));
        }
        max(speed_under(max(gained, carried), tuning), self.least_bounce_speed(bodies, tuning))
    }

    /// No more than that, whatever the normal is. On a pile, weight presses from every side.
    #[inline(always)]
    pub fn least_bounce_speed(&self, bodies: &Bodies, tuning: &Tuning) -> f32 {
        let on_pile = self.bodies.iter().any(|&body| bodies.loads[body as usize].is_leaned_on());
        let square = |side: usize| bodies.sims[self.bodies[side] as usize].gravity().length_squared();
        speed_under(if on_pile { max(square(0), square(1)).sqrt() } else { 0.0 }, tuning)
    }
}

#[inline(always)]
fn speed_under(acceleration: f32, tuning: &Tuning) -> f32 {
    max(BOUNCE_TIME, 2.0 * tuning.dt) * acceleration + 1e-3 * tuning.meter
}

/// A loaded body's weight is taken to be carried.
pub(super) fn free_acceleration(body: usize, bodies: &Bodies) -> Vec2 {
    let sim = &bodies.sims[body];
    sim.applied.linear() + if bodies.loads[body].any() { Vec2::ZERO } else { sim.gravity() }
}

/// The most that a body which hangs, tips or slides on its supports gains along a normal in a second. The end of a
/// falling plank gains half as much again as gravity gives; more than three times gravity is a blow, and no steady
/// gain.
fn supported_acceleration(body: usize, normal: Vec2, bodies: &Bodies, tuning: &Tuning) -> f32 {
    let gain = if bodies.loads[body].any() { bodies.gains[body] } else { return 0.0 };
    let closing = normal.dot(gain.linear()) + gain.angular().abs() * bodies.frames[body].max_extent;
    min(closing / tuning.dt, 3.0 * bodies.sims[body].gravity().length())
}
