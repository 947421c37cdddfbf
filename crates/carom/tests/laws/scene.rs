//! A scene as plain data. It is passive but for its room: no motors, springs or restitutions above 1.

use crate::form::Form;
use crate::room::Room;
use carom::{BodyDef, BodyId, JointDef, JointKind, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Downward.
    pub gravity: f32,
    pub room: Room,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// What the law of edits does, and to which body.
    pub edit: (usize, Edit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub form: Form,
    pub pos: (f32, f32),
    pub angle: f32,
    pub vel: (f32, f32),
    pub spin: f32,
    pub mass: f32,
    pub friction: f32,
    pub restitution: f32,
    pub bullet: bool,
}

/// Joins two bodies, given by their places in the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint(pub Link, pub usize, pub usize);

/// A rod or a tether runs from centre to centre. The others are anchored halfway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Hinge,
    Weld,
    Rod,
    Tether,
}

/// Each also removes the body's joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Unjoin,
    MakeStatic,
    MakeKinematic,
    Reshape(Form),
    SetMass(f32),
}

impl Scene {
    /// Whether a body starts with its centre in the ground, or near enough that a part of it may be.
    pub fn is_buried(&self, body: &Body) -> bool {
        let centre = Vec2::from(body.pos).as_dvec2();
        self.room.outline().is_some_and(|outline| outline.beyond(centre) > -f64::from(body.form.reach()))
    }

    /// An expression that makes this scene, for `examples.rs`.
    pub fn source(&self) -> String {
        let text =
            format!("{self:?}").replace('[', "vec![").replace(", Body {", ",Body {").replace("Body {", "\n    Body {");
        text.replace(" joints:", "\n    joints:")
    }
}

impl Body {
    pub fn def(&self) -> BodyDef {
        let mut def = BodyDef::new([self.form.shape()]);
        (def.pos, def.angle, def.vel, def.angular_vel) = (self.pos.into(), self.angle, self.vel.into(), self.spin);
        (def.options.friction, def.options.restitution) = (Some(self.friction), Some(self.restitution));
        (def.mass, def.bullet) = (Some(self.mass), self.bullet);
        def
    }
}

impl Joint {
    pub fn def(&self, bodies: &[Body], ids: &[BodyId]) -> JointDef {
        let &Self(link, a, b) = self;
        let (anchor_a, anchor_b) = (Vec2::from(bodies[a].pos), Vec2::from(bodies[b].pos));
        let anchor = anchor_a.midpoint(anchor_b);
        let kind = match link {
            Link::Hinge => JointKind::Revolute { anchor },
            Link::Weld => JointKind::Weld { anchor },
            Link::Rod | Link::Tether => JointKind::Distance { anchor_a, anchor_b, length: None },
        };
        let mut def = JointDef::new(kind, ids[a], Some(ids[b]));
        def.limits = (link == Link::Tether).then(|| carom::Limits { min: 0.0, max: 1.5 * anchor_a.distance(anchor_b) });
        def
    }
}
