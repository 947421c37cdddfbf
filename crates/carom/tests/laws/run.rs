//! A scene in a world. Its container moves at first, then all is left alone, and then all is damped.

use crate::room::Room;
use crate::scene::Scene;
use carom::{BodyId, BodyRef, Vec2, World, WorldOptions};
use glam::DVec2;

/// The last step in which a container moves.
pub const LAST_DRIVEN: u32 = 120;
/// The last step without damping. After it, even elastic and frictionless bodies must stop.
pub const LAST_FREE: u32 = 240;
pub const LAST_DAMPED: u32 = LAST_FREE + 1200;
pub const DAMPING: f32 = 1.5;

pub struct Run<'a> {
    pub scene: &'a Scene,
    pub world: World,
    /// Of the scene's bodies, in order.
    pub ids: Vec<BodyId>,
    /// How many steps have been taken.
    pub step: u32,
    container: Option<BodyId>,
}

pub fn empty_world(gravity: f32) -> World {
    let mut options = WorldOptions::default();
    options.gravity = Some(Vec2::Y * gravity);
    World::new(&options).unwrap()
}

impl<'a> Run<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut world = empty_world(scene.gravity);
        let container = scene.room.add(&mut world);
        let ids: Vec<BodyId> = scene.bodies.iter().map(|body| world.add(&body.def()).unwrap()).collect();
        for joint in &scene.joints {
            world.add_joint(&joint.def(&scene.bodies, &ids)).unwrap();
        }
        Self { scene, world, ids, step: 0, container }
    }

    pub fn advance(&mut self) {
        self.step += 1;
        if let (Room::Container(drum), Some(id), ..=LAST_DRIVEN) = (self.scene.room, self.container, self.step) {
            let (pos, angle) = drum.pose(self.step as f32 * self.world.dt());
            self.world.body_mut(id).unwrap().move_to(pos, Some(angle), None).unwrap();
        }
        if self.step == LAST_FREE + 1 {
            for &id in &self.ids {
                let mut body = self.world.body_mut(id).unwrap();
                body.set_damping(DAMPING).unwrap();
                body.set_angular_damping(DAMPING).unwrap();
            }
        }
        self.world.step();
    }

    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.ids.iter().map(|&id| self.world.body(id).unwrap())
    }

    /// Where the room's origin is, and the direction of its x axis.
    pub fn room_frame(&self) -> (DVec2, DVec2) {
        let container = self.container.map(|id| self.world.body(id).unwrap());
        container
            .map_or((DVec2::ZERO, DVec2::X), |body| (body.pos().as_dvec2(), DVec2::from_angle(body.angle().into())))
    }

    pub fn kinetic_energy(&self) -> f64 {
        let twice = |body: BodyRef| {
            f64::from(body.mass()) * body.vel().as_dvec2().length_squared()
                + f64::from(body.inertia()) * f64::from(body.angular_vel()).powi(2)
        };
        0.5 * self.bodies().map(twice).sum::<f64>()
    }

    /// Kinetic energy, and that of height above y = `level`.
    pub fn energy(&self, level: f64) -> f64 {
        let moment = |body: BodyRef| f64::from(body.mass()) * (level - f64::from(body.center_of_mass().y));
        self.kinetic_energy() + f64::from(self.scene.gravity) * self.bodies().map(moment).sum::<f64>()
    }
}
