//! The scene of a seed. No two bodies overlap at the start.

use crate::curve::Curve;
use crate::form::Form;
use crate::outline::Outline;
use crate::room::{Drum, Room};
use crate::scene::{Body, Edit, Joint, Link, Scene};
use crate::support::Dice;
use crate::terrain::Build;
use carom::Vec2;
use glam::DVec2;
use std::f32::consts::{PI, TAU};

const GRAVITY: f32 = 980.0;
const MASSES: (f32, f32) = (1.0, 1000.0);
const THINNEST: f32 = 3.0;
/// The greatest acceleration of a shaken container.
const HARDEST_SHAKE: f32 = 40.0 * GRAVITY;
/// Of a buried body's centre.
const DEEPEST: f64 = 24.0;

pub fn scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed, 0.0);
    let room = room(seed, &mut dice);
    let gravity = if room == Room::Open || dice.chance(0.1) { 0.0 } else { GRAVITY };
    let mut filler = Filler::new(dice, &room);
    for _ in 0..filler.dice.pick(&[0, 0, 1, 2]) {
        filler.add_linkage();
    }
    for _ in 0..filler.dice.pick(&[1, 3, 8, 20]) {
        filler.add_loose();
    }
    if room.is_solid() && filler.dice.chance(0.4) {
        (0..3).for_each(|_| filler.add_buried());
    }
    let Filler { mut dice, mut bodies, joints, .. } = filler;
    if room == Room::Open {
        // With no walls to turn them back, the bodies would seldom meet. So they spiral inward.
        for body in &mut bodies {
            body.vel = (0.1 * Vec2::from(body.vel) + Vec2::new(-1.5, 0.2).rotate(body.pos.into())).into();
        }
    }
    let edit = (dice.below(bodies.len() as u32) as usize, edit(&mut dice));
    Scene { gravity, room, bodies, joints, edit }
}

/// Of seven seeds, four have terrain, two a container and one no room.
fn room(seed: u64, dice: &mut Dice) -> Room {
    match seed % 7 {
        way @ 0..4 => {
            let curve = Curve::random(dice);
            Room::Terrain(curve, Build::nth(seed / 7 * 4 + way, &curve))
        }
        4 => Room::Container(drum(dice, 0.0)),
        5 => {
            let wall = dice.pick(&[1.0, 2.0, 4.0]);
            Room::Container(drum(dice, wall))
        }
        _ => Room::Open,
    }
}

fn drum(dice: &mut Dice, wall: f32) -> Drum {
    let (sides, radius, hertz) = (dice.pick(&[4, 4, 5, 8, 24, 100]), dice.range(120.0, 250.0), dice.range(1.0, 4.0));
    let widest = (HARDEST_SHAKE / (TAU * hertz).powi(2)).min(100.0);
    let shake = Vec2::from_angle(dice.range(-PI, PI)) * dice.range(0.2, 1.0) * widest;
    let spin = dice.range(-6.0, 6.0);
    let (shake, spin) = dice.pick(&[(shake, 0.0), (Vec2::ZERO, spin), (shake, spin)]);
    Drum { sides, radius, wall, shake: shake.into(), hertz, spin }
}

fn edit(dice: &mut Dice) -> Edit {
    let (form, mass) = (Form::random(dice, 40.0, THINNEST), dice.log_range(MASSES.0, MASSES.1));
    dice.pick(&[Edit::Unjoin, Edit::MakeStatic, Edit::MakeKinematic, Edit::Reshape(form), Edit::SetMass(mass)])
}

/// Adds bodies that are alike in how fast, heavy and bouncy they may be.
struct Filler {
    dice: Dice,
    space: Outline,
    top_speed: f32,
    top_density: f32,
    top_restitution: f32,
    /// The centre and radius of each disc that is taken.
    taken: Vec<(Vec2, f32)>,
    bodies: Vec<Body>,
    joints: Vec<Joint>,
}

impl Filler {
    fn new(mut dice: Dice, room: &Room) -> Self {
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| DVec2::from(corner) * 200.0);
        Self {
            space: room.outline().unwrap_or(Outline(square.into())),
            top_speed: dice.pick(&[0.0, 300.0, 1000.0, 2500.0]),
            top_density: dice.pick(&[1.0, 1.0, 10.0, 1000.0]),
            top_restitution: dice.pick(&[0.0, 0.0, 0.5, 1.0]),
            dice,
            taken: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
        }
    }

    fn body(&mut self, size: f32) -> Body {
        let dice = &mut self.dice;
        Body {
            form: Form::random(dice, size, THINNEST),
            pos: (0.0, 0.0),
            angle: dice.range(-PI, PI),
            vel: (Vec2::from_angle(dice.range(-PI, PI)) * dice.range(0.0, self.top_speed)).round().into(),
            spin: if self.top_speed > 0.0 { dice.range(-10.0, 10.0) } else { 0.0 },
            mass: (size * size / 64.0 * dice.log_range(1.0, self.top_density)).clamp(MASSES.0, MASSES.1),
            friction: dice.pick(&[0.0, 0.1, 0.5, 0.5, 0.5, 1.0]),
            restitution: self.top_restitution * dice.pick(&[0.3, 0.8, 1.0]),
            bullet: dice.chance(0.1),
        }
    }

    /// Takes a free disc, clear of the side walls and the lid, whose centre is as far beyond the room as `fits` likes.
    fn place(&mut self, radius: f32, fits: impl Fn(f64) -> bool) -> Option<Vec2> {
        let (min, max) = self.space.extent();
        let (min, max) = (min.as_vec2() + radius + 1.0, max.as_vec2() + Vec2::new(-radius - 1.0, DEEPEST as f32));
        let pos = (0..100).find_map(|_| {
            let pos = Vec2::new(self.dice.range(min.x, max.x), self.dice.range(min.y, max.y)).round();
            let is_free = self.taken.iter().all(|&(centre, other)| centre.distance(pos) > other + radius + 1.0);
            (is_free && fits(self.space.beyond(pos.as_dvec2()))).then_some(pos)
        })?;
        self.taken.push((pos, radius));
        Some(pos)
    }

    fn place_clear(&mut self, radius: f32) -> Option<Vec2> {
        self.place(radius, |beyond| beyond < -f64::from(radius) - 1.0)
    }

    fn add_loose(&mut self) {
        let size = self.dice.log_range(8.0, 64.0).round();
        let body = self.body(size);
        let pos = self.place_clear(body.form.reach());
        self.bodies.extend(pos.map(|pos| Body { pos: pos.into(), ..body }));
    }

    fn add_buried(&mut self) {
        let size = self.dice.log_range(8.0, 40.0).round();
        let body = Body { vel: (0.0, 0.0), spin: 0.0, ..self.body(size) };
        let pos = self.place(body.form.reach(), |beyond| (0.0..DEEPEST).contains(&beyond));
        self.bodies.extend(pos.map(|pos| Body { pos: pos.into(), ..body }));
    }

    /// A loose row of bodies, each joined to the one before.
    fn add_linkage(&mut self) {
        let (count, size) = (2 + self.dice.below(4), self.dice.range(12.0, 30.0).round());
        let stride = Vec2::from_angle(self.dice.range(-PI, PI)) * 1.5 * size;
        let Some(centre) = self.place_clear(0.75 * size * count as f32) else { return };
        let vel = self.body(size).vel;
        for index in 0..count {
            let pos = centre + stride * (index as f32 - 0.5 * (count - 1) as f32);
            let body = Body { pos: pos.into(), vel, spin: 0.0, ..self.body(size) };
            if index > 0 {
                let link = self.dice.pick(&[Link::Hinge, Link::Hinge, Link::Weld, Link::Rod, Link::Tether]);
                self.joints.push(Joint(link, self.bodies.len() - 1, self.bodies.len()));
            }
            self.bodies.push(body);
        }
    }
}
