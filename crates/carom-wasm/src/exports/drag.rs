//! Dragging bodies. A drag ends with its body, unseen by JavaScript, which therefore names it by index and serial.

use crate::abi::host::Host;
use crate::abi::refusal::accepted;
use crate::abi::reply::{Reply, reply_with};
use carom::{DragId, Error, Result, Vec2};

fn id(host: &Host, index: usize, serial: u32) -> Result<DragId> {
    host.world.drag_at(index).filter(|id| id.serial() == serial).ok_or(Error::Removed)
}

/// Grabs a body at a point, and replies with the drag's index and serial.
#[unsafe(no_mangle)]
pub extern "C" fn drag_start(host: &mut Host, body: i32, x: f32, y: f32) -> Reply {
    let started = host.id(body).and_then(|body| host.grow(0, |world| world.drag(body, Vec2::new(x, y))));
    reply_with(started, |list, id| list.add(&[id.index() as f64, id.serial().into()]))
}

/// The x (axis 0) or y (axis 1) of a drag's target, or NaN once the drag has ended.
#[unsafe(no_mangle)]
pub extern "C" fn drag_target(host: &Host, index: usize, serial: u32, axis: u32) -> f32 {
    let target = id(host, index, serial).and_then(|id| host.world.drag_target(id)).unwrap_or(Vec2::NAN);
    if axis == 0 { target.x } else { target.y }
}

/// Moves a drag's target.
#[unsafe(no_mangle)]
pub extern "C" fn drag_set_target(host: &mut Host, index: usize, serial: u32, x: f32, y: f32) -> bool {
    accepted(id(host, index, serial).and_then(|id| host.world.set_drag_target(id, Vec2::new(x, y)))).is_some()
}

/// Ends a drag, unless it has ended.
#[unsafe(no_mangle)]
pub extern "C" fn drag_release(host: &mut Host, index: usize, serial: u32) {
    if let Ok(id) = id(host, index, serial) {
        host.world.release(id);
    }
}
