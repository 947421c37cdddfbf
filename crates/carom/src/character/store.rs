//! The state of movers and platformers. The `character` module moves them.

use super::def::{Ground, Input, MoverSettings, PlatformerSettings};
use crate::math::{DVec2, F4, Row, Vec2};
use crate::state::State;

/// A kinematic body that moves by sweeps.
#[derive(Clone, Copy)]
pub(crate) struct Character {
    pub body: u32,
    /// Its outline is a box of this half size, or a circle. The other is zero.
    pub half: Vec2,
    pub radius: f32,
    pub top_down: bool,
    pub settings: MoverSettings,
    /// Its pose is this, rounded. In doubles, it neither drifts on a far platform nor sinks into a far slope.
    pub pos: DVec2,
    /// Against its ground, while it has one.
    pub vel: Vec2,
    /// The speed that forces add in the running step.
    pub gained: Vec2,
    /// In the last step: the velocities that its ground gave it, that a push added, and of its own motion.
    pub carried: Vec2,
    pub shove: Vec2,
    pub stride: Vec2,
    pub footing: Option<Footing>,
    /// The normal of the wall that it touches, or zero.
    pub wall: Vec2,
    pub ceiling: bool,
    /// Whether it has been put somewhere since the last step.
    pub is_placed: bool,
    pub is_crushed: bool,
    pub is_pushing: bool,
    /// The steps that it has spent in crowds.
    pub wandered: u32,
    pub platformer: Option<Platformer>,
}

#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub ground: Ground,
    /// The body, or the segment of it, that moves the feet.
    pub slot: u32,
    /// Along x, from a conveyor.
    pub belt: f32,
    /// Whether all that it stands on is one-way.
    pub is_thin: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Platformer {
    pub settings: PlatformerSettings,
    pub input: Input,
    /// Steps since a press that is unspent, and since it walked off the ground.
    pub pressed: Option<u32>,
    pub unsupported: Option<u32>,
    pub air_jumps_used: u32,
    /// Whether down has been held with jump since the last step.
    pub has_ducked: bool,
    /// Whether its events so far leave it on the ground. None before its first step.
    pub is_told_grounded: Option<bool>,
    /// Whether it rises by a jump, which letting go of the button cuts short.
    pub is_jumping: bool,
    /// Whether its velocity has been written since the last step.
    pub is_launched: bool,
    /// The speed along x that it has kept from the platform that it left.
    pub drift: f32,
}

impl Footing {
    /// What stands in for a ground that has gone, for the one step that finds it so.
    pub fn lost(self) -> Self {
        Self { slot: crate::body::GROUND, belt: 0.0, is_thin: false, ..self }
    }
}

impl Character {
    /// Half its width and height.
    pub fn extent(&self) -> Vec2 {
        self.half + self.radius
    }

    /// The greater of its width and height.
    pub fn size(&self) -> f64 {
        2.0 * f64::from(self.extent().max_element())
    }

    pub fn put(&mut self, pos: Vec2) {
        (self.pos, self.is_placed, self.is_crushed, self.footing) = (pos.as_dvec2(), true, false, None);
        [self.carried, self.shove, self.stride] = [Vec2::ZERO; 3];
        if let Some(platformer) = &mut self.platformer {
            (platformer.unsupported, platformer.drift) = (None, 0.0);
        }
    }

    pub fn launch(&mut self, vel: Vec2) {
        if let Some(platformer) = &mut self.platformer {
            // Writing x alone, as a dash does, leaves a jump a jump.
            platformer.is_jumping &= vel.y == self.vel.y;
            (platformer.is_launched, platformer.unsupported, platformer.drift) = (true, None, 0.0);
        }
        self.vel = vel;
    }
}

impl State {
    pub fn character(&self, body: u32) -> Option<&Character> {
        self.characters.get(self.bodies.settings[body as usize].character? as usize)
    }

    pub fn character_mut(&mut self, body: u32) -> Option<&mut Character> {
        self.characters.get_mut(self.bodies.settings[body as usize].character? as usize)
    }

    /// The velocity that the user sees.
    pub fn own_velocity(&self, body: u32) -> F4 {
        let character = if self.characters.is_empty() { None } else { self.character(body) };
        character.map_or(self.bodies.velocities[body as usize], |character| F4::row(character.vel, 0.0))
    }

    /// What a character stands on, unless that has gone since.
    pub fn footing(&self, character: &Character) -> Option<Footing> {
        character.footing.filter(|Footing { ground, .. }| {
            let has_tile = |tile: crate::tiles::Tile| {
                self.grid_of(ground.body.slot).and_then(|grid| grid.map.get(tile.column, tile.row)) == Some(tile.value)
            };
            self.bodies.contains(ground.body)
                && self.bodies.settings[ground.body.slot as usize].enabled
                && ground.tile.is_none_or(has_tile)
        })
    }

    pub fn remove_character(&mut self, body: u32) {
        let Some(index) = self.bodies.settings[body as usize].character else { return };
        self.characters.swap_remove(index as usize);
        if let Some(moved) = self.characters.get(index as usize) {
            self.bodies.settings[moved.body as usize].character = Some(index);
        }
    }
}
