//! The state of a soft body.
//!
//! Its skin is a ring of hidden capsule bodies, the *segments*, joined by springy skin joints. So it collides, sweeps
//! and sleeps by the same code as everything else. The body that the user holds collides with nothing: it follows
//! the segments, and has one round collider that stands for the inside in sensors and queries.

use super::tangles::Tangle;
use crate::body::{Bodies, Pose};
use crate::broad_phase::BroadPhase;
use crate::collider::{Colliders, refit};
use crate::contact::Contacts;
use crate::error::{self, Result};
use crate::geometry::ShapeOptions;
use crate::joint::Joints;
use crate::math::{F4, NONE, Row, Transform, Vec2, inverse, max, unrotate, wrap_angle};
use crate::store::{Cold, clone_in_place};
use crate::tuning::Tuning;

use core::f32::consts::TAU;

/// Over these shares of the body's size, a dent is spread by the skin's tension and by its resistance to bending.
const STRETCH_LENGTH: f32 = 0.5;
const BEND_LENGTH: f32 = 0.15;

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub slot: u32,
    /// Of the body's mass.
    pub share: f32,
    /// Its centre in the rest shape, from the centre of mass.
    pub rest: Vec2,
    /// Its outward direction in the rest shape.
    pub outward: Vec2,
    /// The outline's points at its start and its end, in its own frame.
    pub tips: [Vec2; 2],
    /// Whether it carries the corner at its start alone, as a piece of its own.
    pub is_sharp: bool,
    /// The impulses of shape matching and of pressure in the last sub-step.
    pub impulses: [Vec2; 2],
}

pub(crate) struct Soft {
    pub body: u32,
    /// In positive winding.
    pub segments: Vec<Segment>,
    /// The root of the area inside the outline.
    pub size: f32,
    /// Inside the segments' centres.
    pub rest_area: f32,
    /// From the centre of mass of the segments to the centroid of the outline, in the rest shape.
    pub centroid: Vec2,
    /// Along the segments.
    pub perimeter: f32,
    /// In hertz: of the pull toward the rest shape, and of the area.
    pub shape_frequency: f32,
    pub pressure_frequency: f32,
    /// Seconds for which it stays limp, to come out of a knot.
    pub limp: f32,
    /// The spin that rolling friction gave it in the last sub-step.
    pub braking: f32,
}

clone_in_place!(Soft {
    body,
    segments,
    size,
    rest_area,
    centroid,
    perimeter,
    shape_frequency,
    pressure_frequency,
    limp,
    braking
});

impl Soft {
    pub fn check_options(options: &ShapeOptions) -> Result<()> {
        error::supported(options.sensor != Some(true), "sensor", "a soft body is solid")?;
        error::supported(options.one_way != Some(true), "one_way", "a soft body is solid")
    }
    /// The skin's resistance to stretching and to bending, as a beam's EA and EI. It is a beam on an elastic bed, the
    /// pull toward the rest shape, and these make a dent spread as far whatever the number of segments.
    pub fn skin_stiffness(&self, mass: f32) -> [f32; 2] {
        let omega = TAU * self.shape_frequency;
        let (bed, bend) = (mass / self.perimeter * omega * omega, BEND_LENGTH * self.size);
        [bed * (STRETCH_LENGTH * self.size) * (STRETCH_LENGTH * self.size), bed * bend * bend * bend * bend]
    }

    /// The skin's damping over its stiffness, in seconds.
    pub fn skin_lag(&self) -> f32 {
        0.3 / (TAU * self.shape_frequency)
    }

    /// The outline, given where each segment is.
    pub fn outline(&self, place: impl Fn(u32) -> Transform) -> impl Iterator<Item = Vec2> {
        let mut end = self.segments.last().map_or(Vec2::ZERO, |last| place(last.slot).apply(last.tips[1]));
        self.segments.iter().map(move |segment| {
            let transform = place(segment.slot);
            let (before, start) =
                (core::mem::replace(&mut end, transform.apply(segment.tips[1])), transform.apply(segment.tips[0]));
            if segment.is_sharp { start } else { (before + start) * 0.5 }
        })
    }

    /// The outline as the segments stand.
    pub fn present_outline<'a>(&'a self, bodies: &'a Bodies) -> impl Iterator<Item = Vec2> {
        self.outline(|slot| bodies.frames[slot as usize].transform)
    }

    pub fn contains(&self, point: Vec2, bodies: &Bodies) -> bool {
        let (mut from, mut inside) = (self.present_outline(bodies).last().unwrap_or(point) - point, false);
        for to in self.present_outline(bodies).map(|vertex| vertex - point) {
            inside ^= (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0);
            from = to;
        }
        inside
    }

    /// Gives the body that the user holds the pose, velocity and size of its segments together.
    fn summarise(&self, bodies: &mut Bodies, colliders: &mut Colliders) {
        let origin = bodies.frames[self.segments[0].slot as usize].transform.position;
        let place = |segment: &Segment| bodies.frames[segment.slot as usize].transform.position - origin;
        let (mut center, mut velocity, mut fit) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        for segment in &self.segments {
            center += place(segment) * segment.share;
            velocity += bodies.velocities[segment.slot as usize].linear() * segment.share;
            fit += unrotate(segment.rest, place(segment)) * segment.share;
        }
        let (mut spin, mut inertia, mut radius) = (0.0, 0.0, 0.0);
        for segment in &self.segments {
            let arm = place(segment) - center;
            spin += arm.perp_dot(bodies.velocities[segment.slot as usize].linear() - velocity) * segment.share;
            inertia += arm.length_squared() * segment.share;
            radius = max(radius, arm.length() + bodies.sims[segment.slot as usize].extent);
        }
        let (body, angle) = (self.body as usize, wrap_angle(libm::atan2f(fit.y, fit.x)));
        let centroid = Transform::new(origin + center, angle).apply(self.centroid);
        bodies.put(body as u32, Pose { x: centroid.x, y: centroid.y, angle });
        bodies.velocities[body] = F4::row(velocity, spin * inverse(inertia));
        bodies.loads[body].add(true, false);
        let inside = bodies.sims[body].first_collider;
        if inside != NONE {
            colliders[inside].radius = radius;
        }
    }

    /// A sensor that is wholly inside touches no segment, so it is looked for by one of its points. It enters
    /// as the step begins and leaves as it ends, so that it overlaps in time with the segments' own visits.
    fn sense_inside(&self, contacts: &mut Contacts, bodies: &Bodies, colliders: &Colliders) {
        let mut edges = contacts.edges(self.body);
        while let Some((id, _)) = edges.next(contacts) {
            if contacts.awake.contains(id) {
                let inside = self.contains(colliders.placed(contacts[id].colliders[0], bodies).any_point(), bodies);
                contacts.set_touching(id, inside, if inside { 0.0 } else { 1.0 }, bodies, colliders);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct SoftBodies {
    pub list: Vec<Soft>,
    pub(super) tangles: Vec<Tangle>,
}

clone_in_place!(SoftBodies { list, tangles });

impl SoftBodies {
    /// The soft body that this body is, or is a segment of.
    #[inline]
    pub fn get(&self, body: u32, bodies: &Bodies) -> Option<&Soft> {
        self.list.get(bodies.settings[bodies.owner(body) as usize].composite? as usize)
    }

    /// Forgets a body, if it is a soft one.
    pub fn remove(&mut self, body: u32, bodies: &mut Bodies) {
        let Some(index) = bodies.settings[body as usize].composite else { return };
        self.list.swap_remove(index as usize);
        if let Some(moved) = self.list.get(index as usize) {
            bodies.settings[moved.body as usize].composite = Some(index);
        }
    }

    /// Clears what a solve that overflowed has left behind.
    pub fn scrub(&mut self) {
        let sound = |value: f32| if value.is_finite() { value } else { 0.0 };
        for soft in &mut self.list {
            soft.braking = sound(soft.braking);
            for segment in &mut soft.segments {
                segment.impulses = segment.impulses.map(|impulse| impulse.map(sound));
            }
        }
    }

    /// Brings each awake soft body's pose, velocity and inside up to date with its segments.
    pub fn follow_segments(
        &mut self,
        bodies: &mut Bodies,
        colliders: &mut Cold<Colliders>,
        broad_phase: &mut BroadPhase,
        contacts: &mut Contacts,
        joints: &Joints,
        tuning: &Tuning,
    ) {
        for soft in &mut self.list {
            if bodies.awake.contains(soft.body) {
                soft.summarise(bodies, colliders);
                soft.unknot(bodies, joints, tuning);
                refit(soft.body, bodies, colliders, broad_phase, tuning);
            }
            soft.sense_inside(contacts, bodies, colliders);
        }
    }
}
