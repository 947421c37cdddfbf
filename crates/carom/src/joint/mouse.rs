//! Aims a mouse joint for the coming step.

use crate::math::{F4, Row, Vec2, inverse, min};
use crate::soft::Segment;
use crate::state::State;

/// A drag pulls with up to this many times the weight of what it holds.
const STRENGTH: f32 = 30.0;
/// In metres a second. A pointer can jump any distance, and the body must not follow like a shot.
const MAX_SPEED: f32 = 20.0;
/// The same for a soft body, which more would flatten against a wall.
const SOFT_STRENGTH: f32 = 8.0;

impl State {
    pub fn aim_mouse_joint(&mut self, id: u32) {
        let joint = &self.joints[id];
        let (body, h) = (joint.bodies[1] as usize, self.tuning.sub_step());
        if let Some(soft) = self.bodies.settings[body].soft {
            return self.pull_soft(soft as usize, self.anchor(joint, 0), joint.anchors[1]);
        }
        let (own, whole) = (inverse(self.bodies.frames[body].inverse_mass), joint.island_mass);
        // The whole joint island's mass would tear a light part of it loose, and the part's own might not lift it.
        let force = STRENGTH * self.felt_gravity() * (own * whole).sqrt();
        let velocity = self.closing_velocity(self.anchor(joint, 0) - self.anchor(joint, 1), force * inverse(whole));
        // A little friction in the grip keeps the body from swinging for ever.
        let grip = 0.1 * own * self.felt_gravity() * self.bodies.sims[body].extent;
        let setup = &mut self.joints[id].setup;
        (setup.speeds, setup.bounds, setup.motor_bound) = ([velocity.y, velocity.x], [h * force; 2], h * grip);
    }

    /// Covers half the way in a step, or less if this acceleration could not stop it in time.
    fn closing_velocity(&self, way: Vec2, acceleration: f32) -> Vec2 {
        let speed = min(0.5 * way.length() / self.tuning.dt, (acceleration * way.length()).sqrt());
        way.normalize_or_zero() * min(speed, MAX_SPEED * self.tuning.meter)
    }

    /// A soft body is held by all of its skin, most firmly near the point `grab` of its rest shape.
    fn pull_soft(&mut self, index: usize, target: Vec2, grab: Vec2) {
        let (soft, bodies) = (&self.softs[index], &self.bodies);
        let grab = grab + soft.centroid;
        let hold =
            |segment: &Segment| 1.0 / (1.0 + 25.0 * segment.rest.distance_squared(grab) / (soft.size * soft.size));
        let (mut total, mut squares, mut rest, mut place, mut velocity) =
            (0.0, 0.0, Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        for segment in &soft.segments {
            let (weight, slot) = (hold(segment) * segment.share, segment.slot as usize);
            (total, squares) = (total + weight, squares + weight * hold(segment));
            rest += segment.rest * weight;
            place += (bodies.frames[slot].transform.position - target) * weight;
            velocity += bodies.velocities[slot].linear() * weight;
        }
        let lead = bodies.frames[soft.body as usize].transform.rotation.rotate(grab - rest / total);
        let most = SOFT_STRENGTH * self.felt_gravity();
        let change = self.closing_velocity(-(place / total + lead), most) - velocity / total;
        let weight = self.gravity * bodies.settings[soft.body as usize].gravity_scale;
        let pull = (change * (0.5 * total * total / squares / self.tuning.dt) - weight).clamp_length_max(most);
        for segment in &soft.segments {
            self.bodies.sims[segment.slot as usize].applied += F4::row(pull * (hold(segment) / total), 0.0);
        }
    }
}
