//! Turns a joint's settings into the coefficients that the solver reads.

use super::store::{Joint, JointType, Setup};
use crate::math::{Softness, Vec2, clamp, inverse, max, min};
use crate::state::{State, Tuning};
use core::f32::consts::TAU;

/// A rigid joint is a spring at this share of the rate of sub-steps, with this damping ratio.
const STIFFNESS: f32 = 0.25;
const DAMPING_RATIO: f32 = 2.0;
/// A gap is closed at up to this many metres a second. The direct solver would spin its links to close one at any
/// cost, so it gets no more than a fifth of a link in a sub-step.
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
        let mut setup = Setup {
            arms: arms.map(|arm| arm.to_array()),
            slides: f32::from(joint.joint_type.slides()),
            radial: f32::from(joint.joint_type == JointType::Distance),
            locked,
            speeds: [0.0; 2],
            bounds: locked.map(|locked| locked * f32::MAX),
            // The direct solver brings its own compliance.
            impulse_scale: if joint.direct { 0.0 } else { softness.impulse_scale },
            bias_rate: softness.bias_rate,
            max_pull: min(
                MAX_PULL * self.tuning.meter,
                if joint.direct { 0.2 * self.joint_size(joint) / h } else { f32::MAX },
            ),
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

    /// The extent of the larger of its dynamic bodies.
    pub fn joint_size(&self, joint: &Joint) -> f32 {
        let extent = |body: u32| {
            self.bodies.sims[body as usize].extent * f32::from(self.bodies.frames[body as usize].is_dynamic())
        };
        max(extent(joint.bodies[0]), extent(joint.bodies[1]))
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
