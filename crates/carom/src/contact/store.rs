//! A contact is a pair of colliders whose boxes overlap.

use super::crowds::Crowds;
use super::events::EventBuffer;
use crate::geometry::Manifold;
use crate::math::{F4, Row, Vec2};
use crate::memory::Claim;
use crate::store::{Graph, Linked, clone_in_place};
use bytemuck::{Pod, Zeroable};
use core::ops::{Deref, DerefMut};

/// What a contact is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    /// It keeps its colliders apart.
    #[default]
    Solid,
    /// It pushes a body out of ground along a way that `embedded` chose, whatever its colliders' own normal is.
    Exiting,
    /// It exerts nothing: one body has broken in this step, or it only tells of a touch that a controller found, and then
    /// it lasts while each step renews it.
    Passive { is_renewed: bool },
    /// A composite body may meet the other in this step, which joins their islands.
    Binding,
    /// It only tells of an overlap. The first collider is the sensor.
    Sensor,
}

bitflags::bitflags! {
    /// What follows from a contact's colliders and bodies, and decides how the stages treat it.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Traits: u8 {
        /// Both bodies are dynamic.
        const MUTUAL = 1;
        /// The colliders may never pass through each other.
        const GUARDED = 1 << 1;
        const BOUNCY = 1 << 2;
        const ONE_WAY = 1 << 3;
        /// One of the colliders may lie flush with others.
        const TILED = 1 << 4;
        /// One body is composite, so its feature has the contact, and no stage of the core does.
        const COMPOSITE = 1 << 5;
        /// One body breaks under a hard enough hit.
        const BRITTLE = 1 << 6;
        /// The first collider is a sensor whose body has a field.
        const FIELD = 1 << 7;
        /// Those whose manifolds must be screened.
        const SCREENED = Self::ONE_WAY.bits() | Self::TILED.bits();
    }
}

bitflags::bitflags! {
    /// What the steps so far have made of a contact.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Status: u8 {
        /// The narrow phase has yet to see it.
        const NEW = 1;
        /// Its manifold must be made anew.
        const STALE = 1 << 1;
        /// The solver has it, and it joins its bodies' islands.
        const ACTIVE = 1 << 2;
        /// The colliders really touch or, for a sensor, overlap.
        const TOUCHING = 1 << 3;
        /// The solver reported a hit in the last step. What is left of that speed is not a second one.
        const JUST_HIT = 1 << 4;
        /// A one-way pair that came together from the solid side.
        const LANDED = 1 << 5;
        /// A one-way pair that overlaps, on its way through.
        const PASSING = 1 << 6;
        /// The sweep checks it in this step.
        const WATCHED = 1 << 7;
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ConstraintPoint {
    /// `r × n` for each body: the arm from its centre, crossed with the normal.
    pub levers: [f32; 2],
    pub separation: f32,
    /// Per sub-step.
    pub impulse: f32,
}

/// A manifold as the solver wants it: four rows of four floats, which transpose into lanes.
///
/// The points lie on one line along the tangent, so they share a single friction row.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct ContactConstraint {
    normal: [f32; 2],
    /// `arm × tangent` for each body.
    pub tangent_levers: [f32; 2],
    pub friction: f32,
    pub surface_speed: f32,
    pub friction_impulse: f32,
    pub rolling_impulse: f32,
    pub points: [ConstraintPoint; 2],
}

impl ContactConstraint {
    #[inline(always)]
    pub fn rows(&self) -> &[F4; 4] {
        bytemuck::cast_ref(self)
    }

    /// From the first body to the second.
    #[inline(always)]
    pub fn normal(&self) -> Vec2 {
        Vec2::from_array(self.normal)
    }

    pub fn set_normal(&mut self, normal: Vec2) {
        self.normal = normal.to_array();
    }

    /// How far a point opens when the bodies move by these rows.
    #[inline(always)]
    pub fn opening(&self, point: usize, [a, b]: [F4; 2]) -> f32 {
        let r_cross_n = self.points[point].levers;
        self.normal().dot((b - a).linear()) + r_cross_n[1] * b.angular() - r_cross_n[0] * a.angular()
    }

    /// The normal impulse per sub-step.
    #[inline(always)]
    pub fn load(&self) -> f32 {
        self.points[0].impulse + self.points[1].impulse
    }

    #[inline(always)]
    pub fn unload(&mut self) {
        (self.friction_impulse, self.rolling_impulse, self.points[0].impulse, self.points[1].impulse) =
            Default::default();
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(crate) struct Contact {
    pub bodies: [u32; 2],
    pub colliders: [u32; 2],
    /// When the manifold was made: from the first centre to the second, then the two angles.
    pub basis: F4,
    /// When the manifold was made: its gap, and the separation of each point.
    pub gap: f32,
    pub separations: [f32; 2],
    pub role: Role,
    pub traits: Traits,
    pub status: Status,
    pub point_count: u8,
    pub constraint: ContactConstraint,
    /// No more than the separation along the normal when this step began.
    pub separation_bound: f32,
    /// The greatest rolling torque over the normal force.
    pub rolling_arm: f32,
    /// The speed of approach before the last step, and the normal impulse in it.
    pub speed: f32,
    pub impulse: f32,
}

// Contacts are most of a large world's memory.
const _: () = assert!(size_of::<Contact>() == 128);

impl Contact {
    pub fn between(bodies: [u32; 2], colliders: [u32; 2]) -> Self {
        Self { bodies, colliders, status: Status::NEW, separation_bound: f32::MIN, ..Self::default() }
    }

    #[inline(always)]
    pub fn is_exiting(&self) -> bool {
        matches!(self.role, Role::Exiting)
    }

    #[inline(always)]
    pub fn is_passive(&self) -> bool {
        matches!(self.role, Role::Passive { .. })
    }

    /// Whether its bodies act on each other in this step, and so are in one island.
    #[inline(always)]
    pub fn binds(&self) -> bool {
        self.status.intersects(Status::ACTIVE) || self.role == Role::Binding
    }

    /// Whether the core's solver and sweeps leave it alone.
    #[inline(always)]
    pub fn is_inert(&self) -> bool {
        self.is_passive() || self.traits.intersects(Traits::COMPOSITE)
    }

    #[inline(always)]
    pub fn is_sensor(&self) -> bool {
        matches!(self.role, Role::Sensor)
    }

    /// Takes a new manifold. Points keep their order along the tangent, so impulses carry over without feature ids.
    #[inline(always)]
    pub fn adopt(&mut self, manifold: &Manifold) {
        let (constraint, normal) = (&mut self.constraint, manifold.normal);
        if manifold.count == 0 || normal.dot(constraint.normal()) < 0.8 {
            constraint.unload();
        }
        let [first, second] = manifold.points;
        let mut deepest = first;
        let r_cross_n = |arms: [Vec2; 2]| [arms[0].perp_dot(normal), arms[1].perp_dot(normal)];
        let mut impulses = [constraint.load(), 0.0];
        if manifold.count == 2 {
            let before = constraint.points[0].levers[0];
            if self.point_count == 2 {
                impulses = [constraint.points[0].impulse, constraint.points[1].impulse];
            } else if (r_cross_n(second.arms)[0] - before).abs() < (r_cross_n(first.arms)[0] - before).abs() {
                impulses.swap(0, 1);
            }
            deepest = if second.separation < first.separation { second } else { first };
        }
        constraint.normal = normal.to_array();
        constraint.tangent_levers = [deepest.arms[0].dot(normal), deepest.arms[1].dot(normal)];
        constraint.points[0] =
            ConstraintPoint { levers: r_cross_n(first.arms), separation: first.separation, impulse: impulses[0] };
        constraint.points[1] =
            ConstraintPoint { levers: r_cross_n(second.arms), separation: second.separation, impulse: impulses[1] };
        (self.gap, self.separations) = (manifold.gap, [first.separation, second.separation]);
        self.point_count = manifold.count as u8;
    }

    /// The direction in which it pushes the body on this side.
    #[inline(always)]
    pub fn push_on(&self, side: usize) -> Vec2 {
        self.constraint.normal() * (2.0 * side as f32 - 1.0)
    }

    /// From one body's centre to where the colliders meet, in world axes.
    pub fn arm(&self, side: usize) -> Vec2 {
        let ([first, second], normal) = (self.constraint.points, self.constraint.normal());
        let share = match self.point_count {
            2 if self.constraint.load() > 0.0 => second.impulse / self.constraint.load(),
            2 => 0.5,
            _ => 0.0,
        };
        let lever = first.levers[side] + share * (second.levers[side] - first.levers[side]);
        normal * self.constraint.tangent_levers[side] - normal.perp() * lever
    }
}

impl Linked for Contact {
    #[inline(always)]
    fn bodies(&self) -> [u32; 2] {
        self.bodies
    }
}

/// Every contact, in a graph that lists those of each body.
pub(crate) struct Contacts {
    graph: Graph<Contact>,
    /// For each sensor contact, by its id: how much of the step it has been swept for.
    pub sensed_until: Vec<f32>,
    pub events: EventBuffer,
    pub crowds: Crowds,
    /// The whole world's. It is kept here because this is the store that grows within a step.
    pub(super) claim: Claim,
}

clone_in_place!(Contacts { graph, sensed_until, events, crowds, claim });

impl Contacts {
    pub fn new() -> Self {
        Self {
            graph: Graph::new(),
            sensed_until: Vec::new(),
            events: EventBuffer::default(),
            crowds: Crowds::default(),
            claim: Claim::default(),
        }
    }

    /// Has a contact's manifold made anew in the next step.
    pub fn invalidate(&mut self, id: u32) {
        self[id].status.set(Status::STALE, true);
        self.awake.insert(id);
    }
}

impl Deref for Contacts {
    type Target = Graph<Contact>;

    #[inline(always)]
    fn deref(&self) -> &Graph<Contact> {
        &self.graph
    }
}

impl DerefMut for Contacts {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Graph<Contact> {
        &mut self.graph
    }
}
