//! A spatial hash: each box is listed in every cell that it covers.

use super::Ray;
use crate::math::{Aabb, F4, NONE, Vec2, clamp, lanes, max, min};
use crate::memory::try_reserve;
use crate::store::clone_in_place;

/// A cell's side over that of the typical box.
const CELL_SIZE: f32 = 2.2;
/// A box that covers more cells than this is refused, as is one whose entries find no room.
const MAX_CELLS: i64 = 40;
/// Cell keys repeat after 2^15 cells, so a longer walk must not go by cell.
const MAX_SPAN: i64 = 1 << 14;

/// Flags in an entry's key: the cell is in the box's first column, or its first row.
const FIRST_COLUMN: u32 = 1;
const FIRST_ROW: u32 = 2;
const FIRST: u32 = FIRST_COLUMN | FIRST_ROW;

#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    key: u32,
    next: u32,
}

/// The cells `[left, top, right, bottom]` that a box covers.
#[derive(Clone, Copy, PartialEq)]
struct Cells([i32; 4]);

impl Cells {
    fn count(self) -> i64 {
        let [left, top, right, bottom] = self.0.map(i64::from);
        (right - left + 1) * (bottom - top + 1)
    }

    /// Calls `visit` with each cell and its `FIRST` flags.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(i32, i32, u32)) {
        let [left, top, right, bottom] = self.0;
        let (mut x, mut y) = (left, top);
        while y <= bottom {
            visit(x, y, (u32::from(x == left) * FIRST_COLUMN) | (u32::from(y == top) * FIRST_ROW));
            (x, y) = if x < right { (x + 1, y) } else { (left, y + 1) };
        }
    }
}

pub(super) struct HashGrid {
    cells_per_unit: f32,
    /// Whether the user chose the cell size.
    pinned: bool,
    /// The first entry of each bucket. The length is a power of two.
    heads: Vec<u32>,
    entries: Vec<Entry>,
    free: u32,
    /// Of all boxes offered, refused ones too: how many, how many have a size, and the sum of `log_size` of those.
    population: u32,
    sized: u32,
    log_sizes: u64,
}

clone_in_place!(HashGrid { cells_per_unit, pinned, heads, entries, free, population, sized, log_sizes });

impl Default for HashGrid {
    fn default() -> Self {
        let heads = vec![NONE; 64];
        Self {
            cells_per_unit: 1.0,
            pinned: false,
            heads,
            entries: Vec::new(),
            free: NONE,
            population: 0,
            sized: 0,
            log_sizes: 0,
        }
    }
}

/// A float's bits are a fair logarithm of it, and integers sum without drift.
fn log_size(aabb: Aabb) -> u32 {
    max(aabb.size().x, aabb.size().y).abs().to_bits()
}

fn key(x: i32, y: i32) -> u32 {
    ((x as u32) << 17) | ((y as u32 & 0x7fff) << 2)
}

impl HashGrid {
    pub fn with_cell_size(size: f32) -> Self {
        Self { cells_per_unit: 1.0 / size, pinned: true, ..Self::default() }
    }

    #[inline(always)]
    fn cells(&self, aabb: Aabb) -> Cells {
        let scaled = lanes::clamp_symmetric(aabb.corners() * self.cells_per_unit, F4::splat(1e9));
        Cells(scaled.floor().fast_trunc_int().to_array())
    }

    /// A row's cells get neighbouring buckets, and rows are scattered by the golden ratio.
    #[inline(always)]
    fn bucket(&self, x: i32, y: i32) -> usize {
        let row = (y as u32).wrapping_mul(0x9e37_79b9) >> (32 - self.heads.len().trailing_zeros());
        row.wrapping_add(x as u32) as usize & (self.heads.len() - 1)
    }

    fn note(&mut self, aabb: Aabb) {
        self.population += 1;
        self.sized += u32::from(log_size(aabb) != 0);
        self.log_sizes += u64::from(log_size(aabb));
    }

    /// Takes a box out of the size statistics.
    pub fn forget(&mut self, aabb: Aabb) {
        self.population -= 1;
        self.sized -= u32::from(log_size(aabb) != 0);
        self.log_sizes -= u64::from(log_size(aabb));
    }

    /// Whether the box was taken. Its size is noted either way.
    pub fn insert(&mut self, id: u32, aabb: Aabb) -> bool {
        self.note(aabb);
        let cells = self.cells(aabb);
        if cells.count() > MAX_CELLS || !try_reserve(&mut self.entries, cells.count() as usize) {
            return false;
        }
        cells.for_each(|x, y, first| {
            let bucket = self.bucket(x, y);
            let entry = Entry { id, key: key(x, y) | first, next: self.heads[bucket] };
            if let Some(spare) = self.entries.get_mut(self.free as usize) {
                self.heads[bucket] = self.free;
                self.free = core::mem::replace(spare, entry).next;
            } else {
                self.heads[bucket] = self.entries.len() as u32;
                self.entries.push(entry);
            }
        });
        true
    }

    pub fn remove(&mut self, id: u32, aabb: Aabb) {
        self.forget(aabb);
        self.cells(aabb).for_each(|x, y, _| {
            let bucket = self.bucket(x, y);
            let (mut before, mut index) = (NONE, self.heads[bucket]);
            while self.entries[index as usize].id != id {
                (before, index) = (index, self.entries[index as usize].next);
            }
            let spare = Entry { id: NONE, key: 0, next: self.free };
            let after = core::mem::replace(&mut self.entries[index as usize], spare).next;
            *self.entries.get_mut(before as usize).map_or(&mut self.heads[bucket], |entry| &mut entry.next) = after;
            self.free = index;
        });
    }

    /// Whether a box could change without changing cells.
    pub fn resize_in_place(&mut self, before: Aabb, after: Aabb) -> bool {
        let same = self.cells(before) == self.cells(after);
        if same {
            self.forget(before);
            self.note(after);
        }
        same
    }

    /// If the cells or the table are badly sized, sizes them anew, empties the grid and returns true.
    pub fn retune(&mut self) -> bool {
        let mut wanted = self.cells_per_unit;
        if !self.pinned && self.sized > 0 {
            let typical = f32::from_bits((self.log_sizes / u64::from(self.sized)) as u32);
            wanted = clamp(1.0 / (CELL_SIZE * typical), 1e-30, 1e30);
        }
        let fits = (0.7..1.4).contains(&(wanted / self.cells_per_unit));
        if fits && self.heads.len() >= 4 * self.population as usize {
            return false;
        }
        let buckets = (4 * self.population as usize).next_power_of_two().max(self.heads.len());
        self.heads.clear();
        self.heads.resize(buckets, NONE);
        self.entries.clear();
        (self.cells_per_unit, self.free, self.population, self.sized, self.log_sizes) = (wanted, NONE, 0, 0, 0);
        true
    }

    #[inline(always)]
    fn for_each_in_bucket(&self, x: i32, y: i32, mut visit: impl FnMut(&Entry)) {
        let mut index = self.heads[self.bucket(x, y)];
        while let Some(entry) = self.entries.get(index as usize) {
            visit(entry);
            index = entry.next;
        }
    }

    /// Every box, once; quicker than a walk over more cells than there are entries.
    fn all(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().filter(|entry| entry.key & FIRST == FIRST).map(|entry| entry.id)
    }

    /// It may stop once it has found more than `most`.
    pub fn query(&self, area: Aabb, boxes: &[Aabb], most: usize, found: &mut Vec<u32>) {
        let cells = self.cells(area);
        if cells.count() > MAX_SPAN.min(self.entries.len() as i64) {
            found.extend(self.all().filter(|&id| boxes[id as usize].overlaps(area)));
            return;
        }
        cells.for_each(|x, y, first| {
            // Of the cells that two boxes share, the top left one alone is first in both directions for one or the
            // other.
            let (wanted, mut index) = (key(x, y) | FIRST, self.heads[self.bucket(x, y)]);
            while found.len() <= most
                && let Some(entry) = self.entries.get(index as usize)
            {
                let hit = (entry.key | first == wanted) & boxes[entry.id as usize].overlaps(area);
                found.push(entry.id);
                found.truncate(found.len() - usize::from(!hit));
                index = entry.next;
            }
        });
    }

    /// Walks the cells along the ray (Amanatides and Woo).
    pub fn cast_ray(&self, ray: &Ray, boxes: &[Aabb], length: &mut f32, visit: &mut impl FnMut(u32, &mut f32)) {
        let span = Aabb::new(ray.from, ray.from).swept(ray.direction * *length);
        let [left, top, right, bottom] = self.cells(span).0.map(i64::from);
        let mut steps = right - left + bottom - top;
        if steps >= MAX_SPAN.min(self.entries.len() as i64) {
            self.all().filter(|&id| boxes[id as usize].overlaps(span)).for_each(|id| visit(id, length));
            return;
        }
        let [mut x, mut y, ..] = self.cells(Aabb::new(ray.from, ray.from)).0;
        let [step_x, step_y] = ray.inverse.to_array().map(|part| if part < 0.0 { -1 } else { 1 });
        let size = 1.0 / self.cells_per_unit;
        while steps >= 0 {
            self.for_each_in_bucket(x, y, |entry| {
                if boxes[entry.id as usize].overlaps(span) {
                    visit(entry.id, length);
                }
            });
            let border = Vec2::new((x + step_x.max(0)) as f32, (y + step_y.max(0)) as f32) * size;
            let exit = (border - ray.from) * ray.inverse;
            if min(exit.x, exit.y) > *length {
                return;
            }
            (x, y) = if exit.x < exit.y { (x + step_x, y) } else { (x, y + step_y) };
            steps -= 1;
        }
    }
}
