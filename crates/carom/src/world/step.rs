//! One fixed step.

use super::{Event, World};
use crate::body::{GROUND, KinematicTarget, Pose};
use crate::ccd::Continuous;
use crate::character::{Characters, PlatformerEvent};
use crate::collider::Fattening;
use crate::contact::Worklist;
use crate::island::Islands;
use crate::math::{F4, Row, Transform, Vec2, clamp, max, rotations, wrap_angle};
use crate::phase::Phase;
use crate::solver::Solver;
use crate::state::{State, Tuning};
use crate::store::ones;

/// Buffers that a step fills anew, kept so that it need not allocate.
#[derive(Clone, Default)]
pub(super) struct Workspace {
    pairs: Vec<[u32; 2]>,
    work: Worklist,
    solver: Solver,
    continuous: Continuous,
    pub characters: Characters,
    islands: Islands,
    escaped: Vec<u32>,
    broken: Vec<u32>,
}

impl World {
    /// Advances by one fixed step. What happened in it is then in [`World::events`].
    #[inline(never)]
    pub fn step(&mut self) {
        let (state, space) = (&mut self.state, &mut self.workspace);
        self.step_count += 1;
        self.clock.blend = 1.0;

        Phase::Pairs.begin();
        super::bounds::move_in(state, self.bounds.as_ref());
        space.characters.prepare(state);
        state.rebuild_joint_islands();
        state.part_tangles();
        state.find_pairs(&mut space.pairs);
        state.relieve_crowds();
        Phase::Narrow.begin();
        state.update_contacts(&mut space.work);
        Phase::Prepare.begin();
        state.update_joints(&mut space.work);
        space.solver.solve(state, &space.work, &mut space.broken);
        Phase::Continuous.begin();
        space.continuous.resolve(state, &space.work, space.solver.diverted());
        space.characters.advance(state, &mut space.continuous);
        space.continuous.finish(state, &space.work);
        Phase::Finish.begin();
        move_bodies(state, &mut space.escaped);
        space.characters.finish(state);
        state.follow_segments();
        follow_kinematic_targets(state);
        state.settle(self.step_count, &space.work, &mut space.islands);
        self.report();
    }

    /// Takes out what escaped or broke, and makes the step's events.
    fn report(&mut self) {
        let (state, space) = (&mut self.state, &mut self.workspace);
        if !space.escaped.is_empty() {
            super::escape::disable(state, &mut space.escaped);
        }
        if !self.events.keep {
            self.events.list.clear();
        }
        // A jump comes before all that it leads to.
        let told = |is_jump: bool| {
            let chosen = space
                .characters
                .events
                .iter()
                .filter(move |(_, event)| matches!(event, PlatformerEvent::Jump(_)) == is_jump);
            chosen.map(|&(body, event)| Event::Platformer { body, event })
        };
        self.events.offer(told(true));
        self.events.collect(state);
        self.events.offer(told(false));
        space.characters.events.clear();
        self.events.insist(space.broken.len());
        for id in space.broken.drain(..) {
            self.events.list.push(Event::JointBreak { joint: state.joint_id(id) });
            state.remove_joint(id);
        }
        self.events.offer(space.escaped.drain(..).map(|slot| Event::Escape { body: state.bodies.id(slot) }));
    }
}

/// Adds each awake body's motion to its pose. Bodies go in fours so as to share the sine and cosine.
fn move_bodies(state: &mut State, escaped: &mut Vec<u32>) {
    let (mut slots, mut count) = ([GROUND; 4], 0);
    for index in 0..state.bodies.awake.words.len() {
        let word = state.bodies.awake.words[index];
        state.bodies.moved.words[index] = word;
        for slot in ones(index, word) {
            slots[count % 4] = slot;
            count += 1;
            if count % 4 == 0 {
                move_four(state, &slots, 4, escaped);
            }
        }
    }
    move_four(state, &slots, count % 4, escaped);
}

#[inline(never)]
fn move_four(state: &mut State, slots: &[u32; 4], count: usize, escaped: &mut Vec<u32>) {
    let turned = |lane: usize| {
        let index = slots[lane] as usize;
        wrap_angle(state.bodies.frames[index].angle + state.bodies.deltas[index].angular())
    };
    let angles = [turned(0), turned(1), turned(2), turned(3)];
    let rotations = rotations(F4::from_array(angles));
    for (lane, (&slot, angle)) in slots.iter().zip(angles).enumerate().take(count) {
        let (bodies, tuning, index) = (&mut state.bodies, &state.tuning, slot as usize);
        let (frame, sim) = (&mut bodies.frames[index], &mut bodies.sims[index]);
        let delta = core::mem::take(&mut bodies.deltas[index]);
        let (start, shift) = (F4::row(frame.transform.position, 0.0), delta + F4::row(sim.residual, 0.0));
        let end = start + shift;
        let transform = Transform { position: end.linear(), rotation: rotations.lane(lane) };
        let origin = transform.apply(-sim.local_center);
        let is_public = sim.owner == slot;
        bodies.previous[index] = if is_public { bodies.poses[index] } else { frame.pose() };
        (sim.applied, sim.has_landed) = (F4::ZERO, false);

        let is_within =
            |limit: f32| origin.abs().cmple(Vec2::splat(limit)).all() && bodies.velocities[index].is_finite().all();
        if !is_within(tuning.max_coordinate) {
            escaped.push(slot);
            // No speed within the limit goes this far in a step, so the solve ran away, and the body stays where it
            // was.
            if !is_within(2.0 * tuning.max_coordinate) {
                bodies.velocities[index] = F4::ZERO;
                continue;
            }
        }
        let is_moving = bodies.velocities[index].abs().simd_gt(F4::splat(tuning.least_speed()));
        let lost = shift - (end - start);
        sim.residual = (lost & is_moving).linear();
        (frame.transform, frame.angle) = (transform, angle);
        if is_public {
            bodies.poses[index] = Pose { x: origin.x, y: origin.y, angle };
        }
        let velocity = sim.limited(bodies.velocities[index]);
        bodies.velocities[index] =
            F4::row(velocity.linear(), clamp(velocity.angular(), -Tuning::MAX_SPIN, Tuning::MAX_SPIN));
        // Far from the origin, a body at rest goes to and fro between the positions that a float can hold.
        let tolerance = 0.5 * tuning.slop + 1.5e-7 * end.abs().linear().element_sum();
        sim.track_rest(delta - (lost & !is_moving), velocity, tolerance, tuning.dt);
        sim.box_margin = sim.box_margin.after(delta, frame.reach);
        let travel = velocity * tuning.dt;
        let is_cramped =
            !sim.box_margin.during(travel, frame.reach).is_within(Fattening::new(sim.extent, travel, tuning).most());
        if !frame.is_dynamic() {
            // A character or a body with a target is aimed anew from where it is.
            if bodies.targeted.contains(slot) || bodies.settings[index].character.is_some() {
                sim.residual = Vec2::ZERO;
            }
            state.park_if_still(slot);
        }
        if is_cramped {
            state.refit(slot);
        }
    }
}

impl KinematicTarget {
    /// The velocity that gets there in the steps that are left.
    pub(super) fn velocity(&self, from: Pose, dt: f32) -> F4 {
        let way = F4::row(self.pose.position() - from.position(), wrap_angle(self.pose.angle - from.angle));
        way / (max(self.steps_left, 1.0) * dt)
    }
}

/// Stops the kinematic bodies that have arrived, and aims the others for the next step.
fn follow_kinematic_targets(state: &mut State) {
    for index in 0..state.bodies.targeted.words.len() {
        for slot in ones(index, state.bodies.targeted.words[index]) {
            let (bodies, at) = (&mut state.bodies, slot as usize);
            let Some(mut target) = bodies.settings[at].kinematic_target.take() else {
                bodies.targeted.remove(slot);
                continue;
            };
            // A frame's time is a whole number of steps only to within rounding.
            target.steps_left -= if bodies.settings[at].enabled { 1.0 } else { 0.0 };
            if target.steps_left > 1e-3 {
                bodies.velocities[at] = target.velocity(bodies.poses[at], state.tuning.dt);
                bodies.settings[at].kinematic_target = Some(target);
            } else {
                bodies.velocities[at] = F4::ZERO;
                // A speed limit may have held it back, and then it stops short.
                if bodies.poses[at].position().distance(target.pose.position()) < state.tuning.slop {
                    bodies.put(slot, target.pose);
                }
            }
            state.refit_edited(slot);
        }
    }
}
