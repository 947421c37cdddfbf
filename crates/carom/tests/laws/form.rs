//! The shapes of loose bodies.

use crate::support::Dice;
use carom::{Shape, Vec2};

/// Each is centred on its centre of mass, and given by its full sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Circle(f32),
    Rectangle(f32, f32),
    Capsule(f32, f32),
}

impl Form {
    /// One that is `size` long and at least `thinnest` thick.
    pub fn random(dice: &mut Dice, size: f32, thinnest: f32) -> Self {
        let thickness = dice.log_range(thinnest, size);
        dice.pick(&[Self::Circle(size), Self::Rectangle(size, thickness), Self::Capsule(size, thickness)])
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::Circle(diameter) => Shape::circle(0.5 * diameter),
            Self::Rectangle(length, thickness) => Shape::rectangle(length, thickness),
            Self::Capsule(length, thickness) => {
                let end = Vec2::X * 0.5 * (length - thickness).max(0.01);
                Shape::capsule(-end, end, 0.5 * thickness)
            }
        }
    }

    /// The radius of the circle around it.
    pub fn reach(self) -> f32 {
        match self {
            Self::Circle(length) | Self::Capsule(length, _) => 0.5 * length,
            Self::Rectangle(length, thickness) => 0.5 * length.hypot(thickness),
        }
    }
}
