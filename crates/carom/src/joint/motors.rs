//! The strength of a motor that states none. It follows the load, which is weighed anew in each step.

use super::def::Motor;
use super::store::{Joint, JointType, Joints, Setup};
use crate::body::Bodies;
use crate::contact::Contacts;
use crate::math::{clamp, max, min};
use crate::tuning::Tuning;

/// A load is summed over no more bodies than this.
const MAX_LOAD_BODIES: usize = 48;

impl Setup {
    /// A wheel's motor is on its second held row, and any other's on the free row.
    pub fn set_motor(&mut self, joint_type: JointType, speed: f32, bound: f32) {
        if joint_type == JointType::Wheel {
            (self.speeds[1], self.bounds[1], self.held_impulses[1]) =
                (speed, bound, clamp(self.held_impulses[1], -bound, bound));
        } else {
            (self.motor_speed, self.motor_bound, self.motor_impulse) =
                (speed, bound, clamp(self.motor_impulse, -bound, bound));
        }
    }
}

impl Joint {
    pub fn has_linear_motor(&self) -> bool {
        matches!(self.joint_type, JointType::Prismatic | JointType::Distance)
    }

    /// Whether a joint has a motor that is neither stalled nor at the limit that it heads for.
    #[inline(never)]
    pub fn is_motor_running(&self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let Some(Motor { speed, .. }) = self.motor.filter(|motor| motor.speed != 0.0) else { return false };
        let Setup { motor_impulse, motor_bound, held_impulses, bounds, mut range, .. } = self.setup;
        if self.joint_type == JointType::Wheel {
            return held_impulses[1].abs() < bounds[1];
        }
        let (position, tolerance) = if self.joint_type == JointType::Distance {
            range = self.reel_range(tuning);
            (self.length, 0.0)
        } else if self.joint_type.slides() {
            (self.travel(bodies), tuning.feature_tolerance)
        } else {
            (self.angle(bodies), 1e-3)
        };
        let to_limit = if speed > 0.0 { range[1] - position } else { position - range[0] };
        motor_impulse.abs() < motor_bound && to_limit > tolerance
    }
}

impl Joints {
    /// Gives it enough to reverse its load within a step and to hold ten times the load's weight. A motor that
    /// stands still is as strong as one at a brisk speed.
    #[inline(never)]
    pub fn power_motor(&mut self, id: u32, bodies: &Bodies, contacts: &Contacts, tuning: &Tuning) {
        let joint = &self[id];
        let (speed, loads) = (
            joint.motor.map_or(0.0, |motor| motor.speed),
            [self.load_on(joint, 0, bodies, contacts), self.load_on(joint, 1, bodies, contacts)],
        );
        // The lighter side is the one that gives way, unless it alone is joined to the ground.
        let [inertia, mut weight] = match loads {
            [(load, false), (_, true)] | [(_, true), (load, false)] => load,
            [(a, _), (b, _)] => [min(a[0], b[0]), min(a[1], b[1])],
        };
        if joint.joint_type == JointType::Wheel {
            // A wheel also has to roll its vehicle up a wall.
            weight = max(weight, 0.1 * joint.island_mass * bodies.sims[joint.bodies[1] as usize].extent);
        }
        let brisk = if joint.has_linear_motor() { 2.0 * tuning.meter } else { 5.0 };
        let strength = 2.5 * inertia * max(speed.abs(), brisk) / tuning.dt + 10.0 * weight * tuning.felt_gravity();
        let (joint_type, bound) = (joint.joint_type, strength * tuning.sub_step);
        self[id].setup.set_motor(joint_type, speed, bound);
    }

    /// The mass or inertia of all that is joined to one side of a motor or presses on it, and the force or
    /// torque of its weight at a unit of gravity. Also whether that side is joined to the ground.
    fn load_on(&self, motor: &Joint, side: usize, bodies: &Bodies, contacts: &Contacts) -> ([f32; 2], bool) {
        let is_dynamic = |body: u32| bodies.frames[body as usize].is_dynamic();
        if !is_dynamic(motor.bodies[side]) {
            return ([f32::MAX; 2], true);
        }
        let (anchor, mut load, mut is_grounded) = (motor.anchor(1, bodies), [0.0; 2], false);
        // The far side heads the list, so that the walk stops there.
        let (mut found, mut count, mut index) = ([motor.bodies[side]; MAX_LOAD_BODIES], 2, 1);
        found[0] = motor.bodies[1 - side];
        while index < count {
            let (body, settings) = (found[index], &bodies.settings[found[index] as usize]);
            let square = bodies.frames[body as usize].transform.position.distance_squared(anchor) + settings.gyration();
            let square = if motor.has_linear_motor() { 1.0 } else { square };
            load = [load[0] + settings.mass() * square, load[1] + settings.mass() * square.sqrt()];

            let joined = self.of(body).filter(|(joint, _)| joint.is_solved());
            is_grounded |= self.of(body).any(|(joint, side)| {
                joint.is_direct() && !is_dynamic(joint.bodies[1 - side]) && !core::ptr::eq(joint, motor)
            });
            let pressing = contacts.of(body).filter(|(contact, _)| contact.binds() && contact.impulse > 0.0);
            for other in joined
                .map(|(joint, side)| joint.bodies[1 - side])
                .chain(pressing.map(|(contact, side)| contact.bodies[1 - side]))
            {
                if count < MAX_LOAD_BODIES && is_dynamic(other) && !found[..count].contains(&other) {
                    found[count] = other;
                    count += 1;
                }
            }
            index += 1;
        }
        (load, is_grounded)
    }
}
