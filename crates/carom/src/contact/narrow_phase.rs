//! Brings the awake contacts up to date, and lists those that the solver and the sweeps must take.
//!
//! `recycling` finds those that need a new manifold, and `manifolds` makes it. Pairs are taken one at a time: gathering
//! four into lanes takes more instructions than it saves, and a pair mostly takes the branches that it took a step ago.

use super::recycling::Finding;
use super::store::{Contact, Contacts, Role, Status, Traits};
use super::worklist::{Active, Worklist};
use crate::body::Bodies;
use crate::broad_phase::BroadPhase;
use crate::collider::Colliders;
use crate::geometry::collide;
use crate::joint::Joints;
use crate::scene::Scene;
use crate::store::{append, ones};
use crate::tuning::Tuning;

/// The narrow phase changes nothing but contacts. What follows for the other stores it leaves in the worklist.
pub(crate) struct NarrowPhase<'a> {
    pub tuning: &'a Tuning,
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub broad_phase: &'a BroadPhase,
    pub joints: &'a Joints,
    pub contacts: &'a mut Contacts,
}

impl NarrowPhase<'_> {
    #[inline(always)]
    pub(super) fn scene(&self) -> Scene<'_> {
        let Self { tuning, bodies, colliders, broad_phase, joints, contacts, .. } = self;
        Scene { tuning, bodies, colliders, broad_phase, contacts, joints }
    }

    /// Updates the awake contacts that no pass of this step has seen. The caller ends those that have `parted`, wakes the
    /// bodies of those that are `waking`, and makes another pass if there were any of those.
    #[inline(never)]
    pub fn update_contacts(&mut self, work: &mut Worklist) {
        let (bodies, tuning, boxes) = (self.bodies, &{ *self.tuning }, self.broad_phase.boxes());
        let (frames, velocities, awake) = (&bodies.frames[..], &bodies.velocities[..], &bodies.awake.words[..]);
        let is_awake = |body: u32| awake[body as usize / 64] >> (body % 64) & 1 != 0;
        for word in 0..work.done.words.len() {
            let todo = self.contacts.awake.words[word] & !work.done.words[word];
            work.done.words[word] |= todo;
            for id in ones(word, todo) {
                let contact = &mut self.contacts[id];
                if !boxes[contact.colliders[0] as usize].overlaps(boxes[contact.colliders[1] as usize]) {
                    work.parted.insert(id);
                    continue;
                }
                let awake = [is_awake(contact.bodies[0]), is_awake(contact.bodies[1])];
                if !matches!(contact.role, Role::Solid)
                    || contact.traits.intersects(Traits::COMPOSITE)
                    || awake == [false; 2]
                {
                    self.update_unusual(id, work);
                    continue;
                }
                let (is_active, contact) = match contact.recycle(frames, velocities, bodies, tuning) {
                    Finding::Outdated { travel } => (self.rebuild(id, travel, true), &self.contacts[id]),
                    finding => (matches!(finding, Finding::Kept), &*contact),
                };
                if is_active {
                    append(&mut work.active, Active::new(id, contact));
                }
                if contact.is_watched() {
                    self.watch(id, awake == [true; 2], work);
                }
                if is_active && awake != [true; 2] {
                    self.note_if_waking(id, work);
                }
            }
        }
    }

    /// Brings a solid contact up to date, and returns whether it is active.
    #[inline(never)]
    pub(super) fn examine(&mut self, id: u32) -> bool {
        match self.contacts[id].recycle(&self.bodies.frames, &self.bodies.velocities, self.bodies, self.tuning) {
            Finding::Outdated { travel } => self.rebuild(id, travel, true),
            finding => matches!(finding, Finding::Kept),
        }
    }

    /// Lists a contact for the sweep.
    #[inline(always)]
    fn watch(&self, id: u32, are_awake: bool, work: &mut Worklist) {
        let contact = &self.contacts[id];
        work.watched.push(id);
        if are_awake && contact.traits.intersects(Traits::GUARDED) {
            append(&mut work.carried, id);
        }
        if !contact.traits.intersects(Traits::MUTUAL) & (contact.gap < -self.tuning.feature_tolerance) {
            self.note_if_sunk(id, work);
        }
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

    /// An active contact wakes a dynamic body that it reaches.
    #[inline(always)]
    fn note_if_waking(&self, id: u32, work: &mut Worklist) {
        let sleeps = |body: u32| !self.bodies.awake.contains(body) & self.bodies.frames[body as usize].is_dynamic();
        let [a, b] = self.contacts[id].bodies;
        if sleeps(a) | sleeps(b) {
            work.waking.grow_and_insert(id);
        }
    }

    #[inline(never)]
    fn update_unusual(&mut self, id: u32, work: &mut Worklist) {
        let contact = &mut self.contacts[id];
        let is_awake = contact.bodies.iter().any(|&body| self.bodies.awake.contains(body));
        if contact.is_sensor() && (is_awake || contact.status.intersects(Status::STALE)) {
            let is_stale = contact.status.intersects(Status::STALE);
            contact.status.remove(Status::NEW | Status::STALE);
            if contact.traits.intersects(Traits::FIELD) {
                self.note_field(id, is_stale, work);
            }
            self.contacts.sensed_until[id as usize] = 0.0;
            work.sensors.push(id);
        } else if !is_awake {
            self.update_resting(id, work);
        } else if !contact.is_inert() {
            // It is on a way out of ground, which `embedded` looks after.
            append(&mut work.active, Active::new(id, contact));
            if contact.is_watched() {
                self.watch(id, self.contacts[id].bodies.iter().all(|&body| self.bodies.awake.contains(body)), work);
            }
            self.note_if_waking(id, work);
        }
    }

    /// Lists the visitor of a field. One that sleeps is woken if the field is new to it, or on the move.
    fn note_field(&self, id: u32, is_stale: bool, work: &mut Worklist) {
        let (contact, bodies) = (&self.contacts[id], self.bodies);
        let [source, visitor] = contact.bodies;
        work.immersed.grow_and_insert(visitor);
        if bodies.awake.contains(visitor) || !bodies.frames[visitor as usize].is_dynamic() {
            return;
        }
        let moves = || !bodies.frames[source as usize].is_dynamic() || bodies.sims[source as usize].rest() == 0.0;
        let [a, b] = contact.colliders.map(|collider| self.colliders.placed(collider, bodies));
        if (is_stale || moves()) && (contact.status.intersects(Status::TOUCHING) || collide(&a, &b, 0.0, 0.0).gap < 0.0)
        {
            work.waking.grow_and_insert(id);
        }
    }

    /// Neither body is awake. They stay so unless an edit has pressed them together or set a belt running.
    fn update_resting(&mut self, id: u32, work: &mut Worklist) {
        work.done.remove(id);
        if !self.contacts[id].is_inert() && self.contacts[id].status.intersects(Status::STALE) && self.examine(id) {
            let Contact { gap, constraint, .. } = self.contacts[id];
            if gap < -2.0 * self.tuning.slop || constraint.surface_speed != 0.0 {
                return work.waking.grow_and_insert(id);
            }
            let is_touching = self.tuning.is_near_enough(self.contacts[id].status.intersects(Status::TOUCHING), gap);
            self.contacts.set_touching(id, is_touching, 0.0, self.bodies, self.colliders);
        }
        self.contacts.awake.remove(id);
    }
}

impl Contact {
    #[inline(always)]
    fn is_watched(&self) -> bool {
        self.traits.intersects(Traits::GUARDED | Traits::BOUNCY) | self.status.intersects(Status::WATCHED)
    }
}
