//! Nothing ends behind solid ground, and what starts in it comes out.

use crate::run::{LAST_DAMPED, LAST_FREE, Run};
use crate::scene::Scene;
use glam::DVec2;

/// How far a centre may be pressed beyond the surface.
const DEPTH: f64 = 5.0;
const STEPS_BETWEEN_LOOKS: u32 = 20;
/// A body may be found deeper on this many looks in a row, and a buried one has twice as long to come out.
const LOOKS: u32 = 3;

pub fn breach(scene: &Scene) -> Option<String> {
    let (outline, mut run) = (scene.room.outline()?, Run::new(scene));
    let mut looks_left: Vec<u32> =
        scene.bodies.iter().map(|body| if scene.is_buried(body) { 2 * LOOKS } else { LOOKS }).collect();
    while run.step < LAST_DAMPED {
        (0..STEPS_BETWEEN_LOOKS).for_each(|_| run.advance());
        let (origin, axis) = run.room_frame();
        let mut is_over = run.step > LAST_FREE;
        for (index, (body, left)) in run.bodies().zip(&mut looks_left).enumerate() {
            let centre = DVec2::new(axis.x, -axis.y).rotate(body.center_of_mass().as_dvec2() - origin);
            let depth = if outline.contains(centre) { 0.0 } else { outline.beyond(centre) };
            if depth >= DEPTH && *left == 0 {
                return Some(format!("body {index} is {depth:.0} px behind a wall in step {}", run.step));
            }
            *left = if depth < DEPTH { LOOKS } else { *left - 1 };
            is_over &= body.sleeping() && depth < DEPTH;
        }
        if is_over {
            break;
        }
    }
    None
}
