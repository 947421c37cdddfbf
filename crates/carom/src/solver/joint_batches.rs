//! Runs the joints of a step: all of them in batches of four, and the hard groups exactly on top of that.

use super::exact::Exact;
use super::joint::{JointBatch, Purpose};
use super::lanes::{COLORS, Palette, Seating};
use crate::dynamics::{Mechanism, State, Tuning};
use crate::math::{F4, Row, Vec2};

#[derive(Clone, Default)]
pub(super) struct JointBatches {
    batches: Vec<JointBatch>,
    seating: Seating,
    palette: Palette,
    colors: Vec<u8>,
    /// For each active joint, four times its batch plus its lane.
    seats: Vec<u32>,
    exact: Exact,
}

impl JointBatches {
    #[inline(never)]
    pub fn prepare(&mut self, state: &State, active: &[u32]) {
        self.batches.clear();
        if active.is_empty() {
            return;
        }
        let (joints, frames) = (&state.joints, &state.bodies.frames[..]);
        let exerting = || active.iter().copied().filter(|&id| joints[id].mechanism != Mechanism::Tether);
        self.palette.clear(&state.bodies);
        self.seating.clear();
        self.colors.clear();
        for id in exerting() {
            let color = self.palette.pick(joints[id].bodies, frames);
            self.seating.expect(color);
            self.colors.push(color as u8);
        }
        self.seating.lay_out();
        self.seats.resize(joints.all().len(), 0);
        for (id, &color) in exerting().zip(&self.colors) {
            self.seats[id as usize] = self.seating.seat(id, usize::from(color) % COLORS) as u32;
        }
        let build =
            |&[a, b, c, d]: &[u32; 4]| JointBatch::new([&joints[a], &joints[b], &joints[c], &joints[d]], frames);
        self.batches.extend(self.seating.lanes.iter().map(build));
        self.exact.prepare(state, &self.seats);
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        !self.batches.is_empty() && self.palette.holds(body)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.batches.iter().for_each(|batch| batch.warm_start(velocities));
    }

    #[inline(never)]
    pub fn pull_together(&mut self, velocities: &mut [F4], tuning: &Tuning) {
        if !self.batches.is_empty() {
            let inverse_h = 1.0 / tuning.sub_step();
            self.batches.iter_mut().for_each(|batch| batch.pull_together(velocities, inverse_h));
            self.exact.solve(&mut self.batches, velocities, inverse_h, Purpose::PullTogether);
        }
    }

    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], tuning: &Tuning) {
        if !self.batches.is_empty() {
            let inverse_h = 1.0 / tuning.sub_step();
            self.batches.iter_mut().for_each(|batch| batch.relax(velocities, deltas, inverse_h));
            self.exact.solve(&mut self.batches, velocities, inverse_h, Purpose::Relax);
            self.batches.iter_mut().for_each(JointBatch::tally);
        }
    }

    /// Whether any joint is under more tension than its bodies were readied for.
    pub fn is_overstrung(&self, tuning: &Tuning) -> bool {
        let inverse_h = 1.0 / tuning.sub_step();
        self.batches.iter().fold(F4::ZERO, |any, batch| any | batch.overstrung(inverse_h)).any()
    }

    /// Calls `visit` with each joint and the impulse that it passes on.
    pub fn tensions(&self, mut visit: impl FnMut(u32, f32)) {
        for (batch, ids) in self.batches.iter().zip(&self.seating.lanes) {
            ids.iter().zip(batch.tensions().to_array()).for_each(|(&id, tension)| visit(id, tension));
        }
    }

    /// Keeps the impulses for the next step, and lists the joints that broke.
    #[inline(never)]
    pub fn store(&self, state: &mut State, broken: &mut Vec<u32>) {
        let inverse_dt = 1.0 / state.tuning.dt;
        for (batch, ids) in self.batches.iter().zip(&self.seating.lanes) {
            for (lane, &id) in ids.iter().enumerate().take_while(|&(_, &id)| id != 0) {
                let joint = &mut state.joints[id];
                batch.store(lane, joint, inverse_dt);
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
