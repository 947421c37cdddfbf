//! A joint, and how it enters and leaves the world.
//!
//! Every kind is made of the same three rows, which measure the second body against the first: X along the
//! joint's axis, Y across it, and W, the angle. Two rows are *held* and the third is *free*, and only the free row
//! has limits, a motor and a spring. A hinge holds Y and X and leaves W free. A slide holds Y and W and leaves X free.

use super::def::{JointId, Limits, Motor, Spring};
use crate::contact::{Flags, Worklist};
use crate::math::{F4, Transform, Vec2, unrotate, wrap_angle};
use crate::state::State;
use crate::store::{Links, linked, ones};
use bytemuck::{Pod, Zeroable};
use core::f32::consts::TAU;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum JointType {
    /// An unused place.
    #[default]
    Blank,
    Revolute,
    Prismatic,
    Wheel,
    Distance,
    Weld,
    /// Pulls the second body toward the first anchor with a bounded force.
    Mouse,
    /// Between two segments of a soft body: a short slide with a spring, which bends on another spring.
    Skin,
    /// Exerts nothing. It keeps two bodies from colliding, and in one island.
    Filter,
}

impl JointType {
    /// Whether the user can make one.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Revolute | Self::Prismatic | Self::Wheel | Self::Distance | Self::Weld)
    }

    /// Whether the direct solver knows its rows.
    pub fn has_rows(self) -> bool {
        self.is_public() || self == Self::Mouse
    }

    /// Whether its free row is X.
    pub fn slides(self) -> bool {
        matches!(self, Self::Prismatic | Self::Wheel | Self::Distance | Self::Skin)
    }
}

/// A joint as the solver wants it: rows of four floats, which transpose into lanes. Flags are 0 or 1, and
/// impulses are per sub-step.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Setup {
    /// From each centre to its anchor, in the body's frame.
    pub arms: [[f32; 2]; 2],

    /// In the first body's frame if it slides, else in the world's.
    pub axis: [f32; 2],
    pub slides: f32,
    /// Whether the axis runs from anchor to anchor.
    pub radial: f32,

    /// Whether each held row keeps its position. If not, it keeps a speed with a bounded impulse.
    pub locked: [f32; 2],
    pub speeds: [f32; 2],

    pub bounds: [f32; 2],
    /// The softness of locked rows and limits.
    pub impulse_scale: f32,
    pub bias_rate: f32,

    pub range: [f32; 2],
    pub motor_speed: f32,
    pub motor_bound: f32,

    /// The spring's impulse for a unit of stretch, and for a unit of speed.
    pub stiffness: f32,
    pub damping: f32,
    pub target: f32,
    /// The same for a spring on the second held row, which only a skin joint has.
    pub bend_damping: f32,

    pub held_impulses: [f32; 2],
    pub limit_impulse: f32,
    pub motor_impulse: f32,

    pub spring_impulse: f32,
    /// The second body's angle less the first's, from zero at the start and counting whole turns.
    pub angle: f32,
    /// What it exerted on the second body in the last step.
    pub force: [f32; 2],

    /// The stiffness of a skin joint's bending spring over its damping.
    pub bend_rate: f32,
    pub bend_damping_at_rest: f32,
    pub torque: f32,
    /// A gap is closed no faster than this.
    pub max_pull: f32,

    /// One over the error that each row may keep under iteration.
    pub frailties: [f32; 3],
    /// Whether it is a hinge or a weld to the ground, and its body has no other joint. One pass is then exact.
    pub is_lone_pin: f32,
}

impl Setup {
    pub fn is_limited(&self) -> bool {
        self.range[1] - self.range[0] < 1e18
    }
}

/// What a joint and those that it is coupled with make up.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Structure {
    /// A few bodies. While they touch nothing they are solved directly, which keeps their energy.
    Linkage,
    /// A chain, a tree or a narrow frame, which the direct solver takes when it is strained.
    #[default]
    Frame,
    /// Too wide for the direct solver.
    Net,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Joint {
    /// The user's `b`, or the ground, and then the user's `a`.
    pub bodies: [u32; 2],
    links: Links,
    pub setup: Setup,
    pub joint_type: JointType,
    pub collide: bool,
    /// Whether it acts.
    pub engaged: bool,
    /// As of the last rebuild: its structure, and the most bodies in a row there.
    pub structure: Structure,
    pub span: u32,
    /// The running mean of its error under iteration, over what it may keep.
    pub strain: f32,
    pub serial: u32,
    /// The serial of the joint that a filter joint goes with, if any.
    pub tie: u32,
    /// In each body's frame at a scale of 1.
    pub anchors: [Vec2; 2],

    /// The bodies' difference in angle when it was made.
    pub reference: f32,
    /// Zero unless it is a distance joint.
    pub length: f32,
    pub break_force: f32,
    pub limits: Option<Limits>,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    /// Of all the dynamic bodies that it is joined with.
    pub island_mass: f32,
}

linked!(Joint);

impl Joint {
    /// Whether it exerts anything.
    pub fn is_solved(&self) -> bool {
        self.engaged && self.joint_type != JointType::Filter
    }

    /// Whether it acts, and the direct solver could take it.
    pub fn is_direct(&self) -> bool {
        self.engaged && self.joint_type.has_rows() && self.structure != Structure::Net
    }

    /// Whether it is a drag, or has a motor that does more than brake.
    pub fn drives(&self) -> bool {
        self.joint_type == JointType::Mouse
            || self.motor.is_some_and(|motor| motor.speed != 0.0 || motor.strength.is_none())
    }
}

impl State {
    /// A joint whose anchors and axis are given in world coordinates.
    pub fn draft_joint(&self, joint_type: JointType, bodies: [u32; 2], anchors: [Vec2; 2], axis: Vec2) -> Joint {
        let origins = bodies.map(|body| self.origin(body));
        let local =
            |side: usize| origins[side].localize(anchors[side]) / self.bodies.settings[bodies[side] as usize].scale;
        let axis = if joint_type.slides() { unrotate(origins[0].rotation, axis) } else { Vec2::X };
        Joint {
            bodies,
            setup: Setup { axis: axis.to_array(), ..Setup::default() },
            joint_type,
            anchors: [local(0), local(1)],
            reference: self.bodies.frames[bodies[1] as usize].angle - self.bodies.frames[bodies[0] as usize].angle,
            break_force: f32::INFINITY,
            ..Joint::default()
        }
    }

    /// A body's own frame.
    pub fn origin(&self, body: u32) -> Transform {
        Transform { position: self.bodies.pose(body).position(), ..self.bodies.frames[body as usize].transform }
    }

    pub fn anchor(&self, joint: &Joint, side: usize) -> Vec2 {
        self.origin(joint.bodies[side])
            .apply(joint.anchors[side] * self.bodies.settings[joint.bodies[side] as usize].scale)
    }

    /// The bodies' own angles wrap, so the whole turns come from the last known value.
    #[inline(always)]
    pub fn joint_angle(&self, joint: &Joint) -> f32 {
        let [first, second] = joint.bodies.map(|body| self.bodies.frames[body as usize].angle);
        let angle = second - first - joint.reference;
        let drift = joint.setup.angle - angle;
        if drift.abs() < 3.0 { angle } else { angle + TAU * ((drift - wrap_angle(drift)) / TAU).round_ties_even() }
    }

    pub fn joint_id(&self, id: u32) -> JointId {
        JointId { slot: id, serial: self.joints[id].serial, world: self.bodies.id(crate::body::GROUND).epoch }
    }

    pub fn add_joint(&mut self, joint: Joint) -> u32 {
        self.joint_islands.serials = self.joint_islands.serials.wrapping_add(1);
        let id = self.joints.add(Joint { serial: self.joint_islands.serials, ..joint });
        self.engage(id);
        joint.bodies.into_iter().for_each(|body| self.wake(body));
        if !joint.collide {
            let owners = joint.bodies.map(|body| self.bodies.owner(body));
            self.cut_pairs(owners);
            if joint.joint_type.is_public() && owners != joint.bodies {
                self.filter_joint(owners, id);
            }
        }
        id
    }

    /// Keeps two bodies, or all of a soft body, from colliding for as long as the joint `tie` lasts.
    pub fn filter_joint(&mut self, bodies: [u32; 2], tie: u32) {
        let tie = self.joints[tie].serial;
        self.add_joint(Joint { tie, ..self.draft_joint(JointType::Filter, bodies, [Vec2::ZERO; 2], Vec2::X) });
    }

    pub fn remove_joint(&mut self, id: u32) {
        let Joint { bodies, collide, serial, joint_type, .. } = self.joints[id];
        self.joints.remove(id);
        for body in bodies {
            self.joint_islands.invalidate(body);
            self.wake(body);
        }
        // A joint on a segment leaves the filtering to its filter joint.
        if !collide && bodies.iter().all(|&body| self.bodies.owner(body) == body) {
            self.restore_pairs(bodies);
        }
        for body in bodies.into_iter().filter(|&body| joint_type.is_public() && body != crate::body::GROUND) {
            let mut edges = self.joints.edges(self.bodies.owner(body));
            while let Some((filter_joint, _)) = edges.next(&self.joints) {
                if self.joints[filter_joint].tie == serial {
                    self.remove_joint(filter_joint);
                }
            }
        }
    }

    pub fn remove_joints_of(&mut self, body: u32) {
        // One joint may take others with it, so the list is read anew each time.
        while let Some((id, _)) = self.joints.edges(body).next(&self.joints) {
            self.remove_joint(id);
        }
    }

    /// Lists the joints that act in this step.
    #[inline(never)]
    pub fn update_joints(&mut self, work: &mut Worklist) {
        work.joints.clear();
        work.linkages.clear();
        work.filtered.clear();
        for index in 0..self.joints.awake.words.len() {
            for id in ones(index, self.joints.awake.words[index]) {
                let joint = &self.joints[id];
                if !joint.bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
                    self.joints.awake.remove(id);
                } else if joint.engaged && joint.joint_type == JointType::Filter {
                    work.filtered.push(joint.bodies);
                } else if joint.engaged {
                    work.joints.push((id, joint.bodies));
                    if joint.structure == Structure::Linkage && self.is_in_the_air(joint) {
                        work.linkages.push(joint.bodies[1]);
                    }
                    // A motor that is turning keeps its body awake, however slow it is.
                    if joint.motor.is_some() && self.is_motor_running(joint) {
                        self.bodies.sims[joint.bodies[1] as usize].restart_rest(F4::ZERO);
                    }
                    self.joints[id].setup.angle = self.joint_angle(joint);
                    match self.joints[id].joint_type {
                        JointType::Mouse => self.aim_mouse_joint(id),
                        JointType::Skin => self.harden_skin_joint(id),
                        _ if self.joints[id].motor.is_some_and(|motor| motor.strength.is_none()) => {
                            self.power_motor(id)
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// Whether a joint is between two dynamic bodies that touch nothing.
    fn is_in_the_air(&self, joint: &Joint) -> bool {
        joint.bodies.into_iter().all(|body| {
            self.bodies.frames[body as usize].is_dynamic()
                && !self.contacts.of(body).any(|(contact, _)| contact.flags.intersects(Flags::ACTIVE))
        })
    }

    /// Whether the joint's bodies are enabled, and one can be moved.
    pub fn is_engaged(&self, joint: &Joint) -> bool {
        let [a, b] = joint.bodies.map(|body| body as usize);
        let moves = self.bodies.frames[a].is_dynamic() || self.bodies.frames[b].is_dynamic();
        moves && self.bodies.settings[a].enabled && self.bodies.settings[b].enabled
    }
}
