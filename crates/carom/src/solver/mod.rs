//! Moves the bodies through one step.
//!
//! Joints and lasting contacts go to a sub-stepping solver with soft constraints (Catto's *soft step*), four at a
//! time. Impacts are then found by sweeping the paths that it gave, and resolved one by one in the order of time.

mod batches;
mod contact;
mod containment;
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
mod turning;

pub(crate) use continuous::Continuous;

use crate::dynamics::{State, Worklist};
use crate::phase::Phase;
use batches::Batches;
use heft::Heft;
use integrate::Movers;
use joint_batches::JointBatches;
use soft::SoftBodies;
use turning::Turning;

/// Working space, rebuilt in every step. Nothing in it is state.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    contacts: Batches,
    joints: JointBatches,
    softs: SoftBodies,
    movers: Movers,
    heft: Heft,
    turning: Turning,
}

/// How often a step may be solved again because a chain snapped taut in it.
const MAX_RESTARTS: u32 = 2;

impl Solver {
    /// Leaves each awake body's motion in `deltas` and its new velocity in `velocities`, and lists the joints that broke.
    pub fn solve(&mut self, state: &mut State, work: &Worklist, broken: &mut Vec<u32>) {
        self.heft.lend(state, work);
        self.turning.lead(state, work);
        self.prepare(state, work);
        self.movers.prepare(state, |body| self.contacts.holds(body) || self.joints.holds(body));
        Phase::Solve.begin();
        let mut restarts = 0;
        while !self.run(state, restarts < MAX_RESTARTS) {
            restarts += 1;
            self.movers.rewind(&mut state.bodies);
            heft::take_back(state, false);
            // The jerk may not have peaked yet.
            let spare = 2.0 / state.tuning.sub_step();
            self.joints.tensions(|id, impulse| heft::steady(state, id, impulse * spare));
            heft::grant(state);
            self.movers.restart(&state.bodies);
            self.prepare(state, work);
        }
        self.turning.restore(state);
        self.contacts.store(state, &work.active);
        self.joints.store(state, broken);
        self.softs.store(state);
        heft::take_back(state, true);
        self.movers.finish(state);
    }

    /// The bodies that the last solve may have sent out of their boxes.
    pub fn diverted(&self) -> &[u32] {
        &self.movers.diverted
    }

    fn prepare(&mut self, state: &State, work: &Worklist) {
        self.contacts.prepare(state, &work.active);
        self.joints.prepare(state, &work.joints, &|body| self.contacts.holds(body));
        self.softs.prepare(state);
    }

    /// Runs the sub-steps. If it `may_stop`, it gives up and returns false once a chain is too taut to follow.
    fn run(&mut self, state: &mut State, may_stop: bool) -> bool {
        let Self { contacts, joints, softs, movers, .. } = self;
        for sub_step in 0..state.tuning.sub_steps {
            movers.accelerate(&mut state.bodies);
            if sub_step == 0 {
                joints.warm_start(&mut state.bodies.velocities);
                contacts.warm_start(&mut state.bodies.velocities);
                softs.warm_start(&mut state.bodies.velocities);
            }
            softs.solve(state);
            let (bodies, tuning) = (&mut state.bodies, &state.tuning);
            joints.pull_together(&mut bodies.velocities, tuning, sub_step == 0);
            contacts.push_apart(&mut bodies.velocities, tuning);
            movers.advance(bodies, tuning);
            if joints.relax(&mut bodies.velocities, &bodies.deltas, tuning) && may_stop {
                return false;
            }
            contacts.relax(&mut bodies.velocities, &bodies.deltas, tuning);
        }
        true
    }
}
