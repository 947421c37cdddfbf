//! One varied scene must reach the hash in `test/api/determinism.hash`, on any machine. `test/api/determinism.test.ts`
//! builds the same scene through JavaScript and holds the WebAssembly to the same hash.
//!
//! A deliberate change to the simulation changes the hash. Pin the new one, and then run the JavaScript test:
//!
//! ```sh
//! CAROM_PIN=1 cargo test --package carom --test determinism
//! ```

use carom::{BodyDef, BodyType, Bounds, Geometry, Rect, Result, Shape, Vec2, World, WorldOptions};
use std::{env, fs};

const PINNED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test/api/determinism.hash");

/// Whole numbers, which are the same in any width of float.
struct Generator(u32);

impl Generator {
    fn between(&mut self, min: i32, max: i32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (min + (self.0 >> 16) as i32 % (max - min + 1)) as f32
    }
}

fn points(pairs: &[[f32; 2]]) -> Vec<Vec2> {
    pairs.iter().copied().map(Vec2::from).collect()
}

fn outline(kind: usize, s: f32) -> Vec<Shape> {
    match kind % 7 {
        0 => vec![Shape::circle(s)],
        1 => vec![Shape::rectangle(2.0 * s, s)],
        2 => vec![Shape::new(Geometry::Box { width: 2.0 * s, height: 2.0 * s, round: 3.0 })],
        3 => vec![Shape::capsule(Vec2::new(-s, 0.0), Vec2::new(s, 0.0), 5.0)],
        4 => vec![Shape::new(Geometry::Polygon { vertices: points(&[[-s, s], [0.0, -s], [s, s]]), round: 1.0 })],
        5 => vec![Shape::polygon(points(&[[-s, -s], [0.0, -s], [0.0, 0.0], [s, 0.0], [s, s], [-s, s]]))],
        _ => {
            let (mut head, mut handle) = (Shape::circle(6.0), Shape::rectangle(2.0 * s, 6.0));
            head.offset = Vec2::new(s, 0.0);
            handle.angle = 0.25;
            vec![head, handle]
        }
    }
}

fn body(body_type: BodyType, x: f32, y: f32, shapes: impl IntoIterator<Item = Shape>) -> BodyDef {
    let mut def = BodyDef::new(shapes);
    def.body_type = body_type;
    def.pos = Vec2::new(x, y);
    def
}

fn add_scenery(world: &mut World) -> Result<()> {
    let hills = [[0.0, 500.0], [200.0, 560.0], [400.0, 540.0], [600.0, 580.0], [800.0, 480.0], [800.0, 0.0]];
    world.add(&body(BodyType::Static, 0.0, 0.0, [Shape::polyline(points(&hills))]))?;
    let mut zone = body(BodyType::Static, 400.0, 300.0, [Shape::rectangle(300.0, 20.0)]);
    zone.options.sensor = Some(true);
    world.add(&zone)?;
    let mut paddle = body(BodyType::Kinematic, 400.0, 480.0, [Shape::rectangle(160.0, 12.0)]);
    paddle.angular_vel = 2.0;
    world.add(&paddle)?;
    Ok(())
}

fn thrown_body(i: usize, random: &mut Generator) -> BodyDef {
    let (x, y) = (50 + 50 * (i % 14), 30 + 40 * (i / 14));
    let mut def = body(BodyType::Dynamic, x as f32, y as f32, outline(i, random.between(8, 14)));
    def.angle = random.between(-24, 24) / 8.0;
    def.vel = Vec2::new(random.between(-200, 200), random.between(-200, 200));
    def.angular_vel = random.between(-8, 8);
    def.options.restitution = Some(random.between(0, 7) / 8.0);
    def.options.friction = Some(random.between(0, 8) / 8.0);
    def
}

fn final_hash() -> Result<u64> {
    let mut random = Generator(2024);
    let mut options = WorldOptions::default();
    options.bounds = Some(Bounds::new(Rect { x: 0.0, y: 0.0, width: 1000.0, height: 600.0 }));
    let mut world = World::new(&options)?;
    add_scenery(&mut world)?;
    let sleeper = world.add(&body(BodyType::Dynamic, 900.0, 560.0, [Shape::rectangle(40.0, 40.0)]))?;
    let bodies = (0..140).map(|i| world.add(&thrown_body(i, &mut random))).collect::<Result<Vec<_>>>()?;

    (0..200).for_each(|_| world.step());
    for &id in bodies.iter().step_by(9) {
        world.remove(id);
    }
    world.body_mut(bodies[1])?.apply_impulse(Vec2::new(4.0, -16.0), Some(Vec2::new(400.0, 500.0)))?;
    let mut bullet = body(BodyType::Dynamic, 30.0, 100.0, [Shape::circle(4.0)]);
    bullet.vel = Vec2::new(4000.0, 5000.0);
    bullet.bullet = true;
    world.add(&bullet)?;
    (0..400).for_each(|_| world.step());

    assert!(world.body(sleeper)?.sleeping(), "the scene is meant to include sleep");
    Ok(world.hash())
}

#[test]
fn a_varied_scene_reaches_the_pinned_hash() {
    let hash = format!("{:016x}", final_hash().unwrap());
    if env::var_os("CAROM_PIN").is_some() {
        fs::write(PINNED, format!("{hash}\n")).unwrap();
    }
    let pinned = fs::read_to_string(PINNED).unwrap();
    assert_eq!(hash, pinned.trim(), "if the simulation was meant to change, run this test with CAROM_PIN=1");
}
