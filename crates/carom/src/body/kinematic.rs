//! A kinematic body that is sent to a pose gets there by velocity, so that it pushes and carries what it meets.

use super::{Bodies, Pose};
use crate::broad_phase::BroadPhase;
use crate::collider::{Colliders, refit_edited};
use crate::math::{F4, Row, max, wrap_angle};
use crate::store::ones;
use crate::tuning::Tuning;

/// Where a kinematic body was sent.
#[derive(Clone, Copy)]
pub(crate) struct KinematicTarget {
    pub pose: Pose,
    pub steps_left: f32,
}

impl KinematicTarget {
    /// The velocity that gets there in the steps that are left.
    pub fn velocity(&self, from: Pose, dt: f32) -> F4 {
        let way = F4::row(self.pose.position() - from.position(), wrap_angle(self.pose.angle - from.angle));
        way / (max(self.steps_left, 1.0) * dt)
    }
}

/// Stops the kinematic bodies that have arrived, and aims the others for the next step.
pub(crate) fn follow_kinematic_targets(
    bodies: &mut Bodies,
    colliders: &Colliders,
    broad_phase: &mut BroadPhase,
    tuning: &Tuning,
) {
    for word in 0..bodies.targeted.words.len() {
        for slot in ones(word, bodies.targeted.words[word]) {
            let index = slot as usize;
            let Some(mut target) = bodies.settings[index].kinematic_target.take() else {
                bodies.targeted.remove(slot);
                continue;
            };
            // A frame's time is a whole number of steps only to within rounding.
            target.steps_left -= if bodies.settings[index].enabled { 1.0 } else { 0.0 };
            if target.steps_left > 1e-3 {
                bodies.velocities[index] = target.velocity(bodies.poses[index], tuning.dt);
                bodies.settings[index].kinematic_target = Some(target);
            } else {
                bodies.velocities[index] = F4::ZERO;
                // A speed limit may have held it back, and then it stops short.
                if bodies.poses[index].position().distance(target.pose.position()) < tuning.slop {
                    bodies.put(slot, target.pose);
                }
            }
            refit_edited(slot, bodies, colliders, broad_phase, tuning);
        }
    }
}
