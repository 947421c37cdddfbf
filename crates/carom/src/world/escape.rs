//! Takes out the bodies that went past the coordinate limit, or that a solve sent to infinity.

use super::State;

/// Leaves in `escaped` the bodies that the user knows, once each.
#[cold]
pub(super) fn disable(state: &mut State, escaped: &mut Vec<u32>) {
    scrub(state);
    let known = state.contacts.events.pair_events.len();
    escaped.retain_mut(|slot| {
        *slot = state.bodies.owner(*slot);
        let is_news = state.bodies.settings[*slot as usize].enabled;
        state.set_enabled(*slot, false);
        is_news
    });
    // These contacts end with the step, after any that began in it.
    state.contacts.events.pair_events[known..].iter_mut().for_each(|pair_event| pair_event.time = 1.0);
}

/// Clears what a solve that overflowed has left behind. Zero times NaN is NaN, so it reaches static bodies too.
fn scrub(state: &mut State) {
    let sound = |value: f32| if value.is_finite() { value } else { 0.0 };
    for row in state.bodies.velocities.iter_mut().chain(&mut state.bodies.deltas) {
        *row &= row.is_finite();
    }
    for id in 1..state.joints.all().len() as u32 {
        let setup: &mut [f32] = bytemuck::cast_slice_mut(core::slice::from_mut(&mut state.joints[id].setup));
        setup.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
        let setup = &mut state.joints[id].setup;
        (setup.force, setup.torque, setup.angle) = (setup.force.map(sound), sound(setup.torque), sound(setup.angle));
    }
    for id in 1..state.contacts.all().len() as u32 {
        let contact = &mut state.contacts[id];
        if !(contact.impulse + contact.speed + contact.constraint.load() + contact.constraint.friction_impulse)
            .is_finite()
        {
            contact.constraint.unload();
            (contact.impulse, contact.speed) = (0.0, 0.0);
        }
    }
    for pair_event in &mut state.contacts.events.pair_events {
        if !pair_event.point.is_finite() {
            pair_event.point = state.bodies.frames[pair_event.bodies[1].slot as usize].transform.position;
        }
        (pair_event.speed, pair_event.impulse) = (sound(pair_event.speed), sound(pair_event.impulse));
    }
}
