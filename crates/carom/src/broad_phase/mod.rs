//! Boxes in, pairs out.
//!
//! Movers of ordinary size live in a spatial hash. Fixed boxes, and movers that would span too many cells, live
//! in a tree each. Only a box that changed looks for partners, and there is no table of known pairs: a pair is
//! new exactly when its boxes overlap now and did not at the last search.

mod grid;
mod spatial_hash;
#[cfg(test)]
mod tests;
mod tree;

use crate::math::{Aabb, Vec2, ray_inverse};
use crate::memory::try_reserve;
use crate::store::{BitSet, Cold, clone_in_place, lengthen};
use grid::HashGrid;
pub use spatial_hash::SpatialHash;
use tree::Tree;

/// A box that overlaps more moving boxes than this is in a crowd.
const CROWD: usize = 64;

#[derive(Clone, Copy, Default, PartialEq)]
enum Home {
    #[default]
    Nowhere,
    Fixed,
    HashGrid,
    Oversized,
}

#[derive(Clone, Copy, Default)]
struct Status {
    home: Home,
    is_wall: bool,
    /// Whether it is in the `changed` list.
    changed: bool,
    /// Whether the running search has been through it.
    searched: bool,
    /// Whether its owner knows it to be in a crowd, which may be of boxes that make no contacts and so spend no budget.
    crowded: bool,
}

#[derive(Default)]
pub(crate) struct BroadPhase {
    boxes: Vec<Aabb>,
    /// Each box as it was at the last search for pairs.
    paired: Vec<Aabb>,
    status: Vec<Status>,
    changed: Vec<u32>,
    grid: HashGrid,
    fixed: Cold<Tree>,
    oversized: Tree,
    /// The moving boxes that no crowd may go without.
    walls: BitSet,
    /// Working space for a search.
    found: Vec<u32>,
}
clone_in_place!(BroadPhase { boxes, paired, status, changed, grid, fixed, oversized, walls, found });

impl BroadPhase {
    #[inline(always)]
    pub fn aabb(&self, id: u32) -> Aabb {
        self.boxes[id as usize]
    }

    pub fn contains(&self, id: u32) -> bool {
        self.status.get(id as usize).is_some_and(|status| status.home != Home::Nowhere)
    }

    /// Whether two boxes overlapped at the last search, so that they will not be reported as new.
    pub fn are_paired(&self, [a, b]: [u32; 2]) -> bool {
        self.contains(a) && self.contains(b) && self.paired[a as usize].overlaps(self.paired[b as usize])
    }

    /// Counts each box twice, and as much again for the structure that files it.
    pub fn byte_size(&self) -> usize {
        4 * size_of_val(&self.boxes[..])
    }

    /// A box as it was at the last search.
    pub fn paired(&self, id: u32) -> Aabb {
        self.paired[id as usize]
    }

    /// The boxes, fixed ones aside, that have changed since the last search.
    pub fn changed_movers(&self) -> impl Iterator<Item = u32> {
        self.changed
            .iter()
            .copied()
            .filter(|&id| matches!(self.status[id as usize].home, Home::HashGrid | Home::Oversized))
    }

    /// Makes room to set aside the boxes below `count`, if memory allows.
    pub fn try_reserve(&mut self, count: usize) -> bool {
        let more = count.saturating_sub(self.boxes.len());
        try_reserve(&mut self.boxes, more) && try_reserve(&mut self.paired, more) && try_reserve(&mut self.status, more)
    }

    /// Keeps a box that no search or query finds.
    pub fn set_aside(&mut self, id: u32, aabb: Aabb) {
        if self.boxes.len() <= id as usize {
            lengthen(&mut self.boxes, id as usize + 1, Aabb::EMPTY);
            lengthen(&mut self.paired, id as usize + 1, Aabb::EMPTY);
            lengthen(&mut self.status, id as usize + 1, Status::default());
        }
        self.boxes[id as usize] = aabb;
    }

    /// Two fixed boxes never pair.
    pub fn insert(&mut self, id: u32, aabb: Aabb, fixed: bool) {
        self.set_aside(id, aabb);
        self.link(id, aabb, fixed);
        self.retune();
    }

    /// Has a moving box paired even with those in a crowd, as a fixed one is.
    pub fn make_wall(&mut self, id: u32) {
        self.status[id as usize].is_wall = true;
        self.walls.grow_and_insert(id);
    }

    /// The caller drops the box's pairs.
    pub fn remove(&mut self, id: u32) {
        if core::mem::take(&mut self.status[id as usize].is_wall) {
            self.walls.remove(id);
        }
        self.unlink(id);
        self.set_crowded(id, false);
        self.boxes[id as usize] = Aabb::EMPTY;
        self.paired[id as usize] = Aabb::EMPTY;
    }

    /// The caller drops the pairs whose boxes no longer overlap, after the next search and before the one after.
    pub fn update(&mut self, id: u32, aabb: Aabb) {
        let home = self.status[id as usize].home;
        if home == Home::HashGrid && self.grid.resize_in_place(self.aabb(id), aabb) {
            self.boxes[id as usize] = aabb;
            self.mark_changed(id);
        } else {
            self.unlink(id);
            self.link(id, aabb, home == Home::Fixed);
        }
    }

    /// A box that is known to be in a crowd is searched for as if the budget of pairs were spent.
    pub fn set_crowded(&mut self, id: u32, crowded: bool) {
        self.status[id as usize].crowded = crowded;
    }

    fn link(&mut self, id: u32, aabb: Aabb, fixed: bool) {
        self.boxes[id as usize] = aabb;
        self.place(id, fixed);
        self.mark_changed(id);
    }

    fn place(&mut self, id: u32, fixed: bool) {
        let aabb = self.aabb(id);
        self.status[id as usize].home = if fixed {
            self.fixed.insert(id, aabb);
            Home::Fixed
        } else if self.grid.insert(id, aabb) {
            Home::HashGrid
        } else {
            self.oversized.insert(id, aabb);
            Home::Oversized
        };
    }

    fn unlink(&mut self, id: u32) {
        match core::mem::take(&mut self.status[id as usize].home) {
            Home::Nowhere => {}
            Home::Fixed => self.fixed.remove(id),
            Home::HashGrid => self.grid.remove(id, self.boxes[id as usize]),
            Home::Oversized => {
                self.grid.forget(self.boxes[id as usize]);
                self.oversized.remove(id);
            }
        }
    }

    fn mark_changed(&mut self, id: u32) {
        if !core::mem::replace(&mut self.status[id as usize].changed, true) {
            self.changed.push(id);
        }
    }

    /// Refiles the movers if the grid no longer suits their size or number.
    fn retune(&mut self) {
        if self.grid.retune() {
            self.oversized.clear();
            for id in 0..self.status.len() {
                if matches!(self.status[id].home, Home::HashGrid | Home::Oversized) {
                    self.place(id as u32, false);
                }
            }
        }
    }

    /// Appends each pair that has come to overlap since the last call, once. Once there are `budget` pairs, a box that
    /// is in a crowd is paired with fixed boxes and walls only, and is given to `skip`. So is one whose pairs find no
    /// room.
    pub fn find_new_pairs(&mut self, pairs: &mut Vec<[u32; 2]>, budget: usize, skip: &mut dyn FnMut(u32)) {
        self.retune();
        let mut found = core::mem::take(&mut self.found);
        for &id in &self.changed {
            let (home, before, area) = (self.status[id as usize].home, self.paired[id as usize], self.aabb(id));
            if home == Home::Nowhere {
                continue;
            }
            let is_in_budget = pairs.len() < budget && !self.status[id as usize].crowded;
            let most = if is_in_budget || home == Home::Fixed || self.status[id as usize].is_wall {
                usize::MAX
            } else {
                CROWD
            };
            found.clear();
            self.grid.query(area, &self.boxes, most, &mut found);
            self.oversized.query(area, most, &mut found);
            let is_crowded = found.len() > most;
            if is_crowded {
                found.clear();
                skip(id);
                self.walls.for_each(|wall| found.extend(self.aabb(wall).overlaps(area).then_some(wall)));
            }
            if home != Home::Fixed {
                self.fixed.query(area, usize::MAX, &mut found);
            }
            // Two changed boxes find each other, so only the first reports, unless that is in a crowd.
            self.status[id as usize].searched = !is_crowded;
            for &other in &found {
                let Status { changed, searched, .. } = self.status[other as usize];
                if !(searched | (changed & is_crowded) | before.overlaps(self.paired[other as usize])) {
                    if !try_reserve(pairs, 1) {
                        skip(id);
                        break;
                    }
                    pairs.push([id, other]);
                }
            }
        }
        for id in self.changed.drain(..) {
            self.paired[id as usize] = self.boxes[id as usize];
            (self.status[id as usize].changed, self.status[id as usize].searched) = (false, false);
        }
        self.found = found;
    }

    /// Appends each box that overlaps `area`, once.
    pub fn query(&self, area: Aabb, with_fixed: bool, found: &mut Vec<u32>) {
        self.query_moving(area, usize::MAX, found);
        if with_fixed {
            self.query_fixed(area, found);
        }
    }

    /// Like `query` without the fixed boxes, but it may stop once it has found more than `most`.
    pub fn query_moving(&self, area: Aabb, most: usize, found: &mut Vec<u32>) {
        self.grid.query(area, &self.boxes, most, found);
        self.oversized.query(area, most, found);
    }

    pub fn query_fixed(&self, area: Aabb, found: &mut Vec<u32>) {
        self.fixed.query(area, usize::MAX, found);
    }

    /// Offers `visit` each box that the ray may cross, some more than once. `visit` gets the length that is
    /// still of interest and may shorten it.
    pub fn cast_ray(&self, from: Vec2, direction: Vec2, mut length: f32, visit: &mut impl FnMut(u32, &mut f32)) {
        let ray = Ray::new(from, direction);
        self.fixed.cast_ray(&ray, &mut length, visit);
        self.oversized.cast_ray(&ray, &mut length, visit);
        self.grid.cast_ray(&ray, &self.boxes, &mut length, visit);
    }
}

struct Ray {
    from: Vec2,
    direction: Vec2,
    inverse: Vec2,
}

impl Ray {
    fn new(from: Vec2, direction: Vec2) -> Self {
        Self { from, direction, inverse: ray_inverse(direction) }
    }
}
