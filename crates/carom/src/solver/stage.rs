//! Iterates all islands that have the same number of sub-steps, four constraints at a time (Catto's *soft step*).

use super::MotionStores;
use super::batches::{Batches, MAX_PUSH};
use super::couplings::Couplings;
use super::integrate::Integrator;
use super::joint_batches::{JointBatches, Order};
use super::plan::{LAST_LEVEL, Mark, Plan};
use super::turning::Turning;
use super::unloading::unload_thrown;
use super::{Constraints, Outcome};
use crate::contact::{Active, ActiveJoint, Worklist};
use crate::profile::{Counter, Phase};
use crate::store::{BitSet, append};
use crate::tuning::Tuning;

#[derive(Clone, Default)]
pub(super) struct Stage {
    contacts: Batches,
    joints: JointBatches,
    couplings: Couplings,
    integrator: Integrator,
    turning: Turning,
    /// Its share of the worklist, unless that is all of it.
    own_contacts: Vec<Active>,
    own_joints: Vec<ActiveJoint>,
    /// The bodies that the last step's impulses would throw.
    thrown: Vec<(u32, f32)>,
    /// The bodies whose islands iteration has failed. They are taken in order of slot, which other islands do not change.
    failed: BitSet,
    /// The bodies of the joints that it has left open.
    pub opened: Vec<(u32, f32)>,
}

impl Stage {
    /// Solves the islands whose sub-steps are doubled `level` times. Level 0 comes first, and also moves all bodies that
    /// are in no island. A small island that iteration fails is left as it was, and planned for the direct solver.
    #[inline(never)]
    pub fn solve(
        &mut self,
        state: &mut MotionStores,
        extra: &mut impl Constraints,
        work: &Worklist,
        plan: &mut Plan,
        level: u8,
        outcome: &mut Outcome,
    ) {
        let tuning = state.tuning.refined(level);
        let is_plain = plan.is_plain();
        self.share_out(work, plan, level);
        self.batch(state, work, plan, level);
        extra.prepare(state, super::share(level), &|body| plan.marks[body as usize].level == level);
        if level == 0 {
            let is_held = |body: u32| {
                self.contacts.holds(body) || self.joints.holds(body) || self.couplings.holds(body) || extra.holds(body)
            };
            self.integrator.prepare(state, is_held, (!is_plain).then_some(&plan.marks), outcome);
            Phase::Solve.begin();
        } else {
            self.integrator.prepare_level(state, plan, level, &tuning);
        }
        self.warm_start(state);
        self.integrator.find_thrown(state.bodies, MAX_PUSH * tuning.meter, super::share(level), &mut self.thrown);
        if !self.thrown.is_empty() {
            unload_thrown(state, &mut self.thrown);
            self.integrator.restart(state.bodies);
            self.batch(state, work, plan, level);
            self.warm_start(state);
        }
        self.run(state, extra, &tuning);
        extra.finish(state);

        self.failed.words.clear();
        self.failed.cover(state.bodies.len());
        self.contacts.find_overloads(state, &outcome.spins.starts, &mut self.failed);
        self.joints.find_gaps(state, &mut self.opened, &mut self.failed);
        self.couplings.find_gaps(state, &mut self.opened, &mut self.failed);
        let mut is_redone = false;
        self.failed.for_each(|body| is_redone |= level < LAST_LEVEL && plan.take_whole(state, body));
        let is_kept = |bodies: [u32; 2]| !(is_redone && plan.of(bodies).into_iter().any(Mark::is_whole));
        self.contacts.store(state, if is_plain { &work.active } else { &self.own_contacts }, is_kept);
        self.joints.store(state, is_kept, outcome);
        self.couplings.store(state, &is_kept, outcome);
        self.integrator.finish(state, &tuning, |body| is_kept([body; 2]), outcome);
    }

    /// Lists the stage's constraints.
    fn share_out(&mut self, work: &Worklist, plan: &Plan, level: u8) {
        if plan.is_plain() {
            return;
        }
        let is_own = |bodies: [u32; 2]| plan.is_iterated_at(level, bodies);
        self.own_contacts.clear();
        work.active.iter().filter(|active| is_own(active.bodies)).for_each(|&own| append(&mut self.own_contacts, own));
        self.own_joints.clear();
        work.joints.iter().filter(|joint| is_own(joint.bodies)).for_each(|&own| append(&mut self.own_joints, own));
    }

    fn batch(&mut self, state: &mut MotionStores, work: &Worklist, plan: &Plan, level: u8) {
        let (contacts, joints) =
            if plan.is_plain() { (&work.active, &work.joints) } else { (&self.own_contacts, &self.own_joints) };
        Counter::Iterated.add(contacts.len() + joints.len());
        Counter::IteratedWork.add((contacts.len() + joints.len()) << level);
        self.turning.lead(state, work);
        self.contacts.prepare(state, contacts, level);
        self.turning.restore(state);
        self.joints.prepare(state, joints, level);
        self.couplings.prepare(state, &work.couplings, super::share(level), &|pair| plan.is_iterated_at(level, pair));
    }

    /// Begins the first sub-step.
    fn warm_start(&mut self, state: &mut MotionStores) {
        self.integrator.accelerate(state.bodies);
        self.joints.warm_start(&mut state.bodies.velocities);
        self.couplings.warm_start(state.bodies);
        self.contacts.warm_start(&mut state.bodies.velocities);
    }

    fn run(&mut self, state: &mut MotionStores, extra: &mut impl Constraints, tuning: &Tuning) {
        let Self { contacts, joints, couplings, integrator, .. } = self;
        for sub_step in 0..tuning.sub_steps {
            if sub_step > 0 {
                integrator.accelerate(state.bodies);
            }
            extra.solve(state, tuning);
            couplings.solve(state, tuning, true);
            joints.solve_biased(&mut state.bodies.velocities, tuning, Order::BeforeContacts);
            contacts.solve_biased(&mut state.bodies.velocities, tuning);
            joints.solve_biased(&mut state.bodies.velocities, tuning, Order::AfterContacts);
            integrator.advance(state.bodies, tuning);
            extra.advance(state, tuning);
            couplings.turn(state);
            couplings.solve(state, tuning, false);
            let bodies = &mut state.bodies;
            joints.turn(&bodies.deltas);
            joints.relax(&mut bodies.velocities, tuning, Order::BeforeContacts);
            contacts.relax(&mut bodies.velocities, &bodies.deltas, tuning);
            joints.relax(&mut bodies.velocities, tuning, Order::AfterContacts);
        }
    }
}
