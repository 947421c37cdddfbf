//! The state of movers and platformers. The `character` module moves them.

use super::def::{Ground, Input, MoverSettings, PlatformerSettings};
use super::forces::Push;
use crate::body::Bodies;
use crate::math::{DVec2, Vec2};
use crate::store::clone_in_place;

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
    /// In the running step: the mass that it displaces over its own.
    pub buoyancy: f32,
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
    pub pushed: Option<Push>,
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

/// A world's characters. Each one's body has its index here as its `controller`.
#[derive(Default)]
pub(crate) struct Characters {
    pub list: Vec<Character>,
}

clone_in_place!(Characters { list });

impl Characters {
    pub fn of(&self, body: u32, bodies: &Bodies) -> Option<&Character> {
        if self.list.is_empty() { None } else { self.list.get(bodies.settings[body as usize].controller? as usize) }
    }

    pub fn of_mut(&mut self, body: u32, bodies: &Bodies) -> Option<&mut Character> {
        self.list.get_mut(bodies.settings[body as usize].controller? as usize)
    }

    /// Forgets a body, if it is a character.
    pub fn remove(&mut self, body: u32, bodies: &mut Bodies) {
        let Some(index) = bodies.settings[body as usize].controller else { return };
        self.list.swap_remove(index as usize);
        if let Some(moved) = self.list.get(index as usize) {
            bodies.settings[moved.body as usize].controller = Some(index);
        }
    }

    /// Feeds their state to a hash.
    pub fn hash(&self, feed: &mut dyn FnMut(&[u32])) {
        for me in &self.list {
            feed(bytemuck::cast_slice(&me.pos.to_array()));
            feed(&[me.vel.x.to_bits(), me.vel.y.to_bits(), u32::from(me.footing.is_some())]);
            if let Some(platformer) = me.platformer {
                let steps = |timer: Option<u32>| timer.unwrap_or(u32::MAX);
                feed(&[
                    steps(platformer.pressed),
                    steps(platformer.unsupported),
                    platformer.air_jumps_used,
                    platformer.drift.to_bits(),
                ]);
            }
        }
    }
}
