//! Moves the bodies through one step.
//!
//! Joints and lasting contacts go to a sub-stepping solver with soft constraints (Catto's *soft step*), four at a
//! time. Impacts are then found by sweeping the paths that it gave, and resolved one by one in the order of time.

mod batches;
mod contact;
mod direct;
mod heft;
mod integrate;
mod joint;
mod joint_batches;
mod lanes;
mod turning;

pub(crate) use joint::{JointBatch, Purpose};

use crate::contact::Worklist;
use crate::soft::SoftBodies;
use crate::state::State;
use batches::Batches;
use heft::Heft;
use integrate::Integrator;
use joint_batches::JointBatches;
use turning::Turning;

use crate::phase::Phase;

/// Working space, rebuilt in every step. Nothing in it is state.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    contacts: Batches,
    joints: JointBatches,
    softs: SoftBodies,
    integrator: Integrator,
    heft: Heft,
    turning: Turning,
}

/// How often a step may be solved again because a chain snapped taut in it.
const MAX_RESTARTS: u32 = 2;

impl Solver {
    /// Leaves each awake body's motion in `deltas` and its new velocity in `velocities`, and lists the joints that
    /// broke.
    pub fn solve(&mut self, state: &mut State, work: &Worklist, broken: &mut Vec<u32>) {
        self.heft.lend(state, work);
        self.turning.lead(state, work);
        self.prepare(state, work);
        self.integrator.prepare(state, |body| self.contacts.holds(body) || self.joints.holds(body));
        Phase::Solve.begin();
        let mut restarts = 0;
        while !self.run(state, restarts < MAX_RESTARTS) {
            restarts += 1;
            self.integrator.rewind(&mut state.bodies);
            heft::take_back(state, false);
            // The jerk may not have peaked yet.
            let spare = 2.0 / state.tuning.sub_step();
            self.joints.tensions(|id, impulse| heft::steady(state, id, impulse * spare));
            heft::grant(state);
            self.integrator.restart(&state.bodies);
            self.prepare(state, work);
        }
        self.turning.restore(state);
        self.contacts.store(state, &work.active);
        self.joints.store(state, broken);
        self.softs.store(state);
        heft::take_back(state, true);
        self.integrator.finish(state);
    }

    /// The bodies that the last solve may have sent out of their boxes.
    pub fn diverted(&self) -> &[u32] {
        &self.integrator.diverted
    }

    fn prepare(&mut self, state: &State, work: &Worklist) {
        self.contacts.prepare(state, &work.active);
        self.joints.prepare(state, &work.joints, &|body| self.contacts.holds(body));
        self.softs.prepare(state);
    }

    /// Runs the sub-steps. If it `may_stop`, it gives up and returns false once a chain is too taut to follow.
    fn run(&mut self, state: &mut State, may_stop: bool) -> bool {
        let Self { contacts, joints, softs, integrator, .. } = self;
        for sub_step in 0..state.tuning.sub_steps {
            integrator.accelerate(&mut state.bodies);
            if sub_step == 0 {
                joints.warm_start(&mut state.bodies.velocities);
                contacts.warm_start(&mut state.bodies.velocities);
                softs.warm_start(&mut state.bodies.velocities);
            }
            softs.solve(state);
            let (bodies, tuning) = (&mut state.bodies, &state.tuning);
            joints.solve_biased(&mut bodies.velocities, tuning, sub_step == 0);
            contacts.solve_biased(&mut bodies.velocities, tuning);
            integrator.advance(bodies, tuning);
            if joints.relax(&mut bodies.velocities, &bodies.deltas, tuning) && may_stop {
                return false;
            }
            contacts.relax(&mut bodies.velocities, &bodies.deltas, tuning);
        }
        true
    }
}
