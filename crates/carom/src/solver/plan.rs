//! Decides how each island is solved. Only those with a body that asks for more than iteration are looked at.
//!
//! More sub-steps are the cheaper cure, and the island gets them all over. What they cannot cure goes to the direct
//! solver, if the island is small. It never takes the joints alone while their contacts are iterated: to a contact a link
//! is light, however firmly its chain holds it, and a rope under a pile that is solved so gains energy without bound.
//! What is decided for an island follows from that island alone.

use super::MotionStores;
use super::direct::BARRED;
use super::strain::{BEARABLE, MAX_LEVEL, PATIENCE, level_for};
use super::unloading::unload;
use crate::body::{Bodies, Effort};
use crate::contact::Traits;
use crate::math::{NONE, max};
use crate::profile::Counter;
use crate::store::{append, lengthen, ones};
use core::ops::Range;

/// The direct solver takes an island with up to this many contacts between dynamic bodies, or the second number if one
/// of them is *dominant*. Its cost grows with about the square of that.
const MAX_CONTACTS: [usize; 2] = [64, 224];

/// The doublings of the sub-steps that stand in for the direct solver. They come after it.
pub(super) const LAST_LEVEL: u8 = MAX_LEVEL + 1;
/// For its joints an island gets no more sub-steps than cost what this many bodies do, or the second number for a
/// structure that is not short.
const MAX_RAISED: [usize; 2] = [2048, 8192];
/// A structure of up to this many joints from end to end, such as a car or a ragdoll, is *short*.
pub(crate) const SHORT: u32 = 7;

#[derive(Clone, Copy, Default, PartialEq)]
enum Size {
    #[default]
    Unknown,
    Alone,
    Small,
    Large,
}

/// What is planned for a body. It is blank for one that is not dynamic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// Its region, counted from 1, and its node there.
    pub(super) region: u32,
    pub(super) node: u32,
    /// How often its island's sub-steps are doubled.
    pub(super) level: u8,
    size: Size,
    is_leveled: bool,
}

impl Mark {
    /// Whether the direct solver takes its whole island through the step.
    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.size == Size::Small
    }

    /// Whether it does that for this body and another together.
    #[inline(always)]
    pub fn is_with(self, other: Self) -> bool {
        self.is_whole() && self.region == other.region
    }
}

/// Of the bodies that a flood has reached.
#[derive(Default)]
struct Masses {
    total: f32,
    heaviest: f32,
    /// One over the least.
    lightness: f32,
    count: f32,
}

impl Masses {
    fn add(&mut self, state: &MotionStores, body: u32) {
        let is_loose = !state.bodies.sims[body as usize].is_anchored;
        let mass = f32::from(is_loose) / state.bodies.frames[body as usize].inverse_mass;
        let lightness = max(self.lightness, state.bodies.frames[body as usize].inverse_mass);
        *self =
            Self { total: self.total + mass, heaviest: max(self.heaviest, mass), lightness, count: self.count + 1.0 };
    }

    /// Whether one has a quarter of the mass, or as much as five hundred bodies have on average.
    fn has_dominant(&self) -> bool {
        self.heaviest * max(4.0, self.count / 500.0) > self.total
    }
}

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub marks: Vec<Mark>,
    /// The bodies that each flood reached, one flood after another.
    reached: Vec<u32>,
    /// Each region's place in that list.
    regions: Vec<Range<usize>>,
    /// The bodies of the islands that have been given a level.
    raised: Vec<u32>,
    /// A bit for each level above 0 that any island has.
    pub levels: u8,
}

impl Plan {
    /// Meets the demands of the awake bodies, and sends those `linkages` that touch nothing to the direct solver too.
    #[inline(never)]
    pub fn make(&mut self, state: &mut MotionStores, linkages: &[u32]) {
        for body in self.reached.drain(..).chain(self.raised.drain(..)) {
            self.marks[body as usize] = Mark::default();
        }
        self.regions.clear();
        lengthen(&mut self.marks, state.bodies.len(), Mark::default());
        self.levels = 0;
        state.bodies.demanding.trim();
        let words = 0..state.bodies.demanding.words.len();
        let due = |bodies: &Bodies, word: usize| ones(word, bodies.demanding.words[word] & bodies.awake.words[word]);
        let asking = || words.clone().flat_map(|word| due(state.bodies, word));
        let direct = asking().filter(|&body| state.bodies.efforts[body as usize].is_direct);
        let swinging = linkages.iter().copied().filter(|&body| is_untouched(state, body, NONE, 3));
        direct.chain(swinging).for_each(|body| _ = self.take_whole(state, body));
        for word in words.clone() {
            due(state.bodies, word).for_each(|body| self.raise(state, body));
        }
        for word in words {
            for body in due(state.bodies, word) {
                let effort = &mut state.bodies.efforts[body as usize];
                effort.steps -= 1;
                if effort.steps == 0 {
                    state.bodies.forget_demand(body);
                }
            }
        }
    }

    /// Whether every island is left to plain iteration.
    pub fn is_plain(&self) -> bool {
        self.regions.is_empty() && self.levels == 0
    }

    /// Offers each region to `step`, and plans the most sub-steps for those that it fails.
    pub fn step_whole(
        &mut self,
        state: &mut MotionStores,
        mut step: impl FnMut(&mut MotionStores, u32, &[u32], &[Mark]) -> bool,
    ) {
        for (range, number) in self.regions.iter().zip(1..) {
            let bodies = &self.reached[range.clone()];
            if !step(state, number, bodies, &self.marks) {
                for &body in bodies {
                    self.marks[body as usize] = Mark { level: LAST_LEVEL, size: Size::Large, ..Mark::default() };
                    unload(state, body, -1.0, |_| {});
                }
                self.levels |= 1 << LAST_LEVEL;
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, [a, b]: [u32; 2]) -> [Mark; 2] {
        [self.marks[a as usize], self.marks[b as usize]]
    }

    /// Whether a pair is for the stage whose sub-steps are doubled `level` times.
    #[inline(always)]
    pub fn is_iterated_at(&self, level: u8, pair: [u32; 2]) -> bool {
        let [a, b] = self.of(pair);
        a.level | b.level == level && a.region | b.region == 0
    }

    /// Makes a body's island a region if it is small, and returns whether it is.
    pub fn take_whole(&mut self, state: &MotionStores, seed: u32) -> bool {
        if self.marks[seed as usize].size == Size::Unknown {
            let (start, mut ends, mut is_small) = (self.reached.len(), 0, true);
            self.marks[seed as usize].size = Size::Small;
            append(&mut self.reached, seed);
            let (mut index, mut masses, mut is_barred, mut is_bar_lifted) = (start, Masses::default(), false, true);
            while is_small && let Some(&body) = self.reached.get(index) {
                masses.add(state, body);
                // It is contacts that make the work hard, so without any it is soon tried again.
                let barred = state.bodies.sims[body as usize].record.barred;
                is_bar_lifted &= barred < BARRED.barred - 2 && !is_touched(state, body);
                is_barred |= barred > 0;
                is_small = !is_barred || is_bar_lifted;
                for_each_neighbour(state, body, |other, tie| {
                    let size = &mut self.marks[other as usize].size;
                    ends += usize::from(tie == Tie::Contact);
                    is_small &= tie != Tie::Iterated && *size != Size::Large && ends <= 2 * MAX_CONTACTS[1];
                    if is_small && core::mem::replace(size, Size::Small) == Size::Unknown {
                        append(&mut self.reached, other);
                    }
                });
                index += 1;
            }
            // A long chain is cheap, but not in a heap.
            is_small &= ends / 2 * (1 + (index - start) / 16) <= MAX_CONTACTS[0] || masses.has_dominant();
            // One pass is exact for a body on its own.
            if is_small && (index > start + 1 || state.joints.count(seed) > 0) {
                self.add_region(start);
            } else if is_small {
                self.marks[seed as usize].size = Size::Alone;
            } else {
                self.reached[start..].iter().for_each(|&body| self.marks[body as usize].size = Size::Large);
            }
        }
        self.marks[seed as usize].is_whole()
    }

    fn add_region(&mut self, start: usize) {
        append(&mut self.regions, start..self.reached.len());
        for (&body, node) in self.reached[start..].iter().zip(1..) {
            let mark = &mut self.marks[body as usize];
            (mark.region, mark.node) = (self.regions.len() as u32, node);
        }
    }

    /// Makes a region of the bodies that are joined to one that is in none, and gives its number and its bodies.
    pub fn take_joints(&mut self, state: &MotionStores, seed: u32) -> Option<(u32, Range<usize>)> {
        let joined = |body: u32| {
            let joints = state.joints.of(body).filter(|(joint, _)| joint.is_direct());
            joints.map(|(joint, side)| joint.bodies[1 - side])
        };
        if self.marks[seed as usize].region != 0 || joined(seed).next().is_none() {
            return None;
        }
        let start = self.reached.len();
        let mut reach = |reached: &mut Vec<u32>, body: u32| {
            let mark = &mut self.marks[body as usize];
            if mark.region == 0 && state.bodies.frames[body as usize].is_dynamic() {
                (mark.region, mark.size) = (u32::MAX, Size::Large);
                append(reached, body);
            }
        };
        reach(&mut self.reached, seed);
        let mut index = start;
        while let Some(&body) = self.reached.get(index) {
            joined(body).for_each(|other| reach(&mut self.reached, other));
            index += 1;
        }
        self.add_region(start);
        Some((self.regions.len() as u32, start..self.reached.len()))
    }

    pub fn bodies(&self, places: Range<usize>) -> &[u32] {
        &self.reached[places]
    }

    /// Gives a body's island the sub-steps that its bodies ask for.
    fn raise(&mut self, state: &mut MotionStores, seed: u32) {
        let (start, mark) = (self.raised.len(), self.marks[seed as usize]);
        if mark.is_whole() || mark.is_leveled {
            return;
        }
        if mark.size == Size::Alone {
            return state.bodies.forget_demand(seed);
        }
        self.marks[seed as usize].is_leveled = true;
        append(&mut self.raised, seed);
        let (mut index, mut masses, mut is_barred, mut stiffness) = (start, Masses::default(), false, 0);
        let (mut loads, mut short, mut long) = (Needs::default(), Needs::default(), Needs::default());
        // Nothing but sub-steps serves a composite body, so it gets what it asks for.
        let mut granted = 0;
        while let Some(&body) = self.raised.get(index) {
            let (effort, record) = (state.bodies.efforts[body as usize], state.bodies.sims[body as usize].record);
            match effort.is_for_joints {
                _ if effort.steps == 0 => {}
                false => loads.add(effort),
                true if is_long(state, body) => long.add(effort),
                true => short.add(effort),
            }
            if effort.level > granted && state.bodies.settings[body as usize].composite.is_some() {
                granted = effort.level;
            }
            masses.add(state, body);
            (is_barred, stiffness) = (is_barred | (record.barred > 0), record.stiffness.max(stiffness));
            for_each_neighbour(state, body, |other, _| {
                if !core::mem::replace(&mut self.marks[other as usize].is_leveled, true) {
                    append(&mut self.raised, other);
                }
            });
            index += 1;
        }
        let count = index - start;
        let affordable = MAX_RAISED.map(|most| (most / count).max(2).ilog2() as u8);
        // A few joints among many bodies may give a little more, since their errors do not add up.
        let wanted =
            |needs: &Needs| (needs.level + u8::from(needs.is_direct)).saturating_sub(u8::from(4 * needs.count < count));
        // A pile pays for a dominant load, and not for each pebble in it that bears much.
        let for_loads = if masses.has_dominant() { loads.level } else { granted };
        let for_masses = if is_barred { 1 + level_for(masses.heaviest * masses.lightness / BEARABLE[1]) } else { 0 };
        let level =
            for_loads.max(wanted(&short).max(for_masses).min(affordable[0])).max(wanted(&long).min(affordable[1]));
        self.levels |= 1 << level & !1;
        Counter::RaisedIslands.add(usize::from(level > 0));
        let is_pile = count > MAX_CONTACTS[0] && !masses.has_dominant();
        for place in start..index {
            let (body, effort) = (self.raised[place], state.bodies.efforts[self.raised[place] as usize]);
            self.marks[body as usize].level = level;
            state.bodies.sims[body as usize].record.stiffness = level + 1;
            if stiffness > level + 1 {
                unload(state, body, -1.0, |_| {});
            }
            if is_pile {
                state.bodies.sims[body as usize].in_pile = PATIENCE;
                if effort.steps > 0 && !effort.is_for_joints {
                    state.bodies.forget_demand(body);
                }
            }
        }
    }
}

/// The greatest of some bodies' demands.
#[derive(Default)]
struct Needs {
    /// How many ask for that level.
    count: usize,
    level: u8,
    is_direct: bool,
}

impl Needs {
    fn add(&mut self, effort: Effort) {
        *self = Self {
            count: if effort.level > self.level { 1 } else { self.count + usize::from(effort.level == self.level) },
            level: self.level.max(effort.level),
            is_direct: self.is_direct | effort.is_direct,
        };
    }
}

fn is_long(state: &MotionStores, body: u32) -> bool {
    state.joints.of(body).any(|(joint, _)| joint.is_direct() && joint.span > SHORT)
}

fn is_touched(state: &MotionStores, body: u32) -> bool {
    state.contacts.of(body).any(|(contact, _)| contact.binds())
}

/// Whether a body has no active contact, and nor have those up to `depth` joints beyond it, away from the one `before`.
fn is_untouched(state: &MotionStores, body: u32, before: u32, depth: u32) -> bool {
    let mut is_clear = !is_touched(state, body);
    for_each_neighbour(state, body, |other, _| {
        is_clear =
            is_clear && (depth == 0 || other == body || other == before || is_untouched(state, other, body, depth - 1));
    });
    is_clear
}

/// What makes two bodies one island. The direct solver can take the first two.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Joint,
    Contact,
    Iterated,
}

/// Visits the bodies that one acts on. A joint to what cannot move leads back to the body itself.
#[inline(always)]
fn for_each_neighbour(state: &MotionStores, body: u32, mut visit: impl FnMut(u32, Tie)) {
    let mut visit = |other: u32, tie: Tie| {
        if state.bodies.awake.contains(other) {
            visit(other, tie);
        }
    };
    for (joint, side) in state.joints.of(body).filter(|(joint, _)| joint.is_solved()) {
        let other = joint.bodies[1 - side];
        let tie = if joint.is_direct() { Tie::Joint } else { Tie::Iterated };
        visit(if state.bodies.frames[other as usize].is_dynamic() { other } else { body }, tie);
    }
    for (contact, side) in state.contacts.of(body) {
        if contact.binds() && contact.traits.contains(Traits::MUTUAL) {
            visit(contact.bodies[1 - side], if contact.is_inert() { Tie::Iterated } else { Tie::Contact });
        }
    }
}
