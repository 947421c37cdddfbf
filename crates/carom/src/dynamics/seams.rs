//! Makes flush parts act as one surface.
//!
//! A box that slides over tiles meets the side of the next tile, and a ball meets its corner. Such a contact is
//! known by two marks: its points lie on a neighbouring part, and that neighbour sticks out past the contact's
//! plane. It is judged afresh against the parts that are there, so an edit leaves nothing to rebuild, and the one
//! rule serves static bodies, polylines and the pieces of a concave body.

use super::{Contact, Flags, State};
use crate::geometry::{Kind, Manifold, Placed, collide, collide_with_face};
use crate::math::{Aabb, Transform, Vec2};

impl State {
    pub(super) fn smooth_seams(
        &self,
        contact: &Contact,
        manifold: &mut Manifold,
        margin: f32,
        pose: &dyn Fn(u32) -> Transform,
    ) {
        for side in 0..2 {
            let tile = &self.parts[contact.parts[side]];
            if tile.tiled && tile.kind != Kind::HalfPlane && manifold.count > 0 {
                let seen = |manifold: Manifold| if side == 0 { manifold } else { manifold.flipped() };
                if let Some(mended) =
                    self.mend([contact.parts[side], contact.parts[1 - side]], &seen(*manifold), margin, pose)
                {
                    *manifold = seen(mended);
                }
            }
        }
    }

    /// The manifold that should stand in for a false one between a tile and a visitor, if it is false.
    fn mend(
        &self,
        [tile, visitor]: [u32; 2],
        manifold: &Manifold,
        margin: f32,
        pose: &dyn Fn(u32) -> Transform,
    ) -> Option<Manifold> {
        // Steps and cracks under 2.5 mm count as flush.
        let flush = 0.5 * self.tuning.slop;
        let place = |part: u32| Placed { convex: self.parts.convex(part), transform: pose(self.parts[part].body) };
        let owner = self.parts[tile].body;
        let is_dynamic = |body: u32| self.bodies.frames[body as usize].is_dynamic();
        let (mut nearest, least) = (*manifold, manifold.least_separation());
        nearest.retain(|point| point.separation <= least + flush);
        let points =
            [0, nearest.count.wrapping_sub(1)].map(|index| pose(owner).position + nearest.points[index & 1].arms[0]);
        let span = Aabb::new(points[0].min(points[1]), points[0].max(points[1]));

        for (other, side) in self.contacts.of(if is_dynamic(owner) { owner } else { self.parts[visitor].body }) {
            let side = if is_dynamic(owner) { side } else { 1 - side };
            let neighbour = other.parts[side];
            let related = other.flags.has(Flags::TILED)
                && other.parts[1 - side] == visitor
                && neighbour != tile
                && !other.flags.has(Flags::SENSOR);
            if !related
                || is_dynamic(other.bodies[side]) != is_dynamic(owner)
                || !self.broad_phase.aabb(neighbour).contains(span)
                || self.parts[neighbour].kind == Kind::HalfPlane
            {
                continue;
            }
            let neighbour = place(neighbour);
            if neighbour.reach_past(points[0], manifold.normal) <= self.tuning.feature_tolerance
                || points.iter().any(|&point| neighbour.distance_to(point) > flush)
            {
                continue;
            }

            let (tile, visitor) = (place(tile), place(visitor));
            let true_meeting = collide(&neighbour, &visitor, f32::MAX, self.tuning.feature_tolerance);
            let as_stored = if side == 0 { true_meeting } else { true_meeting.flipped() };
            if other.flags.has(Flags::ONE_WAY) && !self.is_solid(other, &as_stored) {
                continue;
            }
            let normal = true_meeting.normal;
            // On a flat or convex surface the neighbour's plane shields the whole tile.
            if tile.reach_past(points[0], normal) <= neighbour.reach_past(points[0], normal) + flush {
                return Some(Manifold::apart(manifold.normal, manifold.gap));
            }
            // In a hollow the tile does rise into the way, and its exposed face is what the visitor meets.
            let face = exposed_face(&tile, &points, visitor.transform.apply(visitor.convex.center), normal, flush)?;
            let is_new = tile.transform.rotation.rotate(tile.convex.normal(face)).dot(manifold.normal) < 0.999_99;
            return is_new.then(|| collide_with_face(&tile, face, &visitor, margin));
        }
        None
    }
}

/// Of the faces that pass through one of the points and look toward `center`, the one most like `normal`.
fn exposed_face(tile: &Placed, points: &[Vec2; 2], center: Vec2, normal: Vec2, flush: f32) -> Option<usize> {
    let convex = &tile.convex;
    let height =
        |face, point| convex.normal(face).dot(tile.transform.localize(point) - convex.vertex(face)) - convex.radius;
    let likeness = |face| tile.transform.rotation.rotate(convex.normal(face)).dot(normal);
    (0..convex.count)
        .filter(|&face| height(face, center) > 0.0 && points.iter().any(|&point| height(face, point).abs() <= flush))
        .reduce(|best, face| if likeness(face) > likeness(best) { face } else { best })
}
