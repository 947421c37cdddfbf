//! Which boxes can meet at all.

/// A box is of one of 64 *kinds*: a layer, and whether it is a sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    collides_with: u32,
    kind: u8,
}

impl Filter {
    /// For boxes that all meet each other.
    pub const PLAIN: Self = Self { collides_with: u32::MAX, kind: 0 };

    /// `layer` has one bit.
    #[inline(always)]
    pub fn new(layer: u32, collides_with: u32, is_sensor: bool) -> Self {
        Self { collides_with, kind: (layer.trailing_zeros() % 32) as u8 + 32 * u8::from(is_sensor) }
    }

    /// Its own kind, as a bit.
    #[inline(always)]
    pub(super) fn kind(self) -> u64 {
        1 << self.kind
    }

    /// The kinds that it accepts. A sensor accepts no other.
    #[inline(always)]
    pub(super) fn accepted(self) -> u64 {
        let layers = u64::from(self.collides_with);
        if self.kind < 32 { layers | layers << 32 } else { layers }
    }

    /// Whether it ignores its own kind. Nothing keeps such boxes from gathering on one spot.
    #[inline(always)]
    pub(super) fn is_aloof(self) -> bool {
        self.kind() & self.accepted() == 0
    }
}
