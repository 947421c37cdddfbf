//! The passes over a batch of joints. With `HINGES`, all four are hinges without limit, motor or spring, as in
//! a chain or a net, and the code for all else falls away.

use super::{Geometry, JointBatch};
use crate::math::F4;
use crate::math::lanes::{Rows, Vec2x4, clamp_symmetric, inverse, max, min};

impl JointBatch {
    /// Applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        let (mut pair, (linear, angular)) = (self.masses.gather(velocities), self.wrench::<false>(self.impulses()));
        self.masses.apply(&mut pair, linear, angular);
        self.masses.scatter(velocities, pair);
    }

    /// The solve before the bodies move, which also closes gaps and works the springs.
    #[inline(always)]
    pub fn solve_biased<const HINGES: bool>(&mut self, velocities: &mut [F4], inverse_h: f32) {
        let mut pair = self.masses.gather(velocities);
        // The sub-step began by repeating the last one's impulses along its rows, which have turned since.
        if HINGES {
            self.masses.twist(&mut pair, self.turned.1);
        } else {
            self.masses.apply(&mut pair, self.turned.0, self.turned.1);
        }
        let closing = |row: usize| {
            let closing = self.positions[row] * self.held_bias_rates[row];
            if HINGES { clamp_symmetric(closing, self.max_pull) } else { self.bounded(row, closing, inverse_h) }
        };
        self.corrections = [closing(0), closing(1)];
        if self.any_aims {
            // An anchor curves inward by `½·(ω·h)²·arm` in the sub-step. Where a pass is not exact, the spin that this
            // reads would lag, and feed a swing.
            let curve = |spin: F4| min(spin * spin * (0.5 / inverse_h), F4::splat(0.5 * inverse_h));
            let ([a, b], Geometry { along, across, .. }) =
                ([curve(pair[0].angular), curve(pair[1].angular)], &self.geometry);
            self.corrections[0] += (along[1] * b - along[0] * a) & self.aims;
            self.corrections[1] += (across[0] * a - across[1] * b) & self.aims;
        }
        self.solve::<HINGES, true>(&mut pair, inverse_h);
        self.masses.scatter(velocities, pair);
    }

    /// The solve after the bodies have moved, which takes back the speed that closing gaps gave.
    #[inline(always)]
    pub fn relax<const HINGES: bool>(&mut self, velocities: &mut [F4], deltas: &[F4], inverse_h: f32) {
        let impulses = if HINGES { [self.held_impulses[0], self.held_impulses[1], F4::ZERO] } else { self.impulses() };
        let before = self.wrench::<HINGES>(impulses);
        self.follow::<HINGES>(&self.masses.gather(deltas));
        let after = self.wrench::<HINGES>(impulses);
        self.turned.1 = [after.1[0] - before.1[0], after.1[1] - before.1[1]];
        if !HINGES {
            self.turned.0 = after.0 - before.0;
        }
        let mut pair = self.masses.gather(velocities);
        self.solve::<HINGES, false>(&mut pair, inverse_h);
        self.masses.scatter(velocities, pair);
    }

    /// Adds a finished sub-step's impulses to what the joints report.
    #[inline(always)]
    pub fn tally<const HINGES: bool>(&mut self) {
        if HINGES {
            self.total_force = self.total_force + Vec2x4 { x: self.held_impulses[1], y: self.held_impulses[0] };
        } else {
            let [y, q, t] = self.impulses();
            let [x, w] = self.swap(q, t);
            self.total_force = self.total_force + self.geometry.axis.rotate(Vec2x4 { x, y });
            self.total_torque += w;
        }
    }

    #[inline(always)]
    fn solve<const HINGES: bool, const BIASED: bool>(&mut self, pair: &mut [Rows; 2], inverse_h: f32) {
        let ([a, b], Geometry { axis, along, across }) = (&*pair, &self.geometry);
        let opening = if HINGES { b.linear - a.linear } else { axis.unrotate(b.linear - a.linear) };
        let x = opening.x + (along[1] * b.angular - along[0] * a.angular);
        let y = opening.y + (across[1] * b.angular - across[0] * a.angular);
        let [q, t] = if HINGES { [x, F4::ZERO] } else { self.swap(x, b.angular - a.angular) };

        let old = self.held_impulses;
        let error = |row: usize, speed: F4| {
            let off = if HINGES { speed } else { speed - self.speeds[row] };
            if BIASED { off + self.corrections[row] } else { off }
        };
        let settle = |row: usize, rigid: F4| {
            let soft = if BIASED { rigid - (old[row] + rigid) * self.held_impulse_scales[row] } else { rigid };
            // A hinge gets the same bits either way, whatever shares its batch.
            if HINGES { soft } else { min(max(soft, -self.bounds[row] - old[row]), self.bounds[row] - old[row]) }
        };
        let (error_p, q_on_p) = (error(0, y), self.q_on_p);
        let rigid_q = self.held_masses[1] * (q_on_p * error_p - error(1, q));
        let mut change_q = settle(1, rigid_q);
        // P makes up for the rigid change in a locked Q, so that the two are softened as one.
        let felt_q = if HINGES { rigid_q } else { self.locked[1].select(rigid_q, change_q) };
        let mut change_p = settle(0, -(self.held_masses[0] * error_p + q_on_p * felt_q));

        let mut change_t = F4::ZERO;
        if !HINGES && self.any_drives {
            change_t = self.drive::<BIASED>(t + self.on_free[0] * change_p + self.on_free[1] * change_q, inverse_h);
            change_p -= self.from_free[0] * change_t;
            change_q -= self.from_free[1] * change_t;
        }
        self.held_impulses = [old[0] + change_p, old[1] + change_q];
        let (linear, angular) = self.wrench::<HINGES>([change_p, change_q, change_t]);
        self.masses.apply(pair, linear, angular);
    }

    /// Caps the speed at which a row returns to its place. An angle is turned by half a radian a sub-step at most.
    #[inline(always)]
    fn bounded(&self, row: usize, correction: F4, inverse_h: f32) -> F4 {
        let linear = self.max_pull;
        let [q, t] = self.swap(linear, F4::splat(0.5 * inverse_h));
        clamp_symmetric(correction, [linear, q, t][row])
    }

    /// The speeds between which the free row stays within its limits, or returns to them.
    #[inline(always)]
    fn allowed<const BIASED: bool>(&self, inverse_h: f32) -> [F4; 2] {
        let allow = |room: F4| {
            max(
                room * inverse_h,
                if BIASED { self.bounded(2, min(room, F4::ZERO) * self.bias_rate, inverse_h) } else { F4::ZERO },
            )
        };
        let (below, above) = (allow(self.positions[2] - self.range[0]), allow(self.range[1] - self.positions[2]));
        // Where there is no range at all, the row is locked and neither end leaves any play.
        let pinned = self.range[0].simd_eq(self.range[1]);
        let back = min(above, F4::ZERO) - min(below, F4::ZERO);
        [pinned.select(back, -below), pinned.select(back, above)]
    }

    /// Solves the free row's spring, motor and limits in turn, and returns the change in its impulse.
    #[inline(always)]
    fn drive<const BIASED: bool>(&mut self, mut speed: F4, inverse_h: f32) -> F4 {
        let (mass, position, before) = (self.free_mass, self.positions[2], self.impulses()[2]);
        let inverse_effective_mass = inverse(mass);
        if BIASED {
            // λ = -stiffness·stretch - damping·v, where v is the speed once λ is applied.
            let unsprung = speed - inverse_effective_mass * self.spring_impulse;
            let pull = self.stiffness * (position - self.target) + self.damping * unsprung;
            self.spring_impulse = -pull / (F4::ONE + self.damping * inverse_effective_mass);
            speed = unsprung + inverse_effective_mass * self.spring_impulse;
        }

        // A motor aims no faster than the limits allow, so it stalls at one and does not strain against it.
        let [low, high] = self.allowed::<BIASED>(inverse_h);
        let aim = min(max(self.motor_speed, low), high);
        let impulse = clamp_symmetric(self.motor_impulse - mass * (speed - aim), self.motor_bound);
        speed += inverse_effective_mass * (impulse - self.motor_impulse);
        self.motor_impulse = impulse;

        let unlimited = speed - inverse_effective_mass * self.limit_impulse;
        let past = position.simd_le(self.range[0]) | position.simd_ge(self.range[1]);
        let keep = if BIASED { F4::ONE - (self.impulse_scale & past) } else { F4::ONE };
        self.limit_impulse = keep * mass * (min(max(unlimited, low), high) - unlimited);
        self.impulses()[2] - before
    }
}
