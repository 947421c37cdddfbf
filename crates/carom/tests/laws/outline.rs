//! The tests' own geometry, in f64, so that the engine is not its own judge.

use glam::DVec2;

/// The corners of a closed space, in order.
pub struct Outline(pub Vec<DVec2>);

impl Outline {
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// How far a point is outside; negative inside. A point that is not finite is infinitely far outside.
    pub fn beyond(&self, point: DVec2) -> f64 {
        let nearest = self.edges().map(|(a, b)| {
            let along = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            point.distance_squared(a.lerp(b, along))
        });
        let distance = nearest.fold(f64::INFINITY, f64::min).sqrt();
        if self.contains(point) { -distance } else { distance }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let is_crossed = |&(a, b): &(DVec2, DVec2)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        };
        self.edges().filter(is_crossed).count() % 2 == 1
    }

    /// The least and the greatest coordinates.
    pub fn extent(&self) -> (DVec2, DVec2) {
        self.0.iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), &p| (min.min(p), max.max(p)))
    }
}
