//! Lends inertia to a light body while it bears a heavy load.
//!
//! One pass of the solver passes on only as much impulse as the lighter body of a pair can take, so a light body
//! under a heavy one acts as a weak spring and is crushed. For the length of a solve, such a body is given a small
//! share of the mass that it carries. Its weight stays its own, and the friction of its load dwarfs the extra inertia.
//!
//! A link of a taut chain is lent rotational inertia in the same way. Tension `F` on arms of length `r` turns it
//! back into line like a spring of stiffness `2·F·r`, which a sub-step `h` can follow only if the inertia is at
//! least that times `h²`. That inertia is damped, or a very taut rope would hum ever louder.
//!
//! A loan brings no energy with it, or load and speed would feed each other. It fades over some steps, because
//! the impulses that carry over from one step to the next would fling a body that had suddenly become light.

use super::SolverStores;
use crate::contact::{Status, Worklist};
use crate::math::{F4, Row, Vec2, max, min};
use crate::store::ones;
use crate::tuning::{MASS_RATIO, Tuning};

/// What is left of a loan after a step in which it was not needed.
const FADE: f32 = 0.7;

#[derive(Clone, Default)]
pub(super) struct Heft {
    /// Bodies that need a loan of mass, each with the mass that it carries. A body may be listed again with more.
    carriers: Vec<(u32, f32)>,
}

impl Heft {
    /// Starts at the lopsided contacts and follows each load down through the light bodies that bear it.
    pub fn lend(&mut self, state: &mut SolverStores, work: &Worklist) {
        self.carriers.clear();
        for &id in &work.lopsided {
            let bodies = state.contacts[id].bodies;
            let backings = bodies.map(|body| state.bodies.sims[body as usize].backing);
            let side = usize::from(backings[1] > backings[0]);
            for body in bodies {
                self.offer(state, id, body, bodies[side], backings[side]);
            }
        }
        let mut index = 0;
        while let Some(&(body, carried)) = self.carriers.get(index) {
            let mut edges = state.contacts.edges(body);
            while let Some((id, side)) = edges.next(state.contacts) {
                if state.contacts[id].status.intersects(Status::ACTIVE) {
                    self.offer(state, id, state.contacts[id].bodies[1 - side], body, carried);
                }
            }
            index += 1;
        }
        for &id in &work.taut {
            // An iterated joint gives, and so needs less.
            let joint = &state.joints[id];
            steady(state, id, Vec2::from(joint.setup.force).length() * if joint.direct { 1.0 } else { 0.5 });
        }
        grant(state);
    }

    fn offer(&mut self, state: &mut SolverStores, id: u32, body: u32, lender: u32, backing: f32) {
        let (tuning, bodies, contact) = (&state.tuning, &mut state.bodies, &state.contacts[id]);
        let carried =
            min(backing, contact.constraint.load() / (tuning.sub_step() * Tuning::STANDARD_GRAVITY * tuning.meter));
        let (loan, factor) =
            (&mut bodies.loans[body as usize], carried / MASS_RATIO * bodies.frames[body as usize].inverse_mass);
        // A loan that came and went with a swaying load would pump the sway, so it lasts while the load is at hand.
        let most = backing / MASS_RATIO * bodies.frames[body as usize].inverse_mass;
        let held = min(loan.mass, most);
        let factor = max(held, if contact.status.intersects(Status::BEARING) { factor } else { 0.0 });
        // Small gains are passed over, which bounds how often a body is listed.
        if factor > 1.1 * loan.needed {
            // The new mass arrives at the lender's velocity.
            let (kept, velocity) = (min(loan.mass / factor, 1.0), bodies.velocities[body as usize]);
            let linear = bodies.velocities[lender as usize].linear();
            let spin = velocity.angular() * min(max(loan.mass, loan.inertia) / factor, 1.0).sqrt();
            bodies.velocities[body as usize] = F4::row(linear + (velocity.linear() - linear) * kept, spin);
            (loan.needed, loan.mass) = (factor, max(loan.mass, factor));
            bodies.indebted.grow_and_insert(body);
            self.carriers.push((body, carried));
        }
    }
}

/// Readies a joint's bodies for this force.
#[inline(always)]
pub(super) fn steady(state: &mut SolverStores, id: u32, tension: f32) {
    let (joint, bodies, h) = (&state.joints[id], &mut state.bodies, state.tuning.sub_step());
    for (body, arm) in joint.bodies.into_iter().zip(joint.setup.arms) {
        let factor = 2.0 * tension * Vec2::from(arm).length() * h * h * bodies.frames[body as usize].inverse_inertia;
        if factor > 1.0 {
            let loan = &mut bodies.loans[body as usize];
            bodies.velocities[body as usize].as_mut_array()[2] *=
                min(max(loan.mass, loan.inertia) / factor, 1.0).sqrt();
            (loan.inertia, loan.is_taut) = (max(loan.inertia, factor), loan.is_taut || factor > FADE * loan.inertia);
            loan.is_link = joint.direct;
            bodies.indebted.grow_and_insert(body);
        }
    }
}

/// Makes the bodies as heavy as their loans say.
pub(super) fn grant(state: &mut SolverStores) {
    let bodies = &mut state.bodies;
    bodies.indebted.for_each(|body| {
        let (frame, loan) = (&mut bodies.frames[body as usize], &bodies.loans[body as usize]);
        frame.inverse_mass /= loan.mass;
        frame.inverse_inertia /= max(loan.mass, loan.inertia);
    });
}

/// Gives the bodies their own masses again. With `fade`, the loans that were not needed shrink.
pub(super) fn take_back(state: &mut SolverStores, fade: bool) {
    let bodies = &mut state.bodies;
    for index in 0..bodies.indebted.words.len() {
        for body in ones(index, bodies.indebted.words[index]) {
            bodies.weigh(body);
            let loan = &mut bodies.loans[body as usize];
            if fade {
                let left = if bodies.loads[body as usize].any() && bodies.awake.contains(body) { FADE } else { 0.0 };
                // A loan that is nearly all needed stays as it is: raising it again would cost the body speed.
                loan.mass = if loan.needed > FADE * loan.mass { loan.mass } else { max(left * loan.mass, 1.0) };
                loan.inertia = if loan.is_taut { loan.inertia } else { max(left * loan.inertia, 1.0) };
                (loan.needed, loan.is_taut) = (1.0, false);
                if max(loan.mass, loan.inertia) == 1.0 {
                    bodies.indebted.remove(body);
                }
            }
        }
    }
    bodies.indebted.trim();
}
