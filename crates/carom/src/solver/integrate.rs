//! Gravity, forces, damping and motion.

use super::SolverStores;
use crate::body::{Bodies, BodySim, Load};
use crate::math::{F4, Row, Vec2, lanes};
use crate::store::append;
use crate::tuning::Tuning;

/// A body that the solver carries through the sub-steps.
#[derive(Clone, Copy)]
struct IntegratedBody {
    /// The velocity that forces add in a sub-step.
    gain: F4,
    decay: F4,
    /// The velocity after forces and before constraints, in the last sub-step.
    unconstrained: F4,
    /// The velocity as the step began, and as the sub-step did.
    start: F4,
    before: F4,
    /// The square of the most that its velocity can change in a sub-step without a blow.
    gentle: f32,
    slot: u32,
}

#[derive(Clone, Default)]
pub(super) struct Integrator {
    list: Vec<IntegratedBody>,
    /// Those with a speed limit of their own.
    limited: Vec<u32>,
    /// The bodies that may leave the boxes that their velocity was given.
    pub diverted: Vec<u32>,
}

impl Integrator {
    /// Lists the bodies that are constrained or kinematic, and flies the others through the whole step at once.
    #[inline(never)]
    pub fn prepare(&mut self, state: &mut SolverStores, is_constrained: impl Fn(u32) -> bool) {
        let SolverStores { bodies, joints, tuning, .. } = state;
        let gravity = &tuning.gravity;
        let Bodies { awake, moved, sims, frames, velocities, deltas, loads, loans, .. } = bodies;
        moved.words.copy_from_slice(&awake.words);
        self.list.clear();
        self.limited.clear();
        self.diverted.clear();
        // Boxes have room for what this many times gravity does in a step.
        let least_scale = 0.5 * tuning.margin / (gravity.length() * tuning.dt * tuning.dt);
        awake.for_each(|slot| {
            let index = slot as usize;
            let (sim, start) = (&sims[index], velocities[index]);
            loads[index] = Load::NONE;
            let is_carried = is_constrained(slot) || !frames[index].is_dynamic();
            if is_carried | sim.is_forced() | (sim.gravity_scale.abs() > least_scale) {
                append(&mut self.diverted, slot);
            }
            if is_carried {
                let gain = sub_step_gain(sim, *gravity, tuning) / loans[index].mass;
                // A joint's force is not steady, and the mean would pump energy into a pendulum.
                let gentle = if joints.count(slot) == 0 { 1.01 * gain.linear().length_squared() } else { 0.0 };
                append(
                    &mut self.list,
                    IntegratedBody {
                        before: start,
                        gentle,
                        gain,
                        decay: sim.decay * F4::row(Vec2::ONE, loans[index].decay()),
                        unconstrained: start,
                        start,
                        slot,
                    },
                );
                if sim.max_speed < tuning.max_speed {
                    self.limited.push(slot);
                }
            } else {
                (velocities[index], deltas[index]) = fly(sim, start, *gravity, tuning);
            }
        });
    }

    /// Puts the bodies back as the step found them.
    pub fn rewind(&self, bodies: &mut Bodies) {
        for integrated in &self.list {
            (bodies.velocities[integrated.slot as usize], bodies.deltas[integrated.slot as usize]) =
                (integrated.start, F4::ZERO);
        }
    }

    /// Begins again from the bodies' present velocities.
    pub fn restart(&mut self, bodies: &Bodies) {
        for integrated in &mut self.list {
            (integrated.start, integrated.unconstrained) =
                (bodies.velocities[integrated.slot as usize], bodies.velocities[integrated.slot as usize]);
        }
    }

    /// Applies forces, and warm starts without a sweep over the constraints: their Jacobians hold for the whole
    /// step, so applying their impulses again is adding again what they did to each body in the last sub-step.
    pub fn accelerate(&mut self, bodies: &mut Bodies) {
        for integrated in &mut self.list {
            let velocity = &mut bodies.velocities[integrated.slot as usize];
            integrated.before = *velocity;
            let reaction = *velocity - integrated.unconstrained;
            integrated.unconstrained = *velocity * integrated.decay + integrated.gain;
            *velocity = integrated.unconstrained + reaction;
        }
    }

    pub fn advance(&self, bodies: &mut Bodies, tuning: &Tuning) {
        let h = tuning.sub_step();
        for &slot in &self.limited {
            let velocity = bodies.velocities[slot as usize];
            bodies.deltas[slot as usize] += (bodies.sims[slot as usize].limited(velocity) - velocity) * h;
        }
        for integrated in &self.list {
            let velocity = bodies.velocities[integrated.slot as usize];
            // Under a steady force a body moves at its mean velocity, or it would lose energy on every slope.
            let change = velocity - integrated.before;
            let lag = if change.linear().length_squared() < integrated.gentle { 0.5 } else { 0.0 };
            bodies.deltas[integrated.slot as usize] += (velocity - change * lag) * h;
        }
    }

    /// A body that nothing pushed was in free flight after all, and gets the exact path.
    pub fn finish(&self, state: &mut SolverStores) {
        let bodies = &mut state.bodies;
        for integrated in &self.list {
            let index = integrated.slot as usize;
            if !bodies.loads[index].any() {
                (bodies.velocities[index], bodies.deltas[index]) =
                    fly(&bodies.sims[index], integrated.start, state.tuning.gravity, state.tuning);
            } else if bodies.loads[index].is_buried() {
                bodies.gains[index] = F4::ZERO;
            } else {
                // A landing is in the whole step's change but seldom in the last sub-step's, or the other way round. So
                // the steady gain is whichever is nearer to zero.
                let end = bodies.velocities[index];
                let (whole, last) = (end - integrated.start, (end - integrated.before) * state.tuning.sub_steps as f32);
                let gain = lanes::max(lanes::min(whole, last), lanes::min(lanes::max(whole, last), F4::ZERO));
                bodies.gains[index] = gain;
            }
        }
    }
}

/// On average, what is gained in a sub-step has been damped for half of it.
#[inline(always)]
fn sub_step_gain(sim: &BodySim, gravity: Vec2, tuning: &Tuning) -> F4 {
    sim.acceleration(gravity) * (sim.decay + 1.0) * (0.5 * tuning.sub_step())
}

/// The velocity after a step of free flight, and the motion in it.
///
/// Under gravity alone the path is a true parabola. With an applied force the step is symplectic Euler, because
/// a force that is held for a whole step would otherwise pump energy into every spring and orbit.
#[inline(always)]
fn fly(sim: &BodySim, start: F4, gravity: Vec2, tuning: &Tuning) -> (F4, F4) {
    let end = sim.limited(if sim.decay.simd_eq(F4::ONE).all() {
        start + sim.acceleration(gravity) * tuning.dt
    } else {
        let gain = sub_step_gain(sim, gravity, tuning);
        let end = (0..tuning.sub_steps).fold(start, |velocity, _| velocity * sim.decay + gain);
        // Denormal numbers are slow, and a decay would end in them.
        end & end.abs().simd_gt(F4::splat(1e-15))
    });
    let mean = if sim.is_forced() { end } else { (sim.limited(start) + end) * 0.5 };
    (end, mean * tuning.dt)
}
