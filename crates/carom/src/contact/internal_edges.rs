//! Makes flush colliders act as one surface.
//!
//! A box that slides over tiles meets the side of the next tile, and a ball meets its corner. Such a contact is on an
//! *internal edge*, and is known by two marks: its points lie on neighbouring colliders, and those stick out past its
//! plane. It is judged afresh against the colliders that are there, so an edit leaves nothing to rebuild, and the one
//! rule serves polylines, tiles, separate bodies and the pieces of a concave body.
//!
//! Such a contact is turned to its collider's exposed face, or hidden behind a neighbour's plane. Only a neighbour that
//! is strictly nearer to the visitor may hide it. That order has no circles, so the nearest collider always keeps its
//! contact, whatever the tolerances are.

use super::store::{Contact, Traits};
use crate::geometry::{Kind, Manifold, Placed, collide, collide_with_edge};
use crate::math::{Aabb, Transform, Vec2, max, min};
use crate::scene::Scene;

/// Faces that differ by less than this many radians are one plane.
const FLAT: f32 = 2e-4;

/// A collider that may lie flush with others, and the collider that meets it.
struct Meeting<'a> {
    ids: [u32; 2],
    ground: Placed<'a>,
    visitor: Placed<'a>,
    /// From the ground to the visitor.
    manifold: Manifold,
    /// The gap before any mending.
    gap: f32,
    /// Where the ground's body is in the world. All else is measured from there.
    origin: Vec2,
    /// The ends of where they are nearest, on the ground.
    points: [Vec2; 2],
    /// Steps and cracks under this size, 2.5 mm, count as flush.
    flush: f32,
    /// What rounding does to a position here.
    noise: f32,
}

impl Meeting<'_> {
    /// The order in which colliders may hide each other. Rounding cannot make each of two the nearer.
    fn is_nearer(&self, theirs: &Manifold) -> bool {
        theirs.gap < self.gap - self.noise - 1e-3 * self.flush
    }

    /// How far the ground rises past the plane that a neighbour has for the visitor.
    fn rise(&self, neighbour: &Placed, theirs: &Manifold) -> f32 {
        self.ground.reach_past(self.points[0], theirs.normal) - neighbour.reach_past(self.points[0], theirs.normal)
    }

    /// Of the faces that pass through one of the points or up to `sunk` above it, look toward the visitor and have
    /// nothing lying on them, the one most like `normal`. `is_covered` takes a point just off a face, and the face's
    /// normal.
    fn exposed_face(&self, is_covered: &dyn Fn(Vec2, Vec2) -> bool, normal: Vec2, sunk: f32) -> Option<usize> {
        let (Placed { convex, transform }, center) = (&self.ground, self.visitor.centroid());
        let outward = |face| transform.rotation.rotate(convex.normal(face));
        let height =
            |face, point| convex.normal(face).dot(transform.localize(point) - convex.vertex(face)) - convex.radius;
        let is_exposed_at = |face, point: Vec2| {
            let middle = transform.apply((convex.vertex(face) + convex.vertex(convex.next(face))) * 0.5);
            let inward = outward(face).perp() * outward(face).perp_dot(middle - point);
            let probe =
                point + inward.clamp_length_max(4.0 * self.flush) + outward(face) * (self.flush - height(face, point));
            (-self.flush - sunk..=self.flush).contains(&height(face, point)) && !is_covered(probe, outward(face))
        };
        (0..convex.count)
            .filter(|&face| height(face, center) > 0.0 && self.points.iter().any(|&point| is_exposed_at(face, point)))
            .reduce(|best, face| if outward(face).dot(normal) > outward(best).dot(normal) { face } else { best })
    }
}

/// The manifold of a collider that is hidden behind a neighbour's plane, which it passes by `rise`.
fn hidden(theirs: &Manifold, rise: f32) -> (Manifold, f32) {
    (Manifold::apart(theirs.normal, theirs.gap - max(rise, 0.0)), 0.0)
}

impl Scene<'_> {
    /// If the manifold was on an internal edge, returns the curvature of the hollow there, or zero if it is none.
    pub fn smooth_internal_edges(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        margin: f32,
        is_slow: bool,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Option<f32> {
        let (mut internal, gap) = (None, manifold.gap);
        // Terrain goes last, so that what a concave body makes of the manifold cannot trip it on an edge there.
        let last = 1 - self.bodies.dynamic_side(contact.bodies);
        for side in [1 - last, last] {
            let (ids, collider) =
                ([contact.colliders[side], contact.colliders[1 - side]], &self.colliders[contact.colliders[side]]);
            if !collider.tiled
                || collider.kind == Kind::HalfPlane
                || manifold.count == 0
                || self.fellows(ids).next().is_none()
            {
                continue;
            }
            // The ground's origin is the origin here, so that nothing is lost far from the world's.
            let Transform { position: origin, rotation } = pose(collider.body);
            let pose = &|body: u32| {
                let pose = if body == collider.body { Transform { position: origin, rotation } } else { pose(body) };
                Transform { position: pose.position - origin, ..pose }
            };
            let seen = |manifold: Manifold| if side == 0 { manifold } else { manifold.flipped() };
            let (ground, own) = (self.place(ids[0], pose), seen(*manifold));
            let points = self.nearest_points(&ground, &own, self.colliders[ids[1]].kind);
            let [noise, coarseness] = [points[0], origin].map(|point| 2e-7 * max(point.x.abs(), point.y.abs()));
            let (visitor, flush) = (self.place(ids[1], pose), 0.5 * self.tuning.slop + noise + coarseness);
            let meeting = Meeting { ids, ground, visitor, manifold: own, gap, origin, points, flush, noise };
            if let Some((mended, curvature)) = self.mend(&meeting, margin, is_slow, pose) {
                (*manifold, internal) = (seen(mended), Some(curvature));
            }
        }
        internal
    }

    pub fn place(&self, collider: u32, pose: &dyn Fn(u32) -> Transform) -> Placed<'_> {
        Placed { convex: self.colliders.convex(collider), transform: pose(self.colliders[collider].body) }
    }

    /// The ends of where the ground is nearest to a visitor of this kind.
    fn nearest_points(&self, ground: &Placed, manifold: &Manifold, visitor: Kind) -> [Vec2; 2] {
        let [first, second] = [manifold.points[0], manifold.points[(manifold.count - 1) & 1]];
        let (rise, flush) = (second.separation - first.separation, 0.5 * self.tuning.slop);
        let ends = [if rise < -flush { second } else { first }, if rise > flush { first } else { second }];
        // A face of the visitor meets a corner, though clipping may have put the points along an edge that leads from
        // it.
        if visitor == Kind::Hull && !ground.has_face(manifold.normal, FLAT) {
            let corner = ground.support(manifold.normal);
            if [first, second]
                .iter()
                .any(|point| (corner - point.arms[0]).perp_dot(manifold.normal).abs() < 2.0 * flush)
            {
                return [corner; 2];
            }
        }
        ends.map(|end| end.arms[0])
    }

    /// Those of the `fellows` whose boxes hold one of the points.
    #[inline(always)]
    fn neighbours(&self, ids: [u32; 2], points: [Vec2; 2]) -> impl Iterator<Item = (&Contact, usize)> {
        let spots = [Aabb::new(points[0], points[0]), Aabb::new(points[1], points[1])];
        self.fellows(ids).filter(move |&(other, side)| {
            spots.iter().any(|&spot| self.broad_phase.aabb(other.colliders[side]).contains(spot))
                && !(other.is_sensor() || other.is_exiting())
                && self.colliders[other.colliders[side]].kind != Kind::HalfPlane
        })
    }

    /// The visitor's other contacts with colliders of the same surface, each with the side that such a collider is on.
    #[inline(always)]
    fn fellows(&self, [ground, visitor]: [u32; 2]) -> impl Iterator<Item = (&Contact, usize)> {
        let is_dynamic = |body: u32| self.bodies.frames[body as usize].is_dynamic();
        let moves = is_dynamic(self.colliders[ground].body);
        // A moving surface is one body, so either body's contacts will do.
        let bodies = [ground, visitor].map(|collider| self.colliders[collider].body);
        let end = usize::from(!moves || self.contacts.count(bodies[1]) < self.contacts.count(bodies[0]));
        self.contacts.of(bodies[end]).map(move |(other, side)| (other, side ^ end)).filter(move |&(other, side)| {
            other.colliders[1 - side] == visitor
                && other.colliders[side] != ground
                && if moves { other.bodies[side] == bodies[0] } else { !is_dynamic(other.bodies[side]) }
        })
    }

    /// The manifold that should stand in for this one, if it is on an internal edge, and the curvature there.
    #[inline(never)]
    fn mend(
        &self,
        meeting: &Meeting,
        margin: f32,
        is_slow: bool,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Option<(Manifold, f32)> {
        let &Meeting { ground, visitor, manifold, points, flush, noise, .. } = meeting;
        let tolerance = |collider: u32| {
            noise + min(self.tuning.feature_tolerance, 2.0 * FLAT * self.colliders[collider].core_radius)
        };
        // A row of one-way colliders is one surface, but one that lets the visitor through hides no solid collider.
        let is_row = self.colliders[meeting.ids[0]].material.one_way;
        let (mut buried, mut nearest) = ([false; 2], None::<(u32, Manifold, f32)>);
        for (other, side) in self.neighbours(meeting.ids, points.map(|point| meeting.origin + point)) {
            let (id, neighbour) = (other.colliders[side], self.place(other.colliders[side], pose));
            if neighbour.reach_past(points[0], manifold.normal) <= tolerance(id) {
                continue;
            }
            let first = neighbour.distance_to(points[0]) <= flush;
            let second = if points[0] == points[1] { first } else { neighbour.distance_to(points[1]) <= flush };
            if !(first || second) {
                continue;
            }
            let [a, b] = if side == 0 { [&neighbour, &visitor] } else { [&visitor, &neighbour] };
            let as_stored = collide(a, b, f32::MAX, self.tuning.feature_tolerance);
            let theirs = if side == 0 { as_stored } else { as_stored.flipped() };
            if other.traits.intersects(Traits::ONE_WAY) && !is_row && !self.is_solid(other, &as_stored) {
                continue;
            }
            buried = [buried[0] | first, buried[1] | second];
            let rise = meeting.rise(&neighbour, &theirs);
            // On a flat or convex surface the neighbour's face shields the whole collider from a ball.
            let is_shielded = visitor.convex.kind == Kind::Circle
                && rise <= tolerance(meeting.ids[0])
                && neighbour.has_face(theirs.normal, FLAT);
            if buried == [true; 2] && is_shielded && meeting.is_nearer(&theirs) {
                return Some(hidden(&theirs, rise));
            }
            if nearest.is_none_or(|(best, known, _)| (theirs.gap, id) < (known.gap, best)) {
                nearest = Some((id, theirs, rise));
            }
        }
        let (id, theirs, rise) = nearest.filter(|_| buried == [true; 2])?;
        let is_covered = |probe: Vec2, outward: Vec2| {
            let is_row = is_row && !self.colliders[meeting.ids[0]].is_solid_toward(outward, self.bodies);
            let mut near =
                self.neighbours(meeting.ids, [meeting.origin + probe; 2]).map(|(other, side)| other.colliders[side]);
            near.any(|collider| {
                (is_row || !self.colliders[collider].material.one_way)
                    && self.place(collider, pose).distance_to(probe) < 0.0
            })
        };
        let is_nearer = meeting.is_nearer(&theirs);

        if let Some(face) = meeting.exposed_face(&is_covered, theirs.normal, max(-theirs.gap, 0.0) + manifold.gap.abs())
        {
            let normal = ground.transform.rotation.rotate(ground.convex.normal(face));
            if normal.dot(manifold.normal) > 0.0 && normal.perp_dot(manifold.normal).abs() < FLAT {
                return None;
            }
            let dip = self.place(id, pose).reach_past(points[0], normal) - ground.reach_past(points[0], normal);
            // A round visitor is nearest to the face's plane a little way off from where it is nearest to the collider.
            let nearest = flush + manifold.gap.abs() + visitor.convex.radius * normal.perp_dot(manifold.normal).abs();
            let (overhang, clips) = if dip > tolerance(id) {
                // In a hollow the face rises into the way, and its plane runs on under the neighbour.
                (nearest + margin, true)
            } else if is_nearer {
                // A long body lies on many colliders, and needs those under its corners. Those between matter as it
                // rocks on a crest, but their faces would trip it as it slides.
                (tolerance(id), is_slow)
            } else {
                (nearest, true)
            };
            // A concave body's face can meet only a corner of what it touches, which may go on far beyond it.
            let is_terrain = !self.bodies.frames[self.colliders[meeting.ids[0]].body as usize].is_dynamic();
            let turned = collide_with_edge(&ground, face, overhang, clips && is_terrain, &visitor, margin);
            // Over a crest the plane runs on through the air, and an overlap with that is false.
            let is_true =
                (manifold.gap < 0.0 && is_terrain) || turned.gap >= min(min(manifold.gap, theirs.gap), 0.0) - flush;
            if is_true && turned.count > 0 {
                let [start, end] = [face, ground.convex.next(face)].map(|vertex| ground.convex.vertex(vertex));
                return Some((turned, max(dip, 0.0) / start.distance_squared(end)));
            }
            if is_nearer {
                return Some((
                    Manifold::apart(
                        normal,
                        -ground.reach_past(points[0], normal) - visitor.reach_past(points[0], -normal),
                    ),
                    0.0,
                ));
            }
        }
        if is_nearer {
            // A collider that is well behind the neighbour is out of reach, whichever way that pushes.
            return (rise <= flush || theirs.gap < meeting.gap - 4.0 * flush).then(|| hidden(&theirs, rise));
        }
        // It may not be hidden, but it can bear the visitor on the neighbour's plane.
        let mut shared = theirs;
        shared.retain(|point| point.separation <= margin);
        shared.points.iter_mut().for_each(|point| point.arms[0] += self.place(id, pose).transform.position);
        (rise <= flush && shared.count > 0).then_some((shared, 0.0))
    }
}
