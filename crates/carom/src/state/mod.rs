//! The state of a world: one store each for its bodies, colliders, contacts and joints, and for each feature.
//!
//! All of it is plain data in flat arrays. Slots never move, so an index stays good for an object's life, and
//! bit sets pick out what is awake.

mod claim;
mod event_buffer;
mod tuning;
mod validate;

pub(crate) use event_buffer::{Change, PairEvent};
pub(crate) use tuning::Tuning;

use crate::body::{Bodies, BodyKind, BodySettings};
use crate::broad_phase::BroadPhase;
use crate::character::Character;
use crate::collider::Colliders;
use crate::contact::{Contact, Crowds};
use crate::geometry::Placed;
use crate::joint::{Joint, JointIslands};
use crate::math::Vec2;
use crate::memory::Claim;
use crate::soft::{Soft, Tangle};
use crate::store::{Cold, Graph, clone_in_place};
use crate::tiles::TileGrid;
use event_buffer::EventBuffer;

pub(crate) struct State {
    pub tuning: Tuning,
    pub gravity: Vec2,
    pub bodies: Bodies,
    pub colliders: Cold<Colliders>,
    /// Holds each collider of an enabled body under the collider's own index.
    pub broad_phase: BroadPhase,
    pub contacts: Graph<Contact>,
    pub crowds: Crowds,
    pub joints: Graph<Joint>,
    pub joint_islands: JointIslands,
    pub softs: Vec<Soft>,
    pub tangles: Vec<Tangle>,
    pub grids: Vec<TileGrid>,
    pub characters: Vec<Character>,
    pub event_buffer: EventBuffer,
    claim: Claim,
}

clone_in_place!(State {
    tuning,
    gravity,
    bodies,
    colliders,
    broad_phase,
    contacts,
    crowds,
    joints,
    joint_islands,
    softs,
    tangles,
    grids,
    characters,
    event_buffer,
    claim
});

impl State {
    pub fn new(tuning: Tuning, gravity: Vec2) -> Self {
        Self {
            tuning,
            gravity,
            bodies: Bodies::new(),
            colliders: Cold::default(),
            broad_phase: BroadPhase::default(),
            contacts: Graph::new(),
            crowds: Crowds::default(),
            joints: Graph::new(),
            joint_islands: JointIslands::default(),
            softs: Vec::new(),
            tangles: Vec::new(),
            grids: Vec::new(),
            characters: Vec::new(),
            event_buffer: EventBuffer::default(),
            claim: Claim::default(),
        }
    }

    pub fn kind(&self, body: u32) -> BodyKind {
        match self.bodies.settings[body as usize] {
            BodySettings { soft: Some(_), .. } => BodyKind::Soft,
            BodySettings { character: Some(index), .. } => {
                if self.characters[index as usize].platformer.is_some() {
                    BodyKind::Platformer
                } else {
                    BodyKind::Mover
                }
            }
            _ if self.grid_of(body).is_some() => BodyKind::Tiles,
            _ => BodyKind::Rigid,
        }
    }

    /// A collider where it is now, or where it was when the running step began.
    #[inline(always)]
    pub fn placed(&self, collider: u32) -> Placed<'_> {
        let transform = self.bodies.frames[self.colliders[collider].body as usize].transform;
        Placed { convex: self.colliders.convex(collider), transform }
    }
}
