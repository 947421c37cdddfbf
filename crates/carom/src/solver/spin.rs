//! Keeps the angular momentum of bodies that act only on each other.
//!
//! Equal and opposite impulses keep momentum wherever they act, but angular momentum only if they act on one line. A
//! manifold holds for a whole step, an impact bends a path that was only nearly straight, and closing a gap moves bodies
//! across their velocities. In a hard hit each of these exerts a torque from nowhere. So once the paths are final, a
//! group is compared with its free flight, and turned as a whole by the difference.

use super::MotionStores;
use super::integrate::fly;
use crate::body::Bodies;
use crate::contact::{Status, Traits};
use crate::joint::JointType;
use crate::math::{F4, Row, Vec2, inverse};
use crate::memory::try_push;
use crate::store::BitSet;

/// In a larger group the errors of its many contacts cancel.
const MAX_GROUP: usize = 64;
/// A difference of less than this share of the terms that it is made of is rounding.
const NOISE: f32 = 1e-3;

#[derive(Clone, Default)]
pub(crate) struct Spins {
    /// Each moving body's velocity as the step began.
    pub(super) starts: Vec<F4>,
    /// The fast bodies whose velocity the solver has changed much, and those that it has moved to close a gap.
    pub(super) jolted: Vec<u32>,
    /// The bodies that floods have reached, one flood after another.
    reached: Vec<u32>,
    /// Those, and the ones of them whose floods are over.
    is_reached: BitSet,
    is_done: BitSet,
}

impl Spins {
    /// Looks at the groups of the bodies that were jolted, or `struck` by an impact. Two in free flight need nothing.
    #[inline(never)]
    pub fn keep(&mut self, state: &mut MotionStores, struck: &[u32]) {
        [&mut self.is_reached, &mut self.is_done].into_iter().for_each(|set| set.cover(state.bodies.len()));
        for index in 0..self.jolted.len() + struck.len() {
            let seed = self.jolted.get(index).copied().unwrap_or_else(|| struck[index - self.jolted.len()]);
            let (start, is_held) = (self.reached.len(), state.bodies.loads[seed as usize].any());
            if is_held && !self.is_reached.contains(seed) && self.flood(state, seed) && self.reached.len() > start + 1 {
                self.turn_back(state, start);
            }
            self.reached[start..].iter().for_each(|&body| self.is_done.insert(body));
        }
        self.jolted.clear();
        for body in self.reached.drain(..) {
            self.is_reached.remove(body);
            self.is_done.remove(body);
        }
    }

    /// Lists the bodies that one has acted on, and returns whether they are free. It stops at the first sign that they
    /// are not, and so does any later flood that meets what it has listed.
    fn flood(&mut self, state: &MotionStores, seed: u32) -> bool {
        let start = self.reached.len();
        let reach = |spins: &mut Self, body: u32| {
            if spins.is_reached.contains(body) {
                return !spins.is_done.contains(body);
            }
            let is_free = state.bodies.frames[body as usize].inverse_inertia > 0.0
                && state.bodies.sims[body as usize].in_pile == 0
                && spins.reached.len() < start + MAX_GROUP
                && try_push(&mut spins.reached, body);
            if is_free {
                spins.is_reached.insert(body);
            }
            is_free
        };
        let (mut is_free, mut index) = (reach(self, seed), start);
        while is_free && let Some(&body) = self.reached.get(index) {
            is_free = state.contacts.of(body).all(|(contact, side)| {
                let may_push = contact.traits.contains(Traits::MUTUAL) && contact.status.contains(Status::ACTIVE);
                !(contact.impulse > 0.0 || may_push) || reach(self, contact.bodies[1 - side])
            }) && state.joints.of(body).all(|(joint, side)| {
                !joint.is_solved() || (joint.joint_type != JointType::Pulley && reach(self, joint.bodies[1 - side]))
            });
            index += 1;
        }
        is_free
    }

    fn turn_back(&self, state: &mut MotionStores, start: usize) {
        let (group, bodies) = (&self.reached[start..], &*state.bodies);
        let origin = bodies.frames[group[0] as usize].transform.position;
        let mass_of = |body: u32| 1.0 / bodies.frames[body as usize].inverse_mass;
        let mass: f32 = group.iter().map(|&body| mass_of(body)).sum();
        let drift =
            group.iter().fold(F4::ZERO, |sum, &body| sum + bodies.velocities[body as usize] * (mass_of(body) / mass));
        let place = |bodies: &Bodies, index: usize| {
            bodies.frames[index].transform.position - origin + bodies.deltas[index].linear()
        };
        // A ball's spin is changed by friction alone.
        let turns = |bodies: &Bodies, body: u32| {
            f32::from(bodies.frames[body as usize].max_extent > 0.0 || state.joints.count(body) > 0)
        };
        let (mut moment, mut inertia) = (Vec2::ZERO, 0.0);
        let (mut momentum, mut impulses, mut gained, mut terms) = (Vec2::ZERO, 0.0, 0.0, 0.0);
        for &body in group {
            let (index, frame) = (body as usize, &bodies.frames[body as usize]);
            let (free, flight) = match bodies.moved.contains(body) {
                true => fly(&bodies.sims[index], self.starts[index], state.tuning),
                false => (F4::ZERO, F4::ZERO),
            };
            let (own, own_inertia, position) = (mass_of(body), 1.0 / frame.inverse_inertia, place(bodies, index));
            let (change, shift) = (bodies.velocities[index] - free, (bodies.deltas[index] - flight).linear());
            let orbital = position.perp_dot(change.linear()) + shift.perp_dot((free - drift).linear());
            let [orbital, spin] = [own * orbital, own_inertia * change.angular()];
            (gained, terms) = (gained + orbital + spin, terms + orbital.abs() + spin.abs());
            (momentum, impulses) = (momentum + change.linear() * own, impulses + own * change.linear().length());
            moment += position * own;
            inertia += own * position.length_squared() + own_inertia * turns(bodies, body);
        }
        // If momentum has changed, then damping, a speed limit or a feature's own constraint has had a part.
        if momentum.length() > NOISE * impulses || gained.abs() <= NOISE * terms {
            return;
        }
        let center = moment / mass;
        let spin = (center.perp_dot(momentum) - gained) * inverse(inertia - moment.dot(center));
        for &body in group {
            let arm = place(state.bodies, body as usize) - center;
            let change = F4::row(arm.perp() * spin, spin * turns(state.bodies, body));
            state.bodies.velocities[body as usize] += change;
        }
    }
}
