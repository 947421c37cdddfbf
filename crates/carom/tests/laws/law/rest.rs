//! Damped motion ends, and what has stopped sleeps.
//!
//! A ball may creep down a gentle slope for long, but it pays for that with height. So the last five seconds are judged.

use crate::run::{DAMPING, LAST_DAMPED, LAST_FREE, Run};
use crate::scene::Scene;
use carom::{BodyRef, Vec2};

const JUDGED_STEPS: u32 = 300;
/// Pixels a second, on average, from which motion must be paid for.
const MOVING: f32 = 1.0;
/// The share of what damping takes that the scene must have lost.
const PAID: f64 = 0.1;
/// If no body gets further than this many pixels, all must sleep.
const STILL: f32 = 0.05;

pub fn breach(scene: &Scene) -> Option<String> {
    let mut run = Run::new(scene);
    while run.step < LAST_DAMPED - JUDGED_STEPS {
        run.advance();
        if run.step > LAST_FREE && run.bodies().all(|body| body.sleeping()) {
            return None;
        }
    }
    let (energy_before, marks_before): (f64, Vec<_>) = (run.energy(0.0), run.bodies().map(marks).collect());
    let (mut owed, mut speeds) = (0.0, vec![0.0; run.ids.len()]);
    while run.step < LAST_DAMPED {
        run.advance();
        owed += f64::from(2.0 * DAMPING * run.world.dt()) * run.kinetic_energy();
        for (speed, body) in speeds.iter_mut().zip(run.bodies()) {
            *speed += body.vel().length() / JUDGED_STEPS as f32;
        }
    }
    let awake = run.bodies().position(|body| !body.sleeping())?;
    let (fastest, speed) = speeds.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    if speed >= MOVING && energy_before - run.energy(0.0) < PAID * owed {
        return Some(format!("body {fastest} keeps moving at {speed:.1} px/s against damping"));
    }
    let mut pairs = run.bodies().flat_map(marks).zip(marks_before.into_iter().flatten());
    let is_still = pairs.all(|(now, before)| now.distance(before) < STILL);
    is_still.then(|| format!("nothing gets anywhere, but body {awake} stays awake"))
}

/// Two points of a body, which cannot both stay in place while it moves.
fn marks(body: BodyRef) -> [Vec2; 2] {
    [body.pos(), body.pos() + Vec2::from_angle(body.angle()) * body.radius()]
}
