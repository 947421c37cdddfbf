//! Ready-made assemblies of ordinary bodies and joints.

mod ragdoll;
mod rope;

pub use ragdoll::{Ragdoll, RagdollDef};
pub use rope::{Rope, RopeDef, Tie};

use crate::body::{Blueprint, BodyDef, BodyId, CollisionGroup};
use crate::error::{self, Result};
use crate::world::{World, blueprint};

impl World {
    /// Adds all of the bodies or none, as one family, sharing out a stated mass by area. Members within
    /// `clearance` of each other, counted in places in the list, do not collide.
    fn add_family(&mut self, defs: &[BodyDef], mass: Option<f32>, clearance: f32) -> Result<Vec<BodyId>> {
        mass.map_or(Ok(()), |mass| error::positive(mass, "mass"))?;
        self.make_room(defs.len())?;
        let weighed =
            |def: &BodyDef| blueprint(&BodyDef { mass: mass.map(|_| 1.0), ..def.clone() }, &self.state.tuning);
        let mut blueprints = defs.iter().map(weighed).collect::<Result<Vec<Blueprint>>>()?;
        let (area, family): (f32, _) =
            (blueprints.iter().map(|each| each.settings.area).sum(), self.state.bodies.next_serial());
        for (Blueprint { settings, .. }, place) in blueprints.iter_mut().zip(0_u16..) {
            settings.stated_mass = mass.map(|mass| mass * (settings.area / area));
            settings.check_mass(settings.stated_mass)?;
            settings.collision_group = Some(CollisionGroup { family, place: f32::from(place), clearance });
        }
        Ok(defs.iter().zip(blueprints).map(|(def, blueprint)| self.add_checked(def, blueprint)).collect())
    }
}
