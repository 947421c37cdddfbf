//! What an impact does to the contacts that its bodies rest on.
//!
//! The solver has already let each support push until the end of the step. One that a body now leaves takes back what
//! it had yet to give, or it would do work on the body in every impact, and a rocking one would never stop.

use super::{Impact, JacobianRow, MAX_PASSES, Member, Touch, dot};
use crate::ccd::paths::Paths;
use crate::math::{F4, Row, Vec2, clamp, inverse, lanes, min};
use crate::solver::MotionStores;

/// A contact that the solver loaded.
#[derive(Clone, Copy)]
pub(super) struct Support {
    contact: u32,
    /// Its points and its friction, each with the impulse that it has yet to give.
    rows: [(JacobianRow, f32); 3],
}

impl Impact {
    /// Lists the loaded contacts of the bodies whose gain in velocity is known, which those in a pile or on joints
    /// lack.
    fn gather_supports(&mut self, paths: &Paths, state: &MotionStores, time: f32) {
        let is_known = |body: u32| {
            let (bodies, load) = (&*state.bodies, state.bodies.loads[body as usize]);
            let is_plain = load.any() && !load.is_buried() && state.joints.count(body) == 0 && !paths.is_wedged(body);
            !bodies.frames[body as usize].is_dynamic() || (is_plain && bodies.moved.contains(body))
        };
        self.supports.clear();
        let mut index = 0;
        while let Some(&Member { body, is_dynamic, .. }) = self.members.get(index) {
            let mut edges = state.contacts.edges(body);
            while is_dynamic
                && is_known(body)
                && let Some((id, side)) = edges.next(state.contacts)
            {
                let (contact, constraint) = (&state.contacts[id], &state.contacts[id].constraint);
                let is_new =
                    self.members[..index].iter().all(|done| !done.is_dynamic || done.body != contact.bodies[1 - side]);
                if constraint.load() > 0.0 && is_new && is_known(contact.bodies[1 - side]) && !contact.is_exiting() {
                    let members = contact.bodies.map(|body| self.member(paths, state, body, time));
                    let row = |direction: Vec2, [a, b]: [f32; 2], impulse: f32| {
                        let row =
                            JacobianRow::new(&self.members, members, [-F4::row(direction, a), F4::row(direction, b)]);
                        (row, impulse * (1.0 - time))
                    };
                    // A landing in the last sub-step is no steady load.
                    let sub_steps = min(state.tuning.sub_steps as f32, contact.impulse / constraint.load());
                    let [first, second] = constraint
                        .points
                        .map(|point| row(constraint.normal(), point.levers, point.impulse * sub_steps));
                    let friction = row(
                        constraint.normal().perp(),
                        constraint.tangent_levers,
                        constraint.friction_impulse * sub_steps,
                    );
                    self.supports.push(Support { contact: id, rows: [first, second, friction] });
                }
            }
            index += 1;
        }
    }

    /// Solves the supports again for the velocities at the end of the step, with the right to give less and no more.
    pub(super) fn release_supports(&mut self, paths: &Paths, state: &mut MotionStores, time: f32) {
        self.gather_supports(paths, state, time);
        if self.supports.is_empty() {
            return;
        }
        for member in &mut self.members {
            member.release = member.velocity;
            member.velocity += Paths::gain(state, member.body, &paths.path(state, member.body)) * (1.0 - time);
        }
        for _ in 0..MAX_PASSES / 4 {
            for Support { contact, rows: [first, second, (friction, grip)] } in &mut self.supports {
                let (constraint, mut load) = (&state.contacts[*contact].constraint, 0.0);
                for (row, left) in [first, second] {
                    row.solve(&mut self.members, 0.0, [-*left, 0.0]);
                    load += constraint.friction * (*left + row.impulse);
                }
                friction.solve(&mut self.members, constraint.surface_speed, [-load - *grip, load - *grip]);
            }
        }
        for member in &mut self.members {
            (member.velocity, member.release) = (member.release, F4::ZERO);
        }
        for Support { contact, rows } in &self.supports {
            for (row, left) in rows {
                // It is taken back at the support's full strength until it is all done.
                let duration = min((row.impulse * inverse(left.abs())).abs(), 1.0);
                for (&member, jacobian) in row.members.iter().zip(row.jacobians) {
                    let change = jacobian * self.members[member].inverse_masses * row.impulse;
                    self.members[member].release += change;
                    self.members[member].rate += change * ((1.0 - 0.5 * duration) * state.tuning.dt);
                }
            }
            let constraint = &mut state.contacts[*contact].constraint;
            let [first, second] = &mut constraint.points;
            for (impulse, (row, left)) in
                [&mut first.impulse, &mut second.impulse, &mut constraint.friction_impulse].into_iter().zip(rows)
            {
                *impulse *= if *left == 0.0 { 1.0 } else { clamp(1.0 + row.impulse / left, 0.0, 1.0) };
            }
        }
    }

    /// The greatest share of a bounce that leaves its bodies with no more energy at the end of the step, height
    /// included. What supports give is known only to first order, and the rest would keep a small elastic body rocking.
    pub(super) fn passive_share(&self, state: &MotionStores, time: f32, restitution: f32) -> f32 {
        let is_belt = |touch: &Touch| state.contacts[touch.contact].constraint.surface_speed != 0.0;
        let mut is_powered = restitution > 1.0 || self.touches.iter().any(is_belt);
        // The energy that a share `s` adds is `linear·s + square·s²`.
        let (mut linear, mut square) = (0.0, 0.0);
        for member in &self.members {
            let (sim, end) = (&state.bodies.sims[member.body as usize], state.bodies.velocities[member.body as usize]);
            let (change, masses) =
                (member.velocity - member.before + member.release, lanes::inverse(member.inverse_masses));
            let work = dot(masses * sim.acceleration(), member.rate) * (1.0 - time);
            (linear, square) = (linear + dot(masses * end, change) - work, square + 0.5 * dot(masses * change, change));
            is_powered |= sim.driven || (!member.is_dynamic && end.simd_ne(F4::ZERO).any());
        }
        if is_powered || square == 0.0 {
            1.0
        } else {
            clamp(-linear / square, 1.0 / (1.0 + min(restitution, 0.5)), 1.0)
        }
    }
}
