//! Follows sensor pairs along the paths really travelled, one arc at a time.

use super::continuous::Continuous;
use crate::body::Bodies;
use crate::contact::{Contact, Status};
use crate::geometry::Sweep;
use crate::math::{F4, Row, max};
use crate::solver::MotionStores;

const MAX_ADVANCES: u32 = 100;

impl Continuous {
    /// Covers the arc that a body is about to leave.
    pub(super) fn sweep_sensors_of(&self, state: &mut MotionStores, body: u32, until: f32) {
        let mut edges = state.contacts.edges(body);
        while let Some((id, _)) = edges.next(state.contacts) {
            if state.contacts[id].is_sensor() {
                self.sweep_sensor(state, id, until);
            }
        }
    }

    /// Covers the last arc of every pair.
    pub(super) fn finish_sensors(&self, state: &mut MotionStores, sensors: &[u32]) {
        for &id in sensors {
            self.follow_sensor(state, id);
        }
        for body in self.disturbed() {
            self.sweep_sensors_of(state, body, 1.0);
        }
    }

    /// A pair that was deep in each other when it was last measured is still so, until it has moved by that depth.
    #[inline(always)]
    fn follow_sensor(&self, state: &mut MotionStores, id: u32) {
        let contact = &state.contacts[id];
        if contact.status.intersects(Status::TOUCHING) {
            let [x, y, first, second] = (end_basis(contact, state.bodies) - contact.basis).abs().to_array();
            let [a, b] = contact.bodies.map(|body| state.bodies.frames[body as usize].max_extent);
            if contact.gap + x + y + a * first + b * second < -state.tuning.slop {
                return state.contacts.sensed_until[id as usize] = 1.0;
            }
        }
        self.sweep_sensor(state, id, 1.0);
    }

    #[inline(never)]
    fn sweep_sensor(&self, state: &mut MotionStores, id: u32, until: f32) {
        let contact = &state.contacts[id];
        let since = max(
            self.paths.sweeps[contact.bodies[0] as usize].since,
            self.paths.sweeps[contact.bodies[1] as usize].since,
        );
        let from = max(since, state.contacts.sensed_until[id as usize]);
        if from >= until || state.colliders[contact.colliders[1]].is_inside {
            return;
        }
        // Touching is not overlapping, and neither is the depth to which a body rests in the floor beside a sensor.
        let (sweep, depth) = (self.paths.sweep(state, contact), state.tuning.feature_tolerance);
        let was_inside = contact.status.intersects(Status::TOUCHING);
        let entry = if was_inside { Some(from) } else { first_overlap(&sweep, depth, [from, until]) };
        let is_inside = |time: f32| sweep.manifold(time, 0.0).gap < -0.5 * depth;
        let gap = entry.map_or(0.0, |_| sweep.manifold(until, 0.0).gap);
        let exit = entry.filter(|_| gap >= -0.5 * depth).map(|entry| {
            let halve = |[inside, outside]: [f32; 2], _| {
                let middle = 0.5 * (inside + outside);
                if is_inside(middle) { [middle, outside] } else { [inside, middle] }
            };
            (0..8).fold([entry, until], halve)[1]
        });
        let basis = end_basis(contact, state.bodies);
        (state.contacts[id].gap, state.contacts[id].basis) = (if until == 1.0 { gap } else { 0.0 }, basis);
        state.contacts.sensed_until[id as usize] = until;
        if let Some(time) = entry {
            state.set_touching(id, true, time);
        }
        if let Some(time) = exit {
            state.set_touching(id, false, time);
        }
    }
}

/// As the step ends: from the first centre to the second, then the two angles.
#[inline(always)]
fn end_basis(contact: &Contact, bodies: &Bodies) -> F4 {
    let [a, b] = contact.bodies.map(|body| (&bodies.frames[body as usize], bodies.deltas[body as usize]));
    let between = (b.0.transform.position - a.0.transform.position) + (b.1 - a.1).linear();
    F4::from_array([between.x, between.y, a.0.angle + a.1.angular(), b.0.angle + b.1.angular()])
}

fn first_overlap(sweep: &Sweep, depth: f32, [mut time, until]: [f32; 2]) -> Option<f32> {
    let overshoot = max(2.0 * depth, sweep.spin() / 64.0);
    for _ in 0..MAX_ADVANCES {
        let manifold = sweep.manifold(time, 0.0);
        if manifold.gap < -depth {
            return Some(time);
        }
        time = sweep.next_time([time, until], manifold.normal, manifold.gap + depth, manifold.gap + overshoot)?;
    }
    None
}
