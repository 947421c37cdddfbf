//! Adding soft bodies and reading their outlines. In all else they are bodies.

use crate::abi::field::Field;
use crate::abi::host::Host;
use crate::abi::input::{self, Entry};
use crate::abi::memory;
use crate::abi::reply::{Reply, reply_with};
use crate::codec::bodies::add_id;
use crate::codec::definitions;
use carom::{SoftBodyDef, Vec2};

fn soft_body_def(entries: &[Entry]) -> SoftBodyDef {
    let mut def = SoftBodyDef::new(definitions::shape(entries).geometry);
    def.pos = input::vector(entries, Field::Pos).unwrap_or(Vec2::NAN);
    def.vel = input::vector(entries, Field::Vel).unwrap_or(def.vel);
    def.mass = input::number(entries, Field::Mass);
    def.points = input::find(entries, Field::Points).map(Entry::integer);
    def.stiffness = input::number(entries, Field::Stiffness).unwrap_or(def.stiffness);
    def.pressure = input::number(entries, Field::Pressure).unwrap_or(def.pressure);
    definitions::set_shape_options(&mut def.options, entries);
    def
}

/// Adds the soft body in the input, and replies with its index and serial.
#[unsafe(no_mangle)]
pub extern "C" fn soft_body_add(host: &mut Host, entries: usize) -> Reply {
    reply_with(
        host.grow(256 * memory::PER_BODY + entries * memory::PER_ENTRY, |world| {
            input::read(entries, |entries| {
                definitions::add_in_group(
                    world,
                    entries,
                    |world| world.add_soft_body(&soft_body_def(entries)),
                    |&id| vec![id],
                )
            })
        }),
        add_id,
    )
}

/// Replies with each point of a soft body's outline.
#[unsafe(no_mangle)]
pub extern "C" fn soft_body_outline(host: &Host, index: i32, interpolated: bool) -> Reply {
    reply_with(host.body(index), |list, body| {
        if interpolated {
            body.render_outline().for_each(|point| list.add_vector(point));
        } else {
            body.outline().for_each(|point| list.add_vector(point));
        }
    })
}
