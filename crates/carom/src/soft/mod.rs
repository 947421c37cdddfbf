//! Soft bodies. `store` says what one is made of, and `solver` what keeps it in shape.

mod hooks;
mod skin;
mod solver;
mod store;
mod tangles;

pub(crate) use solver::SoftSolver;
pub(crate) use store::{Soft, SoftBodies};

use crate::body::{Blueprint, BodyDef, BodyId, BodySettings, CollisionGroup, Pose};
use crate::error::{self, Result};
use crate::geometry::{Geometry, Moments, OwnedConvex, Shape, ShapeOptions};
use crate::joint::{Joint, JointType, Limits};
use crate::math::{F4, Row, Transform, Vec2, max, min};
use crate::tuning::Tuning;
use crate::world::{BodyRef, World};
use core::f32::consts::TAU;
use core::num::NonZeroU32;
use skin::Skin;
use store::Segment;

/// Everything that a new soft body starts with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftBodyDef {
    /// The rest shape: a circle, or a box or polygon without rounding.
    pub geometry: Geometry,
    /// Where the geometry's origin goes. The body's own position is its centroid.
    pub pos: Vec2,
    /// Its velocity.
    pub vel: Vec2,
    /// Overrides density.
    pub mass: Option<f32>,
    /// Points along the outline, from 6 to 256. A polygon keeps all its corners. Default 24.
    pub points: Option<u32>,
    /// From 0 to 1: how firmly it returns to its shape. Default 0.5.
    pub stiffness: f32,
    /// From 0 to 1: how firmly it keeps its area. Default 0.8.
    pub pressure: f32,
    /// Its material and layer. It cannot be a sensor or one-way.
    pub options: ShapeOptions,
}

impl SoftBodyDef {
    /// A soft body at rest at the origin.
    pub fn new(geometry: Geometry) -> Self {
        let (pos, vel, options) = (Vec2::ZERO, Vec2::ZERO, ShapeOptions::default());
        Self { geometry, pos, vel, mass: None, points: None, stiffness: 0.5, pressure: 0.8, options }
    }
}

/// The frequency of a spring that gives by this share of `size` under its own weight on Earth. Going by a share
/// makes a large body look as firm as a small one.
fn frequency(sag: f32, size: f32, tuning: &Tuning) -> f32 {
    (Tuning::STANDARD_GRAVITY * tuning.meter / (sag * size)).sqrt() / TAU
}

/// From `loose` at 0 to `firm` at 1, in equal ratios.
fn between(loose: f32, firm: f32, amount: f32) -> f32 {
    loose * libm::expf(amount * libm::logf(firm / loose))
}

impl World {
    /// Adds a blob or a piece of jelly.
    ///
    /// ```
    /// # use carom::{Geometry, SoftBodyDef, World};
    /// # let mut world = World::new(&Default::default())?;
    /// let blob = world.add_soft_body(&SoftBodyDef::new(Geometry::Circle { radius: 40.0 }))?;
    /// assert_eq!(world.body(blob)?.outline().count(), 24);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_soft_body(&mut self, def: &SoftBodyDef) -> Result<BodyId> {
        let tuning = self.state.tuning;
        error::require((0.0..=1.0).contains(&def.stiffness), "stiffness", "a number from 0 to 1")?;
        error::require((0.0..=1.0).contains(&def.pressure), "pressure", "a number from 0 to 1")?;
        Soft::check_options(&def.options)?;
        let skin = Skin::new(&def.geometry, def.points, &tuning)?;
        self.make_room(1 + skin.outline.len())?;

        let centroid = Moments::of(&skin.outline, 0.0).spread().0;
        let shape = match def.geometry {
            Geometry::Polygon { ref vertices, .. } => {
                Shape::polygon(vertices.iter().map(|&vertex| vertex - centroid).collect::<Vec<_>>())
            }
            ref geometry => Shape::new(geometry.clone()),
        };
        tuning.check_point(def.pos, "pos")?;
        let whole = BodyDef {
            pos: def.pos + centroid,
            vel: def.vel,
            mass: def.mass,
            options: def.options,
            ..BodyDef::new([shape])
        };
        let Blueprint { mut settings, .. } = crate::world::blueprint(&whole, &tuning)?;

        let (edges, size) = (skin.edges(), settings.area.sqrt());
        let perimeter: f32 = edges.iter().map(|edge| edge.length).sum();
        let center = edges.iter().map(|edge| edge.transform.position * (edge.length / perimeter)).sum::<Vec2>();
        let centers: Vec<Vec2> = edges.iter().map(|edge| edge.transform.position - center).collect();
        settings.gyration =
            edges.iter().zip(&centers).map(|(edge, rest)| rest.length_squared() * edge.length / perimeter).sum();
        (settings.composite, settings.centroid) =
            (Some(self.state.features.composites.list.len() as u32), center - centroid);

        let state = &mut self.state;
        let body = state.bodies.allocate(&mut settings, Pose { x: whole.pos.x, y: whole.pos.y, angle: 0.0 }, None);
        let (mut segments, mut place) = (Vec::new(), 0.0);
        for (edge, &rest) in edges.iter().zip(&centers) {
            let position = def.pos + edge.transform.position;
            let share = edge.length / perimeter;
            let collision_group = CollisionGroup {
                family: settings.serial,
                place: place + 0.5 * edge.length,
                ring: perimeter,
                clearance: 4.0 * skin.radius + 2.0 * perimeter / edges.len() as f32,
            };
            // A segment is given the inertia of a rod as long as its reach, which keeps it from spinning in its skin
            // joints.
            let gyration = (edge.length * edge.length + 4.0 * skin.radius * skin.radius) / 4.0;
            let mut own =
                BodySettings { gyration, collision_group: Some(collision_group), ..settings.for_member(share) };
            let slot =
                state.bodies.allocate(&mut own, Pose { x: position.x, y: position.y, angle: edge.angle }, Some(body));
            state.bodies.velocities[slot as usize] = F4::row(def.vel, 0.0);
            state.furnish(slot, &edge.pieces);
            segments.push(Segment {
                slot,
                share,
                rest,
                outward: -edge.transform.rotation.perp(),
                tips: edge.tips,
                is_sharp: edge.pieces.len() > 1,
                impulses: [Vec2::ZERO; 2],
            });
            place += edge.length;
        }

        let shape_frequency = frequency(between(0.12, 0.003, def.stiffness), size, &tuning);

        let pressure_frequency = def.pressure.sqrt() * frequency(between(0.01, 0.00003, def.pressure), size, &tuning);
        let rest_area = Moments::of(&centers, 0.0).area as f32;
        let slots: Vec<u32> = segments.iter().map(|segment| segment.slot).collect();
        state.features.composites.list.push(Soft {
            body,
            segments,
            size,
            rest_area,
            centroid: centroid - center,
            shape_frequency,
            perimeter,
            pressure_frequency,
            limp: 0.0,
            braking: 0.0,
        });

        for (&before, &slot) in [body].iter().chain(&slots).zip(&slots) {
            state.bodies.settings[before as usize].next_member = NonZeroU32::new(slot);
        }

        for index in 0..slots.len() {
            let before = (index + slots.len() - 1) % slots.len();
            let (corner, axis) =
                (def.pos + skin.core[index], edges[before].transform.rotation + edges[index].transform.rotation);
            let mut joint = Joint::new(
                JointType::Skin,
                [slots[before], slots[index]],
                [corner; 2],
                axis.normalize_or(Vec2::X),
                &state.bodies,
            );
            // Neighbours are kept from colliding by a collision group.
            joint.collide = true;
            // The capsules must always overlap, and never pass each other.
            let shorter = min(edges[before].length, edges[index].length);
            joint.limits = Some(Limits { min: -0.6 * shorter, max: min(shorter, 1.5 * skin.radius) });
            state.add_joint(joint);
        }
        // This keeps the body in its segments' island.
        let mut filter_joint = Joint::new(JointType::Filter, [body, slots[0]], [whole.pos; 2], Vec2::X, &state.bodies);
        filter_joint.collide = true;
        state.add_joint(filter_joint);

        state.bodies.sims[body as usize].local_center = settings.centroid;
        state.bodies.velocities[body as usize] = F4::row(def.vel, 0.0);
        state.bodies.put(body, state.bodies.pose(body));
        let radius = skin.outline.iter().map(|point| point.distance(center)).fold(0.0, max);
        state.furnish(body, &[OwnedConvex::new(vec![Vec2::ZERO], radius)]);
        Ok(state.bodies.id(body))
    }
}

impl<'a> BodyRef<'a> {
    pub(crate) fn soft(&self) -> Option<&'a Soft> {
        self.state().features.composites.get(self.slot, &self.state().bodies)
    }

    /// A soft body's outline in world coordinates. A rigid body has none.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let bodies = &self.state().bodies;
        self.soft().into_iter().flat_map(|soft| soft.present_outline(bodies))
    }

    /// The outline to draw, interpolated as [`BodyRef::render_pose`] is.
    pub fn render_outline(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let world = self.world;
        let place = move |slot| {
            let pose = world.render_pose(slot);
            Transform::new(pose.position(), pose.angle)
        };
        self.soft().into_iter().flat_map(move |soft| soft.outline(place))
    }
}
