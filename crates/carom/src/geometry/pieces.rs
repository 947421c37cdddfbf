//! Checks a shape and cuts it into convex pieces.

use super::rounding::trace_rounded;
use super::{Convex, Geometry, Kind, Moments, Quad, Shape, outline};
use crate::error::{self, Result};
use crate::math::lanes::Vec2x4;
use crate::math::{Transform, Vec2, clamp, max, min};
use core::f32::consts::PI;

/// A convex core with positive winding, grown by a radius.
#[derive(Clone, Debug)]
pub(crate) struct OwnedConvex {
    pub kind: Kind,
    pub core: Vec<Vec2>,
    pub radius: f32,
    pub quads: Vec<Quad>,
}

impl OwnedConvex {
    pub fn new(core: Vec<Vec2>, radius: f32) -> Self {
        if core.len() == 1 {
            return Self { kind: Kind::Circle, core, radius, quads: Vec::new() };
        }
        let mut quads = vec![Quad::default(); core.len().div_ceil(4)];
        for lane in 0..4 * quads.len() {
            let index = lane.min(core.len() - 1);
            let edge = core[(index + 1) % core.len()] - core[index];
            let length = edge.length();
            let normal = if length > 0.0 { -edge.perp() / length } else { Vec2::NEG_Y };
            quads[lane / 4].vertices.set_lane(lane, core[index]);
            quads[lane / 4].normals.set_lane(lane, normal);
        }
        Self { kind: Kind::Hull, core, radius, quads }
    }

    /// Everything behind the line through `point`.
    pub fn half_plane(point: Vec2, normal: Vec2) -> Self {
        let quads = vec![Quad { vertices: Vec2x4::splat(point), normals: Vec2x4::splat(normal) }];
        Self { kind: Kind::HalfPlane, core: vec![point], radius: 0.0, quads }
    }

    /// The same piece in a frame whose origin is at `origin`.
    pub fn recenter(&mut self, origin: Vec2) {
        self.core.iter_mut().for_each(|vertex| *vertex -= origin);
        for quad in &mut self.quads {
            quad.vertices = quad.vertices - Vec2x4::splat(origin);
        }
    }

    pub fn convex(&self) -> Convex<'_> {
        let count = if self.kind == Kind::Circle { 0 } else { self.core.len() };
        Convex { kind: self.kind, center: self.core[0], radius: self.radius, count, quads: &self.quads }
    }

    /// The distance from `point` to the farthest vertex of the core.
    pub fn core_extent(&self, point: Vec2) -> f32 {
        self.core.iter().fold(0.0, |far, vertex| max(far, vertex.distance(point)))
    }

    /// The radius of a circle that fits inside.
    pub fn inner_radius(&self) -> f32 {
        if self.core.len() < 3 {
            return self.radius;
        }
        let (convex, middle) = (self.convex(), self.core.iter().sum::<Vec2>() / self.core.len() as f32);
        let depth = |face| convex.normal(face).dot(convex.vertex(face) - middle);
        self.radius + max((0..convex.count).map(depth).fold(f32::INFINITY, min), 0.0)
    }
}

impl Shape {
    /// The outline of a shape that has passed its checks, in its body's frame. A closed one ends with its first point. A
    /// curve strays from its lines by no more than `tolerance`.
    pub(crate) fn outline(&self, scale: f32, lengths: [f32; 2], tolerance: f32) -> Result<Vec<Vec2>> {
        let transform = Transform::new(self.offset, self.angle);
        let place = |core: &[Vec2]| core.iter().map(|&point| transform.apply(point) * scale).collect::<Vec<_>>();
        let (core, radius) = match self.geometry {
            Geometry::Polyline { ref vertices, closed: false } => return Ok(place(vertices)),
            Geometry::Polyline { ref vertices, .. } => (outline::without_repeats(&place(vertices), true), 0.0),
            Geometry::Polygon { ref vertices, round } => (outline::simple_outline(&place(vertices))?, round * scale),
            _ => {
                let piece = Decomposition::new(self, scale, lengths)?.pieces.pop();
                piece.map(|piece| (piece.core, piece.radius)).unwrap_or_default()
            }
        };
        // A chord of the angle θ is r·θ²/8 from its arc.
        let (sides, mut points) = (clamp(PI * (0.5 * radius / tolerance).sqrt(), 24.0, 1024.0).ceil(), Vec::new());
        trace_rounded(&core, radius, sides, false, &mut |point| points.push(point));
        points.extend(points.first().copied());
        Ok(points)
    }
}

/// A checked shape in its body's frame.
pub(crate) struct Decomposition {
    pub pieces: Vec<OwnedConvex>,
    pub moments: Moments,
}

impl Decomposition {
    /// `lengths` holds the least size and the greatest size or coordinate that are allowed after scaling.
    pub fn new(shape: &Shape, scale: f32, lengths: [f32; 2]) -> Result<Self> {
        let size = |value: f32, field| {
            error::positive(value, field)?;
            error::within(value * scale >= lengths[0], field, "0.00001 m at the least")?;
            error::within(value * scale <= lengths[1], field, "100,000 m")
        };
        let points = |values: &[Vec2], field| {
            values.iter().try_for_each(|&value| {
                error::finite_vector(value, field)?;
                error::within(value.abs().max_element() * scale <= lengths[1], field, "100,000 m")
            })
        };
        let rounding = |round: f32| if round == 0.0 { Ok(()) } else { size(round, "round") };
        points(&[shape.offset], "offset")?;
        error::finite(shape.angle, "angle")?;
        let transform = Transform::new(shape.offset, shape.angle);
        let place = |core: &[Vec2]| core.iter().map(|&point| transform.apply(point) * scale).collect::<Vec<_>>();

        let (core, radius) = match shape.geometry {
            Geometry::Circle { radius } => {
                size(radius, "radius")?;
                (place(&[Vec2::ZERO]), radius)
            }
            Geometry::Box { width, height, round } => {
                size(width, "width")?;
                size(height, "height")?;
                rounding(round)?;
                error::require(2.0 * round <= min(width, height), "round", "at most half the shorter side")?;
                let Vec2 { x, y } = Vec2::new(width, height) * 0.5 - round;
                let corners = place(&[Vec2::new(-x, -y), Vec2::new(x, -y), Vec2::new(x, y), Vec2::new(-x, y)]);
                (outline::without_repeats(&corners, true), round)
            }
            Geometry::Capsule { from, to, radius } => {
                points(&[from], "from")?;
                points(&[to], "to")?;
                size(radius, "radius")?;
                (outline::without_repeats(&place(&[from, to]), false), radius)
            }
            Geometry::Polygon { ref vertices, round } => {
                error::within(vertices.len() <= 4096, "vertices", "4,096 points")?;
                points(vertices, "vertices")?;
                rounding(round)?;
                let core = outline::simple_outline(&place(vertices))?;
                let moments = Moments::of(&core, round * scale);
                size((moments.area as f32).sqrt() / scale, "vertices")?;
                let pieces = outline::convex_parts(core).into_iter().map(|part| OwnedConvex::new(part, round * scale));
                return Ok(Self { pieces: pieces.collect(), moments });
            }
            Geometry::Polyline { ref vertices, closed } => {
                error::within(vertices.len() <= 65_536, "vertices", "65,536 points")?;
                points(vertices, "vertices")?;
                let mut line = outline::without_repeats(&place(vertices), closed);
                error::require(line.len() >= 2, "vertices", "two or more distinct points")?;
                if closed && line.len() > 2 {
                    line.push(line[0]);
                }
                let pieces = line.windows(2).map(|ends| OwnedConvex::new(ends.to_vec(), 0.0)).collect();
                return Ok(Self { pieces, moments: Moments::default() });
            }
        };
        Ok(Self { moments: Moments::of(&core, radius * scale), pieces: vec![OwnedConvex::new(core, radius * scale)] })
    }
}
