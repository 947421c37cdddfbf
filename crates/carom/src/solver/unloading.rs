//! Forgets impulses that the next solve must not start from.
//!
//! In a jam, or while a heavy body presses on light ones, those of a stiff solve can be vast and cancel. Under a softer
//! solve, or once that body has gone, they do not, and throw the light ones faster than passes can take them back.

use super::MotionStores;
use crate::math::Vec2;
use crate::memory::try_push;

/// Forgets each impulse on a body that is greater than `least`, and tells `reach` of the body at its other end.
pub(super) fn unload(state: &mut MotionStores, body: u32, least: f32, mut reach: impl FnMut(u32)) {
    let mut edges = state.contacts.edges(body);
    while let Some((id, side)) = edges.next(state.contacts) {
        if state.contacts[id].constraint.load() > least {
            state.contacts[id].constraint.unload();
            reach(state.contacts[id].bodies[1 - side]);
        }
    }
    let mut edges = state.joints.edges(body);
    while let Some((id, side)) = edges.next(state.joints) {
        let setup = &mut state.joints[id].setup;
        let [p, q] = setup.held_impulses;
        if Vec2::new(p, if setup.slides > 0.0 { setup.limit_impulse } else { q }).length() > least {
            (setup.held_impulses, setup.limit_impulse, setup.motor_impulse) = ([0.0; 2], 0.0, 0.0);
            reach(state.joints[id].bodies[1 - side]);
        }
    }
}

/// Takes bodies that the impulses would throw, each with the momentum of that in a plain sub-step. Follows the impulses
/// of about that size from body to body, and forgets them.
pub(super) fn unload_thrown(state: &mut MotionStores, thrown: &mut Vec<(u32, f32)>) {
    while let Some((body, momentum)) = thrown.pop() {
        if state.bodies.frames[body as usize].is_dynamic() {
            unload(state, body, 0.25 * momentum, |other| _ = try_push(thrown, (other, momentum)));
        }
    }
}
