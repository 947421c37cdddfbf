//! How a character is moved by others: carried by its ground, and shoved by what runs into it.

use super::Characters;
use super::slide::{Facing, Gait};
use super::surroundings::{Surroundings, shift_of};
use crate::dynamics::{Character, State};
use crate::math::{DVec2, Vec2};

/// A character is carried by a stack of no more than this many others.
const MAX_STACK: usize = 16;

/// How far a character's ground takes it in this step. One that stands on another follows its last stride.
pub(super) fn carry_of<'a>(state: &'a State, mut me: &'a Character) -> DVec2 {
    let mut carry = DVec2::ZERO;
    for _ in 0..MAX_STACK {
        let Some(footing) = me.footing else { break };
        let Some(below) = state.character(footing.slot) else {
            let feet = me.pos + DVec2::new(0.0, me.extent().y.into());
            return if state.bodies.awake.contains(footing.slot) {
                carry + shift_of(state, footing.slot, feet)
            } else {
                carry
            };
        };
        carry.x += f64::from(below.stride.x * state.tuning.dt);
        me = below;
    }
    carry
}

impl Characters {
    /// Goes with its ground and with whatever shoves it. Returns the shove, or `None` if a wall kept it from
    /// staying ahead of that.
    pub(super) fn ride(
        &mut self,
        state: &State,
        me: &mut Character,
        gait: &Gait,
        carry: DVec2,
        slack: [DVec2; 2],
    ) -> Option<DVec2> {
        (self.carried, self.is_spent) = (Vec2::ZERO, false);
        if carry == DVec2::ZERO && self.around.obstacles.iter().all(|obstacle| obstacle.surface.shift == DVec2::ZERO) {
            return Some(DVec2::ZERO);
        }
        let start = me.pos;
        let goal = self.around.shoved(gait, start, start + carry);
        let (way, shove) = (goal - start, goal - start - carry);
        if way == DVec2::ZERO {
            self.around.restore();
            return Some(shove);
        }
        if shove.abs().max_element() > self.around.tolerance {
            self.around.gather(state, me, start, [slack[0] + way.abs(), slack[1] + way.abs()]);
            self.around.shoved(gait, start, start + carry);
        }
        let ground = me.footing.filter(|_| carry != DVec2::ZERO).map(|footing| footing.slot);
        for index in 0..self.around.obstacles.len() {
            let obstacle = &self.around.obstacles[index];
            let has_left = Some(obstacle.surface.body) == ground || self.around.is_deep(obstacle, start);
            self.around.obstacles[index].is_solid &= !has_left;
        }
        let gait = Gait { walks: gait.walks && way.y == 0.0, corner_correction: 0.0, ..*gait };
        self.around.slide(&gait, &mut me.pos, way, &mut self.bumps);
        self.bumps.clear();
        self.around.restore();
        let lost = goal - me.pos;
        self.carried = (carry - lost.max(carry.min(DVec2::ZERO)).min(carry.max(DVec2::ZERO))).as_vec2();
        (lost.dot(shove.normalize_or_zero()) < me.size()).then_some(shove)
    }
}

impl Surroundings {
    /// Where the obstacles that move would shove a character that goes from `start` to `goal`. Those that do are no
    /// longer solid, since they are behind it.
    fn shoved(&mut self, gait: &Gait, start: DVec2, mut goal: DVec2) -> DVec2 {
        for index in 0..self.obstacles.len() {
            let obstacle = &self.obstacles[index];
            let from = start + obstacle.surface.shift;
            let (direction, length) = (goal - from).normalize_and_length();
            if obstacle.surface.shift == DVec2::ZERO
                || obstacle.surface.is_dynamic
                || !obstacle.is_solid
                || length == 0.0
            {
                continue;
            }
            if let Some(entry) = obstacle.enter(&self.sides, [from, direction], length, self.tolerance)
                && self.resists(obstacle, entry.normal, from)
            {
                let depth = (entry.distance - length) * direction.dot(entry.normal);
                let is_floor = gait.facing(entry.normal) == Facing::Floor;
                goal += if is_floor { DVec2::new(0.0, depth / entry.normal.y) } else { entry.normal * depth };
                self.obstacles[index].is_solid = false;
            }
        }
        goal
    }
}
