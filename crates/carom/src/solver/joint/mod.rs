//! The joint kernel, for four joints of any kinds.
//!
//! Call the two held rows P and Q and the free row T. Their 3×3 response `K = J·M⁻¹·Jᵀ` is factored as `L·D·Lᵀ`,
//! so each row is solved with the mass that it has while the rows before it hold, and its impulse brings along
//! what those rows need. One pass is then exact for a lone joint, with its limit, motor and spring.

mod solve;

use super::lanes::{Masses, columns, lanes_of};
use crate::body::BodyFrame;
use crate::joint::Joint;
use crate::math::lanes::{Rows, Vec2x4, inverse, max};
use crate::math::{F4, small_rotations};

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

/// What bare hinges use comes first, so that they leave the rest out of the cache.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct JointBatch {
    /// Whether all lanes are bare hinges, whether any slides, and whether any has a limit, a motor or a spring.
    pub only_hinges: bool,
    any_slides: bool,
    any_drives: bool,
    masses: Masses,
    /// As the step began: the arms in world axes, and the vector between the centres.
    arms: [Vec2x4; 2],
    between: Vec2x4,
    /// The first body's share of the inverse mass.
    first_share: F4,
    /// Of P and Q. They are zero for a row that keeps a speed.
    held_impulse_scales: [F4; 2],
    held_bias_rates: [F4; 2],
    max_pull: F4,
    /// `1 / D` of P and Q, and the entry of `L` between them.
    held_masses: [F4; 2],
    q_on_p: F4,
    held_impulses: [F4; 2],
    /// The speeds at which P and Q must close in this sub-step.
    corrections: [F4; 2],
    /// A mask of the pins that aim at where their anchors curve to.
    aims: F4,
    any_aims: bool,
    inverse_tolerances: [F4; 3],
    pub passing_strain: F4,
    /// Summed over the sub-steps.
    total_force: Vec2x4,
    /// What the impulses do at the present geometry, less what they did at the last.
    turned: Wrench,
    geometry: Geometry,
    /// The values of P, Q and T.
    positions: [F4; 3],

    /// As the step began.
    axis: Vec2x4,
    angle: F4,
    /// Masks.
    slides: F4,
    radial: F4,
    locked: [F4; 2],
    speeds: [F4; 2],
    bounds: [F4; 2],
    total_torque: F4,

    /// `1 / D` of T.
    free_mass: F4,
    /// The speed of T for a unit impulse on P and on Q, and the impulses that they give up for one on T.
    on_free: [F4; 2],
    from_free: [F4; 2],
    impulse_scale: F4,
    bias_rate: F4,
    range: [F4; 2],
    motor_speed: F4,
    motor_bound: F4,
    stiffness: F4,
    damping: F4,
    target: F4,
    limit_impulse: F4,
    motor_impulse: F4,
    spring_impulse: F4,
}

impl JointBatch {
    /// Fills the batch in place, since it is too large to move cheaply. Its sub-step is `share` of the plain one.
    #[inline(never)]
    pub fn load(&mut self, joints: [&Joint; 4], frames: &[BodyFrame], max_pull: f32, share: f32) {
        let masses = Masses::new(lanes_of(joints, |joint| joint.bodies), frames);
        let [(center_a, rotation_a), (center_b, rotation_b)] = masses.bodies.map(|slots| {
            let [x, y, cos, sin] = columns(slots, |slot| {
                let transform = &frames[slot as usize].transform;
                [transform.position.x, transform.position.y, transform.rotation.x, transform.rotation.y]
            });
            (Vec2x4 { x, y }, Vec2x4 { x: cos, y: sin })
        });
        let row = |index: usize| columns(joints, |joint| bytemuck::cast_ref::<_, [[f32; 4]; 10]>(&joint.setup)[index]);
        let on = |flag: F4| flag.simd_gt(F4::ZERO);
        let [arm_ax, arm_ay, arm_bx, arm_by] = row(0);
        let [x, y, slides, radial] = row(1);
        let [locked_p, locked_q, speed_p, speed_q] = row(2);
        let [bound_p, bound_q, impulse_scale, bias_rate] = row(3);
        let [low, high, motor_speed, motor_bound] = row(4);
        let [stiffness, damping, target, _] = row(5);
        let [.., passing_strain] = row(8);
        let [impulse_p, impulse_q, limit_impulse, motor_impulse] = row(6);
        let [spring_impulse, angle, ..] = row(7);
        let [inverse_tolerance_p, inverse_tolerance_q, inverse_tolerance_t, aims] = row(9);
        let (slides, axis) = (on(slides), Vec2x4 { x, y });
        *self = Self {
            masses,
            arms: [
                rotation_a.rotate(Vec2x4 { x: arm_ax, y: arm_ay }),
                rotation_b.rotate(Vec2x4 { x: arm_bx, y: arm_by }),
            ],
            axis: Vec2x4::select(slides, rotation_a.rotate(axis), axis),
            between: center_b - center_a,
            first_share: masses.inverse_masses[0] * inverse(masses.inverse_masses[0] + masses.inverse_masses[1]),
            angle,
            slides,
            radial: on(radial),
            locked: [on(locked_p), on(locked_q)],
            held_impulse_scales: [impulse_scale * locked_p, impulse_scale * locked_q],
            held_bias_rates: [bias_rate * locked_p, bias_rate * locked_q],
            any_slides: slides.any(),
            any_drives: ((high - low).simd_lt(F4::splat(1e18)) & on(bias_rate)
                | on(motor_bound)
                | on(stiffness + damping))
            .any(),
            speeds: [speed_p, speed_q],
            bounds: [bound_p, bound_q],
            impulse_scale,
            bias_rate,
            max_pull: F4::splat(max_pull),
            passing_strain,
            range: [low, high],
            motor_speed,
            motor_bound,
            stiffness,
            damping,
            target,
            geometry: Geometry::default(),
            positions: [F4::ZERO; 3],
            corrections: [F4::ZERO; 2],
            held_masses: [F4::ZERO; 2],
            q_on_p: F4::ZERO,
            free_mass: F4::ZERO,
            from_free: [F4::ZERO; 2],
            aims: on(aims),
            any_aims: on(aims).any(),
            inverse_tolerances: [inverse_tolerance_p, inverse_tolerance_q, inverse_tolerance_t],
            only_hinges: false,
            on_free: [F4::ZERO; 2],
            turned: Wrench::default(),
            held_impulses: [impulse_p, impulse_q],
            limit_impulse,
            motor_impulse,
            spring_impulse,
            total_force: Vec2x4::default(),
            total_torque: F4::ZERO,
        };
        self.only_hinges = !self.any_slides && !self.any_drives && (on(locked_q) | !on(bias_rate)).all();
        if self.only_hinges {
            self.place::<true>(self.arms, self.axis, self.between, angle);
        } else {
            self.place::<false>(self.arms, self.axis, self.between, angle);
        }
        if share < 1.0 {
            self.shorten(share);
        }
    }

    #[cold]
    fn shorten(&mut self, share: f32) {
        let Self { held_impulses: [p, q], bounds: [bound_p, bound_q], .. } = self;
        let impulses = [&mut self.limit_impulse, &mut self.motor_impulse, &mut self.spring_impulse];
        let strengths = [&mut self.motor_bound, &mut self.stiffness, &mut self.damping];
        [p, q, bound_p, bound_q]
            .into_iter()
            .chain(impulses)
            .chain(strengths)
            .for_each(|lanes| *lanes *= F4::splat(share));
        // Where a pass moves little of a heavy load, the impulse is a sum over many. It then swings ever wider, unless
        // what leaks from it in a sub-step is over half of the share of a gap that is closed in one.
        self.bias_rate *= F4::splat(0.65 / share);
        self.held_bias_rates = [0, 1].map(|row| self.locked[row].select(self.bias_rate, self.held_bias_rates[row]));
    }

    /// Each joint's error over what it may keep. A hinge that is past its limit counts with the weight `excess`.
    #[inline(always)]
    pub fn strains(&self, excess: f32) -> F4 {
        let ([p, q, t], inverse_tolerances) = (self.positions, self.inverse_tolerances);
        let held = p.abs() * inverse_tolerances[0] + q.abs() * inverse_tolerances[1];
        if !self.any_drives {
            return held;
        }
        let is_fixed = self.slides | self.range[0].simd_eq(self.range[1]);
        let past = max(max(self.range[0] - t, t - self.range[1]), F4::ZERO) * inverse_tolerances[2];
        held + is_fixed.select(past, past * excess)
    }

    /// How far the held rows are from their places.
    #[inline(always)]
    pub fn gaps(&self) -> F4 {
        self.positions[0].abs() + self.positions[1].abs()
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
    fn follow<const HINGES: bool>(&mut self, [a, b]: &[Rows; 2]) {
        let turns = small_rotations(a.angular, b.angular);
        let slides = !HINGES && self.any_slides;
        let axis = if slides { Vec2x4::select(self.slides, turns[0].rotate(self.axis), self.axis) } else { self.axis };
        let arms = [turns[0].rotate(self.arms[0]), turns[1].rotate(self.arms[1])];
        self.place::<HINGES>(arms, axis, self.between + (b.linear - a.linear), self.angle + (b.angular - a.angular));
    }

    #[inline(always)]
    fn place<const HINGES: bool>(&mut self, mut arms: [Vec2x4; 2], mut axis: Vec2x4, between: Vec2x4, angle: F4) {
        let mut gap = between + (arms[1] - arms[0]);
        // Both bodies are pulled at one point, nearer to the lighter one's anchor, or an open pin would exert a torque.
        let pinned = [arms[0] + gap * (F4::ONE - self.first_share), arms[1] - gap * self.first_share];
        arms = if !HINGES && self.any_slides {
            [Vec2x4::select(self.slides, arms[0], pinned[0]), Vec2x4::select(self.slides, arms[1], pinned[1])]
        } else {
            pinned
        };
        if !HINGES && self.any_slides {
            let length = gap.dot(gap).sqrt();
            axis = Vec2x4::select(self.radial & length.simd_gt(F4::splat(1e-15)), gap * inverse(length), axis);
            arms = [axis.unrotate(Vec2x4::select(self.slides, arms[0] + gap, arms[0])), axis.unrotate(arms[1])];
            gap = axis.unrotate(gap);
        }
        let (along, across) = ([-arms[0].y, -arms[1].y], [arms[0].x, arms[1].x]);
        self.geometry = Geometry { axis, along, across };

        let (masses, [inertia_a, inertia_b]) = (&self.masses, self.masses.inverse_inertias);
        let swap = |x: F4, w: F4| if HINGES { [x, w] } else { self.swap(x, w) };
        let with_angle = |levers: [F4; 2]| inertia_a * levers[0] + inertia_b * levers[1];
        let [q, t] = swap(gap.x, angle);
        let [pq, pt] = swap(inertia_a * across[0] * along[0] + inertia_b * across[1] * along[1], with_angle(across));
        let [qq, tt] = swap(masses.inverse_effective_mass(along, along), inertia_a + inertia_b);
        // Rounding can leave nothing of a row that the others nearly cover, and its mass must stay finite.
        let reduced = |whole: F4, left: F4| inverse(max(left, whole * 1e-5));
        let mass_p = inverse(masses.inverse_effective_mass(across, across));
        self.q_on_p = if HINGES { pq * mass_p } else { (pq * mass_p) & self.locked[0] };
        (self.held_masses, self.positions) = ([mass_p, reduced(qq, qq - self.q_on_p * pq)], [gap.y, q, t]);
        if !HINGES && self.any_drives {
            let (t_on_p, qt) = ((pt * mass_p) & self.locked[0], with_angle(along) - self.q_on_p * pt);
            let t_on_q = (qt * self.held_masses[1]) & self.locked[1];
            self.free_mass = reduced(tt, tt - t_on_p * pt - t_on_q * qt);
            (self.on_free, self.from_free) = ([pt, with_angle(along)], [t_on_p - self.q_on_p * t_on_q, t_on_q]);
        }
    }

    #[inline(always)]
    fn impulses(&self) -> [F4; 3] {
        [self.held_impulses[0], self.held_impulses[1], self.limit_impulse + self.motor_impulse + self.spring_impulse]
    }

    #[inline(always)]
    fn wrench<const HINGES: bool>(&self, [y, q, t]: [F4; 3]) -> Wrench {
        let Geometry { axis, along, across } = &self.geometry;
        if HINGES {
            return (Vec2x4 { x: q, y }, [along[0] * q + across[0] * y, along[1] * q + across[1] * y]);
        }
        let [x, w] = self.swap(q, t);
        (axis.rotate(Vec2x4 { x, y }), [along[0] * x + across[0] * y + w, along[1] * x + across[1] * y + w])
    }

    /// Hands a lane's impulses back to its joint.
    #[inline(always)]
    pub fn store(&self, lane: usize, joint: &mut Joint, inverse_dt: f32, inverse_share: f32) {
        let (of, setup) = (|lanes: &F4| lanes.as_array()[lane & 3], &mut joint.setup);
        let plain = |lanes: &F4| of(lanes) * inverse_share;
        setup.held_impulses = [plain(&self.held_impulses[0]), plain(&self.held_impulses[1])];
        (setup.limit_impulse, setup.motor_impulse) = (plain(&self.limit_impulse), plain(&self.motor_impulse));
        setup.spring_impulse = plain(&self.spring_impulse);
        setup.force = (self.total_force.lane(lane) * inverse_dt).to_array();
        setup.torque = of(&self.total_torque) * inverse_dt;
    }
}
