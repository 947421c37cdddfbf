//! The boxes that colliders are filed under in the broad phase.

use super::store::Collider;
use crate::body::BodyType;
use crate::geometry::{Kind, Path};
use crate::math::{Aabb, BoxMargin, F4, Row, Vec2, lanes, max, min};
use crate::state::{State, Tuning};

/// A moving body's box is stretched to last this many more steps at its present velocity.
const STEPS_AHEAD: f32 = 3.0;
/// But by no more than this many times its radius.
const SIZES_AHEAD: f32 = 2.0;

impl State {
    /// The box to file a collider under as its body enters.
    pub fn first_box(&self, index: u32, fixed: bool) -> Aabb {
        let collider = &self.colliders[index];
        if fixed { self.fixed_box(index) } else { self.reserve(collider, collider.body).roomy }
    }

    fn fixed_box(&self, index: u32) -> Aabb {
        let (collider, placed) = (&self.colliders[index], self.placed(index));
        let tight = if collider.kind == Kind::HalfPlane {
            let (far, normal) = (Vec2::splat(2.0 * self.tuning.max_coordinate), placed.convex.normal(0));
            let edge = |end: Vec2, facing: Vec2| Vec2::select(normal.cmpeq(facing), collider.center, end);
            Aabb::new(edge(-far, Vec2::NEG_ONE), edge(far, Vec2::ONE))
        } else {
            placed.aabb()
        };
        tight.grown(0.5 * self.tuning.margin)
    }

    #[inline(always)]
    fn reserve(&self, collider: &Collider, slot: u32) -> Reservation {
        let travel = self.bodies.velocities[slot as usize] * self.tuning.dt;
        let present = collider.aabb(&self.bodies.frames[slot as usize].transform);
        let needed = self.swept_box(collider, present, travel);
        let fat = Fattening::new(collider.core_radius + collider.radius, travel, &self.tuning);
        Reservation {
            present,
            needed,
            roomy: needed.swept(fat.ahead).grown(fat.pad),
            excessive: needed.grown(fat.most()),
        }
    }

    /// All that a collider comes near as it moves by `travel` from the box `start`.
    #[inline(always)]
    pub fn swept_box(&self, collider: &Collider, start: Aabb, travel: F4) -> Aabb {
        let turn = min(travel.angular().abs() * self.bodies.frames[collider.body as usize].reach, collider.swing);
        start.swept(travel.linear()).grown(0.5 * self.tuning.margin + turn)
    }

    /// Grows the boxes of a body that has moved by `offset` in the running step, if it would leave them in a further
    /// `travel`. They then hold a travel of `ahead` too. Returns whether any grew.
    pub fn cover(&mut self, body: u32, offset: F4, travel: F4, ahead: F4) -> bool {
        let frame = &self.bodies.frames[body as usize];
        let (pose, mut grew) = (Path::straight(frame.transform, offset, frame.reach).transform(1.0), false);
        for (index, collider) in self.colliders.chain(self.bodies.sims[body as usize].first_collider) {
            let (present, held) = (collider.aabb(&pose), self.broad_phase.aabb(index));
            let needed = self.swept_box(collider, present, travel);
            if !held.contains(needed) {
                self.broad_phase.update(index, held.union(needed).union(present.swept(ahead.linear())));
                grew = true;
            }
        }
        if grew {
            self.bodies.sims[body as usize].box_margin = BoxMargin::NONE;
        }
        grew
    }

    /// Makes a moving body's boxes cover its next step, without being much too large.
    #[inline(never)]
    pub fn refit(&mut self, slot: u32) {
        let mut box_margin = BoxMargin::ANY;
        for (index, collider) in self.colliders.chain(self.bodies.sims[slot as usize].first_collider) {
            let (wanted, mut held) = (self.reserve(collider, slot), self.broad_phase.aabb(index));
            if !(held.contains(wanted.needed) & wanted.excessive.contains(held)) {
                held = wanted.roomy;
                self.broad_phase.update(index, held);
            }
            box_margin = box_margin.least(held.box_margin(wanted.present.grown(0.5 * self.tuning.margin)));
        }
        self.bodies.sims[slot as usize].box_margin = box_margin;
    }

    /// Brings the boxes up to date after the user changed a body's pose or velocity.
    pub fn refit_edited(&mut self, slot: u32) {
        let settings = &self.bodies.settings[slot as usize];
        if settings.enabled && settings.body_type == BodyType::Static {
            for (index, _) in self.colliders.chain(self.bodies.sims[slot as usize].first_collider) {
                self.broad_phase.update(index, self.fixed_box(index));
            }
        } else if settings.enabled {
            self.refit(slot);
        }
    }
}

/// What a box is given beyond the needs of the next step.
pub(crate) struct Fattening {
    pad: f32,
    ahead: Vec2,
}

impl Fattening {
    /// For something of this radius that moves by `travel` in a step.
    #[inline(always)]
    pub fn new(size: f32, travel: F4, tuning: &Tuning) -> Self {
        let ahead = lanes::clamp_symmetric(travel * STEPS_AHEAD, F4::splat(SIZES_AHEAD * size)).linear();
        Self { pad: min(5.0 * tuning.slop, 0.125 * size), ahead }
    }

    /// A box that has more to spare on any side makes too many idle pairs.
    #[inline(always)]
    pub fn most(&self) -> f32 {
        3.0 * self.pad + 2.0 * max(self.ahead.x.abs(), self.ahead.y.abs())
    }
}

/// Boxes for a moving collider, from the smallest up.
struct Reservation {
    present: Aabb,
    /// What the next step will cover.
    needed: Aabb,
    /// What to file when the present box will not do.
    roomy: Aabb,
    /// A filed box that sticks out of this makes too many idle pairs.
    excessive: Aabb,
}
