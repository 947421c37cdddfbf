//! Cleans a drawn outline and cuts it into convex parts.

use crate::error::{self, Result};
use crate::math::{Aabb, Key, Vec2, sort};

/// Twice the signed area of the triangle; exact enough in doubles that its sign can be trusted.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let from_a = |point: Vec2| (f64::from(point.x) - f64::from(a.x), f64::from(point.y) - f64::from(a.y));
    let ((bx, by), (cx, cy)) = (from_a(b), from_a(c));
    bx * cy - by * cx
}

/// Distances below this are rounding noise in these points.
fn noise(points: &[Vec2]) -> f32 {
    5e-7 * points.iter().fold(Vec2::ZERO, |far, point| far.max(point.abs())).max_element()
}

/// Drops each point that repeats the one before it.
pub(super) fn without_repeats(points: &[Vec2], closed: bool) -> Vec<Vec2> {
    let noise = noise(points);
    let mut kept = points.to_vec();
    kept.dedup_by(|point, before| point.distance(*before) <= noise);
    while closed && kept.len() > 1 && kept[0].distance(kept[kept.len() - 1]) <= noise {
        kept.pop();
    }
    kept
}

/// Drops each point that lies on the line through its neighbours.
fn without_collinear(points: &[Vec2]) -> Vec<Vec2> {
    let noise = noise(points);
    let flat = |a: Vec2, b: Vec2, c: Vec2| turn(a, b, c).abs() <= f64::from(noise * a.distance(c));
    let mut kept: Vec<Vec2> = Vec::with_capacity(points.len());
    for &point in points {
        while matches!(kept[..], [.., a, b] if flat(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    while let [first, second, ..] = kept[..] {
        let last = kept.len() - 1;
        if flat(kept[last - 1], kept[last], first) {
            kept.pop();
        } else if flat(kept[last], first, second) {
            kept.remove(0);
        } else {
            break;
        }
    }
    kept
}

/// The outline with positive winding and no needless points, if it encloses an area without crossing itself.
pub(crate) fn simple_outline(points: &[Vec2]) -> Result<Vec<Vec2>> {
    let mut outline = without_collinear(&without_repeats(points, true));
    error::require(outline.len() >= 3, "vertices", "three or more points that enclose an area")?;
    error::require(!crosses_itself(&outline), "vertices", "an outline that does not cross or touch itself")?;
    if outline.windows(2).map(|edge| turn(outline[0], edge[0], edge[1])).sum::<f64>() < 0.0 {
        outline.reverse();
    }
    Ok(outline)
}

pub(crate) fn crosses_itself(outline: &[Vec2]) -> bool {
    let edges = EdgeTree::new(outline);
    (1..edges.leaves).any(|node| edges.cross(2 * node, 2 * node + 1))
}

/// Boxes around the edges of an outline, around each two that follow one another, and so on. Node 1 has them all.
struct EdgeTree<'a> {
    outline: &'a [Vec2],
    /// The node of the first edge.
    leaves: usize,
    boxes: Vec<Aabb>,
}

impl<'a> EdgeTree<'a> {
    fn new(outline: &'a [Vec2]) -> Self {
        let leaves = outline.len().next_power_of_two();
        let mut tree = Self { outline, leaves, boxes: vec![Aabb::EMPTY; 2 * leaves] };
        for node in (1..leaves + outline.len()).rev() {
            tree.boxes[node] = match node.checked_sub(leaves).map(|index| tree.edge(index)) {
                Some((a, b)) => Aabb::new(a.min(b), a.max(b)),
                None => tree.boxes[2 * node].union(tree.boxes[2 * node + 1]),
            };
        }
        tree
    }

    fn edge(&self, index: usize) -> (Vec2, Vec2) {
        (self.outline[index], self.outline[(index + 1) % self.outline.len()])
    }

    /// Whether an edge under one node meets one that is not its neighbour under a later node of the same depth.
    fn cross(&self, first: usize, second: usize) -> bool {
        if !self.boxes[first].overlaps(self.boxes[second]) {
            return false;
        }
        if first < self.leaves {
            return (0..4).any(|pick| self.cross(2 * first + pick / 2, 2 * second + pick % 2));
        }
        let straddles = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) <= 0.0;
        let (a, b) = (self.edge(first - self.leaves), self.edge(second - self.leaves));
        (2..self.outline.len() - 1).contains(&(second - first)) && straddles(a, b) && straddles(b, a)
    }
}

/// For each half-edge, the last one before it that runs the other way.
fn earlier_twins(ends: impl ExactSizeIterator<Item = [u32; 2]>) -> Vec<Option<u32>> {
    let mut twins = vec![None; ends.len()];
    let mut keys: Vec<Key> =
        ends.zip(0..).map(|([from, to], edge)| [from.min(to), from.max(to), edge, from, 0, 0]).collect();
    sort(&mut keys);
    for same in keys.chunk_by(|a, b| a[..2] == b[..2]) {
        for (index, &[_, _, edge, from, ..]) in same.iter().enumerate() {
            twins[edge as usize] = same[..index].iter().rfind(|other| other[3] != from).map(|other| other[2]);
        }
    }
    twins
}

/// Triangulates a simple outline, then removes each diagonal that no corner needs (Hertel and Mehlhorn).
pub(super) fn convex_parts(outline: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    let count = outline.len();
    if (0..count).all(|i| turn(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) > 0.0) {
        return vec![outline];
    }

    // Corner `i` starts the half-edge that runs to corner `next[i]` of the same face.
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(|p| [f64::from(p.x), f64::from(p.y)]), &[], &mut corners);
    for triangle in corners.chunks_exact_mut(3) {
        if turn(outline[triangle[0] as usize], outline[triangle[1] as usize], outline[triangle[2] as usize]) < 0.0 {
            triangle.swap(1, 2);
        }
    }
    let point = |corner: usize| outline[corners[corner] as usize];
    let mut next: Vec<usize> = (0..corners.len()).map(|i| i - i % 3 + (i + 1) % 3).collect();
    let mut previous: Vec<usize> = (0..corners.len()).map(|i| i - i % 3 + (i + 2) % 3).collect();
    let mut spent = vec![false; corners.len()];

    let twins = earlier_twins((0..corners.len()).map(|edge| [corners[edge], corners[next[edge]]]));
    for (edge, twin) in twins.into_iter().enumerate() {
        let Some(twin) = twin.map(|twin| twin as usize) else { continue };
        let stays_convex = |a: usize, b: usize| turn(point(previous[a]), point(a), point(next[next[b]])) >= 0.0;
        if !spent[twin] && stays_convex(edge, twin) && stays_convex(twin, edge) {
            for (a, b) in [(edge, twin), (twin, edge)] {
                let (before, after) = (previous[a], next[b]);
                (next[before], previous[after], spent[a]) = (after, before, true);
            }
        }
    }

    let mut parts = Vec::new();
    for start in 0..corners.len() {
        let (mut face, mut corner) = (Vec::new(), start);
        while !core::mem::replace(&mut spent[corner], true) {
            face.push(point(corner));
            corner = next[corner];
        }
        parts.extend(Some(without_collinear(&face)).filter(|part| part.len() >= 3));
    }
    parts
}
