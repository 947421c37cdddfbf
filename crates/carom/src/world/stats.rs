//! Counts for a debug overlay. They are worked out when asked for, so a step pays nothing.

use super::World;
use crate::contact::{Contact, Status};

/// What a world was busy with in its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The dynamic bodies that it left awake.
    pub awake: usize,
    /// The pairs of bodies that touch, asleep or not. Sensors do not count.
    pub contacts: usize,
}

impl World {
    /// Counts as of the last step.
    pub fn stats(&self) -> Stats {
        let (bodies, contacts, mut awake) = (&self.state.bodies, &self.state.contacts, 0);
        bodies.moved.for_each(|body| {
            let counts = bodies.frames[body as usize].is_dynamic() && bodies.owner(body) == body;
            awake += usize::from(counts && bodies.awake.contains(body));
        });
        let touches = |contact: &&Contact| contact.status.contains(Status::TOUCHING) && !contact.is_sensor();
        let is_first = |contact: &&Contact| {
            let [a, b] = contact.bodies;
            contacts.between(a.min(b), a.max(b)).find(touches).is_some_and(|first| core::ptr::eq(first, *contact))
        };
        Stats { awake, contacts: contacts.all().iter().filter(touches).filter(is_first).count() }
    }
}
