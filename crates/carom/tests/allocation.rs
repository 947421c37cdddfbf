//! A steady step allocates nothing.

use carom::{BodyDef, BodyId, BodyType, Bounds, Geometry, RagdollDef, Rect, RopeDef, Shape, SoftBodyDef, Tie, Vec2};
use carom::{World, WorldOptions};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

#[allow(unsafe_code)]
// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises about the layout hold for the system's allocator too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc` above, so from the system's allocator.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A room of mixed bodies, stirred by a paddle so that pairs, impacts, sensor visits and events never cease.
fn stirred(restitution: f32) -> (World, BodyId) {
    let mut options = WorldOptions::default();
    options.bounds = Some(Bounds::new(Rect { x: 0.0, y: 0.0, width: 600.0, height: 500.0 }));
    options.sleep = false;
    let mut world = World::new(&options).unwrap();
    let mut paddle = BodyDef::new([Shape::rectangle(240.0, 16.0)]).at(300.0, 340.0).with_type(BodyType::Kinematic);
    paddle.angular_vel = 3.0;
    let paddle = world.add(&paddle).unwrap();
    let mut sensor = BodyDef::new([Shape::circle(80.0)]).at(200.0, 400.0).with_type(BodyType::Static);
    sensor.options.sensor = Some(true);
    world.add(&sensor).unwrap();
    let mut rope = RopeDef::new(Vec2::new(300.0, 0.0), Vec2::new(300.0, 300.0));
    rope.from_tie = Tie::World;
    world.add_rope(&rope).unwrap();
    world.add_ragdoll(&RagdollDef::new(Vec2::new(80.0, 500.0), 100.0)).unwrap();
    let mut blob = SoftBodyDef::new(Geometry::Circle { radius: 30.0 });
    blob.pos = Vec2::new(540.0, 460.0);
    world.add_soft_body(&blob).unwrap();
    for index in 0..300 {
        let shapes =
            [Shape::circle(9.0), Shape::rectangle(18.0, 14.0), Shape::capsule(Vec2::X * -5.0, Vec2::X * 5.0, 6.0)];
        let mut def = BodyDef::new([shapes[index % 3].clone()])
            .at(20.0 + (index % 24) as f32 * 24.0, 15.0 + (index / 24) as f32 * 22.0);
        def.options.restitution = Some(restitution);
        world.add(&def).unwrap();
    }
    (world, paddle)
}

/// How many of the next steps allocate, and how many events they bring.
fn count(world: &mut World, steps: usize) -> (usize, usize) {
    assert!(ALLOCATIONS.get() > 0, "the allocator must be counting");
    (0..steps).fold((0, 0), |(allocating, events), _| {
        let before = ALLOCATIONS.get();
        world.step();
        (allocating + usize::from(ALLOCATIONS.get() > before), events + world.events().len())
    })
}

#[test]
fn a_steady_step_allocates_nothing() {
    for restitution in [0.0, 0.6] {
        let (mut world, paddle) = stirred(restitution);
        count(&mut world, 300);
        world.body_mut(paddle).unwrap().set_angular_vel(0.0).unwrap();
        count(&mut world, 300);
        assert_eq!(count(&mut world, 300).0, 0, "at restitution {restitution}");
    }
}

#[test]
fn a_turbulent_step_allocates_only_at_a_new_peak() {
    for restitution in [0.0, 0.6] {
        let (mut world, _) = stirred(restitution);
        count(&mut world, 600);
        // Buffers double, so each can grow only a few more times, however long the world runs.
        let (allocating, events) = count(&mut world, 2000);
        assert!(allocating <= 10 && events > 10_000, "{allocating} steps allocated, with {events} events");
    }
}
