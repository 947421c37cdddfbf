//! Making, reading and changing joints.

use super::{State, World};
use crate::body::{BodyId, BodyType, GROUND};
use crate::error::{self, Error, Result};
use crate::joint::{Joint, JointDef, JointId, JointKind, JointType, Limits, Motor, Spring};
use crate::math::{Vec2, min};
use crate::tuning::Tuning;

const MAX_JOINTS: usize = 1_000_000;

impl World {
    /// Joins two bodies, or one to the world. On a soft body it holds the nearest part of the outline.
    ///
    /// ```
    /// # use carom::{BodyDef, JointDef, JointKind, Motor, Shape, Vec2, World};
    /// # let mut world = World::new(&Default::default())?;
    /// let blade = world.add(&BodyDef::new([Shape::rectangle(200.0, 10.0)]))?;
    /// let mut axle = JointDef::new(JointKind::Revolute { anchor: Vec2::ZERO }, blade, None);
    /// axle.motor = Some(Motor::new(2.0));
    /// let axle = world.add_joint(&axle)?;
    /// (0..60).for_each(|_| world.step());
    /// assert!((world.joint(axle)?.angle() - 2.0).abs() < 0.01);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn add_joint(&mut self, def: &JointDef) -> Result<JointId> {
        let (a, b) = (self.body(def.a)?.id().slot, def.b.map_or(Ok(GROUND), |b| self.body(b).map(|_| b.slot))?);
        error::require(a != b, "b", "another body than `a`")?;
        self.check_ends([a, b], "a")?;
        error::require(def.break_force > 0.0, "break_force", "a number above 0")?;
        let state = &mut self.state;
        error::within(state.joints.len() < MAX_JOINTS, "joints", "1,000,000 joints")?;

        let (joint_type, [on_a, on_b], axis, length) = match def.kind {
            JointKind::Revolute { anchor } => (JointType::Revolute, [anchor; 2], Vec2::X, 0.0),
            JointKind::Weld { anchor } => (JointType::Weld, [anchor; 2], Vec2::X, 0.0),
            JointKind::Prismatic { anchor, axis } => (JointType::Prismatic, [anchor; 2], axis, 0.0),
            JointKind::Wheel { anchor, axis } => (JointType::Wheel, [anchor; 2], axis, 0.0),
            JointKind::Distance { anchor_a, anchor_b, length } => {
                state.tuning.check_point(anchor_a, "anchor_a")?;
                state.tuning.check_point(anchor_b, "anchor_b")?;
                (JointType::Distance, [anchor_a, anchor_b], Vec2::Y, length.unwrap_or(anchor_a.distance(anchor_b)))
            }
        };
        state.tuning.check_point(on_a, "anchor")?;
        error::finite_vector(axis, "axis")?;
        error::require(axis != Vec2::ZERO, "axis", "a direction, not zero")?;
        let axis = (axis / axis.abs().max_element()).normalize();
        let joint_between = |bodies: [u32; 2], state: &State| {
            let mut joint = Joint::new(joint_type, bodies, [on_b, on_a], axis, &state.bodies);
            (joint.collide, joint.break_force, joint.length) = (def.collide, def.break_force, length);
            (joint.limits, joint.motor, joint.spring) = (def.limits, def.motor, def.spring);
            joint
        };
        check(&mut joint_between([b, a], state), &state.tuning)?;
        let joint = joint_between([state.holder(b, on_b), state.holder(a, on_a)], state);
        let id = state.add_joint(joint);
        Ok(state.joints.id(id, &state.bodies))
    }

    /// A joint or a rope between a character and something that is not dynamic would only come apart.
    pub(crate) fn check_ends(&self, slots: [u32; 2], field: &'static str) -> Result<()> {
        let ends = slots.map(|slot| &self.state.bodies.settings[slot as usize]);
        let holds = ends.iter().any(|end| end.body_type == BodyType::Dynamic)
            || ends.iter().all(|end| end.controller.is_none());
        error::supported(holds, field, "nothing holds a character, so it can be joined only to a dynamic body")
    }

    /// Removes a joint. Returns whether it was there.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        let present = self.contains_joint(id);
        if present {
            self.state.remove_joint(id.slot);
        }
        present
    }

    /// Whether the id names a joint of this world.
    pub fn contains_joint(&self, id: JointId) -> bool {
        self.joint_at(id.index()) == Some(id)
    }

    /// The joint whose [index](JointId::index) this is.
    pub fn joint_at(&self, index: usize) -> Option<JointId> {
        let slot = index.checked_add(1)?;
        self.state
            .joints
            .all()
            .get(slot)?
            .joint_type
            .is_public()
            .then(|| self.state.joints.id(slot as u32, &self.state.bodies))
    }

    /// Every joint, in order of index.
    pub fn joints(&self) -> impl Iterator<Item = JointId> {
        (0..self.state.joints.all().len()).filter_map(|index| self.joint_at(index))
    }

    /// The joints on a body. A removed body has none.
    pub fn joints_of(&self, body: BodyId) -> Vec<JointId> {
        let mut ids = Vec::new();
        for member in self.contains(body).then(|| self.state.bodies.members(body.slot)).into_iter().flatten() {
            let mut edges = self.state.joints.edges(member);
            while let Some((id, _)) = edges.next(&self.state.joints) {
                ids.extend(self.joint_at(id as usize - 1));
            }
        }
        ids
    }

    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        if self.contains_joint(id) { Ok(JointRef { state: &self.state, slot: id.slot }) } else { Err(Error::Removed) }
    }

    /// A joint, to change.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        self.joint(id)?;
        Ok(JointMut { state: &mut self.state, slot: id.slot })
    }
}

/// Checks a joint's settings.
fn check(joint: &mut Joint, tuning: &Tuning) -> Result<()> {
    let (joint_type, far) = (joint.joint_type, 4.0 * tuning.max_coordinate);
    let bounded = |value: f32, field| {
        error::finite(value, field)?;
        error::within(value.abs() <= far, field, "400,000 m")
    };
    error::non_negative(joint.length, "length")?;
    bounded(joint.length, "length")?;
    if let Some(Limits { min, max }) = joint.limits {
        error::supported(joint_type != JointType::Weld, "limits", "a weld does not move")?;
        bounded(min, "min")?;
        bounded(max, "max")?;
        error::require(min <= max, "limits", "a range with min no greater than max")?;
        error::require(joint_type != JointType::Distance || min >= 0.0, "min", "a length, 0 or more")?;
    }
    if let Some(Motor { speed, strength }) = joint.motor {
        error::supported(
            !matches!(joint_type, JointType::Weld | JointType::Distance),
            "motor",
            "this kind of joint has none",
        )?;
        error::finite(speed, "speed")?;
        match joint_type {
            JointType::Prismatic => tuning.check_velocity(Vec2::new(speed, 0.0), "speed")?,
            _ => Tuning::check_spin(speed, "speed")?,
        }
        error::non_negative(strength.unwrap_or(0.0), "strength")?;
    }
    if let Some(Spring { frequency, damping_ratio, target }) = joint.spring {
        error::positive(frequency, "frequency")?;
        error::within(frequency <= 1e4, "frequency", "10,000 Hz")?;
        error::non_negative(damping_ratio, "damping_ratio")?;
        error::within(damping_ratio <= 1e4, "damping_ratio", "10,000")?;
        bounded(target, "target")?;
        error::supported(
            joint_type != JointType::Distance || target == 0.0,
            "target",
            "a distance joint's spring rests at its length",
        )?;
    }
    Ok(())
}

/// A joint, borrowed for reading.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    state: &'a State,
    slot: u32,
}

impl JointRef<'_> {
    fn joint(&self) -> &Joint {
        &self.state.joints[self.slot]
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.state.joints.id(self.slot, &self.state.bodies)
    }

    /// The body that it acts on.
    pub fn a(&self) -> BodyId {
        self.state.bodies.public_id(self.joint().bodies[1])
    }

    /// The body that `a` is joined to, unless that is the world.
    pub fn b(&self) -> Option<BodyId> {
        Some(self.joint().bodies[0]).filter(|&body| body != GROUND).map(|body| self.state.bodies.public_id(body))
    }

    /// Where it holds `a`, in world coordinates.
    pub fn anchor_a(&self) -> Vec2 {
        self.joint().anchor(1, &self.state.bodies)
    }

    /// Where it holds `b`, in world coordinates.
    pub fn anchor_b(&self) -> Vec2 {
        self.joint().anchor(0, &self.state.bodies)
    }

    /// How far `a` has turned against `b`, whole turns included.
    pub fn angle(&self) -> f32 {
        self.joint().angle(&self.state.bodies)
    }

    /// The travel along the axis. For a distance joint it is the present length, and for a hinge or weld 0.
    pub fn translation(&self) -> f32 {
        let (joint, offset) = (self.joint(), self.anchor_a() - self.anchor_b());
        match joint.joint_type {
            JointType::Distance => offset.length(),
            kind if kind.slides() => {
                offset.dot(self.state.bodies.origin(joint.bodies[0]).rotation.rotate(joint.setup.axis.into()))
            }
            _ => 0.0,
        }
    }

    /// What it exerted on `a`, at the anchor, in the last step.
    pub fn force(&self) -> Vec2 {
        self.joint().setup.force.into()
    }

    /// The torque that it exerted on `a` in the last step, apart from that of its force.
    pub fn torque(&self) -> f32 {
        self.joint().setup.torque
    }

    /// A distance joint's set length.
    pub fn length(&self) -> Option<f32> {
        (self.joint().joint_type == JointType::Distance).then_some(self.joint().length)
    }

    /// Its limits.
    pub fn limits(&self) -> Option<Limits> {
        self.joint().limits
    }

    /// Its motor.
    pub fn motor(&self) -> Option<Motor> {
        self.joint().motor
    }

    /// Its spring.
    pub fn spring(&self) -> Option<Spring> {
        self.joint().spring
    }
}

/// A joint, borrowed for changing. Every change wakes its bodies.
pub struct JointMut<'a> {
    state: &'a mut State,
    slot: u32,
}

impl JointMut<'_> {
    fn change(&mut self, change: &dyn Fn(&mut Joint)) -> Result<()> {
        let (mut joint, state) = (self.state.joints[self.slot], &mut *self.state);
        change(&mut joint);
        check(&mut joint, &state.tuning)?;
        if joint.drives() != state.joints[self.slot].drives() {
            state.joint_islands.engage(&mut joint, &state.bodies);
        }
        state.joints[self.slot] = joint;
        state.joints[self.slot].set_up(&state.bodies, &state.tuning);
        joint.bodies.into_iter().for_each(|body| state.wake(body));
        Ok(())
    }

    /// Reels a distance joint in or out. On a slack rope it moves the upper limit too.
    pub fn set_length(&mut self, length: f32) -> Result<()> {
        error::supported(
            self.state.joints[self.slot].joint_type == JointType::Distance,
            "length",
            "only a distance joint has one",
        )?;
        self.change(&|joint| {
            joint.length = length;
            if let (Some(limits), None) = (&mut joint.limits, joint.spring) {
                *limits = Limits { min: min(limits.min, length), max: length };
            }
        })
    }

    /// Replaces or removes the limits.
    pub fn set_limits(&mut self, limits: Option<Limits>) -> Result<()> {
        self.change(&|joint| joint.limits = limits)
    }

    /// Replaces or removes the motor.
    pub fn set_motor(&mut self, motor: Option<Motor>) -> Result<()> {
        self.change(&|joint| joint.motor = motor)
    }

    /// Replaces or removes the spring.
    pub fn set_spring(&mut self, spring: Option<Spring>) -> Result<()> {
        self.change(&|joint| joint.spring = spring)
    }
}
