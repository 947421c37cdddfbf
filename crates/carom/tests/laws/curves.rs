//! A body that is put, dropped or shot on a curve stays above it, however the curve is cut and built.

use crate::curve::Curve;
use crate::form::Form;
use crate::support::{self, Dice};
use crate::terrain::{self, Build};
use carom::{BodyDef, Vec2, World};
use glam::DVec2;
use std::f32::consts::PI;

const USUAL_SEEDS: std::ops::Range<u64> = 0..1200;
const STEPS: u32 = 120;
/// A body is lost once its centre has been out of the room for this many steps in a row.
const PATIENCE: u32 = 15;

#[derive(Debug)]
struct Trial {
    curve: Curve,
    build: Build,
    form: Form,
    pos: Vec2,
    angle: f32,
    vel: Vec2,
    spin: f32,
    friction: f32,
    restitution: f32,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice::new(seed, 0.0);
        let (curve, size) = (Curve::random(dice), dice.log_range(2.0, 40.0));
        let (form, build) = (Form::random(dice, size, 2.0), Build::nth(seed, &curve));
        let angle = dice.maybe(0.7, |dice| dice.range(-PI, PI)).unwrap_or(0.0);
        let (height, speed) = (dice.range(0.0, 200.0), dice.log_range(100.0, 6000.0));
        let (height, vel) = match dice.below(5) {
            0 => (0.0, Vec2::ZERO),
            1 => (0.0, Vec2::X * speed * dice.pick(&[-1.0, -0.1, 0.1, 1.0])),
            2 => (height, Vec2::ZERO),
            _ => (height, Vec2::from_angle(dice.range(0.0, PI)) * speed),
        };
        let spin = if vel == Vec2::ZERO { 0.0 } else { dice.range(-20.0, 20.0) };
        // Some start straight above a corner, the middle one most of all.
        let x = dice.range(-150.0, 150.0);
        let x = dice.pick(&[x, x, (x / curve.run).trunc() * curve.run, 0.0]);
        let pos = lowest_clear_point(&curve, x, form.reach()) - Vec2::Y * height;
        let (friction, restitution) = (dice.pick(&[0.0, 0.1, 0.5, 0.5, 1.0]), dice.pick(&[0.0, 0.0, 0.3, 0.8]));
        Self { curve, build, form, pos, angle, vel, spin, friction, restitution }
    }

    /// The step at which the body leaves for good, and where.
    fn loss(&self) -> Option<(u32, Vec2)> {
        let (mut world, room) = (World::new(&Default::default()).unwrap(), terrain::outline(&self.curve));
        terrain::add(&mut world, &self.curve, self.build);
        let mut def = BodyDef::new([self.form.shape()]);
        (def.pos, def.angle, def.vel, def.angular_vel) = (self.pos, self.angle, self.vel, self.spin);
        (def.options.friction, def.options.restitution) = (Some(self.friction), Some(self.restitution));
        let id = world.add(&def).unwrap();
        let mut exit = None;
        for step in 1.. {
            world.step();
            let body = world.body(id).unwrap();
            exit = exit.or(Some((step, body.pos()))).filter(|_| !room.contains(body.pos().as_dvec2()));
            if exit.map_or(step >= STEPS || body.sleeping(), |(since, _)| step >= since + PATIENCE) {
                break;
            }
        }
        exit
    }
}

/// Lowers a disc from above the curve until it touches.
fn lowest_clear_point(curve: &Curve, x: f32, radius: f32) -> Vec2 {
    let room = terrain::outline(curve);
    let mut point = DVec2::new(x.into(), room.extent().0.y + 100.0);
    for _ in 0..40 {
        point.y += -room.beyond(point) - f64::from(radius);
    }
    point.as_vec2()
}

#[test]
fn no_body_falls_through_a_curve() {
    let (seeds, mut lost) = (support::seeds(USUAL_SEEDS), Vec::new());
    for &seed in &seeds {
        let trial = Trial::new(seed);
        let Some((step, pos)) = trial.loss() else { continue };
        lost.push(seed);
        if lost.len() <= 20 {
            println!("seed {seed} leaves in step {step} at {pos}: {trial:?}");
        }
    }
    assert!(lost.is_empty(), "{} of {} are lost: {:?}", lost.len(), seeds.len(), &lost[..lost.len().min(100)]);
}
