//! Runs the active contacts of a step in batches of four. Within a colour, those with one point and those with
//! two go into separate batches.

use super::contact::{Batch, Pace};
use super::lanes::{COLORS, PAIR_COLORS, Palette, Seating};
use crate::dynamics::{Change, Flags, Softness, State, Tuning};
use crate::math::{F4, clamp, min};

/// Contact springs are heavily damped, so that overlap fades and does not bounce.
const DAMPING_RATIO: f32 = 10.0;
/// Their frequency, as a share of the rate of sub-steps. Terrain's is twice this. Much above it, tall stacks ring.
const STIFFNESS: f32 = 0.175;
/// In metres a second.
const MAX_PUSH: f32 = 3.0;

#[derive(Clone, Default)]
struct Group<const N: usize> {
    batches: Vec<Batch<N>>,
    seating: Seating,
}

#[derive(Clone, Default)]
pub(super) struct Batches {
    singles: Group<1>,
    doubles: Group<2>,
    palette: Palette,
    /// For each active contact, twice its colour, plus one if it has two points.
    keys: Vec<u8>,
}

impl Batches {
    #[inline(never)]
    pub fn prepare(&mut self, state: &State, active: &[u32]) {
        let Self { singles, doubles, palette, keys } = self;
        let mut seatings = [&mut singles.seating, &mut doubles.seating];
        seatings.iter_mut().for_each(|seating| seating.clear());
        palette.clear(&state.bodies);
        keys.clear();
        keys.extend(active.iter().map(|&id| {
            let contact = &state.contacts[id];
            let (color, kind) =
                (palette.pick(contact.bodies, &state.bodies.frames), usize::from(contact.point_count == 2));
            seatings[kind].expect(color);
            (2 * color + kind) as u8
        }));
        seatings.iter_mut().for_each(|seating| seating.lay_out());
        for (&id, &key) in active.iter().zip(keys.iter()) {
            seatings[usize::from(key % 2)].seat(id, usize::from(key / 2) % COLORS);
        }
        singles.build(state);
        doubles.build(state);
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        self.palette.holds(body)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.singles.batches.iter().for_each(|batch| batch.warm_start(velocities));
        self.doubles.batches.iter().for_each(|batch| batch.warm_start(velocities));
    }

    #[inline(never)]
    pub fn push_apart(&mut self, velocities: &mut [F4], tuning: &Tuning) {
        let paces = [pace(tuning, 1.0), pace(tuning, 2.0)];
        for color in self.palette.colors() {
            let pace = paces[usize::from(color >= PAIR_COLORS)];
            self.singles.of(color).iter_mut().for_each(|batch| batch.push_apart(velocities, &pace));
            self.doubles.of(color).iter_mut().for_each(|batch| batch.push_apart(velocities, &pace));
        }
    }

    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], tuning: &Tuning) {
        let pace = pace(tuning, 1.0);
        for color in self.palette.colors() {
            self.singles.of(color).iter_mut().for_each(|batch| batch.relax(velocities, deltas, &pace));
            self.doubles.of(color).iter_mut().for_each(|batch| batch.relax(velocities, deltas, &pace));
        }
    }

    /// Keeps the impulses for the next step, and notes which contacts touched.
    #[inline(never)]
    pub fn store(&self, state: &mut State) {
        self.singles.store(state);
        self.doubles.store(state);
    }
}

fn pace(tuning: &Tuning, factor: f32) -> Pace {
    let h = tuning.sub_step();
    Pace {
        inverse_h: 1.0 / h,
        max_push: MAX_PUSH * tuning.meter,
        softness: Softness::new(factor * STIFFNESS / h, DAMPING_RATIO, h),
    }
}

impl<const N: usize> Group<N> {
    #[inline(never)]
    fn build(&mut self, state: &State) {
        let (contacts, frames) = (&state.contacts, &state.bodies.frames[..]);
        let build =
            |&[a, b, c, d]: &[u32; 4]| Batch::new([&contacts[a], &contacts[b], &contacts[c], &contacts[d]], frames);
        self.batches.clear();
        self.batches.extend(self.seating.lanes.iter().map(build));
    }

    #[inline(always)]
    fn of(&mut self, color: usize) -> &mut [Batch<N>] {
        &mut self.batches[self.seating.batches_of(color)]
    }

    #[inline(always)]
    fn store(&self, state: &mut State) {
        for (batch, ids) in self.batches.iter().zip(&self.seating.lanes) {
            for (lane, &id) in ids.iter().enumerate().take_while(|&(_, &id)| id != 0) {
                let contact = &mut state.contacts[id];
                contact.flags.set(Flags::BEARING, contact.impulse > 0.0);
                let separation = batch.store(lane, contact);
                // An overlap can be pushed apart with no impulse left to show for it.
                let overlapped =
                    min(contact.separations[0], contact.separations[N - 1]) < -state.tuning.feature_tolerance;
                let pushed = (contact.impulse > 0.0) | overlapped;
                for body in contact.bodies {
                    state.bodies.loads[body as usize].add(pushed, contact.flags.has(Flags::MUTUAL));
                }
                let hit = pushed & (contact.speed > state.tuning.hit_speed) & !contact.flags.has(Flags::JUST_HIT);
                contact.flags.set(Flags::JUST_HIT, hit);
                let touching = pushed | state.is_near_enough(&state.contacts[id], separation);
                if state.journal.recording {
                    note_contact(state, id, touching, hit);
                } else {
                    state.contacts[id].flags.set(Flags::TOUCHING, touching);
                }
            }
        }
    }
}

#[inline(always)]
fn note_contact(state: &mut State, id: u32, touching: bool, hit: bool) {
    let contact = &state.contacts[id];
    if hit || touching != contact.flags.has(Flags::TOUCHING) {
        let gap = contact.separations[..usize::from(contact.point_count)].iter().copied().fold(f32::MAX, min);
        let time = if contact.speed > 0.0 { clamp(gap / (contact.speed * state.tuning.dt), 0.0, 1.0) } else { 0.0 };
        state.set_touching(id, touching, time);
        if hit {
            state.note(id, Change::Hit, time);
        }
    }
}
