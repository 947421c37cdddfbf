//! What a character sees of the world while it works out its move.

use super::store::{Character, Characters, Footing};
use crate::hooks::{Composites, Terrain};
use crate::scene::Scene;
use crate::solver::MotionStores;
use core::ops::Deref;

/// The scene, with the terrain and the other characters. It changes nothing.
pub(super) struct View<'a> {
    pub scene: Scene<'a>,
    pub terrain: &'a dyn Terrain,
    pub composites: &'a dyn Composites,
    pub characters: &'a Characters,
}

impl<'a> View<'a> {
    #[inline(never)]
    pub fn new(stores: &'a MotionStores, characters: &'a Characters) -> Self {
        Self { scene: stores.scene(), terrain: stores.terrain, composites: stores.composites, characters }
    }

    pub fn character(&self, body: u32) -> Option<&'a Character> {
        self.characters.of(body, self.scene.bodies)
    }

    /// What a character stands on, unless that has gone since.
    pub fn footing(&self, character: &Character) -> Option<Footing> {
        character.footing.filter(|Footing { ground, .. }| {
            self.bodies.contains(ground.body)
                && self.bodies.settings[ground.body.slot as usize].enabled
                && ground.tile.is_none_or(|tile| self.terrain.has_tile(ground.body.slot, tile))
        })
    }
}

impl<'a> Deref for View<'a> {
    type Target = Scene<'a>;

    #[inline(always)]
    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}
