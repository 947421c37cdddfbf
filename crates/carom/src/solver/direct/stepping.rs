//! Takes a region that is a whole island through the step, in sub-steps as short as its motion calls for.
//!
//! It is the leapfrog form of RATTLE (Andersen, 1983). Each solve stands for half of the sub-step before it and half
//! of the one after, and the last one leaves velocities that the joints and contacts allow where the bodies end. Within
//! the step the contacts are collided again, and a body that is knocked out of its box looks for new ones.

use super::contact::travel;
use super::region::{BURST, Member, Region};
use crate::body::{BodySim, DirectRecord};
use crate::contact::Status;
use crate::math::{DVec3, F4, Row, lanes, max};
use crate::solver::MotionStores;
use crate::solver::Outcome;
use crate::solver::integrate::finish_body;
use crate::solver::plan::{LAST_LEVEL, Mark};
use crate::tuning::Tuning;

/// A plain sub-step may be cut into this many.
const TICKS: u32 = 16;
/// In radians: the most that a body turns in a sub-step, if that moves an anchor or a point of contact.
const MAX_TURN: f32 = 0.15;
/// How often a sub-step is solved again because its solution brings more points near.
const MAX_RETRIES: u32 = 3;

/// Where points keep meeting and parting, as under a roller in gravel, each change costs a factorisation. Many short
/// iterated sub-steps are then far cheaper, so they take over for a second.
pub(in crate::solver) const BARRED: DirectRecord = DirectRecord { stiffness: LAST_LEVEL + 3, toil: 24, barred: 60 };

impl Region {
    /// Leaves each body's motion in `deltas` and its new velocity in `velocities`, and returns true. If the work
    /// runs out, it leaves the bodies as they were.
    #[inline(never)]
    pub fn step(&mut self, state: &mut MotionStores, marks: &[Mark], outcome: &mut Outcome) -> bool {
        let tick = state.tuning.sub_step / TICKS as f32;
        let (mut left, mut before) = (state.tuning.sub_steps * TICKS, 0);
        // A spring is set up for the plain sub-step.
        let mut stride =
            if self.links.iter().any(|link| state.joints[link.id].spring.is_some()) { TICKS } else { left };
        loop {
            let (h, will_move) = (stride as f32 * tick, left > 0);
            self.place_joints(state);
            self.place_contacts(state, if will_move { h } else { 0.0 });
            if before > 0 {
                self.close(state, !will_move, h);
            }
            let (mut retries, mut share) = (0, 0.0);
            while retries <= MAX_RETRIES && self.system.budget >= 0 {
                let wanted = if will_move { self.shorten(state, stride, tick) } else { stride };
                let h = wanted as f32 * tick;
                let is_changed = (core::mem::replace(&mut stride, wanted) != wanted)
                    | (will_move && (self.look_around(state, h, marks, outcome) | self.place_contacts(state, h)));
                if retries > 0 && !is_changed {
                    break;
                }
                share = (before + stride.min(left)) as f32 / (2 * TICKS) as f32;
                for member in &mut self.members {
                    let sim = &state.bodies.sims[member.slot as usize];
                    member.free = accelerate(sim, member.before, share, state.tuning);
                }
                self.solve(state, share.into(), h, will_move);
                retries += 1;
            }
            if self.system.budget < 0 {
                for &Member { slot, start, .. } in &self.members {
                    (state.bodies.velocities[slot as usize], state.bodies.deltas[slot as usize]) = (start, F4::ZERO);
                    state.bodies.sims[slot as usize].record = BARRED;
                }
                return false;
            }
            self.commit(state, share.into());
            if !will_move {
                break;
            }
            let h = stride as f32 * tick;
            for slot in self.bodies().map(|slot| slot as usize) {
                state.bodies.deltas[slot] += state.bodies.sims[slot].limited(state.bodies.velocities[slot]) * h;
            }
            self.follow(state, h);
            (left, before) = (left - stride, stride);
        }
        self.store(state, outcome);
        let steps = (2 * TICKS * state.tuning.sub_steps) as f32 / before as f32;
        let toil = self.bodies().map(|slot| state.bodies.sims[slot as usize].record.toil).max().unwrap_or(0);
        let toil = (7 * isize::from(toil) + 32 * BURST - 32 * self.system.budget / self.allowance) / 8;
        let record =
            if toil > 32 { BARRED } else { DirectRecord { stiffness: LAST_LEVEL + 3, toil: toil as u8, barred: 0 } };
        for member in &self.members {
            state.bodies.sims[member.slot as usize].record = record;
            let last = (state.bodies.velocities[member.slot as usize] - member.before) * steps;
            finish_body(state, member.slot, member.start, last, outcome);
        }
        true
    }

    /// The ticks in a sub-step that is short enough for the present velocities, if `stride` is not.
    fn shorten(&self, state: &MotionStores, mut stride: u32, tick: f32) -> u32 {
        let (bodies, h) = (&*state.bodies, stride as f32 * tick);
        let motion = |body: u32| bodies.velocities[body as usize] * h;
        // An island that is all but still takes the step in one.
        let is_still = |body: u32| {
            let [x, y, turn, _] = motion(body).abs().to_array();
            x + y + turn * bodies.sims[body as usize].extent < 0.1 * state.tuning.slop
        };
        if stride > TICKS {
            return if self.bodies().all(is_still) { stride } else { self.shorten(state, TICKS, tick) };
        }
        // How many times too far something goes.
        let mut haste = 0.0;
        for link in &self.links {
            let joint = &state.joints[link.id];
            let (motions, is_radial) = (joint.bodies.map(motion), joint.setup.radial > 0.0);
            let mut turn = 0.0;
            for side in (0..2).filter(|&side| link.frame.arms[side].length() as f32 > state.tuning.slop) {
                turn = max(turn, motions[side].angular().abs());
            }
            if is_radial && joint.setup.limit_impulse + joint.setup.motor_impulse != 0.0 {
                turn = max(turn, (motions[1] - motions[0]).linear().length() / link.frame.position.x as f32);
            }
            haste = max(haste, turn / MAX_TURN);
        }
        for each in self.coupled.iter().filter(|each| each.coupling.is_one_sided) {
            for (body, stop) in each.coupling.bodies.into_iter().zip(&each.coupling.rows()[1..]) {
                let across = motion(body).linear().perp_dot(stop.jacobians.iter().sum::<DVec3>().truncate().as_vec2());
                let swing = across.abs() / (max(stop.value as f32, 0.0) + 10.0 * state.tuning.slop);
                haste = max(haste, max(swing, motion(body).angular().abs()) / MAX_TURN);
            }
        }
        for contact in self.touches.iter().filter(|touch| touch.is_followed()).map(|touch| &touch.contact) {
            let motions = contact.bodies.map(motion);
            let travel = travel(contact, &bodies.frames, motions);
            if contact.gap < travel && travel > state.tuning.slop {
                haste = max(haste, 0.5 * travel / contact.safe_depth(state.bodies, state.colliders, state.tuning));
                for side in (0..2).filter(|&side| bodies.frames[contact.bodies[side] as usize].max_extent > 0.0) {
                    haste = max(haste, motions[side].angular().abs() / MAX_TURN);
                }
            }
        }
        // A large island gets fewer, since each costs more.
        let least = (self.touches.iter().filter(|touch| touch.is_coupled).count() / 32).max(1);
        while stride as usize > least && haste > 1.0 {
            (stride, haste) = (stride / 2, 0.5 * haste);
        }
        stride
    }

    /// Grows the boxes that bodies would leave within `h` seconds, and takes the contacts that come of it. Returns
    /// whether there are any.
    fn look_around(&mut self, state: &mut MotionStores, h: f32, marks: &[Mark], outcome: &mut Outcome) -> bool {
        let (known, mut has_grown) = (self.touches.len(), false);
        for slot in self.bodies() {
            let (bodies, index) = (&*state.bodies, slot as usize);
            let (offset, velocity, max_extent) =
                (bodies.deltas[index], bodies.velocities[index], bodies.frames[index].max_extent);
            if !bodies.sims[index].box_margin.allows(offset + velocity * h, max_extent)
                && state.cover(slot, offset, velocity * h, velocity * (state.tuning.dt - self.time))
            {
                has_grown = true;
                crate::memory::try_push(&mut outcome.knocked, slot);
            }
        }
        if has_grown {
            state.find_pairs(&mut outcome.pairs);
            for index in 0..self.members.len() {
                let mut edges = state.contacts.edges(self.members[index].slot);
                // New contacts are at the head of a list.
                while let Some((id, side)) =
                    edges.next(state.contacts).filter(|&(id, _)| state.contacts[id].status.contains(Status::NEW))
                {
                    if !self.touches.iter().rev().any(|touch| touch.id == id) {
                        self.take_contact(state, id, side, marks);
                    }
                }
            }
        }
        self.touches.len() > known
    }
}

/// A velocity after `share` of a plain sub-step under forces and damping.
fn accelerate(sim: &BodySim, velocity: F4, share: f32, tuning: &Tuning) -> F4 {
    let decay = if share == 1.0 || sim.decay.simd_eq(F4::ONE).all() {
        sim.decay
    } else {
        F4::from_array(sim.decay.to_array().map(|decay| libm::expf(share * libm::logf(decay))))
    };
    // An island that is still takes longer sub-steps, and its forces must balance in those as in the plain one.
    velocity * decay + sim.acceleration() * (lanes::max(decay, sim.decay) + 1.0) * (0.5 * share * tuning.sub_step)
}
