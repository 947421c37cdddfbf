//! The state of a world: bodies, their convex parts, the contacts between parts, and sleep.
//!
//! All of it is plain data in flat arrays. Slots never move, so an index stays good for an object's life, and
//! bit sets pick out what is awake.

mod blueprint;
mod bodies;
mod body_def;
mod contacts;
mod journal;
mod membership;
mod narrow_phase;
mod parts;
mod record;
mod seams;
mod sleep;
mod tuning;

pub(crate) use blueprint::Blueprint;
pub(crate) use bodies::{Bodies, Frame, GROUND, Load, Motion};
pub use body_def::{BodyDef, BodyId, BodyType, Pose};
pub(crate) use contacts::{Contact, Contacts, Flags};
pub(crate) use journal::{Change, Journal, Note};
pub(crate) use narrow_phase::Worklist;
pub(crate) use parts::{Material, Part, Parts};
pub(crate) use record::{Journey, Record};
pub(crate) use sleep::Islands;
pub(crate) use tuning::{MASS_RATIO, Tuning};

use crate::broad_phase::BroadPhase;
use crate::geometry::Placed;
use crate::math::Vec2;

#[derive(Clone)]
pub(crate) struct State {
    pub tuning: Tuning,
    pub gravity: Vec2,
    pub bodies: Bodies,
    pub parts: Parts,
    /// Holds each part of an enabled body under the part's own index.
    pub broad_phase: BroadPhase,
    pub contacts: Contacts,
    pub journal: Journal,
}

impl State {
    pub fn new(tuning: Tuning, gravity: Vec2) -> Self {
        Self {
            tuning,
            gravity,
            bodies: Bodies::new(),
            parts: Parts::default(),
            broad_phase: BroadPhase::default(),
            contacts: Contacts::new(),
            journal: Journal::default(),
        }
    }

    /// A part where it is now, or where it was when the running step began.
    #[inline(always)]
    pub fn placed(&self, part: u32) -> Placed<'_> {
        let transform = self.bodies.frames[self.parts[part].body as usize].transform;
        Placed { convex: self.parts.convex(part), transform }
    }
}
