//! The edits to joints that span stores.

use super::State;
use super::features;
use crate::body::GROUND;
use crate::joint::{Joint, JointType, Machine};
use crate::math::Vec2;

impl State {
    pub fn add_joint(&mut self, mut joint: Joint) -> u32 {
        self.joint_islands.serials = self.joint_islands.serials.wrapping_add(1);
        joint.serial = self.joint_islands.serials;
        let id = self.joints.add(joint);
        self.link(id);
        id
    }

    /// Has a joint that is in the graph take effect.
    fn link(&mut self, id: u32) {
        self.joint_islands.engage(&mut self.joints[id], &self.bodies);
        self.joints[id].bodies.into_iter().for_each(|body| self.wake(body));
        if !self.joints[id].collide {
            self.part(id);
        }
    }

    /// Ends the contacts that a joint rules out.
    fn part(&mut self, id: u32) {
        let Joint { bodies, joint_type, .. } = self.joints[id];
        let owners = bodies.map(|body| self.bodies.owner(body));
        self.pairing().cut_pairs(owners);
        if joint_type.is_public() && owners != bodies && owners[0] != owners[1] {
            self.filter_joint(owners, id);
        }
    }

    /// Makes the contacts that a joint had ruled out.
    fn reunite(&mut self, Joint { bodies, collide, serial, joint_type, .. }: &Joint) {
        // A joint on a member leaves the filtering to its filter joint.
        if !collide && bodies.iter().all(|&body| self.bodies.owner(body) == body) {
            bodies.iter().for_each(|&body| features::on_refilter(self, body));
            self.pairing().restore_pairs(*bodies);
        }
        for &body in bodies.iter().filter(|&&body| joint_type.is_public() && body != GROUND) {
            let mut edges = self.joints.edges(self.bodies.owner(body));
            while let Some((filter_joint, _)) = edges.next(&self.joints) {
                if self.joints[filter_joint].tie == *serial {
                    self.remove_joint(filter_joint);
                }
            }
        }
    }

    pub fn set_joint_collide(&mut self, id: u32, collide: bool) {
        let before = self.joints[id];
        self.joints[id].collide = collide;
        match (before.collide, collide) {
            (true, false) => self.part(id),
            (false, true) => self.reunite(&before),
            _ => {}
        }
    }

    /// Keeps two bodies, or all of a composite body, from colliding for as long as the joint `tie` lasts.
    pub fn filter_joint(&mut self, bodies: [u32; 2], tie: u32) {
        let mut joint = Joint::new(JointType::Filter, bodies, [Vec2::ZERO; 2], Vec2::X, &self.bodies);
        joint.tie = self.joints[tie].serial;
        self.add_joint(joint);
    }

    /// Removes a joint, and the gears on it.
    pub fn remove_joint(&mut self, id: u32) {
        self.joints.gears_on(id).into_iter().for_each(|gear| self.remove_joint(gear));
        let joint = self.joints[id];
        self.joints.remove(id);
        self.unlink(&joint);
    }

    /// Ends the effects of a joint that has left the graph.
    fn unlink(&mut self, joint: &Joint) {
        for body in joint.bodies {
            self.joint_islands.invalidate(body);
            self.bodies.reset_demand(body);
            self.wake(body);
        }
        self.reunite(joint);
    }

    pub(super) fn remove_joints_of(&mut self, body: u32) {
        // One joint may take others with it, so the list is read anew each time.
        while let Some((id, _)) = self.joints.edges(body).next(&self.joints) {
            self.remove_joint(id);
        }
    }

    /// Works out anew which of a body's joints act, and which bodies the gears on them lie between.
    pub(super) fn engage(&mut self, body: u32) {
        self.joint_islands.engage_all(body, &mut self.joints, &self.bodies);
        let (mut edges, mut gears) = (self.joints.edges(body), Vec::new());
        while let Some((id, _)) = edges.next(&self.joints) {
            gears.append(&mut self.joints.gears_on(id));
        }
        gears.into_iter().for_each(|gear| self.mesh(gear));
    }

    pub(super) fn mesh(&mut self, id: u32) {
        let mut joint = self.joints[id];
        let is_enabled = |body: u32| self.bodies.settings[body as usize].enabled;
        let is_idle = !self.joints.coupled(&joint).into_iter().all(is_enabled);
        let Machine::Gear(gear) = &mut joint.machine else { return };
        gear.is_idle = is_idle;
        let ends = self.joints.gear_ends(gear.joints, &self.bodies);
        self.joints[id] = joint;
        if ends == joint.bodies {
            return self.joint_islands.engage(&mut self.joints[id], &self.bodies);
        }
        // It gets its own slot back. Until it lies between the new ends, it must part nothing.
        self.joints.remove(id);
        self.joints.add(Joint { bodies: ends, collide: true, ..joint });
        self.unlink(&joint);
        self.joints[id].collide = joint.collide;
        self.link(id);
    }
}
