//! Movers and platformers. Their settings, input and senses are read and written as a body's own are.

use crate::field::Field;
use crate::input::{self, Entry};
use crate::refusal::accepted;
use crate::reply::{Reply, reply_with};
use crate::world::{Host, index_of};
use crate::{body, definitions, tiles};
use carom::{BodyMut, BodyRef, Input, MoverDef, MoverSettings, PlatformerDef, PlatformerSettings, Result, Vec2};

/// All that can be set on a character. What it lacks is `None`.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings(Option<MoverSettings>, Option<PlatformerSettings>, Option<Input>);

impl Settings {
    pub fn of(body: &BodyRef) -> Self {
        Self(body.mover_settings(), body.platformer_settings(), body.input())
    }

    fn number(&mut self, field: Field) -> Option<&mut f32> {
        let Self(mover, platformer, input) = self;
        Some(match field {
            Field::MaxSlope => &mut mover.as_mut()?.max_slope,
            Field::StepHeight => &mut mover.as_mut()?.step_height,
            Field::SnapDistance => &mut mover.as_mut()?.snap_distance,
            Field::RunSpeed => &mut platformer.as_mut()?.run_speed,
            Field::Acceleration => &mut platformer.as_mut()?.acceleration,
            Field::Deceleration => &mut platformer.as_mut()?.deceleration,
            Field::AirControl => &mut platformer.as_mut()?.air_control,
            Field::JumpHeight => &mut platformer.as_mut()?.jump_height,
            Field::JumpTime => &mut platformer.as_mut()?.jump_time,
            Field::JumpCutGravity => &mut platformer.as_mut()?.jump_cut_gravity,
            Field::FallGravity => &mut platformer.as_mut()?.fall_gravity,
            Field::MaxFallSpeed => &mut platformer.as_mut()?.max_fall_speed,
            Field::CoyoteTime => &mut platformer.as_mut()?.coyote_time,
            Field::JumpBufferTime => &mut platformer.as_mut()?.jump_buffer_time,
            Field::CornerCorrection => &mut platformer.as_mut()?.corner_correction,
            Field::WallSlideSpeed => &mut platformer.as_mut()?.wall_slide_speed,
            Field::WallJumpSpeed => &mut platformer.as_mut()?.wall_jump_speed,

            Field::Move => &mut input.as_mut()?.run,
            _ => return None,
        })
    }

    fn flag(&mut self, field: Field) -> Option<&mut bool> {
        let Self(_, platformer, input) = self;
        Some(match field {
            Field::WallJump => &mut platformer.as_mut()?.wall_jump,
            Field::Jump => &mut input.as_mut()?.jump,
            Field::Down => &mut input.as_mut()?.down,
            _ => return None,
        })
    }

    fn set(&mut self, entry: &Entry) {
        match (entry.field(), &mut *self) {
            (Some(Field::PushMass), Self(Some(mover), ..)) => mover.push_mass = entry.optional(),
            (Some(Field::AirJumps), Self(_, Some(platformer), _)) => platformer.air_jumps = entry.integer(),
            (Some(field), settings) => {
                settings.number(field).into_iter().for_each(|number| *number = entry.number());
                settings.flag(field).into_iter().for_each(|flag| *flag = entry.flag());
            }
            _ => {}
        }
    }

    /// Gives a body these settings, with one of them changed.
    pub fn write(mut self, body: &mut BodyMut, field: Field, entry: &Entry) -> Result<()> {
        self.set(entry);
        match (field, self) {
            (Field::Move | Field::Jump | Field::Down, Self(.., Some(input))) => body.set_input(input),
            (_, Self(mover, platformer, _)) => {
                mover.map_or(Ok(()), |mover| body.set_mover_settings(mover))?;
                platformer.map_or(Ok(()), |platformer| body.set_platformer_settings(platformer))
            }
        }
    }
}

/// A character's property that is one number.
pub fn number(body: &BodyRef, field: Field) -> Option<f64> {
    let mut settings = Settings::of(body);
    Some(match field {
        Field::Grounded => body.ground().is_some().into(),
        Field::Wall => body.wall().into(),
        Field::Ceiling => body.ceiling().into(),
        Field::PushMass => settings.0?.push_mass.unwrap_or(3.0 * body.mass()).into(),
        Field::AirJumps => settings.1?.air_jumps.into(),
        _ => settings
            .number(field)
            .map(|number| f64::from(*number))
            .or(settings.flag(field).map(|flag| f64::from(*flag)))?,
    })
}

/// Adds the mover or platformer in the input, and replies with its index and serial.
#[unsafe(no_mangle)]
pub extern "C" fn character_add(host: &mut Host, is_platformer: bool, entries: usize) -> Reply {
    let def = input::read(entries, |entries| {
        let [width, height] =
            [Field::Width, Field::Height].map(|field| input::number(entries, field).unwrap_or(f32::NAN));
        let mut def = PlatformerDef::new(width, height);
        def.mover = input::number(entries, Field::Radius).map_or(def.mover, MoverDef::circle);
        let (mut settings, mover) = (Settings(Some(def.mover.settings), Some(def.settings), None), &mut def.mover);
        entries.iter().for_each(|entry| settings.set(entry));
        (mover.settings, def.settings) = (settings.0.unwrap_or(mover.settings), settings.1.unwrap_or(def.settings));
        mover.pos = input::vector(entries, Field::Pos).unwrap_or(Vec2::NAN);
        mover.mass = input::number(entries, Field::Mass);
        mover.top_down = input::find(entries, Field::TopDown).is_some_and(Entry::flag);
        definitions::set_shape_options(&mut mover.options, entries);
        def
    });
    reply_with(
        host.grow(0, |world| if is_platformer { world.add_platformer(&def) } else { world.add_mover(&def.mover) }),
        body::add_id,
    )
}

/// Replies with the index, the normal and the tile of what a character stands on, if there is anything.
#[unsafe(no_mangle)]
pub extern "C" fn character_ground(host: &Host, index: i32) -> Reply {
    reply_with(body::body(host, index), |list, body| {
        if let Some(ground) = body.ground() {
            list.add(&[index_of(ground.body), ground.normal.x.into(), ground.normal.y.into()]);
            list.add(&tiles::numbers(ground.tile));
        }
    })
}

/// Returns 1 if the character has its new size, 0 if there was no room, and -1 for a refusal.
#[unsafe(no_mangle)]
pub extern "C" fn character_resize(host: &mut Host, index: i32, width: f32, height: f32) -> i32 {
    accepted(host.id(index).and_then(|id| host.world.body_mut(id)?.resize(width, height))).map_or(-1, i32::from)
}
