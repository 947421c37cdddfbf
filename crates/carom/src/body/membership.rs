//! How bodies join the world, change and leave it.

use super::blueprint::Blueprint;
use super::def::{BodyType, Pose};
use super::settings::BodySettings;
use super::store::Load;
use crate::collider::{Collider, Material};
use crate::contact::{Contact, Flags};
use crate::geometry::OwnedConvex;
use crate::math::{BoxMargin, F4, NONE, Row, Vec2, max, min, rotation, wrap_angle};
use crate::state::State;

impl State {
    /// Gives a body new shapes and settings, in place of any that it had.
    pub fn install(&mut self, slot: u32, Blueprint { decompositions, settings }: Blueprint) {
        let stands = |(contact, _): (&Contact, _)| contact.flags.contains(Flags::LANDED | Flags::TOUCHING);
        let dynamic = settings.body_type == BodyType::Dynamic;
        self.bodies.sims[slot as usize].has_landed |= dynamic && self.contacts.of(slot).any(stands);
        self.uninstall(slot);

        let center = if dynamic { settings.centroid } else { Vec2::ZERO };
        let tiled =
            !dynamic || decompositions.iter().map(|decomposition| decomposition.pieces.len()).sum::<usize>() > 1;
        for (index, (decomposition, shape)) in decompositions.into_iter().zip(settings.shapes.iter()).enumerate().rev()
        {
            let material = Material::new(&shape.options.or(&settings.options));
            let is_fragment = decomposition.pieces.len() > 1 && decomposition.moments.area > 0.0;
            for mut piece in decomposition.pieces.into_iter().rev() {
                piece.recenter(center);
                let collider = self.add_collider(slot, &piece, index as u32, material);
                (collider.tiled, collider.is_fragment, collider.up) =
                    (tiled, is_fragment, -rotation(shape.angle).perp());
                collider.has_collision_group = settings.collision_group.is_some();
            }
        }
        let bodies = &mut self.bodies;
        (bodies.settings[slot as usize], bodies.sims[slot as usize].local_center) = (settings, center);
        bodies.put(slot, bodies.poses[slot as usize]);
        bodies.derive(slot, &self.tuning);
        self.reweigh(slot);
        self.enter(slot);
    }

    /// Gives a new soft body, or a segment of one, its colliders. The first piece sets how thick it counts as.
    pub fn furnish(&mut self, slot: u32, pieces: &[OwnedConvex]) {
        self.uninstall(slot);
        let settings = &self.bodies.settings[slot as usize];
        let (material, is_inside, has_collision_group) =
            (Material::new(&settings.options), settings.soft.is_some(), settings.collision_group.is_some());
        for piece in pieces {
            let collider = self.add_collider(slot, piece, 0, material);
            (collider.is_inside, collider.has_collision_group, collider.inner_radius) =
                (is_inside, has_collision_group, pieces[0].radius);
        }
        self.bodies.sims[slot as usize].inner_radius = pieces[0].radius;
        self.bodies.derive(slot, &self.tuning);
        self.reweigh(slot);
        self.enter(slot);
    }

    /// Call when a body's mass, type or presence has changed.
    fn reweigh(&mut self, slot: u32) {
        let (settings, sim) = (&self.bodies.settings[slot as usize], &mut self.bodies.sims[slot as usize]);
        (sim.backing, sim.driven) =
            (if settings.body_type == BodyType::Dynamic { settings.mass() } else { 0.0 }, false);
        self.bodies.loads[slot as usize] = Load::NONE;
        self.bodies.forget_demand(slot);
        self.invalidate_joints(slot);
    }

    /// Gives a body new settings that leave its colliders and its filtering as they are.
    pub fn adjust(&mut self, slot: u32, mut settings: BodySettings) {
        for segment in self.segments(slot) {
            let BodySettings { gyration, collision_group, serial, .. } = self.bodies.settings[segment.slot as usize];
            self.adjust(
                segment.slot,
                BodySettings { gyration, collision_group, serial, ..settings.for_segment(segment.share) },
            );
        }
        let (bodies, index) = (&mut self.bodies, slot as usize);
        let mut next = bodies.sims[index].first_collider;
        while next != NONE {
            let collider = &mut self.colliders[next];
            let own = settings.shapes.get(collider.shape as usize).map(|shape| shape.options).unwrap_or_default();
            (collider.material, next) = (Material::new(&own.or(&settings.options)), collider.next);
        }
        if settings.fixed_rotation {
            if let Some(target) = &mut settings.kinematic_target {
                target.pose.angle = bodies.frames[index].angle;
            }
            for row in [&mut bodies.velocities[index], &mut bodies.sims[index].applied] {
                *row = F4::row(row.linear(), 0.0);
            }
        }
        let inertia = |settings: &BodySettings| (settings.mass(), settings.fixed_rotation);
        let reweighed = inertia(&settings) != inertia(&bodies.settings[index]);
        bodies.settings[index] = settings;
        bodies.derive(slot, &self.tuning);
        if reweighed {
            self.reweigh(slot);
            self.unload(slot);
        }
        self.remix(slot);
        self.invalidate_contacts(slot);
        self.wake(slot);
    }

    /// Forgets the impulses on a body, which were for another mass.
    fn unload(&mut self, slot: u32) {
        let (mut contacts, mut joints) = (self.contacts.edges(slot), self.joints.edges(slot));
        while let Some((id, _)) = contacts.next(&self.contacts) {
            self.contacts[id].constraint.unload();
        }
        while let Some((id, _)) = joints.next(&self.joints) {
            let setup = &mut self.joints[id].setup;
            (setup.held_impulses, setup.limit_impulse, setup.motor_impulse, setup.spring_impulse) = Default::default();
        }
    }

    /// Takes a body and its segments out of the simulation, or puts them back.
    pub fn set_enabled(&mut self, slot: u32, enabled: bool) {
        if self.bodies.settings[slot as usize].enabled == enabled {
            return self.wake(slot);
        }
        let members: Vec<u32> = self.members(slot).collect();
        for &member in &members {
            self.bodies.settings[member as usize].enabled = enabled;
            self.invalidate_joints(member);
        }
        members.into_iter().for_each(|member| if enabled { self.enter(member) } else { self.leave(member) });
    }

    /// Removes a body with its segments and joints.
    pub fn remove_body(&mut self, slot: u32) {
        let members: Vec<u32> = self.members(slot).collect();
        self.set_enabled(slot, false);
        members.iter().for_each(|&member| self.uninstall(member));
        members.iter().for_each(|&member| self.remove_joints_of(member));
        if let Some(index) = self.bodies.settings[slot as usize].soft {
            self.softs.swap_remove(index as usize);
            if let Some(moved) = self.softs.get(index as usize) {
                self.bodies.settings[moved.body as usize].soft = Some(index);
            }
        }
        self.remove_character(slot);
        self.grids.retain(|grid| grid.body != slot);
        members.into_iter().rev().for_each(|member| self.bodies.release(member));
    }

    /// Puts a collider at the head of a body's list.
    pub fn add_collider(&mut self, slot: u32, piece: &OwnedConvex, shape: u32, material: Material) -> &mut Collider {
        let index = self.colliders.allocate(piece, slot, shape, material);
        let (frame, sim) = (&mut self.bodies.frames[slot as usize], &mut self.bodies.sims[slot as usize]);
        let (collider, reach) = (&mut self.colliders[index], piece.core_reach(Vec2::ZERO));
        collider.next = core::mem::replace(&mut sim.first_collider, index);
        frame.reach = max(frame.reach, reach);
        sim.extent = max(sim.extent, reach + piece.radius);
        sim.inner_radius = min(sim.inner_radius, collider.inner_radius);
        collider
    }

    /// Takes a body's colliders away.
    pub fn uninstall(&mut self, slot: u32) {
        self.leave(slot);
        let sim = &mut self.bodies.sims[slot as usize];
        let mut next = core::mem::replace(&mut sim.first_collider, NONE);
        (sim.extent, sim.inner_radius, self.bodies.frames[slot as usize].reach) = (0.0, f32::MAX, 0.0);
        while next != NONE {
            self.colliders.release(next);
            next = self.colliders[next].next;
        }
    }

    /// Files an enabled body's colliders in the broad phase, and wakes it.
    pub fn enter(&mut self, slot: u32) {
        let settings = &self.bodies.settings[slot as usize];
        if !settings.enabled {
            return;
        }
        let fixed = settings.body_type == BodyType::Static;
        for (index, _) in self.colliders.chain(self.bodies.sims[slot as usize].first_collider) {
            self.broad_phase.insert(index, self.first_box(index, fixed), fixed);
            if !fixed && !settings.can_be_pushed() {
                self.broad_phase.make_wall(index);
            }
        }
        self.refresh_grid(slot);
        if let Some(character) = self.character_mut(slot) {
            character.is_placed = true;
        }
        self.bodies.placed.insert(slot);
        self.bodies.sims[slot as usize].box_margin = BoxMargin::NONE;
        self.wake(slot);
    }

    /// Ends a body's contacts and takes it out of the broad phase and the step.
    pub fn leave(&mut self, slot: u32) {
        self.invalidate_contacts(slot);
        self.drop_contacts_of(slot);
        for (index, _) in self.colliders.chain(self.bodies.sims[slot as usize].first_collider) {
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
        self.invalidate_contacts(slot);
        self.wake(slot);
    }
}
