//! Describes as entries a body's group and field, and the shapes of one that the engine has made, such as a rope's link.

use crate::abi::field::{Field, ShapeKind};
use crate::abi::reply::List;
use carom::{Geometry, Shape, Vec2};

fn add_vector(list: &mut List, field: Field, vector: Vec2) {
    list.add(&[f64::from(field as u32), vector.x.into(), vector.y.into()]);
}

fn add_number(list: &mut List, field: Field, number: f32) {
    add_vector(list, field, Vec2::new(number, 0.0));
}

pub fn add_group(list: &mut List, name: &str) {
    add_number(list, Field::Group, 0.0);
    name.chars().for_each(|letter| add_number(list, Field::Letter, u32::from(letter) as f32));
}

/// What is at its default is left out.
pub fn add_field(list: &mut List, field: &carom::Field) {
    add_number(list, Field::Zone, 0.0);
    field.gravity.into_iter().for_each(|gravity| add_vector(list, Field::ZoneGravity, gravity));
    for (key, vector) in [
        (Field::Pull, Vec2::new(field.pull, 0.0)),
        (Field::PullRadius, Vec2::new(field.pull_radius.unwrap_or(0.0), 0.0)),
        (Field::FluidDensity, Vec2::new(field.density, 0.0)),
        (Field::Drag, Vec2::new(field.drag, 0.0)),
        (Field::Flow, field.flow),
    ] {
        if vector != Vec2::ZERO {
            add_vector(list, key, vector);
        }
    }
}

/// The engine makes only these kinds, with no offset, angle, rounding or options of their own.
pub fn add_shape(list: &mut List, shape: &Shape) {
    let start = |list: &mut List, kind: ShapeKind| add_number(list, Field::Shape, kind as u32 as f32);
    match &shape.geometry {
        &Geometry::Circle { radius } => {
            start(list, ShapeKind::Circle);
            add_number(list, Field::Radius, radius);
        }
        &Geometry::Box { width, height, .. } => {
            start(list, ShapeKind::Box);
            add_number(list, Field::Width, width);
            add_number(list, Field::Height, height);
        }
        &Geometry::Capsule { from, to, radius } => {
            start(list, ShapeKind::Capsule);
            add_vector(list, Field::From, from);
            add_vector(list, Field::To, to);
            add_number(list, Field::Radius, radius);
        }
        Geometry::Polygon { vertices, .. } => {
            start(list, ShapeKind::Polygon);
            vertices.iter().for_each(|&vertex| add_vector(list, Field::Vertex, vertex));
        }
        _ => {}
    }
}
