//! The contact kernels, for four contacts of `N` points each.
//!
//! With the normal `n` from A to B, the tangent `t`, and levers `rn = r × n` and `rt = r × t` that hold for the
//! whole step, a point opens at `vn = n·(vB - vA) + rnB·wB - rnA·wA`, and its effective mass is
//! `M = 1 / (1/mA + 1/mB + rnA²/IA + rnB²/IB)`. Its separation is the same linear form of the bodies' motion.

use super::lanes::{Masses, columns, lanes_of};
use crate::body::BodyFrame;
use crate::contact::Contact;
use crate::math::lanes::{Rows, Vec2x4, clamp_symmetric, inverse, max, min};
use crate::math::{F4, Softness};

#[derive(Clone, Copy)]
struct Point {
    levers: [F4; 2],
    mass: F4,
    impulse: F4,
    /// After the last sub-step, and at the start of the step.
    separation: F4,
    initial_separation: F4,
}

#[derive(Clone, Copy)]
pub(super) struct Batch<const N: usize> {
    masses: Masses,
    normal: Vec2x4,
    points: [Point; N],
    /// How fast one point opens for a unit impulse at the other.
    coupling: F4,
    tangent_levers: [F4; 2],
    tangent_mass: F4,
    friction: F4,
    surface_speed: F4,
    friction_impulse: F4,
    /// The normal impulse, summed over the sub-steps.
    total: F4,
    /// The share of the rate at which overlap is pushed out.
    pub firmness: F4,
    rolls: bool,
    rolling_arm: F4,
    rolling_impulse: F4,
}

/// What a solve needs to know of the step.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub inverse_h: f32,
    /// Overlap is pushed out no faster than this.
    pub max_push: f32,
    pub softness: Softness,
}

impl<const N: usize> Batch<N> {
    #[inline(always)]
    pub fn new(contacts: [&Contact; 4], frames: &[BodyFrame]) -> Self {
        let masses = Masses::new(lanes_of(contacts, |contact| contact.bodies), frames);
        let row = |index: usize| {
            columns(contacts, |contact| bytemuck::cast_ref::<_, [[f32; 4]; 4]>(&contact.constraint)[index])
        };
        let inverse_effective_mass = |p, q| masses.inverse_effective_mass(p, q);

        let [x, y, tangent_a, tangent_b] = row(0);
        let [friction, surface_speed, friction_impulse, rolling_impulse] = row(1);
        let points: [Point; N] = core::array::from_fn(|index| {
            let [lever_a, lever_b, separation, impulse] = row(2 + index);
            let levers = [lever_a, lever_b];
            Point {
                levers,
                mass: inverse(inverse_effective_mass(levers, levers)),
                impulse,
                separation,
                initial_separation: separation,
            }
        });
        let tangent_levers = [tangent_a, tangent_b];
        let rolling_arm = F4::from_array(lanes_of(contacts, |contact| contact.rolling_arm));
        let rolling = rolling_arm.simd_gt(F4::ZERO);
        Self {
            masses,
            normal: Vec2x4 { x, y },
            coupling: inverse_effective_mass(points[0].levers, points[N - 1].levers),
            points,
            tangent_levers,
            tangent_mass: inverse(inverse_effective_mass(tangent_levers, tangent_levers)),
            friction,
            surface_speed,
            friction_impulse,
            total: F4::ZERO,
            firmness: F4::ONE,
            rolls: rolling.any(),
            rolling_arm,
            rolling_impulse: rolling_impulse & rolling,
        }
    }

    /// Scales the impulses, which are for one sub-step.
    #[cold]
    pub fn scale(&mut self, factor: f32) {
        let normals = self.points.iter_mut().map(|point| &mut point.impulse);
        normals
            .chain([&mut self.friction_impulse, &mut self.rolling_impulse])
            .for_each(|lanes| *lanes *= F4::splat(factor));
    }

    /// The impulse of the whole step in the lanes where that is more than `bearable` changes in the velocity of the
    /// lighter body, of which the second is for a pair whose masses differ by `ratio`.
    #[inline(always)]
    pub fn overloads(&self, bearable: [f32; 2], ratio: f32) -> F4 {
        let [a, b] = self.masses.inverse_masses;
        let (light, heavy) = (max(a, b), min(a, b));
        let most = light.simd_gt(heavy * ratio).select(F4::splat(bearable[1]), F4::splat(bearable[0]));
        self.total & light.simd_gt(heavy * 1.5) & (self.total * light).simd_gt(most)
    }

    /// Hands a lane's impulses back to its contact, and returns the least separation that it ended with.
    #[inline(always)]
    pub fn store(&self, lane: usize, contact: &mut Contact) -> f32 {
        let of = |lanes: &F4| lanes.as_array()[lane & 3];
        for (point, stored) in self.points.iter().zip(&mut contact.constraint.points) {
            stored.impulse = of(&point.impulse);
        }
        (contact.constraint.friction_impulse, contact.constraint.rolling_impulse) =
            (of(&self.friction_impulse), of(&self.rolling_impulse));
        contact.impulse = of(&self.total);
        crate::math::min(of(&self.points[0].separation), of(&self.points[N - 1].separation))
    }

    #[inline(always)]
    fn tangent(&self) -> Vec2x4 {
        Vec2x4 { x: -self.normal.y, y: self.normal.x }
    }

    /// How fast, or how far, each point opens.
    #[inline(always)]
    fn openings(&self, [a, b]: &[Rows; 2]) -> [F4; N] {
        let linear = self.normal.dot(b.linear - a.linear);
        core::array::from_fn(|index| {
            let [lever_a, lever_b] = self.points[index].levers;
            linear + (lever_b * b.angular - lever_a * a.angular)
        })
    }

    #[inline(always)]
    fn apply_normal(&self, pair: &mut [Rows; 2], impulses: [F4; N]) {
        let sum = |term: &dyn Fn(usize) -> F4| if N == 1 { term(0) } else { term(0) + term(N - 1) };
        let angular = |side: usize| sum(&|index| self.points[index].levers[side] * impulses[index]);
        self.masses.apply(pair, self.normal * sum(&|index| impulses[index]), [angular(0), angular(1)]);
    }

    #[inline(always)]
    fn apply_friction(&self, pair: &mut [Rows; 2], impulse: F4) {
        self.masses.apply(
            pair,
            self.tangent() * impulse,
            [self.tangent_levers[0] * impulse, self.tangent_levers[1] * impulse],
        );
    }

    /// Solves `λ' = max(0, keep·(λ - M·vn) - M·bias)` for all points at once.
    ///
    /// Two points are a 2×2 complementarity problem. Solving it unbounded for the first point, and then each
    /// point in turn with its bound, gives the exact answer without trying the four cases.
    #[inline(always)]
    fn solve_normals(&mut self, pair: &mut [Rows; 2], keep: [Option<F4>; N], bias: [F4; N]) {
        let openings = self.openings(pair);
        let kept = |index: usize, value: F4| keep[index].map_or(value, |keep| keep * value);
        let alone: [F4; N] = core::array::from_fn(|index| {
            let Point { mass, impulse, .. } = self.points[index];
            kept(index, impulse - mass * openings[index]) - mass * bias[index]
        });
        let mut changes = [F4::ZERO; N];
        let old: [F4; N] = core::array::from_fn(|index| self.points[index].impulse);
        let mut settle = |index: usize, wanted: F4| {
            let new = max(wanted, F4::ZERO);
            changes[index] = new - old[index];
            (new, changes[index])
        };
        if N == 1 {
            self.points[0].impulse = settle(0, alone[0]).0;
        } else {
            let (i, j) = (0, N - 1);
            let [pull_i, pull_j] =
                [kept(i, self.points[i].mass * self.coupling), kept(j, self.points[j].mass * self.coupling)];
            let determinant = max(F4::ONE - pull_i * pull_j, F4::splat(0.01));
            let guess = max(((alone[i] - old[i]) - pull_i * (alone[j] - old[j])) / determinant, -old[i]);
            let (second, change) = settle(j, alone[j] - pull_j * guess);
            self.points[j].impulse = second;
            self.points[i].impulse = settle(i, alone[i] - pull_i * change).0;
        }
        self.apply_normal(pair, changes);
    }

    /// Applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        let mut pair = self.masses.gather(velocities);
        self.apply_normal(&mut pair, core::array::from_fn(|index| self.points[index].impulse));
        self.apply_friction(&mut pair, self.friction_impulse);
        self.masses.twist(&mut pair, [self.rolling_impulse; 2]);
        self.masses.scatter(velocities, pair);
    }

    /// The solve before the bodies move. A gap may close and no more; an overlap is a soft spring.
    #[inline(always)]
    pub fn solve_biased(&mut self, velocities: &mut [F4], pace: &Pace) {
        let mut pair = self.masses.gather(velocities);
        let separations: [F4; N] = core::array::from_fn(|index| self.points[index].separation);
        let keep = |index: usize| {
            Some(F4::ONE - (F4::splat(pace.softness.impulse_scale) & separations[index].simd_le(F4::ZERO)))
        };
        let bias_rate = self.firmness * pace.softness.bias_rate;
        let bias = |index: usize| {
            let separation = separations[index];
            max(separation * pace.inverse_h, max(separation * bias_rate, F4::splat(-pace.max_push)))
        };
        self.solve_normals(&mut pair, core::array::from_fn(keep), core::array::from_fn(bias));
        self.masses.scatter(velocities, pair);
    }

    /// The solve after the bodies have moved. It is rigid, so it takes back the speed that pushing apart gave.
    /// Friction is solved here alone, where it cannot hold on to that speed.
    #[inline(always)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], pace: &Pace) {
        let opened = self.openings(&self.masses.gather(deltas));
        let bias = core::array::from_fn(|index| {
            let point = &mut self.points[index];
            point.separation = point.initial_separation + opened[index];
            max(point.separation, F4::ZERO) * pace.inverse_h
        });
        let mut pair = self.masses.gather(velocities);
        self.solve_normals(&mut pair, [None; N], bias);
        let load = if N == 1 { self.points[0].impulse } else { self.points[0].impulse + self.points[N - 1].impulse };
        self.total += load;

        if self.rolls {
            let mass = inverse(self.masses.inverse_inertias[0] + self.masses.inverse_inertias[1]);
            let wanted = self.rolling_impulse - mass * (pair[1].angular - pair[0].angular);
            let impulse = clamp_symmetric(wanted, self.rolling_arm * load);
            self.masses.twist(&mut pair, [impulse - self.rolling_impulse; 2]);
            self.rolling_impulse = impulse;
        }

        let [a, b] = &pair;
        let turning = self.tangent_levers[1] * b.angular - self.tangent_levers[0] * a.angular;
        let slip = self.normal.cross(b.linear - a.linear) + (turning - self.surface_speed);
        let impulse = clamp_symmetric(self.friction_impulse - self.tangent_mass * slip, self.friction * load);
        self.apply_friction(&mut pair, impulse - self.friction_impulse);
        self.friction_impulse = impulse;
        self.masses.scatter(velocities, pair);
    }
}
