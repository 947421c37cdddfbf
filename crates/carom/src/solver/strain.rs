//! Tells where iteration is not enough, by what it left undone or would leave.
//!
//! A pass moves a load only by what the lighter body of a pair can take, so iterated joints and contacts give like
//! springs whose stiffness goes with that body's mass. A joint's *strain* is its error over what it may keep for good.
//! A contact's is the mass that it bears over that of its lighter body.

use super::direct::JointFrame;
use crate::body::Effort;
use crate::joint::Joint;
use crate::math::{F4, Row, Vec2, max, min};
use super::MotionStores;

/// A joint may be strained this much for a moment. More has its step solved again.
pub(super) const PASSING_STRAIN: f32 = 8.0;
/// Bodies are lopsided if one is this many times as heavy as the other.
pub(super) const LOPSIDED: f32 = 4.0;
/// Iteration holds up this many times a body's weight in a pile, which spreads it, and this many under a lopsided
/// body, which would bounce on it.
pub(super) const BEARABLE: [f32; 2] = [96.0, 12.0];
/// A doubling of the sub-steps bears four times the load. There are this many at most.
pub(super) const MAX_LEVEL: u8 = 3;
/// In steps: how long a load's demand outlasts it, so that one which sways does not change solvers with each sway.
const PATIENCE: u8 = 30;

/// The doublings that bring this many times too much give down to what is allowed.
fn level_for(excess: f32) -> u8 {
    (0..MAX_LEVEL).filter(|level| excess > f32::from(1_u8 << (2 * level))).count() as u8
}

/// Twice the strain that a joint's present load would give it under iteration, so that it is not let go at the edge.
pub(super) fn if_iterated(state: &MotionStores, joint: &Joint, frame: &JointFrame) -> f32 {
    let (setup, frames) = (&joint.setup, joint.bodies.map(|body| &state.bodies.frames[body as usize]));
    let (direction, force) = Vec2::from(setup.force).normalize_and_length();
    let (mut linear, mut angular) = (0.0, 0.0);
    for (body, arm) in frames.into_iter().zip(frame.arms()) {
        let lever = arm.perp_dot(direction);
        linear += body.inverse_mass + body.inverse_inertia * lever * lever;
        angular += body.inverse_inertia;
    }
    let [across, second, free] = setup.frailties;
    let free = if setup.limit_impulse == 0.0 { 0.0 } else { free };
    let [along, turning] = if setup.slides > 0.0 { [free, second] } else { [second, free] };
    let give = setup.impulse_scale / setup.bias_rate * state.tuning.sub_step();
    2.0 * give * (force * linear * max(across, along) + setup.torque.abs() * angular * turning)
}

/// Keeps a running mean of a joint's strain at the plain sub-step, and asks for more while that is too much.
#[inline(always)]
pub(super) fn track(state: &mut MotionStores, id: u32, strain: f32) {
    let joint = &mut state.joints[id];
    joint.strain = 0.9 * joint.strain + 0.1 * min(strain, 2.0);
    if joint.strain > 1.0 || strain > PASSING_STRAIN {
        let (level, steps) = if joint.is_direct() { (0, 3) } else { (level_for(strain / PASSING_STRAIN), PATIENCE) };
        let body = joint.bodies[state.bodies.dynamic_side(joint.bodies)];
        if joint.is_direct() || level > 0 {
            state.bodies.demand(body, Effort { level, steps });
        }
    }
}

/// A contact's lighter dynamic body and its other one, and the impulse in a step that the first can bear.
fn bearer(state: &MotionStores, id: u32) -> ([u32; 2], f32) {
    let [a, b] = state.contacts[id].bodies;
    let [first, second] = [a, b].map(|body| state.bodies.frames[body as usize].inverse_mass);
    let (light, heavy) = (max(first, second), min(first, second));
    let bodies = if first > second { [a, b] } else { [b, a] };
    // A body that a motor drives is more like ground.
    let is_lopsided = heavy > 0.0 && light > LOPSIDED * heavy && !state.bodies.sims[bodies[1] as usize].driven;
    (bodies, BEARABLE[usize::from(is_lopsided)] * state.tuning.felt_gravity() * state.tuning.dt / light)
}

/// Asks for more if a contact passed on this impulse through a body that cannot bear it, and returns that body. What
/// only changed the body's own velocity, from that at the `start`, is no load.
pub(super) fn check_load(state: &mut MotionStores, id: u32, impulse: f32, start: Option<&dyn Fn(u32) -> F4>) -> Option<u32> {
    let ([light, heavy], bearable) = bearer(state, id);
    let bodies = &state.bodies;
    let [own, other] = [light, heavy].map(|body| bodies.frames[body as usize].inverse_mass);
    let change = start.map_or(F4::ZERO, |start| bodies.velocities[light as usize] - start(light));
    if impulse - 2.0 * change.linear().length() / own <= bearable {
        return None;
    }
    // More sub-steps are for a weight that lies on a large pile. A blow from the side is soon spent.
    let push = state.contacts[id].push_on(usize::from(state.contacts[id].bodies[1] == light));
    let weight = push.dot(bodies.sims[heavy as usize].acceleration(state.tuning.gravity).linear()) * state.tuning.dt;
    let carried = if other * LOPSIDED < own && weight > 0.0 { min(impulse, 2.0 * weight / other) } else { 0.0 };
    state.bodies.demand(light, Effort { level: level_for(carried / (2.0 * bearable)), steps: PATIENCE });
    Some(light)
}

/// Renews the demand of a contact that the direct solver had, while its load is over half of what iteration bears.
pub(super) fn keep_if_loaded(state: &mut MotionStores, id: u32) {
    check_load(state, id, 2.0 * state.contacts[id].impulse, None);
}
