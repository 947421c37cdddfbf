//! What soft bodies answer when the core asks about composite bodies.

use super::store::{Segment, SoftBodies};
use crate::body::Bodies;
use crate::collider::Colliders;
use crate::contact::Contact;
use crate::geometry::Manifold;
use crate::hooks::Composites;
use crate::joint::{Joint, Setup, closing_velocity};
use crate::math::{F4, Row, Vec2};
use crate::tuning::Tuning;

/// A drag pulls with up to this many times a soft body's weight. More would flatten it against a wall.
const DRAG_STRENGTH: f32 = 8.0;

impl Composites for SoftBodies {
    fn contains(&self, body: u32, point: Vec2, bodies: &Bodies) -> bool {
        self.get(body, bodies).is_some_and(|soft| soft.contains(point, bodies))
    }

    fn screen(&self, contact: &Contact, manifold: &mut Manifold, bodies: &Bodies, colliders: &Colliders) -> bool {
        self.screen_skin(contact, manifold, bodies, colliders)
    }

    fn suspect_tangle(&mut self, members: [u32; 2], bodies: &Bodies) {
        self.note_tangle(members, bodies);
    }

    fn set_up_joint(&self, joint: &Joint, setup: &mut Setup, bodies: &Bodies, tuning: &Tuning) {
        let (Some(soft), h) = (self.get(joint.bodies[0], bodies), tuning.sub_step()) else { return };
        let spacing = Vec2::from(setup.arms[0]).length() + Vec2::from(setup.arms[1]).length();
        let [stretch, bend] =
            soft.skin_stiffness(bodies.settings[soft.body as usize].mass()).map(|each| h * each / spacing);
        let lag = h + soft.skin_lag();
        (setup.stiffness, setup.damping) = (stretch, stretch * lag);
        (setup.bend_damping_at_rest, setup.bend_rate, setup.bounds[1]) = (bend * lag, 1.0 / lag, f32::MAX);
    }

    fn update_joint(&self, joint: &mut Joint, bodies: &Bodies) {
        self.harden_skin_joint(joint, bodies);
    }

    /// A soft body is held by all of its skin, most firmly near the point of its rest shape that was grabbed.
    fn pull(&self, joint: &Joint, bodies: &mut Bodies, tuning: &Tuning) {
        let Some(soft) = self.get(joint.bodies[1], bodies) else { return };
        let (target, grab) = (joint.anchor(0, bodies), joint.anchors[1] + soft.centroid);
        let hold =
            |segment: &Segment| 1.0 / (1.0 + 25.0 * segment.rest.distance_squared(grab) / (soft.size * soft.size));
        let (mut total, mut squares, mut rest, mut place, mut velocity) =
            (0.0, 0.0, Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        for segment in &soft.segments {
            let (weight, slot) = (hold(segment) * segment.share, segment.slot as usize);
            (total, squares) = (total + weight, squares + weight * hold(segment));
            rest += segment.rest * weight;
            place += (bodies.frames[slot].transform.position - target) * weight;
            velocity += bodies.velocities[slot].linear() * weight;
        }
        let lead = bodies.frames[soft.body as usize].transform.rotation.rotate(grab - rest / total);
        let most = DRAG_STRENGTH * tuning.felt_gravity();
        let change = closing_velocity(-(place / total + lead), most, tuning) - velocity / total;
        let weight = tuning.gravity * bodies.settings[soft.body as usize].gravity_scale;
        let pull = (change * (0.5 * total * total / squares / tuning.dt) - weight).clamp_length_max(most);
        for segment in &soft.segments {
            bodies.sims[segment.slot as usize].applied += F4::row(pull * (hold(segment) / total), 0.0);
        }
    }

    fn share(&self, member: u32, bodies: &Bodies) -> f32 {
        let segment = self.get(member, bodies).and_then(|soft| soft.segments.iter().find(|each| each.slot == member));
        segment.map_or(0.0, |segment| segment.share)
    }
}
