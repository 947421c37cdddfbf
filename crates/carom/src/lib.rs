//! A fast, deterministic 2D physics engine for games.
//!
//! Units are pixels, seconds and radians, and y points down. Set [`WorldOptions::pixels_per_meter`] to 1 to work
//! in metres. Bad input gets an [`Error`] and changes nothing.
//!
//! ```
//! use carom::{BodyDef, BodyType, Shape, World, WorldOptions};
//!
//! let mut world = World::new(&WorldOptions::default())?;
//! world.add(&BodyDef::new([Shape::rectangle(800.0, 100.0)]).at(0.0, 550.0).with_type(BodyType::Static))?;
//! let ball = world.add(&BodyDef::new([Shape::circle(10.0)]).at(0.0, 100.0))?;
//! for _ in 0..120 {
//!     world.step();
//! }
//! assert!((world.body(ball)?.pos().y - 490.0).abs() < 0.5);
//! # Ok::<(), carom::Error>(())
//! ```

mod broad_phase;
mod character;
mod dynamics;
mod error;
mod geometry;
mod math;
/// Shared with the WebAssembly boundary. It is no part of the API.
#[doc(hidden)]
pub mod memory;
mod phase;
mod rigs;
mod soft;
mod solver;
mod world;

pub use broad_phase::SpatialHash;
pub use dynamics::{
    BodyDef, BodyId, BodyKind, BodyType, Ground, Input, JointDef, JointId, JointKind, JumpKind, Limits, Motor,
    MoverSettings, PlatformerEvent, PlatformerSettings, Pose, Spring, Tile, TileKind, TileMap,
};
pub use error::{Error, Result};
pub use geometry::{
    Circle, Collision, Geometry, Rect, RestitutionRule, Shape, ShapeOptions, aabb_overlap, circle_overlap,
    circle_rect_collision,
};
pub use glam::Vec2;
pub use rigs::{Ragdoll, RagdollDef, Rope, RopeDef, Tie};
pub use soft::SoftBodyDef;
pub use world::{
    BodyMut, BodyRef, Bounds, ContactEvent, DragId, Event, Hit, JointMut, JointRef, MoverDef, PlatformerDef,
    QueryFilter, SensorEvent, Snapshot, TileGridDef, World, WorldOptions, detect_collision,
};
