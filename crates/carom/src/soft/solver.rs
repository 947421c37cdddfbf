//! What holds a soft body's ring of segments in shape: shape matching (Müller and others) and pressure.

use super::store::{Soft, SoftBodies};
use crate::body::Bodies;
use crate::contact::Status;
use crate::math::{F4, Row, Softness, Vec2, clamp, inverse, unrotate};
use crate::solver::{Constraints, MotionStores};
use crate::tuning::Tuning;

/// Of the pull toward the rest shape. It wobbles a few times and stops.
const DAMPING_RATIO: f32 = 0.2;
/// Jelly that rolls is kneaded, and without this loss a blob would rock for minutes. It slows the outline by this
/// share of gravity, and by this many times its own speed each second.
const ROLLING_FRICTION: f32 = 0.04;
const ROLLING_DAMPING: f32 = 1.0;
/// Pressure pushes no harder than this many times the body's weight, so that a press flattens it and does not burst it.
const MAX_PRESSURE: f32 = 50.0;

#[derive(Clone, Copy)]
struct Point {
    slot: u32,
    mass: f32,
    inverse_mass: f32,
    /// From the body's centre as the step began, and now.
    start: Vec2,
    position: Vec2,
    /// The impulses of the last sub-step.
    shaping: Vec2,
    pressing: Vec2,
}

/// An awake soft body.
#[derive(Clone, Copy)]
struct Ring {
    index: usize,
    /// Where its points begin.
    start: usize,
    /// The spin that rolling friction gives it in a sub-step, and the most that it can.
    braking: f32,
    grip: f32,
    /// Its sub-step over the plain one.
    share: f32,
}

/// Working space.
#[derive(Clone, Default)]
pub(crate) struct SoftSolver {
    points: Vec<Point>,
    rings: Vec<Ring>,
}

impl SoftSolver {
    pub fn of<'a>(&'a mut self, softs: &'a SoftBodies) -> impl Constraints {
        SoftConstraints { points: &mut self.points, rings: &mut self.rings, softs: &softs.list, first_ring: 0 }
    }

    /// Keeps the impulses for the next step.
    pub fn store(&mut self, softs: &mut SoftBodies) {
        for Ring { index, start, braking, share, .. } in self.rings.drain(..) {
            softs.list[index].braking = braking / share;
            for (segment, point) in softs.list[index].segments.iter_mut().zip(&self.points[start..]) {
                segment.impulses = [point.shaping / share, point.pressing / share];
            }
        }
        self.points.clear();
    }
}

struct SoftConstraints<'a> {
    points: &'a mut Vec<Point>,
    rings: &'a mut Vec<Ring>,
    softs: &'a [Soft],
    /// Of the running stage.
    first_ring: usize,
}

impl Constraints for SoftConstraints<'_> {
    fn prepare(&mut self, state: &MotionStores, share: f32, is_in_stage: &dyn Fn(u32) -> bool) {
        self.first_ring = self.rings.len();
        let is_due = |soft: &Soft| state.bodies.awake.contains(soft.body) && is_in_stage(soft.segments[0].slot);
        for (soft, index) in self.softs.iter().zip(0..).filter(|(soft, _)| is_due(soft)) {
            let mut contacts = soft.segments.iter().flat_map(|segment| state.contacts.of(segment.slot));
            let rolls = state.bodies.sims[soft.body as usize].driven
                || contacts
                    .any(|(contact, _)| contact.status.intersects(Status::TOUCHING) && contact.constraint.load() > 0.0);
            let spin = state.bodies.velocities[soft.body as usize].angular().abs();
            let slowing = ROLLING_FRICTION * state.tuning.felt_gravity() / (0.5 * soft.size) + ROLLING_DAMPING * spin;
            let grip = if rolls { slowing * state.tuning.sub_step() * share } else { 0.0 };
            self.rings.push(Ring {
                index,
                start: self.points.len(),
                braking: clamp(soft.braking * share, -grip, grip),
                grip,
                share,
            });
            let center = state.bodies.frames[soft.body as usize].transform.position;
            let mass = state.bodies.settings[soft.body as usize].mass();
            self.points.extend(soft.segments.iter().map(|segment| {
                let frame = &state.bodies.frames[segment.slot as usize];
                let (start, [shaping, pressing]) =
                    (frame.transform.position - center, segment.impulses.map(|each| each * share));
                Point {
                    slot: segment.slot,
                    mass: mass * segment.share,
                    inverse_mass: frame.inverse_mass,
                    start,
                    position: start,
                    shaping,
                    pressing,
                }
            }));
        }
    }

    fn warm_start(&self, velocities: &mut [F4]) {
        for (place, ring) in self.rings.iter().enumerate().skip(self.first_ring) {
            let end = self.rings.get(place + 1).map_or(self.points.len(), |next| next.start);
            for point in &self.points[ring.start..end] {
                let impulse = point.shaping + point.pressing + point.position.perp() * (ring.braking * point.mass);
                velocities[point.slot as usize] += F4::row(impulse * point.inverse_mass, 0.0);
            }
        }
    }

    /// Each sub-step repeats the impulses of the last by itself, so only the change in them is applied.
    #[inline(never)]
    fn solve(&mut self, bodies: &mut Bodies, tuning: &Tuning) {
        let (h, weight) = (tuning.sub_step(), tuning.felt_gravity());
        for ring in &mut self.rings[self.first_ring..] {
            let Ring { index, start, .. } = *ring;
            let soft = &self.softs[index];
            let points = &mut self.points[start..][..soft.segments.len()];
            match_shape(soft, points, bodies, h, ring);
            // In a loop the area counts backward, and pressure would blow the loop up.
            let bound = if soft.limp > 0.0 { 0.0 } else { MAX_PRESSURE };
            if soft.pressure_frequency > 0.0 {
                let mass = bodies.settings[soft.body as usize].mass();
                keep_area(soft, points, &mut bodies.velocities, h, bound * mass * weight * h / (4.0 * soft.size));
            }
        }
    }
}

/// Pulls each point toward its place in the rest shape, laid over the body where it fits best, and damps all
/// motion but that of a rigid body. Neither changes the body's momentum or spin; only the ring's braking does.
fn match_shape(soft: &Soft, points: &mut [Point], bodies: &mut Bodies, h: f32, ring: &mut Ring) {
    let (mut mass, mut center, mut velocity) = (0.0, Vec2::ZERO, Vec2::ZERO);
    for point in points.iter_mut() {
        point.position = point.start + bodies.deltas[point.slot as usize].linear();
        mass += point.mass;
        center += point.position * point.mass;
        velocity += bodies.velocities[point.slot as usize].linear() * point.mass;
    }
    (center, velocity) = (center / mass, velocity / mass);

    let (mut fit, mut spin, mut inertia) = (Vec2::ZERO, 0.0, 0.0);
    for (point, segment) in points.iter_mut().zip(&soft.segments) {
        point.position -= center;
        fit += unrotate(segment.rest, point.position) * segment.share;
        spin += point.position.perp_dot(bodies.velocities[point.slot as usize].linear() - velocity) * segment.share;
        inertia += point.position.length_squared() * segment.share;
    }
    let (rotation, rigid) = (fit.normalize_or(Vec2::X), F4::row(velocity, spin * inverse(inertia)));

    // An implicit spring: J = -m·h·ω²·x - m·γ·v, where v is the velocity once J is applied.
    let omega = core::f32::consts::TAU * soft.shape_frequency * if soft.limp > 0.0 { 3.0 } else { 1.0 };
    let (pull, gamma) = (h * omega * omega, h * omega * (2.0 * DAMPING_RATIO + h * omega));
    let scale = 1.0 / (1.0 + gamma);
    let braking = clamp(ring.braking - rigid.angular(), -ring.grip, ring.grip);
    let brake = braking - core::mem::replace(&mut ring.braking, braking);
    for (point, segment) in points.iter_mut().zip(&soft.segments) {
        let row = &mut bodies.velocities[point.slot as usize];
        let (stretch, wobble) =
            (point.position - rotation.rotate(segment.rest), row.linear() - rigid.at(point.position));

        let change = -((stretch * pull + wobble * gamma) * point.mass + point.shaping) * scale;
        point.shaping += change;
        *row += F4::row((change + point.position.perp() * (brake * point.mass)) * point.inverse_mass, 0.0);
    }
}

/// One soft constraint on the area inside the points. Its gradient at a point is half the vector between the
/// point's neighbours, turned outward.
fn keep_area(soft: &Soft, points: &mut [Point], velocities: &mut [F4], h: f32, bound: f32) {
    let count = points.len();
    let gradient = |points: &[Point], index: usize| {
        let (before, after) =
            (if index == 0 { count - 1 } else { index - 1 }, if index + 1 == count { 0 } else { index + 1 });
        (points[before].position - points[after].position).perp() * 0.5
    };
    let (mut area, mut swelling, mut inverse_effective_mass, mut own_inverse_mass) = (0.0, 0.0, 0.0, 0.0);
    for (index, point) in points.iter().enumerate() {
        let outward = gradient(points, index);
        area += 0.5 * outward.dot(point.position);
        swelling += outward.dot(velocities[point.slot as usize].linear() - point.pressing * point.inverse_mass);
        inverse_effective_mass += outward.length_squared() * point.inverse_mass;
        own_inverse_mass += outward.length_squared() / point.mass;
    }
    let Softness { impulse_scale, bias_rate } = Softness::new(soft.pressure_frequency, 1.0, h);
    // A pressure this weak rounds to none.
    if impulse_scale == 1.0 {
        return;
    }
    let compliance = own_inverse_mass * impulse_scale / (1.0 - impulse_scale);
    let impulse = -(swelling + bias_rate / (1.0 - impulse_scale) * (area - soft.rest_area))
        * inverse(inverse_effective_mass + compliance);
    let impulse = clamp(impulse, -bound, bound);
    for index in 0..count {
        let (pressing, point) = (gradient(points, index) * impulse, &mut points[index]);
        velocities[point.slot as usize] += F4::row((pressing - point.pressing) * point.inverse_mass, 0.0);
        point.pressing = pressing;
    }
}
