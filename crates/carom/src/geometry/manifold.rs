//! Where two convex pieces meet.

use super::{Kind, Placed, circles, hulls};
use crate::math::{Vec2, clamp, min, unrotate};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    /// From each piece's origin to the point on its own surface, in world axes.
    pub arms: [Vec2; 2],
    /// Negative in overlap.
    pub separation: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From the first piece to the second.
    pub normal: Vec2,
    /// The room between the pieces along the normal, so never more than their distance. It holds with or without
    /// points.
    pub gap: f32,
    pub count: usize,
    /// In rising order along the tangent, which is the normal turned by a quarter.
    pub points: [ManifoldPoint; 2],
}

impl Manifold {
    #[inline(always)]
    pub fn apart(normal: Vec2, gap: f32) -> Self {
        Self { normal, gap, ..Self::default() }
    }

    #[inline(always)]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..self.count.min(2)]
    }

    /// Adds the point at `arm` on the first piece. `offset` runs from that piece's origin to the second's.
    #[inline(always)]
    pub(super) fn push(&mut self, arm: Vec2, separation: f32, offset: Vec2) {
        let arms = [arm, arm + self.normal * separation - offset];
        // A constant index lets the manifold stay in registers.
        if self.count == 0 {
            self.points[0] = ManifoldPoint { arms, separation };
        } else {
            self.points[1] = ManifoldPoint { arms, separation };
        }
        self.count += 1;
    }

    /// Keeps the points that pass.
    #[inline(always)]
    pub fn retain(&mut self, keep: impl Fn(&ManifoldPoint) -> bool) {
        if self.count == 2 && !keep(&self.points[1]) {
            self.count = 1;
        }
        if self.count > 0 && !keep(&self.points[0]) {
            self.points[0] = self.points[1];
            self.count -= 1;
        }
    }

    /// The least separation of any point.
    pub fn least_separation(&self) -> f32 {
        self.points().iter().fold(f32::INFINITY, |least, point| min(least, point.separation))
    }

    /// The same meeting, seen from the second piece.
    #[inline(always)]
    pub fn flipped(mut self) -> Self {
        self.normal = -self.normal;
        for point in &mut self.points {
            point.arms.swap(0, 1);
        }
        if self.count == 2 {
            self.points.swap(0, 1);
        }
        self
    }
}

/// Collides two pieces, keeping the points that are no more than `margin` apart. Differences below
/// `tolerance` do not decide which features meet, so that a resting contact keeps its own.
#[inline(always)]
pub(crate) fn collide(a: &Placed, b: &Placed, margin: f32, tolerance: f32) -> Manifold {
    match (a.convex.kind, b.convex.kind) {
        (Kind::Circle, Kind::Circle) => circles::circle_and_circle(a, b, margin),
        (Kind::Hull, Kind::Hull) => hulls::hull_and_hull(a, b, margin, tolerance),
        (Kind::Hull, Kind::Circle) => circles::hull_and_circle(a, b, margin),
        _ => collide_others(a, b, margin),
    }
}

#[inline(never)]
fn collide_others(a: &Placed, b: &Placed, margin: f32) -> Manifold {
    match (a.convex.kind, b.convex.kind) {
        (Kind::HalfPlane, Kind::HalfPlane) => Manifold::apart(Vec2::X, f32::MAX),
        (Kind::HalfPlane, _) => collide_with_face(a, 0, b, margin),
        (_, Kind::HalfPlane) => collide_with_face(b, 0, a, margin).flipped(),
        _ => circles::hull_and_circle(b, a, margin).flipped(),
    }
}

/// Collides `b` with the endless plane of one face of `a`.
fn collide_with_face(a: &Placed, face: usize, b: &Placed, margin: f32) -> Manifold {
    let normal = a.transform.rotation.rotate(a.convex.normal(face));
    let level = a.convex.normal(face).dot(a.convex.vertex(face)) + a.convex.radius;
    let offset = b.transform.position - a.transform.position;
    let (corners, count) = if b.convex.kind == Kind::Circle {
        ([b.convex.center; 2], 1)
    } else {
        let incident = b.convex.face_against(unrotate(b.transform.rotation, normal));
        ([b.convex.vertex(b.convex.next(incident)), b.convex.vertex(incident)], 2)
    };
    let mut manifold = Manifold { normal, count, ..Manifold::default() };
    for (point, corner) in manifold.points.iter_mut().zip(corners) {
        let arm = b.transform.rotation.rotate(corner) - normal * b.convex.radius;
        let separation = (offset.dot(normal) - level) + arm.dot(normal);
        *point = ManifoldPoint { arms: [offset + arm - normal * separation, arm], separation };
    }
    manifold.gap = manifold.least_separation();
    manifold.retain(|point| point.separation <= margin);
    manifold
}

/// Collides `b` with one face of `a`, which is made longer by `overhang` at both ends. A corner of `b` that is past an
/// end is left out, or with `clips` gives way to the point of its edge that is over that end.
pub(crate) fn collide_with_edge(
    a: &Placed,
    face: usize,
    overhang: f32,
    clips: bool,
    b: &Placed,
    margin: f32,
) -> Manifold {
    let mut manifold = collide_with_face(a, face, b, f32::MAX);
    let tangent = manifold.normal.perp();
    let along = |vertex: usize| a.transform.rotation.rotate(a.convex.vertex(vertex)).dot(tangent);
    let (low, high) = (along(face) - overhang, along(a.convex.next(face)) + overhang);
    let [first, last] = manifold.points;
    let (from, to) = (first.arms[0].dot(tangent), last.arms[0].dot(tangent));
    if to < low || from > high {
        return Manifold::apart(manifold.normal, manifold.gap);
    }
    for (point, end) in manifold.points.iter_mut().zip([from, to]) {
        let share = if to > from { (clamp(end, low, high) - from) / (to - from) } else { 0.0 };
        point.arms = [0, 1].map(|side| first.arms[side] + (last.arms[side] - first.arms[side]) * share);
        point.separation = first.separation + (last.separation - first.separation) * share;
    }
    manifold.gap = manifold.least_separation();
    for (point, end) in manifold.points.iter_mut().zip([from, to]) {
        point.separation = if clips || (low..=high).contains(&end) { point.separation } else { f32::INFINITY };
    }
    manifold.retain(|point| point.separation <= margin);
    manifold
}
