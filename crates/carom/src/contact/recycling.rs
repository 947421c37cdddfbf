//! Finds the least work that will bring a contact up to date.
//!
//! If a pair's last separating axis still separates it, it is skipped. If it has hardly moved, it keeps its manifold and
//! only the separations change (Box2D's contact recycling). Two centred circles need neither collider to be followed. Only
//! the rest are collided.

use super::store::{Contact, Status, Traits};
use crate::body::{Bodies, BodyFrame};
use crate::math::{F4, Row, Vec2, min};
use crate::tuning::Tuning;

/// Two bodies that lie face to face keep their manifold until they have turned this far together, in radians.
const MAX_LEAN: f32 = 0.03;

pub(super) enum Finding {
    Apart,
    /// It is active, and up to date.
    Kept,
    /// It needs a new manifold. This bounds its bodies' relative motion in the step.
    Outdated {
        travel: f32,
    },
}

impl Contact {
    #[inline(always)]
    pub(super) fn recycle(
        &mut self,
        frames: &[BodyFrame],
        velocities: &[F4],
        bodies: &Bodies,
        tuning: &Tuning,
    ) -> Finding {
        let [a, b] = [self.bodies[0] as usize, self.bodies[1] as usize];
        let (frame_a, frame_b, status) = (&frames[a], &frames[b], self.status);
        let (step, between) = ((velocities[b] - velocities[a]) * tuning.dt, frame_b.rows()[0] - frame_a.rows()[0]);
        let (step, size, between) = (step.linear(), step.abs().linear(), between.linear());
        let is_active = status.intersects(Status::ACTIVE);
        if frame_a.max_extent.to_bits() | frame_b.max_extent.to_bits() == 0
            && status.intersection(Status::ACTIVE | Status::STALE) == Status::ACTIVE
            && !self.traits.intersects(Traits::SCREENED | Traits::BOUNCY)
        {
            let travel = size.x + size.y;
            let is_near = travel < tuning.hit_speed * tuning.dt && self.follow_circles(between, step, tuning.margin);
            return if is_near { Finding::Kept } else { Finding::Outdated { travel } };
        }

        let spin =
            frame_a.max_extent * velocities[a].angular().abs() + frame_b.max_extent * velocities[b].angular().abs();
        let (spin, normal) = (spin * tuning.dt, self.constraint.normal());
        let (travel, [x, y, angle_a, angle_b]) = (size.x + size.y + spin, self.basis.to_array());
        if status.intersects(Status::STALE) {
            return Finding::Outdated { travel };
        }
        let (offset, turn_a, turn_b) = (between - Vec2::new(x, y), frame_a.angle - angle_a, frame_b.angle - angle_b);
        let (mut shift, turned) =
            (normal.dot(offset), frame_a.max_extent * turn_a.abs() + frame_b.max_extent * turn_b.abs());
        self.separation_bound = self.gap + shift - turned;
        let is_loose = !status.intersects(Status::ACTIVE | Status::TOUCHING);
        if is_loose && self.separation_bound + min(normal.dot(step) - spin, 0.0) > tuning.margin {
            return Finding::Apart;
        }

        // A pair that has yet to touch needs a truer normal than one that is resting.
        let tolerance = if status.intersects(Status::TOUCHING) { tuning.recycle } else { 0.2 * tuning.recycle };
        let moved = offset.abs().element_sum() + turned;
        let is_unmoved = moved + travel < tolerance;
        if !is_active {
            let is_hidden = is_loose && is_unmoved && self.point_count == 0 && self.gap <= tuning.margin;
            return if is_hidden { Finding::Apart } else { Finding::Outdated { travel } };
        }
        if !is_unmoved {
            // Faces that lean together have not moved on each other. Keeping their normal also keeps a tall tower from
            // buckling on the give of its contacts.
            let slid = (offset - between.perp() * turn_a).abs().element_sum();
            let is_free = self.point_count == 2 && frame_a.is_dynamic() && turn_a.abs() < MAX_LEAN;
            if !(is_free && slid + frame_b.max_extent * (turn_b - turn_a).abs() + travel < tolerance) {
                return Finding::Outdated { travel };
            }
            shift += 0.5 * turn_a * turn_a * normal.dot(between);
        }
        if moved >= 0.01 * tuning.slop && self.bears_on_one_point(bodies, tuning) {
            return Finding::Outdated { travel };
        }
        for (point, base) in self.constraint.points.iter_mut().zip(self.separations) {
            point.separation = base + shift + point.levers[1] * turn_b - point.levers[0] * turn_a;
        }
        self.speed = 0.0;
        if self.is_springy(bodies) && self.may_bounce(bodies, tuning) {
            Finding::Outdated { travel }
        } else {
            Finding::Kept
        }
    }

    /// Whether it bears on one point alone, about which its bodies can rock or roll. Deep in a pile, friction soon ends what
    /// rocking there is.
    #[inline(always)]
    pub(super) fn bears_on_one_point(&self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let ([first, second], is_locked) =
            (self.constraint.points, |side: usize| bodies.loads[self.bodies[side] as usize].is_locked());
        (first.impulse > 0.0) != (second.impulse > 0.0)
            && (self.point_count == 1 || (first.separation - second.separation).abs() > tuning.feature_tolerance)
            && !(is_locked(0) & is_locked(1) & (self.constraint.friction > 0.0))
    }

    /// Brings the manifold of two centred circles to the middle of a step in which the second moves by `step` against
    /// the first. That needs neither collider. Returns false, with nothing changed, if they will not come within
    /// `margin`.
    #[inline(always)]
    fn follow_circles(&mut self, between: Vec2, step: Vec2, margin: f32) -> bool {
        let middle = between + step * 0.5;
        let (distance, radii) =
            (middle.length(), self.constraint.tangent_levers[0] - self.constraint.tangent_levers[1]);
        let (normal, gap) = (middle * (1.0 / distance), distance - radii);
        let half_opening = 0.5 * normal.dot(step);
        let is_near = (gap - half_opening.abs() <= margin) & (distance > 0.5 * radii);
        if is_near {
            (self.basis, self.gap, self.separations, self.speed) = (F4::row(middle, 0.0), gap, [gap; 2], 0.0);
            (self.separation_bound, self.constraint.points[0].separation) = (gap - half_opening, gap - half_opening);
            self.constraint.set_normal(normal);
        }
        is_near
    }
}
