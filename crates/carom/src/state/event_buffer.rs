//! Raw events: what happened between pairs of colliders. After a step they are merged into events between bodies.

use super::State;
use crate::body::BodyId;
use crate::contact::{Contact, Flags};
use crate::math::{Row, Vec2};
use crate::memory::try_push;
use crate::store::clone_in_place;
use crate::tiles::Tile;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    Touched,
    Parted,
    Hit,
}

/// For a sensor, the first body is the sensor's.
#[derive(Clone, Copy)]
pub(crate) struct PairEvent {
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

impl PairEvent {
    pub fn tile(&self) -> Option<Tile> {
        self.tiles[0].or(self.tiles[1])
    }
}

pub(crate) struct EventBuffer {
    pub recording: bool,
    pub pair_events: Vec<PairEvent>,
}

clone_in_place!(EventBuffer { recording, pair_events });

impl Default for EventBuffer {
    fn default() -> Self {
        Self { recording: true, pair_events: Vec::new() }
    }
}

impl State {
    /// An event of the contact as it stands.
    pub fn describe(&self, contact: &Contact, change: Change, time: f32) -> PairEvent {
        // A point on the body that does not move stays put when the other bounces away.
        let side = 1 - self.bodies.dynamic_side(contact.bodies);
        let body = contact.bodies[side] as usize;
        let center = self.bodies.frames[body].transform.position + self.bodies.deltas[body].linear() * time;
        PairEvent {
            change,
            sensor: contact.flags.intersects(Flags::SENSOR),
            time,
            bodies: contact.bodies.map(|body| self.bodies.public_id(body)),
            shapes: contact.colliders.map(|collider| self.colliders[collider].shape),
            tiles: contact.colliders.map(|collider| self.colliders[collider].tile()),
            point: center + contact.arm(side),
            normal: contact.constraint.normal(),
            speed: contact.speed,
            impulse: contact.impulse,
        }
    }

    #[inline(always)]
    pub fn record_event(&mut self, id: u32, change: Change, time: f32) {
        if self.event_buffer.recording {
            let pair_event = self.describe(&self.contacts[id], change, time);
            // A soft body that folds onto itself touches nothing.
            if pair_event.bodies[0] != pair_event.bodies[1] {
                try_push(&mut self.event_buffer.pair_events, pair_event);
            }
        }
    }

    #[inline(always)]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f32) {
        let flags = &mut self.contacts[id].flags;
        if flags.intersects(Flags::TOUCHING) != touching {
            flags.set(Flags::TOUCHING, touching);
            self.record_event(id, if touching { Change::Touched } else { Change::Parted }, time);
        }
    }
}
