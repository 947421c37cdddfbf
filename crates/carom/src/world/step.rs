//! One fixed step.

use super::{Event, World};
use crate::body::{follow_kinematic_targets, move_bodies};
use crate::ccd::Continuous;
use crate::character::{Characters, PlatformerEvent};
use crate::contact::Worklist;
use crate::island::Islands;
use crate::phase::Phase;
use crate::solver::{Outcome, Solver};
use crate::joint::Walk;
use crate::state::State;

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
    outcome: Outcome,
    walk: Walk,
}

impl Workspace {
    /// The broad phase: makes a contact for each new overlap of boxes.
    fn find_pairs(&mut self, state: &mut State) {
        self.characters.prepare(state);
        state.rebuild_joint_islands(&mut self.walk);
        state.part_tangles();
        state.find_pairs(&mut self.pairs);
        state.relieve_crowds();
    }

    /// The narrow phase: updates the manifolds, wakes what is touched, and fills the worklist.
    fn collide(&mut self, state: &mut State) {
        Phase::Narrow.begin();
        state.update_contacts(&mut self.work);
        debug_assert!(self.work.active.iter().all(|active| state.contacts[active.id].bodies == active.bodies));
    }

    /// Gives each awake body its new velocity, and its motion over the step in `deltas`.
    fn solve(&mut self, state: &mut State) {
        Phase::Prepare.begin();
        state.update_joints(&mut self.work);
        self.solver.solve(state, &self.work, &mut self.outcome);
    }

    /// Bends that motion at impacts, and moves the characters against the result.
    fn sweep(&mut self, state: &mut State) {
        Phase::Continuous.begin();
        self.continuous.resolve(state, &self.work, self.solver.marks(), &mut self.outcome);
        self.characters.advance(state, &mut self.continuous);
        self.continuous.finish(state, &self.work);
    }

    /// Adds the motion to the poses.
    fn advance(&mut self, state: &mut State) {
        Phase::Finish.begin();
        move_bodies(state, &mut self.escaped);
        self.characters.finish(state);
        state.follow_segments();
        follow_kinematic_targets(state);
    }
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
        space.find_pairs(state);
        space.collide(state);
        space.solve(state);
        space.sweep(state);
        space.advance(state);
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
        self.events.insist(space.outcome.broken.len());
        for id in space.outcome.broken.drain(..) {
            self.events.list.push(Event::JointBreak { joint: state.joint_id(id) });
            state.remove_joint(id);
        }
        self.events.offer(space.escaped.drain(..).map(|slot| Event::Escape { body: state.bodies.id(slot) }));
    }
}
