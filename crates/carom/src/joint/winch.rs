//! A distance joint with a motor: a rod that changes its length or, with limits, a winch.
//!
//! The motor's row keeps a speed, which alone would let a swinging load creep outward. So the joint also keeps the length
//! that it has paid out, and the motor makes up any difference, but for what an overload has dragged out.

use super::store::{Joint, JointType, Machine};
use crate::body::Bodies;
use crate::math::{Vec2, clamp, max, min};
use crate::tuning::Tuning;

/// In metres a second: a difference is made up no faster.
const MAX_CATCH_UP: f32 = 3.0;

impl Joint {
    pub fn is_winch(&self) -> bool {
        self.joint_type == JointType::Distance && self.motor.is_some() && self.limits.is_some()
    }

    /// The lengths that the motor stops at.
    pub fn reel_range(&self, tuning: &Tuning) -> [f32; 2] {
        self.limits.map_or([0.0, tuning.max_coordinate], |limits| [limits.min, limits.max])
    }

    /// Its set length, with what has slipped in the last step.
    pub fn paid_out(&self, bodies: &Bodies, tuning: &Tuning) -> f32 {
        let Machine::Reel { lag } = self.machine else { return self.length };
        let (setup, [low, high]) = (&self.setup, self.reel_range(tuning));
        let most = max(setup.motor_impulse.abs(), Vec2::from(setup.force).length() * tuning.sub_step);
        let excess = self.travel(bodies) - self.length;
        let slip =
            if most < 0.99 * setup.motor_bound { 0.0 } else { excess - clamp(excess, min(lag, 0.0), max(lag, 0.0)) };
        clamp(self.length + if self.is_winch() { max(slip, 0.0) } else { slip }, low, high)
    }

    /// Call after a change to its length or its motor.
    pub fn thread(&mut self, bodies: &Bodies) {
        let lag = self.travel(bodies) - self.length;
        self.machine = if self.motor.is_some() { Machine::Reel { lag } } else { Machine::None };
    }

    /// Pays out a step's length, and sets the speed that brings the bodies there.
    pub fn reel(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let ([low, high], length) = (self.reel_range(tuning), self.paid_out(bodies, tuning));
        let (lag, most) = (self.travel(bodies) - length, MAX_CATCH_UP * tuning.meter);
        let speed = self.motor.map_or(0.0, |motor| motor.speed);
        let speed = clamp(speed, (low - length) / tuning.dt, (high - length) / tuning.dt);
        let is_slack = self.is_winch() && lag < 0.0;
        let catch_up = if is_slack { lag / tuning.dt } else { clamp(0.5 * lag / tuning.dt, -most, most) };
        (self.setup.motor_speed, self.machine) = (speed - catch_up, Machine::Reel { lag });
        self.length = clamp(length + speed * tuning.dt, low, high);
    }
}
