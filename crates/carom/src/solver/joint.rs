//! The joint kernel, for four joints of any kinds.
//!
//! Call the two held rows P and Q and the free row T. Their 3×3 response `K = J·M⁻¹·Jᵀ` is factored as `L·D·Lᵀ`,
//! so each row is solved with the mass that it has while the rows before it hold, and its impulse brings along
//! what those rows need. One pass is then exact for a lone joint, with its limit, motor and spring.

use super::lanes::{Masses, columns, lanes_of};
use crate::dynamics::{Frame, Joint};
use crate::math::lanes::{Rows, Vec2x4, clamp_symmetric, gather, inverse, max, min};
use crate::math::{F4, Row, Vec2, rotations, wrap_angles};

/// A body between two joints under tension `F` on arms `r` swings about their line at `ω² = 2·F·r / I`, which
/// turns unstable at `(ω·h)² = 4`. These are `(2 / limit)²` for a joint that gives, and for an exact one.
const TWITCH: [f32; 2] = [(2.0 / 6.0) * (2.0 / 6.0), (2.0 / 3.0) * (2.0 / 3.0)];

/// Where the rows point.
#[derive(Clone, Copy, Default)]
struct Geometry {
    axis: Vec2x4,
    /// `arm × direction` of the X row, and of the Y row, for each body.
    along: [F4; 2],
    across: [F4; 2],
}

/// An impulse on the second body, and the angular impulses on both. The first body gets the opposites.
type Wrench = (Vec2x4, [F4; 2]);

#[derive(Clone, Copy)]
pub(super) struct JointBatch {
    masses: Masses,
    // As the step began: the arms and the axis in world axes, the vector between the pivots, and the angle.
    arms: [Vec2x4; 2],
    axis: Vec2x4,
    between: Vec2x4,
    angle: F4,
    // Masks.
    slides: F4,
    radial: F4,
    locked: [F4; 2],
    /// Whether Q is a spring.
    bends: F4,
    /// Whether any lane slides, and whether any has a limit, a motor or a spring.
    any_slides: bool,
    any_drives: bool,

    speeds: [F4; 2],
    bounds: [F4; 2],
    give: F4,
    rate: F4,
    max_pull: F4,
    /// Of P and Q. They are zero for a row that keeps a speed.
    held_gives: [F4; 2],
    held_rates: [F4; 2],
    range: [F4; 2],
    motor_speed: F4,
    motor_bound: F4,
    stiffness: F4,
    damping: F4,
    target: F4,

    geometry: Geometry,
    /// The values of P, Q and T.
    positions: [F4; 3],
    /// The speeds at which P and Q would have to open in this sub-step to end up where they should, negated.
    corrections: [F4; 2],
    /// `1 / D`, and the entries of `L`: Q on P, T on P, and T on Q.
    row_masses: [F4; 3],
    coupling: [F4; 3],
    /// The speed of T for a unit impulse on P, and on Q.
    on_free: [F4; 2],
    /// What the impulses do at the present geometry, less what they did at the last.
    turned: Wrench,

    held_impulses: [F4; 2],
    limit_impulse: F4,
    motor_impulse: F4,
    spring_impulse: F4,
    /// Times the squares of the tension and the sub-step, this must stay below 1.
    twitch: F4,
    /// Summed over the sub-steps.
    total_force: Vec2x4,
    total_torque: F4,
}

/// One row of one joint, for the solvers that work a row at a time.
#[derive(Clone, Copy)]
pub(super) struct JointRow {
    /// The row's speed is the sum of each body's velocity times its Jacobian.
    pub jacobians: [F4; 2],
    pub kind: RowKind,
    pub impulse: f32,
    /// The least and the greatest impulse.
    pub bounds: [f32; 2],
    /// The speed that it should have, and the further speed that corrects its position.
    pub speed: f32,
    pub correction: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowKind {
    Held(u8),
    Limit,
    Motor,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    PullTogether,
    Relax,
    /// A blow may drive the joint to either limit, so both are wanted.
    Impact,
}

impl JointBatch {
    #[inline(never)]
    pub fn new(joints: [&Joint; 4], frames: &[Frame]) -> Self {
        let masses = Masses::new(lanes_of(joints, |joint| joint.bodies), frames);
        let [(pivot_a, rotation_a), (pivot_b, rotation_b)] = masses.bodies.map(|slots| {
            let [x, y, cos, sin] = columns(slots, |slot| {
                let transform = &frames[slot as usize].transform;
                [transform.position.x, transform.position.y, transform.rotation.x, transform.rotation.y]
            });
            (Vec2x4 { x, y }, Vec2x4 { x: cos, y: sin })
        });
        let row = |index: usize| columns(joints, |joint| bytemuck::cast_ref::<_, [[f32; 4]; 9]>(&joint.setup)[index]);
        let on = |flag: F4| flag.simd_gt(F4::ZERO);
        let [arm_ax, arm_ay, arm_bx, arm_by] = row(0);
        let [x, y, slides, radial] = row(1);
        let [locked_p, locked_q, speed_p, speed_q] = row(2);
        let [bound_p, bound_q, give, rate] = row(3);
        let [low, high, motor_speed, motor_bound] = row(4);
        let [stiffness, damping, target, bend_damping] = row(5);
        let [bend_rate, _, _, max_pull] = row(8);
        let [impulse_p, impulse_q, limit_impulse, motor_impulse] = row(6);
        let [spring_impulse, angle, ..] = row(7);
        let (slides, axis) = (on(slides), Vec2x4 { x, y });
        let mut batch = Self {
            masses,
            arms: [
                rotation_a.rotate(Vec2x4 { x: arm_ax, y: arm_ay }),
                rotation_b.rotate(Vec2x4 { x: arm_bx, y: arm_by }),
            ],
            axis: Vec2x4::select(slides, rotation_a.rotate(axis), axis),
            between: pivot_b - pivot_a,
            angle,
            slides,
            radial: on(radial),
            locked: [on(locked_p), on(locked_q)],
            bends: on(bend_damping),
            held_gives: [give * locked_p, give * locked_q],
            held_rates: [rate * locked_p, rate * locked_q + bend_rate],
            any_slides: slides.any(),
            any_drives: ((high - low).simd_lt(F4::splat(1e18)) & on(rate) | on(motor_bound) | on(stiffness + damping))
                .any(),
            speeds: [speed_p, speed_q],
            bounds: [bound_p, bound_q],
            give,
            rate,
            max_pull,
            range: [low, high],
            motor_speed,
            motor_bound,
            stiffness,
            damping,
            target,
            geometry: Geometry::default(),
            positions: [F4::ZERO; 3],
            corrections: [F4::ZERO; 2],
            row_masses: [F4::ZERO; 3],
            coupling: [F4::ZERO; 3],
            on_free: [F4::ZERO; 2],
            turned: Wrench::default(),
            held_impulses: [impulse_p, impulse_q],
            limit_impulse,
            motor_impulse,
            spring_impulse,
            twitch: F4::ZERO,
            total_force: Vec2x4::default(),
            total_torque: F4::ZERO,
        };
        batch.place(batch.arms, batch.axis, batch.between, angle);
        let twitch = |side: usize| {
            batch.arms[side].dot(batch.arms[side]) * masses.inverse_inertias[side] * masses.inverse_inertias[side]
        };
        batch.twitch = max(twitch(0), twitch(1)) * on(give).select(F4::splat(TWITCH[0]), F4::splat(TWITCH[1]));
        batch.held_gives[1] += (batch.row_masses[1] * inverse(batch.row_masses[1] + bend_damping)) & batch.bends;
        batch
    }

    /// One joint in every lane, where its bodies are after these motions.
    pub fn single(joint: &Joint, frames: &[Frame], motions: &[Rows; 2]) -> Self {
        let mut batch = Self::new([joint; 4], frames);
        batch.follow(motions);
        batch
    }

    /// Exchanges X and W with Q and T, either way.
    #[inline(always)]
    fn swap(&self, first: F4, second: F4) -> [F4; 2] {
        if self.any_slides {
            [self.slides.select(second, first), self.slides.select(first, second)]
        } else {
            [first, second]
        }
    }

    /// Moves the rows to where the bodies are after these motions.
    #[inline(always)]
    fn follow(&mut self, [a, b]: &[Rows; 2]) {
        let turns = [rotations(wrap_angles(a.angular)), rotations(wrap_angles(b.angular))];
        let axis = if self.any_slides {
            Vec2x4::select(self.slides, turns[0].rotate(self.axis), self.axis)
        } else {
            self.axis
        };
        let arms = [turns[0].rotate(self.arms[0]), turns[1].rotate(self.arms[1])];
        self.place(arms, axis, self.between + (b.linear - a.linear), self.angle + (b.angular - a.angular));
    }

    #[inline(always)]
    fn place(&mut self, mut arms: [Vec2x4; 2], mut axis: Vec2x4, between: Vec2x4, angle: F4) {
        let gap = between + (arms[1] - arms[0]);
        if self.any_slides {
            let length = gap.dot(gap).sqrt();
            axis = Vec2x4::select(self.radial & length.simd_gt(F4::splat(1e-15)), gap * inverse(length), axis);
            arms[0] = Vec2x4::select(self.slides, arms[0] + gap, arms[0]);
        }
        let (along, across) = ([arms[0].cross(axis), arms[1].cross(axis)], [arms[0].dot(axis), arms[1].dot(axis)]);
        self.geometry = Geometry { axis, along, across };
        let [q, t] = self.swap(axis.dot(gap), angle);
        self.positions = [axis.cross(gap), q, t];

        let masses = &self.masses;
        let turning = |p: [F4; 2], q: [F4; 2]| {
            masses.inverse_inertias[0] * p[0] * q[0] + masses.inverse_inertias[1] * p[1] * q[1]
        };
        let with_angle = |p: [F4; 2]| masses.inverse_inertias[0] * p[0] + masses.inverse_inertias[1] * p[1];
        let [pq, pt] = self.swap(turning(across, along), with_angle(across));
        let [qq, tt] =
            self.swap(masses.response(along, along), masses.inverse_inertias[0] + masses.inverse_inertias[1]);
        // Rounding can leave nothing of a row that the others nearly cover, and its mass must stay finite.
        let reduced = |whole: F4, left: F4| inverse(max(left, whole * 1e-5));
        let mass_p = inverse(masses.response(across, across));
        let (q_on_p, t_on_p) = ((pq * mass_p) & self.locked[0], (pt * mass_p) & self.locked[0]);
        let (mass_q, qt) = (reduced(qq, qq - q_on_p * pq), with_angle(along) - q_on_p * pt);
        let t_on_q = (qt * mass_q) & self.locked[1];
        self.row_masses = [mass_p, mass_q, reduced(tt, tt - t_on_p * pt - t_on_q * qt)];
        (self.coupling, self.on_free) = ([q_on_p, t_on_p, t_on_q], [pt, with_angle(along)]);
    }

    #[inline(always)]
    fn impulses(&self) -> [F4; 3] {
        [self.held_impulses[0], self.held_impulses[1], self.limit_impulse + self.motor_impulse + self.spring_impulse]
    }

    #[inline(always)]
    fn wrench(&self, [y, q, t]: [F4; 3]) -> Wrench {
        let ([x, w], Geometry { axis, along, across }) = (self.swap(q, t), &self.geometry);
        (axis.rotate(Vec2x4 { x, y }), [along[0] * x + across[0] * y + w, along[1] * x + across[1] * y + w])
    }

    /// Applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start(&self, velocities: &mut [F4]) {
        let (mut pair, (linear, angular)) = (self.masses.gather(velocities), self.wrench(self.impulses()));
        self.masses.apply(&mut pair, linear, angular);
        self.masses.scatter(velocities, pair);
    }

    /// The solve before the bodies move, which also closes gaps and works the springs.
    #[inline(always)]
    pub fn pull_together(&mut self, velocities: &mut [F4], inverse_h: f32) {
        let mut pair = self.masses.gather(velocities);
        // The sub-step began by repeating the last one's impulses along its rows, which have turned since.
        self.masses.apply(&mut pair, self.turned.0, self.turned.1);
        // An anchor curves inward by `½·(ω·h)²·arm` in the sub-step, and a pin must aim off by as much.
        let curve =
            |side: usize| min(pair[side].angular * pair[side].angular * (0.5 / inverse_h), F4::splat(0.5 * inverse_h));
        let ([a, b], Geometry { along, across, .. }) = ([curve(0), curve(1)], &self.geometry);
        let pinned = self.locked[0] & !self.slides;
        let curves = [(along[1] * b - along[0] * a) & pinned, (across[0] * a - across[1] * b) & pinned];
        self.corrections =
            [0, 1].map(|row| self.bounded(row, self.positions[row] * self.held_rates[row], inverse_h) + curves[row]);
        self.solve::<true>(&mut pair, inverse_h);
        self.masses.scatter(velocities, pair);
    }

    /// The solve after the bodies have moved, which takes back the speed that closing gaps gave.
    #[inline(always)]
    pub fn relax(&mut self, velocities: &mut [F4], deltas: &[F4], inverse_h: f32) {
        let before = self.wrench(self.impulses());
        self.follow(&[gather(deltas, &self.masses.bodies[0]), gather(deltas, &self.masses.bodies[1])]);
        let after = self.wrench(self.impulses());
        self.turned = (after.0 - before.0, [after.1[0] - before.1[0], after.1[1] - before.1[1]]);
        let mut pair = self.masses.gather(velocities);
        self.solve::<false>(&mut pair, inverse_h);
        self.masses.scatter(velocities, pair);
    }

    /// Adds the sub-step's impulses to what the joints report.
    #[inline(always)]
    pub fn tally(&mut self) {
        let [y, q, t] = self.impulses();
        let [x, w] = self.swap(q, t);
        self.total_force = self.total_force + self.geometry.axis.rotate(Vec2x4 { x, y });
        self.total_torque += w;
    }

    #[inline(always)]
    fn solve<const BIASED: bool>(&mut self, pair: &mut [Rows; 2], inverse_h: f32) {
        let ([a, b], Geometry { axis, along, across }) = (&*pair, &self.geometry);
        let opening = b.linear - a.linear;
        let x = axis.dot(opening) + (along[1] * b.angular - along[0] * a.angular);
        let y = axis.cross(opening) + (across[1] * b.angular - across[0] * a.angular);
        let [q, t] = self.swap(x, b.angular - a.angular);

        let error = |row: usize, speed: F4| {
            let correction = if BIASED { self.corrections[row] } else { F4::ZERO };
            speed - self.speeds[row] + correction
        };
        let ([q_on_p, t_on_p, t_on_q], [mass_p, mass_q, _], [old_p, old_q]) =
            (self.coupling, self.row_masses, self.held_impulses);
        let error_p = error(0, y);
        let rigid_q = -(mass_q * (error(1, q) - q_on_p * error_p));
        let soften =
            |row: usize, old: F4, rigid: F4| if BIASED { rigid - (old + rigid) * self.held_gives[row] } else { rigid };
        let wanted_q = soften(1, old_q, if BIASED { rigid_q } else { rigid_q & !self.bends });
        let mut change_q = clamp_symmetric(old_q + wanted_q, self.bounds[1]) - old_q;
        // P makes up for the rigid change in a locked Q, so that the two are softened as one.
        let rigid_p = -(mass_p * error_p + q_on_p * self.locked[1].select(rigid_q, change_q));
        let mut change_p = clamp_symmetric(old_p + soften(0, old_p, rigid_p), self.bounds[0]) - old_p;

        let mut change_t = F4::ZERO;
        if self.any_drives {
            change_t = self.drive::<BIASED>(t + self.on_free[0] * change_p + self.on_free[1] * change_q, inverse_h);
            change_q -= t_on_q * change_t;
            change_p -= (t_on_p - q_on_p * t_on_q) * change_t;
        }
        self.held_impulses = [old_p + change_p, old_q + change_q];
        let (linear, angular) = self.wrench([change_p, change_q, change_t]);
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
                if BIASED { self.bounded(2, min(room, F4::ZERO) * self.rate, inverse_h) } else { F4::ZERO },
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
        let (mass, position, before) = (self.row_masses[2], self.positions[2], self.impulses()[2]);
        let response = inverse(mass);
        if BIASED {
            // λ = -stiffness·stretch - damping·v, where v is the speed once λ is applied.
            let unsprung = speed - response * self.spring_impulse;
            let pull = self.stiffness * (position - self.target) + self.damping * unsprung;
            self.spring_impulse = -pull / (F4::ONE + self.damping * response);
            speed = unsprung + response * self.spring_impulse;
        }

        // A motor aims no faster than the limits allow, so it stalls at one and does not strain against it.
        let [low, high] = self.allowed::<BIASED>(inverse_h);
        let aim = min(max(self.motor_speed, low), high);
        let impulse = clamp_symmetric(self.motor_impulse - mass * (speed - aim), self.motor_bound);
        speed += response * (impulse - self.motor_impulse);
        self.motor_impulse = impulse;

        let unlimited = speed - response * self.limit_impulse;
        let past = position.simd_le(self.range[0]) | position.simd_ge(self.range[1]);
        let keep = if BIASED { F4::ONE - (self.give & past) } else { F4::ONE };
        self.limit_impulse = keep * mass * (min(max(unlimited, low), high) - unlimited);
        self.impulses()[2] - before
    }

    /// Offers the rows of one joint that are holding: the held ones, and a limit that bears or else a motor.
    pub fn rows(&self, lane: usize, inverse_h: f32, purpose: Purpose, offer: &mut dyn FnMut(JointRow)) {
        let biased = purpose == Purpose::PullTogether;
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
            if bound > 0.0 {
                offer(JointRow {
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
        };
        if of(self.range[0]) == of(self.range[1]) {
            return offer(limit([f32::MIN, f32::MAX], low));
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
            });
        }
    }

    /// The impulse that each joint passes on in this sub-step.
    pub fn tensions(&self) -> F4 {
        self.square_tensions().sqrt()
    }

    #[inline(always)]
    fn square_tensions(&self) -> F4 {
        let [y, q, t] = self.impulses();
        let [x, _] = self.swap(q, t);
        x * x + y * y
    }

    /// A mask of the joints whose bodies have too little inertia to follow their tension.
    #[inline(always)]
    pub fn overstrung(&self, inverse_h: f32) -> F4 {
        (self.square_tensions() * self.twitch).simd_gt(F4::splat(inverse_h * inverse_h))
    }

    pub fn add_impulse(&mut self, lane: usize, kind: RowKind, change: f32) {
        let impulses = match kind {
            RowKind::Held(row) => &mut self.held_impulses[usize::from(row) & 1],
            RowKind::Limit => &mut self.limit_impulse,
            RowKind::Motor => &mut self.motor_impulse,
        };
        impulses.as_mut_array()[lane & 3] += change;
    }

    /// Hands a lane's impulses back to its joint.
    #[inline(always)]
    pub fn store(&self, lane: usize, joint: &mut Joint, inverse_dt: f32) {
        let (of, setup) = (|lanes: &F4| lanes.as_array()[lane & 3], &mut joint.setup);
        setup.held_impulses = [of(&self.held_impulses[0]), of(&self.held_impulses[1])];
        (setup.limit_impulse, setup.motor_impulse) = (of(&self.limit_impulse), of(&self.motor_impulse));
        setup.spring_impulse = of(&self.spring_impulse);
        setup.force = (self.total_force.lane(lane) * inverse_dt).to_array();
        setup.torque = of(&self.total_torque) * inverse_dt;
    }
}
