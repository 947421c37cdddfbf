//! Iterates all islands that have the same number of sub-steps, four constraints at a time (Catto's *soft step*).

use super::MotionStores;
use super::batches::Batches;
use super::direct::Region;
use super::integrate::Integrator;
use super::joint_batches::{JointBatches, Turn};
use super::plan::{LAST_LEVEL, Mark, Plan};
use super::turning::Turning;
use super::{Constraints, Outcome};
use crate::contact::{Active, Worklist};
use crate::memory::try_push;
use crate::phase::Phase;
use crate::store::append;
use crate::tuning::Tuning;

#[derive(Clone, Default)]
pub(super) struct Stage {
    contacts: Batches,
    joints: JointBatches,
    integrator: Integrator,
    turning: Turning,
    /// The joint islands that are solved directly. Those past the count are spare.
    regions: Vec<Region>,
    region_count: usize,
    /// Its share of the worklist, unless that is all of it.
    own_contacts: Vec<Active>,
    own_joints: Vec<(u32, [u32; 2])>,
    /// The bodies whose islands iteration has failed.
    failed: Vec<u32>,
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
        let tuning = Tuning { sub_steps: state.tuning.sub_steps << level, ..*state.tuning };
        let is_plain = plan.is_plain();
        self.share_out(state, work, plan, level);
        let (contacts, joints) =
            if is_plain { (&work.active, &work.joints) } else { (&self.own_contacts, &self.own_joints) };
        self.turning.lead(state, work);
        self.contacts.prepare(state, contacts, level);
        self.turning.restore(state);
        self.joints.prepare(state, joints, level);
        extra.prepare(state, super::share(level), &|body| plan.marks[body as usize].level == level);
        if level == 0 {
            let is_held = |body: u32| self.contacts.holds(body) || self.joints.holds(body) || extra.holds(body);
            self.integrator.prepare(state, is_held, (!is_plain).then_some(&plan.marks), outcome);
            Phase::Solve.begin();
        } else {
            self.integrator.prepare_level(state, plan, level, &tuning);
        }
        self.run(state, extra, &tuning, level);
        extra.finish(state);

        self.contacts.find_overloads(state, &outcome.spins.starts, &mut self.failed);
        self.joints.find_gaps(state, &mut self.opened, &mut self.failed);
        let is_redone =
            self.failed.drain(..).fold(false, |any, body| (level < LAST_LEVEL && plan.take_whole(state, body)) | any);
        let is_kept = |bodies: [u32; 2]| !(is_redone && plan.of(bodies).into_iter().any(Mark::is_whole));
        self.contacts.store(state, if is_plain { &work.active } else { &self.own_contacts }, is_kept);
        self.joints.store(state, is_kept, outcome);
        self.regions[..self.region_count].iter().for_each(|region| region.store(state, outcome));
        self.integrator.finish(state, &tuning, |body| is_kept([body; 2]), outcome);
    }

    /// Opens the stage's regions, and lists its other constraints.
    fn share_out(&mut self, state: &MotionStores, work: &Worklist, plan: &Plan, level: u8) {
        self.region_count = 0;
        if plan.is_plain() {
            return;
        }
        for (number, bodies) in plan.regions() {
            let mark = plan.marks[bodies[0] as usize];
            if !mark.is_whole()
                && mark.level == level
                && (self.region_count < self.regions.len() || try_push(&mut self.regions, Region::default()))
            {
                self.regions[self.region_count].open(state, number, bodies, &plan.marks);
                self.region_count += 1;
            }
        }
        self.own_contacts.clear();
        for active in &work.active {
            let marks = plan.of(active.bodies);
            if marks[0].level | marks[1].level == level && !Mark::is_direct(marks, active.is_mutual) {
                append(&mut self.own_contacts, *active);
            }
        }
        self.own_joints.clear();
        for &(id, bodies) in &work.joints {
            let [a, b] = plan.of(bodies);
            if a.level | b.level == level && (a.region | b.region == 0 || !state.joints[id].is_direct()) {
                append(&mut self.own_joints, (id, bodies));
            }
        }
    }

    fn run(&mut self, state: &mut MotionStores, extra: &mut impl Constraints, tuning: &Tuning, level: u8) {
        let Self { contacts, joints, integrator, .. } = self;
        let (regions, share) = (&mut self.regions[..self.region_count], super::share(level));
        for sub_step in 0..tuning.sub_steps {
            integrator.accelerate(state.bodies);
            if sub_step == 0 {
                joints.warm_start(&mut state.bodies.velocities);
                contacts.warm_start(&mut state.bodies.velocities);
                regions.iter_mut().for_each(|region| region.warm_start(state, share));
            }
            extra.solve(state, tuning);
            joints.solve_biased(&mut state.bodies.velocities, tuning, Turn::BeforeContacts, sub_step == 0);
            contacts.solve_biased(&mut state.bodies.velocities, tuning);
            joints.solve_biased(&mut state.bodies.velocities, tuning, Turn::AfterContacts, sub_step == 0);
            regions.iter_mut().for_each(|region| region.solve_in_turn(state, share));
            integrator.advance(state.bodies, tuning);
            extra.advance(state, tuning);
            let bodies = &mut state.bodies;
            joints.relax(&mut bodies.velocities, &bodies.deltas, tuning, Turn::BeforeContacts);
            contacts.relax(&mut bodies.velocities, &bodies.deltas, tuning);
            joints.relax(&mut bodies.velocities, &bodies.deltas, tuning, Turn::AfterContacts);
        }
    }
}
