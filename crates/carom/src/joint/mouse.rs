//! Aims a mouse joint for the coming step.

use super::store::Joint;
use crate::body::Bodies;
use crate::math::{Vec2, inverse, min};
use crate::tuning::Tuning;

/// A drag pulls with up to this many times the weight of what it holds.
const STRENGTH: f32 = 30.0;
/// In metres a second. A pointer can jump any distance, and the body must not follow like a shot.
const MAX_SPEED: f32 = 20.0;

impl Joint {
    /// Sets the speed and the bounds with which a mouse joint pulls.
    pub fn aim(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let (body, h) = (self.bodies[1] as usize, tuning.sub_step);
        let (own, whole) = (inverse(bodies.frames[body].inverse_mass), self.island_mass);
        // The whole joint island's mass would tear a light part of it loose, and the part's own might not lift it.
        let force = STRENGTH * tuning.felt_gravity() * (own * whole).sqrt();
        let velocity =
            closing_velocity(self.anchor(0, bodies) - self.anchor(1, bodies), force * inverse(whole), tuning);
        // A little friction in the grip keeps the body from swinging for ever.
        let grip = 0.1 * own * tuning.felt_gravity() * bodies.sims[body].extent;
        let setup = &mut self.setup;
        (setup.speeds, setup.bounds, setup.motor_bound) = ([velocity.y, velocity.x], [h * force; 2], h * grip);
    }
}

/// Covers half the way in a step, or less if this acceleration could not stop it in time.
pub(crate) fn closing_velocity(way: Vec2, acceleration: f32, tuning: &Tuning) -> Vec2 {
    let speed = min(0.5 * way.length() / tuning.dt, (acceleration * way.length()).sqrt());
    way.normalize_or_zero() * min(speed, MAX_SPEED * tuning.meter)
}
