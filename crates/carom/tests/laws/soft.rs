//! The scenes of many seeds, with their larger loose bodies made soft, and one body dragged about at first. The drums
//! among their rooms shake and press them.

use crate::form::Form;
use crate::room::Room;
use crate::run::{LAST_DRIVEN, LAST_FREE, Run};
use crate::scene::{Body, Joint, Scene};
use crate::support::Dice;
use crate::{generate, support};
use carom::{BodyRef, SoftBodyDef, Vec2};
use glam::DVec2;
use std::ops::Range;

const USUAL_SEEDS: Range<u64> = 0..28;
/// A body is made soft if it is this thick.
const THINNEST: f32 = 16.0;
/// How far a point may be beyond a wall.
const DEPTH: f64 = 1.0;

/// Replaces the bodies that can be soft, and returns their places in the list.
fn soften(run: &mut Run, dice: &mut Dice) -> Vec<usize> {
    let scene = run.scene;
    let can_be_soft = |&(index, body): &(usize, &Body)| {
        matches!(body.form, Form::Circle(thickness) | Form::Rectangle(_, thickness) if thickness >= THINNEST)
            && !scene.is_buried(body)
            && !scene.joints.iter().any(|&Joint(_, a, b)| a == index || b == index)
    };
    let replace = |(index, body): (usize, &Body)| {
        let mut def = SoftBodyDef::new(body.form.shape().geometry);
        (def.pos, def.vel, def.mass) = (body.pos.into(), body.vel.into(), Some(body.mass));
        (def.stiffness, def.points, def.options) =
            (dice.range(0.0, 1.0), Some(dice.pick(&[8, 24])), body.def().options);
        run.world.remove(run.ids[index]);
        run.ids[index] = run.world.add_soft_body(&def).unwrap();
        index
    };
    scene.bodies.iter().enumerate().filter(can_be_soft).map(replace).collect()
}

fn breach(scene: &Scene, seed: u64) -> Option<String> {
    let (mut run, mut dice) = (Run::new(scene), Dice::new(seed, 0.0));
    let (softs, outline) = (soften(&mut run, &mut dice), scene.room.outline());
    let held = run.ids[dice.below(run.ids.len() as u32) as usize];
    let grab = run.world.body(held).unwrap().pos();
    let drag = (outline.is_some() && dice.chance(0.5)).then(|| run.world.drag(held, grab).unwrap());
    let is_passive = drag.is_none()
        && !matches!(scene.room, Room::Container(_))
        && !scene.bodies.iter().any(|body| scene.is_buried(body));

    let level = outline.as_ref().map_or(0.0, |outline| outline.extent().1.y);
    let own = |body: BodyRef| body.vel().as_dvec2() * f64::from(body.mass());
    let (energy, momentum) = (run.energy(level), run.bodies().map(own).sum::<DVec2>());
    let scale: f64 = run.bodies().map(|body| own(body).length()).sum();
    while !softs.is_empty() && run.step < LAST_FREE {
        match drag {
            Some(drag) if run.step == LAST_DRIVEN => _ = run.world.release(drag),
            Some(drag) if run.step < LAST_DRIVEN && run.step % 20 == 0 => {
                let target = Vec2::new(dice.range(-300.0, 300.0), dice.range(-300.0, 300.0));
                run.world.set_drag_target(drag, target).unwrap();
            }
            _ => {}
        }
        run.advance();
        if is_passive && run.energy(level) > 1.02 * energy + 1.0 {
            return Some(format!("energy rises from {energy:.0} to {:.0} by step {}", run.energy(level), run.step));
        }
        if outline.is_none() && run.bodies().map(own).sum::<DVec2>().distance(momentum) > 0.001 * scale {
            return Some(format!("momentum changes by step {}", run.step));
        }
        let (origin, axis) = run.room_frame();
        for (&index, outline) in
            softs.iter().filter(|_| run.step % 20 == 0).filter_map(|index| Some(index).zip(outline.as_ref()))
        {
            let local = |point: Vec2| DVec2::new(axis.x, -axis.y).rotate(point.as_dvec2() - origin);
            let mut points = run.world.body(run.ids[index]).unwrap().outline().map(local);
            if points.any(|point| !outline.contains(point) && outline.beyond(point) > DEPTH) {
                return Some(format!("body {index} is in a wall in step {}", run.step));
            }
        }
    }
    None
}

#[test]
fn soft_bodies_keep_the_laws() {
    let tell = |seed: u64| breach(&generate::scene(seed), seed).map(|text| format!("seed {seed}: {text}"));
    let breaches: Vec<String> = support::seeds(USUAL_SEEDS).into_iter().filter_map(tell).collect();
    assert!(breaches.is_empty(), "{}", breaches.join("\n"));
}
