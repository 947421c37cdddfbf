//! Solves a group of joints all at once, so that a chain does not stretch and a welded beam does not droop.
//!
//! Iteration carries a load one joint further with each pass, and only as much as the lightest link can take. Here
//! the rows that hold are put in one system, `(K + C)·Δλ = wanted speed - speed - C·λ` with `K = J·M⁻¹·Jᵀ` and a
//! tiny compliance `C`, and solved by an `L·D·Lᵀ` factorisation. The joints are ordered so that `K` is a narrow
//! band, which makes the cost linear. It runs after the batches, and corrects what they left.

use super::SolverStores;
use super::joint::{JointBatch, JointRow, Purpose};
use crate::math::{F4, Row, Vec2, clamp, min};
use core::ops::Range;

/// Compliance, as a share of a row's own inverse effective mass. It keeps redundant rows solvable.
const MIN_IMPULSE_SCALE: f32 = 2e-6;
/// Under this many times the weight of its joint island, a row gives as much as an iterated one. A rope that is pulled
/// past its length then stretches, where it would otherwise build up a force without bound.
const OVERLOAD: f32 = 1000.0;
/// The most that a row far from its place adds to its own inverse effective mass.
const CAUTION: f32 = 0.01;
/// A group and its contacts are solved in turn, so a small gap between them closes late. At the full rate the
/// correction would then overshoot more each time. This share of it is left out for a gap within the slop.
const EASING: f32 = 0.7;
/// How often to solve again without the limits and motors that turned out not to hold.
const MAX_RETRIES: usize = 3;

#[derive(Clone, Copy)]
struct Member {
    batch_slot: u32,
    bodies: [u32; 2],
    /// Inverse mass, twice, and inverse inertia.
    inverse_masses: [F4; 2],
    /// How many members back the first one is that shares a dynamic body with it.
    band: u32,
    /// One over the impulse that overloads it, and over the angular impulse that does.
    frailty: [f32; 2],
    /// One over the square of the length of its arms.
    inverse_square_size: f32,
    /// The speed and the spin at which a gap of the slop closes, or zero if the group rests on nothing.
    eased: [f32; 2],
}

#[derive(Clone, Copy)]
struct JacobianRow {
    joint_row: JointRow,
    member: u32,
    bodies: [u32; 2],
    /// The change in each body's velocity for a unit impulse.
    effects: [F4; 2],
    /// The first row that it is coupled with, and where its entries of `L` begin.
    first: u32,
    entries: u32,
    compliance: f32,
    /// Added to the diagonal alone, so that it slows the solve and does not soften the row.
    caution: f32,
    /// Whether it has reached a bound, and takes no further part.
    spent: bool,
}

#[derive(Clone, Default)]
pub(super) struct DirectSolver {
    members: Vec<Member>,
    groups: Vec<Range<usize>>,
    max_impulse_scale: f32,
    rows: Vec<JacobianRow>,
    /// The first row of each member of the group.
    starts: Vec<u32>,
    /// The factors are doubles: a long beam's system is too ill-conditioned for floats.
    entries: Vec<f64>,
    inverse_diagonal: Vec<f64>,
    changes: Vec<f64>,
}

fn dot(a: F4, b: F4) -> f64 {
    let ([ax, ay, aw, _], [bx, by, bw, _]) = (a.to_array(), b.to_array());
    f64::from(ax) * f64::from(bx) + f64::from(ay) * f64::from(by) + f64::from(aw) * f64::from(bw)
}

impl JacobianRow {
    /// This row's speed for a unit impulse along another.
    #[inline(always)]
    fn coupling_with(&self, other: &Self) -> f64 {
        let effect_on = |body: u32| match other.bodies {
            [first, _] if first == body => other.effects[0],
            [_, second] if second == body => other.effects[1],
            _ => F4::ZERO,
        };
        dot(self.joint_row.jacobians[0], effect_on(self.bodies[0]))
            + dot(self.joint_row.jacobians[1], effect_on(self.bodies[1]))
    }

    fn apply(&mut self, change: f32, member: &Member, batches: &mut [JointBatch], velocities: &mut [F4]) {
        self.joint_row.impulse += change;
        batches[member.batch_slot as usize / 4].add_impulse(
            member.batch_slot as usize % 4,
            self.joint_row.kind,
            change,
        );
        for side in 0..2 {
            velocities[self.bodies[side] as usize] += self.effects[side] * change;
        }
    }
}

impl DirectSolver {
    pub fn clear(&mut self) {
        self.members.clear();
        self.groups.clear();
    }

    /// Takes the groups that are awake.
    pub fn prepare(&mut self, state: &SolverStores, batch_slots: &[u32], touches: &dyn Fn(u32) -> bool) {
        let (Self { members, groups, .. }, tuning) = (&mut *self, &state.tuning);

        for ids in state.joint_islands.groups.iter().map(|group| &state.joint_islands.order[group.clone()]) {
            let is_awake =
                |body: u32| state.bodies.frames[body as usize].is_dynamic() && state.bodies.awake.contains(body);
            if !state.joints[ids[0]].bodies.into_iter().any(is_awake) {
                continue;
            }
            let rests_on = |body: u32| {
                is_awake(body)
                    && touches(body)
                    && state.bodies.velocities[body as usize].linear().length() < tuning.hit_speed
            };
            let is_touching = ids.iter().any(|&id| state.joints[id].bodies.into_iter().any(rests_on));
            let eased = tuning.slop * tuning.joint_softness().bias_rate * f32::from(is_touching);
            groups.push(members.len()..members.len() + ids.len());
            members.extend(ids.iter().map(|&id| {
                let joint = &state.joints[id];
                let [a, b] = joint.bodies.map(|body| body as usize);
                let inverse_masses = [a, b].map(|body| {
                    let frame = &state.bodies.frames[body];
                    F4::row(Vec2::splat(frame.inverse_mass), frame.inverse_inertia)
                });
                let size = joint.size(state.bodies);
                let overload = OVERLOAD * joint.island_mass * state.tuning.felt_gravity() * tuning.sub_step();
                let frailty = [1.0 / overload, 1.0 / (overload * size * ids.len() as f32)];
                Member {
                    batch_slot: batch_slots[id as usize],
                    bodies: joint.bodies,
                    inverse_masses,
                    band: joint.band,
                    frailty,
                    eased: [eased, eased / size],
                    inverse_square_size: 1.0 / (size * size),
                }
            }));
        }
        self.max_impulse_scale = tuning.joint_softness().impulse_scale;
    }

    #[inline(never)]
    pub fn solve(&mut self, batches: &mut [JointBatch], velocities: &mut [F4], inverse_h: f32, purpose: Purpose) {
        for group in 0..self.groups.len() {
            self.collect(self.groups[group].clone(), batches, inverse_h, purpose);
            for retries in (0..=MAX_RETRIES).rev() {
                self.factor();
                self.substitute(velocities);
                if retries == 0 || !self.drop_failing(batches, velocities) {
                    break;
                }
            }
            for (row, &change) in self.rows.iter_mut().zip(&self.changes) {
                let [low, high] = row.joint_row.bounds.map(|bound| bound - row.joint_row.impulse);
                row.apply(clamp(change as f32, low, high), &self.members[row.member as usize], batches, velocities);
            }
        }
    }

    fn collect(&mut self, group: Range<usize>, batches: &[JointBatch], inverse_h: f32, purpose: Purpose) {
        self.rows.clear();
        self.starts.clear();
        let mut entries = 0;
        for (place, index) in group.enumerate() {
            let member = &self.members[index];
            self.starts.push(self.rows.len() as u32);
            let first = self.starts[place - member.band as usize];
            batches[member.batch_slot as usize / 4].rows(
                member.batch_slot as usize % 4,
                inverse_h,
                purpose,
                &mut |mut joint_row| {
                    let effects = [
                        joint_row.jacobians[0] * member.inverse_masses[0],
                        joint_row.jacobians[1] * member.inverse_masses[1],
                    ];
                    let inverse_effective_mass =
                        (dot(joint_row.jacobians[0], effects[0]) + dot(joint_row.jacobians[1], effects[1])) as f32;
                    let is_angular = joint_row.jacobians[1].linear() == Vec2::ZERO;
                    let eased = member.eased[usize::from(is_angular)];
                    joint_row.correction -= EASING * clamp(joint_row.closing, -eased, eased);
                    let strain = joint_row.impulse * member.frailty[usize::from(is_angular)];
                    let impulse_scale = min(
                        MIN_IMPULSE_SCALE + (strain * strain) * (strain * strain) * self.max_impulse_scale,
                        self.max_impulse_scale,
                    );
                    // Far from its place a row's linear model is poor, and a full step would overshoot.
                    let gap = joint_row.correction / inverse_h;
                    let doubt = if is_angular || joint_row.bounds[0] == 0.0 || joint_row.bounds[1] == 0.0 {
                        0.0
                    } else {
                        gap * gap * member.inverse_square_size
                    };
                    let (compliance, caution) = if purpose == Purpose::Biased {
                        (inverse_effective_mass * impulse_scale, inverse_effective_mass * CAUTION * min(doubt, 1.0))
                    } else {
                        (0.0, inverse_effective_mass * impulse_scale)
                    };
                    let is_saturated =
                        joint_row.bounds[0] == -joint_row.bounds[1] && joint_row.impulse.abs() >= joint_row.bounds[1];
                    if inverse_effective_mass > 0.0 && !is_saturated {
                        let (member, bodies) = (index as u32, member.bodies);
                        self.rows.push(JacobianRow {
                            joint_row,
                            member,
                            bodies,
                            effects,
                            first,
                            entries,
                            compliance,
                            caution,
                            spent: false,
                        });
                        entries += self.rows.len() as u32 - 1 - first;
                    }
                },
            );
        }
        self.entries.resize(entries as usize, 0.0);
        self.inverse_diagonal.resize(self.rows.len(), 0.0);
        self.changes.resize(self.rows.len(), 0.0);
    }

    /// Each row's entries run from its `first` row up to itself; nothing outside that envelope fills in.
    fn factor(&mut self) {
        for (index, row) in self.rows.iter().enumerate() {
            let first = row.first as usize;
            let (earlier, own) = self.entries.split_at_mut(row.entries as usize);
            let own = &mut own[..index - first];
            for (column, other) in (first..).zip(&self.rows[first..index]) {
                let from = first.max(other.first as usize);
                let theirs = &earlier[other.entries as usize + from - other.first as usize..];
                let shared: f64 =
                    own[from - first..column - first].iter().zip(theirs).map(|(own, theirs)| own * theirs).sum();
                own[column - first] = row.coupling_with(other) - shared;
            }
            let regular = f64::from(row.compliance + row.caution);
            let mut diagonal = row.coupling_with(row) + regular;
            for (entry, inverse) in own.iter_mut().zip(&self.inverse_diagonal[first..]) {
                diagonal -= *entry * *entry * inverse;
                *entry *= inverse;
            }
            self.inverse_diagonal[index] = if row.spent {
                0.0
            } else if diagonal > regular {
                1.0 / diagonal
            } else {
                1.0 / regular
            };
        }
    }

    fn substitute(&mut self, velocities: &[F4]) {
        for (index, row) in self.rows.iter().enumerate() {
            let JointRow { jacobians, impulse, speed, correction, .. } = row.joint_row;
            let present = dot(jacobians[0], velocities[row.bodies[0] as usize])
                + dot(jacobians[1], velocities[row.bodies[1] as usize]);
            let own = self.entries[row.entries as usize..].iter().zip(&self.changes[row.first as usize..index]);
            let known: f64 = own.map(|(entry, change)| entry * change).sum();
            self.changes[index] = f64::from(speed + correction - row.compliance * impulse) - present - known;
        }
        self.changes.iter_mut().zip(&self.inverse_diagonal).for_each(|(change, inverse)| *change *= inverse);
        for (index, row) in self.rows.iter().enumerate().rev() {
            let change = if row.spent { 0.0 } else { self.changes[index] };
            self.changes[index] = change;
            let own = self.changes[row.first as usize..index].iter_mut().zip(&self.entries[row.entries as usize..]);
            own.for_each(|(earlier, entry)| *earlier -= entry * change);
        }
    }

    /// Puts each row that would pass a bound at that bound and out of the system. Returns whether there was one.
    fn drop_failing(&mut self, batches: &mut [JointBatch], velocities: &mut [F4]) -> bool {
        let mut any = false;
        for (row, &change) in self.rows.iter_mut().zip(&self.changes) {
            let wanted = row.joint_row.impulse + change as f32;
            let allowed = clamp(wanted, row.joint_row.bounds[0], row.joint_row.bounds[1]);
            if allowed != wanted && !row.spent {
                row.apply(allowed - row.joint_row.impulse, &self.members[row.member as usize], batches, velocities);
                (row.spent, any) = (true, true);
            }
        }
        any
    }
}

#[cfg(test)]
mod tests;
