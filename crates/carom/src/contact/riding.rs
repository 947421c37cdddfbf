//! Pairs in which a kinematic or driven body turns under a smaller one, as a drum does under a crate.

use super::store::{Contact, Traits};
use crate::body::Bodies;
use crate::math::{F4, Row, Vec2};

impl Contact {
    /// The side of the body that turns under the other, when they move by these rows.
    #[inline(always)]
    pub fn carrier(&self, rows: [F4; 2], bodies: &Bodies) -> Option<usize> {
        if !self.traits.intersects(Traits::GUARDED) {
            return None;
        }
        let frames = self.bodies.map(|body| &bodies.frames[body as usize]);
        let side = usize::from(frames[1].max_extent > frames[0].max_extent);
        let is_powered = || !frames[side].is_dynamic() || bodies.sims[self.bodies[side] as usize].driven;
        (frames[side].max_extent * rows[side].angular() != 0.0 && frames[1 - side].is_dynamic() && is_powered())
            .then_some(side)
    }

    /// The second body's motion against the first as their carrier sees it, and a bound on what turning adds to that.
    /// A crate that rides in a drum hardly moves so, however fast the drum's rim does.
    #[inline(always)]
    pub fn riding_motion(&self, steps: [F4; 2], bodies: &Bodies) -> Option<(Vec2, f32)> {
        let side = self.carrier(steps, bodies)?;
        let frames = self.bodies.map(|body| &bodies.frames[body as usize]);
        let (between, step) = (frames[1].transform.position - frames[0].transform.position, steps[1] - steps[0]);
        let turn = steps[side].angular();
        let curve = turn.abs() * (step.linear().abs() + between.abs() * (0.5 * turn.abs())).element_sum();
        Some((step.linear() - between.perp() * turn, frames[1 - side].max_extent * step.angular().abs() + curve))
    }
}
