//! Turns a joint's settings into the coefficients that the solver reads.

use super::store::{Joint, JointType, Setup, Structure};
use crate::math::{Softness, Vec2, clamp, inverse, max, min};
use crate::state::{State, Tuning};
use core::f32::consts::TAU;

/// A rigid joint is a spring at this share of the rate of sub-steps, with this damping ratio.
const STIFFNESS: f32 = 0.25;
const DAMPING_RATIO: f32 = 2.0;
/// A gap is closed at up to this many metres a second.
const MAX_PULL: f32 = 30.0;

impl Tuning {
    pub fn joint_softness(&self) -> Softness {
        Softness::new(STIFFNESS / self.sub_step(), DAMPING_RATIO, self.sub_step())
    }
}

impl State {
    /// Call after a change to the joint or to its bodies' masses.
    pub fn set_up_joint(&mut self, id: u32) {
        let (joint, h) = (&self.joints[id], self.tuning.sub_step());
        let arms = [0, 1].map(|side| {
            let body = joint.bodies[side] as usize;
            joint.anchors[side] * self.bodies.settings[body].scale - self.bodies.sims[body].local_center
        });
        let locked = match joint.joint_type {
            JointType::Revolute | JointType::Prismatic | JointType::Weld => [1.0; 2],
            JointType::Wheel | JointType::Skin => [1.0, 0.0],
            _ => [0.0; 2],
        };
        let softness = self.tuning.joint_softness();
        let is_rigid = matches!(joint.joint_type, JointType::Weld | JointType::Distance) && joint.spring.is_none();
        let free_range = if is_rigid { [joint.length; 2] } else { [-1e18, 1e18] };
        let mut range = joint.limits.map_or(free_range, |limits| [limits.min, limits.max]);
        // A distance cannot go below zero. As a limit, that would stop a body that flies through the anchor.
        if joint.joint_type == JointType::Distance && range[0] <= 0.0 && range[1] > 0.0 {
            range[0] = -self.tuning.max_speed * self.tuning.dt;
        }
        let is_pin = matches!(joint.joint_type, JointType::Revolute | JointType::Weld);
        let moving = joint.bodies[self.bodies.dynamic_side(joint.bodies)];
        let mut setup = Setup {
            arms: arms.map(|arm| arm.to_array()),
            slides: f32::from(joint.joint_type.slides()),
            radial: f32::from(joint.joint_type == JointType::Distance),
            locked,
            speeds: [0.0; 2],
            bounds: locked.map(|locked| locked * f32::MAX),
            impulse_scale: softness.impulse_scale,
            bias_rate: softness.bias_rate,
            max_pull: MAX_PULL * self.tuning.meter,
            frailties: self.frailties(joint, locked),
            is_lone_pin: f32::from(is_pin && joint.span == 1 && self.joints.count(moving) == 1),
            range,
            motor_speed: 0.0,
            motor_bound: 0.0,
            stiffness: 0.0,
            damping: 0.0,

            ..joint.setup
        };
        if let Some(spring) = joint.spring {
            let (mass, omega) = (self.sprung_mass(joint, arms), TAU * spring.frequency);
            // A slow spring is explicit, so that it keeps its energy; a fast one must be implicit to be stable.
            let implicit = clamp(2.0 * h * omega - 1.0, 0.0, 1.0);
            setup.stiffness = h * mass * omega * omega;
            setup.damping = 2.0 * h * mass * spring.damping_ratio * omega + implicit * h * setup.stiffness;
            setup.target = joint.length + spring.target;
        }
        if let Some(soft) = self.soft_of(joint.bodies[0]).filter(|_| joint.joint_type == JointType::Skin) {
            let spacing = arms[0].length() + arms[1].length();
            let [stretch, bend] =
                soft.skin_stiffness(self.bodies.settings[soft.body as usize].mass()).map(|each| h * each / spacing);
            let lag = h + soft.skin_lag();
            (setup.stiffness, setup.damping) = (stretch, stretch * lag);
            (setup.bend_damping_at_rest, setup.bend_rate, setup.bounds[1]) = (bend * lag, 1.0 / lag, f32::MAX);
        }
        if let Some(motor) = joint.motor {
            // A motor of the default strength gets its bound at the start of each step.
            let bound = motor.strength.map_or(f32::MAX, |strength| h * strength);
            setup.set_motor(joint.joint_type, motor.speed, bound);
        }
        // Impulses are applied again in the next step, so those that the new settings rule out must go.
        setup.held_impulses = [0, 1].map(|row| clamp(setup.held_impulses[row], -setup.bounds[row], setup.bounds[row]));
        setup.motor_impulse = clamp(setup.motor_impulse, -setup.motor_bound, setup.motor_bound);
        setup.spring_impulse *= f32::from(setup.stiffness > 0.0);
        setup.limit_impulse *= f32::from(setup.range == joint.setup.range || is_rigid);
        self.joints[id].setup = setup;
    }

    /// One over the error that each of a joint's rows may keep: a share of its smaller body, and little enough not to
    /// show. Along a chain errors add up, and tension makes sag of them, so there it is less by the square of the span.
    fn frailties(&self, joint: &Joint, locked: [f32; 2]) -> [f32; 3] {
        if !joint.joint_type.is_public() {
            return [0.0; 3];
        }
        let extent = |body: u32| {
            let is_dynamic = self.bodies.frames[body as usize].is_dynamic();
            if is_dynamic { self.bodies.sims[body as usize].extent } else { f32::MAX }
        };
        let size = max(min(extent(joint.bodies[0]), extent(joint.bodies[1])), joint.length);
        let span = if joint.structure == Structure::Net { 1.0 } else { joint.span as f32 };
        let linear = 1.0 / min(size / 80.0, self.tuning.slop * min(0.5, 18.0 / (span * span)));
        // An angle that is locked moves all that lies beyond it.
        let (angular, beam) = (linear * size, linear * size * span);
        if joint.joint_type.slides() {
            [linear * locked[0], beam * locked[1], linear]
        } else {
            [linear, linear, if joint.joint_type == JointType::Weld { beam } else { angular }]
        }
    }

    /// The reduced mass of the two bodies, or their reduced inertia about the anchor.
    fn sprung_mass(&self, joint: &Joint, arms: [Vec2; 2]) -> f32 {
        let inverse_masses = |side: usize| {
            let frame = &self.bodies.frames[joint.bodies[side] as usize];
            match (joint.joint_type.slides(), frame.inverse_inertia > 0.0) {
                (true, _) => frame.inverse_mass,
                (false, true) => 1.0 / (1.0 / frame.inverse_inertia + arms[side].length_squared() / frame.inverse_mass),
                (false, false) => 0.0,
            }
        };
        inverse(inverse_masses(0) + inverse_masses(1))
    }

    /// The world's gravity, or the Earth's if that is more.
    pub fn felt_gravity(&self) -> f32 {
        max(self.gravity.length(), Tuning::STANDARD_GRAVITY * self.tuning.meter)
    }
}
