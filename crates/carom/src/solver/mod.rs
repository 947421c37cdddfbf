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

use crate::body::Bodies;
use crate::collider::Colliders;
use crate::contact::{Contacts, Worklist};
use crate::joint::{JointIslands, Joints};
use crate::math::F4;
use crate::tuning::Tuning;
use batches::Batches;
use heft::Heft;
use integrate::Integrator;
use joint_batches::JointBatches;
use turning::Turning;

use crate::phase::Phase;

/// What a solve reads and changes.
pub(crate) struct SolverStores<'a> {
    pub tuning: &'a Tuning,
    pub colliders: &'a Colliders,
    pub joint_islands: &'a JointIslands,
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
}

/// A feature's own constraints, which are solved in each sub-step before the joints.
#[expect(unused_variables)]
pub(crate) trait Constraints {
    fn prepare(&mut self, state: &SolverStores) {}
    /// Applies the impulses that the last step ended with.
    fn warm_start(&self, velocities: &mut [F4]) {}
    fn solve(&mut self, bodies: &mut Bodies, tuning: &Tuning) {}
    /// Keeps the impulses for the next step.
    fn store(&mut self) {}
}

/// Working space, rebuilt in every step. Nothing in it is state.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    contacts: Batches,
    joints: JointBatches,
    integrator: Integrator,
    heft: Heft,
    turning: Turning,
}

/// How often a step may be solved again because a chain snapped taut in it.
const MAX_RESTARTS: u32 = 2;

impl Solver {
    /// Leaves each awake body's motion in `deltas` and its new velocity in `velocities`, and lists the joints that
    /// broke.
    pub fn solve(
        &mut self,
        state: &mut SolverStores,
        extra: &mut impl Constraints,
        work: &Worklist,
        broken: &mut Vec<u32>,
    ) {
        self.heft.lend(state, work);
        self.turning.lead(state, work);
        self.prepare(state, extra, work);
        self.integrator.prepare(state, |body| self.contacts.holds(body) || self.joints.holds(body));
        Phase::Solve.begin();
        let mut restarts = 0;
        while !self.run(state, extra, restarts < MAX_RESTARTS) {
            restarts += 1;
            self.integrator.rewind(state.bodies);
            heft::take_back(state, false);
            // The jerk may not have peaked yet.
            let spare = 2.0 / state.tuning.sub_step();
            self.joints.tensions(|id, impulse| heft::steady(state, id, impulse * spare));
            heft::grant(state);
            self.integrator.restart(state.bodies);
            self.prepare(state, extra, work);
        }
        self.turning.restore(state);
        self.contacts.store(state, &work.active);
        self.joints.store(state, broken);
        extra.store();
        heft::take_back(state, true);
        self.integrator.finish(state);
    }

    /// The bodies that the last solve may have sent out of their boxes.
    pub fn diverted(&self) -> &[u32] {
        &self.integrator.diverted
    }

    fn prepare(&mut self, state: &SolverStores, extra: &mut impl Constraints, work: &Worklist) {
        self.contacts.prepare(state, &work.active);
        self.joints.prepare(state, &work.joints, &|body| self.contacts.holds(body));
        extra.prepare(state);
    }

    /// Runs the sub-steps. If it `may_stop`, it gives up and returns false once a chain is too taut to follow.
    fn run(&mut self, state: &mut SolverStores, extra: &mut impl Constraints, may_stop: bool) -> bool {
        let Self { contacts, joints, integrator, .. } = self;
        for sub_step in 0..state.tuning.sub_steps {
            integrator.accelerate(state.bodies);
            if sub_step == 0 {
                joints.warm_start(&mut state.bodies.velocities);
                contacts.warm_start(&mut state.bodies.velocities);
                extra.warm_start(&mut state.bodies.velocities);
            }
            extra.solve(state.bodies, state.tuning);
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
