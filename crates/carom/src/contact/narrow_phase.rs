//! Decides, for each awake pair, whether the solver takes it and with which points.
//!
//! A pair gets the least work that will do. If its last separating axis still separates it, it is skipped. If it
//! has hardly moved, it keeps its manifold and only the separations change (Box2D's contact recycling). Only
//! otherwise is it collided. Points that are about to bounce, or to strike fast, are kept from the solver,
//! because the sweeps that follow it resolve them at their true time of impact.

use super::bounce::free_acceleration;
use super::screening::{Screened, Verdict};
use super::store::{Contact, Contacts, Role, Status, Traits};
use super::worklist::{Active, Worklist};
use crate::body::Bodies;
use crate::broad_phase::BroadPhase;
use crate::collider::Colliders;
use crate::geometry::{Manifold, Path, Sweep, collide};
use crate::joint::Joints;
use crate::math::{F4, Row, Vec2, max, min, rotation};
use crate::scene::Scene;
use crate::profile::Counter;
use crate::store::append;
use crate::tuning::Tuning;

/// Two bodies that lie face to face keep their manifold until they have turned this far together, in radians.
const MAX_LEAN: f32 = 0.03;
/// In radians a step. The solver's sub-steps cut the corners of a hollow, which costs a body speed in proportion to the
/// bend, so a sharper one is left to impacts.
const GENTLE_BEND: f32 = 0.07;

/// Who takes a pair in a step.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Treatment {
    /// The solver, since it is too slow to pass through.
    Solve,
    /// The solver, and then the sweep checks that it has not sunk deep. An impact sends a body on in a straight line,
    /// which a jointed one cannot follow, so this is the most that it gets without a bounce.
    Watch,
    /// The sweep, for the points that come in: a guarded pair that is fast, or a heavy body that lands on a light one.
    Impact,
    /// The same, with restitution.
    Bounce,
}

/// The narrow phase changes nothing but contacts. What follows for the other stores it returns as an `Interruption`.
pub(crate) struct NarrowPhase<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub broad_phase: &'a BroadPhase,
    pub joints: &'a Joints,
    pub contacts: &'a mut Contacts,
}

/// What the caller must commit before the pass goes on, since the contacts that come later depend on it.
#[derive(Clone, Copy)]
pub(crate) enum Interruption {
    /// This contact's boxes have parted, so it ends.
    Parted(u32),
    /// An awake body has reached this sleeping one.
    Wake(u32),
    /// An edit has pressed these resting bodies together, or set a belt running between them.
    WakeBoth([u32; 2]),
}

/// How far a pass over the awake contacts has got.
pub(crate) struct Cursor {
    /// The next word of the set of awake contacts, and what is left of the one before.
    next_word: usize,
    todo: u64,
    /// Waking a body wakes contacts that the pass may have gone by, so it goes round until it finds none.
    again: bool,
}

impl Cursor {
    /// Empties the lists that a pass fills.
    pub fn start(contacts: &Contacts, work: &mut Worklist) -> Self {
        work.active.clear();
        work.watched.clear();
        work.carried.clear();
        work.sensors.clear();
        work.done.words.clear();
        work.done.words.resize(contacts.awake.words.len(), 0);
        Self { next_word: 0, todo: 0, again: false }
    }
}

impl NarrowPhase<'_> {
    #[inline(always)]
    pub(super) fn scene(&self) -> Scene<'_> {
        let Self { tuning, bodies, colliders, broad_phase, joints, contacts, .. } = self;
        Scene { tuning, bodies, colliders, broad_phase, contacts, joints }
    }

    /// Updates awake contacts in order of id until one has an outcome, or none is left.
    #[inline(never)]
    pub fn update_contacts(&mut self, cursor: &mut Cursor, work: &mut Worklist) -> Option<Interruption> {
        loop {
            while cursor.todo != 0 {
                let id = 64 * (cursor.next_word as u32 - 1) + cursor.todo.trailing_zeros();
                cursor.todo &= cursor.todo - 1;
                if let Some(outcome) = self.update_contact(id, work) {
                    cursor.again |= !matches!(outcome, Interruption::Parted(_));
                    return Some(outcome);
                }
            }
            if let Some(done) = work.done.words.get_mut(cursor.next_word) {
                cursor.todo = self.contacts.awake.words[cursor.next_word] & !*done;
                *done |= cursor.todo;
                cursor.next_word += 1;
            } else if core::mem::take(&mut cursor.again) {
                cursor.next_word = 0;
            } else {
                return None;
            }
        }
    }

    #[inline(always)]
    fn update_contact(&mut self, id: u32, work: &mut Worklist) -> Option<Interruption> {
        let contact = &mut self.contacts[id];
        if !self.broad_phase.aabb(contact.colliders[0]).overlaps(self.broad_phase.aabb(contact.colliders[1])) {
            return Some(Interruption::Parted(id));
        }
        let [a, b] = contact.bodies;
        let awake = [self.bodies.awake.contains(a), self.bodies.awake.contains(b)];
        let traits = contact.traits;
        if contact.is_sensor() && (awake[0] | awake[1] | contact.status.intersects(Status::STALE)) {
            contact.status.remove(Status::NEW | Status::STALE);
            self.contacts.sensed_until[id as usize] = 0.0;
            work.sensors.push(id);
            return None;
        }
        if !(awake[0] | awake[1]) | contact.is_inert() {
            return self.update_resting_contact(id, work);
        }

        let active = self.contacts[id].is_exiting() || self.examine(id);
        if traits.intersects(Traits::GUARDED | Traits::BOUNCY) | self.contacts[id].status.intersects(Status::WATCHED) {
            work.watched.push(id);
            if traits.intersects(Traits::GUARDED) & awake[0] & awake[1] {
                append(&mut work.carried, id);
            }
            if !traits.intersects(Traits::MUTUAL) && self.contacts[id].gap < -self.tuning.feature_tolerance {
                self.note_if_sunk(id, work);
            }
        }
        if !active {
            return None;
        }
        append(&mut work.active, Active::new(id, &self.contacts[id]));
        let sleeper = if awake[0] { b } else { a };
        let wakes = !(awake[0] & awake[1]) && self.bodies.frames[sleeper as usize].is_dynamic();
        wakes.then_some(Interruption::Wake(sleeper))
    }

    #[inline(never)]
    fn note_if_sunk(&self, id: u32, work: &mut Worklist) {
        let contact = &self.contacts[id];
        let side = self.bodies.dynamic_side(contact.bodies);
        if contact.is_sunk(side, self.colliders, self.tuning) {
            work.sunk.cover(self.bodies.len());
            work.sunk.insert(contact.bodies[side]);
        }
    }

    /// The contact is inert, or neither body is awake. They stay so unless an edit has pressed them together or set a
    /// belt running.
    #[inline(never)]
    fn update_resting_contact(&mut self, id: u32, work: &mut Worklist) -> Option<Interruption> {
        let (passive, bodies) = (self.contacts[id].is_inert(), self.contacts[id].bodies);
        if passive && bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
            return None;
        }
        work.done.remove(id);
        if !passive && self.contacts[id].status.intersects(Status::STALE) && self.examine_rarely(id) {
            let Contact { bodies, gap, constraint, .. } = self.contacts[id];
            if gap < -2.0 * self.tuning.slop || constraint.surface_speed != 0.0 {
                return Some(Interruption::WakeBoth(bodies));
            }
            let is_touching = self.tuning.is_near_enough(self.contacts[id].status.intersects(Status::TOUCHING), gap);
            self.contacts.set_touching(id, is_touching, 0.0, self.bodies, self.colliders);
        }
        self.contacts.awake.remove(id);
        None
    }

    #[inline(never)]
    pub(super) fn examine_rarely(&mut self, id: u32) -> bool {
        self.examine(id)
    }

    /// Brings a solid contact up to date, and returns whether it is active.
    #[inline(always)]
    fn examine(&mut self, id: u32) -> bool {
        let (contact, tuning) = (&mut self.contacts[id], &self.tuning);
        let [a, b] = contact.bodies.map(|body| body as usize);
        let (frame_a, frame_b) = (&self.bodies.frames[a], &self.bodies.frames[b]);
        let steps = [self.bodies.velocities[a] * tuning.dt, self.bodies.velocities[b] * tuning.dt];
        let (normal, step) = (contact.constraint.normal(), (steps[1] - steps[0]).linear());
        let spin = frame_a.max_extent * steps[0].angular().abs() + frame_b.max_extent * steps[1].angular().abs();
        let travel = step.x.abs() + step.y.abs() + spin;

        let between = frame_b.transform.position - frame_a.transform.position;
        let basis = F4::from_array([between.x, between.y, frame_a.angle, frame_b.angle]);
        let [x, y, turn_a, turn_b] = (basis - contact.basis).to_array();
        let (shift, turned) =
            (normal.dot(Vec2::new(x, y)), frame_a.max_extent * turn_a.abs() + frame_b.max_extent * turn_b.abs());
        contact.separation_bound = contact.gap + shift - turned;

        if !contact.status.intersects(Status::STALE) {
            // A pair that has yet to touch needs a truer normal than one that is resting.
            let tolerance = tuning.recycle * max(0.2, f32::from(contact.status.intersects(Status::TOUCHING)));
            let moved = x.abs() + y.abs() + turned;
            let unmoved = moved + travel < tolerance;
            // Faces that lean together have not moved on each other. Keeping their normal also keeps a tall
            // tower from buckling on the give of its contacts.
            let leans = || {
                let slid = (Vec2::new(x, y) - between.perp() * turn_a).abs().element_sum();
                let free = contact.point_count == 2 && frame_a.is_dynamic() && turn_a.abs() < MAX_LEAN;
                free && slid + frame_b.max_extent * (turn_b - turn_a).abs() + travel < tolerance
            };
            let is_active = contact.status.intersects(Status::ACTIVE);
            if is_active
                && frame_a.max_extent + frame_b.max_extent == 0.0
                && !contact.traits.intersects(Traits::SCREENED | Traits::BOUNCY)
            {
                if travel < tuning.hit_speed * tuning.dt && contact.follow_circles(basis, step, tuning.margin) {
                    return true;
                }
            } else if is_active
                && (unmoved || leans())
                && (moved < 0.01 * tuning.slop || !bears_on_one_point(contact, self.bodies, tuning))
            {
                let shift = shift + 0.5 * turn_a * turn_a * normal.dot(between) * f32::from(!unmoved);
                for (point, base) in contact.constraint.points.iter_mut().zip(contact.separations) {
                    point.separation = base + shift + point.levers[1] * turn_b - point.levers[0] * turn_a;
                }
                contact.speed = 0.0;
                if !self.contacts[id].is_springy(self.bodies)
                    || !self.contacts[id].may_bounce(steps, self.bodies, self.tuning)
                {
                    return true;
                }
            } else if !contact.status.intersects(Status::ACTIVE | Status::TOUCHING)
                && (contact.separation_bound + min(normal.dot(step) - spin, 0.0) > tuning.margin
                    || (unmoved && contact.point_count == 0 && contact.gap <= tuning.margin))
            {
                return false;
            }
        }
        self.rebuild(id, basis, steps, travel)
    }

    /// Makes the manifold anew. `steps` is each body's motion in a step, and `travel` bounds their relative motion.
    #[inline(never)]
    fn rebuild(&mut self, id: u32, start: F4, steps: [F4; 2], mut travel: f32) -> bool {
        Counter::Manifolds.add(1);
        let (contact, tuning, mut basis) = (&self.contacts[id], &self.tuning, start);
        if let Some((step, spin)) = contact.riding_motion(steps, self.bodies) {
            travel = min(travel, step.abs().element_sum() + spin);
        }
        let (traits, status, margin) = (contact.traits, contact.status, tuning.margin + travel);
        let (mut a, mut b) = (
            self.colliders.placed(contact.colliders[0], self.bodies),
            self.colliders.placed(contact.colliders[1], self.bodies),
        );
        if a.transform.position == b.transform.position && traits.intersects(Traits::MUTUAL) {
            // Bodies that are put on one point part in all directions, by the golden angle, and not in one line.
            (a.transform.position, b.transform.position) =
                (Vec2::ZERO, rotation(2.4 * id as f32) * (1e-3 * tuning.slop));
        }
        // The normal and levers of a lone point change as the bodies rock. Those of the step's start would make the
        // restoring force lag behind the motion, and so feed it. Those of its middle keep the energy.
        let is_gentle = travel < 4.0 * tuning.slop && !status.intersects(Status::STALE);
        let lead = if is_gentle && bears_on_one_point(contact, self.bodies, tuning) { 0.5 } else { 0.0 };
        let place = |body: u32, time: f32| {
            self.straight_path(body, self.bodies.velocities[body as usize] * tuning.dt).transform(time)
        };
        if lead > 0.0 {
            [a.transform, b.transform] = contact.bodies.map(|body| place(body, lead));
            let between = b.transform.position - a.transform.position;
            let [_, _, angle_a, angle_b] = basis.to_array();
            basis = F4::from_array([
                between.x,
                between.y,
                angle_a + lead * steps[0].angular(),
                angle_b + lead * steps[1].angular(),
            ]);
        }
        let mut manifold = collide(&a, &b, margin, tuning.feature_tolerance);
        let closing =
            |manifold: &Manifold, arms: [Vec2; 2]| manifold.normal.dot(steps[0].at(arms[0]) - steps[1].at(arms[1]));

        let treatment = self.treatment(contact, travel);
        let (springy, swept) = (treatment == Treatment::Bounce, treatment >= Treatment::Impact);
        let mut time = 0.0;
        if !swept
            && lead == 0.0
            && !status.intersects(Status::TOUCHING)
            && manifold.gap > tuning.feature_tolerance
            && manifold.gap < travel * tuning.horizon()
        {
            time = self.look_ahead(contact, steps, margin, &mut manifold);
        }
        let mut screened = Screened::from(Verdict::Plain);
        // Internal edges matter only to points that the solver may get.
        let may_act = || {
            manifold.points().iter().any(|point| {
                point.separation - max(closing(&manifold, point.arms), 0.0) * (1.0 - time) <= tuning.margin
            })
        };
        if traits.intersects(Traits::SCREENED) && (traits.intersects(Traits::ONE_WAY) || may_act()) {
            screened = self
                .scene()
                .screen(contact, &mut manifold, margin, travel < tuning.slop, &|body| place(body, time + lead));
        }
        let Screened { verdict, internal } = screened;
        // Colliders may hide each other only in the poses that all of them are judged in.
        if lead > 0.0 && internal.is_some() {
            self.contacts[id].status.set(Status::STALE, true);
            return self.rebuild(id, start, steps, travel);
        }
        let near = manifold.count > 0 && manifold.gap <= tuning.slop && time == 0.0;

        let (mut stale, mut nearest, mut speed) = (time > 0.0 || internal.is_some(), f32::INFINITY, 0.0);
        let bend = internal
            .filter(|_| contact.follows_surface(travel, self.bodies, self.joints, self.tuning))
            .map(|curvature| curvature * (steps[1] - steps[0]).linear().length());
        if (swept || bend.is_some()) && manifold.count > 0 {
            let (count, seen) = (manifold.count, manifold);
            if springy {
                let limit = contact.bounce_speed(manifold.normal, self.bodies, self.tuning) * tuning.dt;
                manifold.retain(|point| closing(&seen, point.arms) <= limit);
            } else {
                let limit = match bend {
                    Some(bend) if bend > GENTLE_BEND => 0.0,
                    Some(_) if swept => 2.0 * GENTLE_BEND * travel,
                    Some(_) => f32::MAX,
                    None => tuning.slop,
                };
                manifold
                    .retain(|point| (point.separation <= 0.0 && time == 0.0) || closing(&seen, point.arms) <= limit);
            }
            stale |= manifold.count < count;
        }
        for index in 0..manifold.count.min(2) {
            let closing = max(closing(&manifold, manifold.points[index].arms), 0.0);
            let point = &mut manifold.points[index];
            point.separation += closing * time;
            nearest = min(nearest, point.separation - closing);
            speed = max(
                speed,
                closing / tuning.dt * f32::from(point.separation - closing * tuning.horizon() < tuning.slop),
            );
        }
        let active = nearest <= tuning.margin;
        if speed > 0.0 && self.contacts.events.recording {
            let [a, b] = contact.bodies.map(|body| free_acceleration(body as usize, self.bodies, self.tuning));
            let fall = max(manifold.least_separation(), 0.0);
            speed = max(speed * speed + 2.0 * manifold.normal.dot(a - b) * fall, 0.0).sqrt();
        }

        let contact = &mut self.contacts[id];
        contact.adopt(&manifold);
        (contact.basis, contact.separation_bound, contact.speed) =
            (basis, manifold.gap - travel * (time + lead), speed);
        for point in 0..if lead > 0.0 { 2 } else { 0 } {
            contact.constraint.points[point].separation -= lead * contact.constraint.opening(point, steps);
        }
        contact.role = Role::Solid;
        contact.status.remove(Status::NEW);
        contact.status.set(Status::WATCHED, treatment > Treatment::Solve);
        contact.status.set(Status::ACTIVE, active);
        contact.status.set(Status::STALE, stale);
        contact.status.set(Status::LANDED, verdict == Verdict::Landed);
        contact.status.set(Status::PASSING, verdict == Verdict::Passing);
        if !active {
            contact.constraint.unload();
            contact.impulse = 0.0;
            contact.status.set(Status::JUST_HIT, false);
            if !near {
                self.contacts.set_touching(id, false, 0.0, self.bodies, self.colliders);
            }
        }
        active
    }

    /// Who takes a pair that moves by no more than `travel` in this step.
    #[inline(always)]
    fn treatment(&self, contact: &Contact, travel: f32) -> Treatment {
        let (bodies, tuning) = (self.bodies, self.tuning);
        if contact.is_springy(bodies) {
            return Treatment::Bounce;
        }
        if travel <= min(tuning.margin, tuning.hit_speed * tuning.dt) {
            return Treatment::Solve;
        }
        let is_guarded = contact.traits.intersects(Traits::GUARDED);
        let is_fast = travel > contact.safe_depth(bodies, self.colliders, tuning) * if is_guarded { 2.0 } else { 1.0 };
        let is_sudden = (is_fast && is_guarded) || crushes(contact, bodies);
        // A jointed body is left to the solver, unless a motor swings it: a flipper's stroke is too quick for one manifold.
        let is_link = |body: u32| {
            let is_striking = bodies.sims[body as usize].driven && contact.traits.intersects(Traits::MUTUAL);
            self.joints.count(body) > 0 && bodies.frames[body as usize].is_dynamic() && !is_striking
        };
        match is_sudden && !contact.bodies.into_iter().any(is_link) {
            true => Treatment::Impact,
            false if is_fast => Treatment::Watch,
            false => Treatment::Solve,
        }
    }

    fn straight_path(&self, body: u32, step: F4) -> Path {
        let frame = &self.bodies.frames[body as usize];
        Path::straight(frame.transform, step, frame.max_extent)
    }

    /// Replaces the manifold with the one at which the colliders will meet, or pass closest, and returns that time.
    /// The solver treats a contact as an endless plane, and the plane at the start would stop a near miss.
    #[inline(never)]
    fn look_ahead(&self, contact: &Contact, steps: [F4; 2], margin: f32, manifold: &mut Manifold) -> f32 {
        let sweep = Sweep {
            pieces: contact.colliders.map(|collider| self.colliders.convex(collider)),
            paths: [0, 1].map(|side| self.straight_path(contact.bodies[side], steps[side])),
            tolerance: self.tuning.feature_tolerance,
        };
        let mut time = 0.0;
        for _ in 0..3 {
            let wait = |separation: f32, closing: f32| if closing > 0.0 { separation / closing } else { f32::INFINITY };
            let waits = manifold
                .points()
                .iter()
                .map(|point| wait(point.separation, sweep.closing(time, manifold.normal, point)));
            let by_axis = || wait(manifold.gap, manifold.normal.dot((steps[0] - steps[1]).linear()));
            let next = time + waits.reduce(min).unwrap_or_else(by_axis);
            if manifold.gap <= self.tuning.feature_tolerance || next >= self.tuning.horizon() {
                break;
            }
            time = next;
            *manifold = sweep.manifold(time, margin);
        }
        time
    }
}

impl Contact {
    /// Whether a lone body is moving briskly along ground of several pieces.
    pub fn follows_surface(&self, travel: f32, bodies: &Bodies, joints: &Joints, tuning: &Tuning) -> bool {
        let is_lone = |body: u32| {
            !bodies.frames[body as usize].is_dynamic()
                || (joints.count(body) == 0 && !bodies.loads[body as usize].is_leaned_on())
        };
        !self.traits.intersects(Traits::MUTUAL) && travel > 2.0 * tuning.margin && self.bodies.into_iter().all(is_lone)
    }
}

/// Whether a heavy body is about to land on a light one that something holds up. Iteration would build the impulse up
/// over several passes, overshoot, and throw the heavy one back. A pile swallows that by itself.
#[inline(always)]
fn crushes(contact: &Contact, bodies: &Bodies) -> bool {
    let [a, b] = contact.bodies.map(|body| bodies.frames[body as usize].inverse_mass);
    let loads = contact.bodies.map(|body| bodies.loads[body as usize]);
    contact.traits.intersects(Traits::MUTUAL)
        && !contact.status.intersects(Status::TOUCHING)
        && max(a, b) > 1.5 * min(a, b)
        && loads[usize::from(b > a)].any()
        && !(loads[0].is_buried() || loads[1].is_buried())
}

/// Whether a contact bears on one point alone, about which its bodies can rock or roll. Deep in a pile, friction soon
/// ends what rocking there is.
#[inline(always)]
fn bears_on_one_point(contact: &Contact, bodies: &Bodies, tuning: &Tuning) -> bool {
    let ([first, second], [a, b]) = (contact.constraint.points, contact.bodies.map(|body| bodies.loads[body as usize]));
    let is_single =
        (contact.point_count == 1) | ((first.separation - second.separation).abs() > tuning.feature_tolerance);
    let is_locked = a.is_locked() & b.is_locked() & (contact.constraint.friction > 0.0);
    is_single & !is_locked & ((first.impulse > 0.0) != (second.impulse > 0.0))
}
