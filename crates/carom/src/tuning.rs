//! What every stage reads: gravity, and the engine's tolerances and limits, scaled once to the caller's units.

use crate::error::{self, Result};
use crate::math::{Vec2, max, min};

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Length units in a metre.
    pub meter: f32,
    /// Seconds in a step.
    pub dt: f32,
    pub sub_steps: u32,
    /// Seconds in a sub-step.
    pub sub_step: f32,
    /// How far ahead the solver acts, in steps: its last pass already brakes for the sub-step after.
    pub horizon: f32,
    pub sleep: bool,
    pub gravity: Vec2,
    /// 5 mm: too small to see, and well above rounding noise. The other tolerances are multiples of it.
    pub slop: f32,
    /// Colliders that will be nearer than this are given to the solver, so that a push within the step finds them
    /// there.
    pub margin: f32,
    /// A pair that has moved less than this keeps its manifold.
    pub recycle: f32,
    /// Differences below this do not decide which features of two colliders meet.
    pub feature_tolerance: f32,
    /// 1 m/s: a faster impact is reported as a hit.
    pub hit_speed: f32,
    /// 100 km, where a float still resolves a centimetre.
    pub max_coordinate: f32,
    /// 10 km/s.
    pub max_speed: f32,
}

impl Tuning {
    /// Radians a second.
    pub const MAX_SPIN: f32 = 1e4;

    /// Loads are counted as the mass that would weigh as much at this many metres per second squared.
    pub const STANDARD_GRAVITY: f32 = 9.8;

    pub fn new(meter: f32, step_rate: f32, sub_steps: u32, sleep: bool) -> Self {
        let (slop, dt) = (0.005 * meter, 1.0 / step_rate);
        Self {
            meter,
            dt,
            sub_steps,
            sub_step: dt / sub_steps as f32,
            horizon: 1.0 + 1.0 / sub_steps as f32,
            sleep,
            gravity: Vec2::ZERO,
            slop,
            margin: 2.0 * slop,
            // A pair that closes at the speed of a hit must get a new manifold, which measures that speed.
            recycle: min(2.0 * slop, meter * dt),
            feature_tolerance: 0.1 * slop,
            hit_speed: meter,
            max_coordinate: 1e5 * meter,
            max_speed: 1e4 * meter,
        }
    }

    /// The same with the sub-steps doubled `level` times.
    pub fn refined(&self, level: u8) -> Self {
        let sub_steps = self.sub_steps << level;
        Self { sub_steps, sub_step: self.dt / sub_steps as f32, horizon: 1.0 + 1.0 / sub_steps as f32, ..*self }
    }

    /// The world's gravity, or the Earth's if that is more.
    pub fn felt_gravity(&self) -> f32 {
        max(self.gravity.length(), Self::STANDARD_GRAVITY * self.meter)
    }

    /// 0.1 mm/s: a body that is slower is still.
    #[inline(always)]
    pub fn least_speed(&self) -> f32 {
        1e-4 * self.meter
    }

    /// Whether colliders this far apart touch. It takes a greater separation to end a touch than to begin one.
    #[inline(always)]
    pub fn is_near_enough(&self, was_touching: bool, separation: f32) -> bool {
        (separation <= 0.05 * self.slop) | (was_touching & (separation <= self.slop))
    }

    /// The least and the greatest size of a shape.
    pub fn lengths(&self) -> [f32; 2] {
        [1e-5 * self.meter, self.max_coordinate]
    }

    pub fn check_point(&self, point: Vec2, field: &'static str) -> Result<()> {
        error::finite_vector(point, field)?;
        error::within(point.abs().max_element() <= self.max_coordinate, field, "100,000 m")
    }

    pub fn check_velocity(&self, velocity: Vec2, field: &'static str) -> Result<()> {
        error::within(velocity.length() <= self.max_speed, field, "10,000 m/s")
    }

    pub fn check_spin(spin: f32, field: &'static str) -> Result<()> {
        error::within(spin.abs() <= Self::MAX_SPIN, field, "10,000 rad/s")
    }

    pub fn check_acceleration(&self, acceleration: Vec2, field: &'static str) -> Result<()> {
        error::within(acceleration.length() * self.dt <= self.max_speed, field, "10,000 m/s gained in a step")
    }
}
