//! Runs the joints of a step: all of them in batches of four, and the hard groups directly on top of that.

use super::SolverStores;
use super::direct::DirectSolver;
use super::joint::{JointBatch, Purpose};
use super::lanes::{Batching, COLORS, GraphColoring};
use crate::math::{F4, Row, Vec2};
use crate::store::make_room;
use crate::tuning::Tuning;

#[derive(Clone, Default)]
pub(super) struct JointBatches {
    batches: Vec<JointBatch>,
    batching: Batching,
    coloring: GraphColoring,
    colors: Vec<u8>,
    /// For each active joint, four times its batch plus its lane.
    batch_slots: Vec<u32>,
    direct: DirectSolver,
}

impl JointBatches {
    /// `touches` tells whether an awake body has a contact in the solver.
    #[inline(never)]
    pub fn prepare(&mut self, state: &SolverStores, active: &[(u32, [u32; 2])], touches: &dyn Fn(u32) -> bool) {
        self.direct.clear();
        if active.is_empty() {
            return self.batches.clear();
        }
        let (joints, frames) = (&state.joints, &state.bodies.frames[..]);
        self.coloring.clear(state.bodies);
        self.batching.clear();
        self.colors.clear();
        for &(_, bodies) in active {
            let color = self.coloring.pick(bodies, false, frames);
            self.batching.expect(color);
            self.colors.push(color as u8);
        }
        self.batching.lay_out();
        self.batch_slots.resize(joints.all().len(), 0);
        for (&(id, _), &color) in active.iter().zip(&self.colors) {
            self.batch_slots[id as usize] = self.batching.place(id, usize::from(color) % COLORS) as u32;
        }
        make_room(&mut self.batches, self.batching.lanes.len());
        self.batches.resize_with(self.batching.lanes.len(), JointBatch::default);
        for (batch, &[a, b, c, d]) in self.batches.iter_mut().zip(&self.batching.lanes) {
            batch.load([&joints[a], &joints[b], &joints[c], &joints[d]], frames);
        }
        self.direct.prepare(state, &self.batch_slots, touches);
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        !self.batches.is_empty() && self.coloring.holds(body)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.batches.iter().for_each(|batch| batch.warm_start(velocities));
    }

    /// Unless this is the `first` sub-step, it also tallies the one before.
    #[inline(never)]
    pub fn solve_biased(&mut self, velocities: &mut [F4], tuning: &Tuning, first: bool) {
        #[inline(always)]
        fn pull<const HINGES: bool>(batch: &mut JointBatch, velocities: &mut [F4], inverse_h: f32, first: bool) {
            if !first {
                batch.tally::<HINGES>();
            }
            batch.solve_biased::<HINGES>(velocities, inverse_h);
        }
        let inverse_h = 1.0 / tuning.sub_step();
        for batch in &mut self.batches {
            if batch.only_hinges {
                pull::<true>(batch, velocities, inverse_h, first);
            } else {
                pull::<false>(batch, velocities, inverse_h, first);
            }
        }
        self.direct.solve(&mut self.batches, velocities, inverse_h, Purpose::Biased);
    }

    /// Returns whether any joint was under more tension than its bodies were readied for.
    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], tuning: &Tuning) -> bool {
        let (inverse_h, mut overstrung) = (1.0 / tuning.sub_step(), F4::ZERO);
        for batch in &mut self.batches {
            overstrung |= if batch.only_hinges {
                batch.relax::<true>(velocities, deltas, inverse_h)
            } else {
                batch.relax::<false>(velocities, deltas, inverse_h)
            };
        }
        self.direct.solve(&mut self.batches, velocities, inverse_h, Purpose::Relax);
        overstrung.any()
    }

    /// Calls `visit` with each joint and the impulse that it passes on.
    pub fn tensions(&self, mut visit: impl FnMut(u32, f32)) {
        for (batch, ids) in self.batches.iter().zip(&self.batching.lanes) {
            ids.iter().zip(batch.tensions().to_array()).for_each(|(&id, tension)| visit(id, tension));
        }
    }

    /// Keeps the impulses for the next step, and lists the joints that broke.
    #[inline(never)]
    pub fn store(&mut self, state: &mut SolverStores, broken: &mut Vec<u32>) {
        let (inverse_dt, inverse_h) = (1.0 / state.tuning.dt, 1.0 / state.tuning.sub_step());
        for (batch, ids) in self.batches.iter_mut().zip(&self.batching.lanes) {
            batch.tally::<false>();
            for (lane, &id) in ids.iter().enumerate().take_while(|&(_, &id)| id != 0) {
                let joint = &mut state.joints[id];
                batch.store(lane, joint, inverse_dt, inverse_h);
                let [a, b] = joint.bodies.map(|body| body as usize);
                joint.setup.angle += state.bodies.deltas[b].angular() - state.bodies.deltas[a].angular();
                // On a slack rope a body is in free flight.
                let force = Vec2::from_array(joint.setup.force).length_squared();
                for body in [a, b] {
                    state.bodies.loads[body].add(force > 0.0 || joint.setup.torque != 0.0, false);
                }
                if force > joint.break_force * joint.break_force {
                    broken.push(id);
                }
            }
        }
    }
}
