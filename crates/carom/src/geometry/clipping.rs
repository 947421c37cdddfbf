//! The area that a shape has within a convex piece, by Sutherland and Hodgman's clipping.
//!
//! Coordinates are about the shape's own body, so nothing is lost far from the origin. Only the faces that cut the
//! shape's bounding circle count, and as a rule that is one or none.

use super::rounding::trace_rounded;
use super::{Kind, Placed};
use crate::math::lanes::{self, Vec2x4};
use crate::math::{F4, Transform, Vec2, min, rotation};
use crate::store::ones;
use core::f32::consts::PI;

/// The lines that stand for a whole turn of a shape's curve.
const SIDES: f32 = 32.0;

/// An area, and its first moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patch {
    pub area: f32,
    pub moment: Vec2,
}

/// Working space.
#[derive(Clone, Default)]
pub(crate) struct Clipper {
    /// Each face's outward normal, and its distance along that.
    faces: Vec<(Vec2, f32)>,
    pub outline: Vec<Vec2>,
    spare: Vec<Vec2>,
}

impl Clipper {
    /// Takes the faces of a piece that cut a circle. Returns false if the circle is wholly outside.
    #[inline]
    pub fn take_faces(&mut self, piece: &Placed, center: Vec2, radius: f32) -> bool {
        let (Placed { convex, transform }, local) = (piece, piece.transform.localize(center));
        self.faces.clear();
        for (quad, index) in convex.quads.iter().zip(0..) {
            let depths = (quad.vertices - Vec2x4::splat(local)).dot(quad.normals) + convex.radius;
            if !lanes::all(depths.simd_gt(F4::splat(-radius))) {
                return false;
            }
            let cutting = ones(0, depths.simd_lt(F4::splat(radius)).to_bitmask().into()).map(|lane| lane as usize & 3);
            for lane in cutting.filter(|lane| 4 * index + lane < convex.count) {
                let normal = transform.rotation.rotate(quad.normals.lane(lane));
                self.faces.push((normal, normal.dot(center) + depths.as_array()[lane]));
            }
        }
        if convex.radius > 0.0 {
            self.take_curves(piece, center, radius);
        }
        convex.radius > 0.0 || convex.count > 2
    }

    /// A curve is stood in for by lines across the angle that the circle fills, as seen from its centre.
    #[inline(never)]
    fn take_curves(&mut self, piece: &Placed, center: Vec2, radius: f32) {
        let Placed { convex, transform } = piece;
        let is_circle = convex.kind == Kind::Circle;
        for index in 0..convex.count.max(1) {
            let vertex = transform.apply(if is_circle { convex.center } else { convex.vertex(index) });
            let (toward, distance) = (center - vertex).normalize_and_length();
            if distance + radius < convex.radius || (distance - radius > convex.radius && !is_circle) {
                continue;
            }
            let half = if distance > radius { min(1.6 * radius / distance, PI) } else { PI };
            let count = 4.0 + (half / PI * SIDES).ceil();
            let (angle, toward) = (2.0 * half / count, if distance > 0.0 { toward } else { Vec2::X });
            let (step, inset) = (rotation(angle), convex.radius * angle * angle / 24.0);
            let mut normal = rotation(0.5 * angle - half).rotate(toward);
            for _ in 0..count as u32 {
                let (depth, own) = (piece.reach_past(center, normal), normal.dot(vertex - center) + convex.radius);
                if depth < radius && depth <= own + inset + 1e-4 * convex.radius {
                    self.faces.push((normal, normal.dot(center) + depth - inset));
                }
                normal = step.rotate(normal);
            }
        }
    }

    /// What a convex piece has behind the faces.
    #[inline]
    pub fn clip_piece(&mut self, Placed { convex, transform }: &Placed) -> Patch {
        if convex.kind == Kind::Circle && self.faces.len() < 2 {
            return self.clip_circle(transform.apply(convex.center), convex.radius);
        }
        self.outline.clear();
        self.outline.extend((0..convex.count).map(|index| transform.apply(convex.vertex(index))));
        if convex.radius > 0.0 {
            self.round(transform, convex.center, convex.radius);
        }
        self.clip_outline()
    }

    #[inline(never)]
    fn round(&mut self, transform: &Transform, center: Vec2, radius: f32) {
        core::mem::swap(&mut self.outline, &mut self.spare);
        self.outline.clear();
        if self.spare.is_empty() {
            self.spare.push(transform.apply(center));
        }
        trace_rounded(&self.spare, radius, SIDES, true, &mut |point| self.outline.push(point));
    }

    /// With its face at the height `t·r`, a circle has the area `r²·(acos(-t) + t·√(1 - t²))` behind that.
    fn clip_circle(&self, center: Vec2, radius: f32) -> Patch {
        let cuts = |&&(normal, distance): &&(Vec2, f32)| distance - normal.dot(center) < radius;
        let Some(&(normal, distance)) = self.faces.first().filter(cuts) else {
            let area = PI * radius * radius;
            return Patch { area, moment: center * area };
        };
        let height = (distance - normal.dot(center)) / radius;
        if height <= -1.0 {
            return Patch::default();
        }
        let chord = (1.0 - height * height).sqrt();
        let area = radius * radius * (0.5 * PI + libm::atan2f(height, chord) + height * chord);
        let chord = chord * radius;
        Patch { area, moment: center * area - normal * (2.0 / 3.0 * chord * chord * chord) }
    }

    /// What `outline` has behind the faces. It may be concave.
    #[inline]
    pub fn clip_outline(&mut self) -> Patch {
        let (last, others) = self.faces.split_last().map_or(((Vec2::ZERO, 1.0), &[][..]), |(&last, rest)| (last, rest));
        for &face in others {
            self.spare.clear();
            walk_behind(&self.outline, face, |point| self.spare.push(point));
            core::mem::swap(&mut self.outline, &mut self.spare);
        }
        // The last face needs no list. With its triangles fanned from a point on it, its own edges add nothing.
        let (apex, mut patch) = (last.0 * last.1, Patch::default());
        let mut from = self.outline.last().map_or(Vec2::ZERO, |&point| point - apex);
        let shift = if self.faces.is_empty() { -1.0 } else { 0.0 };
        let mut height = last.0.dot(from) + shift;
        for to in self.outline.iter().map(|&point| point - apex) {
            let next = last.0.dot(to) + shift;
            if min(height, next) < 0.0 {
                let crossing = || from + (to - from) * (height / (height - next));
                let (a, b) = (if height > 0.0 { crossing() } else { from }, if next > 0.0 { crossing() } else { to });
                let twice = a.perp_dot(b);
                patch = Patch { area: patch.area + twice, moment: patch.moment + (a + b) * twice };
            }
            (from, height) = (to, next);
        }
        let area = 0.5 * patch.area;
        Patch { area, moment: patch.moment * (1.0 / 6.0) + apex * area }
    }
}

/// Offers the vertices of what an outline has behind a face.
fn walk_behind(outline: &[Vec2], (normal, distance): (Vec2, f32), mut offer: impl FnMut(Vec2)) {
    let Some(mut from) = outline.last().copied() else { return };
    for &to in outline {
        let [before, after] = [from, to].map(|point| normal.dot(point) - distance);
        if (before < 0.0) != (after < 0.0) {
            offer(from + (to - from) * (before / (before - after)));
        }
        if after < 0.0 {
            offer(to);
        }
        from = to;
    }
}
