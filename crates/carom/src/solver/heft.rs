//! Lends inertia to a light body while a much heavier one presses on it.
//!
//! One pass of the solver passes on only as much impulse as the lighter body of a pair can take, so a light body
//! under a heavy one acts as a weak spring and is crushed. For the length of a solve, such a body is given a small
//! share of the mass that it carries. Its weight stays its own. The friction of its load dwarfs the extra inertia,
//! and the loan ends with the load.
//!
//! A link of a taut chain is lent rotational inertia in the same way. Tension `F` on arms of length `r` turns it
//! back into line like a spring of stiffness `2·F·r`, which a sub-step `h` can follow only if the inertia is at
//! least that times `h²`.

use crate::dynamics::{Flags, MASS_RATIO, State, Tuning, Worklist};
use crate::math::{Vec2, min};

#[derive(Clone, Default)]
pub(super) struct Heft {
    /// The bodies with a loan, each with the mass that it carries. A body may be listed again with more.
    carriers: Vec<(u32, f32)>,
}

impl Heft {
    /// Starts at the lopsided contacts and follows each load down through the light bodies that bear it.
    pub fn lend(&mut self, state: &mut State, work: &Worklist) {
        for &id in &work.lopsided {
            let bodies = state.contacts[id].bodies;
            let backing =
                bodies.iter().map(|&body| state.bodies.motions[body as usize].backing).fold(0.0, crate::math::max);
            for body in bodies {
                self.offer(state, id, body, backing);
            }
        }
        let mut index = 0;
        while let Some(&(body, carried)) = self.carriers.get(index) {
            let mut edges = state.contacts.edges(body);
            while let Some((id, side)) = edges.next(&state.contacts) {
                if state.contacts[id].flags.has(Flags::ACTIVE) {
                    self.offer(state, id, state.contacts[id].bodies[1 - side], carried);
                }
            }
            index += 1;
        }
        for &id in &work.joints {
            // An iterated joint gives, and so needs less.
            let joint = &state.joints[id];
            let tension = Vec2::from(joint.setup.force).length() * if joint.exact { 1.0 } else { 0.25 };
            self.steady(state, id, tension, false);
        }
    }

    /// Readies a joint's bodies for a sudden jerk, with some to spare. They keep their angular momentum.
    pub fn brace(&mut self, state: &mut State, id: u32, impulse: f32) {
        self.steady(state, id, 2.0 * impulse / state.tuning.sub_step(), true);
    }

    #[inline(always)]
    fn steady(&mut self, state: &mut State, id: u32, tension: f32, slows: bool) {
        let (joint, h) = (&state.joints[id], state.tuning.sub_step());
        for (body, arm) in joint.bodies.into_iter().zip(joint.setup.arms) {
            let frame = &mut state.bodies.frames[body as usize];
            let growth = 2.0 * tension * Vec2::from(arm).length() * h * h * frame.inverse_inertia;
            if growth > 1.0 {
                frame.inverse_inertia /= growth;
                self.carriers.push((body, 0.0));
                if slows {
                    state.bodies.velocities[body as usize].as_mut_array()[2] /= growth;
                }
            }
        }
    }

    fn offer(&mut self, state: &mut State, id: u32, body: u32, backing: f32) {
        let (tuning, frame) = (&state.tuning, &mut state.bodies.frames[body as usize]);
        let force = state.contacts[id].patch.load() / tuning.sub_step();
        let carried = min(backing, force / (Tuning::STANDARD_GRAVITY * tuning.meter));
        let growth = carried / MASS_RATIO * frame.inverse_mass;
        // Small gains are passed over, which bounds how often a body is listed.
        if growth > 1.1 && state.contacts[id].flags.has(Flags::BEARING) {
            frame.inverse_mass /= growth;
            frame.inverse_inertia /= growth;
            state.bodies.motions[body as usize].own_share /= growth;
            self.carriers.push((body, carried));
        }
    }

    pub fn take_back(&mut self, state: &mut State) {
        for (body, _) in self.carriers.drain(..) {
            state.bodies.weigh(body);
        }
    }
}
