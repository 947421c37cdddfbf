//! What does not touch does not matter: far from the scene, probes move bit for bit as in a world of their own.

use crate::run::{self, Run};
use crate::scene::Scene;
use carom::{BodyDef, BodyId, BodyType, JointDef, JointKind, Shape, Vec2, World};

const STEPS: u32 = 120;
/// No body of a scene gets this high in that time.
const FAR: f32 = -30_000.0;
const LINKS: u32 = 8;

pub fn breach(scene: &Scene) -> Option<String> {
    let (mut run, mut alone) = (Run::new(scene), run::empty_world(scene.gravity));
    let (probes, twins) = (add_probes(&mut run.world), add_probes(&mut alone));
    while run.step < STEPS {
        run.advance();
        alone.step();
        for (&(name, probe), &(_, twin)) in probes.iter().zip(&twins) {
            if state(&run.world, probe) != state(&alone, twin) {
                return Some(format!("the scene disturbs a far {name} in step {}", run.step));
            }
        }
    }
    None
}

fn state(world: &World, id: BodyId) -> (Vec2, f32, Vec2, f32) {
    let body = world.body(id).unwrap();
    (body.pos(), body.angle(), body.vel(), body.angular_vel())
}

fn add_probes(world: &mut World) -> [(&'static str, BodyId); 3] {
    let thrown = |shape, x, y, vel: (f32, f32)| {
        let mut def = BodyDef::new([shape]).at(x, FAR + y);
        (def.vel, def.angular_vel) = (vel.into(), 12.0);
        def
    };
    world
        .add(&BodyDef::new([Shape::rectangle(4000.0, 100.0)]).with_type(BodyType::Static).at(0.0, FAR + 50.0))
        .unwrap();
    let tumbler = world.add(&thrown(Shape::rectangle(40.0, 30.0), -1000.0, -40.0, (900.0, 100.0))).unwrap();

    let bob = world.add(&thrown(Shape::circle(10.0), 100.0, -2000.0, (0.0, 300.0))).unwrap();
    let (anchor_a, anchor_b) = (Vec2::new(100.0, FAR - 2000.0), Vec2::new(0.0, FAR - 2000.0));
    world.add_joint(&JointDef::new(JointKind::Distance { anchor_a, anchor_b, length: None }, bob, None)).unwrap();

    let mut end = None;
    for index in 0..=LINKS {
        let anchor = Vec2::new(20.0 * index as f32, FAR - 3000.0);
        let link = BodyDef::new([Shape::rectangle(20.0, 4.0)]).at(anchor.x + 10.0, anchor.y);
        let ball = thrown(Shape::circle(20.0), anchor.x + 20.0, -3000.0, (0.0, 300.0));
        let id = world.add(if index < LINKS { &link } else { &ball }).unwrap();
        world.add_joint(&JointDef::new(JointKind::Revolute { anchor }, id, end.replace(id))).unwrap();
    }
    [("crate", tumbler), ("pendulum", bob), ("wrecking ball", end.unwrap())]
}
