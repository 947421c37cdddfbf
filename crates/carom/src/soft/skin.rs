//! Lays a ring of capsules along the inside of an outline.

use crate::error::{self, Error, Result};
use crate::geometry::{Decomposition, Geometry, Moments, OwnedConvex, Shape, crosses_itself, simple_outline};
use crate::math::{Transform, Vec2, max, rotation, unrotate, wrap_angle};
use crate::tuning::Tuning;

const DEFAULT_POINTS: u32 = 24;
const MAX_POINTS: u32 = 256;
/// The capsules' radius as a share of the body's size, where the outline has room for it.
const THICKNESS: f32 = 0.07;
/// A corner that turns by more than the angle of this cosine gets a piece that fills it out.
const SHARP: f32 = 0.8;

pub(super) struct Skin {
    /// In positive winding.
    pub outline: Vec<Vec2>,
    /// The outline, moved inward by the radius.
    pub core: Vec<Vec2>,
    pub radius: f32,
}

/// One segment. Its frame is at its middle, with x along it.
pub(super) struct Edge {
    pub transform: Transform,
    pub angle: f32,
    pub length: f32,
    pub tips: [Vec2; 2],
    pub pieces: Vec<OwnedConvex>,
}

impl Skin {
    pub fn new(geometry: &Geometry, points: Option<u32>, tuning: &Tuning) -> Result<Self> {
        Decomposition::new(&Shape::new(geometry.clone()), 1.0, tuning.lengths())?;
        let count = points.unwrap_or(DEFAULT_POINTS);
        error::require(count >= 6, "points", "a whole number, 6 or more")?;
        error::within(count <= MAX_POINTS, "points", "256")?;
        let corners = match *geometry {
            Geometry::Circle { radius } => (0..count)
                .map(|index| rotation(core::f32::consts::TAU * index as f32 / count as f32) * radius)
                .collect(),
            Geometry::Box { width, height, round: 0.0 } => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(x, y)| Vec2::new(x * width, y * height))
                .to_vec(),
            Geometry::Polygon { ref vertices, round: 0.0 } => simple_outline(vertices)?,
            _ => {
                return Err(Error::Unsupported {
                    field: "geometry",
                    reason: "a soft body is a circle, or a box or polygon without rounding",
                });
            }
        };
        error::within(corners.len() <= MAX_POINTS as usize, "vertices", "256 corners")?;

        let mut radius = THICKNESS * (Moments::of(&corners, 0.0).area as f32).sqrt();
        for _ in 0..12 {
            // The edges must stay well in order further in, or opposite sides of a thin part would touch.
            if inset(&corners, 1.5 * radius).is_some()
                && let Some(core) = inset(&corners, radius)
            {
                let [outline, core] = divide(&corners, &core, count as usize);
                return Ok(Self { outline, core, radius });
            }
            radius *= 0.7;
        }
        Err(Error::InvalidArgument { field: "vertices", expected: "an outline without hair-thin parts" })
    }

    pub fn edges(&self) -> Vec<Edge> {
        let count = self.core.len();
        let direction = |index: usize| (self.core[(index + 1) % count] - self.core[index]).normalize_or(Vec2::X);
        let edge = |index: usize| {
            let (next, along, before) = ((index + 1) % count, direction(index), direction((index + count - 1) % count));
            let transform = Transform { position: (self.core[index] + self.core[next]) * 0.5, rotation: along };
            let length = self.core[index].distance(self.core[next]);
            let (start, tips) =
                (Vec2::new(-0.5 * length, 0.0), [index, next].map(|point| transform.localize(self.outline[point])));
            let mut pieces = vec![OwnedConvex::new(vec![start, -start], self.radius)];
            if before.dot(along) < SHARP && before.perp_dot(along) > 0.0 {
                let outward = unrotate(along, -before.perp());
                pieces.push(OwnedConvex::new(
                    vec![start, start + outward * self.radius, tips[0], start - Vec2::Y * self.radius],
                    0.0,
                ));
            }
            Edge { transform, angle: wrap_angle(libm::atan2f(along.y, along.x)), length, tips, pieces }
        };
        (0..count).map(edge).collect()
    }
}

/// The corners with every edge moved inward, if that leaves the same shape of outline.
fn inset(corners: &[Vec2], depth: f32) -> Option<Vec<Vec2>> {
    let count = corners.len();
    let along = |points: &[Vec2], index: usize| points[(index + 1) % count] - points[index % count];
    let miter = |index: usize| {
        let [before, after] = [index + count - 1, index].map(|edge| along(corners, edge).normalize_or_zero().perp());
        corners[index] + (before + after) * (depth / max(1.0 + before.dot(after), 1e-6))
    };
    let inner: Vec<Vec2> = (0..count).map(miter).collect();
    let keeps_its_edges = (0..count)
        .all(|index| along(&inner, index).dot(along(corners, index)) > 0.1 * along(corners, index).length_squared());
    (keeps_its_edges && !crosses_itself(&inner)).then_some(inner)
}

/// Cuts the edges of both rings into `count` pieces in all, as evenly as can be. The cuts of the outer ring lie
/// straight outward from those of the inner.
fn divide(outer: &[Vec2], inner: &[Vec2], count: usize) -> [Vec<Vec2>; 2] {
    let edge = |index: usize| inner[(index + 1) % inner.len()] - inner[index];
    let mut cuts = vec![1_u16; inner.len()];
    for _ in inner.len()..count {
        let spacing = |index: usize| edge(index).length() / f32::from(cuts[index]);
        let longest = (0..inner.len()).fold(0, |best, index| if spacing(index) > spacing(best) { index } else { best });
        cuts[longest] += 1;
    }
    let (mut outline, mut core) = (Vec::new(), Vec::new());
    for (index, &cuts) in cuts.iter().enumerate() {
        let outward = (outer[index] - inner[index]).reject_from(edge(index));
        for cut in 0..cuts {
            let point = inner[index] + edge(index) * (f32::from(cut) / f32::from(cuts));
            outline.push(if cut == 0 { outer[index] } else { point + outward });
            core.push(point);
        }
    }
    [outline, core]
}
