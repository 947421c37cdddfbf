//! Ground of many pieces acts as one surface. Flat ground without friction cannot change a body's speed along it, and a
//! gentle hollow takes no more of a sliding body's energy than its corners must.

use crate::curve::{Curve, Profile};
use crate::form::Form;
use crate::support::{self, Dice};
use crate::terrain::{self, Build};
use carom::{BodyDef, BodyType, Shape, TileGridDef, TileMap, Vec2, World};
use std::f32::consts::PI;

const USUAL_SEEDS: std::ops::Range<u64> = 0..300;

fn shapes(dice: &mut Dice, size: f32) -> Vec<Shape> {
    let polygon = |corners: &[(f32, f32)]| {
        Shape::polygon(corners.iter().map(|&(x, y)| 0.5 * size * Vec2::new(x, y)).collect::<Vec<_>>())
    };
    let leg = |x: f32| Shape::rectangle(size / 6.0, 0.7 * size).placed(Vec2::X * x * size, 0.0);
    match dice.below(5) {
        0 => vec![polygon(&[(-1.0, 0.7), (1.0, 0.7), (0.0, -1.0)])],
        1 => vec![polygon(&[(-1.0, -1.0), (-0.4, -1.0), (-0.4, 0.4), (1.0, 0.4), (1.0, 1.0), (-1.0, 1.0)])],
        2 => vec![Shape::rectangle(size, size / 6.0).placed(Vec2::NEG_Y * size / 3.0, 0.0), leg(-0.4), leg(0.4)],
        _ => vec![Form::random(dice, size, 4.0).shape()],
    }
}

/// Flat ground from x = -400 to 2,000, with its top at y = 0.
fn add_floor(world: &mut World, kind: u64, piece: f32) {
    let count = (2400.0 / piece) as u32;
    let x = |index: u32| index as f32 * piece - 400.0;
    let mut add = |shape: Shape, pos: Vec2| {
        world.add(&BodyDef::new([shape]).with_type(BodyType::Static).at(pos.x, pos.y)).unwrap()
    };
    match kind {
        0 => drop(add(Shape::polyline((0..=count).map(|i| Vec2::X * x(i)).collect::<Vec<_>>()), Vec2::ZERO)),
        1 => (0..count).for_each(|i| _ = add(Shape::rectangle(piece, piece), Vec2::new(x(i), 0.5 * piece))),
        _ => {
            let mut grid = TileGridDef::new(TileMap::new(count, 3).unwrap(), Vec2::splat(piece));
            let is_one_way = kind == 3;
            (0..if is_one_way { 1 } else { 3 })
                .for_each(|row| grid.tiles.set_row(row, &vec![1; count as usize]).unwrap());
            (grid.pos, grid.options.one_way) = (Vec2::X * -400.0, Some(is_one_way));
            world.add_tile_grid(&grid).unwrap();
        }
    }
}

fn check(trial: impl Fn(u64, &mut Dice) -> Option<String>) {
    let seeds = support::seeds(USUAL_SEEDS);
    let faults =
        seeds.iter().filter_map(|&seed| Some(format!("seed {seed}: {}", trial(seed, &mut Dice::new(seed, 0.0))?)));
    let faults: Vec<String> = faults.collect();
    assert!(
        faults.is_empty(),
        "{} of {} fail:\n{}",
        faults.len(),
        seeds.len(),
        faults[..faults.len().min(20)].join("\n")
    );
}

#[test]
fn a_slick_body_that_tumbles_over_flat_ground_keeps_its_speed() {
    check(|seed, dice| {
        let (mut world, piece, size) =
            (World::new(&Default::default()).unwrap(), dice.pick(&[4.0, 10.0, 32.0, 64.0]), dice.log_range(10.0, 80.0));
        add_floor(&mut world, seed % 4, piece);
        let mut def = BodyDef::new(shapes(dice, size)).at(0.0, -100.0);
        (def.angle, def.vel) = (dice.range(-PI, PI), Vec2::new(dice.log_range(50.0, 1500.0), dice.range(0.0, 700.0)));
        (def.options.friction, def.options.restitution) = (Some(0.0), Some(dice.pick(&[0.0, 0.0, 0.5])));
        let id = world.add(&def).unwrap();
        (0..70).find_map(|step| {
            world.step();
            let body = world.body(id).unwrap();
            let holds = (body.vel().x - def.vel.x).abs() < 3.0 + 0.01 * def.vel.x && body.center_of_mass().y < 0.0;
            (!holds).then(|| {
                format!(
                    "step {step}: {} at {}, from {}; pieces of {piece}, size {size}",
                    body.vel(),
                    body.pos(),
                    def.vel
                )
            })
        })
    });
}

#[test]
fn a_slick_body_that_slides_through_a_gentle_hollow_keeps_its_speed() {
    check(|seed, dice| {
        let mut options = carom::WorldOptions::default();
        options.gravity = Some(Vec2::Y * dice.pick(&[0.0, 980.0]));
        let (mut world, run, radius) =
            (World::new(&options).unwrap(), dice.log_range(2.0, 20.0), dice.log_range(1000.0, 10_000.0));
        let curve = Curve { profile: Profile::Hollow, run, bend: (run / radius).to_degrees(), tilt: 0.0 };
        terrain::add(&mut world, &curve, Build::nth(seed, &curve));
        let (size, speed) = (dice.log_range(10.0, 40.0), dice.log_range(300.0, 2000.0));
        let form = dice.pick(&[Form::Circle(size), Form::Rectangle(size, size), Form::Capsule(2.0 * size, size)]);
        let mut def = BodyDef::new([form.shape()]).at(0.0, -0.5 * size - 0.5);
        (def.vel, def.options.friction) = (Vec2::X * speed * dice.pick(&[-1.0, 1.0]), Some(0.0));
        let id = world.add(&def).unwrap();
        (0..(140.0 * 60.0 / speed) as u32).find_map(|step| {
            world.step();
            let body = world.body(id).unwrap();
            let kept =
                (body.vel().length_squared() - 2.0 * world.gravity().dot(body.pos() - def.pos)) / (speed * speed);
            (kept < 0.97).then(|| format!("step {step}: {kept} of the energy of {form:?} at {speed} on {curve:?}"))
        })
    });
}
