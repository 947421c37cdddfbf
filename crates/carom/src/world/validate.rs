//! What holds of a world between any two calls. The fuzzer checks it after each.

use crate::body::{BodyType, GROUND};
use crate::geometry::Kind;
use crate::joint::Machine;
use crate::math::F4;
use crate::scene::Scene;
use crate::store::{Graph, Linked};
use std::collections::BTreeSet;

/// An error is the invariant that is broken, and the index of the body, collider, contact or joint that breaks it.
type Validity = Result<(), (&'static str, u32)>;

fn require(holds: bool, invariant: &'static str, index: u32) -> Validity {
    if holds { Ok(()) } else { Err((invariant, index)) }
}

pub(super) fn validate(scene: &Scene) -> Validity {
    (0..scene.bodies.len() as u32).try_for_each(|slot| validate_body(scene, slot))?;
    validate_graph(scene, scene.contacts)?;
    validate_graph(scene, scene.joints)?;
    validate_gears(scene)?;
    validate_contacts(scene)
}

fn validate_gears(scene: &Scene) -> Validity {
    for (joint, id) in scene.joints.all().iter().zip(0..) {
        if let Machine::Gear(gear) = joint.machine {
            let is_listed = |axle: u32| scene.joints.gears_on(axle).contains(&id);
            require(gear.joints.into_iter().all(is_listed), "a gear is found from each of its joints", id)?;
            require(joint.bodies == scene.joints.gear_ends(gear.joints, scene.bodies), "a gear joins what moves", id)?;
        }
    }
    Ok(())
}

fn validate_body(scene: &Scene, slot: u32) -> Validity {
    let (bodies, index) = (&scene.bodies, slot as usize);
    let (settings, frame) = (&bodies.settings[index], &bodies.frames[index]);
    let may_move = settings.live && settings.enabled && settings.body_type != BodyType::Static;
    require(may_move || !bodies.awake.contains(slot), "only a body that can move is awake", slot)?;
    require(bodies.deltas[index].simd_eq(F4::ZERO).all(), "no motion is left over from a step", slot)?;
    if !settings.live {
        let is_linked = scene.contacts.count(slot) + scene.joints.count(slot) > 0;
        return require(!is_linked, "a free slot has no contacts or joints", slot);
    }
    let is_finite = frame.transform.position.is_finite() && bodies.velocities[index].is_finite().all();
    require(is_finite, "a body's position and velocity are finite", slot)?;
    require(frame.is_dynamic() == (settings.body_type == BodyType::Dynamic), "only a dynamic body yields", slot)?;
    require(settings.enabled || scene.contacts.count(slot) == 0, "a disabled body has no contacts", slot)?;
    for (id, collider) in scene.colliders.chain(bodies.sims[index].first_collider) {
        require(collider.body == slot, "a collider names the body that lists it", id)?;
        require(scene.broad_phase.contains(id) == settings.enabled, "the broad phase has what is enabled", id)?;
        if settings.enabled && collider.kind != Kind::HalfPlane {
            let tight = scene.placed(id).aabb();
            let rounding = 1e-6 * frame.transform.position.abs().element_sum() + scene.tuning.slop;
            require(scene.broad_phase.aabb(id).grown(rounding).contains(tight), "a collider is in its fat box", id)?;
        }
    }
    Ok(())
}

fn validate_graph<T: Linked>(scene: &Scene, graph: &Graph<T>) -> Validity {
    let mut ends = 0;
    for body in 0..scene.bodies.len() as u32 {
        let (mut edges, mut count) = (graph.edges(body), 0);
        while let Some((id, side)) = edges.next(graph) {
            count += 1;
            require(count <= graph.count(body), "a body's list is no longer than its count", body)?;
            require(graph[id].bodies()[side] == body, "a contact or joint names the body that lists it", id)?;
        }
        require(count == graph.count(body), "a body's list is no shorter than its count", body)?;
        ends += count as usize;
    }
    require(ends == 2 * graph.len(), "every contact and joint is in two lists", GROUND)
}

fn validate_contacts(scene: &Scene) -> Validity {
    let mut pairs = BTreeSet::new();
    for (contact, id) in scene.contacts.all().iter().zip(0..).filter(|(contact, _)| contact.bodies != [GROUND; 2]) {
        let ([a, b], owners) = (contact.colliders, contact.colliders.map(|index| scene.colliders[index].body));
        require(owners == contact.bodies, "a contact's colliders are of its bodies", id)?;
        require(owners[0] != owners[1], "a body has no contact with itself", id)?;
        require(pairs.insert([a.min(b), a.max(b)]), "two colliders have one contact at most", id)?;
    }
    Ok(())
}
