//! Where each body is, and how fast it goes, at any time in the running step.
//!
//! The solver gives a body its motion over the whole step. A body in free flight covers that along a parabola, and any
//! other along a straight line. An impact puts a kink in the path, and the part before it is then forgotten.

use crate::body::Medium;
use crate::contact::Contact;
use crate::geometry::{Path, Sweep};
use crate::math::{F4, Row, Transform, Vec2, lanes, max, min};
use crate::solver::MotionStores;

/// A body with this many impacts in a step is rattling. All that touches it then takes part in its impacts, so that a blow
/// passes through it, and those that are too slow to sink in wait for the next step.
pub(super) const RATTLING: u32 = 6;
/// After this many impacts in a step a body is wedged, and stays where it is for the rest of the step.
pub(super) const MAX_IMPACTS: u32 = 48;

/// What impacts have done to a body's path in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct BodySweep {
    /// The path's rate less its delta.
    pub kink: F4,
    /// The time of the last impact, before which the path does not hold.
    pub since: f32,
    pub impacts: u32,
    /// The impacts that were with dynamic bodies and lost energy.
    pub knocks: u32,
    /// One more than the index of its latest waypoint, or zero.
    pub last_waypoint: u32,
    /// Whether its pairs have been swept again since the impact that is being resolved.
    pub is_rescheduled: bool,
}

#[derive(Clone, Default)]
pub(super) struct Paths {
    pub sweeps: Vec<BodySweep>,
}

impl Paths {
    pub fn is_wedged(&self, body: u32) -> bool {
        self.sweeps[body as usize].impacts > MAX_IMPACTS
    }

    #[inline(always)]
    pub fn path(&self, state: &MotionStores, body: u32) -> Path {
        let (bodies, index) = (&state.bodies, body as usize);
        let (frame, sim, swept) = (&bodies.frames[index], &bodies.sims[index], &self.sweeps[index]);
        let falls = !(bodies.loads[index].any() || sim.is_forced() || sim.medium != Medium::Vacuum)
            && swept.impacts <= MAX_IMPACTS
            && bodies.moved.contains(body);
        let bend = if falls { sim.gravity() * (state.tuning.dt * state.tuning.dt) } else { Vec2::ZERO };
        let delta = bodies.deltas[index];
        Path { start: frame.transform, delta, rate: delta + swept.kink, bend, max_extent: frame.max_extent }
    }

    /// A body's pose at any time. Before its last impact that is only near the truth, but it is right at the start.
    pub fn pose(&self, state: &MotionStores, body: u32, time: f32) -> Transform {
        let (path, since) = (self.path(state, body), self.sweeps[body as usize].since);
        if time >= since {
            return path.transform(time);
        }
        Path::straight(path.start, path.offset(since), path.max_extent).transform(time / since)
    }

    #[inline(always)]
    pub fn sweep<'a>(&self, state: &'a MotionStores, contact: &Contact) -> Sweep<'a> {
        Sweep {
            pieces: [state.colliders.convex(contact.colliders[0]), state.colliders.convex(contact.colliders[1])],
            paths: [self.path(state, contact.bodies[0]), self.path(state, contact.bodies[1])],
            tolerance: state.tuning.feature_tolerance,
        }
    }

    /// The velocity of a body at a time in the step. It differs from the path's rate where the solver changed it.
    pub fn velocity(&self, state: &MotionStores, body: u32, path: &Path, time: f32) -> F4 {
        // A flipper that reaches its limit ends the step at rest, but strikes at the speed of its stroke.
        // One that its motor speeds up has yet to gain what the step ends with.
        let velocity = state.bodies.velocities[body as usize] - Self::gain(state, body, path) * (1.0 - time);
        if !state.bodies.sims[body as usize].driven {
            return velocity;
        }
        let stroke = path.rate_at(time) / state.tuning.dt;
        let is_slower = stroke.linear().length_squared() < 0.25 * velocity.linear().length_squared();
        if self.sweeps[body as usize].impacts == 0 || is_slower { stroke } else { velocity }
    }

    /// What a body's velocity gains in a whole step, from gravity and from what it rests on.
    pub fn gain(state: &MotionStores, body: u32, path: &Path) -> F4 {
        let bodies = &state.bodies;
        if bodies.loads[body as usize].any() {
            bodies.gains[body as usize]
        } else {
            F4::row(path.bend / state.tuning.dt, 0.0)
        }
    }

    /// No more than the separation along the contact's normal at any time from `from` to the end of the step.
    #[inline(always)]
    pub fn separation_bound(&self, state: &MotionStores, contact: &Contact, from: f32) -> f32 {
        let ends = |side: usize| {
            let (body, end) = (contact.bodies[side] as usize, state.bodies.deltas[contact.bodies[side] as usize]);
            let start = if from == 0.0 { F4::ZERO } else { end - (end + self.sweeps[body].kink) * (1.0 - from) };
            (start, end, lanes::max(start.abs(), end.abs()).angular() * state.bodies.frames[body].max_extent)
        };
        let ((start_a, end_a, turn_a), (start_b, end_b, turn_b), normal) =
            (ends(0), ends(1), contact.constraint.normal());
        let opened = min(normal.dot((start_b - start_a).linear()), normal.dot((end_b - end_a).linear()));
        contact.separation_bound + opened - (turn_a + turn_b)
    }

    /// No less than how far any point of a pair closes along the contact's normal in a step, on the present paths.
    #[inline(always)]
    pub fn closing_bound(&self, state: &MotionStores, contact: &Contact) -> f32 {
        let rate = |side: usize| {
            let body = contact.bodies[side] as usize;
            let rate = state.bodies.deltas[body] + self.sweeps[body].kink;
            (rate, rate.angular().abs() * state.bodies.frames[body].max_extent)
        };
        let ((a, turn_a), (b, turn_b)) = (rate(0), rate(1));
        contact.constraint.normal().dot((a - b).linear()) + turn_a + turn_b
    }
}

/// A slower touch is left to the next step's solver, and sinks in by less than the slop meanwhile.
pub(super) fn least_impact_speed(state: &MotionStores, contact: &Contact, normal: Vec2) -> f32 {
    let pressed = contact.bounce_speed(normal, state.bodies, state.tuning);
    if contact.is_springy(state.bodies) { pressed } else { max(pressed, state.tuning.slop / state.tuning.dt) }
}
