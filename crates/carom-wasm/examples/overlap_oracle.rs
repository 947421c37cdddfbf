//! Answers for the crate's three simple collision tests, which `test/api/overlap.test.ts` holds their TypeScript
//! twins to.
//!
//! Each line of input is a case: two rectangles (x, y, width, height) and two circles (x, y, radius). Each line of
//! output is JSON: whether the rectangles overlap, whether the circles do, and how the first circle leaves the first
//! rectangle.

use carom::{Circle, Rect, aabb_overlap, circle_overlap, circle_rect_collision};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let numbers = line?.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        let rect =
            |at: usize| Rect { x: numbers[at], y: numbers[at + 1], width: numbers[at + 2], height: numbers[at + 3] };
        let circle = |at: usize| Circle { x: numbers[at], y: numbers[at + 1], radius: numbers[at + 2] };
        let push = circle_rect_collision(circle(8), rect(0))
            .map_or("null".to_owned(), |hit| format!("[{}, {}, {}]", hit.normal.x, hit.normal.y, hit.depth));
        println!("[{}, {}, {push}]", aabb_overlap(rect(0), rect(4)), circle_overlap(circle(8), circle(11)));
    }
    Ok(())
}
