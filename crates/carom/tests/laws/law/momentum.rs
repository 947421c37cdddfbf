//! With no room and no gravity, momentum and angular momentum stay as they are.

use crate::room::Room;
use crate::run::{LAST_FREE, Run};
use crate::scene::Scene;
use carom::BodyRef;
use glam::DVec2;

pub fn linear_breach(scene: &Scene) -> Option<String> {
    drift(scene, "momentum", 0.001, |body| (momentum(body), momentum(body).length()))
}

/// About the origin.
pub fn angular_breach(scene: &Scene) -> Option<String> {
    drift(scene, "angular momentum", 0.01, |body| {
        let (arm, spin) = (body.center_of_mass().as_dvec2(), f64::from(body.inertia() * body.angular_vel()));
        let orbit = arm.perp_dot(momentum(body));
        // The last term leaves room for rounding when a body heads straight for the origin.
        (DVec2::X * (orbit + spin), orbit.abs() + spin.abs() + 0.01 * arm.length() * momentum(body).length())
    })
}

fn momentum(body: BodyRef) -> DVec2 {
    body.vel().as_dvec2() * f64::from(body.mass())
}

/// `measure` gives a body's share of the total, and of the scale that `tolerance` is a part of.
fn drift(scene: &Scene, name: &str, tolerance: f64, measure: fn(BodyRef) -> (DVec2, f64)) -> Option<String> {
    if scene.room != Room::Open {
        return None;
    }
    let total = |run: &Run| run.bodies().map(|body| measure(body).0).sum::<DVec2>();
    let mut run = Run::new(scene);
    let (start, scale) = (total(&run), run.bodies().map(|body| measure(body).1).sum::<f64>());
    while run.step < LAST_FREE {
        run.advance();
        let change = total(&run).distance(start);
        if change.is_nan() || change > tolerance * scale {
            return Some(format!("{name} changes by {:.2}% by step {}", 100.0 * change / scale, run.step));
        }
    }
    None
}
