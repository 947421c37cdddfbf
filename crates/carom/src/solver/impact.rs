//! Resolves one impact, at one instant.
//!
//! Along with the pair that strikes, it takes the contacts that must give way in the same instant: other strikes
//! of the same bodies, such as on the next tile, and resting contacts too dead or too loaded to bounce, such as
//! the floor under a plank. Joints take part too. A bouncy neighbour is left out and gets an impact of its own, which is how a blow
//! travels down a row of balls.
//!
//! First the normals are solved until nothing approaches. Then that whole change is scaled by `1 + e` (Poisson's
//! rule), which keeps energy exactly at `e = 1`. Friction comes last, and can only take energy away.

use super::continuous::{Continuous, least_impact_speed};
use super::joint::{JointBatch, Purpose};
use crate::dynamics::{Change, Flags, Mechanism, State};
use crate::geometry::Manifold;
use crate::math::lanes::gather;
use crate::math::{F4, Row, Vec2, clamp, inverse, max, min};

/// Beyond this many contacts, the rest of a pile feels the blow in the next step.
const MAX_CONTACTS: usize = 10;
const MAX_JOINTS: usize = 10;
/// How far a blow may move a jointed body within the step: in radians, plus lengths of the body.
const MAX_STRAIN: f32 = 0.4;
const MAX_PASSES: usize = 24;

#[derive(Clone, Copy)]
struct Member {
    body: u32,
    /// Inverse mass, twice, and inverse inertia.
    yielding: F4,
    before: F4,
    velocity: F4,
    /// The change in its path's rate.
    rate: F4,
    /// False also for a body that is wedged.
    is_dynamic: bool,
}

/// One constraint: the bodies must not close along `jacobians`, or must not slip.
#[derive(Clone, Copy)]
struct Line {
    members: [usize; 2],
    jacobians: [F4; 2],
    mass: f32,
    impulse: f32,
    least: f32,
}

#[derive(Clone, Copy)]
struct Touch {
    contact: u32,
    manifold: Manifold,
    normals: [Line; 2],
    friction: Line,
    /// The speed of approach before the impact.
    speed: f32,
}

/// What an impact does to one body.
#[derive(Clone, Copy)]
pub(super) struct Kick {
    pub body: u32,
    pub velocity: F4,
    pub rate: F4,
}

#[derive(Clone, Default)]
pub(super) struct Impact {
    members: Vec<Member>,
    touches: Vec<Touch>,
    joints: Vec<u32>,
    /// The joints' rows, each with the speed that it must keep and the bounds of its impulse.
    holds: Vec<(Line, f32, [f32; 2])>,
    kicks: Vec<Kick>,
}

fn dot(a: F4, b: F4) -> f32 {
    let [x, y, angular, _] = (a * b).to_array();
    x + y + angular
}

impl Line {
    fn new(all: &[Member], members: [usize; 2], jacobians: [F4; 2]) -> Self {
        let response = |side: usize| dot(jacobians[side], jacobians[side] * all[members[side]].yielding);
        Self { members, jacobians, mass: inverse(response(0) + response(1)), impulse: 0.0, least: 0.0 }
    }
    fn speed(&self, members: &[Member]) -> f32 {
        dot(self.jacobians[0], members[self.members[0]].velocity)
            + dot(self.jacobians[1], members[self.members[1]].velocity)
    }

    /// Sets the impulse that brings the speed nearest to `target` within the bounds, and returns the change in speed.
    fn solve(&mut self, members: &mut [Member], target: f32, [low, high]: [f32; 2]) -> f32 {
        let impulse = clamp(self.impulse - self.mass * (self.speed(members) - target), low, high);
        let change = impulse - core::mem::replace(&mut self.impulse, impulse);
        for side in 0..2 {
            let member = &mut members[self.members[side]];
            member.velocity += self.jacobians[side] * member.yielding * change;
        }
        change.abs() * inverse(self.mass)
    }
}

impl Impact {
    pub fn changes(&self) -> impl Iterator<Item = Kick> {
        self.kicks.iter().copied()
    }

    /// Works out the kicks and notes the touches. The caller applies the kicks.
    pub fn resolve(&mut self, paths: &Continuous, state: &mut State, id: u32, time: f32) {
        self.members.clear();
        self.touches.clear();
        self.joints.clear();
        self.holds.clear();
        self.kicks.clear();
        let Some(manifold) = meeting(paths, state, id, time, true) else { return };
        self.include(paths, state, id, manifold, time);
        let (contact, speed) = (&state.contacts[id], self.touches[0].speed);
        let bounces = state.is_springy(contact) && speed > least_impact_speed(state, contact, manifold.normal);
        let restitution = if bounces { min(state.restitution(contact), state.tuning.max_speed / speed) } else { 0.0 };
        self.gather(paths, state, time);

        self.iterate(state, false);
        if restitution > 0.0 {
            self.rebound(restitution);
        }
        if self.touches.iter().any(|touch| state.contacts[touch.contact].patch.friction > 0.0) {
            self.iterate(state, true);
        }
        for member in self.members.iter_mut().filter(|member| member.is_dynamic) {
            member.velocity = state.bodies.motions[member.body as usize].limited(member.velocity);
        }
        self.bend_paths(state, time);
        self.stop_sinking(paths, state, time);

        for (index, member) in self.members.iter().enumerate() {
            let velocity = member.velocity - member.before;
            if member.is_dynamic && (index < 2 || velocity.simd_ne(F4::ZERO).any()) {
                self.kicks.push(Kick { body: member.body, velocity, rate: member.rate });
            }
        }
        self.report(paths, state, time);
    }

    fn member(&mut self, paths: &Continuous, state: &State, body: u32, time: f32) -> usize {
        self.members.iter().position(|member| member.body == body).unwrap_or_else(|| {
            let frame = &state.bodies.frames[body as usize];
            let velocity = paths.velocity(state, body, &paths.path(state, body), time);
            let is_dynamic = frame.is_dynamic() && !paths.is_wedged(body);
            let yielding =
                if is_dynamic { F4::row(Vec2::splat(frame.inverse_mass), frame.inverse_inertia) } else { F4::ZERO };
            self.members.push(Member { body, yielding, before: velocity, velocity, rate: F4::ZERO, is_dynamic });
            self.members.len() - 1
        })
    }

    fn include(&mut self, paths: &Continuous, state: &State, id: u32, manifold: Manifold, time: f32) {
        let bodies = state.contacts[id].bodies;
        let members = bodies.map(|body| self.member(paths, state, body, time));
        let line = |direction: Vec2, arms: [Vec2; 2], turns: [bool; 2]| {
            let jacobian =
                |side: usize| F4::row(direction, if turns[side] { arms[side].perp_dot(direction) } else { 0.0 });
            Line::new(&self.members, members, [-jacobian(0), jacobian(1)])
        };
        // A push on a centred circle has no lever, not even by rounding.
        let turns = bodies.map(|body| state.bodies.frames[body as usize].reach > 0.0);
        let normals = manifold.points.map(|point| line(manifold.normal, point.arms, turns));
        let friction = line(manifold.normal.perp(), manifold.points[0].arms, [true; 2]);
        let speed = normals[..manifold.count].iter().map(|line| -line.speed(&self.members)).fold(0.0, max);
        self.touches.push(Touch { contact: id, manifold, normals, friction, speed });
    }

    /// Takes in the rows with which a body's joints hold it at this time.
    fn include_joints(&mut self, paths: &Continuous, state: &State, body: u32, time: f32) {
        let mut edges = state.joints.edges(body);
        while self.joints.len() < MAX_JOINTS
            && let Some((id, _)) = edges.next(&state.joints)
        {
            let joint = &state.joints[id];
            if !(joint.engaged && (joint.mechanism.is_public() || joint.mechanism == Mechanism::Seam))
                || self.joints.contains(&id)
            {
                continue;
            }
            self.joints.push(id);
            let members = joint.bodies.map(|body| self.member(paths, state, body, time));
            let offsets = joint.bodies.map(|body| paths.path(state, body).offset(time));
            let batch = JointBatch::single(
                joint,
                &state.bodies.frames,
                &[gather(&offsets, &[0; 4]), gather(&offsets, &[1; 4])],
            );
            let inverse_h = 1.0 / (state.tuning.dt * max(1.0 - time, 0.1));
            batch.rows(0, inverse_h, Purpose::Impact, &mut |row| {
                let line = Line::new(&self.members, members, row.jacobians);
                // A motor can spend a whole step's strength on the blow.
                let bounds = row.bounds.map(|bound| clamp(bound, -1e30, 1e30) * state.tuning.sub_steps as f32);
                let (speed, [low, high]) = (line.speed(&self.members), row.bounds);
                // A limit allows what will not pass it by the end of the step. Other rows only resist the blow.
                let allowed = if low == 0.0 {
                    min(speed, row.correction)
                } else if high == 0.0 {
                    max(speed, row.correction)
                } else {
                    speed
                };
                self.holds.push((line, allowed, bounds));
            });
        }
    }

    /// Spreads from the first touch to the others that take part.
    #[inline(never)]
    fn gather(&mut self, paths: &Continuous, state: &State, time: f32) {
        let (first, speed) = (&state.contacts[self.touches[0].contact], self.touches[0].speed);
        let mut index = 0;
        while let Some(&Member { body, is_dynamic, .. }) = self.members.get(index) {
            if is_dynamic {
                self.include_joints(paths, state, body, time);
            }
            let mut edges = state.contacts.edges(body);
            while is_dynamic
                && self.touches.len() < MAX_CONTACTS
                && let Some((id, _)) = edges.next(&state.contacts)
            {
                let contact = &state.contacts[id];
                if contact.flags.has(Flags::SENSOR)
                    || contact.passive
                    || (index >= 2 && !contact.flags.has(Flags::TOUCHING))
                    || paths.least_room(state, contact, max(time, f32::MIN_POSITIVE)) > state.tuning.slop
                    || self.touches.iter().any(|touch| touch.contact == id)
                {
                    continue;
                }
                let least_speed = state.bounce_speed(contact, contact.patch.normal());
                let rests = !state.is_springy(contact) || least_speed > speed;
                let may_strike = index < 2 && state.restitution(contact) == state.restitution(first);
                if (rests || may_strike)
                    && let Some(manifold) = meeting(paths, state, id, time, false)
                {
                    let known = self.members.len();
                    self.include(paths, state, id, manifold, time);
                    if !rests && self.touches.last().is_some_and(|touch| touch.speed <= max(least_speed, 0.1 * speed)) {
                        self.touches.pop();
                        self.members.truncate(known);
                    }
                }
            }
            index += 1;
        }
    }

    /// Gauss-Seidel passes, until they change next to nothing.
    fn iterate(&mut self, state: &State, with_friction: bool) {
        let enough = self.touches[0].speed * if self.touches.len() > 4 { 1e-2 } else { 1e-5 };
        for _ in 0..MAX_PASSES {
            let mut largest = 0.0;
            for (line, speed, bounds) in &mut self.holds {
                largest = max(largest, line.solve(&mut self.members, *speed, *bounds));
            }
            for touch in &mut self.touches {
                let normals = &mut touch.normals[..touch.manifold.count];
                if with_friction {
                    let patch = &state.contacts[touch.contact].patch;
                    let grip = patch.friction * normals.iter().map(|line| line.impulse).sum::<f32>();
                    largest = max(largest, touch.friction.solve(&mut self.members, patch.surface_speed, [-grip, grip]));
                }
                for line in normals {
                    largest = max(largest, line.solve(&mut self.members, 0.0, [line.least, f32::MAX]));
                }
            }
            if largest <= enough {
                return;
            }
        }
        // What is left over had better be an overlap than a torn joint.
        for _ in 0..MAX_PASSES / 2 {
            for (line, speed, bounds) in &mut self.holds {
                line.solve(&mut self.members, *speed, *bounds);
            }
        }
    }

    /// Scales the impulses by `1 + e`, measured from the scale that leaves the least energy. That is 1 if the
    /// passes converged, and keeps the energy right if they did not.
    fn rebound(&mut self, restitution: f32) {
        let (mut after, mut gained) = (0.0, 0.0);
        for line in self.touches.iter().flat_map(|touch| &touch.normals[..touch.manifold.count]) {
            let before = dot(line.jacobians[0], self.members[line.members[0]].before)
                + dot(line.jacobians[1], self.members[line.members[1]].before);
            after += line.impulse * line.speed(&self.members);
            gained += line.impulse * (line.speed(&self.members) - before);
        }
        for (line, speed, _) in &self.holds {
            let work = line.impulse * (line.speed(&self.members) - speed);
            (after, gained) = (after + work, gained + work);
        }
        let scale = (1.0 + restitution) * if gained > 0.0 { clamp(1.0 - after / gained, 0.0, 2.0) } else { 1.0 };
        for member in &mut self.members {
            member.velocity = member.before + (member.velocity - member.before) * scale;
        }
        for line in self.touches.iter_mut().flat_map(|touch| &mut touch.normals) {
            line.impulse *= scale;
            line.least = line.impulse;
        }
    }

    /// Paths are straight, so a jointed body that followed a hard blow to the end of the step would tear loose. It
    /// gets the whole change in velocity, but moves only a little until the solver has it again.
    fn bend_paths(&mut self, state: &State, time: f32) {
        let is_jointed = |member: &Member| state.joints.count(member.body) > 0;
        let mut share = 1.0;
        for member in &mut self.members {
            member.rate = (member.velocity - member.before) * state.tuning.dt;
            if member.is_dynamic && is_jointed(member) {
                let motion = member.rate * (1.0 - time);
                let strain = motion.angular().abs()
                    + motion.linear().length() / state.bodies.motions[member.body as usize].extent;
                share = min(share, MAX_STRAIN / strain);
            }
        }
        // What stops at terrain must stop in full.
        if self.members[0].is_dynamic && self.members[1].is_dynamic {
            self.members.iter_mut().filter(|member| is_jointed(member)).for_each(|member| member.rate *= share);
        }
    }

    /// The solver may have pushed a body along faster than its velocity, so the paths can still close after the
    /// velocities have stopped closing. This shifts the paths alone, and adds no energy.
    fn stop_sinking(&mut self, paths: &Continuous, state: &State, time: f32) {
        let Touch { manifold, normals, .. } = self.touches[0];
        let rates = [0, 1].map(|side| {
            let member = &self.members[side];
            paths.path(state, member.body).rate_at(time) + member.rate
        });
        let closing = |line: &Line| -dot(line.jacobians[0], rates[0]) - dot(line.jacobians[1], rates[1]);
        let worst = normals[..manifold.count].iter().map(closing).fold(0.0, max);
        // A jointed body is left on its path if the other can give way.
        let is_loose =
            [0, 1].map(|side| self.members[side].is_dynamic && state.joints.count(self.members[side].body) == 0);
        let gives = |side: usize| is_loose[side] || !is_loose[1 - side];
        let shares = [0, 1].map(|side| self.members[side].yielding.linear().x * f32::from(gives(side)));
        let push = manifold.normal * (worst * inverse(shares[0] + shares[1]));
        self.members[0].rate -= F4::row(push * shares[0], 0.0);
        self.members[1].rate += F4::row(push * shares[1], 0.0);
    }

    fn report(&self, paths: &Continuous, state: &mut State, time: f32) {
        for touch in &self.touches {
            let impulse = touch.normals[..touch.manifold.count].iter().map(|line| line.impulse).sum();
            if impulse <= 0.0 || touch.speed <= 0.0 {
                continue;
            }
            let noted = state.journal.notes.len();
            let contact = &mut state.contacts[touch.contact];
            (contact.speed, contact.impulse) = (touch.speed, impulse);
            contact.flags.set(Flags::STALE, true);
            if !contact.flags.has(Flags::ACTIVE) {
                // The room was measured along the old normal.
                contact.adopt(&touch.manifold);
                contact.room = f32::MIN / 2.0;
            }
            state.set_touching(touch.contact, true, time);
            if touch.speed > state.tuning.hit_speed {
                state.note(touch.contact, Change::Hit, time);
            }
            if noted < state.journal.notes.len() {
                let arms = touch.manifold.points().iter().map(|point| point.arms[0]).sum::<Vec2>();
                let pivot = paths.path(state, state.contacts[touch.contact].bodies[0]).transform(time).position;
                for note in &mut state.journal.notes[noted..] {
                    (note.point, note.normal) = (pivot + arms / touch.manifold.count as f32, touch.manifold.normal);
                }
            }
        }
    }
}

/// The points at which a contact's parts touch at this time. Those that are `expected` to do count as touching
/// at their nearest points, wherever the sweep stopped.
fn meeting(paths: &Continuous, state: &State, id: u32, time: f32, expected: bool) -> Option<Manifold> {
    let (contact, touch) = (&state.contacts[id], 0.25 * state.tuning.slop);
    let margin = if expected { max(state.safe_depth(contact), state.tuning.slop) } else { touch };
    let mut manifold = paths.sweep(state, contact).manifold(time, margin);
    let nearest = max(manifold.least_separation(), 0.0);
    manifold.retain(|point| point.separation <= nearest + touch);
    if manifold.count > 0 && contact.flags.has(Flags::SCREENED) {
        state.screen(contact, &mut manifold, nearest + touch, &|body| paths.path(state, body).transform(time));
    }
    (manifold.count > 0).then_some(manifold)
}
