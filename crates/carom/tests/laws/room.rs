//! What holds the bodies of a scene.

use crate::curve::Curve;
use crate::outline::Outline;
use crate::terrain::{self, Build};
use carom::{BodyDef, BodyId, BodyType, Geometry, Shape, Vec2, World};
use glam::DVec2;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Room {
    /// Nothing does.
    Open,
    Terrain(Curve, Build),
    Container(Drum),
}

/// A closed, regular, kinematic polygon about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drum {
    pub sides: u32,
    pub radius: f32,
    /// The thickness of its walls. With 0 they are a polyline.
    pub wall: f32,
    /// How far it is shaken to either side of the middle of its path.
    pub shake: (f32, f32),
    pub hertz: f32,
    /// Radians a second.
    pub spin: f32,
}

impl Room {
    /// The space within, in the room's own frame.
    pub fn outline(&self) -> Option<Outline> {
        match self {
            Self::Open => None,
            Self::Terrain(curve, _) => Some(terrain::outline(curve)),
            Self::Container(drum) => Some(drum.outline()),
        }
    }

    /// Whether its floor has an inside that a body can be put in.
    pub fn is_solid(&self) -> bool {
        matches!(self, Self::Terrain(_, Build::Polygon | Build::Tiles(_) | Build::Columns))
    }

    /// Returns the body of a room that moves.
    pub fn add(&self, world: &mut World) -> Option<BodyId> {
        match self {
            Self::Open => {}
            Self::Terrain(curve, build) => terrain::add(world, curve, *build),
            Self::Container(drum) => return Some(world.add(&drum.def()).unwrap()),
        }
        None
    }
}

impl Drum {
    fn outline(&self) -> Outline {
        let corner = |index| DVec2::from_angle(TAU * (f64::from(index) + 0.5) / f64::from(self.sides));
        Outline((0..self.sides).map(|index| corner(index) * f64::from(self.radius)).collect())
    }

    fn def(&self) -> BodyDef {
        let outline = self.outline();
        let shapes = if self.wall == 0.0 {
            vec![Shape::new(Geometry::Polyline { vertices: terrain::rounded(&outline.0), closed: true })]
        } else {
            let wall = |(a, b): (DVec2, DVec2)| {
                let overlap = (b - a).normalize() * f64::from(self.wall);
                let (plank, centre) = terrain::plank(b + overlap, a - overlap, self.wall.into());
                Shape::new(plank.geometry).placed(centre.as_vec2(), plank.angle)
            };
            outline.edges().map(wall).collect()
        };
        BodyDef::new(shapes).with_type(BodyType::Kinematic)
    }

    /// Its position and angle at a time. The shaking starts from rest.
    pub fn pose(&self, seconds: f32) -> (Vec2, f32) {
        let swing = 1.0 - libm::cos(TAU * f64::from(self.hertz * seconds));
        (Vec2::from(self.shake) * swing as f32, self.spin * seconds)
    }
}
