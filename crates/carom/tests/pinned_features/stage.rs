//! A world that folds all that happens in it into a digest, and the means to fill it.

use crate::digest::Digest;
use carom::{BodyDef, BodyId, BodyType, Bounds, Geometry, QueryFilter, Rect, Result, Shape, Vec2, World, WorldOptions};

pub const ROOM: Rect = Rect { x: 0.0, y: 0.0, width: 800.0, height: 600.0 };

pub fn at(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

pub fn block(body_type: BodyType, pos: Vec2, width: i32, height: i32) -> BodyDef {
    BodyDef::new([Shape::rectangle(width as f32, height as f32)]).at(pos.x, pos.y).with_type(body_type)
}

/// Shapes of each build in turn, about `2 * s` across.
pub fn shapes(kind: i32, s: i32) -> Vec<Shape> {
    let size = s as f32;
    match kind % 6 {
        0 => vec![Shape::circle(size)],
        1 => vec![Shape::rectangle(2.0 * size, size)],
        2 => vec![Shape::capsule(at(-s, 0), at(s, 0), 3.0)],
        3 => vec![Shape::polygon([at(-s, -s), at(0, -s), at(0, 0), at(s, 0), at(s, s), at(-s, s)])],
        4 => vec![Shape::new(Geometry::Polygon { vertices: vec![at(-s, s), at(0, -s), at(s, s)], round: 1.0 })],
        _ => vec![Shape::circle(5.0).placed(at(s, 0), 0.0), Shape::rectangle(2.0 * size, 4.0).placed(at(0, 0), 0.25)],
    }
}

pub struct Stage {
    pub world: World,
    pub digest: Digest,
    seed: u32,
}

impl Stage {
    /// A default world, bounded by [`ROOM`].
    pub fn new() -> Self {
        let mut options = WorldOptions::default();
        options.bounds = Some(Bounds::new(ROOM));
        Self { world: World::new(&options).unwrap(), digest: Digest::new(), seed: 1 }
    }

    pub fn between(&mut self, min: i32, max: i32) -> i32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        min + (self.seed >> 16) as i32 % (max - min + 1)
    }

    pub fn point(&mut self) -> Vec2 {
        at(self.between(20, 780), self.between(20, 580))
    }

    pub fn velocity(&mut self, most: i32) -> Vec2 {
        at(self.between(-most, most), self.between(-most, most))
    }

    /// Adds bodies of every build in rows of `columns` from `corner`, each after `edit` has seen it.
    pub fn scatter(
        &mut self,
        count: i32,
        columns: i32,
        corner: Vec2,
        edit: impl Fn(&mut Self, &mut BodyDef),
    ) -> Result<Vec<BodyId>> {
        let add = |i| {
            let mut def = BodyDef::new(shapes(i, self.between(6, 12)));
            def.pos = corner + 36.0 * at(i % columns, i / columns);
            def.angle = self.between(-24, 24) as f32 / 8.0;
            edit(self, &mut def);
            self.world.add(&def)
        };
        (0..count).map(add).collect()
    }

    /// Steps, and then reads every body and joint and makes each kind of query.
    pub fn run(&mut self, steps: usize) -> Result<()> {
        for _ in 0..steps {
            self.world.step();
            self.digest.word(self.world.hash());
            for event in self.world.events() {
                self.digest.event(event);
            }
        }
        self.read()?;
        (0..4).try_for_each(|_| self.query())
    }

    fn read(&mut self) -> Result<()> {
        let Self { world, digest, .. } = self;
        for id in world.bodies() {
            let body = world.body(id)?;
            digest.vector(body.center_of_mass()).vector(body.vel()).number(body.mass()).number(body.inertia());
            digest.word(body.sleeping().into()).bodies(&body.touching());
            body.contacts().iter().fold(&mut *digest, Digest::contact);
            body.outline().fold(&mut *digest, Digest::vector);
            digest.word(body.wall() as u64).word(body.ceiling().into());
            if let Some(ground) = body.ground() {
                digest.body(ground.body).vector(ground.normal).tile(ground.tile);
            }
        }
        for id in world.joints() {
            let joint = world.joint(id)?;
            digest.vector(joint.force()).number(joint.torque()).number(joint.angle()).number(joint.translation());
        }
        Ok(())
    }

    fn query(&mut self) -> Result<()> {
        let (from, to) = (self.point(), self.point());
        let shape = shapes(self.between(0, 4), 25).remove(0);
        let mut filter = QueryFilter::default();
        filter.sensors = self.between(0, 1) == 1;
        let Self { world, digest, .. } = self;
        digest.hits(world.raycast(from, to, &filter)?.as_slice());
        digest.hits(&world.raycast_all(from, to, &filter)?);
        digest.hits(&world.raycast_all(at(0, 595), to.max(at(800, 500)), &filter)?);
        digest.hits(world.cast_shape(&shape, from, to, &filter)?.as_slice());
        digest.bodies(&world.query_point(to, &filter)?);
        digest.bodies(&world.query_rect(Rect { x: from.x, y: from.y, width: 200.0, height: 200.0 }, &filter)?);
        digest.bodies(&world.query_shape(&shape, to, &filter)?);
        Ok(())
    }
}
