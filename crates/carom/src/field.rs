//! Gravity zones, planets, water and wind.
//!
//! A field acts through its body's sensor contacts, so it costs nothing where nothing overlaps. Once a step it sets the
//! steady acceleration and the decay of each body in it, which a sleeping body keeps.
//!
//! It is sampled where the body will be in the middle of the step. With the parabola of free flight, that is the
//! leapfrog method, so an orbit or a bobbing boat neither gains energy nor loses it.

use crate::body::{Bodies, Field};
use crate::collider::Colliders;
use crate::contact::{Contact, Contacts, Traits};
use crate::geometry::{Clipper, Patch, Placed};
use crate::hooks::Composites;
use crate::math::{F4, Row, Transform, Vec2, clamp, inverse, max, min, small_rotation};
use crate::store::BitSet;
use crate::tuning::Tuning;

/// A step follows bobbing up to this square of its phase angle. A livelier body is damped, as in the backward Euler method.
const LIVELIEST: f32 = 0.25;

/// What the fields do to one body together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    gravity: Option<Vec2>,
    pull: Vec2,
    /// The mass that it displaces over its own, and the first moment of that.
    pub buoyancy: f32,
    moment: Vec2,
    /// The greatest mass of a unit area of any fluid whose surface it breaks.
    surface: f32,
    /// The rate at which it takes on the flows, and their sum weighted by that.
    pub drag: f32,
    pub flow: Vec2,
}

/// What a body has within one field.
#[derive(Clone, Copy)]
struct Visit {
    source: u32,
    patch: Patch,
    has_center: bool,
    /// From the body's centre to that of the source.
    offset: Vec2,
}

/// What the stage reads.
pub(crate) struct Surroundings<'a> {
    pub tuning: &'a Tuning,
    pub colliders: &'a Colliders,
    pub contacts: &'a Contacts,
    pub composites: &'a dyn Composites,
}

/// Working space.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    clipper: Clipper,
    visits: Vec<Visit>,
}

impl Fields {
    /// Takes the bodies that are `near` a field. One that a controller steers is handed to `steer`.
    #[inline(never)]
    pub fn apply(
        &mut self,
        bodies: &mut Bodies,
        around: &Surroundings,
        near: &BitSet,
        steer: &mut dyn FnMut(u32, &Immersion, &Bodies),
    ) {
        let mut in_fields = core::mem::take(&mut bodies.in_fields);
        in_fields.retain(|body| {
            let has_left = bodies.awake.contains(body) && !near.has(body);
            if has_left {
                bodies.set_adrift(body, around.tuning);
            }
            !has_left
        });
        near.for_each(|body| {
            if bodies.frames[body as usize].is_dynamic() {
                if bodies.awake.contains(body) {
                    in_fields.grow_and_insert(body);
                    self.measure(body, bodies, around).apply(body, bodies, around.tuning);
                }
            } else if bodies.settings[body as usize].controller.is_some() {
                steer(body, &self.measure(body, bodies, around), bodies);
            }
        });
        in_fields.trim();
        bodies.in_fields = in_fields;
    }

    #[inline(always)]
    fn measure(&mut self, body: u32, bodies: &Bodies, around: &Surroundings) -> Immersion {
        let (frame, sim, settings) =
            (&bodies.frames[body as usize], &bodies.sims[body as usize], &bodies.settings[body as usize]);
        // A body under a force takes the whole step at its last velocity, which is symplectic from the step's start.
        let lead = if sim.is_forced() || !frame.is_dynamic() { 0.0 } else { 0.5 * around.tuning.dt };
        let ahead = |other: u32| {
            let (transform, motion) =
                (bodies.frames[other as usize].transform, bodies.velocities[other as usize] * lead);
            let position = transform.position - frame.transform.position + motion.linear();
            let turn = motion.angular();
            let rotation =
                if turn == 0.0 { transform.rotation } else { small_rotation(turn).rotate(transform.rotation) };
            Transform { position, rotation }
        };
        let (own, mut area) = (ahead(body), settings.area);
        self.visits.clear();
        for (contact, side) in around.contacts.of(body) {
            if side == 1
                && contact.traits.intersects(Traits::FIELD)
                && let Some(field) = &bodies.settings[contact.bodies[0] as usize].field
            {
                let mut source = ahead(contact.bodies[0]);
                source.position -= own.position;
                self.visit(
                    contact,
                    field,
                    [source, Transform { position: Vec2::ZERO, ..own }],
                    &mut area,
                    bodies,
                    around,
                );
            }
        }
        let mut sum = Immersion::default();
        let unit = 1.0 / (around.tuning.meter * around.tuning.meter);
        for &Visit { source, patch, has_center, offset } in &self.visits {
            let Some(field) = &bodies.settings[source as usize].field else { continue };
            if has_center {
                sum.gravity = field.gravity.map(|own| own + sum.gravity.unwrap_or_default()).or(sum.gravity);
                let (toward, distance) = offset.normalize_and_length();
                let reach = field.pull_radius.map_or(1.0, |radius| min(radius * inverse(distance), 1.0));
                sum.pull += if distance > 0.0 { toward * (field.pull * reach * reach) } else { Vec2::ZERO };
            }
            // Where a field's own shapes overlap, a body is no more than wholly inside.
            let share = min(max(patch.area, 0.0) * inverse(area), 1.0);
            let weight = field.density * unit / settings.mass() * min(area * inverse(patch.area), 1.0);
            (sum.buoyancy, sum.moment) = (sum.buoyancy + patch.area * weight, sum.moment + patch.moment * weight);
            sum.surface =
                if share > 0.0 && share < 0.999 { max(sum.surface, field.density * unit) } else { sum.surface };
            (sum.drag, sum.flow) = (sum.drag + field.drag * share, sum.flow + field.flow * (field.drag * share));
        }
        sum
    }

    /// Adds what one pair of colliders shares, whose bodies are at `poses`. A composite body's `area` is measured anew.
    #[inline(always)]
    fn visit(
        &mut self,
        contact: &Contact,
        field: &Field,
        poses: [Transform; 2],
        area: &mut f32,
        bodies: &Bodies,
        around: &Surroundings,
    ) {
        let ([source, body], collider) = (contact.bodies, &around.colliders[contact.colliders[1]]);
        let [mut zone, piece] = [0, 1]
            .map(|side| Placed { convex: around.colliders.convex(contact.colliders[side]), transform: poses[side] });
        let has_center = (field.gravity.is_some() || field.pull != 0.0) && zone.distance_to(Vec2::ZERO) <= 0.0;
        let (center, radius) = (piece.transform.apply(collider.center), collider.core_radius + collider.radius);
        let offset = zone.transform.apply(-bodies.sims[source as usize].local_center);
        // A step cannot follow a quick crossing of the surface. Looking further ahead then errs toward a loss of energy.
        let travel =
            (bodies.velocities[body as usize] - bodies.velocities[source as usize]).linear() * around.tuning.dt;
        zone.transform.position -=
            travel * clamp(travel.length() * inverse(2.0 * collider.inner_radius) - 0.1, 0.0, 0.5);
        let clipper = &mut self.clipper;
        let patch = if field.density + field.drag == 0.0 || !clipper.take_faces(&zone, center, radius) {
            Patch::default()
        } else if collider.is_inside {
            clipper.outline.clear();
            around.composites.trace(body, bodies, &mut clipper.outline);
            clipper.outline.iter_mut().for_each(|point| *point = piece.transform.apply(*point));
            let edges = clipper.outline.iter().zip(clipper.outline.iter().cycle().skip(1));
            *area = 0.5 * edges.map(|(from, to)| from.perp_dot(*to)).sum::<f32>();
            clipper.clip_outline()
        } else {
            clipper.clip_piece(&piece)
        };
        match self.visits.iter_mut().find(|visit| visit.source == source) {
            Some(Visit { patch: sum, has_center: had, .. }) => {
                (sum.area, sum.moment, *had) = (sum.area + patch.area, sum.moment + patch.moment, *had | has_center);
            }
            None => self.visits.push(Visit { source, patch, has_center, offset }),
        }
    }
}

impl Immersion {
    #[inline(always)]
    fn apply(&self, body: u32, bodies: &mut Bodies, tuning: &Tuning) {
        let (frame, settings, h) = (&bodies.frames[body as usize], &bodies.settings[body as usize], tuning.sub_step);
        let sim = &mut bodies.sims[body as usize];
        let gravity = (self.gravity.unwrap_or(tuning.gravity) + self.pull) * settings.gravity_scale;
        let torque = gravity.perp_dot(self.moment) * settings.mass() * frame.inverse_inertia;
        let mut weight = F4::row(gravity * (1.0 - self.buoyancy), torque);
        (sim.steady, sim.decay) = (weight, settings.decay(tuning));
        sim.is_immersed = self.buoyancy + self.drag > 0.0;
        if !sim.is_immersed {
            return;
        }
        let mut kept = F4::splat(fade(self.drag * h));
        // The water is a spring as stiff as the body is wide.
        let (down, strength) = gravity.normalize_and_length();
        let excess =
            strength * self.surface * 2.0 * sim.extent * frame.inverse_mass * tuning.dt * tuning.dt - LIVELIEST;
        if excess > 0.0 && settings.composite.is_none() {
            let rates = F4::row(down * down, 1.0) * (excess / tuning.sub_steps as f32);
            let calm = F4::from_array(rates.to_array().map(fade));
            // The solver takes a sub-step's gain to be damped for half of it, but not a load's, which this must balance.
            (kept, weight) = (kept * calm, weight * 2.0 / (calm + 1.0));
        }
        // Nor may one step's lift throw a free body much farther than its own size, or past its rest.
        if !bodies.loads[body as usize].any() {
            let leap = strength * (self.buoyancy - 1.0) * tuning.dt * tuning.dt * inverse(2.0 * sim.extent);
            weight /= F4::splat(max(max(excess / tuning.sub_steps as f32, leap), 1.0));
        }
        sim.decay *= kept;
        let carried = F4::row(self.flow * inverse(self.drag), 0.0) * (F4::ONE - kept) / ((kept + 1.0) * (0.5 * h));
        let most = F4::row(Vec2::splat(tuning.max_speed), Tuning::MAX_SPIN) / tuning.dt;
        sim.steady = crate::math::lanes::clamp_symmetric(weight + carried, most);
    }
}

/// About `e^-x`, and never below zero.
#[inline(always)]
fn fade(x: f32) -> f32 {
    1.0 / (1.0 + min(x, 1e4) * (1.0 + min(x, 1e4) * 0.5))
}
