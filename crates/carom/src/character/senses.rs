//! What a character touches where it has come to stand.

use super::def::Ground;
use super::slide::{Bump, Facing, Gait};
use super::store::{Character, Footing};
use super::surroundings::{Hit, Surroundings};
use super::view::View;
use crate::math::{DVec2, Vec2};
use crate::memory::try_push;

impl Surroundings {
    /// Sets the character's ground, wall and ceiling, and lists all that it touches. It forgets what is out of touch.
    /// A floor holds it unless it `rises` from a surface that moves so far in the step.
    pub fn sense(
        &mut self,
        state: &View,
        me: &mut Character,
        gait: &Gait,
        rises: &dyn Fn(DVec2) -> bool,
        touches: &mut Vec<Bump>,
    ) {
        let (near, pos) = (2.0 * self.tolerance, me.pos);
        let sides = &self.sides;
        self.obstacles
            .retain(|obstacle| obstacle.is_near(pos - near, pos + near) && obstacle.gap(sides, pos).0 <= near);
        (me.footing, me.wall, me.ceiling) = (None, Vec2::ZERO, false);
        if self.obstacles.is_empty() {
            return;
        }
        let feel = |direction: DVec2| self.cast(pos, direction, 2.0 * near);
        let is_wall = |hit: &Hit| gait.facing(hit.normal) == Facing::Wall && hit.normal.x.abs() > 0.5;
        let walls = [DVec2::X, DVec2::NEG_X].map(|side| feel(side).filter(is_wall));
        let ahead = usize::from(me.platformer.map_or(me.vel.x, |platformer| platformer.input.run) < 0.0);
        me.wall = walls[ahead].or(walls[1 - ahead]).map_or(Vec2::ZERO, |hit| hit.normal.as_vec2());
        for hit in walls.iter().flatten().filter(|hit| hit.normal.y == 0.0) {
            let gap = self.obstacles[hit.obstacle].gap(&self.sides, me.pos).0;
            me.pos.x -= if (-near..0.0).contains(&gap) && !self.obstacles[hit.obstacle].surface.is_dynamic {
                gap * hit.normal.x
            } else {
                0.0
            };
        }
        let (mut floor, mut is_thin) = (None, true);
        if !gait.top_down {
            me.ceiling = feel(DVec2::NEG_Y).is_some_and(|hit| gait.facing(hit.normal) == Facing::Ceiling);
            floor = feel(DVec2::Y);
            // The side of a crate that has been pressed into it hides no floor.
            if let Some(Hit { obstacle, normal, .. }) = floor
                && gait.facing(normal) != Facing::Floor
                && self.obstacles[obstacle].surface.is_dynamic
            {
                self.obstacles[obstacle].is_solid = false;
                floor = self.cast(pos, DVec2::Y, 2.0 * near).or(floor);
                self.obstacles[obstacle].is_solid = true;
            }
            floor = floor.filter(|hit| !rises(self.obstacles[hit.obstacle].surface.shift));
            if let Some(hit) = floor.filter(|hit| gait.facing(hit.normal) != Facing::Floor) {
                // Wedged between two steep sides, it stands.
                floor = walls.iter().all(Option::is_some).then_some(Hit { normal: DVec2::NEG_Y, ..hit });
            } else if let Some(hit) = floor {
                let gap = self.obstacles[hit.obstacle].gap(&self.sides, pos).0;
                me.pos.y -= if gap >= -near { gap / hit.normal.y } else { 0.0 };
            }
        }

        let mut offset = f64::MAX;
        for (index, obstacle) in self.obstacles.iter().enumerate().filter(|(_, obstacle)| obstacle.is_solid) {
            let (gap, normal) = obstacle.gap(&self.sides, pos);
            // A corner that meets a corner is no touch.
            let pressed = obstacle.gap(&self.sides, pos - normal * (gap.max(0.0) + near)).0 < -self.tolerance;
            let (facing, is_one_way) = (gait.facing(normal), obstacle.surface.up.is_some());
            if !pressed
                || !self.resists(obstacle, normal, pos)
                || (is_one_way && facing == Facing::Floor && floor.is_none())
            {
                continue;
            }
            let touch = self.bump(index, normal, facing, pos);
            try_push(touches, touch);
            if let Some(hit) = floor.as_mut().filter(|_| facing == Facing::Floor) {
                is_thin &= is_one_way;
                // Of several floors, it goes by the one that is most under its middle.
                if normal.dot(hit.normal) > 0.999 && (touch.point.x - pos.x).abs() < offset {
                    (hit.obstacle, offset) = (index, (touch.point.x - pos.x).abs());
                }
            }
        }
        me.footing = floor.map(|Hit { obstacle, normal, .. }| {
            let (surface, normal) = (self.obstacles[obstacle].surface, normal.as_vec2() + 0.0);
            let ground = Ground { body: state.bodies.public_id(surface.body), normal, tile: surface.tile };
            Footing {
                ground,
                slot: surface.body,
                belt: -surface.belt * normal.y,
                is_thin: is_thin && surface.up.is_some(),
            }
        });
    }
}
