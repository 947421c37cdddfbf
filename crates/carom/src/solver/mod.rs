//! Moves the bodies through one step.
//!
//! Joints and lasting contacts go to a sub-stepping solver with soft constraints (Catto's *soft step*), four at a
//! time. Impacts are then found by sweeping the paths that it gave, and resolved one by one in the order of time.

mod batches;
mod contact;
mod continuous;
mod exact;
mod heft;
mod impact;
mod integrate;
mod joint;
mod joint_batches;
mod lanes;
mod sensors;
mod soft;

pub(crate) use continuous::Continuous;

use crate::dynamics::{State, Worklist};
use batches::Batches;
use heft::Heft;
use integrate::Movers;
use joint_batches::JointBatches;
use soft::SoftBodies;

/// Working space, rebuilt in every step. Nothing in it is state.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    contacts: Batches,
    joints: JointBatches,
    softs: SoftBodies,
    movers: Movers,
    heft: Heft,
}

impl Solver {
    /// Leaves each awake body's motion in `deltas` and its new velocity in `velocities`, and lists the joints that broke.
    pub fn solve(&mut self, state: &mut State, work: &Worklist, broken: &mut Vec<u32>) {
        let Self { contacts, joints, softs, movers, heft } = self;
        heft.lend(state, work);
        contacts.prepare(state, &work.active);
        joints.prepare(state, &work.joints);
        softs.prepare(state);
        movers.prepare(state, |body| contacts.holds(body) || joints.holds(body));
        for sub_step in 0..state.tuning.sub_steps {
            movers.accelerate(&mut state.bodies);
            if sub_step == 0 {
                joints.warm_start(&mut state.bodies.velocities);
                contacts.warm_start(&mut state.bodies.velocities);
                softs.warm_start(&mut state.bodies.velocities);
            }
            softs.solve(state);
            let (bodies, tuning) = (&mut state.bodies, &state.tuning);
            joints.pull_together(&mut bodies.velocities, tuning);
            contacts.push_apart(&mut bodies.velocities, tuning);
            movers.advance(bodies, tuning);
            joints.relax(&mut bodies.velocities, &bodies.deltas, tuning);
            contacts.relax(&mut bodies.velocities, &bodies.deltas, tuning);
        }
        contacts.store(state);
        joints.store(state, broken);
        softs.store(state);
        heft.take_back(state);
        movers.finish(state);
    }
}
