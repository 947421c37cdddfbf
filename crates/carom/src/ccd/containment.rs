//! The last word on thin ground: whatever the solver and the impacts made of a body's path, the centre of each of its
//! colliders ends the step on the side where it began, and the collider no deeper than is safe.
//!
//! Impulses alone cannot promise that. They may not converge under a heavy load, a wedged body gets no more of them,
//! and each sweep lets an overlap grow a little. So the finished path is checked as geometry. A contact's normal looks
//! toward the centre, so while that is on the right side, the next step pushes the right way.

use super::continuous::Continuous;
use crate::body::Bodies;
use crate::contact::{Contact, Status, Traits};
use crate::geometry::{Convex, Kind, Path, Placed, cast_ray};
use crate::math::{F4, Row, Transform, Vec2, max, min, unrotate};
use crate::solver::MotionStores;

/// How often a body is moved back across ground before it is left where it last was safe, and out of an overlap.
const MAX_ROUNDS: usize = 4;

/// Where a body was at a time in the step. Its path is close to straight from one to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Waypoint {
    pub offset: F4,
    pub time: f32,
    /// One more than the index of the body's waypoint before, or zero.
    pub previous: u32,
}

/// A collider's centre on its way into ground.
struct Crossing {
    /// Where the leg of the path begins.
    from: Waypoint,
    /// How far along the leg, from 0 to 1.
    share: f32,
    ground: u32,
    /// Out of the ground as the step ends, and how far the body must go along it to be clear.
    normal: Vec2,
    depth: f32,
}

/// Whether a contact holds the loose body on this side against ground, or against a body that is all but that.
pub(super) fn is_on_ground(contact: &Contact, side: usize, bodies: &Bodies) -> bool {
    let [own, other] = [contact.bodies[side], contact.bodies[1 - side]];
    !contact.is_sensor()
        && !contact.is_inert()
        && bodies.frames[own as usize].is_dynamic()
        && if contact.traits.intersects(Traits::MUTUAL) {
            bodies.sims[other as usize].is_anchored && !bodies.sims[own as usize].is_anchored
        } else {
            bodies.is_ground(other)
        }
}

impl Continuous {
    #[inline(never)]
    pub(super) fn contain(&mut self, state: &mut MotionStores, body: u32) {
        let end = Waypoint { offset: F4::ZERO, time: 1.0, previous: self.paths.sweeps[body as usize].last_waypoint };
        self.keep_side(state, body, end.previous);
        let from = Waypoint { offset: state.bodies.deltas[body as usize], previous: 0, ..end };
        if self.limit_overlap(state, body) {
            self.cover_end(state, body);
            self.keep_side_from(state, body, self.first_crossing(state, body, from, None));
        }
    }

    /// Checks the whole path, of which the latest waypoint is given.
    fn keep_side(&mut self, state: &mut MotionStores, body: u32, mut latest: u32) {
        let (mut to, mut earliest) = (None, None);
        loop {
            let from = latest.checked_sub(1).map_or(Waypoint::default(), |index| self.waypoints[index as usize]);
            earliest = self.first_crossing(state, body, from, to).or(earliest);
            if latest == 0 {
                return self.keep_side_from(state, body, earliest);
            }
            (to, latest) = (Some(from), from.previous);
        }
    }

    /// Moves the end of the path back until the straight way to it from the last safe place crosses nothing.
    fn keep_side_from(&mut self, state: &mut MotionStores, body: u32, mut next: Option<Crossing>) {
        let index = body as usize;
        for round in 0..=MAX_ROUNDS + 1 {
            let Some(Crossing { from, ground, normal, depth, .. }) = next else { return };
            let (own, holder) = (self.paths.path(state, body), self.paths.path(state, ground));
            let is_static = holder.delta.simd_eq(F4::ZERO).all();
            state.bodies.deltas[index] = if round < MAX_ROUNDS {
                own.delta + F4::row(normal * depth, 0.0)
            } else if round == MAX_ROUNDS || is_static {
                // It rides with the ground. Between a moving body and a static one, the static one wins.
                let local =
                    self.paths.pose(state, ground, from.time).localize(own.start.position + from.offset.linear());
                let turns = state.bodies.frames[index].inverse_inertia > 0.0;
                let turn = if turns { holder.rate.angular() * (1.0 - from.time) } else { 0.0 };
                F4::row(holder.transform(1.0).apply(local) - own.start.position, from.offset.angular() + turn)
            } else {
                return;
            };
            let arm = own.start.position + state.bodies.deltas[index].linear() - holder.transform(1.0).position;
            let closing =
                normal.dot(state.bodies.velocities[ground as usize].at(arm) - state.bodies.velocities[index].linear());
            state.bodies.velocities[index] += F4::row(normal * max(closing, 0.0), 0.0);
            self.cover_end(state, body);
            next = self.first_crossing(state, body, from, None);
        }
    }

    /// The contacts of a body with ground, each with the body's side.
    fn grounds<'a>(state: &'a MotionStores, body: u32) -> impl Iterator<Item = (&'a Contact, usize)> {
        state.contacts.of(body).filter(|&(contact, side)| {
            let is_solid = !contact.traits.intersects(Traits::ONE_WAY) || contact.status.intersects(Status::LANDED);
            is_solid && is_on_ground(contact, side, state.bodies)
        })
    }

    /// The first crossing on the leg from one waypoint to another, or to the end. One of static ground comes first.
    fn first_crossing(
        &self,
        state: &MotionStores,
        body: u32,
        from: Waypoint,
        to: Option<Waypoint>,
    ) -> Option<Crossing> {
        let own = self.paths.path(state, body);
        let to = to.unwrap_or(Waypoint { offset: own.delta, time: 1.0, previous: 0 });
        let pose = |offset: F4| Path::straight(own.start, offset, own.max_extent).transform(1.0);
        let (poses, mut first) = ([pose(from.offset), pose(to.offset), pose(own.delta)], None::<Crossing>);
        for (contact, side) in Self::grounds(state, body) {
            let (collider, other) =
                (&state.colliders[contact.colliders[side]], &state.colliders[contact.colliders[1 - side]]);
            // The centre of a sliver in a concave body is within the depth at which bodies rest.
            if collider.tiled && collider.inner_radius < state.tuning.slop {
                continue;
            }
            let (center, holder) =
                (state.colliders.convex(contact.colliders[side]).centroid(), self.paths.path(state, other.body));
            let seen =
                |pose: &Transform, time: f32| self.paths.pose(state, other.body, time).localize(pose.apply(center));
            let (start, piece) = (seen(&poses[0], from.time), state.colliders.convex(contact.colliders[1 - side]));
            let (direction, length) = (seen(&poses[1], to.time) - start).normalize_and_length();
            let piece = Placed { convex: piece, transform: Transform::at(Vec2::ZERO) };
            // It must stop short of the surface, or it could creep onto it and be taken for embedded.
            let skin = 0.08 * collider.inner_radius;
            let padded = Placed { convex: Convex { radius: piece.convex.radius + skin, ..piece.convex }, ..piece };
            let cast = |piece: &Placed| cast_ray(piece, start, direction, length).filter(|_| length > 0.0);
            let Some((distance, local)) =
                cast(&piece).or_else(|| cast(&padded).filter(|_| other.kind != Kind::HalfPlane))
            else {
                continue;
            };
            let (normal, share) = (holder.transform(1.0).rotation.rotate(local), distance / length);
            let way_out = unrotate(holder.start.rotation, contact.push_on(side));
            if (contact.is_exiting() && cast_ray(&piece, start, way_out, f32::MAX).is_some())
                || !(other.is_solid_toward(normal, state.bodies) && collider.is_solid_toward(-normal, state.bodies))
                || first.as_ref().is_some_and(|first| first.share <= share)
            {
                continue;
            }
            let clearance =
                min(0.5 * collider.inner_radius, max(-distance * direction.dot(local), 0.1 * collider.inner_radius));
            let depth = clearance + local.dot(start + direction * distance - seen(&poses[2], 1.0));
            first = Some(Crossing { from, share, ground: other.body, normal, depth: max(depth, 0.0) });
        }
        first
    }

    /// Moves a body back out of ground that it has sunk into past the safe depth in this step, and returns whether it
    /// did.
    fn limit_overlap(&self, state: &mut MotionStores, body: u32) -> bool {
        let mut shift = Vec2::ZERO;
        let before = state.bodies.deltas[body as usize];
        for _ in 0..MAX_ROUNDS {
            let mut worst = (0.02 * state.tuning.slop, Vec2::ZERO);
            for (contact, side) in Self::grounds(state, body).filter(|(contact, _)| !contact.is_exiting()) {
                let safe = contact.safe_depth(state.bodies, state.colliders, state.tuning);
                if self.paths.separation_bound(state, contact, 1.0) > -safe {
                    continue;
                }
                let overlap = |pose: &dyn Fn(u32) -> Transform| {
                    let manifold = state.scene().screened_overlap(contact, pose);
                    (max(-manifold.least_separation(), 0.0), manifold.normal * (2.0 * side as f32 - 1.0))
                };
                let (depth, normal) = overlap(&|body| self.paths.path(state, body).transform(1.0));
                if depth - safe > worst.0 {
                    let excess = depth - max(safe, overlap(&|body| state.bodies.frames[body as usize].transform).0);
                    worst = if excess > worst.0 { (excess, normal) } else { worst };
                }
            }
            if worst.1 == Vec2::ZERO {
                break;
            }
            shift += worst.1 * worst.0;
            state.bodies.deltas[body as usize] = before + F4::row(shift, 0.0);
        }
        shift != Vec2::ZERO
    }
}
