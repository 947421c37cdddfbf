//! How bodies join and leave the broad phase, and how their boxes and pairs are kept up.

use super::{Blueprint, BodyType, Contact, Flags, MASS_RATIO, Material, Part, Pose, State};
use crate::geometry::{Kind, Piece};
use crate::math::{Aabb, F4, NONE, Row, Vec2, max, min, rotation};

/// A mover's box is stretched to last this many more steps at its present velocity.
const STEPS_AHEAD: f32 = 3.0;

impl State {
    /// Gives a body new shapes and a new record, in place of any that it had.
    pub fn install(&mut self, slot: u32, Blueprint { figures, record }: Blueprint) {
        self.uninstall(slot);
        let dynamic = record.body_type == BodyType::Dynamic;
        let pivot = if dynamic { record.centroid } else { Vec2::ZERO };
        let tiled = !dynamic || figures.iter().map(|figure| figure.pieces.len()).sum::<usize>() > 1;
        for (index, (figure, shape)) in figures.into_iter().zip(record.shapes.iter()).enumerate().rev() {
            let material = Material::new(&shape.options.or(&record.options));
            let is_fragment = figure.pieces.len() > 1 && figure.moments.area > 0.0;
            for mut piece in figure.pieces.into_iter().rev() {
                piece.recenter(pivot);
                let part = self.add_part(slot, &piece, index as u32, material);
                (part.tiled, part.is_fragment, part.up) = (tiled, is_fragment, -rotation(shape.angle).perp());
            }
        }
        let bodies = &mut self.bodies;
        (bodies.records[slot as usize], bodies.motions[slot as usize].pivot) = (record, pivot);
        bodies.put(slot, bodies.poses[slot as usize]);
        bodies.derive(slot, &self.tuning);
        self.enter(slot);
    }

    /// Puts a part at the head of a body's list.
    pub fn add_part(&mut self, slot: u32, piece: &Piece, shape: u32, material: Material) -> &mut Part {
        let index = self.parts.allocate(piece, slot, shape, material);
        let (frame, motion) = (&mut self.bodies.frames[slot as usize], &mut self.bodies.motions[slot as usize]);
        let (part, reach) = (&mut self.parts[index], piece.core_reach(Vec2::ZERO));
        part.next = core::mem::replace(&mut motion.first_part, index);
        frame.reach = max(frame.reach, reach);
        motion.extent = max(motion.extent, reach + piece.radius);
        motion.inner_radius = min(motion.inner_radius, part.inner_radius);
        part
    }

    /// Takes a body's parts away.
    pub fn uninstall(&mut self, slot: u32) {
        self.leave(slot);
        let motion = &mut self.bodies.motions[slot as usize];
        let mut next = core::mem::replace(&mut motion.first_part, NONE);
        (motion.extent, motion.inner_radius, self.bodies.frames[slot as usize].reach) = (0.0, f32::MAX, 0.0);
        while next != NONE {
            self.parts.release(next);
            next = self.parts[next].next;
        }
    }

    /// Files an enabled body's parts in the broad phase, and wakes it.
    pub fn enter(&mut self, slot: u32) {
        let record = &self.bodies.records[slot as usize];
        if !record.enabled {
            return;
        }
        let fixed = record.body_type == BodyType::Static;
        for (index, part) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
            let aabb = if fixed { self.fixed_box(index) } else { self.reserve(part, slot).roomy };
            self.broad_phase.insert(index, aabb, fixed);
        }
        self.bodies.placed.insert(slot);
        self.wake(slot);
    }

    /// Ends a body's contacts and takes it out of the broad phase and the step.
    pub fn leave(&mut self, slot: u32) {
        self.disturb(slot);
        let mut edges = self.contacts.edges(slot);
        while let Some((id, _)) = edges.next(&self.contacts) {
            self.drop_contact(id);
        }
        for (index, _) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
            if self.broad_phase.contains(index) {
                self.broad_phase.remove(index);
            }
        }
        self.bodies.awake.remove(slot);
    }

    /// Puts a body somewhere else without travelling there.
    pub fn teleport(&mut self, slot: u32, pose: Pose) {
        self.bodies.put(slot, pose);
        self.bodies.moved.remove(slot);
        self.refit_edited(slot);
        self.disturb(slot);
        self.wake(slot);
    }

    fn fixed_box(&self, index: u32) -> Aabb {
        let (part, placed) = (&self.parts[index], self.placed(index));
        let tight = if part.kind == Kind::HalfPlane {
            let (far, normal) = (Vec2::splat(2.0 * self.tuning.max_coordinate), placed.convex.normal(0));
            let edge = |end: Vec2, facing: Vec2| Vec2::select(normal.cmpeq(facing), part.center, end);
            Aabb::new(edge(-far, Vec2::NEG_ONE), edge(far, Vec2::ONE))
        } else {
            placed.aabb()
        };
        tight.grown(0.5 * self.tuning.margin)
    }

    #[inline(always)]
    fn reserve(&self, part: &Part, slot: u32) -> Reservation {
        let (frame, tuning) = (&self.bodies.frames[slot as usize], &self.tuning);
        let travel = self.bodies.velocities[slot as usize] * tuning.dt;
        let needed = self.swept_box(part, part.aabb(&frame.transform), travel);
        let size = part.core_radius + part.radius;
        let pad = min(10.0 * tuning.slop, 0.25 * size);
        let ahead = (travel.linear() * STEPS_AHEAD).max(Vec2::splat(-2.0 * size)).min(Vec2::splat(2.0 * size));
        let excess = 3.0 * pad + 2.0 * ahead.abs().max_element();
        Reservation { needed, roomy: needed.swept(ahead).grown(pad), excessive: needed.grown(excess) }
    }

    /// All that a part comes near as it moves by `travel` from the box `start`.
    #[inline(always)]
    pub fn swept_box(&self, part: &Part, start: Aabb, travel: F4) -> Aabb {
        let turn = min(travel.angular().abs() * self.bodies.frames[part.body as usize].reach, part.swing);
        start.swept(travel.linear()).grown(0.5 * self.tuning.margin + turn)
    }

    /// Makes a mover's boxes cover its next step, without being much too large.
    #[inline(always)]
    pub fn refit(&mut self, slot: u32) {
        for (index, part) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
            let (wanted, held) = (self.reserve(part, slot), self.broad_phase.aabb(index));
            if !(held.contains(wanted.needed) & wanted.excessive.contains(held)) {
                self.broad_phase.update(index, wanted.roomy);
            }
        }
    }

    /// Brings the boxes up to date after the user changed a body's pose or velocity.
    pub fn refit_edited(&mut self, slot: u32) {
        let record = &self.bodies.records[slot as usize];
        if record.enabled && record.body_type == BodyType::Static {
            for (index, _) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
                self.broad_phase.update(index, self.fixed_box(index));
            }
        } else if record.enabled {
            self.refit(slot);
        }
    }

    /// Makes a contact for each new pair of boxes that can interact. `pairs` is working space.
    pub fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        self.broad_phase.find_new_pairs(pairs);
        for mut parts in pairs.drain(..) {
            let [a, b] = parts.map(|part| &self.parts[part]);
            let dynamic = |part: &Part| self.bodies.frames[part.body as usize].is_dynamic();
            let interact = match (a.material.sensor, b.material.sensor) {
                (false, false) => dynamic(a) || dynamic(b),
                (first, second) => first != second,
            };
            if interact && a.body != b.body && a.material.accepts(&b.material) {
                // A sensor comes first. Otherwise the order suits `collide`, and makes terrain the reference.
                let rank = |part: &Part| (part.material.sensor, part.kind, !dynamic(part));
                if rank(a) < rank(b) {
                    parts.swap(0, 1);
                }
                let mut contact = Contact::between(parts.map(|part| self.parts[part].body), parts);
                self.mix(&mut contact);
                self.contacts.add(contact);
            }
        }
    }

    /// Works out a contact's coefficients from its two parts.
    #[inline(always)]
    pub fn mix(&self, contact: &mut Contact) {
        let [a, b] = contact.parts.map(|part| &self.parts[part]);
        let [frame_a, frame_b] = contact.bodies.map(|body| &self.bodies.frames[body as usize]);
        let (moves_a, moves_b) = (frame_a.is_dynamic(), frame_b.is_dynamic());
        let [first, second] = [&a.material, &b.material];
        contact.patch.friction = (first.friction * second.friction).sqrt();
        contact.patch.surface_speed = first.surface_speed + second.surface_speed;
        contact.restitution = first.restitution_with(second);

        let of_movers = |pick: fn(f32, f32) -> f32, a: f32, b: f32| match (moves_a, moves_b) {
            (true, true) => pick(a, b),
            (true, false) => a,
            (false, _) => b,
        };
        contact.rolling_arm =
            max(first.rolling_resistance, second.rolling_resistance) * of_movers(max, a.radius, b.radius);
        let thinner = of_movers(min, a.inner_radius, b.inner_radius);
        contact.depth = 0.5 * max(thinner, min(4.0 * self.tuning.slop, a.inner_radius + b.inner_radius));

        let [motion_a, motion_b] = contact.bodies.map(|body| &self.bodies.motions[body as usize]);
        let lightness = max(frame_a.inverse_mass, frame_b.inverse_mass);
        contact.flags.set(Flags::LOPSIDED, max(motion_a.backing, motion_b.backing) * lightness > MASS_RATIO);
        contact.flags.set(Flags::GUARDED, motion_a.bullet || motion_b.bullet || !(moves_a && moves_b));
        contact.flags.set(Flags::MUTUAL, moves_a && moves_b);
        contact.flags.set(Flags::BOUNCY, contact.restitution > 0.0);
        contact.flags.set(Flags::SENSOR, first.sensor);
        contact.flags.set(Flags::ONE_WAY, first.one_way || second.one_way);
        contact.flags.set(Flags::TILED, a.tiled || b.tiled);
        contact.flags.set(Flags::STALE, true);
    }

    pub fn drop_contact(&mut self, id: u32) {
        self.set_touching(id, false, 0.0);
        self.contacts.remove(id);
    }
}

/// Three boxes for a moving part, from the smallest up.
struct Reservation {
    /// What the next step will cover.
    needed: Aabb,
    /// What to file when the present box will not do.
    roomy: Aabb,
    /// A box that reaches past this makes too many idle pairs.
    excessive: Aabb,
}
