//! The strip that a fast body keeps to within its boxes.
//!
//! The box of a body that goes far on a slant holds much that it never comes near. Terrain may give such a body a lane
//! for one step, and pair it with what lies in that alone. A path that leaves the lane needs a larger box, and a box that
//! grows is paired in full.

use crate::body::Bodies;
use crate::math::{Aabb, Vec2, max, min};
use crate::tuning::Tuning;

#[derive(Clone, Copy)]
pub(crate) struct Lane {
    /// A point on its middle line, and how far that goes along x for each unit of y.
    middle: Vec2,
    slope: f32,
    /// Half its width along x.
    reach: f32,
}

/// A length that survives rounding on the way from `start` by `travel`.
pub(super) fn leeway(start: Vec2, travel: Vec2, tuning: &Tuning) -> f32 {
    2.0 * tuning.margin + 1e-6 * (start.abs() + travel.abs()).element_sum()
}

impl Lane {
    /// A body's lane in the running step.
    #[inline(always)]
    pub fn of(body: u32, bodies: &Bodies, tuning: &Tuning) -> Option<Self> {
        let (sim, middle) = (&bodies.sims[body as usize], bodies.frames[body as usize].transform.position);
        (sim.lane.y != 0.0).then(|| {
            let slope = sim.lane.x / sim.lane.y;
            Self { middle, slope, reach: (sim.extent + leeway(middle, sim.lane, tuning)) * (1.0 + slope.abs()) }
        })
    }

    /// The least and the greatest x of its middle line between two heights.
    fn span(&self, top: f32, bottom: f32) -> [f32; 2] {
        let [a, b] = [top, bottom].map(|y| self.middle.x + (y - self.middle.y) * self.slope);
        [min(a, b), max(a, b)]
    }

    pub fn contains(&self, aabb: Aabb) -> bool {
        let [left, right] = self.span(aabb.min().y, aabb.max().y);
        right - self.reach <= aabb.min().x && aabb.max().x <= left + self.reach
    }

    /// Narrows an area to the part that the lane takes between two heights.
    pub fn narrow(&self, area: Aabb, top: f32, bottom: f32) -> Aabb {
        let ([left, right], low, high) = (self.span(top, bottom), area.min(), area.max());
        Aabb::new(low.with_x(max(low.x, left - self.reach)), high.with_x(min(high.x, right + self.reach)))
    }
}
