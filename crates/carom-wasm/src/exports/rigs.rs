//! Ropes and ragdolls. The reply for each is the count of its bodies, their indices and serials, then its joints.

use crate::abi::field::Field;
use crate::abi::host::Host;
use crate::abi::input::{self, Entry};
use crate::abi::memory;
use crate::abi::reply::{List, Reply, reply_with};
use crate::codec::bodies::add_id;
use crate::codec::definitions;
use crate::codec::joints::add_record;
use carom::{BodyId, JointId, RagdollDef, Result, RopeDef, Tie, Vec2, World};

fn add_rig(list: &mut List, world: &World, bodies: &[BodyId], joints: &[JointId]) {
    list.add(&[bodies.len() as f64]);
    bodies.iter().for_each(|&id| add_id(list, id));
    joints.iter().for_each(|&id| add_record(list, world, id));
}

/// An entry holds the index of a body, or NaN for the world.
fn tie(host: &Host, entry: Option<&Entry>) -> Result<Tie> {
    match entry {
        None => Ok(Tie::Free),
        Some(entry) if entry.optional().is_none() => Ok(Tie::World),
        Some(entry) => host.id(entry.index()).map(Tie::Body),
    }
}

fn rope_def(host: &Host, entries: &[Entry]) -> Result<RopeDef> {
    let [from, to] = [Field::From, Field::To].map(|field| input::vector(entries, field).unwrap_or(Vec2::NAN));
    let mut def = RopeDef::new(from, to);
    def.from_tie = tie(host, input::find(entries, Field::FromBody))?;
    def.to_tie = tie(host, input::find(entries, Field::ToBody))?;
    def.length = input::number(entries, Field::Length);
    def.links = input::find(entries, Field::Links).map(Entry::integer);
    def.thickness = input::number(entries, Field::Thickness);
    def.mass = input::number(entries, Field::Mass);
    def.break_force = input::number(entries, Field::BreakForce).unwrap_or(def.break_force);
    definitions::set_shape_options(&mut def.options, entries);
    Ok(def)
}

fn ragdoll_def(entries: &[Entry]) -> RagdollDef {
    let pos = input::vector(entries, Field::Pos).unwrap_or(Vec2::NAN);
    let mut def = RagdollDef::new(pos, input::number(entries, Field::Height).unwrap_or(f32::NAN));
    def.mass = input::number(entries, Field::Mass);
    def.vel = input::vector(entries, Field::Vel).unwrap_or(def.vel);
    definitions::set_shape_options(&mut def.options, entries);
    def
}

/// Adds the rope in the input.
#[unsafe(no_mangle)]
pub extern "C" fn rope_add(host: &mut Host, entries: usize) -> Reply {
    let added = input::read(entries, |entries| {
        let def = rope_def(host, entries)?;
        host.grow(def.links.unwrap_or(64).min(1000) as usize * memory::PER_BODY, |world| {
            definitions::add_in_group(world, entries, |world| world.add_rope(&def), |rope| rope.links.clone())
        })
    });
    reply_with(added, |list, rope| add_rig(list, &host.world, &rope.links, &rope.joints))
}

/// Adds the ragdoll in the input.
#[unsafe(no_mangle)]
pub extern "C" fn ragdoll_add(host: &mut Host, entries: usize) -> Reply {
    let added = input::read(entries, |entries| {
        let add = |world: &mut World| world.add_ragdoll(&ragdoll_def(entries));
        host.grow(0, |world| definitions::add_in_group(world, entries, add, |ragdoll| ragdoll.parts().to_vec()))
    });
    reply_with(added, |list, ragdoll| add_rig(list, &host.world, &ragdoll.parts(), &ragdoll.joints))
}
