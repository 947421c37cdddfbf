//! Pulling a body toward a pointer.

use super::World;
use crate::body::{BodyId, BodyType, GROUND};
use crate::error::{self, Error, Result};
use crate::joint::{Joint, JointId, JointType};
use crate::math::Vec2;

/// Names a drag, until it is released or its body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DragId(JointId);

impl DragId {
    /// A small number that is fixed for the drag's life, and reused after it.
    pub fn index(self) -> usize {
        self.0.index()
    }

    /// Rises with each drag that the world makes.
    pub fn serial(self) -> u32 {
        self.0.serial()
    }
}

impl World {
    /// Takes hold of a dynamic body at a world point. It is then pulled toward the drag's target, hard enough to
    /// follow closely but not to force it through anything.
    pub fn drag(&mut self, body: BodyId, grab_point: Vec2) -> Result<DragId> {
        error::supported(
            self.body(body)?.body_type() == BodyType::Dynamic,
            "body",
            "only a dynamic body can be dragged",
        )?;
        let state = &mut self.state;
        state.tuning.check_point(grab_point, "grab_point")?;
        let mut joint = Joint::new(JointType::Mouse, [GROUND, body.slot], [grab_point; 2], Vec2::X, &state.bodies);
        joint.collide = true;
        let id = state.add_joint(joint);
        Ok(DragId(state.joints.id(id, &state.bodies)))
    }

    /// The drag whose [index](DragId::index) this is.
    pub fn drag_at(&self, index: usize) -> Option<DragId> {
        let slot = index.checked_add(1)?;
        (self.state.joints.all().get(slot)?.joint_type == JointType::Mouse)
            .then(|| DragId(self.state.joints.id(slot as u32, &self.state.bodies)))
    }

    /// Where a drag pulls to.
    pub fn drag_target(&self, id: DragId) -> Result<Vec2> {
        if self.drag_at(id.index()) == Some(id) {
            Ok(self.state.joints[id.0.slot].anchors[0])
        } else {
            Err(Error::Removed)
        }
    }

    /// Moves the point that a drag pulls to.
    pub fn set_drag_target(&mut self, id: DragId, target: Vec2) -> Result<()> {
        self.drag_target(id)?;
        self.state.tuning.check_point(target, "target")?;
        self.state.joints[id.0.slot].anchors[0] = target;
        self.state.wake(self.state.joints[id.0.slot].bodies[1]);
        Ok(())
    }

    /// Lets go, and leaves the body its velocity. Returns whether the drag was there.
    pub fn release(&mut self, id: DragId) -> bool {
        let present = self.drag_target(id).is_ok();
        if present {
            self.state.remove_joint(id.0.slot);
        }
        present
    }
}
