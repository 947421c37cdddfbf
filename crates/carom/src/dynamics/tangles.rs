//! Undoes what a violent step can do to soft bodies. A skin is only a line, and once something is behind it, the
//! same contacts that kept it out would keep it in.

use super::{BodyId, Contact, State};
use crate::geometry::Manifold;
use crate::math::{F4, Row, Vec2, clamp};

/// A contact whose normal has less than this along a segment's outward direction comes from the inside.
const BEHIND: f32 = -0.5;
/// Tangled bodies are drawn apart at this many metres a second, with up to this many times their weight.
const PARTING_SPEED: f32 = 1.5;
const PARTING_STRENGTH: f32 = 15.0;

impl State {
    /// Mends a skin's manifold, and returns whether it shows two soft bodies to be tangled.
    ///
    /// Two parts of one skin meet only from the sides on which they face each other in the rest shape. A rigid
    /// body that is behind a skin is pushed out through it. Tangled soft bodies pass through each other.
    pub(super) fn screen_skin(&self, contact: &Contact, manifold: &mut Manifold) -> bool {
        let owners = contact.bodies.map(|body| self.bodies.owner(body));
        let is_skin = [0, 1].map(|side| owners[side] != contact.bodies[side]);
        if self.are_tangled(owners) {
            manifold.count = 0;
            return false;
        }
        for (side, sign) in [(0, 1.0), (1, -1.0)].into_iter().filter(|&(side, _)| is_skin[side]) {
            let body = contact.bodies[side];
            let outward = -self.bodies.frames[body as usize].transform.rotation.perp();
            let facing = sign * manifold.normal.dot(outward);
            if owners[0] == owners[1] {
                let segment = |slot: u32| self.soft_of(body)?.segments.iter().find(|segment| segment.slot == slot);
                let faced_at_rest = segment(body)
                    .zip(segment(contact.bodies[1 - side]))
                    .is_some_and(|(own, other)| (other.rest - own.rest).normalize_or_zero().dot(own.outward) > 0.01);
                if facing > 0.0 && !faced_at_rest {
                    manifold.count = 0;
                }
            } else if facing < BEHIND {
                let (mut point, overlaps) = (manifold.points[0], manifold.gap < 0.0);
                point.separation = -self.parts[contact.parts[side]].inner_radius;
                let count = usize::from(overlaps && !is_skin[1 - side]);
                *manifold = Manifold { normal: outward * sign, gap: point.separation, count, points: [point; 2] };
                return overlaps && is_skin[1 - side];
            }
        }
        false
    }

    fn are_tangled(&self, [a, b]: [u32; 2]) -> bool {
        self.tangles.iter().any(|pair| [[a, b], [b, a]].contains(&pair.map(|id| id.slot)))
    }

    /// Notes that the soft bodies of these segments may be tangled.
    pub(super) fn suspect_tangle(&mut self, segments: [u32; 2]) {
        let pair = segments.map(|segment| self.bodies.public_id(segment));
        if !self.are_tangled(pair.map(|id| id.slot)) && self.overlap(pair) {
            self.tangles.push(pair);
        }
    }

    /// Whether the middle of either's skin is anywhere inside the other.
    fn overlap(&self, [a, b]: [BodyId; 2]) -> bool {
        let center = |slot: u32| self.bodies.frames[slot as usize].transform.position;
        let enters = |body: BodyId, other: BodyId| {
            self.members(body.slot).skip(1).any(|slot| self.is_inside(other.slot, center(slot)))
        };
        enters(a, b) || enters(b, a)
    }

    /// Draws tangled bodies apart, and lets those that are clear collide again.
    pub fn part_tangles(&mut self) {
        for index in (0..self.tangles.len()).rev() {
            let pair = self.tangles[index];
            let present =
                pair.iter().all(|&id| self.bodies.contains(id) && self.bodies.records[id.slot as usize].enabled);
            if !(present && self.overlap(pair)) {
                self.tangles.swap_remove(index);
                continue;
            }
            let ([a, b], bodies) = (pair.map(|id| id.slot as usize), &self.bodies);
            let axis =
                (bodies.frames[b].transform.position - bodies.frames[a].transform.position).normalize_or(Vec2::NEG_Y);
            let lacking =
                PARTING_SPEED * self.tuning.meter - axis.dot((bodies.velocities[b] - bodies.velocities[a]).linear());
            let parting = axis * clamp(0.5 * lacking / self.tuning.dt, 0.0, PARTING_STRENGTH * self.felt_gravity());
            let [yield_a, yield_b] = [a, b].map(|body| bodies.frames[body].inverse_mass);
            for (body, share) in [(a, -yield_a), (b, yield_b)] {
                self.wake(body as u32);
                let soft = self.bodies.records[body].soft.map(|index| &self.softs[index as usize]);
                for segment in soft.into_iter().flat_map(|soft| &soft.segments) {
                    self.bodies.motions[segment.slot as usize].applied +=
                        F4::row(parting * (share / (yield_a + yield_b)), 0.0);
                }
            }
        }
    }
}
