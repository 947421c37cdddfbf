//! Sorts the active contacts into batches that can be solved four at a time.
//!
//! Contacts are coloured so that no two of one colour share a dynamic body. Within a colour, those with one
//! point and those with two go into separate batches. Contacts with terrain take the last colours, so that the
//! ground has the last word.

use super::contact::{Batch, Pace};
use super::softness::Softness;
use crate::dynamics::{Change, Flags, State, Tuning};
use crate::math::{F4, min};

/// Colours below this are for two dynamic bodies. The last of them takes what fits nowhere, one to a batch.
const PAIR_COLORS: usize = 25;
const COLORS: usize = 32;
const PAIR_MASK: u32 = (1 << (PAIR_COLORS - 1)) - 1;
/// The same for contacts with terrain.
const TERRAIN_MASK: u32 = (u32::MAX >> 1) & !((1 << PAIR_COLORS) - 1);

/// Contact springs are heavily damped, so that overlap fades and does not bounce.
const DAMPING_RATIO: f32 = 10.0;
/// Their frequency, as a share of the rate of sub-steps. Terrain's is twice this.
const STIFFNESS: f32 = 0.175;
/// In metres a second.
const MAX_PUSH: f32 = 3.0;

#[derive(Clone, Default)]
struct Group<const N: usize> {
    batches: Vec<Batch<N>>,
    /// The contact in each lane, or 0.
    lanes: Vec<[u32; 4]>,
    /// Where each colour's batches end.
    ends: [usize; COLORS],
}

#[derive(Clone, Default)]
pub(super) struct Batches {
    singles: Group<1>,
    doubles: Group<2>,
    /// The colours that each body has. It is all zero between steps.
    masks: Vec<u32>,
    /// For each active contact, twice its colour, plus one if it has two points.
    keys: Vec<u8>,
    /// The colours in use.
    used: u32,
}

fn is_overflow(color: usize) -> bool {
    color == PAIR_COLORS - 1 || color == COLORS - 1
}

impl Batches {
    pub fn prepare(&mut self, state: &State, active: &[u32]) {
        let counts = self.color(state, active);
        let mut cursors = [self.singles.lay_out(&counts[0]), self.doubles.lay_out(&counts[1])];
        let lanes = [self.singles.lanes.as_flattened_mut(), self.doubles.lanes.as_flattened_mut()];
        for (&id, &key) in active.iter().zip(&self.keys) {
            let (color, kind) = (usize::from(key / 2) % COLORS, usize::from(key % 2));
            lanes[kind][cursors[kind][color]] = id;
            cursors[kind][color] += if is_overflow(color) { 4 } else { 1 };
        }
        self.singles.build(state);
        self.doubles.build(state);
    }

    /// Gives each contact the first colour that both of its bodies have free, and counts them by kind and colour.
    fn color(&mut self, state: &State, active: &[u32]) -> [[usize; COLORS]; 2] {
        self.masks.resize(state.bodies.len(), 0);
        state.bodies.awake.for_each(|body| self.masks[body as usize] = 0);
        let mut counts = [[0; COLORS]; 2];
        self.used = 0;
        self.keys.clear();
        self.keys.extend(active.iter().map(|&id| {
            let contact = &state.contacts[id];
            let [a, b] = contact.bodies.map(|body| body as usize);
            let dynamic = |body: usize| if state.bodies.frames[body].is_dynamic() { u32::MAX } else { 0 };
            let (dynamic_a, dynamic_b) = (dynamic(a), dynamic(b));
            let (allowed, overflow) = if dynamic_a & dynamic_b != 0 {
                (PAIR_MASK, 1 << (PAIR_COLORS - 1))
            } else {
                (TERRAIN_MASK, 1 << (COLORS - 1))
            };
            let taken = (self.masks[a] & dynamic_a) | (self.masks[b] & dynamic_b);
            let color = ((allowed & !taken) | overflow).trailing_zeros();
            self.masks[a] |= 1 << color;
            self.masks[b] |= 1 << color;
            self.used |= 1 << color;
            let kind = usize::from(contact.point_count == 2);
            counts[kind][color as usize % COLORS] += 1;
            2 * color as u8 + kind as u8
        }));
        counts
    }

    /// Whether an awake body is in any batch.
    pub fn holds(&self, body: u32) -> bool {
        self.masks[body as usize] != 0
    }

    fn colors(&self) -> impl Iterator<Item = usize> + use<> {
        crate::math::ones(0, u64::from(self.used)).map(|color| color as usize % COLORS)
    }

    #[inline(never)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        self.singles.batches.iter().for_each(|batch| batch.warm_start(velocities));
        self.doubles.batches.iter().for_each(|batch| batch.warm_start(velocities));
    }

    #[inline(never)]
    pub fn push_apart(&mut self, velocities: &mut [F4], tuning: &Tuning) {
        let paces = [pace(tuning, 1.0), pace(tuning, 2.0)];
        for color in self.colors() {
            let pace = paces[usize::from(color >= PAIR_COLORS)];
            self.singles.of(color).iter_mut().for_each(|batch| batch.push_apart(velocities, &pace));
            self.doubles.of(color).iter_mut().for_each(|batch| batch.push_apart(velocities, &pace));
        }
    }

    #[inline(never)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], tuning: &Tuning) {
        let pace = pace(tuning, 1.0);
        for color in self.colors() {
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
    let inverse_h = tuning.sub_steps as f32 / tuning.dt;
    let softness = Softness::new(factor * STIFFNESS * inverse_h, DAMPING_RATIO, 1.0 / inverse_h);
    Pace { inverse_h, max_push: MAX_PUSH * tuning.meter, softness }
}

impl<const N: usize> Group<N> {
    /// Makes blank lanes for these numbers of contacts, and returns the first lane of each colour.
    fn lay_out(&mut self, counts: &[usize; COLORS]) -> [usize; COLORS] {
        let mut end = 0;
        let starts = core::array::from_fn(|color| {
            let start = 4 * end;
            end += if is_overflow(color) { counts[color] } else { counts[color].div_ceil(4) };
            self.ends[color] = end;
            start
        });
        self.lanes.clear();
        self.lanes.resize(end, [0; 4]);
        starts
    }

    #[inline(never)]
    fn build(&mut self, state: &State) {
        let (contacts, frames) = (&state.contacts, &state.bodies.frames[..]);
        self.batches.clear();
        self.batches.extend(
            self.lanes
                .iter()
                .map(|&[a, b, c, d]| Batch::new([&contacts[a], &contacts[b], &contacts[c], &contacts[d]], frames)),
        );
    }

    #[inline(always)]
    fn of(&mut self, color: usize) -> &mut [Batch<N>] {
        &mut self.batches[color.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[color]]
    }

    #[inline(always)]
    fn store(&self, state: &mut State) {
        for (batch, ids) in self.batches.iter().zip(&self.lanes) {
            for (lane, &id) in ids.iter().enumerate().take_while(|&(_, &id)| id != 0) {
                let contact = &mut state.contacts[id];
                let separation = batch.store(lane, contact);
                // An overlap can be pushed apart with no impulse left to show for it.
                let pushed = (contact.impulse > 0.0)
                    | (min(contact.separations[0], contact.separations[N - 1]) < -state.tuning.feature_tolerance);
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
        let time = if contact.speed > 0.0 {
            crate::math::clamp(gap / (contact.speed * state.tuning.dt), 0.0, 1.0)
        } else {
            0.0
        };
        state.set_touching(id, touching, time);
        if hit {
            state.note(id, Change::Hit, time);
        }
    }
}
