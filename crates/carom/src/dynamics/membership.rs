//! How bodies join the world, change and leave it.

use super::{Blueprint, BodyType, Contact, Flags, Material, Part, Pose, Record, State};
use crate::geometry::Piece;
use crate::math::{F4, Leeway, NONE, Row, Vec2, max, min, rotation, wrap_angle};

impl State {
    /// Gives a body new shapes and a new record, in place of any that it had.
    pub fn install(&mut self, slot: u32, Blueprint { figures, record }: Blueprint) {
        let stands =
            |(contact, _): (&Contact, _)| contact.flags.has(Flags::LANDED) && contact.flags.has(Flags::TOUCHING);
        let dynamic = record.body_type == BodyType::Dynamic;
        self.bodies.motions[slot as usize].has_landed |= dynamic && self.contacts.of(slot).any(stands);
        self.uninstall(slot);

        let pivot = if dynamic { record.centroid } else { Vec2::ZERO };
        let tiled = !dynamic || figures.iter().map(|figure| figure.pieces.len()).sum::<usize>() > 1;
        for (index, (figure, shape)) in figures.into_iter().zip(record.shapes.iter()).enumerate().rev() {
            let material = Material::new(&shape.options.or(&record.options));
            let is_fragment = figure.pieces.len() > 1 && figure.moments.area > 0.0;
            for mut piece in figure.pieces.into_iter().rev() {
                piece.recenter(pivot);
                let part = self.add_part(slot, &piece, index as u32, material);
                (part.tiled, part.is_fragment, part.up) = (tiled, is_fragment, -rotation(shape.angle).perp());
                part.has_kin = record.kin.is_some();
            }
        }
        let bodies = &mut self.bodies;
        (bodies.records[slot as usize], bodies.motions[slot as usize].pivot) = (record, pivot);
        bodies.put(slot, bodies.poses[slot as usize]);
        bodies.derive(slot, &self.tuning);
        self.reweigh(slot);
        self.enter(slot);
    }

    /// Gives a new soft body, or a segment of one, its parts. The first piece sets how thick it counts as.
    pub fn furnish(&mut self, slot: u32, pieces: &[Piece]) {
        self.uninstall(slot);
        let record = &self.bodies.records[slot as usize];
        let (material, is_inside, has_kin) =
            (Material::new(&record.options), record.soft.is_some(), record.kin.is_some());
        for piece in pieces {
            let part = self.add_part(slot, piece, 0, material);
            (part.is_inside, part.has_kin, part.inner_radius) = (is_inside, has_kin, pieces[0].radius);
        }
        self.bodies.motions[slot as usize].inner_radius = pieces[0].radius;
        self.bodies.derive(slot, &self.tuning);
        self.reweigh(slot);
        self.enter(slot);
    }

    /// Call when a body's mass, type or presence has changed.
    fn reweigh(&mut self, slot: u32) {
        let (record, motion) = (&self.bodies.records[slot as usize], &mut self.bodies.motions[slot as usize]);
        (motion.backing, motion.driven) =
            (if record.body_type == BodyType::Dynamic { record.mass() } else { 0.0 }, false);
        self.assemblies.stale |= self.joints.count(slot) > 0;
    }

    /// Gives a body new settings that leave its parts and its filtering as they are.
    pub fn adjust(&mut self, slot: u32, mut record: Record) {
        for segment in self.segments(slot) {
            let Record { gyration, kin, serial, .. } = self.bodies.records[segment.slot as usize];
            self.adjust(segment.slot, Record { gyration, kin, serial, ..record.for_segment(segment.share) });
        }
        let (bodies, index) = (&mut self.bodies, slot as usize);
        let mut next = bodies.motions[index].first_part;
        while next != NONE {
            let part = &mut self.parts[next];
            let own = record.shapes.get(part.shape as usize).map(|shape| shape.options).unwrap_or_default();
            (part.material, next) = (Material::new(&own.or(&record.options)), part.next);
        }
        if record.fixed_rotation {
            if let Some(journey) = &mut record.journey {
                journey.target.angle = bodies.frames[index].angle;
            }
            for row in [&mut bodies.velocities[index], &mut bodies.motions[index].applied] {
                *row = F4::row(row.linear(), 0.0);
            }
        }
        let inertia = |record: &Record| (record.mass(), record.fixed_rotation);
        let reweighed = inertia(&record) != inertia(&bodies.records[index]);
        bodies.records[index] = record;
        bodies.derive(slot, &self.tuning);
        if reweighed {
            self.reweigh(slot);
            self.unload(slot);
        }
        self.remix(slot);
        self.disturb(slot);
        self.wake(slot);
    }

    /// Forgets the impulses on a body, which were for another mass.
    fn unload(&mut self, slot: u32) {
        let (mut contacts, mut joints) = (self.contacts.edges(slot), self.joints.edges(slot));
        while let Some((id, _)) = contacts.next(&self.contacts) {
            self.contacts[id].patch.unload();
        }
        while let Some((id, _)) = joints.next(&self.joints) {
            let setup = &mut self.joints[id].setup;
            (setup.held_impulses, setup.limit_impulse, setup.motor_impulse, setup.spring_impulse) = Default::default();
        }
    }

    /// Takes a body and its segments out of the simulation, or puts them back.
    pub fn set_enabled(&mut self, slot: u32, enabled: bool) {
        if self.bodies.records[slot as usize].enabled == enabled {
            return self.wake(slot);
        }
        let members: Vec<u32> = self.members(slot).collect();
        for &member in &members {
            self.bodies.records[member as usize].enabled = enabled;
            self.assemblies.stale |= self.joints.count(member) > 0;
        }
        members.into_iter().for_each(|member| if enabled { self.enter(member) } else { self.leave(member) });
    }

    /// Removes a body with its segments and joints.
    pub fn remove_body(&mut self, slot: u32) {
        let members: Vec<u32> = self.members(slot).collect();
        self.set_enabled(slot, false);
        members.iter().for_each(|&member| self.uninstall(member));
        members.iter().for_each(|&member| self.remove_joints_of(member));
        if let Some(index) = self.bodies.records[slot as usize].soft {
            self.softs.swap_remove(index as usize);
            if let Some(moved) = self.softs.get(index as usize) {
                self.bodies.records[moved.body as usize].soft = Some(index);
            }
        }
        self.remove_character(slot);
        self.grids.retain(|grid| grid.body != slot);
        members.into_iter().rev().for_each(|member| self.bodies.release(member));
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
        for (index, _) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
            self.broad_phase.insert(index, self.first_box(index, fixed), fixed);
            if !fixed && !record.can_be_pushed() {
                self.broad_phase.make_wall(index);
            }
        }
        self.refresh_grid(slot);
        if let Some(character) = self.character_mut(slot) {
            character.is_placed = true;
        }
        self.bodies.placed.insert(slot);
        self.bodies.motions[slot as usize].leeway = Leeway::NONE;
        self.wake(slot);
    }

    /// Ends a body's contacts and takes it out of the broad phase and the step.
    pub fn leave(&mut self, slot: u32) {
        self.disturb(slot);
        self.drop_contacts_of(slot);
        for (index, _) in self.parts.chain(self.bodies.motions[slot as usize].first_part) {
            if self.broad_phase.contains(index) {
                self.broad_phase.remove(index);
            }
        }
        self.bodies.awake.remove(slot);
    }

    /// Puts a body somewhere else without travelling there.
    pub fn teleport(&mut self, slot: u32, pose: Pose) {
        for segment in self.segments(slot) {
            let (from, own) = (self.bodies.pose(slot), self.bodies.pose(segment.slot));
            let turn = pose.angle - from.angle;
            let place = pose.position() + rotation(turn).rotate(own.position() - from.position());
            self.teleport(segment.slot, Pose { x: place.x, y: place.y, angle: wrap_angle(own.angle + turn) });
        }
        self.bodies.put(slot, pose);
        if let Some(character) = self.character_mut(slot) {
            character.put(pose.position());
        }
        self.bodies.moved.remove(slot);
        self.refit_edited(slot);
        self.refresh_grid(slot);
        self.disturb(slot);
        self.wake(slot);
    }
}
