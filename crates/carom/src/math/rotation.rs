//! Angles, and rotations as (cos, sin) pairs.

use super::lanes::{self, F4, Vec2x4};
use bytemuck::{Pod, Zeroable};
use core::f32::consts::{PI, TAU};
use glam::Vec2;

/// The same direction in (-π, π].
#[inline(always)]
pub(crate) fn wrap_angle(angle: f32) -> f32 {
    if -PI < angle && angle <= PI { angle } else { wrap_far(angle) }
}

/// The same for four.
#[inline(always)]
pub(crate) fn wrap_angles(angles: F4) -> F4 {
    if lanes::all(angles.abs().simd_lt(F4::PI)) { angles } else { F4::from_array(angles.to_array().map(wrap_angle)) }
}

#[inline(never)]
fn wrap_far(angle: f32) -> f32 {
    const TURN: f64 = core::f64::consts::TAU;
    let turns = f64::from(angle) / TURN;
    let wrapped = ((turns - turns.round_ties_even()) * TURN) as f32;
    if wrapped <= -PI { wrapped + TAU } else { wrapped }
}

/// The rotations by two sets of four angles. It is quickest when all are small, as most turns within a step are.
#[inline(always)]
pub(crate) fn small_rotations(first: F4, second: F4) -> [Vec2x4; 2] {
    let squares = [first * first, second * second];
    let series = |angle: F4, square: F4| Vec2x4 {
        x: (square * (1.0 / 24.0) - 0.5) * square + 1.0,
        y: ((square * (1.0 / 120.0) - 1.0 / 6.0) * square + 1.0) * angle,
    };
    let (near, is_wide) =
        ([series(first, squares[0]), series(second, squares[1])], (squares[0] + squares[1]).simd_gt(F4::splat(0.06)));
    if is_wide.any() {
        // A lane's bits may not depend on the other lanes.
        let pick = |angles: F4, near: Vec2x4| Vec2x4::select(is_wide, wide_rotations(angles), near);
        return [pick(first, near[0]), pick(second, near[1])];
    }
    near
}

#[inline(never)]
fn wide_rotations(angles: F4) -> Vec2x4 {
    // Adding this pushes the fraction out of a float, which rounds it to a whole number.
    const ROUND: f32 = 12_582_912.0;
    rotations(angles - ((angles * (1.0 / TAU) + ROUND) - ROUND) * TAU)
}

/// The rotations by four angles in [-π, π], to within 3e-7.
///
/// Taylor series give the sine and cosine of half the angle, where they converge without range reduction.
#[inline(always)]
pub(crate) fn rotations(angles: F4) -> Vec2x4 {
    const SINE: [f32; 6] = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    const COSINE: [f32; 7] =
        [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
    let half = angles * 0.5;
    let square = half * half;
    let series = |terms: &[f32]| terms[1..].iter().fold(F4::splat(terms[0]), |sum, &term| sum * square + term);
    let (sin, cos) = (half * series(&SINE), series(&COSINE));
    Vec2x4 { x: (cos - sin) * (cos + sin), y: (sin + sin) * cos }
}

/// The rotation by any finite angle.
#[inline(never)]
pub(crate) fn rotation(angle: f32) -> Vec2 {
    rotations(F4::splat(wrap_angle(angle))).lane(0)
}

/// The rotation by a turn within a step. It is quickest when that is small, as most are.
#[inline(always)]
pub(crate) fn small_rotation(angle: f32) -> Vec2 {
    let square = angle * angle;
    if square > 0.06 {
        return rotation(angle);
    }
    Vec2::new(
        (square * (1.0 / 24.0) - 0.5) * square + 1.0,
        ((square * (1.0 / 120.0) - 1.0 / 6.0) * square + 1.0) * angle,
    )
}

/// Turns `vector` back by `rotation`.
#[inline(always)]
pub(crate) fn unrotate(rotation: Vec2, vector: Vec2) -> Vec2 {
    Vec2::new(rotation.dot(vector), rotation.perp_dot(vector))
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Transform {
    pub position: Vec2,
    pub rotation: Vec2,
}

impl Transform {
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: Vec2::X }
    }

    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, rotation: rotation(angle) }
    }

    #[inline(always)]
    pub fn apply(&self, local: Vec2) -> Vec2 {
        self.position + self.rotation.rotate(local)
    }

    #[inline(always)]
    pub fn localize(&self, point: Vec2) -> Vec2 {
        unrotate(self.rotation, point - self.position)
    }

    /// `other` as seen from this frame.
    #[inline(always)]
    pub fn relative(&self, other: &Self) -> Self {
        Self { position: self.localize(other.position), rotation: unrotate(self.rotation, other.rotation) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotations_match_the_true_sine_and_cosine() {
        for step in -20_000..=20_000 {
            let angle = step as f32 * 0.001;
            let (sin, cos) = f64::from(angle).sin_cos();
            let error = rotation(angle) - Vec2::new(cos as f32, sin as f32);
            assert!(error.abs().max_element() < 5e-7, "{angle}: {error}");
        }
        assert_eq!(rotation(0.0), Vec2::X);
    }

    #[test]
    fn every_angle_wraps_into_the_half_open_range() {
        for angle in [-PI, PI, 3.0 * PI, -3.0 * PI, 7.0, -1e9, f32::MAX] {
            let wrapped = wrap_angle(angle);
            assert!(-PI < wrapped && wrapped <= PI, "{angle}: {wrapped}");
        }
    }
}
