//! Cleans a drawn outline and cuts it into convex parts.

use crate::error::{self, Result};
use crate::math::{Aabb, Vec2};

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
    let count = outline.len();
    let edge = |index: usize| (outline[index], outline[(index + 1) % count]);
    let boxes: Vec<Aabb> = (0..count).map(edge).map(|(a, b)| Aabb::new(a.min(b), a.max(b))).collect();
    let straddles = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) <= 0.0;
    (0..count).any(|i| {
        (i + 2..count - usize::from(i == 0))
            .any(|j| boxes[i].overlaps(boxes[j]) && straddles(edge(i), edge(j)) && straddles(edge(j), edge(i)))
    })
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

    let ends: Vec<[u32; 2]> = (0..corners.len()).map(|edge| [corners[edge], corners[next[edge]]]).collect();
    for (edge, &[from, to]) in ends.iter().enumerate() {
        let Some(twin) = ends[..edge].iter().rposition(|&other| other == [to, from]) else { continue };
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
