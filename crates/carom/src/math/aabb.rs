//! Axis-aligned boxes.

use super::lanes::{self, F4};
use glam::Vec2;

/// Stored as `[min x, min y, -max x, -max y]`, so that a union is one minimum and a test is one comparison.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb(F4);

impl Aabb {
    /// Overlaps nothing, and vanishes in a union.
    pub const EMPTY: Self = Self(F4::splat(f32::INFINITY));

    #[inline(always)]
    pub fn new(min: Vec2, max: Vec2) -> Self {
        Self(F4::from_array([min.x, min.y, -max.x, -max.y]))
    }

    #[inline(always)]
    pub fn around(center: Vec2, half: Vec2) -> Self {
        Self(signed(center) - F4::from_array([half.x, half.y, half.x, half.y]))
    }

    /// `[min x, min y, max x, max y]`.
    #[inline(always)]
    pub fn corners(self) -> F4 {
        self.0 * F4::from_array([1.0, 1.0, -1.0, -1.0])
    }

    pub fn min(self) -> Vec2 {
        Vec2::new(self.0.as_array()[0], self.0.as_array()[1])
    }

    pub fn max(self) -> Vec2 {
        -Vec2::new(self.0.as_array()[2], self.0.as_array()[3])
    }

    pub fn size(self) -> Vec2 {
        self.max() - self.min()
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(lanes::min(self.0, other.0))
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        Self(self.0 - margin)
    }

    #[inline(always)]
    pub fn moved(self, shift: Vec2) -> Self {
        Self(self.0 + signed(shift))
    }

    /// All that the box covers on its way along `travel`.
    #[inline(always)]
    pub fn swept(self, travel: Vec2) -> Self {
        Self(self.0 + lanes::min(signed(travel), F4::ZERO))
    }

    /// Boxes that merely touch count too.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0.simd_le(-lanes::swap_halves(other.0)).all()
    }

    /// The least room between this box's sides and those of a box inside it.
    #[inline(always)]
    pub fn clearance(self, inner: Self) -> f32 {
        -lanes::greatest(self.0 - inner.0).0
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.0.simd_le(other.0).all()
    }
}

#[inline(always)]
fn signed(vector: Vec2) -> F4 {
    F4::from_array([vector.x, vector.y, -vector.x, -vector.y])
}
