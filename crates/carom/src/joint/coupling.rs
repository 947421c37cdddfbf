//! Gears and pulleys, whose rows are not those of an anchor on two bodies.
//!
//! A gear keeps `q₁ + ratio·q₂`, where each `q` is the angle or travel of another joint, so its row acts on up to four
//! bodies. In the graph it lies between the two that move; the other joints tie the rest to those.
//!
//! A pulley keeps `l₁ + ratio·l₂ ≤ length`. Each end also stops just short of its fixed point, where its row would have
//! no direction.

use super::store::{Joint, JointType, Joints, Machine, Setup};
use crate::body::{Bodies, GROUND};
use crate::math::{DVec2, DVec3, F4, Row, Vec2, double, min, small_rotation};
use crate::tuning::Tuning;
use core::f64::consts::TAU;

/// In radians: how far a gear may give under iteration.
const MAX_PLAY: f64 = 0.002;

#[derive(Clone, Copy)]
pub(crate) struct Gear {
    pub joints: [u32; 2],
    pub ratio: f32,
    /// The whole turns in each joint's angle as the step began. A float would lose the rest of it in a long run.
    pub turns: [i32; 2],
    /// What it keeps. It has none while it does not act, and then takes hold where the joints are.
    pub rest: Option<f64>,
    /// Whether one of the four bodies is disabled.
    pub is_idle: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Pulley {
    /// In the order of the joint's bodies: the fixed points, and how near to them the ends may come.
    pub points: [Vec2; 2],
    pub stops: [f32; 2],
    pub ratio: f32,
}

impl Pulley {
    pub fn new(points: [Vec2; 2], anchors: [Vec2; 2], ratio: f32, tuning: &Tuning) -> Self {
        Self { points, stops: [0, 1].map(|side| min(10.0 * tuning.slop, points[side].distance(anchors[side]))), ratio }
    }

    /// The length of rope that these ends take.
    pub fn length(&self, [b, a]: [Vec2; 2]) -> f32 {
        a.distance(self.points[1]) + self.ratio * b.distance(self.points[0])
    }
}

/// A row's value must be zero or, for a pulley, no less.
#[derive(Clone, Copy, Default)]
pub(crate) struct CouplingRow {
    pub jacobians: [DVec3; 4],
    pub value: f64,
}

/// A gear or a pulley at one instant.
#[derive(Clone, Copy, Default)]
pub(crate) struct Coupling {
    /// The user's `a` comes first. The ground stands in for one that would be there twice.
    pub bodies: [u32; 4],
    all: [CouplingRow; 3],
    pub is_one_sided: bool,
    /// Whether its values are angles, and one over the error that it may keep under iteration.
    pub is_angular: bool,
    pub inverse_tolerance: f64,
    /// What a unit impulse on each row gives the user's `a`, at its anchor.
    pub effects: [DVec3; 3],
}

impl Coupling {
    #[inline(always)]
    pub fn rows(&self) -> &[CouplingRow] {
        &self.all[..if self.is_one_sided { 3 } else { 1 }]
    }

    /// How far a row is from what it allows.
    pub fn error(&self, row: &CouplingRow) -> f64 {
        if self.is_one_sided { double::min(row.value, 0.0) } else { row.value }
    }

    /// Its errors over what it may keep under iteration.
    pub fn strain(&self) -> f64 {
        self.rows().iter().map(|row| self.error(row).abs()).sum::<f64>() * self.inverse_tolerance
    }

    /// The same, with no error where it is as far off as `other` is.
    pub fn less(mut self, other: &Self) -> Self {
        self.all.iter_mut().zip(&other.all).for_each(|(row, theirs)| row.value -= other.error(theirs));
        self
    }

    /// Where a joint keeps each row's impulse.
    pub fn impulses(setup: &mut Setup) -> [&mut f32; 3] {
        let [second, third] = &mut setup.held_impulses;
        [&mut setup.limit_impulse, second, third]
    }

    fn add(&mut self, row: usize, body: u32, jacobian: DVec3) {
        if let Some(place) = self.bodies.iter().position(|&own| own == body) {
            self.all[row].jacobians[place] += jacobian;
        }
    }
}

/// A joint's anchor on a body that has moved by `offset`: the body's rotation, the arm, and the place in the world.
fn anchor(joint: &Joint, side: usize, bodies: &Bodies, offset: F4) -> [DVec2; 3] {
    let start = bodies.frames[joint.bodies[side] as usize].transform;
    let rotation = small_rotation(offset.angular()).as_dvec2().rotate(start.rotation.as_dvec2());
    let arm = rotation.rotate(joint.arm(side, bodies).as_dvec2());
    [rotation, arm, start.position.as_dvec2() + offset.linear().as_dvec2() + arm]
}

fn push(direction: DVec2, arm: DVec2) -> DVec3 {
    direction.extend(arm.perp_dot(direction))
}

/// A joint's angle as the step began, but for whole turns.
fn bare_angle(joint: &Joint, bodies: &Bodies) -> f64 {
    let [b, a] = joint.bodies.map(|body| f64::from(bodies.frames[body as usize].angle));
    a - b - f64::from(joint.reference)
}

impl Joints {
    /// The bodies that a gear or a pulley acts on.
    pub fn coupled(&self, joint: &Joint) -> [u32; 4] {
        let Machine::Gear(gear) = &joint.machine else { return [joint.bodies[1], joint.bodies[0], GROUND, GROUND] };
        let [[first_base, first], [second_base, second]] = gear.joints.map(|id| self[id].bodies);
        let all = [first, second, first_base, second_base];
        [0, 1, 2, 3].map(|place| if all[..place].contains(&all[place]) { GROUND } else { all[place] })
    }

    /// The two bodies that a gear on these joints lies between.
    pub fn gear_ends(&self, joints: [u32; 2], bodies: &Bodies) -> [u32; 2] {
        let [first, second] = joints.map(|id| {
            let [b, a] = self[id].bodies;
            if bodies.frames[a as usize].is_dynamic() || bodies.is_static(b) { a } else { b }
        });
        [if first == second { GROUND } else { second }, first]
    }

    /// The gears on a joint.
    pub fn gears_on(&self, id: u32) -> Vec<u32> {
        let mut gears = Vec::new();
        for body in self[id].bodies.into_iter().filter(|&body| self[id].is_geared && body != GROUND) {
            let mut edges = self.edges(body);
            while let Some((other, _)) = edges.next(self) {
                if matches!(self[other].machine, Machine::Gear(gear) if gear.joints.contains(&id))
                    && !gears.contains(&other)
                {
                    gears.push(other);
                }
            }
        }
        gears
    }

    /// Readies a gear for a step, or for its first.
    #[inline(never)]
    pub fn count_turns(&mut self, id: u32, bodies: &Bodies) {
        self[id].setup.angle = self[id].angle(bodies);
        let Machine::Gear(mut gear) = self[id].machine else { return };
        for (turns, id) in gear.turns.iter_mut().zip(gear.joints) {
            // Nothing else follows a joint that has no dynamic body.
            self[id].setup.angle = self[id].angle(bodies);
            *turns = ((f64::from(self[id].setup.angle) - bare_angle(&self[id], bodies)) / TAU).round_ties_even() as i32;
        }
        self[id].machine = Machine::Gear(gear);
        if gear.rest.is_none() {
            gear.rest = Some(self.coupling(id, bodies, 0.0, &|_| F4::ZERO).all[0].value);
            self[id].machine = Machine::Gear(gear);
        }
    }

    /// The rows of a gear or a pulley, once each body has moved by its `offset` in the running step. A length may be
    /// off by the `slop`.
    #[inline(never)]
    pub fn coupling(&self, id: u32, bodies: &Bodies, slop: f32, offset: &dyn Fn(u32) -> F4) -> Coupling {
        let (joint, slop) = (&self[id], f64::from(slop));
        let mut coupling = Coupling { bodies: self.coupled(joint), ..Coupling::default() };
        match joint.machine {
            Machine::Gear(Gear { joints, ratio, turns, rest, .. }) => {
                coupling.all[0].value = -rest.unwrap_or(0.0);
                // The first comes last, and has the last word on the units.
                for (index, weight) in [(1, f64::from(ratio)), (0, 1.0)] {
                    let (axle, offsets) = (&self[joints[index]], self[joints[index]].bodies.map(offset));
                    let (value, jacobians, effect, tolerance) = if axle.joint_type == JointType::Prismatic {
                        let ([rotation, base_arm, base], [_, arm, place]) =
                            (anchor(axle, 0, bodies, offsets[0]), anchor(axle, 1, bodies, offsets[1]));
                        let (axis, gap) = (rotation.rotate(Vec2::from(axle.setup.axis).as_dvec2()), place - base);
                        (axis.dot(gap), [-push(axis, base_arm + gap), push(axis, arm)], axis.extend(0.0), slop)
                    } else {
                        let turn = f64::from(offsets[1].angular()) - f64::from(offsets[0].angular());
                        let angle = bare_angle(axle, bodies) + TAU * f64::from(turns[index]) + turn;
                        (angle, [DVec3::NEG_Z, DVec3::Z], DVec3::Z, MAX_PLAY)
                    };
                    coupling.all[0].value += weight * value;
                    (0..2).for_each(|side| coupling.add(0, axle.bodies[side], jacobians[side] * weight));
                    coupling.inverse_tolerance =
                        double::max(coupling.inverse_tolerance, 1.0 / (tolerance * weight.abs()));
                    (coupling.effects[0], coupling.is_angular) = (effect, effect == DVec3::Z);
                }
            }
            Machine::Pulley(Pulley { points, stops, ratio }) => {
                (coupling.all[0].value, coupling.is_one_sided) = (joint.length.into(), true);
                coupling.inverse_tolerance = 1.0 / (slop * double::min(ratio.into(), 1.0));
                for (side, weight) in [(0, f64::from(ratio)), (1, 1.0)] {
                    let [_, arm, place] = anchor(joint, side, bodies, offset(joint.bodies[side]));
                    let rope = place - points[side].as_dvec2();
                    let (length, outward, stop) = (rope.length(), rope.normalize_or(DVec2::Y), 2 - side);
                    coupling.all[0].value -= weight * length;
                    coupling.all[stop].value = length - f64::from(stops[side]);
                    coupling.add(0, joint.bodies[side], -push(outward, arm) * weight);
                    coupling.add(stop, joint.bodies[side], push(outward, arm));
                    coupling.effects = [-outward.extend(0.0), outward.extend(0.0), DVec3::ZERO];
                }
            }
            _ => {}
        }
        coupling
    }
}
