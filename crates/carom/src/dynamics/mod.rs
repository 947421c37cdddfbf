//! The state of a world: bodies, their convex parts, the contacts between parts, joints, and sleep.
//!
//! All of it is plain data in flat arrays. Slots never move, so an index stays good for an object's life, and
//! bit sets pick out what is awake.

mod assemblies;
mod blueprint;
mod bodies;
mod body_def;
mod boxes;
mod character_def;
mod characters;
mod claim;
mod contacts;
mod crowds;
mod drag;
mod embedded;
mod graph;
mod grids;
mod joint_def;
mod joint_setup;
mod joints;
mod journal;
mod membership;
mod motors;
mod narrow_phase;
mod pairs;
mod parts;
mod record;
mod riding;
mod screening;
mod seams;
mod sleep;
mod soft;
mod softness;
mod tangles;
mod targets;
mod tile_map;
mod tile_set;
mod tuning;

pub(crate) use blueprint::Blueprint;
pub(crate) use bodies::{Bodies, Frame, GROUND, Load, Motion};
pub use body_def::{BodyDef, BodyId, BodyKind, BodyType, Pose};
pub(crate) use boxes::Spare;
pub use character_def::{Ground, Input, JumpKind, MoverSettings, PlatformerEvent, PlatformerSettings};
pub(crate) use characters::{Character, Footing, Platformer};
pub(crate) use contacts::{Contact, Flags};
pub(crate) use grids::Grid;
pub use joint_def::{JointDef, JointId, JointKind, Limits, Motor, Spring};
pub(crate) use joints::{Joint, Mechanism, Setup};
pub(crate) use journal::{Change, Journal, Note};
pub(crate) use narrow_phase::{Active, Worklist};
pub(crate) use parts::{Material, Part, Parts};
pub(crate) use record::{Journey, Kin, Record};
pub(crate) use screening::{ONE_WAY_CONE, Screened, Verdict};
pub(crate) use sleep::Islands;
pub(crate) use soft::{Segment, Soft};
pub(crate) use softness::Softness;
pub(crate) use targets::Target;
pub use tile_map::{Tile, TileMap};
pub use tile_set::TileKind;
pub(crate) use tile_set::TileSet;
pub(crate) use tuning::{MASS_RATIO, Tuning};

use crate::broad_phase::BroadPhase;
use crate::geometry::Placed;
use crate::math::{Cold, Vec2, clone_in_place};
use crate::memory::Claim;
use assemblies::Assemblies;
use crowds::Crowds;
use graph::Graph;
use tangles::Tangle;

pub(crate) struct State {
    pub tuning: Tuning,
    pub gravity: Vec2,
    pub bodies: Bodies,
    pub parts: Cold<Parts>,
    /// Holds each part of an enabled body under the part's own index.
    pub broad_phase: BroadPhase,
    pub contacts: Graph<Contact>,
    crowds: Crowds,
    pub joints: Graph<Joint>,
    pub assemblies: Assemblies,
    pub softs: Vec<Soft>,
    pub tangles: Vec<Tangle>,
    pub grids: Vec<Grid>,
    pub characters: Vec<Character>,
    pub journal: Journal,
    claim: Claim,
}

clone_in_place!(State {
    tuning,
    gravity,
    bodies,
    parts,
    broad_phase,
    contacts,
    crowds,
    joints,
    assemblies,
    softs,
    tangles,
    grids,
    characters,
    journal,
    claim
});

impl State {
    pub fn new(tuning: Tuning, gravity: Vec2) -> Self {
        Self {
            tuning,
            gravity,
            bodies: Bodies::new(),
            parts: Cold::default(),
            broad_phase: BroadPhase::default(),
            contacts: Graph::new(),
            crowds: Crowds::default(),
            joints: Graph::new(),
            assemblies: Assemblies::default(),
            softs: Vec::new(),
            tangles: Vec::new(),
            grids: Vec::new(),
            characters: Vec::new(),
            journal: Journal::default(),
            claim: Claim::default(),
        }
    }

    pub fn kind(&self, body: u32) -> BodyKind {
        match self.bodies.records[body as usize] {
            Record { soft: Some(_), .. } => BodyKind::Soft,
            Record { character: Some(index), .. } => {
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

    /// A part where it is now, or where it was when the running step began.
    #[inline(always)]
    pub fn placed(&self, part: u32) -> Placed<'_> {
        let transform = self.bodies.frames[self.parts[part].body as usize].transform;
        Placed { convex: self.parts.convex(part), transform }
    }
}
