//! The laws. Each plays a scene, and tells how it was broken, if it was.

mod edits;
mod energy;
mod islands;
mod momentum;
mod rest;
mod walls;

use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    Walls,
    Rest,
    Energy,
    Momentum,
    AngularMomentum,
    Islands,
    Edits,
}

impl Law {
    pub fn breach(self, scene: &Scene) -> Option<String> {
        match self {
            Self::Walls => walls::breach(scene),
            // What is fed with energy cannot be expected to stop.
            Self::Rest => rest::breach(scene).filter(|_| energy::breach(scene).is_none()),
            Self::Energy => energy::breach(scene),
            Self::Momentum => momentum::linear_breach(scene),
            Self::AngularMomentum => momentum::angular_breach(scene),
            Self::Islands => islands::breach(scene),
            Self::Edits => edits::breach(scene),
        }
    }
}
