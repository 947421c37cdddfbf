//! Energy does not rise, once the room is still and buried bodies have come out.

use crate::room::Room;
use crate::run::{LAST_DRIVEN, LAST_FREE, Run};
use crate::scene::Scene;

const TOLERANCE: f64 = 0.01;
/// It may also rise by what lifts everything this many pixels, and moves it at this many pixels a second.
const LIFT: f64 = 2.0;
const SPEED: f64 = 20.0;
/// A squeezed contact holds energy for a moment, so the mark is the lowest level that it has stayed under for this
/// many steps.
const WINDOW: usize = 10;

pub fn breach(scene: &Scene) -> Option<String> {
    let mut run = Run::new(scene);
    if matches!(scene.room, Room::Container(_)) || scene.bodies.iter().any(|body| scene.is_buried(body)) {
        (0..=LAST_DRIVEN).for_each(|_| run.advance());
    }
    let (origin, axis) = run.room_frame();
    let corners = scene.room.outline().map_or(Vec::new(), |outline| outline.0);
    let bottom = origin.y + corners.iter().map(|&corner| axis.rotate(corner).y).fold(0.0, f64::max);
    let mass: f64 = scene.bodies.iter().map(|body| f64::from(body.mass)).sum();
    let slack = mass * (LIFT * f64::from(scene.gravity) + 0.5 * SPEED * SPEED);
    let mut levels = vec![run.energy(bottom)];
    let mut mark = levels[0];
    while run.step < LAST_FREE {
        run.advance();
        let energy = run.energy(bottom);
        if energy.is_nan() || energy > mark + TOLERANCE * mark.abs() + slack {
            return Some(format!("energy rises from {mark:.0} to {energy:.0} by step {}", run.step));
        }
        levels.push(energy);
        mark = mark.min(levels.iter().rev().take(WINDOW).copied().fold(f64::MIN, f64::max));
    }
    None
}
