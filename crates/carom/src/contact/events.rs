//! Raw events: what happened between pairs of colliders. After a step they are merged into events between bodies.

use super::fracture::Fracture;
use super::store::{Contact, Contacts, Status};
use crate::body::{Bodies, BodyId};
use crate::collider::{Colliders, Tile};
use crate::math::{Row, Vec2};
use crate::memory::try_push;
use crate::store::{BitSet, clone_in_place};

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
    /// Of the running step, and the bodies that they have broken. That set has no words while it is empty.
    pub fractures: Vec<Fracture>,
    pub shattered: BitSet,
}

clone_in_place!(EventBuffer { recording, pair_events, fractures, shattered });

impl Default for EventBuffer {
    fn default() -> Self {
        Self { recording: true, pair_events: Vec::new(), fractures: Vec::new(), shattered: BitSet::default() }
    }
}

impl Contact {
    /// An event of the contact as it stands.
    pub fn describe(&self, change: Change, time: f32, bodies: &Bodies, colliders: &Colliders) -> PairEvent {
        // A point on the body that does not move stays put when the other bounces away.
        let side = 1 - bodies.dynamic_side(self.bodies);
        let body = self.bodies[side] as usize;
        let center = bodies.frames[body].transform.position + bodies.deltas[body].linear() * time;
        PairEvent {
            change,
            sensor: self.is_sensor(),
            time,
            bodies: self.bodies.map(|body| bodies.public_id(body)),
            shapes: self.colliders.map(|collider| colliders[collider].shape),
            tiles: self.colliders.map(|collider| colliders[collider].tile()),
            point: center + self.arm(side),
            normal: self.constraint.normal(),
            speed: self.speed,
            impulse: self.impulse,
        }
    }
}

impl Contacts {
    #[inline(always)]
    pub fn record_event(&mut self, id: u32, change: Change, time: f32, bodies: &Bodies, colliders: &Colliders) {
        if self.events.recording {
            let pair_event = self[id].describe(change, time, bodies, colliders);
            try_push(&mut self.events.pair_events, pair_event);
        }
    }

    #[inline(always)]
    pub fn set_touching(&mut self, id: u32, touching: bool, time: f32, bodies: &Bodies, colliders: &Colliders) {
        let status = &mut self[id].status;
        if status.intersects(Status::TOUCHING) != touching {
            status.set(Status::TOUCHING, touching);
            self.record_event(id, if touching { Change::Touched } else { Change::Parted }, time, bodies, colliders);
        }
    }
}
