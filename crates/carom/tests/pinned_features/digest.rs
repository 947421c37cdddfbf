//! FNV-1a over what the public API shows. It reads values one by one, so no private name or layout reaches it.

use carom::{BodyId, ContactEvent, Event, Hit, PlatformerEvent, SensorEvent, Tile, Vec2};

pub struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn value(&self) -> u64 {
        self.0
    }

    pub fn word(&mut self, word: u64) -> &mut Self {
        for byte in word.to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub fn number(&mut self, number: f32) -> &mut Self {
        self.word(number.to_bits().into())
    }

    pub fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.number(vector.x).number(vector.y)
    }

    pub fn body(&mut self, id: BodyId) -> &mut Self {
        self.word(id.index().map_or(u64::MAX, |index| index as u64)).word(id.serial().into())
    }

    pub fn bodies(&mut self, ids: &[BodyId]) -> &mut Self {
        ids.iter().fold(self.word(ids.len() as u64), |digest, &id| digest.body(id))
    }

    pub fn tile(&mut self, tile: Option<Tile>) -> &mut Self {
        let Some(tile) = tile else { return self.word(u64::MAX) };
        self.word(tile.column.into()).word(tile.row.into()).word(tile.value as u64)
    }

    pub fn hits(&mut self, hits: &[Hit]) -> &mut Self {
        hits.iter().fold(self.word(hits.len() as u64), |digest, hit| {
            digest.body(hit.body).word(hit.shape as u64).tile(hit.tile);
            digest.vector(hit.point).vector(hit.normal).number(hit.distance)
        })
    }

    pub fn contact(&mut self, contact: &ContactEvent) -> &mut Self {
        self.body(contact.a).body(contact.b).word(contact.shape_a as u64).word(contact.shape_b as u64);
        self.tile(contact.tile).vector(contact.point).vector(contact.normal);
        self.number(contact.speed).number(contact.impulse)
    }

    fn overlap(&mut self, overlap: &SensorEvent) -> &mut Self {
        self.body(overlap.sensor).body(overlap.visitor).word(overlap.sensor_shape as u64).tile(overlap.tile)
    }

    fn platformer(&mut self, event: PlatformerEvent) -> &mut Self {
        match event {
            PlatformerEvent::Jump(kind) => self.word(0).word(kind as u64),
            PlatformerEvent::Land { speed } => self.word(1).number(speed),
            PlatformerEvent::LeaveGround => self.word(2),
            PlatformerEvent::HitCeiling { body, tile } => self.word(3).body(body).tile(tile),
            PlatformerEvent::Crush => self.word(4),
            _ => panic!("the digest does not know {event:?}"),
        }
    }

    pub fn event(&mut self, event: &Event) -> &mut Self {
        match event {
            Event::ContactBegin(contact) => self.word(0).contact(contact),
            Event::ContactEnd { a, b } => self.word(1).body(*a).body(*b),
            Event::Hit(contact) => self.word(2).contact(contact),
            Event::SensorEnter(overlap) => self.word(3).overlap(overlap),
            Event::SensorExit(overlap) => self.word(4).overlap(overlap),
            Event::Platformer { body, event } => self.word(5).body(*body).platformer(*event),
            Event::JointBreak { joint } => self.word(6).word(joint.index() as u64),
            Event::Escape { body } => self.word(7).body(*body),
            Event::BodyBreak(contact) => self.word(8).contact(contact),
            _ => panic!("the digest does not know {event:?}"),
        }
    }
}
