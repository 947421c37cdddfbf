//! A closed room whose floor is a curve, built in any of the ways that ground can be.

use crate::curve::Curve;
use crate::outline::Outline;
use carom::{BodyDef, BodyType, Shape, TileGridDef, TileKind, TileMap, Vec2, World};
use glam::DVec2;

/// Of solid ground under the lowest point, and of the walls and the lid.
const THICKNESS: f64 = 100.0;
/// Between the highest point and the lid.
const HEADROOM: f64 = 300.0;
const PLANK_THICKNESS: f64 = 1.0;
/// A tile leaves out a corner of ground that is lower than this many pixels.
const SLIVER: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Polyline,
    /// One concave polygon.
    Polygon,
    /// Square tiles, of polygon kinds where the curve crosses them, that are this many segments wide.
    Tiles(u32),
    /// A body for each segment, down to a common base.
    Columns,
    /// A thin, turned box for each segment.
    Planks,
}

impl Build {
    /// Takes the four ways by turns, and the two sorts of separate bodies by turns too.
    pub fn nth(index: u64, curve: &Curve) -> Self {
        let tile_size = [8.0, 16.0, 32.0][(index / 4 % 3) as usize];
        let tiles = Self::Tiles((tile_size / curve.run).ceil() as u32);
        let bodies = [Self::Columns, Self::Planks][(index / 4 % 2) as usize];
        [Self::Polyline, Self::Polygon, tiles, bodies][(index % 4) as usize]
    }
}

/// The space within the room.
pub fn outline(curve: &Curve) -> Outline {
    let mut space = Outline(curve.points());
    let (min, max) = space.extent();
    space.0.extend([DVec2::new(max.x, min.y - HEADROOM), DVec2::new(min.x, min.y - HEADROOM)]);
    space
}

pub fn add(world: &mut World, curve: &Curve, build: Build) {
    let (points, (min, max)) = (curve.points(), outline(curve).extent());
    let base = max.y + THICKNESS;
    match build {
        Build::Polyline => add_static(world, Shape::polyline(rounded(&points)), DVec2::ZERO),
        Build::Polygon => add_static(world, filled(&points, base), DVec2::ZERO),
        Build::Tiles(segments) => add_tiles(world, &points, segments as usize, base),
        Build::Columns => points.windows(2).for_each(|ends| add_static(world, filled(ends, base), DVec2::ZERO)),
        Build::Planks => points.windows(2).for_each(|ends| {
            let (plank, centre) = plank(ends[0], ends[1], PLANK_THICKNESS);
            add_static(world, plank, centre);
        }),
    }
    let (left, right, top) = (min.x - THICKNESS, max.x + THICKNESS, min.y - THICKNESS);
    for [x0, y0, x1, y1] in [[left, top, min.x, base], [max.x, top, right, base], [min.x, top, max.x, min.y]] {
        add_static(world, Shape::rectangle((x1 - x0) as f32, (y1 - y0) as f32), 0.5 * DVec2::new(x0 + x1, y0 + y1));
    }
}

/// A box whose top runs from `a` to `b`, and its centre.
pub fn plank(a: DVec2, b: DVec2, thickness: f64) -> (Shape, DVec2) {
    let angle = libm::atan2(b.y - a.y, b.x - a.x) as f32;
    let shape = Shape::rectangle(a.distance(b) as f32, thickness as f32).placed(Vec2::ZERO, angle);
    (shape, a.midpoint(b) + 0.5 * thickness * (b - a).normalize().perp())
}

fn add_static(world: &mut World, shape: Shape, pos: DVec2) {
    world.add(&BodyDef::new([shape]).with_type(BodyType::Static).at(pos.x as f32, pos.y as f32)).unwrap();
}

pub fn rounded(points: &[DVec2]) -> Vec<Vec2> {
    points.iter().map(|point| point.as_vec2()).collect()
}

/// All that lies between a surface and the level `base`.
fn filled(surface: &[DVec2], base: f64) -> Shape {
    let feet = [surface[surface.len() - 1].with_y(base), surface[0].with_y(base)];
    let mut vertices = rounded(&[surface, &feet].concat());
    vertices.dedup();
    Shape::polygon(vertices)
}

fn add_tiles(world: &mut World, points: &[DVec2], segments: usize, base: f64) {
    let size = (points[1].x - points[0].x) * segments as f64;
    let highest = points.iter().map(|point| point.y).fold(0.0, f64::min);
    let corner = DVec2::new(points[0].x, size * (highest / size).floor());
    let (columns, rows) = ((points.len() - 1).div_ceil(segments), ((base - corner.y) / size).ceil() as u32);
    let mut grid = TileGridDef::new(TileMap::new(columns as u32, rows).unwrap(), Vec2::splat(size as f32));
    grid.pos = corner.as_vec2();
    for column in 0..columns {
        let surface = &points[column * segments..points.len().min((column + 1) * segments + 1)];
        for row in 0..rows {
            let origin = DVec2::new(column as f64, row.into());
            let in_cell: Vec<DVec2> = surface.iter().map(|&point| (point - corner) / size - origin).collect();
            let mut value = 1;
            if in_cell.iter().any(|point| point.y > 0.0) {
                let shapes = cell_shapes(&in_cell, SLIVER / size);
                if shapes.is_empty() {
                    continue;
                }
                value = grid.kinds.len() as i32 + 2;
                grid.kinds.push((value, TileKind::new(shapes)));
            }
            grid.tiles.set(column as u32, row, value).unwrap();
        }
    }
    world.add_tile_grid(&grid).unwrap();
}

/// The ground under a surface that lies between y = 0 and y = 1: a polygon for each stretch of it.
fn cell_shapes(surface: &[DVec2], sliver: f64) -> Vec<Shape> {
    let mut clipped = vec![surface[0]];
    for ends in surface.windows(2) {
        let (a, b) = (ends[0], ends[1]);
        let levels = if a.y < b.y { [0.0, 1.0] } else { [1.0, 0.0] };
        let crossed = levels.into_iter().filter(|level| (a.y - level) * (b.y - level) < 0.0);
        clipped.extend(crossed.map(|level| a.lerp(b, (level - a.y) / (b.y - a.y)).with_y(level)));
        clipped.push(b);
    }
    let mut stretches = vec![Vec::new()];
    for point in clipped {
        let is_on_base = point.y > 1.0 - 0.1 * sliver;
        let point = point.with_y(if is_on_base { 1.0 } else { point.y.max(0.0) });
        stretches.last_mut().unwrap().push(point);
        if is_on_base {
            stretches.push(vec![point]);
        }
    }
    stretches.retain(|stretch| stretch.len() > 1 && stretch.iter().any(|point| point.y < 1.0 - sliver));
    stretches.iter().map(|stretch| filled(stretch, 1.0)).collect()
}
