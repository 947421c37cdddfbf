//! One character's turn in a step.

use super::Characters;
use super::contacts::Touch;
use super::obstacle::Obstacle;
use super::platformer::Intent;
use super::slide::{Bump, Facing, Gait, along};
use super::surroundings::Choice;
use crate::dynamics::{Character, PlatformerEvent, State};
use crate::math::{DVec2, F4, Row, Vec2, max, min};

/// A squeezed character is nudged by up to this share of its height.
const NUDGE: f64 = 1.0 / 6.0;
/// One that is put inside something is moved out by up to this many times its size.
const ESCAPE: f64 = 4.0;
/// A motion is taken in legs of at most this many times its size, so that each has few obstacles.
const LEG: f64 = 4.0;
const MAX_LEGS: f64 = 256.0;

fn nudge(me: &Character) -> f64 {
    2.0 * NUDGE * f64::from(me.extent().y)
}

fn size(me: &Character) -> f64 {
    2.0 * f64::from(me.extent().max_element())
}

impl Characters {
    /// Finds what a character that has been put somewhere touches. With `frees`, it first gets out of what it is in.
    pub fn place(&mut self, state: &State, me: &mut Character, frees: bool) {
        let gait = Gait::new(me);
        self.around.gather(state, me, me.pos, [DVec2::ZERO; 2]);
        if frees {
            self.get_out(state, me, &gait, me.pos, true);
        }
        let rises = me.vel.y < 0.0 && me.footing.is_none();
        self.around.sense(state, me, &gait, &|_| rises, &mut self.bumps);
        self.bumps.clear();
    }

    /// Whether a character's outline is clear of all that is solid.
    pub fn has_room(&mut self, state: &State, me: &Character) -> bool {
        self.around.gather(state, me, me.pos, [DVec2::ZERO; 2]);
        let around = &self.around;
        // Dynamic bodies rest a little way in.
        let is_in = |obstacle: &Obstacle| {
            !obstacle.surface.is_dynamic || obstacle.gap(&around.sides, me.pos).0 < -f64::from(state.tuning.slop)
        };
        !around
            .obstacles
            .iter()
            .any(|obstacle| obstacle.surface.up.is_none() && around.is_deep(obstacle, me.pos) && is_in(obstacle))
    }

    /// Moves a character that is carried by `carry`, and lists what it touched and did.
    pub(super) fn take_turn(&mut self, state: &State, me: &mut Character, carry: DVec2) {
        let (dt, start, before) = (state.tuning.dt, me.pos, me.footing);
        let intent = plan(state, me);
        let mut gait = Gait::new(me);
        gait.walks = intent.walks;
        let belt = before.map_or(0.0, |footing| footing.belt);
        let mut motion = intent.motion.as_dvec2() + DVec2::new(f64::from(belt) * f64::from(dt), 0.0);
        let ground = before.map_or(DVec2::NEG_Y, |footing| footing.ground.normal.as_dvec2());
        if intent.snaps {
            motion.y = along(ground, motion.x).y.max(0.0);
        }
        let legs = (motion.length() / (LEG * size(me))).ceil().clamp(1.0, MAX_LEGS);
        let slack = reach_of(me, &gait, motion / legs);

        self.around.gather(state, me, start, [slack[0] - carry.min(DVec2::ZERO), slack[1] + carry.max(DVec2::ZERO)]);
        let shove = self.ride(state, me, &gait, carry, slack);
        let was_crushed = core::mem::replace(&mut me.is_crushed, false);
        me.is_crushed = !self.get_out(state, me, &gait, start, !was_crushed) || shove.is_none();
        if self.is_spent {
            self.around.gather(state, me, start, slack);
        }
        me.carried = if me.is_crushed { Vec2::ZERO } else { self.carried / dt };
        // It may be leaving a lift or fleeing a piston by itself, and is not moved twice.
        let (away, distance) = shove.unwrap_or_default().normalize_and_length();
        motion -= away * motion.dot(away).clamp(0.0, distance);
        let ridden = me.pos;
        if intent.drops {
            self.drop_through(me);
        }

        for leg in 0..legs as u32 {
            if leg > 0 {
                self.around.gather(state, me, me.pos, slack);
            }
            let (from, known) = (me.pos.x, self.bumps.len());
            self.around.slide(&gait, &mut me.pos, motion / legs, &mut self.bumps);
            if intent.snaps {
                let floors =
                    self.bumps[known..].iter().filter(|bump| bump.facing == Facing::Floor).map(|bump| bump.normal);
                let slope = floors.chain([ground]).map(|normal| (normal.x / normal.y).abs()).fold(0.0, f64::max);
                let run = (me.pos.x - from).abs();
                self.around.snap(&gait, &mut me.pos, run, slope);
            }
        }
        me.stride = (me.pos - ridden).as_vec2() / dt;

        let arrival = me.vel + if before.is_some() { me.carried } else { Vec2::ZERO };
        self.absorb(state, me, before.is_some());
        let sinking = if me.vel.y == 0.0 { max(arrival.y, 0.0) } else { arrival.y };
        let rises = |shift: DVec2| !intent.walks && sinking < shift.y as f32 / dt - 1e-3 * state.tuning.meter;
        self.around.sense(state, me, &gait, &rises, &mut self.bumps);
        self.conclude(state, me, &intent, before.map(|_| me.carried + Vec2::new(belt, 0.0)), arrival);
        if me.is_crushed && !was_crushed {
            self.tell(state, me, PlatformerEvent::Crush);
        }
    }

    /// Goes with its ground and with whatever shoves it. Returns the shove, or `None` if a wall kept it from
    /// staying ahead of that.
    fn ride(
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
        (lost.dot(shove.normalize_or_zero()) < size(me)).then_some(shove)
    }

    /// Resolves overlap by the least move, and returns whether there was one. What moves may only nudge a character;
    /// what stands still may move it far if it `may_leap`.
    fn get_out(&mut self, state: &State, me: &mut Character, gait: &Gait, start: DVec2, may_leap: bool) -> bool {
        let ground = me.footing.map(|footing| footing.slot);
        // The solver keeps other dynamic bodies out.
        let counts = |obstacle: &Obstacle| {
            obstacle.is_solid && (!obstacle.surface.is_dynamic || Some(obstacle.surface.body) == ground)
        };
        let is_hard =
            |obstacle: &Obstacle| counts(obstacle) && obstacle.surface.up.is_none() && !obstacle.surface.is_character;
        let around = &mut self.around;
        let holders = around.obstacles.iter().filter(|obstacle| around.is_deep(obstacle, me.pos) && counts(obstacle));
        let Some(is_still) = holders.map(|holder| holder.surface.shift == DVec2::ZERO).reduce(|a, b| a && b) else {
            return true;
        };
        self.is_spent = true;
        let leaps = may_leap && is_still;
        let (near, far) = (nudge(me), size(me));
        let tries: [(f64, Choice); 4] = [
            (near, &counts),
            (if leaps { far } else { 0.0 }, &counts),
            (near, &is_hard),
            (if leaps { ESCAPE * far } else { 0.0 }, &is_hard),
        ];
        for (limit, counts) in tries.into_iter().filter(|(limit, _)| *limit > 0.0) {
            around.gather(state, me, start, [DVec2::splat(limit); 2]);
            if let Some(way) = around.escape(gait, me.pos, limit, me.is_placed || limit > far, counts) {
                me.pos += way;
                around.gather(state, me, if me.is_placed { me.pos } else { start }, [DVec2::ZERO; 2]);
                return true;
            }
        }
        false
    }

    /// Puts the feet just under the top of the one-way floors that they are on, which then let them pass.
    fn drop_through(&mut self, me: &mut Character) {
        let depth = 4.0 * self.around.tolerance / f64::from(me.footing.map_or(1.0, |footing| -footing.ground.normal.y));
        for index in 0..self.around.obstacles.len() {
            let obstacle = &self.around.obstacles[index];
            let is_support = obstacle.surface.up.is_some() && self.around.is_deep(obstacle, me.pos + DVec2::Y * depth);
            self.around.obstacles[index].is_solid &= !is_support;
        }
        me.pos.y += self.around.room(me.pos, DVec2::Y, depth);
    }

    /// Takes the blocked part out of the velocity, and pushes what can be pushed.
    fn absorb(&mut self, state: &State, me: &mut Character, was_grounded: bool) {
        let (dt, arrival, was_pushing) = (state.tuning.dt, me.vel, core::mem::take(&mut me.is_pushing));
        let own = if was_grounded { me.carried } else { Vec2::ZERO };
        for index in 0..self.bumps.len() {
            let bump = self.bumps[index];
            let (normal, surface) = (bump.normal.as_vec2(), bump.surface);
            let other = state.character(surface.body).filter(|_| surface.is_character);
            let theirs = other.map_or(surface.shift.as_vec2() / dt, |other| other.stride + other.carried) - own;
            self.touches.push(Touch { body: me.body, bump, speed: max(normal.dot(theirs - arrival), 0.0) });
            if surface.is_dynamic
                && bump.facing != Facing::Floor
                && self.forces.push(state, me, &bump, -normal.dot(arrival), !was_pushing)
            {
                me.is_pushing = true;
                // A light body gives way from the next step on, and does not stop a run.
                if !was_pushing && bump.facing == Facing::Wall {
                    continue;
                }
            }
            let yielding = max(-normal.dot(theirs), 0.0);
            match bump.facing {
                _ if me.top_down => {
                    me.vel -= normal * min(normal.dot(me.vel) + yielding, 0.0);
                    let is_cornered = self.bumps[..index]
                        .iter()
                        .any(|other| other.normal.as_vec2().dot(me.vel) < -1e-3 * me.vel.length() - yielding);
                    me.vel = if is_cornered && !me.is_pushing { Vec2::ZERO } else { me.vel };
                }
                Facing::Floor => me.vel.y = min(me.vel.y, 0.0),
                Facing::Wall if normal.x * me.vel.x < 0.0 => {
                    me.vel.x = min(me.vel.x.abs(), yielding).copysign(me.vel.x) + 0.0;
                    me.platformer.iter_mut().for_each(|platformer| platformer.drift = 0.0);
                }
                Facing::Ceiling if me.vel.y < 0.0 => {
                    me.vel.y = 0.0;
                    let body = state.bodies.public_id(surface.body);
                    if was_grounded || !me.ceiling {
                        self.tell(state, me, PlatformerEvent::HitCeiling { body, tile: surface.tile });
                    }
                }
                _ => {}
            }
        }
        self.bumps.clear();
    }

    /// Lands or leaves the ground, and rests on what is under it. `ground` is the velocity of the one that it began on.
    fn conclude(&mut self, state: &State, me: &mut Character, intent: &Intent, ground: Option<Vec2>, arrival: Vec2) {
        let is_floor = |bump: &&Bump| bump.facing == Facing::Floor && me.footing.is_some();
        let below = self
            .bumps
            .iter()
            .find(is_floor)
            .map_or(Vec2::ZERO, |floor| floor.surface.shift.as_vec2() / state.tuning.dt);
        let speed = if ground.is_none() { max(arrival.y - below.y, 0.0) } else { 0.0 };
        let share = 1.0 / self.bumps.iter().filter(is_floor).count() as f32;
        for floor in self.bumps.iter().filter(is_floor).filter(|floor| floor.surface.is_dynamic) {
            self.forces.stand(state, me, floor, share, speed);
        }
        self.touches.extend(self.bumps.drain(..).map(|bump| Touch { body: me.body, bump, speed: 0.0 }));
        if me.footing.is_some() {
            me.vel.y = 0.0;
        }
        let Some(mut platformer) = me.platformer else { return };
        if let Some(kind) = intent.jump {
            self.tell(state, me, PlatformerEvent::Jump(kind));
        }
        match (ground, me.footing) {
            (None, Some(footing)) => platformer.land(me, below.x + footing.belt),
            (Some(ground), None) => platformer.leave(me, ground, intent),
            (Some(_), Some(_)) => platformer.air_jumps_used = 0,
            (None, None) => {}
        }
        // An edit between steps may have put it on the ground or taken it off.
        if platformer.is_told_grounded.replace(me.footing.is_some()).unwrap_or(ground.is_some()) != me.footing.is_some()
        {
            self.tell(
                state,
                me,
                if me.footing.is_some() { PlatformerEvent::Land { speed } } else { PlatformerEvent::LeaveGround },
            );
        }
        me.platformer = Some(platformer);
    }

    fn tell(&mut self, state: &State, me: &Character, event: PlatformerEvent) {
        if me.platformer.is_some() && state.journal.recording {
            self.events.push((state.bodies.id(me.body), event));
        }
    }
}

fn plan(state: &State, me: &mut Character) -> Intent {
    let (record, motion, dt) =
        (&state.bodies.records[me.body as usize], &state.bodies.motions[me.body as usize], state.tuning.dt);
    if record.damping > 0.0 {
        me.vel *= libm::expf(-record.damping * dt);
    }
    let mut intent = if let Some(mut platformer) = me.platformer {
        let intent = platformer.plan(me, record.gravity_scale, dt);
        me.platformer = Some(platformer);
        intent
    } else {
        me.vel += me.gained;
        let walks = me.footing.is_some() && me.vel.y >= 0.0;
        Intent { motion: me.vel * dt, walks, snaps: walks, ..Intent::default() }
    };
    me.vel = motion.limited(F4::row(me.vel, 0.0)).linear();
    intent.motion = intent.motion.clamp_length_max(motion.max_speed * dt);
    intent
}

/// How far a leg can take a character, toward less and toward more.
fn reach_of(me: &Character, gait: &Gait, leg: DVec2) -> [DVec2; 2] {
    if gait.top_down {
        return [DVec2::splat(leg.length()); 2];
    }
    let climb = leg.x.abs() * gait.steepest.max(2.0);
    let (aside, up, down) = if gait.walks {
        (gait.step_height, gait.step_height, gait.snap_distance)
    } else {
        let corner = if leg.y < 0.0 { gait.corner_correction } else { 0.0 };
        (corner, 1.5 * corner, 0.0)
    };
    let aside = aside + leg.y.abs() + 1e-3 * size(me);
    [DVec2::new(aside, up + climb) - leg.min(DVec2::ZERO), DVec2::new(aside, down + climb) + leg.max(DVec2::ZERO)]
}
