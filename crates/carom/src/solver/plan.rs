//! Decides how each island is solved. Only those with a body that asks for more than iteration are looked at.
//!
//! A small one goes to the direct solver whole. In a large one, a joint island that asks is solved directly in turn
//! with the batches, and a heavy load gets the whole island more sub-steps. What is decided for an island follows from
//! that island alone.

use crate::contact::{Status, Traits};
use super::MotionStores;
use crate::store::{append, lengthen, ones};
use core::ops::Range;

/// The direct solver takes an island with up to this many contacts between dynamic bodies. Its cost grows with about
/// the square of that number.
const MAX_CONTACTS: usize = 96;

#[derive(Clone, Copy, Default, PartialEq)]
enum Size {
    #[default]
    Unknown,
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
}

impl Mark {
    /// Whether the direct solver takes its whole island through the step.
    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.size == Size::Small
    }

    /// Whether the direct solver has the contact of two bodies with these marks.
    #[inline(always)]
    pub fn is_direct([a, b]: [Self; 2], is_mutual: bool) -> bool {
        if is_mutual { a.region != 0 && a.region == b.region } else { a.region | b.region != 0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct Plan {
    pub marks: Vec<Mark>,
    /// The bodies that each flood reached, one flood after another.
    reached: Vec<u32>,
    /// Each region's place in that list.
    regions: Vec<Range<usize>>,
    /// The bodies of the islands with more sub-steps.
    pub raised: Vec<u32>,
}

impl Plan {
    /// Meets the demands of the awake bodies, and sends these `linkages` to the direct solver too.
    pub fn make(&mut self, state: &mut MotionStores, linkages: &[u32]) {
        for body in self.reached.drain(..).chain(self.raised.drain(..)) {
            self.marks[body as usize] = Mark::default();
        }
        self.regions.clear();
        lengthen(&mut self.marks, state.bodies.len(), Mark::default());
        state.bodies.demanding.trim();
        for index in 0..state.bodies.demanding.words.len() {
            for body in ones(index, state.bodies.demanding.words[index] & state.bodies.awake.words[index]) {
                if !self.take_whole(state, body) {
                    self.take_joints(state, body);
                    self.raise(state, body);
                }
                let effort = &mut state.bodies.efforts[body as usize];
                effort.steps -= 1;
                if effort.steps == 0 {
                    state.bodies.forget_demand(body);
                }
            }
        }
        linkages.iter().for_each(|&body| _ = self.take_whole(state, body));
    }

    /// Whether every island is left to plain iteration.
    pub fn is_plain(&self) -> bool {
        self.regions.is_empty() && self.raised.is_empty()
    }

    /// Each region's number and bodies.
    pub fn regions(&self) -> impl Iterator<Item = (u32, &[u32])> {
        (1..).zip(self.regions.iter().map(|range| &self.reached[range.clone()]))
    }

    #[inline(always)]
    pub fn of(&self, [a, b]: [u32; 2]) -> [Mark; 2] {
        [self.marks[a as usize], self.marks[b as usize]]
    }

    /// Makes a body's island a region if it is small, and returns whether it is.
    pub fn take_whole(&mut self, state: &MotionStores, seed: u32) -> bool {
        if self.marks[seed as usize].size == Size::Unknown {
            let (start, mut ends, mut is_small) = (self.reached.len(), 0, true);
            self.marks[seed as usize].size = Size::Small;
            append(&mut self.reached, seed);
            let mut index = start;
            while is_small && let Some(&body) = self.reached.get(index) {
                for (other, is_contact, is_direct) in neighbours(state, body) {
                    let size = &mut self.marks[other as usize].size;
                    ends += usize::from(is_contact);
                    is_small = is_direct && *size != Size::Large && ends <= 2 * MAX_CONTACTS;
                    if !is_small {
                        break;
                    }
                    if core::mem::replace(size, Size::Small) == Size::Unknown {
                        append(&mut self.reached, other);
                    }
                }
                index += 1;
            }
            if is_small {
                self.add_region(start);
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

    /// Makes a region of the bodies that are joined to one in a large island.
    fn take_joints(&mut self, state: &MotionStores, seed: u32) {
        let joined = |body: u32| {
            let joints = state.joints.of(body).filter(|(joint, _)| joint.is_direct());
            joints.map(|(joint, side)| joint.bodies[1 - side])
        };
        if self.marks[seed as usize].region != 0 || joined(seed).next().is_none() {
            return;
        }
        let (start, pending) = (self.reached.len(), Mark { region: u32::MAX, size: Size::Large, ..Mark::default() });
        self.marks[seed as usize] = Mark { level: self.marks[seed as usize].level, ..pending };
        append(&mut self.reached, seed);
        let mut index = start;
        while let Some(&body) = self.reached.get(index) {
            for other in joined(body).filter(|&other| state.bodies.frames[other as usize].is_dynamic()) {
                let mark = &mut self.marks[other as usize];
                if mark.region == 0 {
                    *mark = Mark { level: mark.level, ..pending };
                    append(&mut self.reached, other);
                }
            }
            index += 1;
        }
        self.add_region(start);
    }

    /// Gives a body's island the most sub-steps that any of its bodies asks for.
    fn raise(&mut self, state: &MotionStores, seed: u32) {
        let (start, mut level) = (self.raised.len(), state.bodies.efforts[seed as usize].level);
        if level == 0 || self.marks[seed as usize].level > 0 {
            return;
        }
        self.marks[seed as usize].level = 1;
        append(&mut self.raised, seed);
        let mut index = start;
        while let Some(&body) = self.raised.get(index) {
            level = level.max(state.bodies.efforts[body as usize].level);
            for (other, ..) in neighbours(state, body) {
                if core::mem::replace(&mut self.marks[other as usize].level, 1) == 0 {
                    append(&mut self.raised, other);
                }
            }
            index += 1;
        }
        self.raised[start..].iter().for_each(|&body| self.marks[body as usize].level = level);
    }
}

/// The bodies that one acts on, each with whether that is by a contact, and whether the direct solver could take it. A
/// joint to what cannot move leads back to the body itself.
fn neighbours(state: &MotionStores, body: u32) -> impl Iterator<Item = (u32, bool, bool)> {
    let joints = state.joints.of(body).filter(|(joint, _)| joint.is_solved()).map(move |(joint, side)| {
        let other = joint.bodies[1 - side];
        (if state.bodies.frames[other as usize].is_dynamic() { other } else { body }, false, joint.is_direct())
    });
    let contacts = state.contacts.of(body).filter(|(contact, _)| contact.status.contains(Status::ACTIVE) && contact.traits.contains(Traits::MUTUAL));
    let is_awake = |&(other, ..): &(u32, bool, bool)| state.bodies.awake.contains(other);
    joints.chain(contacts.map(|(contact, side)| (contact.bodies[1 - side], true, true))).filter(is_awake)
}
