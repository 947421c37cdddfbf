//! Contacts with the faces of kinematic or driven bodies that turn.
//!
//! The solver keeps a contact's normal for the whole step. What rides in a drum would then move along the tangent, and
//! sink into the wall in every step. With the normal that the face has in the middle of the step, it follows the chord.

use super::MotionStores;
use crate::contact::Worklist;
use crate::math::{Row, Vec2, small_rotation, unrotate};

/// Below this many radians a step, the tangent is as good as the chord.
const LEAST_TURN: f32 = 0.01;

/// Each contact whose normal has been turned, with its true one.
#[derive(Clone, Default)]
pub(super) struct Turning(Vec<(u32, Vec2)>);

impl Turning {
    #[inline(never)]
    pub fn lead(&mut self, state: &mut MotionStores, work: &Worklist) {
        for &id in &work.carried {
            let contact = &state.contacts[id];
            let velocities = contact.bodies.map(|body| state.bodies.velocities[body as usize]);
            let Some(side) = contact.carrier(velocities, state.bodies) else { continue };
            let (frame, normal) = (&state.bodies.frames[contact.bodies[side] as usize], contact.constraint.normal());
            let turn = velocities[side].angular() * state.tuning.dt;
            if turn.abs() < LEAST_TURN {
                continue;
            }
            let inward = unrotate(frame.transform.rotation, normal) * (2.0 * side as f32 - 1.0);
            let convex = state.colliders.convex(contact.colliders[side]);
            if convex.count > 1 && convex.normal(convex.face_against(inward)).dot(inward) < -0.9999 {
                self.0.push((id, normal));
                state.contacts[id].constraint.set_normal(small_rotation(0.5 * turn).rotate(normal));
            }
        }
    }

    pub fn restore(&mut self, state: &mut MotionStores) {
        self.0.drain(..).for_each(|(id, normal)| state.contacts[id].constraint.set_normal(normal));
    }
}
