//! Describes the shapes of a body that the engine has made itself, such as a rope's link, as entries.

use crate::abi::field::{Field, ShapeKind};
use crate::abi::reply::List;
use carom::{Geometry, Shape, Vec2};

fn add_vector(list: &mut List, field: Field, vector: Vec2) {
    list.add(&[f64::from(field as u32), vector.x.into(), vector.y.into()]);
}

fn add_number(list: &mut List, field: Field, number: f32) {
    add_vector(list, field, Vec2::new(number, 0.0));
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
