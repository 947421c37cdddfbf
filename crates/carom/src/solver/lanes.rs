//! What the contact and joint kernels share: four pairs of bodies, and the colouring that makes them independent.

use crate::body::BodyFrame;
use crate::math::F4;
use crate::math::lanes::{Rows, Vec2x4, columns, gather, gather_relative, lanes_of, scatter};
use crate::store::ones;

/// The first and the second body of each lane, and how they yield.
#[derive(Clone, Copy, Default)]
pub(super) struct Masses {
    pub bodies: [[u32; 4]; 2],
    pub inverse_masses: [F4; 2],
    pub inverse_inertias: [F4; 2],
}

impl Masses {
    #[inline(always)]
    pub fn new(pairs: [[u32; 2]; 4], frames: &[BodyFrame]) -> Self {
        let bodies = [lanes_of(pairs, |pair| pair[0]), lanes_of(pairs, |pair| pair[1])];
        let is_once = |&body: &u32| bodies.as_flattened().iter().filter(|&&other| other == body).count() == 1;
        debug_assert!(bodies.as_flattened().iter().all(|body| is_once(body) || !frames[*body as usize].is_dynamic()));
        let masses = |slots| columns(slots, |slot: u32| frames[slot as usize].rows()[1]);
        let ([_, _, mass_a, inertia_a], [_, _, mass_b, inertia_b]) = (masses(bodies[0]), masses(bodies[1]));
        Self { bodies, inverse_masses: [mass_a, mass_b], inverse_inertias: [inertia_a, inertia_b] }
    }

    /// The speed along one row for a unit impulse along a parallel one, given the levers of both.
    #[inline(always)]
    pub fn inverse_effective_mass(&self, p: [F4; 2], q: [F4; 2]) -> F4 {
        (self.inverse_masses[0] + self.inverse_masses[1]) + self.angular_response(p, q)
    }

    /// The same for rows at right angles.
    #[inline(always)]
    pub fn angular_response(&self, p: [F4; 2], q: [F4; 2]) -> F4 {
        self.inverse_inertias[0] * p[0] * q[0] + self.inverse_inertias[1] * p[1] * q[1]
    }

    /// The second body's linear part less the first's, and the angular part of each.
    #[inline(always)]
    pub fn gather_relative(&self, rows: &[F4]) -> (Vec2x4, [F4; 2]) {
        gather_relative(rows, &self.bodies)
    }

    #[inline(always)]
    pub fn gather(&self, rows: &[F4]) -> [Rows; 2] {
        [gather(rows, &self.bodies[0]), gather(rows, &self.bodies[1])]
    }

    #[inline(always)]
    pub fn scatter(&self, rows: &mut [F4], [a, b]: [Rows; 2]) {
        scatter(rows, &self.bodies[0], a);
        scatter(rows, &self.bodies[1], b);
    }

    /// Gives the second body this impulse and its own angular impulse, and the first the opposites.
    #[inline(always)]
    pub fn apply(&self, pair: &mut [Rows; 2], linear: Vec2x4, angular: [F4; 2]) {
        pair[0].linear = pair[0].linear - linear * self.inverse_masses[0];
        pair[1].linear = pair[1].linear + linear * self.inverse_masses[1];
        self.twist(pair, angular);
    }

    /// Takes back what `apply` gives.
    #[inline(always)]
    pub fn withdraw(&self, [a, b]: &mut [Rows; 2], linear: Vec2x4, angular: [F4; 2]) {
        (a.linear, b.linear) = (a.linear + linear * self.inverse_masses[0], b.linear - linear * self.inverse_masses[1]);
        a.angular += angular[0] * self.inverse_inertias[0];
        b.angular -= angular[1] * self.inverse_inertias[1];
    }

    #[inline(always)]
    pub fn twist(&self, [a, b]: &mut [Rows; 2], angular: [F4; 2]) {
        a.angular -= angular[0] * self.inverse_inertias[0];
        b.angular += angular[1] * self.inverse_inertias[1];
    }
}

pub(super) const COLORS: usize = 32;
/// Colours below this are for two dynamic bodies, and the rest for one, so that the ground has the last word. The
/// last colour of each kind takes what fits nowhere, one to a batch.
pub(super) const PAIR_COLORS: usize = 25;

/// Colours constraints so that no two of one colour share a dynamic body.
#[derive(Clone, Default)]
pub(super) struct GraphColoring {
    /// The colours that each body has. Only awake bodies' entries mean anything.
    masks: Vec<u32>,
    used: u32,
}

impl GraphColoring {
    pub fn clear(&mut self, bodies: &crate::body::Bodies) {
        self.masks.resize(bodies.len(), 0);
        bodies.awake.for_each(|body| self.masks[body as usize] = 0);
        self.used = 0;
    }

    /// Takes the first colour that both bodies have free. If they are known to be `mutual`, both are dynamic.
    #[inline(always)]
    pub fn pick(&mut self, pair: [u32; 2], is_mutual: bool, frames: &[BodyFrame]) -> usize {
        const PAIR_OVERFLOW: u32 = 1 << (PAIR_COLORS - 1);
        const OVERFLOW: u32 = 1 << (COLORS - 1);
        let [a, b] = [pair[0] as usize, pair[1] as usize];
        let masks = [self.masks[a], self.masks[b]];
        let free = if is_mutual || (frames[a].is_dynamic() && frames[b].is_dynamic()) {
            !(masks[0] | masks[1]) | PAIR_OVERFLOW
        } else {
            (u32::MAX << PAIR_COLORS) & !masks[usize::from(frames[b].is_dynamic())] | OVERFLOW
        };
        let color = free & free.wrapping_neg();
        (self.masks[a], self.masks[b]) = (masks[0] | color, masks[1] | color);
        self.used |= color;
        color.trailing_zeros() as usize % COLORS
    }

    /// Whether a body has several colours on the ground, and no others.
    #[inline(always)]
    pub fn is_only_grounded(&self, body: u32) -> bool {
        let mask = self.masks[body as usize];
        mask > 1 << PAIR_COLORS && mask.trailing_zeros() as usize == PAIR_COLORS
    }

    pub fn mark_used(&mut self, color: usize) {
        self.used |= 1 << color;
    }

    /// Whether an awake body has any colour.
    pub fn holds(&self, body: u32) -> bool {
        self.masks[body as usize] != 0
    }

    pub fn colors(&self) -> impl Iterator<Item = usize> + use<> {
        ones(0, u64::from(self.used)).map(|color| color as usize % COLORS)
    }
}

/// Shares constraints among batches of four, colour by colour. A batch holds only one of the `KINDS`.
#[derive(Clone)]
pub(super) struct Batching<const KINDS: usize> {
    /// The constraint in each lane, or 0.
    pub lanes: Vec<[u32; 4]>,
    /// For each colour and kind: its count of constraints, and later its next free lane.
    cursors: [[usize; KINDS]; COLORS],
    /// Where its batches begin.
    starts: [[usize; KINDS]; COLORS],
}

impl<const KINDS: usize> Default for Batching<KINDS> {
    fn default() -> Self {
        Self { lanes: Vec::new(), cursors: [[0; KINDS]; COLORS], starts: [[0; KINDS]; COLORS] }
    }
}

fn is_overflow(color: usize) -> bool {
    (color == PAIR_COLORS - 1) | (color == COLORS - 1)
}

impl<const KINDS: usize> Batching<KINDS> {
    pub fn clear(&mut self) {
        self.cursors = [[0; KINDS]; COLORS];
    }

    #[inline(always)]
    pub fn expect(&mut self, color: usize, kind: usize) {
        self.cursors[color % COLORS][kind % KINDS] += 1;
    }

    pub fn move_expected(&mut self, from: usize, to: usize) {
        self.cursors[from][0] -= 1;
        self.cursors[to][0] += 1;
    }

    /// Makes blank lanes for the constraints that are expected.
    pub fn lay_out(&mut self) {
        let mut end = 0;
        for color in 0..COLORS {
            for kind in 0..KINDS {
                let count = core::mem::replace(&mut self.cursors[color][kind], 4 * end);
                self.starts[color][kind] = end;
                end += if is_overflow(color) { count } else { count.div_ceil(4) };
            }
        }
        self.lanes.clear();
        crate::store::make_room(&mut self.lanes, end);
        self.lanes.resize(end, [0; 4]);
    }

    /// Returns four times the batch plus the lane.
    #[inline(always)]
    pub fn place(&mut self, id: u32, color: usize, kind: usize) -> usize {
        let cursor = &mut self.cursors[color % COLORS][kind % KINDS];
        let batch_slot = core::mem::replace(cursor, *cursor + if is_overflow(color) { 4 } else { 1 });
        self.lanes.as_flattened_mut()[batch_slot] = id;
        batch_slot
    }

    #[inline(always)]
    pub fn batches_of(&self, color: usize) -> core::ops::Range<usize> {
        self.starts[color][0]..self.starts.get(color + 1).map_or(self.lanes.len(), |next| next[0])
    }
}
