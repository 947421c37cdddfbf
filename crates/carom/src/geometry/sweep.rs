//! Two pieces in motion over one step, for finding when they first meet.

use super::{Convex, Kind, Manifold, ManifoldPoint, Placed, collide};
use crate::math::{F4, Row, Transform, Vec2, max, min, small_rotation};

/// A body's motion as a function of the time `t`, which runs from 0 to 1 over the step. It is a parabola that
/// is anchored at the end, so an impact can change the rest of the path and leave the present pose alone.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    /// The pose at the start of the step.
    pub start: Transform,
    /// From the start of the step to its end.
    pub delta: F4,
    /// The mean motion per step along the present arc.
    pub rate: F4,
    /// Acceleration, per step squared.
    pub bend: Vec2,
    /// The farthest that turning by one radian moves the body's outline.
    pub max_extent: f32,
}

impl Path {
    pub fn straight(start: Transform, delta: F4, max_extent: f32) -> Self {
        Self { start, delta, rate: delta, bend: Vec2::ZERO, max_extent }
    }

    #[inline(always)]
    pub fn offset(&self, t: f32) -> F4 {
        let left = 1.0 - t;
        self.delta - self.rate * left - F4::row(self.bend * (0.5 * t * left), 0.0)
    }

    #[inline(always)]
    pub fn rate_at(&self, t: f32) -> F4 {
        self.rate + F4::row(self.bend * (t - 0.5), 0.0)
    }

    /// Only the outline is placed truly: a centred circle is not turned.
    #[inline]
    pub fn transform(&self, t: f32) -> Transform {
        let offset = self.offset(t);
        let turn = small_rotation(if self.max_extent == 0.0 { 0.0 } else { offset.angular() });
        Transform { position: self.start.position + offset.linear(), rotation: turn.rotate(self.start.rotation) }
    }
}

pub(crate) struct Sweep<'a> {
    pub pieces: [Convex<'a>; 2],
    pub paths: [Path; 2],
    /// As for `collide`.
    pub tolerance: f32,
}

impl Sweep<'_> {
    pub fn manifold(&self, t: f32, margin: f32) -> Manifold {
        let place = |side: usize| Placed { convex: self.pieces[side], transform: self.paths[side].transform(t) };
        collide(&place(0), &place(1), margin, self.tolerance)
    }

    /// How fast a point closes, per step.
    pub fn closing(&self, t: f32, normal: Vec2, point: &ManifoldPoint) -> f32 {
        normal.dot(self.paths[0].rate_at(t).at(point.arms[0]) - self.paths[1].rate_at(t).at(point.arms[1]))
    }

    /// The most that turning can close any gap, per step.
    pub fn spin(&self) -> f32 {
        self.paths.iter().map(|path| path.rate.angular().abs() * path.max_extent).sum()
    }

    /// Conservative advancement: the earliest time after `t` at which the separation along `normal` can have shrunk by
    /// `distance`. It is past 1 if that never happens.
    pub fn advance(&self, t: f32, normal: Vec2, distance: f32) -> f32 {
        let [a, b] = &self.paths;
        let closing = normal.dot((a.rate_at(t) - b.rate_at(t)).linear()) + self.spin();
        t + time_to_close(distance, closing, normal.dot(a.bend - b.bend))
    }

    /// The same for a normal that turns with the larger body, in whose frame a crate in a drum hardly moves.
    fn advance_riding(&self, t: f32, normal: Vec2, distance: f32) -> f32 {
        let [a, b] = &self.paths;
        let side = usize::from(b.max_extent > a.max_extent);
        let (turn, rider) = (self.paths[side].rate.angular(), &self.pieces[1 - side]);
        // Tiles do not count in their body's extent.
        let extent = match rider.kind {
            Kind::Circle => rider.center.length(),
            Kind::Hull => rider.best(|quad| quad.vertices.dot(quad.vertices)).0.sqrt(),
            Kind::HalfPlane => return t,
        };
        let between = a.start.position - b.start.position + (a.offset(t) - b.offset(t)).linear();
        let (rate, bend, left) = (a.rate_at(t) - b.rate_at(t), a.bend - b.bend, 1.0 - t);
        let closing = normal.dot(rate.linear() - between.perp() * turn) + extent * rate.angular().abs();
        // The Coriolis and centrifugal terms, and a bound on how fast their sum changes.
        let pull = normal.dot(bend - rate.linear().perp() * (2.0 * turn) - between * (turn * turn));
        let speed = rate.linear().length() + bend.length() * left;
        let jerk = turn.abs()
            * (3.0 * bend.length() + turn.abs() * (3.0 * speed + turn.abs() * (between.length() + speed * left)));
        t + time_to_close(distance, closing, pull + jerk * left / 3.0)
    }

    /// The next time to look at, in a search that ends at `until`. There is none if the separation cannot shrink by
    /// `needed` before then. The bound on turning is loose, so an advance is by `allowed`, which may be a little more.
    /// If that takes it past the end, it may have overshot a touch, which the last pose then shows.
    #[inline]
    pub fn next_time(&self, [t, until]: [f32; 2], normal: Vec2, needed: f32, allowed: f32) -> Option<f32> {
        if t == until {
            return None;
        }
        let next = self.advance(t, normal, allowed);
        if next > until && self.advance(t, normal, needed) > until {
            return None;
        }
        let riding = if self.spin() > allowed { self.advance_riding(t, normal, needed) } else { t };
        if riding > until { None } else { Some(min(max(next, riding), until)) }
    }
}

/// Solves `closing·x + ½·pull·x² = distance`.
#[inline(always)]
fn time_to_close(distance: f32, closing: f32, pull: f32) -> f32 {
    let square = closing * closing + 2.0 * pull * distance;
    let speed = if square > 0.0 { closing + square.sqrt() } else { 0.0 };
    if speed > 0.0 { 2.0 * distance / speed } else { f32::INFINITY }
}

/// How far `moving` must slide along a unit direction to be done with overlapping `fixed` by more than `depth`, and the
/// normal where it comes out. There is none if it does not overlap so anywhere on the way.
pub(crate) fn exit_distance(fixed: &Placed, moving: &Placed, direction: Vec2, depth: f32) -> Option<(f32, Vec2)> {
    let meet = |distance: f32| {
        let position = moving.transform.position + direction * distance;
        collide(fixed, &Placed { transform: Transform { position, ..moving.transform }, ..*moving }, f32::MAX, 0.0)
    };
    if fixed.convex.kind == Kind::HalfPlane {
        let Manifold { normal, gap, .. } = meet(0.0);
        let rate = normal.dot(direction);
        return (gap < -depth).then(|| (if rate > 0.0 { (-depth - gap) / rate } else { f32::INFINITY }, normal));
    }
    // The gap is a convex function of the distance, so Newton's method closes in on it from the far side.
    let origin = moving.transform.position;
    let (mut distance, mut normal) =
        (fixed.reach_past(origin, direction) + moving.reach_past(origin, -direction), direction);
    for _ in 0..16 {
        let manifold = meet(distance);
        if manifold.gap <= -0.9 * depth {
            break;
        }
        let rate = manifold.normal.dot(direction);
        if rate <= 0.0 || manifold.gap + depth >= rate * distance {
            return None;
        }
        (distance, normal) = (distance - (manifold.gap + depth) / rate, manifold.normal);
    }
    (distance > 0.0).then_some((distance, normal))
}
