//! A steady step allocates nothing.

use carom::{BodyDef, BodyType, Bounds, Rect, Shape, Vec2, World, WorldOptions};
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
fn stirred(restitution: f32) -> World {
    let mut options = WorldOptions::default();
    options.bounds = Some(Bounds::new(Rect { x: 0.0, y: 0.0, width: 600.0, height: 500.0 }));
    let mut world = World::new(&options).unwrap();
    let mut paddle = BodyDef::new([Shape::rectangle(240.0, 16.0)]).at(300.0, 340.0).with_type(BodyType::Kinematic);
    paddle.angular_vel = 3.0;
    world.add(&paddle).unwrap();
    let mut sensor = BodyDef::new([Shape::circle(80.0)]).at(200.0, 400.0).with_type(BodyType::Static);
    sensor.options.sensor = Some(true);
    world.add(&sensor).unwrap();
    for index in 0..300 {
        let shapes =
            [Shape::circle(9.0), Shape::rectangle(18.0, 14.0), Shape::capsule(Vec2::X * -5.0, Vec2::X * 5.0, 6.0)];
        let mut def = BodyDef::new([shapes[index % 3].clone()])
            .at(20.0 + (index % 24) as f32 * 24.0, 15.0 + (index / 24) as f32 * 22.0);
        def.options.restitution = Some(restitution);
        world.add(&def).unwrap();
    }
    world
}

#[test]
fn a_steady_step_allocates_nothing() {
    for restitution in [0.0, 0.6] {
        let mut world = stirred(restitution);
        assert!(ALLOCATIONS.get() > 0, "the allocator must be counting");
        (0..1500).for_each(|_| world.step());

        let (before, mut events) = (ALLOCATIONS.get(), 0);
        for _ in 0..300 {
            world.step();
            events += world.events().len();
        }
        assert_eq!(ALLOCATIONS.get() - before, 0, "at restitution {restitution}");
        assert!(events > 1000, "the scene must be busy");
    }
}
