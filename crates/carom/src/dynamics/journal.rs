//! Raw notes of what happened between pairs of parts. After a step they are merged into events between bodies.

use super::{BodyId, Contact, Flags, State, Tile};
use crate::math::{Row, Vec2, clone_in_place};
use crate::memory::try_push;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    Touched,
    Parted,
    Hit,
}

/// For a sensor, the first body is the sensor's.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub change: Change,
    pub sensor: bool,
    /// From 0 to 1 over the step.
    pub time: f32,
    pub bodies: [BodyId; 2],
    pub shapes: [u32; 2],

    pub tiles: [Option<Tile>; 2],
    pub point: Vec2,
    pub normal: Vec2,
    pub speed: f32,
    pub impulse: f32,
}

impl Note {
    pub fn tile(&self) -> Option<Tile> {
        self.tiles[0].or(self.tiles[1])
    }
}

pub(crate) struct Journal {
    pub recording: bool,
    pub notes: Vec<Note>,
}

clone_in_place!(Journal { recording, notes });

impl Default for Journal {
    fn default() -> Self {
        Self { recording: true, notes: Vec::new() }
    }
}

impl State {
    /// A note of the contact as it stands.
    pub fn describe(&self, contact: &Contact, change: Change, time: f32) -> Note {
        // A point on the body that does not move stays put when the other bounces away.
        let side = usize::from(!self.bodies.frames[contact.bodies[1] as usize].is_dynamic());
        let body = contact.bodies[side] as usize;
        let pivot = self.bodies.frames[body].transform.position + self.bodies.deltas[body].linear() * time;
        Note {
            change,
            sensor: contact.flags.has(Flags::SENSOR),
            time,
            bodies: contact.bodies.map(|body| self.bodies.public_id(body)),
            shapes: contact.parts.map(|part| self.parts[part].shape),
            tiles: contact.parts.map(|part| self.parts[part].tile()),
            point: pivot + contact.arm(side),
            normal: contact.patch.normal(),
            speed: contact.speed,
            impulse: contact.impulse,
        }
    }

    #[inline(always)]
    pub fn note(&mut self, id: u32, change: Change, time: f32) {
        if self.journal.recording {
            let note = self.describe(&self.contacts[id], change, time);
            // A soft body that folds onto itself touches nothing.
            if note.bodies[0] != note.bodies[1] {
                try_push(&mut self.journal.notes, note);
            }
        }
    }

    #[inline(always)]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f32) {
        let flags = &mut self.contacts[id].flags;
        if flags.has(Flags::TOUCHING) != touching {
            flags.set(Flags::TOUCHING, touching);
            self.note(id, if touching { Change::Touched } else { Change::Parted }, time);
        }
    }
}
