//! Finds the impulses of many rows at once, whatever the masses are.
//!
//! A row has the Jacobian `J`, a speed `s` that it should have, and a stiffness `ρ`. Its impulse is
//! `λ(v) = clamp(λ₀ - ρ·(J·v - s))`, and the velocities are those at which `M·(v - v*) = Σ Jᵀ·λ(v)`. That is the
//! minimum of a convex function, as in MuJoCo (Todorov, 2014) and Drake's SAP (Castro, Permenter and Han, 2022). Given
//! which rows are within their bounds, it is the linear system `(M + Σ ρ·Jᵀ·J)·Δv = Σ Jᵀ·λ(v*)`, which is as sparse as
//! the bodies' graph and does not mind redundant rows. Newton's method with a line search finds which those are.
//!
//! A rigid row without bounds is simply very stiff. One with bounds would then stop the search at every kink, so it is
//! only as stiff as its load calls for, and `λ₀` takes up that load round by round (the augmented Lagrangian method).
//! Friction's bounds follow the normal impulses in the same rounds.
//!
//! Every iterate differs from `v*` by impulses along the rows, so momentum is kept whether or not it converges.

use super::cholesky::Cholesky;
use crate::math::{DVec3, F4, NONE, Row as _, Vec2, double};
use crate::memory::{try_push, try_reserve};

/// The most rounds in a solve, and Newton's steps in a round.
const MAX_ROUNDS: u32 = 8;
const MAX_STEPS: u32 = 40;
/// A round leaves a bounded row with about one part in this many of its error.
const FIRMNESS: f64 = 100.0;
/// In tolerances: about the speed that gravity gives in a sub-step, and the least by which a load is weighed.
const LEAST_SEVERITY: f64 = 400.0;
/// A row's stiffness over its effective mass is no more than this, which leaves doubles four digits.
const MAX_CONDITION: f64 = 1e12;

/// What a row asks of two bodies.
#[derive(Clone, Copy)]
pub(crate) struct Equation {
    pub jacobians: [DVec3; 2],
    pub speed: f64,
    /// The impulse against a unit of error in speed, and the impulse at no error.
    pub stiffness: f64,
    pub preload: f64,
    pub bounds: [f64; 2],
    /// A guess at the impulse.
    pub impulse: f64,
    /// An error in speed that does not matter.
    pub tolerance: f64,
    /// For friction: the bounds are this share of the impulses of the rows that are `normals` places before it.
    pub friction: f64,
    pub normals: [u8; 2],
    /// For a rod: one over its length.
    pub bend: f32,
}

impl Equation {
    /// A row that holds a speed of zero with any impulse.
    pub fn new(jacobians: [DVec3; 2], stiffness: f64, tolerance: f64) -> Self {
        let bounds = [-f64::MAX, f64::MAX];
        Self {
            jacobians,
            speed: 0.0,
            stiffness,
            preload: 0.0,
            bounds,
            impulse: 0.0,
            tolerance,
            friction: 0.0,
            normals: [0; 2],
            bend: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Low,
    Holding,
    High,
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// Its Jacobians are in the order of `nodes`, and its impulse is the solution once there is one.
    pub equation: Equation,
    /// `J·v* - s`.
    pub error: f64,
    /// `J·Δv` at the present iterate, and at the end of Newton's step.
    change: f64,
    trial: f64,
    effective_mass: f64,
    /// The stiffness that a row with bounds may come to. It is zero for any other.
    ceiling: f64,
    /// The earlier one first.
    nodes: [u32; 2],
    entry: u32,
    activity: Activity,
}

#[derive(Clone, Copy)]
struct Node {
    masses: DVec3,
    inverse_masses: DVec3,
    /// Mass and inertia that it has been given for the present rows.
    restraint: DVec3,
    change: DVec3,
}

/// What a row without bounds has on a third or a fourth node.
#[derive(Clone, Copy)]
struct Term {
    row: usize,
    node: u32,
    jacobian: DVec3,
}

/// Node 0 stands for all bodies that cannot move.
#[derive(Clone, Default)]
pub(crate) struct System {
    pub rows: Vec<Row>,
    terms: Vec<Term>,
    nodes: Vec<Node>,
    matrix: Cholesky,
    is_factored: bool,
    /// Whether the last round left nothing for another.
    is_settled: bool,
    /// The right-hand side, and then the solution, of the linear system.
    values: Vec<DVec3>,
    /// The greatest error of a bounded row at the start, in tolerances. It is zero until the first solve.
    severity: f64,
    /// What Newton's steps may still spend, in rows and blocks that they pass over.
    pub budget: isize,
}

#[inline(always)]
pub(crate) fn widen(row: F4) -> DVec3 {
    let [x, y, angular, _] = row.to_array();
    DVec3::new(x.into(), y.into(), angular.into())
}

#[inline(always)]
pub(crate) fn narrow(row: DVec3) -> F4 {
    F4::row(Vec2::new(row.x as f32, row.y as f32), row.z as f32)
}

impl Node {
    #[inline(always)]
    fn weights(&self) -> DVec3 {
        self.masses + self.restraint
    }
}

impl Row {
    #[inline(always)]
    fn along(&self, value: impl Fn(usize) -> DVec3) -> f64 {
        let [first, second] = self.equation.jacobians;
        first.dot(value(self.nodes[0] as usize)) + second.dot(value(self.nodes[1] as usize))
    }

    /// Its impulse if it had no bounds, after this change in its speed.
    #[inline(always)]
    fn wanted(&self, change: f64) -> f64 {
        self.equation.preload - self.equation.stiffness * (self.error + change)
    }

    #[inline(always)]
    fn activity_at(&self, change: f64) -> Activity {
        let (wanted, [low, high]) = (self.wanted(change), self.equation.bounds);
        match wanted {
            _ if wanted <= low || low == high => Activity::Low,
            _ if wanted >= high => Activity::High,
            _ => Activity::Holding,
        }
    }

    /// The stiffness that suits its present impulse.
    #[inline(always)]
    fn suited(&self, impulse: f64, severity: f64) -> f64 {
        let load = impulse.abs() / (severity * self.equation.tolerance);
        double::min(FIRMNESS * (self.effective_mass + load), self.ceiling)
    }

    #[inline(always)]
    fn bound(&self) -> f64 {
        self.equation.bounds[usize::from(self.activity == Activity::High)]
    }
}

/// The most that the friction row at `index` may give.
#[inline(always)]
fn grip(rows: &[Row], index: usize) -> f64 {
    let Equation { friction, normals: [first, last], .. } = rows[index].equation;
    let normals = &rows[index - usize::from(first)..=index - usize::from(last)];
    friction * double::max(normals.iter().map(|row| row.equation.impulse).sum(), 0.0)
}

impl System {
    /// Takes the inverse mass and inertia of each node after the first, and the pairs of nodes that rows will join.
    /// Returns whether there is room for that and for this many rows.
    pub fn reset(
        &mut self,
        bodies: &mut dyn ExactSizeIterator<Item = [f32; 2]>,
        pairs: &mut dyn Iterator<Item = [u32; 2]>,
        rows: usize,
    ) -> bool {
        let count = 1 + bodies.len();
        self.clear_rows();
        self.nodes.clear();
        self.values.clear();
        let has_room = try_reserve(&mut self.nodes, count)
            && try_reserve(&mut self.values, count)
            && try_reserve(&mut self.rows, rows)
            && self.matrix.reset(count);
        if !has_room {
            return false;
        }
        for [mass, inertia] in core::iter::once([0.0; 2]).chain(bodies) {
            let inverse_masses = widen(F4::row(Vec2::splat(mass), inertia));
            // What cannot turn gets no torque, so any inertia will do.
            let masses = inverse_masses.map(|inverse| if inverse > 0.0 { 1.0 / inverse } else { 1.0 });
            self.nodes.push(Node { masses, inverse_masses, restraint: DVec3::ZERO, change: DVec3::ZERO });
            self.values.push(DVec3::ZERO);
        }
        for pair in pairs {
            if !self.matrix.couple(pair) {
                return false;
            }
        }
        self.matrix.analyse()
    }

    pub fn clear_rows(&mut self) {
        self.rows.clear();
        self.terms.clear();
        self.nodes.iter_mut().for_each(|node| node.restraint = DVec3::ZERO);
        (self.is_factored, self.severity) = (false, 0.0);
    }

    /// Adds a row on two nodes that have these velocities without it.
    #[inline(never)]
    pub fn push(&mut self, mut nodes: [u32; 2], velocities: &[DVec3; 2], equation: &Equation) {
        let (mut equation, mut inverse_effective_mass) = (*equation, 0.0);
        let error =
            equation.jacobians[0].dot(velocities[0]) + equation.jacobians[1].dot(velocities[1]) - equation.speed;
        for (jacobian, node) in equation.jacobians.iter_mut().zip(nodes) {
            let inverse_masses = self.nodes[node as usize].inverse_masses;
            jacobian.z = if inverse_masses.z > 0.0 { jacobian.z } else { 0.0 };
            inverse_effective_mass += jacobian.dot(*jacobian * inverse_masses);
        }
        if nodes[0] > nodes[1] {
            nodes.swap(0, 1);
            equation.jacobians.swap(0, 1);
        }
        let effective_mass = if inverse_effective_mass > 0.0 { 1.0 / inverse_effective_mass } else { 0.0 };
        equation.stiffness = double::min(equation.stiffness, MAX_CONDITION * effective_mass);
        let entry = self.matrix.entry(nodes);
        let is_bounded = equation.friction > 0.0 || equation.bounds[0] > -1e30 || equation.bounds[1] < 1e30;
        let ceiling = if is_bounded { double::max(0.01 * equation.stiffness, f64::MIN_POSITIVE) } else { 0.0 };
        let (change, trial, activity) = (0.0, 0.0, Activity::Holding);
        let mut row = Row { equation, error, change, trial, effective_mass, ceiling, nodes, entry, activity };
        if self.severity > 0.0 {
            row.change = row.along(|node| self.nodes[node].change);
        }
        self.rows.push(row);
        self.is_factored = false;
    }

    /// The same for a row on up to four nodes, in place of the equation's own Jacobians. One on more than two has no bounds.
    #[inline(never)]
    pub fn push_wide(&mut self, nodes: [u32; 4], velocities: &[DVec3; 4], jacobians: &[DVec3; 4], equation: &Equation) {
        let (mut row, mut pair, mut count) = (Equation { jacobians: [DVec3::ZERO; 2], ..*equation }, [0; 2], 0);
        for ((node, &velocity), &jacobian) in nodes.into_iter().zip(velocities).zip(jacobians) {
            row.speed -= jacobian.dot(velocity);
            let jacobian = jacobian * self.nodes[node as usize].inverse_masses.map(|inverse| f64::from(inverse > 0.0));
            if jacobian != DVec3::ZERO && count < 2 {
                (pair[count], row.jacobians[count], count) = (node, jacobian, count + 1);
            } else if jacobian != DVec3::ZERO {
                try_push(&mut self.terms, Term { row: self.rows.len(), node, jacobian });
            }
        }
        self.push(pair, &[DVec3::ZERO; 2], &row);
    }

    fn add_terms_to_matrix(&mut self) {
        for (index, &Term { row, node, jacobian }) in self.terms.iter().enumerate() {
            let Row { equation, nodes, .. } = &self.rows[row];
            self.matrix.add_row([0, node], NONE, [DVec3::ZERO, jacobian], equation.stiffness);
            let third =
                self.terms[..index].last().filter(|term| term.row == row).map(|term| (term.node, term.jacobian));
            for (other, theirs) in nodes.iter().copied().zip(equation.jacobians).chain(third) {
                self.matrix.add_between([other, node], [theirs, jacobian], equation.stiffness);
            }
        }
    }

    /// Makes a row that has no bounds stiffer.
    pub fn stiffen(&mut self, index: usize, stiffness: f64) {
        let row = &mut self.rows[index];
        (row.equation.stiffness, self.is_factored) =
            (double::min(stiffness, MAX_CONDITION * row.effective_mass), false);
    }

    /// Solves rows whose "speeds" are displacements. Turning a body shortens its reach along a line of force by the
    /// square of the angle, which the rows do not know. Moving a rod's end sideways does the like. So a body is made as hard
    /// to move so as the forces on it call for, or a taut chain would zigzag where it should draw its load in.
    pub fn solve_displacements(&mut self, is_rough: bool, arm: impl Fn(u32) -> f64) {
        for _ in 0..MAX_ROUNDS >> u8::from(is_rough) {
            // What is left is closed by the next call.
            if !self.solve_in(2 - u32::from(is_rough)) {
                return;
            }
            self.values.fill(DVec3::ZERO);
            for Row { equation, nodes, .. } in &self.rows {
                let force = equation.jacobians[1].truncate().length() * equation.impulse.abs();
                let sideways = force * f64::from(equation.bend);
                nodes.iter().for_each(|&node| self.values[node as usize] += DVec3::new(sideways, sideways, force));
            }
            let mut is_steady = true;
            for ((node, load), index) in self.nodes.iter_mut().zip(&self.values).zip(0..).skip(1) {
                let needed = load.with_z(load.z * arm(index));
                if needed.x > node.weights().x || (needed.z > node.weights().z && node.change.z.abs() > 0.01) {
                    (node.restraint, is_steady, self.is_factored) = (2.0 * needed, false, false);
                }
            }
            if is_steady {
                return;
            }
        }
    }

    /// What the last solve added to a node's velocity.
    #[inline(always)]
    pub fn change(&self, node: u32) -> DVec3 {
        self.nodes[node as usize].change
    }

    /// The kinetic energy of those changes alone.
    pub fn energy_of_changes(&self) -> f64 {
        0.5 * self.nodes.iter().map(|node| node.change.dot(node.change * node.masses)).sum::<f64>()
    }

    #[inline(always)]
    fn sum_impulses(&mut self, impulse: impl Fn(&Row) -> f64) {
        self.values.fill(DVec3::ZERO);
        for row in &self.rows {
            let impulse = impulse(row);
            if impulse != 0.0 {
                self.values[row.nodes[0] as usize] += row.equation.jacobians[0] * impulse;
                self.values[row.nodes[1] as usize] += row.equation.jacobians[1] * impulse;
            }
        }
        for term in &self.terms {
            self.values[term.node as usize] += term.jacobian * impulse(&self.rows[term.row]);
        }
    }

    /// After a change to some rows' errors or stiffness, it goes on from the last solution. Returns whether Newton's
    /// method got there. If not, the changes are no worse than none, and the impulses are those of the last round.
    pub fn solve(&mut self) -> bool {
        let is_solved = self.solve_in(MAX_ROUNDS);
        // The rounds may not have taken back a vast guess, which then does work. From none, the impulses only grow.
        let work = |row: &Row| double::max(row.equation.impulse * (row.error + row.change), 0.0);
        let bounded = self.rows.iter().filter(|row| row.ceiling > 0.0);
        if self.is_settled || bounded.map(work).sum::<f64>() <= 0.5 * self.energy_of_changes() {
            return is_solved;
        }
        self.rows.iter_mut().for_each(|row| (row.equation.impulse, row.change) = (0.0, 0.0));
        (self.severity, self.is_factored) = (0.0, false);
        self.solve_in(MAX_ROUNDS)
    }

    #[inline(never)]
    fn solve_in(&mut self, rounds: u32) -> bool {
        if self.severity == 0.0 {
            self.start();
        }
        self.is_settled = false;
        for round in 0..rounds {
            // Short of the minimum a stiff row's impulse means nothing, and as a preload it would blow the bodies apart.
            if !self.minimise() {
                return false;
            }
            self.is_settled = self.take_up_loads(round);
            if self.is_settled {
                break;
            }
        }
        true
    }

    /// Gives the bounded rows their guesses to start from.
    fn start(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.change = DVec3::ZERO);
        let normals = self.rows.iter().filter(|row| row.ceiling > 0.0 && row.equation.bounds[1] == f64::MAX);
        let normals = normals.filter(|row| row.equation.friction == 0.0);
        self.severity =
            normals.fold(LEAST_SEVERITY, |most, row| double::max(most, -row.error / row.equation.tolerance));
        for index in 0..self.rows.len() {
            let mut load = self.rows[index].equation.impulse;
            if self.rows[index].equation.friction > 0.0 {
                load = grip(&self.rows, index);
                self.rows[index].equation.bounds = [-load, load];
            }
            let row = &mut self.rows[index];
            if row.ceiling > 0.0 {
                // A guess that was at a bound has been rounded since.
                let (guess, [low, high]) = (row.equation.impulse * 1.0001, row.equation.bounds);
                // A little is forgotten, or the impulses in a jam would grow without end.
                row.equation.preload = double::clamp(0.99 * guess, low, high);
                row.equation.stiffness = row.suited(load, self.severity);
                row.activity = match guess {
                    _ if guess == 0.0 && row.error.abs() > LEAST_SEVERITY * row.equation.tolerance => {
                        row.activity_at(0.0)
                    }
                    _ if guess <= low => Activity::Low,
                    _ if guess >= high => Activity::High,
                    _ => Activity::Holding,
                };
            }
        }
    }

    /// Newton's method, from the present iterate and with the present activities for the first step.
    #[inline(never)]
    fn minimise(&mut self) -> bool {
        for _ in 0..MAX_STEPS {
            if self.budget < 0 {
                break;
            }
            self.budget -= (self.rows.len() + if self.is_factored { 0 } else { self.matrix.work }) as isize;
            if !core::mem::replace(&mut self.is_factored, true) {
                self.matrix.set_diagonal(self.nodes.iter().map(Node::weights));
                for Row { equation, nodes, entry, .. } in
                    self.rows.iter().filter(|row| row.activity == Activity::Holding && row.equation.stiffness > 0.0)
                {
                    self.matrix.add_row(*nodes, *entry, equation.jacobians, equation.stiffness);
                }
                self.add_terms_to_matrix();
                self.matrix.factor(|node| self.nodes[node].masses);
            }
            self.sum_impulses(|row| if row.activity == Activity::Holding { row.wanted(0.0) } else { row.bound() });
            self.matrix.substitute(&mut self.values);

            // A row that is on the wrong side of its kink by next to nothing may stay there.
            let mut is_solved = true;
            for row in &mut self.rows {
                row.trial = row.along(|node| self.values[node]);
                if row.ceiling > 0.0 && row.activity_at(row.trial) != row.activity {
                    let (wanted, [low, high]) = (row.wanted(row.trial), row.equation.bounds);
                    let used = if row.activity == Activity::Holding { wanted } else { row.bound() };
                    let least = row.equation.tolerance
                        * if row.activity == Activity::Holding { row.effective_mass } else { row.equation.stiffness };
                    is_solved &= (double::clamp(wanted, low, high) - used).abs() <= least;
                }
            }
            for term in &self.terms {
                self.rows[term.row].trial += term.jacobian.dot(self.values[term.node as usize]);
            }
            let share = if is_solved { 1.0 } else { self.search_line() };
            for (node, &value) in self.nodes.iter_mut().zip(&self.values) {
                node.change = if share == 1.0 { value } else { node.change.lerp(value, share) };
            }
            for row in &mut self.rows {
                row.change = if share == 1.0 { row.trial } else { row.change + (row.trial - row.change) * share };
                if !is_solved && row.ceiling > 0.0 {
                    let before = row.activity;
                    row.activity = row.activity_at(row.change);
                    self.is_factored &= (before == Activity::Holding) == (row.activity == Activity::Holding);
                }
            }
            if is_solved {
                return true;
            }
        }
        false
    }

    /// How far along Newton's step the function is least. Its slope rises, and is straight between the kinks.
    #[inline(never)]
    fn search_line(&self) -> f64 {
        let (mut start, mut rise) = (0.0, 0.0);
        for (node, value) in self.nodes.iter().zip(&self.values) {
            let momentum = (*value - node.change) * node.weights();
            (start, rise) = (start + momentum.dot(node.change), rise + momentum.dot(*value - node.change));
        }
        let (mut share, [mut near, mut far]) = (1.0, [0.0, 1.0]);
        for _ in 0..MAX_STEPS {
            let (mut slope, mut curvature) = (start + rise * share, rise);
            for row in &self.rows {
                let (step, [low, high]) = (row.trial - row.change, row.equation.bounds);
                let wanted = row.wanted(row.change + step * share);
                slope -= step * double::clamp(wanted, low, high);
                curvature += if low < wanted && wanted < high { step * step * row.equation.stiffness } else { 0.0 };
            }
            (near, far) = if slope > 0.0 { (near, share) } else { (share, far) };
            let next = share - slope / curvature;
            if near == far || (next - share).abs() < 1e-6 * share {
                break;
            }
            share = if near < next && next < far { next } else { 0.5 * (near + far) };
        }
        share
    }

    /// Sets the impulses, and readies the next round. Returns whether there is no need of one.
    #[inline(never)]
    fn take_up_loads(&mut self, round: u32) -> bool {
        let (mut is_done, slack) = (true, 0.01 * self.severity);
        for index in 0..self.rows.len() {
            let row = &mut self.rows[index];
            let [low, high] = row.equation.bounds;
            let used = if row.activity == Activity::Holding { row.wanted(row.change) } else { row.bound() };
            let (impulse, mut load) = (double::clamp(used, low, high), used);
            row.equation.impulse = impulse;
            if row.ceiling == 0.0 {
                continue;
            }
            // What a motor slips is never made up.
            let is_motor = low < 0.0 && high > 0.0 && row.equation.friction == 0.0;
            let tolerance = if is_motor { 1.0 } else { slack } * row.equation.tolerance;
            is_done &= row.activity != Activity::Holding || (row.error + row.change).abs() <= tolerance;
            if row.equation.friction > 0.0 {
                load = grip(&self.rows, index);
                let row = &mut self.rows[index];
                let is_slipping = row.activity != Activity::Holding && (row.error + row.change).abs() > tolerance;
                let off = if is_slipping { (load - high).abs() } else { impulse.abs() - load };
                is_done &= off <= tolerance * row.effective_mass + 0.01 * load;
                // Friction that eases its own load could swing to and fro.
                let bound = if round >= MAX_ROUNDS / 2 && load > high { 0.5 * (load + high) } else { load };
                row.equation.bounds = [-bound, bound];
            }
            let row = &mut self.rows[index];
            row.equation.preload = impulse;
            let suited = row.suited(load, self.severity);
            if suited > 4.0 * row.equation.stiffness {
                row.equation.stiffness = suited;
                self.is_factored &= row.activity != Activity::Holding;
            }
        }
        is_done
    }
}
