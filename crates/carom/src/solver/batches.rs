//! Runs the active contacts of a step in batches of four. Within a colour, those with one point and those with
//! two go into separate batches.

use super::MotionStores;
use super::contact::{Batch, Pace};
use super::lanes::{Batching, COLORS, GraphColoring, PAIR_COLORS};
use super::strain;
use crate::collider::Tile;
use crate::contact::{Active, Contact, Status, Traits};
use crate::math::{F4, Softness, clamp, inverse, min};
use crate::store::{BitSet, make_room, ones};
use crate::tuning::Tuning;

/// Contact springs are heavily damped, so that overlap fades and does not bounce.
const DAMPING_RATIO: f32 = 10.0;
/// Their frequency, as a share of the rate of sub-steps. Terrain's is twice this. Much above it, tall stacks ring.
const STIFFNESS: f32 = 0.175;
/// In metres a second.
pub(super) const MAX_PUSH: f32 = 3.0;

#[derive(Clone, Default)]
struct Group<const N: usize> {
    batches: Vec<Batch<N>>,
    batching: Batching<1>,
}

#[derive(Clone, Default)]
pub(super) struct Batches {
    singles: Group<1>,
    doubles: Group<2>,
    coloring: GraphColoring,
    /// For each active contact its colour, and later four times its batch plus its lane.
    batch_slots: Vec<u32>,
    /// Its sub-step over the plain one.
    share: f32,
}

impl Batches {
    /// If memory has no room for every batch, the last contacts go unsolved, and only the sweep holds them.
    #[inline(never)]
    pub fn prepare(&mut self, state: &MotionStores, mut active: &[Active], level: u8) {
        while !self.place(state, active) {
            active = &active[..active.len() * 3 / 4];
        }
        self.singles.build(state);
        self.doubles.build(state);
        self.share = super::share(level);
        self.scale(self.share);
    }

    fn scale(&mut self, factor: f32) {
        if factor != 1.0 {
            self.singles.batches.iter_mut().for_each(|batch| batch.scale(factor));
            self.doubles.batches.iter_mut().for_each(|batch| batch.scale(factor));
        }
    }

    /// Gives each contact a lane, and returns whether there is room for their batches.
    fn place(&mut self, state: &MotionStores, active: &[Active]) -> bool {
        let Self { singles, doubles, coloring, batch_slots, .. } = self;
        let mut batchings = [&mut singles.batching, &mut doubles.batching];
        batchings.iter_mut().for_each(|batching| batching.clear());
        coloring.clear(state.bodies);
        batch_slots.clear();
        make_room(batch_slots, active.len());
        batch_slots.extend(active.iter().map(|contact| {
            let color = coloring.pick(contact.bodies, contact.is_mutual, &state.bodies.frames);
            batchings[usize::from(contact.is_double)].expect(color, 0);
            color as u32
        }));
        if coloring.colors().any(|color| color > PAIR_COLORS) {
            for (contact, color) in active.iter().zip(batch_slots.iter_mut()).filter(|(contact, _)| !contact.is_mutual)
            {
                let body = contact.bodies[state.bodies.dynamic_side(contact.bodies)];
                if let Some(rank) =
                    coloring.is_only_grounded(body).then(|| rank_on_ground(state, contact, body)).flatten()
                {
                    let ranked = (PAIR_COLORS + rank).min(COLORS - 1);
                    batchings[usize::from(contact.is_double)].move_expected(*color as usize % COLORS, ranked);
                    coloring.mark_used(ranked);
                    *color = ranked as u32;
                }
            }
        }
        batchings.iter_mut().for_each(|batching| batching.lay_out());
        for (contact, batch_slot) in active.iter().zip(batch_slots) {
            *batch_slot = batchings[usize::from(contact.is_double)].place(contact.id, *batch_slot as usize, 0) as u32;
        }
        singles.try_reserve() && doubles.try_reserve()
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        self.coloring.holds(body)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.singles.batches.iter().for_each(|batch| batch.warm_start(velocities));
        self.doubles.batches.iter().for_each(|batch| batch.warm_start(velocities));
    }

    #[inline(never)]
    pub fn solve_biased(&mut self, velocities: &mut [F4], tuning: &Tuning) {
        let paces = [pace(tuning, 1.0, self.share), pace(tuning, 2.0, self.share)];
        for color in self.coloring.colors() {
            let pace = paces[usize::from(color >= PAIR_COLORS)];
            self.singles.of(color).iter_mut().for_each(|batch| batch.solve_biased(velocities, &pace));
            self.doubles.of(color).iter_mut().for_each(|batch| batch.solve_biased(velocities, &pace));
        }
    }

    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], tuning: &Tuning) {
        let pace = pace(tuning, 1.0, self.share);
        for color in self.coloring.colors() {
            relax(self.singles.of(color), velocities, deltas, &pace);
            relax(self.doubles.of(color), velocities, deltas, &pace);
        }
    }

    /// Lists the bodies that were loaded more than iteration bears.
    #[inline(never)]
    pub fn find_overloads(&self, state: &mut MotionStores, starts: &[F4], failed: &mut BitSet) {
        let bearable = strain::BEARABLE.map(|share| share * state.tuning.felt_gravity() * state.tuning.dt);
        self.singles.find_overloads(state, bearable, starts, failed);
        self.doubles.find_overloads(state, bearable, starts, failed);
    }

    /// Keeps the impulses for the next step, of the contacts whose bodies keep this solution.
    #[inline(never)]
    pub fn store(&mut self, state: &mut MotionStores, active: &[Active], is_kept: impl Fn([u32; 2]) -> bool) {
        self.scale(1.0 / self.share);
        // In the order of the contacts, which is that of their memory.
        for (&Active { id, bodies, is_double, is_mutual }, &batch_slot) in active.iter().zip(&self.batch_slots) {
            if !is_kept(bodies) {
                continue;
            }
            let (contact, batch, lane) = (&mut state.contacts[id], batch_slot as usize / 4, batch_slot as usize % 4);
            let separation = if is_double {
                self.doubles.batches[batch].store(lane, contact)
            } else {
                self.singles.batches[batch].store(lane, contact)
            };
            if self.share < 1.0 {
                keep_steady_load(contact, state.tuning);
            }
            finish_contact(state, id, is_mutual, separation);
        }
    }
}

#[inline(always)]
fn relax<const N: usize>(batches: &mut [Batch<N>], velocities: &mut [F4], deltas: &[F4], pace: &Pace) {
    for run in batches.chunks_mut(16) {
        run.iter_mut().for_each(|batch| batch.follow(deltas));
        run.iter_mut().for_each(|batch| batch.relax(velocities, pace));
    }
}

/// Leaves a contact no more than its mean load to start the next step with. A blow in a short last sub-step would pass
/// for a vast one, which iteration could not take back.
#[inline(always)]
pub(super) fn keep_steady_load(contact: &mut Contact, tuning: &Tuning) {
    let constraint = &mut contact.constraint;
    let last = constraint.load() * tuning.sub_steps as f32;
    if last <= contact.impulse {
        return;
    }
    let steady = contact.impulse * inverse(last);
    let [first, second] = &mut constraint.points;
    [&mut first.impulse, &mut second.impulse, &mut constraint.friction_impulse, &mut constraint.rolling_impulse]
        .into_iter()
        .for_each(|impulse| *impulse *= steady);
}

/// Ends the solve for a contact whose impulse is known and that ends at this separation, and notes whether it touched.
#[inline(always)]
pub(super) fn finish_contact(state: &mut MotionStores, id: u32, is_mutual: bool, separation: f32) {
    let recording = state.contacts.events.recording;
    let contact = &mut state.contacts[id];
    let mut status = contact.status;
    // An overlap can be pushed apart with no impulse left to show for it.
    let overlapped = min(contact.separations[0], contact.separations[usize::from(contact.point_count == 2)])
        < -state.tuning.feature_tolerance;
    let pushed = (contact.impulse > 0.0) | overlapped;
    let hit = pushed & (contact.speed > state.tuning.hit_speed) & !status.intersects(Status::JUST_HIT);
    let touching = pushed | state.tuning.is_near_enough(status.intersects(Status::TOUCHING), separation);
    status.set(Status::JUST_HIT, hit);
    let is_news = hit | (recording & (touching != status.intersects(Status::TOUCHING)));
    status.set(Status::TOUCHING, if is_news { status.intersects(Status::TOUCHING) } else { touching });
    contact.status = status;
    if is_mutual {
        contact.bodies.into_iter().for_each(|body| state.bodies.loads[body as usize].add(pushed, true));
    } else {
        let body = contact.bodies[state.bodies.dynamic_side(contact.bodies)];
        state.bodies.loads[body as usize].add(pushed, false);
    }
    if is_news {
        record_contact(state, id, touching, hit);
    }
}

/// A contact's place among those that hold its body on the ground, by their colliders, unless the body has many. Contacts'
/// own ids depend on all that has happened in the world, and a lone body's motion may not.
#[inline(never)]
fn rank_on_ground(state: &MotionStores, active: &Active, body: u32) -> Option<usize> {
    let key = |contact: &Contact| {
        let of_tile = |id: u32, tile: Tile| [1 + tile.row, tile.column, state.colliders[id].next];
        contact.colliders.map(|id| state.colliders[id].tile().map_or([0, 0, id], |tile| of_tile(id, tile)))
    };
    let is_before = |(other, _): &(&Contact, usize)| {
        (other.status.contains(Status::ACTIVE) || other.is_exiting())
            && !other.traits.contains(Traits::MUTUAL)
            && (other.bodies, key(other)) < (active.bodies, key(&state.contacts[active.id]))
    };
    (state.contacts.count(body) <= 32).then(|| state.contacts.of(body).filter(is_before).count())
}

fn pace(tuning: &Tuning, factor: f32, share: f32) -> Pace {
    let h = tuning.sub_step;
    let softness = Softness::new(factor * STIFFNESS / h, DAMPING_RATIO, h);
    Pace {
        inverse_h: F4::splat(1.0 / h),
        // A heavy load keeps some of this speed, and needs less of it in shorter sub-steps.
        least_bias: F4::splat(-MAX_PUSH * tuning.meter * share.sqrt()),
        bias_rate: F4::splat(softness.bias_rate),
        impulse_scale: F4::splat(softness.impulse_scale),
    }
}

impl<const N: usize> Group<N> {
    fn try_reserve(&mut self) -> bool {
        self.batches.clear();
        crate::memory::try_reserve(&mut self.batches, self.batching.lanes.len())
    }

    #[inline(never)]
    fn build(&mut self, state: &MotionStores) {
        let (contacts, frames) = (&*state.contacts, &state.bodies.frames[..]);
        let build =
            |&[a, b, c, d]: &[u32; 4]| Batch::new([&contacts[a], &contacts[b], &contacts[c], &contacts[d]], frames);
        self.batches.extend(self.batching.lanes.iter().map(build));
        if state.joints.len() > 0 {
            self.soften_links(state);
        }
    }

    /// Terrain's stiffness is stable only where a pass all but converges, which it does not for a jointed body.
    #[inline(never)]
    fn soften_links(&mut self, state: &MotionStores) {
        let is_link = |body: u32| {
            state.bodies.frames[body as usize].is_dynamic()
                && state.joints.of(body).any(|(joint, _)| joint.joint_type.is_public())
        };
        let terrain = self.batching.batches_of(PAIR_COLORS).start;
        for (batch, ids) in self.batches.iter_mut().zip(&self.batching.lanes).skip(terrain) {
            let firmness = |id: u32| if state.contacts[id].bodies.into_iter().any(is_link) { 0.25 } else { 1.0 };
            batch.firmness = F4::from_array(ids.map(firmness));
        }
    }

    /// Only a joint's motor can overload a contact with the ground.
    fn find_overloads(&self, state: &mut MotionStores, bearable: [f32; 2], starts: &[F4], failed: &mut BitSet) {
        let mutual = self.batching.batches_of(PAIR_COLORS).start;
        let count = if state.joints.len() > 0 { self.batches.len() } else { mutual };
        for (index, (batch, ids)) in self.batches.iter().zip(&self.batching.lanes).enumerate().take(count) {
            let loads = batch.overloads(if index < mutual { bearable } else { [bearable[0]; 2] }, strain::BEARABLE[1]);
            for lane in ones(0, loads.simd_gt(F4::ZERO).to_bitmask().into()).map(|lane| lane as usize & 3) {
                if let Some(body) = strain::check_load(state, ids[lane], loads.as_array()[lane], Some(starts)) {
                    failed.insert(body);
                }
            }
        }
    }

    #[inline(always)]
    fn of(&mut self, color: usize) -> &mut [Batch<N>] {
        &mut self.batches[self.batching.batches_of(color)]
    }
}

#[inline(never)]
fn record_contact(state: &mut MotionStores, id: u32, touching: bool, hit: bool) {
    let contact = &state.contacts[id];
    let gap = contact.separations[..usize::from(contact.point_count)].iter().copied().fold(f32::MAX, min);
    let time = if contact.speed > 0.0 { clamp(gap / (contact.speed * state.tuning.dt), 0.0, 1.0) } else { 0.0 };
    state.set_touching(id, touching, time);
    if hit {
        state.record_hit(id, time);
    }
}
