//! Plain copies of a world to compare it with: a fresh static body for each shape, and for each tile.

use crate::game_calls::shapes_of;
use crate::values::Dice;
use carom::{BodyDef, BodyId, BodyKind, BodyRef, BodyType, Hit, QueryFilter, Rect, Shape, ShapeOptions, Vec2, World};
use std::collections::{HashMap, HashSet};

/// A mover that is this far into something is inside it.
const DEEP: f32 = 0.25;

/// Each shape of a body, with its filtering filled in, as a body of its own.
fn pieces(body: BodyRef) -> Vec<BodyDef> {
    let mut shapes: Vec<(Shape, Vec2)> = body.shapes().iter().map(|shape| (shape.clone(), body.pos())).collect();
    if let Some((map, size)) = body.tiles().zip(body.tile_size()) {
        for (column, row) in (0..map.columns()).flat_map(|column| (0..map.rows()).map(move |row| (column, row))) {
            let corner = body.pos() + Vec2::new(column as f32, row as f32) * size;
            shapes.extend(shapes_of(map.get(column, row).unwrap(), size).into_iter().map(|shape| (shape, corner)));
        }
    }
    let piece = |(shape, pos): (Shape, Vec2)| {
        let (own, rest) = (shape.options, body.options());
        let mut def = BodyDef::new([shape]).with_type(BodyType::Static);
        (def.pos, def.angle, def.scale) = (pos, body.angle(), body.scale());
        (def.options.sensor, def.options.one_way) = (own.sensor.or(rest.sensor), own.one_way.or(rest.one_way));
        (def.options.layer, def.options.collides_with) =
            (own.layer.or(rest.layer), own.collides_with.or(rest.collides_with));
        def
    };
    shapes.into_iter().map(piece).collect()
}

/// The pieces that are `wanted`, and whose each is.
fn copy(world: &World, wanted: impl Fn(BodyRef, &ShapeOptions) -> bool) -> (World, HashMap<BodyId, BodyId>) {
    let (mut copy, mut owners) = (World::new(&Default::default()).unwrap(), HashMap::new());
    for body in world.bodies().map(|id| world.body(id).unwrap()).filter(|body| body.enabled()) {
        for def in pieces(body).iter().filter(|def| wanted(body, &def.options)) {
            owners.extend(copy.add(def).map(|id| (id, body.id())));
        }
    }
    (copy, owners)
}

/// Queries must find what they find in a copy.
pub fn queries(world: &World, dice: &mut Dice) {
    let (copy, owners) = copy(world, |body, _| body.kind() != BodyKind::Soft);
    let soft = world.bodies().filter(|&id| world.body(id).unwrap().kind() == BodyKind::Soft);
    let exclude: Vec<BodyId> = soft.chain([world.bounds_body()]).collect();
    for _ in 0..20 {
        let mut filter = QueryFilter::default();
        (filter.exclude, filter.sensors, filter.layers) = (&exclude, dice.chance(0.5), dice.pick(&[!0, !0, 1, 6]));
        let [from, to] = [(); 2].map(|()| Vec2::new(dice.range(-300.0, 300.0), dice.range(-300.0, 300.0)));
        let (shape, rect) = (dice.shape(), Rect { x: from.x, y: from.y, width: dice.size(), height: dice.size() });
        let overlaps = |world: &World| {
            [
                world.query_point(from, &filter),
                world.query_rect(rect, &filter),
                world.query_shape(&shape, from, &filter),
            ]
            .map(Result::unwrap_or_default)
        };
        let expected = overlaps(&copy).map(|ids| ids.iter().map(|id| owners[id]).collect::<HashSet<_>>());
        assert_eq!(overlaps(world).map(HashSet::from_iter), expected, "wrong overlap: {from} {rect:?} {shape:?}");
        let same = |hits: [Option<Hit>; 2]| match hits {
            [Some(a), Some(b)] => (a.distance - b.distance).abs() < 0.5,
            _ => hits[0] == hits[1],
        };
        // From inside, a ray passes over the faces that tiles hide from each other.
        let rays = [world, &copy].map(|world| world.raycast(from, to, &filter).unwrap());
        assert!(!expected[0].is_empty() || same(rays), "wrong ray: {from} to {to} gave {rays:?}");
        let casts = [world, &copy].map(|world| world.cast_shape(&shape, from, to, &filter).unwrap_or_default());
        assert!(same(casts), "wrong cast: {shape:?} from {from} to {to} gave {casts:?}");
    }
}

/// The static shapes that are solid to one mover. Once it is clear of them, no step may take it in.
pub struct Terrain {
    mover: BodyId,
    solids: World,
    core: Shape,
    clear_at: Option<Vec2>,
}

impl Terrain {
    pub fn of_movers(world: &World) -> Vec<Self> {
        let movers = world.bodies().map(|id| world.body(id).unwrap()).filter(|body| body.mover_settings().is_some());
        movers
            .filter(|me| me.enabled() && me.width().min(me.height()) > 4.0 * DEEP)
            .map(|me| Self::new(world, me))
            .collect()
    }

    fn new(world: &World, me: BodyRef) -> Self {
        let joints = world.joints_of(me.id()).into_iter().map(|id| world.joint(id).unwrap());
        let joined: Vec<_> = joints.flat_map(|joint| [Some(joint.a()), joint.b()]).collect();
        let accepts = |a: &ShapeOptions, b: &ShapeOptions| {
            a.sensor != Some(true) && a.collides_with.unwrap_or(!0) >> b.layer.unwrap_or(0) & 1 == 1
        };
        let (solids, _) = copy(world, |body, options| {
            let meets = accepts(options, &me.options()) && accepts(&me.options(), options);
            body.body_type() == BodyType::Static
                && meets
                && options.one_way != Some(true)
                && !joined.contains(&Some(body.id()))
        });
        let core = |depth: f32| match me.shapes()[0].geometry {
            carom::Geometry::Circle { radius } => Shape::circle(radius - depth),
            _ => Shape::rectangle(me.width() - 2.0 * depth, me.height() - 2.0 * depth),
        };
        // The bounds move one that was put outside back in, whatever is there.
        let room = world.bounds().map(|bounds| bounds.rect);
        let (at, size) = (me.aabb(), |rect: Rect| Vec2::new(rect.width, rect.height));
        let is_within = room.is_none_or(|room| {
            let offset = Vec2::new(at.x - room.x, at.y - room.y);
            offset.min(size(room) - size(at) - offset).min_element() > -DEEP
        });
        let is_clear =
            solids.query_shape(&core(0.002), me.pos(), &QueryFilter::default()).is_ok_and(|ids| ids.is_empty());
        Self { mover: me.id(), solids, core: core(DEEP), clear_at: (is_clear && is_within).then_some(me.pos()) }
    }

    pub fn check(&mut self, world: &World) {
        let Some(before) = self.clear_at else { return };
        let pos = world.body(self.mover).unwrap().pos();
        let holders = self.solids.query_shape(&self.core, pos, &QueryFilter::default()).unwrap_or_default();
        let holder = holders.first().map(|&id| self.solids.body(id).unwrap().aabb());
        assert!(
            holder.is_none(),
            "a mover went into terrain: {:?} from {before} to {pos}, into {holder:?}",
            self.mover
        );
        self.clear_at = Some(pos);
    }
}
