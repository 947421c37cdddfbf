//! The broad phase on its own, for games that need no world.

use super::{BroadPhase, Filter, HashGrid};
use crate::error::{self, Result};
use crate::geometry::Rect;
use crate::math::Aabb;

/// Finds which rectangles overlap, each overlap once, whatever their sizes. Those that merely touch do not count.
///
/// ```
/// use carom::{Rect, SpatialHash};
///
/// let mut hash = SpatialHash::new(None)?;
/// hash.insert(0, Rect { x: 0.0, y: 0.0, width: 10.0, height: 10.0 })?;
/// hash.insert(1, Rect { x: 5.0, y: 5.0, width: 500.0, height: 10.0 })?;
/// assert_eq!(hash.pairs()?, [(0, 1)]);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone)]
pub struct SpatialHash {
    cell_size: Option<f32>,
    boxes: BroadPhase,
}

impl SpatialHash {
    /// An empty hash. Without a cell size it follows the size of the items.
    pub fn new(cell_size: Option<f32>) -> Result<Self> {
        if let Some(size) = cell_size {
            error::positive(size, "cell_size")?;
            error::within((1e-20..=1e20).contains(&size), "cell_size", "1e-20 to 1e20")?;
        }
        let mut hash = Self { cell_size, boxes: BroadPhase::default() };
        hash.clear();
        Ok(hash)
    }

    /// Adds an item, or moves it. Keys index an array, so keep them small. An area without size is a point.
    pub fn insert(&mut self, key: u32, area: Rect) -> Result<()> {
        area.validate()?;
        error::within(key < 1 << 22, "key", "4,194,304 items")?;
        self.remove(key);
        self.boxes.insert(key, area.aabb(), false, Filter::PLAIN);
        Ok(())
    }

    /// Takes an item out, if it is there.
    pub fn remove(&mut self, key: u32) {
        if self.boxes.contains(key) {
            self.boxes.remove(key);
        }
    }

    /// Takes every item out.
    pub fn clear(&mut self) {
        let grid = self.cell_size.map_or_else(HashGrid::default, HashGrid::with_cell_size);
        self.boxes = BroadPhase { grid, ..BroadPhase::default() };
    }

    /// The items that overlap `area`.
    pub fn query(&self, area: Rect) -> Result<Vec<u32>> {
        area.validate()?;
        let mut found = Vec::new();
        self.overlapping(area.aabb(), &mut found);
        Ok(found)
    }

    /// Every two items that overlap, the lower key first. It refuses to list more than 8,000,000.
    pub fn pairs(&self) -> Result<Vec<(u32, u32)>> {
        let (mut pairs, mut found) = (Vec::new(), Vec::new());
        for key in (0..self.boxes.boxes.len() as u32).filter(|&key| self.boxes.contains(key)) {
            self.overlapping(self.boxes.aabb(key), &mut found);
            found.retain(|&other| other > key);
            error::within(pairs.len() + found.len() <= 8_000_000, "pairs", "8,000,000 pairs")?;
            crate::memory::reserve_briefly(&mut pairs, found.len())?;
            pairs.extend(found.drain(..).map(|other| (key, other)));
        }
        Ok(pairs)
    }

    fn overlapping(&self, area: Aabb, found: &mut Vec<u32>) {
        self.boxes.query(area, false, found);
        found.retain(|&key| {
            let item = self.boxes.aabb(key);
            (item.min().cmplt(area.max()) & area.min().cmplt(item.max())).all()
        });
    }
}
