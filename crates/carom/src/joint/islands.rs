//! What follows from how the joints connect: the mass behind each body, and the groups
//! of joints that need the direct solver. It is worked out anew in the step after any of that changes.

use super::store::{Joint, JointType, Joints};
use crate::body::Bodies;
use crate::collider::Colliders;
use crate::contact::Contacts;
use crate::hooks::Composites;
use crate::math::{max, min};
use crate::store::{BitSet, clone_in_place};
use crate::tuning::Tuning;
use core::ops::Range;

/// A group is solved directly if some two of its joints are this many joints apart, ends included...
const LONG: u32 = 6;
/// ...or if its bodies differ in mass by this factor, or it passes on torque.
const UNEVEN: f32 = 8.0;
/// The direct solver's cost grows with the square of how far back in its order a joint is coupled. A net is left to
/// iterate.
const MAX_MEAN_SQUARE_BAND: usize = 50;
/// A motor or a mouse joint can press with about this many times the weight of its joint island.
const DRIVEN_BACKING: f32 = 1000.0;

#[derive(Default)]
pub(crate) struct JointIslands {
    pub stale: bool,
    pub serials: u32,
    /// Bodies that have lost a joint since the last rebuild.
    pub released: BitSet,
    /// The joints of the exact groups, each group in an order that keeps coupled joints near each other.
    pub order: Vec<u32>,
    pub groups: Vec<Range<usize>>,
}

clone_in_place!(JointIslands { stale, serials, released, order, groups });

/// Working space for walks over the joint graph.
struct Walk {
    /// For each body, the number of the last walk that reached it.
    marks: Vec<u32>,
    count: u32,
    /// The dynamic bodies reached, each with its distance in joints.
    bodies: Vec<(u32, u32)>,
    joints: Vec<u32>,
    /// For each body, the place of its first joint in an ordered group.
    first_joints: Vec<u32>,
}

impl Walk {
    /// Goes breadth first from a dynamic body, across the joints that pass.
    fn run(&mut self, state: &Rebuild, start: u32, passes: impl Fn(&Joint) -> bool) {
        self.count += 2;
        let (queued, visited) = (self.count - 1, self.count);
        self.bodies.clear();
        self.joints.clear();
        self.bodies.push((start, 0));
        self.marks[start as usize] = queued;
        let mut index = 0;
        while let Some(&(body, distance)) = self.bodies.get(index) {
            let mut edges = state.joints.edges(body);
            while let Some((id, side)) = edges.next(state.joints) {
                let (joint, other) = (&state.joints[id], state.joints[id].bodies[1 - side]);
                if self.marks[other as usize] != visited && passes(joint) && joint.engaged {
                    self.joints.push(id);
                    if self.marks[other as usize] < queued && state.bodies.frames[other as usize].is_dynamic() {
                        self.marks[other as usize] = queued;
                        self.bodies.push((other, distance + 1));
                    }
                }
            }
            self.marks[body as usize] = visited;
            index += 1;
        }
    }

    fn masses<'a>(&'a self, state: &'a Rebuild) -> impl Iterator<Item = f32> {
        self.bodies.iter().map(|&(body, _)| state.bodies.settings[body as usize].mass())
    }
}

/// What a rebuild reads and changes.
pub(crate) struct Rebuild<'a> {
    pub tuning: &'a Tuning,
    pub colliders: &'a Colliders,
    pub composites: &'a dyn Composites,
    pub bodies: &'a mut Bodies,
    pub contacts: &'a mut Contacts,
    pub joints: &'a mut Joints,
    pub joint_islands: &'a mut JointIslands,
}

impl Rebuild<'_> {
    pub fn rebuild_joint_islands(&mut self) {
        if !core::mem::take(&mut self.joint_islands.stale) {
            return;
        }
        self.joint_islands.order.clear();
        self.joint_islands.groups.clear();
        core::mem::take(&mut self.joint_islands.released)
            .for_each(|body| self.set_backing(body, self.bodies.settings[body as usize].mass(), false));
        let ids = 1..self.joints.all().len() as u32;
        for id in ids.clone() {
            (self.joints[id].direct, self.joints[id].engaged) = (false, self.joints[id].is_engaged(self.bodies));
            if !self.joints[id].engaged {
                (self.joints[id].setup.force, self.joints[id].setup.torque) = ([0.0; 2], 0.0);
            }
        }
        let mut walk = Walk {
            marks: vec![0; self.bodies.len()],
            first_joints: vec![0; self.bodies.len()],
            count: 0,
            bodies: Vec::new(),
            joints: Vec::new(),
        };
        for visit_island in [Self::weigh_island, Self::group_for_direct_solver] {
            let before = walk.count;
            for body in 0..self.bodies.len() as u32 {
                let is_new = walk.marks[body as usize] <= before;
                if self.joints.count(body) > 0 && is_new && self.bodies.frames[body as usize].is_dynamic() {
                    visit_island(self, &mut walk, body);
                }
            }
        }
        for id in ids {
            if self.joints[id].joint_type != JointType::Blank {
                self.joints[id].set_up(self.bodies, self.tuning, self.composites);
            }
        }
    }

    fn weigh_island(&mut self, walk: &mut Walk, start: u32) {
        walk.run(self, start, |joint| joint.joint_type != JointType::Filter);
        let mass: f32 = walk.masses(self).sum();
        for &id in &walk.joints {
            self.joints[id].island_mass = mass;
        }
        for &(body, _) in &walk.bodies {
            let driven = self.joints.of(body).any(|(joint, _)| joint.drives);
            // A soft body gives, so little of its mass is behind any one segment.
            let behind =
                if self.bodies.owner(body) == body { mass } else { self.bodies.settings[body as usize].mass() };
            self.set_backing(body, if driven { DRIVEN_BACKING * mass } else { behind }, driven);
        }
    }

    fn set_backing(&mut self, body: u32, backing: f32, driven: bool) {
        let sim = &mut self.bodies.sims[body as usize];
        if self.bodies.frames[body as usize].is_dynamic() && (sim.backing, sim.driven) != (backing, driven) {
            (sim.backing, sim.driven) = (backing, driven);
            self.contacts.remix(body, self.bodies, self.colliders);
        }
    }

    /// Orders a group by reverse Cuthill-McKee, and keeps it if it is both hard to iterate and cheap to factor.
    fn group_for_direct_solver(&mut self, walk: &mut Walk, start: u32) {
        walk.run(self, start, |joint| joint.joint_type.is_public());
        let (far_end, _) = walk.bodies[walk.bodies.len() - 1];
        walk.run(self, far_end, |joint| joint.joint_type.is_public());

        let (lightest, heaviest) =
            walk.masses(self).fold((f32::MAX, 0.0), |(low, high), mass| (min(low, mass), max(high, mass)));
        let passes_torque =
            |joint: &Joint| matches!(joint.joint_type, JointType::Weld | JointType::Prismatic) || joint.drives;
        let is_hard = walk.bodies[walk.bodies.len() - 1].1 >= LONG
            || heaviest > UNEVEN * lightest
            || walk.joints.iter().any(|&id| passes_torque(&self.joints[id]));
        // The batches solve a lone joint exactly, but softly, and that rings between a heavy body and a light one.
        if !is_hard || (walk.joints.len() < 2 && heaviest <= UNEVEN * lightest) {
            return;
        }

        let mut cost = 0;
        for &(body, _) in &walk.bodies {
            walk.first_joints[body as usize] = u32::MAX;
        }
        for (place, &id) in walk.joints.iter().rev().enumerate() {
            let mut earliest = place as u32;
            for body in
                self.joints[id].bodies.into_iter().filter(|&body| self.bodies.frames[body as usize].is_dynamic())
            {
                let first = &mut walk.first_joints[body as usize];
                *first = (*first).min(place as u32);
                earliest = earliest.min(*first);
            }
            self.joints[id].band = place as u32 - earliest;
            cost = (self.joints[id].band as usize).saturating_pow(2).saturating_add(cost);
        }
        if cost <= MAX_MEAN_SQUARE_BAND * walk.joints.len() {
            let JointIslands { order, groups, .. } = &mut self.joint_islands;
            groups.push(order.len()..order.len() + walk.joints.len());
            order.extend(walk.joints.iter().rev());
            walk.joints.iter().for_each(|&id| self.joints[id].direct = true);
        }
    }
}
