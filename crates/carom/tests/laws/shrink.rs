//! Makes a scene as small and plain as it can be while it still shows a fault.

use crate::form::Form;
use crate::room::{Drum, Room};
use crate::scene::{Body, Joint, Scene};

/// None makes a body reach further, so none makes an overlap.
const PLAINER_BODIES: [fn(Body) -> Body; 8] = [
    |body| Body { bullet: false, ..body },
    |body| Body { restitution: 0.0, ..body },
    |body| Body { friction: 0.5, ..body },
    |body| Body { spin: 0.0, ..body },
    |body| Body { vel: (0.0, 0.0), ..body },
    |body| Body { angle: 0.0, ..body },
    |body| Body { mass: 1.0, ..body },
    |body| Body { form: Form::Circle((2.0 * body.form.reach()).floor()), ..body },
];
const PLAINER_DRUMS: [fn(Drum) -> Drum; 2] =
    [|drum| Drum { spin: 0.0, ..drum }, |drum| Drum { shake: (0.0, 0.0), ..drum }];

pub fn shrink(mut scene: Scene, is_faulty: impl Fn(&Scene) -> bool) -> Scene {
    // The search goes on from where it succeeded, since what failed just before is likely to fail again.
    let mut start = 0;
    loop {
        let mut candidates: Vec<_> = simpler(&scene).into_iter().enumerate().collect();
        let passed = start.min(candidates.len());
        candidates.rotate_left(passed);
        let Some(found) = candidates.into_iter().find(|(_, candidate)| is_faulty(candidate)) else { return scene };
        (start, scene) = found;
    }
}

/// The scenes that have one body, joint or feature less.
fn simpler(scene: &Scene) -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut offer = |change: &dyn Fn(&mut Scene)| {
        let mut changed = scene.clone();
        change(&mut changed);
        if changed != *scene {
            scenes.push(changed);
        }
    };
    for index in (0..scene.bodies.len()).filter(|_| scene.bodies.len() > 1) {
        offer(&|scene| remove_body(scene, index));
    }
    for index in 0..scene.joints.len() {
        offer(&|scene| _ = scene.joints.remove(index));
    }
    if let Room::Container(drum) = scene.room {
        PLAINER_DRUMS.iter().for_each(|plainer| offer(&|scene| scene.room = Room::Container(plainer(drum))));
    }
    for index in 0..scene.bodies.len() {
        PLAINER_BODIES.iter().for_each(|plainer| offer(&|scene| scene.bodies[index] = plainer(scene.bodies[index])));
    }
    scenes
}

fn remove_body(scene: &mut Scene, index: usize) {
    let renumbered = |other: usize| other.saturating_sub(usize::from(other >= index));
    scene.bodies.remove(index);
    scene.joints.retain(|&Joint(_, a, b)| a != index && b != index);
    scene.joints.iter_mut().for_each(|Joint(_, a, b)| (*a, *b) = (renumbered(*a), renumbered(*b)));
    scene.edit.0 = renumbered(scene.edit.0);
}

#[test]
fn shrinking_leaves_only_what_the_fault_needs() {
    let is_faulty = |scene: &Scene| scene.joints.iter().any(|&Joint(_, a, _)| scene.bodies[a].restitution > 0.0);
    let mut scenes = (0..).map(crate::generate::scene);
    let small = shrink(scenes.find(|scene| scene.bodies.len() > 10 && is_faulty(scene)).unwrap(), is_faulty);
    assert!(matches!(small.joints[..], [Joint(_, 0, 1)]), "{small:?}");
    assert!(matches!(small.bodies[..], [Body { mass: 1.0, .. }, Body { restitution: 0.0, .. }]), "{small:?}");
}
