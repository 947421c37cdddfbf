//! The way of a point or a box along a line.

use crate::math::{Aabb, Vec2, max, min, ray_inverse};

pub(super) struct Ray {
    /// The corners that lead and that trail as it starts. For a point they are the same.
    pub front: Vec2,
    pub back: Vec2,
    pub direction: Vec2,
    pub inverse: Vec2,
}

impl Ray {
    #[inline(always)]
    pub fn of_point(from: Vec2, direction: Vec2) -> Self {
        Self { front: from, back: from, direction, inverse: ray_inverse(direction) }
    }

    pub fn of_box(start: Aabb, direction: Vec2) -> Self {
        let inverse = ray_inverse(direction);
        let pick = |low: Vec2, high: Vec2| Vec2::select(inverse.cmplt(Vec2::ZERO), low, high);
        Self { front: pick(start.min(), start.max()), back: pick(start.max(), start.min()), direction, inverse }
    }

    /// All that it covers between two distances.
    #[inline(always)]
    pub fn span(&self, from: f32, to: f32) -> Aabb {
        let start = Aabb::new(self.front, self.front).union(Aabb::new(self.back, self.back));
        start.moved(self.direction * from).swept(self.direction * (to - from))
    }

    /// Whether it touches a box within `length`.
    #[inline(always)]
    pub fn reaches(&self, aabb: Aabb, length: f32) -> bool {
        let pick = |low: Vec2, high: Vec2| Vec2::select(self.inverse.cmplt(Vec2::ZERO), low, high);
        let enter = (pick(aabb.max(), aabb.min()) - self.front) * self.inverse;
        let leave = (pick(aabb.min(), aabb.max()) - self.back) * self.inverse;
        max(max(enter.x, enter.y), 0.0) <= min(min(leave.x, leave.y), length)
    }
}
