//! A joint's rows at one instant, for the direct solver and for impacts.
//!
//! Both bodies get a row's impulse on one line of action, so it has no torque on the pair even where the joint is open.

use super::system::{Equation, widen};
use crate::body::BodyFrame;
use crate::joint::{Joint, Setup};
use crate::math::{DVec2, DVec3, F4, Row, Vec2, double, inverse, small_rotation};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    /// P or Q.
    Held(u8),
    /// These act on the free row, T.
    Spring,
    Motor,
    Limit,
}

/// How stiff and how exact a rigid row is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rigidity {
    pub stiffness: f64,
    pub tolerance: f64,
    /// Of all that is solved together. It turns the two figures into those for an angle.
    pub length: f64,
}

impl Rigidity {
    /// A rigid row gives at this share of the speed that its impulse would give all the `mass` that is solved together.
    const COMPLIANCE: f64 = 1e-6;

    pub fn new(mass: f32, length: f32, tolerance: f32) -> Self {
        Self { stiffness: f64::from(mass) / Self::COMPLIANCE, tolerance: tolerance.into(), length: length.into() }
    }

    pub fn linear(&self, jacobians: [DVec3; 2]) -> Equation {
        Equation::new(jacobians, self.stiffness, self.tolerance)
    }

    pub fn angular(&self) -> Equation {
        Equation::new(
            [DVec3::NEG_Z, DVec3::Z],
            self.stiffness * self.length * self.length,
            self.tolerance / self.length,
        )
    }
}

/// Where a joint's rows point, and their values.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointFrame {
    axis: DVec2,
    /// From each centre to where the impulses act.
    pub(super) arms: [DVec2; 2],
    /// Along the axis, across it, and the angle.
    pub(super) position: DVec3,
}

/// The Jacobians of the motion along a direction of the second body's point against the first's.
#[inline(always)]
pub(super) fn line(direction: DVec2, arms: [DVec2; 2]) -> [DVec3; 2] {
    [-direction.extend(arms[0].perp_dot(direction)), direction.extend(arms[1].perp_dot(direction))]
}

/// Which of X, Y and W are a joint's rows P, Q and T.
#[inline(always)]
fn coordinates(setup: &Setup) -> [usize; 3] {
    if setup.slides > 0.0 { [1, 2, 0] } else { [1, 0, 2] }
}

impl RowKind {
    /// 0 along the axis, 1 across it, and 2 for the angle.
    #[inline(always)]
    pub fn coordinate(self, setup: &Setup) -> usize {
        coordinates(setup)[if let Self::Held(row) = self { usize::from(row & 1) } else { 2 }]
    }

    /// Where the joint keeps this row's impulse.
    pub fn impulse(self, setup: &mut Setup) -> &mut f32 {
        match self {
            Self::Held(row) => &mut setup.held_impulses[usize::from(row & 1)],
            Self::Spring => &mut setup.spring_impulse,
            Self::Motor => &mut setup.motor_impulse,
            Self::Limit => &mut setup.limit_impulse,
        }
    }
}

impl JointFrame {
    /// The joint had this `angle` as the step began, and its bodies have moved by `offsets` since.
    pub fn new(joint: &Joint, angle: f32, frames: &[BodyFrame], offsets: [F4; 2]) -> Self {
        let (setup, [a, b]) = (&joint.setup, joint.bodies.map(|body| &frames[body as usize]));
        let turn = |frame: &BodyFrame, offset: F4| {
            small_rotation(offset.angular()).as_dvec2().rotate(frame.transform.rotation.as_dvec2())
        };
        let (rotations, moved) = ([turn(a, offsets[0]), turn(b, offsets[1])], widen(offsets[1]) - widen(offsets[0]));
        let pair = |[x, y]: [f32; 2]| DVec2::new(x.into(), y.into());
        let mut arms = [rotations[0].rotate(pair(setup.arms[0])), rotations[1].rotate(pair(setup.arms[1]))];
        let gap =
            b.transform.position.as_dvec2() - a.transform.position.as_dvec2() + moved.truncate() + arms[1] - arms[0];
        let mut axis = if setup.slides > 0.0 { rotations[0].rotate(pair(setup.axis)) } else { DVec2::X };
        if setup.radial > 0.0 {
            axis = gap.normalize_or(axis);
        } else {
            // A slide is held where the second body is. An open pin is held nearer to the lighter body's end.
            let share = if setup.slides > 0.0 { 0.0 } else { a.inverse_mass / (a.inverse_mass + b.inverse_mass) };
            arms = [arms[0] + gap * (1.0 - f64::from(share)), arms[1] - gap * f64::from(share)];
        }
        Self { axis, arms, position: DVec3::new(axis.dot(gap), axis.perp_dot(gap), f64::from(angle) + moved.z) }
    }

    pub fn arms(&self) -> [Vec2; 2] {
        self.arms.map(|arm| arm.as_vec2())
    }

    /// A rigid row on X, Y or W.
    #[inline(always)]
    pub(super) fn row(&self, coordinate: usize, rigidity: &Rigidity) -> Equation {
        match coordinate {
            0 => rigidity.linear(line(self.axis, self.arms)),
            1 => rigidity.linear(line(self.axis.perp(), self.arms)),
            _ => rigidity.angular(),
        }
    }

    /// The impulse on the second body of these impulses on X, Y and W.
    pub fn in_world(&self, impulses: DVec3) -> DVec3 {
        self.axis.rotate(impulses.truncate()).extend(impulses.z)
    }

    /// Offers the rows for a solve that stands for `share` times the sub-step that the joint was set up for. A limit
    /// may be reached in `1 / inverse_time`.
    pub fn rows(
        &self,
        setup: &Setup,
        rigidity: &Rigidity,
        (share, inverse_time): (f64, f64),
        offer: &mut dyn FnMut(RowKind, &Equation),
    ) {
        let (coordinates, scaled) = (coordinates(setup), |impulse: f32| f64::from(impulse) * share);
        for row in (0..2).filter(|&row| setup.bounds[row] > 0.0) {
            let (bound, impulse) = (scaled(setup.bounds[row]), scaled(setup.held_impulses[row]));
            let (speed, bounds) = (setup.speeds[row].into(), [-bound, bound]);
            offer(
                RowKind::Held(row as u8),
                &Equation { speed, bounds, impulse, ..self.row(coordinates[row], rigidity) },
            );
        }
        let (is_limited, is_sprung) = (setup.is_limited(), setup.stiffness + setup.damping > 0.0);
        if !(is_limited || is_sprung || setup.motor_bound > 0.0) {
            return;
        }
        let (free, position) = (self.row(coordinates[2], rigidity), self.position[coordinates[2]]);
        let impulse = scaled(setup.limit_impulse);
        if setup.range[0] == setup.range[1] {
            return offer(RowKind::Limit, &Equation { impulse, ..free });
        }
        if is_sprung {
            let preload = scaled(setup.stiffness) * (f64::from(setup.target) - position);
            let (stiffness, impulse) = (scaled(setup.damping), scaled(setup.spring_impulse));
            offer(RowKind::Spring, &Equation { stiffness, preload, impulse, ..free });
        }
        let [low, high] = setup.range.map(|end| (f64::from(end) - position) * inverse_time);
        let (low, high) = (double::min(low, 0.0), double::max(high, 0.0));
        if setup.motor_bound > 0.0 {
            // A motor aims no faster than the limits allow, so it stalls at one and does not strain against it.
            let (speed, bound) = (double::clamp(setup.motor_speed.into(), low, high), scaled(setup.motor_bound));
            let impulse = scaled(setup.motor_impulse);
            let bounds = [-bound, if setup.is_winch > 0.0 { 0.0 } else { bound }];
            offer(RowKind::Motor, &Equation { speed, bounds, impulse, ..free });
        }
        if is_limited {
            let [pushing, pulling] = [double::max(impulse, 0.0), double::min(impulse, 0.0)];
            offer(RowKind::Limit, &Equation { speed: low, bounds: [0.0, f64::MAX], impulse: pushing, ..free });
            offer(RowKind::Limit, &Equation { speed: high, bounds: [-f64::MAX, 0.0], impulse: pulling, ..free });
        }
    }

    /// How far X, Y and W are from where the joint allows them.
    fn errors(&self, setup: &Setup) -> DVec3 {
        let ([p, q, t], mut errors) = (coordinates(setup), self.position);
        errors[p] *= f64::from(setup.locked[0]);
        errors[q] *= f64::from(setup.locked[1]);
        errors[t] -= double::clamp(errors[t], setup.range[0].into(), setup.range[1].into());
        errors
    }

    /// The same frame, with no error where it is as open as `other` is.
    pub fn less(self, other: &Self, setup: &Setup) -> Self {
        Self { position: self.position - other.errors(setup), ..self }
    }

    /// Its errors over what the joint may keep under iteration.
    pub fn strain(&self, setup: &Setup) -> f64 {
        let errors = self.errors(setup).abs();
        coordinates(setup)
            .into_iter()
            .zip(setup.inverse_tolerances)
            .map(|(row, inverse_tolerance)| errors[row] * f64::from(inverse_tolerance))
            .sum()
    }

    /// Offers rows whose "speed" is the displacement that closes the joint, or `most` of it for a length.
    pub fn closing_rows(&self, setup: &Setup, rigidity: &Rigidity, most: f64, offer: &mut dyn FnMut(&Equation)) {
        let (coordinates, errors) = (coordinates(setup), self.errors(setup));
        let back = |coordinate: usize| {
            let most = if coordinate == 2 { 0.5 } else { most };
            Equation { speed: double::clamp(-errors[coordinate], -most, most), ..self.row(coordinate, rigidity) }
        };
        (0..2).filter(|&row| setup.locked[row] > 0.0).for_each(|row| offer(&back(coordinates[row])));
        let bend = if setup.radial > 0.0 { inverse(self.position.x as f32) } else { 0.0 };
        let free = Equation { bend, ..back(coordinates[2]) };
        if setup.range[0] == setup.range[1] {
            offer(&free);
        } else if setup.is_limited() {
            let [low, high] = setup.range.map(|end| f64::from(end) - self.position[coordinates[2]]);
            let [pushing, pulling] = [double::max(free.speed, 0.0), double::min(free.speed, 0.0)];
            offer(&Equation { speed: double::min(low, pushing), bounds: [0.0, f64::MAX], ..free });
            offer(&Equation { speed: double::max(high, pulling), bounds: [-f64::MAX, 0.0], ..free });
        }
    }

    /// What X and Y gain beyond their Jacobians' word when the bodies move by these rows. An anchor that turns by `θ`
    /// leaves its tangent by `(cos θ - 1)·r + (sin θ - θ)·r⊥`, a slide's axis turns with its first body, and a rod
    /// grows as its ends move sideways.
    pub(super) fn curvature(&self, setup: &Setup, motions: [DVec3; 2]) -> DVec2 {
        let bend = |angle: f64| {
            let angle = double::clamp(angle, -1.5, 1.5);
            let square = angle * angle;
            DVec2::new(square * (square * (1.0 / 24.0) - 0.5), angle * square * (square * (1.0 / 120.0) - 1.0 / 6.0))
        };
        let (bends, arms) = ([bend(motions[0].z), bend(motions[1].z)], self.arms);
        let local = |vector: DVec2| DVec2::new(self.axis.dot(vector), self.axis.perp_dot(vector));
        let curve = local(bends[1].rotate(arms[1]) - bends[0].rotate(arms[0]));
        if setup.slides == 0.0 {
            return curve;
        }
        let at = |side: usize| motions[side].truncate() + arms[side].perp() * motions[side].z;
        let straight = local(at(1) - at(0));
        let whole = straight + curve;
        if setup.radial > 0.0 {
            let end = whole + DVec2::new(self.position.x, 0.0);
            return DVec2::new(end.length() - self.position.x - straight.x, 0.0);
        }
        DVec2::new(1.0 + bends[0].x, -(motions[0].z + bends[0].y)).rotate(whole) - straight
    }
}
