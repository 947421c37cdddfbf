//! Which pairs of colliders become contacts, and with what coefficients.

use super::store::{Contact, Flags};
use crate::body::GROUND;
use crate::collider::Collider;
use crate::math::{max, min};
use crate::state::State;

impl State {
    /// Makes a contact for each new pair of boxes that can interact. `pairs` is working space.
    pub fn find_pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        if !self.grids.is_empty() {
            self.find_tile_pairs();
        }
        let budget = self.spare_contacts();
        self.broad_phase.find_new_pairs(pairs, budget, &mut |collider| self.crowds.deprive(collider));
        pairs.retain(|&colliders| self.may_meet(colliders));
        if self.can_afford(pairs.len()) {
            pairs.drain(..).for_each(|colliders| _ = self.add_contact(colliders));
        } else {
            self.add_affordable(pairs);
        }
        // The first search finds far more than any other.
        pairs.shrink_to(1024 + self.contacts.len() / 4);
    }

    /// Makes the contacts that there is room for, those with terrain first.
    #[cold]
    fn add_affordable(&mut self, pairs: &mut Vec<[u32; 2]>) {
        let mut has_room = true;
        for wants_mutual in [false, true] {
            for &colliders in pairs.iter() {
                let is_dynamic =
                    |collider: u32| self.bodies.frames[self.colliders[collider].body as usize].is_dynamic();
                if colliders.into_iter().all(is_dynamic) == wants_mutual {
                    has_room = has_room && self.can_afford(1);
                    self.add_or_defer(colliders, has_room);
                }
            }
        }
        pairs.clear();
    }

    fn add_or_defer(&mut self, colliders: [u32; 2], has_room: bool) {
        if has_room {
            self.add_contact(colliders);
        } else {
            self.crowds.deprive(colliders[0]);
        }
    }

    /// Ends the contacts that a new joint between these bodies rules out.
    pub fn cut_pairs(&mut self, mut bodies: [u32; 2]) {
        if self.contacts.count(bodies[0]) > self.contacts.count(bodies[1]) {
            bodies.swap(0, 1);
        }
        for member in self.members(bodies[0]).collect::<Vec<_>>() {
            let mut edges = self.contacts.edges(member);
            while let Some((id, _)) = edges.next(&self.contacts) {
                if !self.may_meet(self.contacts[id].colliders) {
                    self.drop_contact(id);
                }
            }
        }
    }

    /// Makes the contacts that a joint between these bodies had ruled out.
    pub fn restore_pairs(&mut self, bodies: [u32; 2]) {
        bodies.into_iter().for_each(|body| self.refresh_grid(body));
        let solid = |body: u32| {
            let colliders = self
                .members(body)
                .flat_map(|member| self.colliders.chain(self.bodies.sims[member as usize].first_collider));
            colliders
                .filter(|(_, collider)| !collider.material.sensor && collider.body != GROUND)
                .map(|(index, _)| index)
                .collect::<Vec<_>>()
        };
        let (first, second) = (solid(bodies[0]), solid(bodies[1]));
        for colliders in first.iter().flat_map(|&a| second.iter().map(move |&b| [a, b])) {
            if self.broad_phase.are_paired(colliders) && self.may_meet(colliders) {
                let has_room = self.can_afford(1);
                self.add_or_defer(colliders, has_room);
            }
        }
    }

    pub fn add_contact(&mut self, mut colliders: [u32; 2]) -> u32 {
        // A sensor comes first. Otherwise the order suits `collide`, and makes terrain the reference.
        let rank = |collider: &Collider| {
            (collider.material.sensor, collider.kind, !self.bodies.frames[collider.body as usize].is_dynamic())
        };
        if rank(&self.colliders[colliders[0]]) < rank(&self.colliders[colliders[1]]) {
            colliders.swap(0, 1);
        }
        let mut contact = Contact::between(colliders.map(|collider| self.colliders[collider].body), colliders);
        self.mix(&mut contact);
        if contact.flags.intersects(Flags::ONE_WAY) {
            let has_landed = |body: u32| self.bodies.sims[body as usize].has_landed;
            contact.flags.set(Flags::LANDED, contact.bodies.into_iter().any(has_landed));
        }
        self.contacts.add(contact)
    }

    #[inline]
    pub fn may_meet(&self, [a, b]: [u32; 2]) -> bool {
        self.may_meet_colliders(&self.colliders[a], &self.colliders[b])
    }

    #[inline]
    pub fn may_meet_colliders(&self, a: &Collider, b: &Collider) -> bool {
        if a.body == b.body || !a.material.accepts(&b.material) {
            return false;
        }
        if a.material.sensor || b.material.sensor {
            return a.material.sensor != b.material.sensor;
        }
        let (bodies, first, second) = (&self.bodies, a.body as usize, b.body as usize);
        let share_collision_group = || {
            bodies.settings[first]
                .collision_group
                .zip(bodies.settings[second].collision_group)
                .is_some_and(|(a, b)| a.is_close_to(&b))
        };
        (bodies.frames[first].is_dynamic() || bodies.frames[second].is_dynamic())
            && !(a.is_inside || b.is_inside)
            && !(a.has_collision_group && b.has_collision_group && share_collision_group())
            && !self.are_joined(a, b)
    }

    /// Whether a joint keeps two colliders from colliding. One to the world does not let a body through the bounds.
    #[inline]
    pub fn are_joined(&self, a: &Collider, b: &Collider) -> bool {
        let [a, b] =
            [a, b].map(
                |collider| if collider.has_collision_group { self.bodies.owner(collider.body) } else { collider.body },
            );
        a != GROUND && b != GROUND && self.joints.between(a, b).any(|joint| !joint.collide)
    }

    /// Works out the coefficients of a body's contacts anew.
    pub fn remix(&mut self, body: u32) {
        let mut edges = self.contacts.edges(body);
        while let Some((id, _)) = edges.next(&self.contacts) {
            let mut contact = self.contacts[id];
            self.mix(&mut contact);
            self.contacts[id] = contact;
        }
    }

    /// Works out a contact's coefficients from its two colliders.
    #[inline(always)]
    fn mix(&self, contact: &mut Contact) {
        let [a, b] = contact.colliders.map(|collider| &self.colliders[collider]);
        let [frame_a, frame_b] = contact.bodies.map(|body| &self.bodies.frames[body as usize]);
        let (moves_a, moves_b) = (frame_a.is_dynamic(), frame_b.is_dynamic());
        let [first, second] = [&a.material, &b.material];
        contact.constraint.friction = (first.friction * second.friction).sqrt();
        contact.constraint.surface_speed = first.surface_speed + second.surface_speed;
        let radius = if moves_a && moves_b {
            max(a.radius, b.radius)
        } else if moves_a {
            a.radius
        } else {
            b.radius
        };
        contact.rolling_arm = max(first.rolling_resistance, second.rolling_resistance) * radius;

        let [sim_a, sim_b] = contact.bodies.map(|body| &self.bodies.sims[body as usize]);
        // A sweep that stopped a rope's link at a dragged ball would tear it from its neighbours.
        let is_driven = (sim_a.driven && !b.has_collision_group) || (sim_b.driven && !a.has_collision_group);
        let is_mutual = moves_a && moves_b;
        let is_skin = is_mutual && (sim_a.owner != a.body || sim_b.owner != b.body);
        contact.flags.set(Flags::GUARDED, sim_a.bullet || sim_b.bullet || is_driven || is_skin || !is_mutual);
        contact.flags.set(Flags::MUTUAL, is_mutual);
        contact.flags.set(Flags::SKIN, is_skin);
        contact.flags.set(Flags::BOUNCY, first.restitution_with(second) > 0.0);
        contact.flags.set(Flags::SENSOR, first.sensor);
        contact.flags.set(Flags::ONE_WAY, first.one_way || second.one_way);
        contact.flags.set(Flags::TILED, a.tiled || b.tiled);
        contact.flags.set(Flags::STALE, true);
    }

    pub fn restitution(&self, contact: &Contact) -> f32 {
        self.colliders[contact.colliders[0]].material.restitution_with(&self.colliders[contact.colliders[1]].material)
    }

    /// The overlap that a guarded pair may reach. It is well short of the depth at which the normal would flip.
    pub fn safe_depth(&self, contact: &Contact) -> f32 {
        let [a, b] = contact.colliders.map(|collider| &self.colliders[collider]);
        let both = a.inner_radius + b.inner_radius;
        let thinner = if !contact.flags.intersects(Flags::MUTUAL) {
            if self.bodies.frames[a.body as usize].is_dynamic() { a.inner_radius } else { b.inner_radius }
        } else if a.has_collision_group || b.has_collision_group {
            // Stopping a link short strains its joints, so among dynamic bodies it may sink as deep as is safe.
            both
        } else {
            min(a.inner_radius, b.inner_radius)
        };
        0.5 * max(thinner, min(4.0 * self.tuning.slop, both))
    }

    pub fn drop_contact(&mut self, id: u32) {
        self.set_touching(id, false, 0.0);
        if !self.grids.is_empty() {
            self.release_tile(id);
        }
        self.contacts.remove(id);
    }

    pub fn drop_contacts_of(&mut self, body: u32) {
        let mut edges = self.contacts.edges(body);
        while let Some((id, _)) = edges.next(&self.contacts) {
            self.drop_contact(id);
        }
    }
}
