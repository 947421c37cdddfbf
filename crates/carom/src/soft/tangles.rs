//! Undoes what a violent step can do to soft bodies. A skin is only a line, and once something is behind it, the
//! same contacts that kept it out would keep it in.

use super::store::{Segment, Soft, SoftBodies};
use crate::body::{Bodies, BodyId};
use crate::collider::Colliders;
use crate::contact::Contact;
use crate::geometry::Manifold;
use crate::hooks::Composites;
use crate::island::Islands;
use crate::joint::{Joint, JointType, Joints};
use crate::math::{F4, Row, Vec2, clamp, max, min, wrap_angle};
use crate::memory::try_push;
use crate::tuning::Tuning;
use core::f32::consts::PI;

/// A contact whose normal has less than this along a segment's outward direction comes from the inside.
const BEHIND: f32 = -0.5;
/// Tangled bodies are drawn apart at this many metres a second, at first with up to this many times their weight.
/// That grows for as long as a pile holds them together.
const PARTING_SPEED: f32 = 1.5;
const PARTING_STRENGTH: f32 = 15.0;
/// In radians: a skin joint that is bent this far is twice as stiff.
const FOLD: f32 = 0.6;
/// Seconds for which a knotted skin goes limp.
const LIMP_TIME: f32 = 0.2;

/// Two soft bodies that have got into each other.
#[derive(Clone, Copy)]
pub(crate) struct Tangle {
    pair: [BodyId; 2],
    seconds: f32,
}

impl Soft {
    /// Lets a skin that has a loop or a twist go limp for a while, so that the pull toward the rest shape can undo it.
    pub(super) fn unknot(&mut self, bodies: &Bodies, joints: &Joints, tuning: &Tuning) {
        let heading = |segment: &Segment| bodies.frames[segment.slot as usize].transform.rotation;
        let (mut turns, mut twisted, mut before) = (0, false, self.segments.last().map_or(Vec2::X, heading));
        for segment in &self.segments {
            // A sound skin's heading passes +x once, turning the positive way.
            let (after, left) = (heading(segment), before.perp_dot(heading(segment)) > 0.0);
            if (before.y > 0.0) != (after.y > 0.0) && left == (after.y > 0.0) {
                turns += if left { 1 } else { -1 };
            }
            twisted |= joints
                .of(segment.slot)
                .any(|(joint, _)| joint.joint_type == JointType::Skin && joint.setup.angle.abs() > PI);
            before = after;
        }
        self.limp = if turns != 1 || twisted { LIMP_TIME } else { max(self.limp - tuning.dt, 0.0) };
    }
}

impl SoftBodies {
    /// Mends a skin's manifold, and returns whether it shows two soft bodies to be tangled.
    ///
    /// Two colliders of one skin meet only from the sides on which they face each other in the rest shape. A rigid
    /// body that is behind a skin is pushed out through it. Tangled soft bodies pass through each other.
    pub fn screen_skin(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        bodies: &Bodies,
        colliders: &Colliders,
    ) -> bool {
        let owners = contact.bodies.map(|body| bodies.owner(body));
        let is_skin = [0, 1].map(|side| owners[side] != contact.bodies[side]);
        if self.are_tangled(owners) {
            manifold.count = 0;
            return false;
        }
        for (side, sign) in [(0, 1.0), (1, -1.0)].into_iter().filter(|&(side, _)| is_skin[side]) {
            let body = contact.bodies[side];
            let outward = -bodies.frames[body as usize].transform.rotation.perp();
            let facing = sign * manifold.normal.dot(outward);
            if owners[0] == owners[1] {
                let segment = |slot: u32| self.get(body, bodies)?.segments.iter().find(|segment| segment.slot == slot);
                let faced_at_rest = segment(body)
                    .zip(segment(contact.bodies[1 - side]))
                    .is_some_and(|(own, other)| (other.rest - own.rest).normalize_or_zero().dot(own.outward) > 0.01);
                if (facing > 0.0 && !faced_at_rest) || self.get(body, bodies).is_some_and(|soft| soft.limp > 0.0) {
                    manifold.count = 0;
                }
            } else if facing < BEHIND {
                let (mut point, overlaps) = (manifold.points[0], manifold.gap < 0.0);
                point.separation = -colliders[contact.colliders[side]].inner_radius;
                let count = usize::from(overlaps && !is_skin[1 - side]);
                *manifold = Manifold { normal: outward * sign, gap: point.separation, count, points: [point; 2] };
                return overlaps && is_skin[1 - side];
            }
        }
        false
    }

    /// A skin joint hardens as it folds, so that the skin does not curl into a loop. A limp one hardly resists.
    pub fn harden_skin_joint(&self, joint: &mut Joint, bodies: &Bodies) {
        let is_limp = self.get(joint.bodies[0], bodies).is_some_and(|soft| soft.limp > 0.0);
        let setup = &mut joint.setup;
        let fold = min(setup.angle * setup.angle / (FOLD * FOLD), 10.0);
        let wanted = setup.bend_damping_at_rest * (1.0 + fold * fold);
        // It softens slowly, or it would spring back and fold again in every other step.
        setup.bend_damping =
            if is_limp { 0.05 * setup.bend_damping_at_rest } else { max(wanted, 0.9 * setup.bend_damping) };
        if is_limp {
            setup.angle = wrap_angle(setup.angle);
        }
    }

    fn are_tangled(&self, [a, b]: [u32; 2]) -> bool {
        self.tangles.iter().any(|tangle| [[a, b], [b, a]].contains(&tangle.pair.map(|id| id.slot)))
    }

    /// Notes that the soft bodies of these segments may be tangled.
    pub fn note_tangle(&mut self, segments: [u32; 2], bodies: &Bodies) {
        let pair = segments.map(|segment| bodies.public_id(segment));
        if !self.are_tangled(pair.map(|id| id.slot)) && self.overlap(pair, bodies) {
            try_push(&mut self.tangles, Tangle { pair, seconds: 0.0 });
        }
    }

    /// Whether the middle of either's skin is anywhere inside the other.
    fn overlap(&self, [a, b]: [BodyId; 2], bodies: &Bodies) -> bool {
        let center = |slot: u32| bodies.frames[slot as usize].transform.position;
        let enters = |body: BodyId, other: BodyId| {
            bodies.hidden_members(body.slot).any(|slot| self.contains(other.slot, center(slot), bodies))
        };
        enters(a, b) || enters(b, a)
    }

    /// Draws tangled bodies apart, and lets those that are clear collide again.
    pub fn part_tangles(&mut self, islands: &mut Islands, tuning: &Tuning) {
        for index in (0..self.tangles.len()).rev() {
            self.tangles[index].seconds += tuning.dt;
            let Tangle { pair, seconds } = self.tangles[index];
            let present =
                pair.iter().all(|&id| islands.bodies.contains(id) && islands.bodies.settings[id.slot as usize].enabled);
            if !(present && self.overlap(pair, islands.bodies)) {
                self.tangles.swap_remove(index);
                continue;
            }
            let ([a, b], bodies) = (pair.map(|id| id.slot as usize), &*islands.bodies);
            let axis =
                (bodies.frames[b].transform.position - bodies.frames[a].transform.position).normalize_or(Vec2::NEG_Y);
            let lacking =
                PARTING_SPEED * tuning.meter - axis.dot((bodies.velocities[b] - bodies.velocities[a]).linear());
            let parting = axis
                * clamp(
                    0.5 * lacking / tuning.dt,
                    0.0,
                    PARTING_STRENGTH * min(1.0 + 4.0 * seconds, 8.0) * tuning.felt_gravity(),
                );
            let [yield_a, yield_b] = [a, b].map(|body| bodies.frames[body].inverse_mass);
            for (body, share) in [(a, -yield_a), (b, yield_b)] {
                islands.wake(body as u32);
                let soft = islands.bodies.settings[body].composite.map(|index| &self.list[index as usize]);
                for segment in soft.into_iter().flat_map(|soft| &soft.segments) {
                    islands.bodies.sims[segment.slot as usize].applied +=
                        F4::row(parting * (share / (yield_a + yield_b)), 0.0);
                }
            }
        }
    }
}
