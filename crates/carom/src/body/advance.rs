//! Ends a step for the bodies: adds their motion to their poses, and refits the boxes that they are about to leave.

use super::{Bodies, GROUND, Pose};
use crate::broad_phase::BroadPhase;
use crate::collider::{Colliders, Fattening, refit};
use crate::math::{F4, Row, Transform, Vec2, clamp, rotations, wrap_angle};
use crate::store::ones;
use crate::tuning::Tuning;

/// In metres a second, and 1.45 times a drag's own limit. A pointer turns more sharply than any hand, and would crack a
/// chain or a limb like a whip.
const MAX_WHIP: f32 = 29.0;

/// Adds each awake body's motion to its pose. Bodies go in fours so as to share the sine and cosine.
pub(crate) fn move_bodies(
    bodies: &mut Bodies,
    colliders: &Colliders,
    broad_phase: &mut BroadPhase,
    tuning: &Tuning,
    escaped: &mut Vec<u32>,
) {
    let (mut slots, mut count) = ([GROUND; 4], 0);
    for index in 0..bodies.awake.words.len() {
        let word = bodies.awake.words[index];
        bodies.moved.words[index] = word;
        for slot in ones(index, word) {
            slots[count % 4] = slot;
            count += 1;
            if count % 4 == 0 {
                move_four(bodies, colliders, broad_phase, tuning, &slots, 4, escaped);
            }
        }
    }
    move_four(bodies, colliders, broad_phase, tuning, &slots, count % 4, escaped);
}

#[inline(never)]
fn move_four(
    bodies: &mut Bodies,
    colliders: &Colliders,
    broad_phase: &mut BroadPhase,
    tuning: &Tuning,
    slots: &[u32; 4],
    count: usize,
    escaped: &mut Vec<u32>,
) {
    let turned = |lane: usize| {
        let index = slots[lane] as usize;
        wrap_angle(bodies.frames[index].angle + bodies.deltas[index].angular())
    };
    let angles = [turned(0), turned(1), turned(2), turned(3)];
    let rotations = rotations(F4::from_array(angles));
    for (lane, (&slot, angle)) in slots.iter().zip(angles).enumerate().take(count) {
        let index = slot as usize;
        let (frame, sim) = (&mut bodies.frames[index], &mut bodies.sims[index]);
        let delta = core::mem::take(&mut bodies.deltas[index]);
        let (start, shift) = (F4::row(frame.transform.position, 0.0), delta + F4::row(sim.residual, 0.0));
        let end = start + shift;
        let transform = Transform { position: end.linear(), rotation: rotations.lane(lane) };
        let origin = transform.apply(-sim.local_center);
        let is_public = sim.owner == slot;
        bodies.previous[index] = if is_public { bodies.poses[index] } else { frame.pose() };
        (sim.applied, sim.has_landed, sim.in_pile) = (F4::ZERO, false, sim.in_pile.saturating_sub(1));
        sim.record.age();

        let is_within =
            |limit: f32| origin.abs().cmple(Vec2::splat(limit)).all() && bodies.velocities[index].is_finite().all();
        if !is_within(tuning.max_coordinate) {
            escaped.push(slot);
            // No speed within the limit goes this far in a step, so the solve ran away, and the body stays where it
            // was.
            if !is_within(2.0 * tuning.max_coordinate) {
                bodies.velocities[index] = F4::ZERO;
                continue;
            }
        }
        let is_moving = bodies.velocities[index].abs().simd_gt(F4::splat(tuning.least_speed()));
        let lost = shift - (end - start);
        sim.residual = (lost & is_moving).linear();
        (frame.transform, frame.angle) = (transform, angle);
        if is_public {
            bodies.poses[index] = Pose { x: origin.x, y: origin.y, angle };
        }
        let mut velocity = sim.limited(bodies.velocities[index]);
        if sim.dragged > 0 {
            sim.dragged -= u8::from(sim.dragged < u8::MAX);
            velocity = F4::row(velocity.linear().clamp_length_max(MAX_WHIP * tuning.meter), velocity.angular());
        }
        bodies.velocities[index] =
            F4::row(velocity.linear(), clamp(velocity.angular(), -Tuning::MAX_SPIN, Tuning::MAX_SPIN));
        // Far from the origin, a body at rest goes to and fro between the positions that a float can hold.
        let tolerance = 0.5 * tuning.slop + 1.5e-7 * end.abs().linear().element_sum();
        sim.track_rest(delta - (lost & !is_moving), velocity, tolerance, tuning.dt);
        sim.box_margin = sim.box_margin.after(delta, frame.max_extent);
        let travel = velocity * tuning.dt;
        let is_cramped = !sim
            .box_margin
            .during(travel, frame.max_extent)
            .is_within(Fattening::new(sim.extent, travel, tuning).most());
        if !frame.is_dynamic() {
            // A body with a controller or a target is aimed anew from where it is.
            if bodies.targeted.contains(slot) || bodies.settings[index].controller.is_some() {
                sim.residual = Vec2::ZERO;
            }
            bodies.park_if_still(slot);
        }
        if is_cramped {
            refit(slot, bodies, colliders, broad_phase, tuning);
        }
    }
}
