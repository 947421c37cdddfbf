//! Arithmetic that gives the same bits on every platform.
//!
//! Only add, subtract, multiply, divide and square root are exact everywhere, so everything here is built
//! from those: no fused multiply-add, no platform trigonometry, and no `f32::min`, whose zero has either sign.

mod aabb;
pub(crate) mod double;
pub(crate) mod lanes;
mod rotation;
mod softness;
mod sort;

pub(crate) use aabb::{Aabb, BoxMargin, BoxMargins};
pub(crate) use glam::{DVec2, DVec3, Vec2};
pub(crate) use lanes::{F4, Row};
pub(crate) use rotation::{
    Transform, rotation, rotations, small_rotation, small_rotations, unrotate, wrap_angle, wrap_angles,
};
pub(crate) use softness::Softness;
pub(crate) use sort::{Key, sort};

/// The index that names nothing.
pub(crate) const NONE: u32 = u32::MAX;

// V8 turns a choice between two floats into a branch, which is often mispredicted. So with WebAssembly's SIMD these
// two take the instructions that give the same bits without one.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if cfg!(target_feature = "simd128") {
        lanes::min(F4::splat(a), F4::splat(b)).to_array()[0]
    } else if b < a {
        b
    } else {
        a
    }
}

#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if cfg!(target_feature = "simd128") {
        lanes::max(F4::splat(a), F4::splat(b)).to_array()[0]
    } else if a < b {
        b
    } else {
        a
    }
}

/// Unlike `f32::clamp`, this cannot panic.
#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// `1 / value`, or zero where nothing can move. It is never infinite, though an impulse may fade into the denormals.
#[inline(always)]
pub(crate) fn inverse(value: f32) -> f32 {
    if value >= f32::MIN_POSITIVE { 1.0 / value } else { 0.0 }
}

/// One over a ray's direction, kept finite so that a product with zero is zero.
#[inline(always)]
pub(crate) fn ray_inverse(direction: Vec2) -> Vec2 {
    direction.map(|part| if part.abs() < 1e-20 { 1e20 } else { 1.0 / part })
}
