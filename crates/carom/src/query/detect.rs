//! Tests two bodies against each other without a world.

use crate::body::BodyDef;
use crate::error::{self, Result};
use crate::geometry::{Collision, Decomposition, Manifold, OwnedConvex, Placed, collide};
use crate::math::Transform;
use crate::tuning::Tuning;

/// How two bodies overlap, along the axis of least overlap, with the normal from `a` to `b`. Of bodies with
/// several convex pieces, it gives the deepest pair. Only shapes, scale and pose count, and touching is no overlap.
///
/// ```
/// use carom::{BodyDef, Shape, Vec2, detect_collision};
///
/// let ball = BodyDef::new([Shape::circle(10.0)]);
/// let wall = BodyDef::new([Shape::rectangle(20.0, 100.0)]).at(17.0, 0.0);
/// let collision = detect_collision(&ball, &wall)?.expect("they overlap");
/// assert_eq!((collision.normal, collision.depth), (Vec2::X, 3.0));
/// # Ok::<(), carom::Error>(())
/// ```
pub fn detect_collision(a: &BodyDef, b: &BodyDef) -> Result<Option<Collision>> {
    let (pieces_a, pieces_b) = (pieces(a)?, pieces(b)?);
    let (pose_a, pose_b) = (Transform::new(a.pos, a.angle), Transform::new(b.pos, b.angle));
    let mut deepest = Manifold::default();
    for first in &pieces_a {
        for second in &pieces_b {
            let first = Placed { convex: first.convex(), transform: pose_a };
            let manifold = collide(&first, &Placed { convex: second.convex(), transform: pose_b }, 0.0, 0.0);
            deepest = if manifold.gap < deepest.gap { manifold } else { deepest };
        }
    }
    let points = deepest.points().iter().map(|point| (a.pos + point.arms[0] + b.pos + point.arms[1]) * 0.5);
    Ok((deepest.gap < 0.0).then(|| Collision { normal: deepest.normal, depth: -deepest.gap, points: points.collect() }))
}

fn pieces(def: &BodyDef) -> Result<Vec<OwnedConvex>> {
    // The units are unknown, so whatever some world would take is taken.
    let [finest, coarsest] = [0.01, 1e4].map(|meter| Tuning::new(meter, 60.0, 1, false));
    coarsest.check_point(def.pos, "pos")?;
    error::finite(def.angle, "angle")?;
    error::positive(def.scale, "scale")?;
    let mut pieces = Vec::new();
    for shape in &def.shapes {
        pieces.append(&mut Decomposition::new(shape, def.scale, [finest.lengths()[0], coarsest.lengths()[1]])?.pieces);
    }
    Ok(pieces)
}
