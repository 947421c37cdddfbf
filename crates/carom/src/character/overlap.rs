//! Gets a character out of what has moved into it, or what it was put in.

use super::slide::{Facing, Gait};
use super::surroundings::{Choice, Surroundings};
use crate::math::DVec2;

/// Ways out are tried along the axes, and along the normals of this many obstacles.
const MAX_NORMALS: usize = 6;

impl Surroundings {
    /// Where the obstacles that move would shove a character that goes from `start` to `goal`. Those that do are no
    /// longer solid, since they are behind it.
    pub fn shoved(&mut self, gait: &Gait, start: DVec2, mut goal: DVec2) -> DVec2 {
        for index in 0..self.obstacles.len() {
            let obstacle = &self.obstacles[index];
            let from = start + obstacle.surface.shift;
            let (direction, length) = (goal - from).normalize_and_length();
            if obstacle.surface.shift == DVec2::ZERO
                || obstacle.surface.is_dynamic
                || !obstacle.is_solid
                || length == 0.0
            {
                continue;
            }
            if let Some(entry) = obstacle.enter(&self.sides, [from, direction], length, self.tolerance)
                && self.resists(obstacle, entry.normal, from)
            {
                let depth = (entry.distance - length) * direction.dot(entry.normal);
                let is_floor = gait.facing(entry.normal) == Facing::Floor;
                goal += if is_floor { DVec2::new(0.0, depth / entry.normal.y) } else { entry.normal * depth };
                self.obstacles[index].is_solid = false;
            }
        }
        goal
    }

    /// The least move, within `limit`, that takes a point out of all that `counts`. Unless it `may_cross`, it passes
    /// through no body that it is not in already.
    pub fn escape(&self, gait: &Gait, pos: DVec2, limit: f64, may_cross: bool, counts: Choice) -> Option<DVec2> {
        let holders = || self.obstacles.iter().filter(|obstacle| self.is_deep(obstacle, pos) && counts(obstacle));
        let ways = holders().take(MAX_NORMALS).map(|obstacle| obstacle.gap(&self.sides, pos));
        // Straight up from a slope, so that a character does not slide down it by being pushed out.
        let ways = ways.map(|(gap, normal)| {
            if gait.facing(normal) == Facing::Floor { DVec2::new(0.0, -gap / normal.y) } else { normal * -gap }
        });
        let (mut best, mut least) = (None, f64::MAX);
        // In a corner it takes two moves: out of one obstacle, and then along an axis.
        for first in [DVec2::ZERO].into_iter().chain(ways).filter(|first| first.length() <= limit + self.tolerance) {
            for axis in [DVec2::NEG_Y, DVec2::X, DVec2::NEG_X, DVec2::Y] {
                let Some(second) = self.way_out(pos + first, axis, limit, counts) else { continue };
                let way = first + axis * second;
                let (direction, distance) = way.normalize_and_length();
                let crosses = || {
                    self.obstacles.iter().any(|other| {
                        other.surface.up.is_none()
                            && counts(other)
                            && other
                                .enter(&self.sides, [pos, direction], distance - self.tolerance, self.tolerance)
                                .is_some()
                            && !holders().any(|holder| {
                                holder.surface.body == other.surface.body && (may_cross || self.is_deep(other, pos))
                            })
                    })
                };
                if distance >= least - self.tolerance || way.abs().max_element() > limit + self.tolerance {
                    continue;
                }
                let crosses = crosses();
                let cost = distance + if crosses { limit } else { 0.0 };
                if cost < least - self.tolerance && (may_cross || !crosses) {
                    (best, least) = (Some(way), cost);
                }
            }
        }
        best
    }
}
