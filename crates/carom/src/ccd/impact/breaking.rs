//! Cuts an impact short where a body breaks. Every impulse is scaled alike, so momentum is kept and no energy is added.

use super::{Impact, Touch};
use crate::ccd::paths::Paths;
use crate::contact::{Change, Fracture, PairEvent, Traits};
use crate::math::{max, min};
use crate::memory::try_push;
use crate::solver::MotionStores;

/// What a pair took of a blow that broke something else. The rest of that blow follows in the same instant.
#[derive(Clone, Copy)]
pub(super) struct Credit {
    bodies: [u32; 2],
    time: f32,
    impulse: f32,
}

/// As a share of the step: impacts that are nearer than this are one blow.
const INSTANT: f32 = 0.01;

impl Impact {
    pub fn begin_step(&mut self) {
        self.credits.clear();
    }

    /// If a touch is a hit that could break a body: the share that they bear of what its two bodies exchange.
    fn tolerance(&self, touch: &Touch, state: &MotionStores, time: f32) -> Option<f32> {
        let contact = &state.contacts[touch.contact];
        if !contact.traits.intersects(Traits::BRITTLE) || touch.speed <= state.tuning.hit_speed {
            return None;
        }
        let is_pair = |[a, b]: [u32; 2]| contact.bodies == [a, b] || contact.bodies == [b, a];
        let touches = self.touches.iter().filter(|other| is_pair(state.contacts[other.contact].bodies));
        let impulse: f32 = touches.map(Touch::impulse).sum();
        let credits = self.credits.iter().rev().take_while(|credit| time - credit.time < INSTANT);
        let taken: f32 = credits.filter(|credit| is_pair(credit.bodies)).map(|credit| credit.impulse).sum();
        (impulse > 0.0).then(|| max(contact.weaker(state.bodies).1 - taken, 0.0) / impulse)
    }

    /// If the impulses break a body, leaves only the share of them that it bears, and returns that.
    pub(super) fn shatter(&mut self, paths: &Paths, state: &mut MotionStores, time: f32) -> Option<f32> {
        let tolerances = self.touches.iter().filter_map(|touch| self.tolerance(touch, state, time));
        let borne = Some(tolerances.fold(1.0, min)).filter(|&share| share < 1.0)?;
        for member in &mut self.members {
            member.velocity = member.before + (member.velocity - member.before) * borne;
        }
        for touch in &self.touches {
            let contact = state.contacts[touch.contact];
            if self.tolerance(touch, state, time).is_some_and(|share| share <= 1.0001 * borne)
                && !state.contacts.events.has_shattered(contact.bodies)
            {
                let (side, impulse) = contact.weaker(state.bodies);
                let (point, normal, speed) = (touch.point(paths, state, time), touch.manifold.normal, touch.speed);
                let hit = contact.describe(Change::Hit, time, state.bodies, state.colliders);
                let hit = PairEvent { point, normal, speed, impulse, ..hit };
                state.contacts.shatter(Fracture { hit, side, refund: 0.0 });
                state.contacts.give_way(contact.bodies[side]);
            }
        }
        for touch in self.touches.drain(..) {
            let bodies = state.contacts[touch.contact].bodies;
            try_push(&mut self.credits, Credit { bodies, time, impulse: borne * touch.impulse() });
        }
        Some(borne)
    }
}
