//! Rays, shape casts and overlaps. The broad phase is kept current by every edit, so none needs a step first.

use super::World;
use crate::dynamics::{BodyId, Part, State};
use crate::error::{self, Result};
use crate::geometry::{Figure, Manifold, Path, Piece, Placed, Rect, Shape, Sweep, cast_ray, collide};
use crate::math::{Aabb, F4, Row, Transform, Vec2, max};

/// Which shapes a query sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryFilter<'a> {
    /// Bit `n` admits layer `n`. Default: all.
    pub layers: u32,
    /// Bodies to pass over.
    pub exclude: &'a [BodyId],
    /// Whether sensors count. Default false.
    pub sensors: bool,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self { layers: u32::MAX, exclude: &[], sensors: false }
    }
}

impl QueryFilter<'_> {
    #[inline]
    fn admits(&self, state: &State, part: &Part) -> bool {
        self.layers & part.material.layer != 0
            && (self.sensors || !part.material.sensor)
            && !self.exclude.iter().any(|&id| id == state.bodies.public_id(part.body))
    }
}

/// Where a ray or a cast shape met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub body: BodyId,
    /// An index into that body's shapes.
    pub shape: usize,
    /// On the surface that it met.
    pub point: Vec2,
    /// Out of that surface.
    pub normal: Vec2,
    /// How far it had travelled.
    pub distance: f32,
}

/// A start, a unit direction and a length.
#[derive(Clone, Copy)]
struct Line {
    from: Vec2,
    direction: Vec2,
    length: f32,
}

impl World {
    fn line(&self, from: Vec2, to: Vec2) -> Result<Line> {
        self.state.tuning.check_point(from, "from")?;
        error::finite_vector(to, "to")?;
        let length = from.distance(to);
        error::within(length <= 1e9 * self.state.tuning.meter, "to", "1e9 m")?;
        Ok(Line { from, direction: if length > 1e-18 { (to - from) / length } else { Vec2::ZERO }, length })
    }

    fn hit(&self, part: u32, point: Vec2, normal: Vec2, distance: f32) -> Hit {
        let part = &self.state.parts[part];
        Hit { body: self.state.bodies.public_id(part.body), shape: part.shape as usize, point, normal, distance }
    }

    /// The first thing between two points. Shapes that contain `from` are ignored, and one-way shapes are met
    /// from their solid side only.
    ///
    /// ```
    /// # use carom::{BodyDef, QueryFilter, Shape, Vec2, World};
    /// # let mut world = World::new(&Default::default())?;
    /// world.add(&BodyDef::new([Shape::rectangle(40.0, 40.0)]).at(100.0, 0.0))?;
    /// let hit = world.raycast(Vec2::ZERO, Vec2::new(500.0, 0.0), &QueryFilter::default())?;
    /// assert_eq!(hit.map(|hit| hit.distance), Some(80.0));
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn raycast(&self, from: Vec2, to: Vec2, filter: &QueryFilter) -> Result<Option<Hit>> {
        let mut nearest = None;
        let line = self.line(from, to)?;
        self.trace(line, filter, &mut |part, distance, normal| {
            nearest = Some((part, distance, normal));
            distance
        });
        Ok(nearest.map(|(part, distance, normal)| self.hit(part, from + line.direction * distance, normal, distance)))
    }

    /// Where a ray enters each shape between two points, nearest first.
    pub fn raycast_all(&self, from: Vec2, to: Vec2, filter: &QueryFilter) -> Result<Vec<Hit>> {
        let (line, mut hits) = (self.line(from, to)?, Vec::new());
        self.trace(line, filter, &mut |part, distance, normal| {
            hits.push(self.hit(part, from + line.direction * distance, normal, distance));
            line.length
        });
        let key = |(hit, index): (&Hit, u32)| [hit.body.slot, hit.shape as u32, hit.distance.abs().to_bits(), 0, index];
        let mut keys: Vec<[u32; 5]> = hits.iter().zip(0..).map(key).collect();
        keys.sort_unstable();
        keys.dedup_by_key(|key| [key[0], key[1]]);
        keys.iter_mut().for_each(|key| key[..3].rotate_right(1));
        keys.sort_unstable();
        Ok(keys.iter().map(|key| hits[key[4] as usize]).collect())
    }

    /// Calls `report` with each part that the ray enters. It returns the length that is still of interest.
    fn trace(&self, line: Line, filter: &QueryFilter, report: &mut dyn FnMut(u32, f32, Vec2) -> f32) {
        let state = &self.state;
        if line.direction == Vec2::ZERO {
            return;
        }
        state.broad_phase.cast_ray(line.from, line.direction, line.length, &mut |index, length| {
            let part = &state.parts[index];
            if filter.admits(state, part)
                && !part.is_inside
                && let Some((distance, normal)) = cast_ray(&state.placed(index), line.from, line.direction, *length)
                && state.is_solid_toward(part, normal)
                && !(part.is_fragment && self.shape_contains(part, line.from))
                && !(part.has_kin && state.is_inside(part.body, line.from))
            {
                *length = report(index, distance, normal);
            }
        });
    }

    fn shape_contains(&self, part: &Part, point: Vec2) -> bool {
        let state = &self.state;
        state.parts.chain(state.bodies.motions[part.body as usize].first_part).any(|(index, other)| {
            let near = state.broad_phase.aabb(index).contains(Aabb::new(point, point));
            other.shape == part.shape && near && state.placed(index).distance_to(point) < 0.01 * state.tuning.slop
        })
    }

    /// The first thing that a shape meets as its origin slides between two points. Starting in overlap gives a
    /// distance of 0. Sliding along a touched surface, or over its seams, is no hit.
    pub fn cast_shape(&self, shape: &Shape, from: Vec2, to: Vec2, filter: &QueryFilter) -> Result<Option<Hit>> {
        let (line, mut nearest) = (self.line(from, to)?, None::<Hit>);
        for piece in Figure::new(shape, 1.0, self.state.tuning.lengths())?.pieces {
            let moving = Placed { convex: piece.convex(), transform: Transform::at(from) };
            for part in self.candidates(moving.aabb().swept(to - from), filter) {
                let limit = nearest.map_or(line.length, |hit| hit.distance);
                if let Some(hit) = self.cast_piece(&moving, part, Line { length: limit, ..line }) {
                    nearest = Some(nearest.filter(|nearest| nearest.distance <= hit.distance).unwrap_or(hit));
                }
            }
        }
        Ok(nearest)
    }

    fn cast_piece(&self, moving: &Placed, part: u32, line: Line) -> Option<Hit> {
        let (target, slop) = (self.state.placed(part), self.state.tuning.slop);
        if self.state.parts[part].is_inside {
            let (point, outward) =
                (moving.any_point(), (line.from - target.transform.position).normalize_or(Vec2::NEG_Y));
            return self
                .state
                .is_inside(self.state.parts[part].body, point)
                .then(|| self.hit(part, point, outward, 0.0));
        }
        // Time here is distance along the line.
        let paths = [
            Path::straight(target.transform, F4::ZERO, 0.0),
            Path::straight(moving.transform, F4::row(line.direction, 0.0), 0.0),
        ];
        let sweep = Sweep { pieces: [target.convex, moving.convex], paths, tolerance: 0.01 * slop };
        // The gap is a convex function of the distance, so Newton's method closes in on a level from one side.
        let reach = |level: f32, mut distance: f32, limit: f32| -> Option<(f32, Manifold)> {
            for _ in 0..32 {
                let manifold = sweep.manifold(distance, slop);
                if manifold.gap <= level + 0.01 * slop {
                    break;
                }
                distance = Some(sweep.advance(distance, manifold.normal, manifold.gap - level))
                    .filter(|&next| next <= limit)?;
            }
            Some((distance, sweep.manifold(distance, f32::MAX)))
        };
        let (distance, touch) = reach(0.0, 0.0, line.length)?;
        // A touch is a hit only if going on would lead deeper than bodies rest in one another.
        let (_, deep) = reach(-0.5 * slop, distance, f32::MAX)?;
        let passing =
            self.state.parts[part].material.one_way && (touch.gap < -slop || touch.normal.dot(line.direction) >= 0.0);
        if passing || !self.state.is_solid_toward(&self.state.parts[part], touch.normal) {
            return None;
        }
        let mut manifold = if touch.count > 0 { touch } else { deep };
        let least = manifold.least_separation();
        manifold.retain(|point| point.separation <= least + 0.1 * slop);
        let arm = manifold.points().iter().map(|point| point.arms[0]).sum::<Vec2>() / max(manifold.count as f32, 1.0);
        Some(self.hit(part, target.transform.position + arm, touch.normal, distance))
    }

    fn candidates(&self, area: Aabb, filter: &QueryFilter) -> Vec<u32> {
        let mut parts = Vec::new();
        self.state.broad_phase.query(area, true, &mut parts);
        parts.retain(|&part| filter.admits(&self.state, &self.state.parts[part]));
        parts
    }

    /// The bodies that contain a point, or have it on their outline.
    pub fn query_point(&self, point: Vec2, filter: &QueryFilter) -> Result<Vec<BodyId>> {
        error::finite_vector(point, "point")?;
        Ok(self.overlapping(&[Piece::new(vec![Vec2::ZERO], 0.0)], point, f32::MIN_POSITIVE, filter))
    }

    /// The bodies that overlap a rectangle. Those that merely touch it do not.
    pub fn query_rect(&self, rect: Rect, filter: &QueryFilter) -> Result<Vec<BodyId>> {
        error::positive(rect.width, "width")?;
        error::positive(rect.height, "height")?;
        rect.validate()?;
        let far = Vec2::splat(self.state.tuning.max_coordinate);
        let [low, high] = [rect.aabb().min(), rect.aabb().max()].map(|corner| corner.max(-4.0 * far).min(4.0 * far));
        let corners = vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
        Ok(self.overlapping(&[Piece::new(corners, 0.0)], Vec2::ZERO, 0.0, filter))
    }

    /// The bodies that overlap a shape whose origin is at `pos`. Those that merely touch it do not.
    pub fn query_shape(&self, shape: &Shape, pos: Vec2, filter: &QueryFilter) -> Result<Vec<BodyId>> {
        self.state.tuning.check_point(pos, "pos")?;
        Ok(self.overlapping(&Figure::new(shape, 1.0, self.state.tuning.lengths())?.pieces, pos, 0.0, filter))
    }

    /// The bodies that are less than `gap` from any piece, in order of index.
    fn overlapping(&self, pieces: &[Piece], pos: Vec2, gap: f32, filter: &QueryFilter) -> Vec<BodyId> {
        let mut slots = Vec::new();
        for piece in pieces {
            let probe = Placed { convex: piece.convex(), transform: Transform::at(pos) };
            let parts = self.candidates(probe.aabb(), filter).into_iter();
            let inside = parts.filter(|&part| match self.state.parts[part] {
                Part { is_inside: true, body, .. } => self.state.is_inside(body, probe.any_point()),
                _ => collide(&self.state.placed(part), &probe, 0.0, 0.0).gap < gap,
            });
            slots.extend(inside.map(|part| self.state.parts[part].body));
        }
        self.ids(slots)
    }

    /// The ids of these bodies, once each and in order of index.
    pub(super) fn ids(&self, slots: Vec<u32>) -> Vec<BodyId> {
        // Sorting the same type of key everywhere keeps one copy of the sort in the WebAssembly.
        let mut keys: Vec<[u32; 5]> =
            slots.into_iter().map(|slot| [self.state.bodies.owner(slot), 0, 0, 0, 0]).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| self.state.bodies.id(key[0])).collect()
    }
}
