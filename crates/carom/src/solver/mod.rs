//! Moves the bodies through one step.
//!
//! Lasting contacts go to a sub-stepping solver with soft constraints (Catto's *soft step*), four at a time.
//! Impacts are then found by sweeping the paths that it gave, and resolved one by one in the order of time.

mod batches;
mod contact;
mod continuous;
mod heft;
mod impact;
mod integrate;
mod sensors;
mod softness;

pub(crate) use continuous::Continuous;

use crate::dynamics::{State, Worklist};
use batches::Batches;
use heft::Heft;
use integrate::Movers;

/// Working space, rebuilt in every step. Nothing in it is state.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    batches: Batches,
    movers: Movers,
    heft: Heft,
}

impl Solver {
    /// Leaves each awake body's motion in `deltas`, and its new velocity in `velocities`.
    pub fn solve(&mut self, state: &mut State, work: &Worklist) {
        let Self { batches, movers, heft } = self;
        heft.lend(state, &work.lopsided);
        batches.prepare(state, &work.active);
        movers.prepare(state, |body| batches.holds(body));
        let (bodies, tuning) = (&mut state.bodies, &state.tuning);
        for sub_step in 0..tuning.sub_steps {
            movers.accelerate(bodies);
            if sub_step == 0 {
                batches.warm_start(&mut bodies.velocities);
            }
            batches.push_apart(&mut bodies.velocities, tuning);
            movers.advance(bodies, tuning);
            batches.relax(&mut bodies.velocities, &bodies.deltas, tuning);
        }
        batches.store(state);
        heft.take_back(state);
        movers.finish(state);
    }
}
