//! Cancels an angular momentum that a group of bodies has gained from nothing, by turning it as a whole.

use super::{F4, Row, Vec2, inverse};

/// Sums over the bodies.
#[derive(Default)]
pub(crate) struct Twist {
    mass: f32,
    moment: Vec2,
    /// About the origin.
    inertia: f32,
    gained: f32,
}

impl Twist {
    /// Takes a body at `position` that has gained this angular momentum about the origin.
    pub fn add(&mut self, mass: f32, inertia: f32, position: Vec2, gained: f32) {
        (self.mass, self.moment) = (self.mass + mass, self.moment + position * mass);
        self.inertia += inertia + mass * position.length_squared();
        self.gained += gained;
    }

    /// The change in the velocity of the body at `position`.
    pub fn correction(&self, position: Vec2) -> F4 {
        let center = self.moment / self.mass;
        let spin = -self.gained * inverse(self.inertia - self.moment.dot(center));
        F4::row((position - center).perp() * spin, spin)
    }
}
