//! An edited body acts like a fresh one.
//!
//! A body lives in the scene for a while, and is edited. Then all else is disabled, and it is put on a bench where a
//! bouncy ball hits it. A new body of the same description goes through the same in a new world.

use crate::run::{self, LAST_DRIVEN, Run};
use crate::scene::{Edit, Scene};
use carom::{BodyDef, BodyId, BodyType, Result, Shape, Vec2, World};

const STEPS: u32 = 60;
/// In pixels.
const TOLERANCE: f32 = 0.01;
const START: Vec2 = Vec2::new(0.0, -50.0);

pub fn breach(scene: &Scene) -> Option<String> {
    let (mut run, (index, edit)) = (Run::new(scene), scene.edit);
    (0..=LAST_DRIVEN).for_each(|_| run.advance());
    let (id, mut def) = (run.ids[index], scene.bodies[index].def());
    (def.pos, def.angle, def.vel, def.angular_vel) = (START, 0.3, Vec2::ZERO, 0.0);
    apply(&mut run.world, id, edit, &mut def).unwrap();
    isolate(&mut run.world, id, &def).unwrap();

    let mut fresh = run::empty_world(scene.gravity);
    let twin = fresh.add(&def).unwrap();
    let (ends, expected) = (bench(&mut run.world, id), bench(&mut fresh, twin));
    let gap = ends[0].distance(expected[0]).max(ends[1].distance(expected[1]));
    (gap > TOLERANCE).then(|| format!("body {index}, or the ball that hits it, ends {gap:.2} px from a fresh one"))
}

/// Makes the same change to a body and to a definition.
fn apply(world: &mut World, id: BodyId, edit: Edit, def: &mut BodyDef) -> Result<()> {
    for joint in world.joints_of(id) {
        world.remove_joint(joint);
    }
    match edit {
        Edit::Unjoin => {}
        Edit::MakeStatic => def.body_type = BodyType::Static,
        Edit::MakeKinematic => def.body_type = BodyType::Kinematic,
        Edit::Reshape(form) => def.shapes = vec![form.shape()],
        Edit::SetMass(mass) => def.mass = Some(mass),
    }
    let mut body = world.body_mut(id)?;
    body.set_vel(def.vel)?;
    body.set_angular_vel(def.angular_vel)?;
    match edit {
        Edit::Unjoin => Ok(()),
        Edit::MakeStatic | Edit::MakeKinematic => body.set_body_type(def.body_type),
        Edit::Reshape(_) => body.set_shapes(&def.shapes),
        Edit::SetMass(_) => body.set_mass(def.mass),
    }
}

/// Disables every other body, and puts this one where `def` starts.
fn isolate(world: &mut World, id: BodyId, def: &BodyDef) -> Result<()> {
    for other in world.bodies().filter(|&other| other != id).collect::<Vec<_>>() {
        world.body_mut(other)?.set_enabled(false)?;
    }
    let mut body = world.body_mut(id)?;
    body.set_pos(def.pos)?;
    body.set_angle(def.angle)
}

/// Where the body and the ball end.
fn bench(world: &mut World, id: BodyId) -> [Vec2; 2] {
    world.add(&BodyDef::new([Shape::rectangle(4000.0, 100.0)]).with_type(BodyType::Static).at(0.0, 50.0)).unwrap();
    let mut ball = BodyDef::new([Shape::circle(8.0)]).at(START.x + 1.0, START.y - 100.0);
    (ball.vel, ball.mass, ball.options.restitution) = (Vec2::Y * 400.0, Some(4.0), Some(0.8));
    let ball = world.add(&ball).unwrap();
    (0..STEPS).for_each(|_| world.step());
    [id, ball].map(|id| world.body(id).unwrap().pos())
}
