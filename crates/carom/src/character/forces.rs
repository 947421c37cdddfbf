//! How a character presses on dynamic bodies. It never moves into one: it gives it a bounded force for the next step,
//! and follows. So a crate that is pushed against a wall stays out of the wall.

use super::slide::Bump;
use super::store::Character;
use super::view::View;
use crate::contact::Traits;
use crate::hooks::Composites;
use crate::island::Islands;
use crate::math::{F4, Row, Vec2, clamp, max, min};
use crate::memory::try_push;

/// In units of gravity: the acceleration that a steady push gives its load, and the most that a first shove gives a
/// light one.
const PUSH: [f32; 2] = [2.0, 18.0];
/// A character presses its ground by at most this many times the ground's own weight, or it would crush a pebble.
const MAX_WEIGHT: f32 = 12.0;
/// A floor is as good as solid ground to a character of up to this many times its mass.
const FIRM_RATIO: f32 = 4.0;
/// A load of more bodies is not followed further.
const MAX_LOAD: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Forces {
    /// Each with its body and point, and whether it wakes the body.
    list: Vec<(u32, Vec2, Vec2, bool)>,
    load: Vec<u32>,
}

impl Forces {
    /// The mass of a body, of those that it presses on in `direction`, and of those that lie on these.
    fn weigh(&mut self, state: &View, body: u32, direction: Vec2) -> f32 {
        let (bodies, up) = (&state.bodies, -state.tuning.gravity.normalize_or_zero());
        self.load.clear();
        self.load.push(body);
        let (mut mass, mut index) = (0.0, 0);
        while let Some(&body) = self.load.get(index) {
            let (own, motion) = (bodies.settings[body as usize].mass(), &bodies.sims[body as usize]);
            mass += if index == 0 && !motion.driven { max(own, motion.backing) } else { own };
            for (contact, side) in state.contacts.of(body) {
                let (other, normal) = (contact.bodies[1 - side], contact.push_on(1 - side));
                let bears = contact.binds()
                    && contact.traits.intersects(Traits::MUTUAL)
                    && max(normal.dot(direction), normal.dot(up)) > 0.5;
                if bears && self.load.len() < MAX_LOAD && !self.load.contains(&other) {
                    self.load.push(other);
                }
            }
            index += 1;
        }
        mass
    }

    /// Pushes what a character has run into toward its `speed`, and returns whether the load is light enough.
    pub fn push(&mut self, state: &View, me: &Character, bump: &Bump, speed: f32, is_shove: bool) -> bool {
        let (body, point, direction) = (bump.surface.body, bump.point.as_vec2(), -bump.normal.as_vec2());
        let strength = me.settings.push_mass.unwrap_or(3.0 * state.bodies.settings[me.body as usize].mass());
        let load = self.weigh(state, body, direction);
        // It cannot drive a cart by pushing on it from inside.
        if load > 1.0001 * strength || me.footing.is_some_and(|footing| self.load.contains(&footing.ground.body.slot)) {
            return false;
        }
        let arm = point - state.bodies.frames[body as usize].transform.position;
        let lacking = speed - direction.dot(state.bodies.velocities[body as usize].at(arm) - me.carried);
        // A platformer allows for friction, or one that is slow to speed up would never get a crate going.
        let spare = me.platformer.map_or(0.0, |platformer| {
            clamp(
                platformer.input.run * platformer.settings.run_speed * direction.x - speed,
                0.0,
                state.tuning.felt_gravity() * state.tuning.dt,
            )
        });
        let (gravity, own) = (state.tuning.felt_gravity(), state.bodies.settings[me.body as usize].mass());
        let most = gravity * if is_shove { clamp(PUSH[0] * own / load, PUSH[0], PUSH[1]) } else { PUSH[0] };
        let acceleration = clamp((lacking + spare) / state.tuning.dt, 0.0, most);
        let mass = min(load, self.load.len() as f32 * 4.0 * felt_mass(state, body, arm, direction));
        // A shove turns a body no harder than a steady push does.
        let point = point - arm * max(1.0 - PUSH[0] * gravity / acceleration, 0.0);
        if self.list.last().is_none_or(|last| last.0 != body) {
            try_push(&mut self.list, (body, point, direction * (mass * acceleration), true));
        }
        true
    }

    /// Rests a character's weight on a floor, on which it may just have landed with the velocity `impact`.
    pub fn stand(&mut self, state: &View, me: &Character, floor: &Bump, share: f32, impact: Vec2) {
        let (settings, body, point) =
            (&state.bodies.settings[me.body as usize], floor.surface.body, floor.point.as_vec2());
        let arm = point - state.bodies.frames[body as usize].transform.position;
        let mass = share * settings.mass();
        let ground = Vec2::new(state.bodies.settings[body as usize].mass(), felt_mass(state, body, arm, Vec2::Y));
        let weight = min(mass, MAX_WEIGHT * ground.y) * max(state.tuning.gravity.y * settings.gravity_scale, 0.0);
        let blow = mass * ground / (mass + ground) * impact / state.tuning.dt;
        let wakes = impact.y > 0.0 || me.stride != Vec2::ZERO || me.is_placed;
        try_push(&mut self.list, (body, point, Vec2::new(0.0, weight + blow.y), wakes));
        // Braked at its top, a pebble would spin and throw the character off.
        try_push(&mut self.list, (body, point - arm, Vec2::new(blow.x, 0.0), false));
    }

    /// Call once the bodies have moved, which clears their forces.
    pub fn apply(&mut self, islands: &mut Islands, composites: &mut dyn Composites) {
        for (body, point, force, wakes) in self.list.drain(..) {
            if wakes {
                islands.wake(body);
            }
            let frame = &islands.bodies.frames[body as usize];
            let torque = (point - frame.transform.position).perp_dot(force);
            if islands.bodies.awake.contains(body) && !composites.press(body, point, force, islands.bodies) {
                islands.bodies.sims[body as usize].applied +=
                    F4::row(force * frame.inverse_mass, torque * frame.inverse_inertia);
            }
        }
    }
}

/// From 0 to 1: how much of its speed a floor can give a character. A pebble neither throws one nor crushes it.
pub(super) fn firmness(state: &View, me: &Character, floor: u32) -> f32 {
    let (bodies, own) = (&state.bodies, state.bodies.settings[me.body as usize].mass());
    let is_loose = bodies.frames[floor as usize].is_dynamic() && !bodies.sims[floor as usize].driven;
    if is_loose { min(FIRM_RATIO * bodies.sims[floor as usize].backing / own, 1.0) } else { 1.0 }
}

/// The mass that a push on a free body meets at `arm`.
fn felt_mass(state: &View, body: u32, arm: Vec2, direction: Vec2) -> f32 {
    let (frame, lever) = (&state.bodies.frames[body as usize], arm.perp_dot(direction));
    1.0 / (frame.inverse_mass + frame.inverse_inertia * lever * lever)
}
