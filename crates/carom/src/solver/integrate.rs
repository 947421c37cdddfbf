//! Gravity, forces, damping and motion.

use super::MotionStores;
use super::Outcome;
use super::plan::{Mark, Plan};
use crate::body::{Bodies, BodySim, Load};
use crate::math::{F4, Row, lanes};
use crate::memory::try_push;
use crate::store::{append, lengthen};
use crate::tuning::Tuning;

/// A body that the solver carries through the sub-steps.
#[derive(Clone, Copy)]
struct IntegratedBody {
    /// The velocity that forces add in a sub-step.
    gain: F4,
    decay: F4,
    /// The velocity after forces and before constraints, in the last sub-step.
    unconstrained: F4,
    /// The velocity as the sub-step began.
    before: F4,
    /// The square of the most that its velocity can change in a sub-step without a blow, in every lane.
    gentle: F4,
    slot: u32,
}

#[derive(Clone, Default)]
pub(super) struct Integrator {
    /// In order of slot.
    list: Vec<IntegratedBody>,
    /// Those with a speed limit of their own.
    limited: Vec<u32>,
    /// The places in the list of those whose islands have more sub-steps, or have just had.
    stiff: Vec<u32>,
}

impl Integrator {
    /// Lists the bodies that are held or kinematic, and flies the others through the whole step at once. Those that are
    /// marked for the direct solver or for more sub-steps are left for later.
    #[inline(never)]
    pub fn prepare(
        &mut self,
        state: &mut MotionStores,
        is_held: impl Fn(u32) -> bool,
        marks: Option<&Vec<Mark>>,
        outcome: &mut Outcome,
    ) {
        let MotionStores { bodies, joints, tuning, .. } = state;
        let tuning = &{ **tuning };
        let Bodies { awake, moved, sims, frames, velocities, deltas, loads, .. } = bodies;
        moved.words.copy_from_slice(&awake.words);
        self.list.clear();
        self.limited.clear();
        self.stiff.clear();
        lengthen(&mut outcome.spins.starts, sims.len(), F4::ZERO);
        let (sims, frames, velocities, deltas, loads) =
            (&sims[..], &frames[..], &mut velocities[..], &mut deltas[..], &mut loads[..]);
        // Boxes have room for what this acceleration does in a step.
        let least = 0.5 * tuning.margin / (tuning.dt * tuning.dt);
        awake.for_each(|slot| {
            let index = slot as usize;
            let (sim, start, mark) = (&sims[index], velocities[index], marks.map_or(Mark::default(), |all| all[index]));
            (loads[index], outcome.spins.starts[index]) = (Load::NONE, start);
            if mark.is_whole() || mark.level > 0 {
                return;
            }
            if is_held(slot) || !frames[index].is_dynamic() {
                let gain = sub_step_gain(sim.acceleration(), sim.decay, tuning);
                self.add(slot, start, [gain, sim.decay], joints.count(slot) > 0, sim, tuning);
            } else {
                (velocities[index], deltas[index]) = fly(sim, start, tuning);
                if sim.is_forced() | (sim.steady.linear().length_squared() > least * least) {
                    append(&mut outcome.diverted, slot);
                }
            }
        });
    }

    /// Lists the bodies whose sub-steps are doubled `level` times, and takes the kinematic ones through the step again.
    #[inline(never)]
    pub fn prepare_level(&mut self, state: &mut MotionStores, plan: &Plan, level: u8, tuning: &Tuning) {
        let bodies = &mut *state.bodies;
        self.list.clear();
        self.limited.clear();
        self.stiff.clear();
        bodies.moved.for_each(|slot| {
            let (index, sim) = (slot as usize, &bodies.sims[slot as usize]);
            if plan.marks[index].level == level || !bodies.frames[index].is_dynamic() {
                let decay = (0..level).fold(sim.decay, |decay, _| decay.sqrt());
                let gain = sub_step_gain(sim.acceleration(), decay, tuning);
                bodies.deltas[index] = F4::ZERO;
                self.add(slot, bodies.velocities[index], [gain, decay], state.joints.count(slot) > 0, sim, tuning);
            }
        });
    }

    #[inline(always)]
    fn add(&mut self, slot: u32, start: F4, [gain, decay]: [F4; 2], is_jointed: bool, sim: &BodySim, tuning: &Tuning) {
        if sim.record.stiffness > 1 {
            append(&mut self.stiff, self.list.len() as u32);
        }
        // A joint's force is not steady, and the mean would pump energy into a pendulum.
        let gentle = square_speed(gain) * [1.01, 0.0][usize::from(is_jointed)];
        append(&mut self.list, IntegratedBody { before: start, gentle, gain, decay, unconstrained: start, slot });
        if sim.max_speed < tuning.max_speed {
            self.limited.push(slot);
        }
    }

    /// Applies forces, and warm starts without a sweep over the constraints: their Jacobians hold for the whole
    /// step, so applying their impulses again is adding again what they did to each body in the last sub-step.
    #[inline(never)]
    pub fn accelerate(&mut self, bodies: &mut Bodies) {
        let velocities = &mut bodies.velocities[..];
        for integrated in &mut self.list {
            let velocity = &mut velocities[integrated.slot as usize];
            integrated.before = *velocity;
            let reaction = *velocity - integrated.unconstrained;
            integrated.unconstrained = *velocity * integrated.decay + integrated.gain;
            *velocity = integrated.unconstrained + reaction;
        }
    }

    /// Of the bodies that have had a stiff solve, lists those that the warm start has given more than this speed, each with
    /// its momentum from that in a plain sub-step. The present one is `share` of that.
    pub fn find_thrown(&self, bodies: &Bodies, speed: f32, share: f32, thrown: &mut Vec<(u32, f32)>) {
        for &IntegratedBody { slot, unconstrained, .. } in self.stiff.iter().map(|&place| &self.list[place as usize]) {
            let square = (bodies.velocities[slot as usize] - unconstrained).linear().length_squared();
            if square > speed * speed {
                try_push(thrown, (slot, square.sqrt() / (share * bodies.frames[slot as usize].inverse_mass)));
            }
        }
    }

    /// Takes back the first sub-step's changes in velocity.
    pub fn restart(&mut self, bodies: &mut Bodies) {
        for integrated in &mut self.list {
            (bodies.velocities[integrated.slot as usize], integrated.unconstrained) =
                (integrated.before, integrated.before);
        }
    }

    #[inline(never)]
    pub fn advance(&self, bodies: &mut Bodies, tuning: &Tuning) {
        let h = tuning.sub_step;
        for &slot in &self.limited {
            let velocity = bodies.velocities[slot as usize];
            bodies.deltas[slot as usize] += (bodies.sims[slot as usize].limited(velocity) - velocity) * h;
        }
        for integrated in &self.list {
            let velocity = bodies.velocities[integrated.slot as usize];
            // Under a steady force a body moves at its mean velocity, or it would lose energy on every slope.
            let change = velocity - integrated.before;
            let lag = F4::HALF & square_speed(change).simd_lt(integrated.gentle);
            bodies.deltas[integrated.slot as usize] += (velocity - change * lag) * h;
        }
    }

    /// Ends the solve for the bodies that keep this solution, and puts the others back as the step found them.
    #[inline(never)]
    pub fn finish(
        &self,
        state: &mut MotionStores,
        tuning: &Tuning,
        is_kept: impl Fn(u32) -> bool,
        outcome: &mut Outcome,
    ) {
        let tuning = *tuning;
        for &IntegratedBody { slot, before, .. } in &self.list {
            let start = outcome.spins.starts[slot as usize];
            if is_kept(slot) {
                let last = (state.bodies.velocities[slot as usize] - before) * tuning.sub_steps as f32;
                finish_body(state, slot, start, last, outcome);
            } else {
                (state.bodies.velocities[slot as usize], state.bodies.deltas[slot as usize]) = (start, F4::ZERO);
            }
        }
    }
}

/// Ends the solve for a body whose velocity was `start`, and was changing by `last` in a step as the solve ended.
#[inline(always)]
pub(super) fn finish_body(state: &mut MotionStores, slot: u32, start: F4, last: F4, outcome: &mut Outcome) {
    let (bodies, index) = (&mut *state.bodies, slot as usize);
    let (sim, whole) = (&bodies.sims[index], bodies.velocities[index] - start);
    if !bodies.loads[index].any() {
        // It was in free flight after all, and gets the exact path.
        (bodies.velocities[index], bodies.deltas[index]) = fly(sim, start, state.tuning);
    } else if bodies.loads[index].is_buried() {
        bodies.gains[index] = F4::ZERO;
    } else {
        // A landing is in the whole step's change but seldom in the last sub-step's, or the other way round. So the
        // steady gain is whichever is nearer to zero.
        bodies.gains[index] = lanes::max(lanes::min(whole, last), lanes::min(lanes::max(whole, last), F4::ZERO));
    }
    let length = |motion: F4| {
        let [x, y, turn, _] = motion.abs().to_array();
        x + y + turn * bodies.frames[index].max_extent
    };
    if length(bodies.deltas[index]) > 0.5 * sim.inner_radius {
        let is_knocked = length(bodies.deltas[index] - start * state.tuning.dt) > sim.inner_radius;
        try_push(if is_knocked { &mut outcome.knocked } else { &mut outcome.diverted }, slot);
        if length(whole * state.tuning.dt) > 0.1 * sim.extent {
            try_push(&mut outcome.spins.jolted, slot);
        }
    }
}

/// Of a row's linear part, in every lane.
#[inline(always)]
fn square_speed(row: F4) -> F4 {
    let [x, y, ..] = (row * row).to_array();
    F4::splat(x) + F4::splat(y)
}

/// On average, what is gained in a sub-step has been damped for half of it.
#[inline(always)]
fn sub_step_gain(acceleration: F4, decay: F4, tuning: &Tuning) -> F4 {
    acceleration * (decay + 1.0) * (0.5 * tuning.sub_step)
}

/// The velocity after a step of free flight, and the motion in it.
///
/// Under gravity alone the path is a true parabola. With an applied force the step is symplectic Euler, because
/// a force that is held for a whole step would otherwise pump energy into every spring and orbit.
#[inline(always)]
pub(super) fn fly(sim: &BodySim, start: F4, tuning: &Tuning) -> (F4, F4) {
    let end = sim.limited(if sim.decay.simd_eq(F4::ONE).all() {
        start + sim.acceleration() * tuning.dt
    } else {
        let gain = sub_step_gain(sim.acceleration(), sim.decay, tuning);
        let end = (0..tuning.sub_steps).fold(start, |velocity, _| velocity * sim.decay + gain);
        // Denormal numbers are slow, and a decay would end in them.
        end & end.abs().simd_gt(F4::splat(1e-15))
    });
    let mean = if sim.is_forced() { end } else { (sim.limited(start) + end) * 0.5 };
    (end, mean * tuning.dt)
}
