//! A joint's rows one by one, for the direct solver and for impacts.

use super::{Geometry, JointBatch};
use crate::math::{F4, Row, Vec2};

/// One row of one joint, for the solvers that work a row at a time.
#[derive(Clone, Copy)]
pub(crate) struct JointRow {
    /// The row's speed is the sum of each body's velocity times its Jacobian.
    pub jacobians: [F4; 2],
    pub kind: RowKind,
    pub impulse: f32,
    /// The least and the greatest impulse.
    pub bounds: [f32; 2],
    /// The speed that it should have, and the further speed that corrects its position.
    pub speed: f32,
    pub correction: f32,
    /// How much of that correction is in proportion to the gap, for a row that is locked.
    pub closing: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    Held(u8),
    Limit,
    Motor,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Biased,
    Relax,
    /// A blow may drive the joint to either limit, so both are wanted.
    Impact,
}

impl JointBatch {
    /// Offers the rows of one joint that are holding: the held ones, and a limit that bears or else a motor.
    pub fn rows(&self, lane: usize, inverse_h: f32, purpose: Purpose, offer: &mut dyn FnMut(JointRow)) {
        let biased = purpose == Purpose::Biased;
        let of = |lanes: F4| lanes.to_array()[lane & 3];
        let is = |mask: F4| of(mask).to_bits() != 0;
        let Geometry { axis, along, across } = self.geometry;
        let line =
            |direction: Vec2, levers: [F4; 2]| [-F4::row(direction, of(levers[0])), F4::row(direction, of(levers[1]))];
        let (x, w) = (line(axis.lane(lane), along), line(Vec2::ZERO, [F4::ONE; 2]));
        let (q, t) = if is(self.slides) { (w, x) } else { (x, w) };

        for (row, jacobians) in [line(axis.lane(lane).perp(), across), q].into_iter().enumerate() {
            let (bound, impulse, speed) = (of(self.bounds[row]), of(self.held_impulses[row]), of(self.speeds[row]));
            let correction = if biased { -of(self.corrections[row]) } else { 0.0 };
            let closing = if biased { -of(self.positions[row] * self.held_bias_rates[row]) } else { 0.0 };
            if bound > 0.0 {
                offer(JointRow {
                    closing,
                    jacobians,
                    kind: RowKind::Held(row as u8),
                    impulse,
                    bounds: [-bound, bound],
                    speed,
                    correction,
                });
            }
        }
        if !self.any_drives {
            return;
        }
        let [low, high] =
            if biased { self.allowed::<true>(inverse_h) } else { self.allowed::<false>(inverse_h) }.map(of);
        let (impulse, bound) = (of(self.limit_impulse), of(self.motor_bound));
        let limit = |bounds, correction| JointRow {
            jacobians: t,
            kind: RowKind::Limit,
            impulse,
            bounds,
            speed: 0.0,
            correction,
            closing: 0.0,
        };
        if of(self.range[0]) == of(self.range[1]) {
            return offer(JointRow { closing: low, ..limit([f32::MIN, f32::MAX], low) });
        }
        let is_limited = purpose == Purpose::Impact && of(self.range[1] - self.range[0]) < 1e18;
        if impulse > 0.0 || is_limited {
            offer(limit([0.0, f32::MAX], low));
        }
        if impulse < 0.0 || is_limited {
            offer(limit([f32::MIN, 0.0], high));
        }
        if bound > 0.0 && (impulse == 0.0 || is_limited) {
            let (impulse, speed) = (of(self.motor_impulse), crate::math::clamp(of(self.motor_speed), low, high));
            offer(JointRow {
                jacobians: t,
                kind: RowKind::Motor,
                impulse,
                bounds: [-bound, bound],
                speed,
                correction: 0.0,
                closing: 0.0,
            });
        }
    }

    pub fn add_impulse(&mut self, lane: usize, kind: RowKind, change: f32) {
        let impulses = match kind {
            RowKind::Held(row) => &mut self.held_impulses[usize::from(row) & 1],
            RowKind::Limit => &mut self.limit_impulse,
            RowKind::Motor => &mut self.motor_impulse,
        };
        impulses.as_mut_array()[lane & 3] += change;
    }
}
