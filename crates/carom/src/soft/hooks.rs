//! What soft bodies answer when the core asks about composite bodies.

use super::store::{SoftBodies, index_of};
use crate::body::Bodies;
use crate::geometry::Placed;
use crate::hooks::Composites;
use crate::math::{Aabb, Vec2};

/// A force at a point is spread over about this share of the body's size.
const FOOTPRINT: f32 = 0.25;

impl Composites for SoftBodies {
    fn contains(&self, body: u32, point: Vec2, bodies: &Bodies) -> bool {
        self.get(body, bodies).is_some_and(|soft| soft.contains(point, bodies))
    }

    fn is_within(&self, body: u32, gap: f32, piece: &Placed, bodies: &Bodies) -> bool {
        self.get(body, bodies).is_some_and(|soft| soft.is_within(gap, piece, bodies))
    }

    fn visit_edges(&self, body: u32, area: Aabb, bodies: &Bodies, visit: &mut dyn FnMut(Placed)) {
        if let Some(soft) = self.get(body, bodies) {
            soft.visit_edges(area, bodies, visit);
        }
    }

    fn trace(&self, body: u32, bodies: &Bodies, outline: &mut Vec<Vec2>) {
        outline.extend(self.get(body, bodies).into_iter().flat_map(|soft| &soft.points).map(|point| point.place));
    }

    fn press(&mut self, body: u32, point: Vec2, force: Vec2, bodies: &Bodies) -> bool {
        let Some(soft) = index_of(body, bodies).map(|index| &mut self.list[index]) else { return false };
        let (point, width) = (soft.frame(bodies).localize(point), FOOTPRINT * soft.rest.size);
        let weight = |place: Vec2, share: f32| {
            let square = place.distance_squared(point) / (width * width);
            share / (1.0 + square * square)
        };
        let total: f32 =
            soft.points.iter().zip(&soft.rest.points).map(|(own, rest)| weight(own.place, rest.share)).sum();
        for (own, rest) in soft.points.iter_mut().zip(&soft.rest.points).filter(|_| total > 0.0) {
            own.force += force * (weight(own.place, rest.share) / total);
        }
        true
    }

    fn share(&self, member: u32, bodies: &Bodies) -> f32 {
        let grip = self.get(member, bodies).and_then(|soft| soft.grips.iter().find(|grip| grip.body == member));
        grip.map_or(0.0, |grip| grip.share)
    }
}
