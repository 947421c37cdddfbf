//! Ends a step for the bodies: adds their motion to their poses, and refits the boxes that they are about to leave.

use super::{Bodies, GROUND, Pose};
use crate::broad_phase::BroadPhase;
use crate::collider::{Colliders, most_to_spare, refit};
use crate::island::track_rest;
use crate::math::lanes::{self, Rows, Vec2x4, column, columns, gather, lanes_of};
use crate::math::{BoxMargins, F4, Row, Vec2, clamp, rotations, wrap_angles};
use crate::store::{make_room, ones};
use crate::tuning::Tuning;

/// In metres a second, and 1.45 times a drag's own limit. A pointer turns more sharply than any hand, and would crack a
/// chain or a limb like a whip.
const MAX_WHIP: f32 = 29.0;

/// Adds each awake body's motion to its pose, four at a time.
#[inline(never)]
pub(crate) fn move_bodies(
    bodies: &mut Bodies,
    colliders: &Colliders,
    broad_phase: &mut BroadPhase,
    tuning: &Tuning,
    escaped: &mut Vec<u32>,
) {
    let mut slots = core::mem::take(&mut bodies.stack);
    bodies.moved.words.copy_from_slice(&bodies.awake.words);
    make_room(&mut slots, bodies.len() + 3);
    bodies.awake.for_each(|slot| slots.push(slot));
    let (count, mut cramped) = (slots.len(), 0);
    slots.resize(count.next_multiple_of(4), GROUND);
    for start in (0..count).step_by(4) {
        let four = [slots[start], slots[start + 1], slots[start + 2], slots[start + 3]];
        let mask = move_four(bodies, tuning, four, (count - start).min(4), escaped);
        // The list is reused for those that need new boxes, so that no branch depends on it.
        for (lane, slot) in four.into_iter().enumerate() {
            slots[cramped] = slot;
            cramped += mask as usize >> lane & 1;
        }
    }
    slots[..cramped].iter().for_each(|&slot| refit(slot, bodies, colliders, broad_phase, tuning));
    slots.clear();
    bodies.stack = slots;
}

/// Moves the first `count` of these. Returns a bit for each whose boxes do not suit its next step.
#[inline(always)]
fn move_four(bodies: &mut Bodies, tuning: &Tuning, slots: [u32; 4], count: usize, escaped: &mut Vec<u32>) -> u32 {
    let (delta, mut velocity) = (gather(&bodies.deltas, &slots), gather(&bodies.velocities, &slots));
    let frames = lanes_of(slots, |slot| &bodies.frames[slot as usize]);
    let ([x, y, ..], [angle, max_extent, ..]) =
        (columns(frames, |frame| frame.rows()[0]), columns(frames, |frame| frame.rows()[1]));
    let sims = lanes_of(slots, |slot| &bodies.sims[slot as usize]);
    let residual = Vec2x4 { x: column(sims, |sim| sim.residual.x), y: column(sims, |sim| sim.residual.y) };
    let center = Vec2x4 { x: column(sims, |sim| sim.local_center.x), y: column(sims, |sim| sim.local_center.y) };
    let (extent, max_speed) = (column(sims, |sim| sim.extent), column(sims, |sim| sim.max_speed));
    let (drifts, margins) = (columns(sims, |sim| sim.drift), BoxMargins::new(lanes_of(sims, |sim| sim.box_margin)));

    let (start, shift, angle) = (Vec2x4 { x, y }, delta.linear + residual, wrap_angles(angle + delta.angular));
    let (end, rotation) = (start + shift, rotations(angle));
    let origin = end - rotation.rotate(center);

    let within = |value: F4, limit: f32| value.abs().simd_le(F4::splat(limit));
    let is_tame = within(origin.x, tuning.max_coordinate)
        & within(origin.y, tuning.max_coordinate)
        & within(velocity.angular, Tuning::MAX_SPIN)
        & velocity.linear.dot(velocity.linear).simd_le(max_speed * max_speed);
    let (mut moving, is_dragged) = ((1 << count) - 1, sims.iter().fold(0, |any, sim| any | sim.dragged) > 0);
    if !lanes::all(is_tame) || is_dragged {
        for lane in ones(0, moving.into()).map(|lane| lane as usize & 3) {
            moving &= !(u32::from(!restrain(bodies, tuning, slots[lane], origin.lane(lane), escaped)) << lane);
        }
        velocity = gather(&bodies.velocities, &slots);
    }

    // What rounding has lost is carried on by a body that moves, and is no motion for one that does not.
    let (speed, lost) = (Vec2x4 { x: velocity.linear.x.abs(), y: velocity.linear.y.abs() }, shift - (end - start));
    let least = F4::splat(tuning.least_speed());
    let residual = Vec2x4 { x: lost.x & speed.x.simd_gt(least), y: lost.y & speed.y.simd_gt(least) };
    let motion = Rows { linear: delta.linear - (lost - residual), ..delta };
    // Far from the origin, a body at rest goes to and fro between the positions that a float can hold.
    let tolerance = (end.x.abs() + end.y.abs()) * 1.5e-7 + 0.5 * tuning.slop;
    let (drifts, rests) = track_rest(drifts, motion, extent, tolerance, tuning.dt);

    let margins = margins.after(delta.linear, delta.angular.abs() * max_extent);
    let most = most_to_spare(extent, lanes::max(speed.x, speed.y) * tuning.dt, tuning);
    let swing = velocity.angular.abs() * tuning.dt * max_extent;
    let cramped = moving & !margins.suit(velocity.linear * F4::splat(tuning.dt), swing, most).to_bitmask();

    let transforms = F4::transpose([end.x, end.y, rotation.x, rotation.y]);
    let (drifts, margins, rests) = (F4::transpose(drifts), margins.split(), rests.to_bitmask());
    for lane in ones(0, moving.into()).map(|lane| lane as usize & 3) {
        let (slot, index, angle) = (slots[lane], slots[lane] as usize, angle.as_array()[lane]);
        let (frame, sim) = (&mut bodies.frames[index], &mut bodies.sims[index]);
        bodies.previous[index] = if sim.owner == slot {
            let Vec2 { x, y } = origin.lane(lane);
            core::mem::replace(&mut bodies.poses[index], Pose { x, y, angle })
        } else {
            frame.pose()
        };
        (frame.transform, frame.angle) = (bytemuck::cast(transforms[lane]), angle);
        (sim.residual, sim.drift, sim.box_margin) = (residual.lane(lane), drifts[lane], margins[lane]);
        if rests >> lane & 1 == 0 {
            sim.rest_velocity = bodies.velocities[index];
        }
        bodies.deltas[index] = F4::ZERO;
        sim.end_step();
        if !frame.is_dynamic() {
            // A body with a controller or a target is aimed anew from where it is.
            if bodies.targeted.contains(slot) || bodies.settings[index].controller.is_some() {
                sim.residual = Vec2::ZERO;
            }
            bodies.park_if_still(slot);
        }
    }
    cramped
}

/// Holds a body to its limits, and lists it if its `origin` has left the world. Returns whether it may move there.
#[cold]
fn restrain(bodies: &mut Bodies, tuning: &Tuning, slot: u32, origin: Vec2, escaped: &mut Vec<u32>) -> bool {
    let index = slot as usize;
    let (sim, velocity) = (&mut bodies.sims[index], bodies.velocities[index]);
    let is_within = |limit: f32| origin.abs().cmple(Vec2::splat(limit)).all() && velocity.is_finite().all();
    if !is_within(tuning.max_coordinate) {
        escaped.push(slot);
        // No speed within the limit goes this far in a step, so the solve ran away, and the body stays where it was.
        if !is_within(2.0 * tuning.max_coordinate) {
            sim.end_step();
            (bodies.velocities[index], bodies.deltas[index]) = (F4::ZERO, F4::ZERO);
            bodies.previous[index] = bodies.pose(slot);
            return false;
        }
    }
    let mut linear = sim.limited(velocity).linear();
    if sim.dragged > 0 {
        sim.dragged -= u8::from(sim.dragged < u8::MAX);
        linear = linear.clamp_length_max(MAX_WHIP * tuning.meter);
    }
    bodies.velocities[index] = F4::row(linear, clamp(velocity.angular(), -Tuning::MAX_SPIN, Tuning::MAX_SPIN));
    true
}
