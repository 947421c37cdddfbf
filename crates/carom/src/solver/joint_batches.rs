//! Runs the iterated joints of a step in batches of four.

use super::MotionStores;
use super::joint::{JointBatch, Pace, by_form};
use super::lanes::{Batching, COLORS, GraphColoring, PAIR_COLORS};
use super::{Outcome, strain};
use crate::contact::ActiveJoint;
use crate::joint::{Form, Setup};
use crate::math::{F4, Row, Vec2};
use crate::store::{BitSet, append, make_room, ones};
use crate::tuning::Tuning;

/// The colour of the joints that pin a lone body to the ground. No other joint shares such a body.
const PIN_COLOR: usize = COLORS - 2;

const FORMS: usize = Form::Slide as usize + 1;

/// When in a pass a joint is solved. A lone pin is exact, so it has the last word, as the ground has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    BeforeContacts,
    AfterContacts,
}

#[derive(Clone, Default)]
pub(super) struct JointBatches {
    batches: Vec<JointBatch>,
    batching: Batching<FORMS>,
    coloring: GraphColoring,
    colors: Vec<u8>,
    /// Its sub-step over the plain one.
    share: f32,
}

impl JointBatches {
    #[inline(never)]
    pub fn prepare(&mut self, state: &MotionStores, active: &[ActiveJoint], level: u8) {
        self.share = super::share(level);
        if active.is_empty() {
            return self.batches.clear();
        }
        let (joints, frames) = (&*state.joints, &state.bodies.frames[..]);
        self.coloring.clear(state.bodies);
        self.batching.clear();
        self.colors.clear();
        for &ActiveJoint { bodies, form, is_lone_pin, .. } in active {
            let color = self.coloring.pick(bodies, false, frames);
            let color = if color >= PAIR_COLORS && is_lone_pin { PIN_COLOR } else { color };
            self.batching.expect(color, form.into());
            self.colors.push(color as u8);
        }
        self.batching.lay_out();
        for (joint, &color) in active.iter().zip(&self.colors) {
            self.batching.place(joint.id, color.into(), joint.form.into());
        }
        make_room(&mut self.batches, self.batching.lanes.len());
        self.batches.resize_with(self.batching.lanes.len(), JointBatch::default);
        for (batch, &[a, b, c, d]) in self.batches.iter_mut().zip(&self.batching.lanes) {
            batch.load([&joints[a], &joints[b], &joints[c], &joints[d]], frames, self.share, state.tuning.dt);
        }
    }

    fn of(&mut self, order: Order) -> &mut [JointBatch] {
        let pins = self.batching.batches_of(PIN_COLOR).start.min(self.batches.len());
        if order == Order::AfterContacts { &mut self.batches[pins..] } else { &mut self.batches[..pins] }
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        !self.batches.is_empty() && self.coloring.holds(body)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.batches.iter().for_each(|batch| by_form!(batch.warm_start(velocities)));
    }

    #[inline(never)]
    pub fn solve_biased(&mut self, velocities: &mut [F4], tuning: &Tuning, order: Order) {
        let pace = Pace::new(tuning);
        self.of(order).iter_mut().for_each(|batch| by_form!(batch.solve_biased(velocities, &pace)));
    }

    #[inline(never)]
    pub fn turn(&mut self, deltas: &[F4]) {
        self.batches.iter_mut().for_each(|batch| by_form!(batch.turn(deltas)));
    }

    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], tuning: &Tuning, order: Order) {
        let pace = Pace::new(tuning);
        self.of(order).iter_mut().for_each(|batch| by_form!(batch.relax(velocities, &pace)));
    }

    /// Lists a body of each joint that has opened too far, with how many times, and of each that has opened so far that its solve failed.
    #[inline(never)]
    pub fn find_gaps(&self, state: &MotionStores, opened: &mut Vec<(u32, f32)>, failed: &mut BitSet) {
        for (batch, ids) in self.batches.iter().zip(&self.batching.lanes) {
            // A hinge that passes its limit for a moment hardly shows.
            let strains = batch.strains(0.25) + batch.slack;
            // In many sub-steps a small gap is the give under a load. Closing that in each step would pump the load up.
            let least = if self.share < 0.2 { 6.0 * state.tuning.slop } else { -1.0 };
            let is_open = strains.simd_gt(batch.passing_strain) & batch.gaps().simd_gt(F4::splat(least));
            for lane in ones(0, is_open.to_bitmask().into()).map(|lane| lane as usize & 3) {
                let joint = &state.joints[ids[lane]];
                if joint.is_direct() {
                    let body = joint.bodies[state.bodies.dynamic_side(joint.bodies)];
                    let excess = strains.as_array()[lane] / joint.setup.passing_strain;
                    append(opened, (body, excess));
                    if excess > strain::FAILING || (joint.is_uneven() && excess > 2.0) {
                        failed.insert(body);
                    }
                }
            }
        }
    }

    /// Keeps the impulses for the next step, of the joints whose bodies keep this solution.
    #[inline(never)]
    pub fn store(&mut self, state: &mut MotionStores, is_kept: impl Fn([u32; 2]) -> bool, outcome: &mut Outcome) {
        let (inverse_dt, inverse_share) = (1.0 / state.tuning.dt, 1.0 / self.share);
        for (batch, ids) in self.batches.iter().zip(&self.batching.lanes) {
            // A joint gives in proportion to the square of the sub-step.
            let strains = (batch.strains(1.0) * (inverse_share * inverse_share)).to_array();
            for (lane, &id) in ids.iter().enumerate().take_while(|&(_, &id)| id != 0) {
                if is_kept(state.joints[id].bodies) {
                    batch.store(lane, &mut state.joints[id], inverse_dt, inverse_share);
                    if self.share < 1.0 {
                        keep_steady_load(&mut state.joints[id].setup, state.tuning);
                    }
                    finish_joint(state, id, strains[lane], outcome);
                }
            }
        }
    }
}

/// As for a contact. A joint's force turns within a step, so it may end at twice its mean.
#[inline(always)]
pub(super) fn keep_steady_load(setup: &mut Setup, tuning: &Tuning) {
    let Setup { held_impulses: [p, q], limit_impulse, slides, force, .. } = setup;
    let last = Vec2::new(*p, if *slides > 0.0 { *limit_impulse } else { *q }).length_squared();
    let mean = (Vec2::from(*force) * tuning.sub_step).length_squared();
    if last > 4.0 * mean {
        [p, q, limit_impulse].into_iter().for_each(|impulse| *impulse *= (mean / last).sqrt());
    }
}

/// Ends the solve for a joint whose force is known.
#[inline(always)]
pub(super) fn finish_joint(state: &mut MotionStores, id: u32, strain: f32, outcome: &mut Outcome) {
    let (joint, bodies) = (&mut state.joints[id], &mut *state.bodies);
    let [a, b] = joint.bodies.map(|body| body as usize);
    joint.setup.angle += bodies.deltas[b].angular() - bodies.deltas[a].angular();
    // On a slack rope a body is in free flight.
    let force = Vec2::from_array(joint.setup.force).length_squared();
    for body in [a, b] {
        bodies.loads[body].add((force > 0.0 || joint.setup.torque != 0.0) & bodies.frames[body].is_dynamic(), false);
    }
    if joint.is_overloaded(bodies) {
        outcome.broken.push(id);
    }
    strain::track(state, id, strain);
}
