//! Finds the impulses of many rows at once, whatever the masses are.
//!
//! A row has the Jacobian `J`, a speed `s` that it should have, and a stiffness `ρ`. Its impulse is
//! `λ(v) = clamp(λ₀ - ρ·(J·v - s))`, and the velocities are those at which `M·(v - v*) = Σ Jᵀ·λ(v)`. That is the
//! minimum of a convex function, as in MuJoCo (Todorov, 2014) and Drake's SAP (Castro, Permenter and Han, 2022). Given
//! which rows are within their bounds, it is the linear system `(M + Σ ρ·Jᵀ·J)·Δv = Σ Jᵀ·λ(v*)`, which is as sparse as
//! the bodies' graph and does not mind redundant rows. A rigid row is a very stiff one.
//!
//! Every iterate differs from `v*` by impulses along the rows, so momentum is kept whether or not it converges.

use super::cholesky::Cholesky;
use crate::math::{DVec3, F4, Row as _, Vec2, double};
use crate::memory::try_reserve;

/// For this many iterations the next guess at which rows hold is taken whole, which is quick but can go in circles.
const GUESSES: u32 = 10;
/// After that each goes only as far as it lowers the function.
const MAX_ITERATIONS: u32 = 50;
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
    /// A guess at the impulse, which tells whether the row is at a bound.
    pub impulse: f64,
    /// An error in speed that does not matter.
    pub tolerance: f64,
    /// For friction: the bounds are this share of the impulses of the rows that are `normals` places before it.
    pub friction: f64,
    pub normals: [u8; 2],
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
    effective_mass: f64,
    /// The earlier one first.
    nodes: [u32; 2],
    entry: u32,
    activity: Activity,
}

#[derive(Clone, Copy)]
struct Node {
    masses: DVec3,
    inverse_masses: DVec3,
    change: DVec3,
}

/// Node 0 stands for all bodies that cannot move.
#[derive(Clone, Default)]
pub(crate) struct System {
    pub rows: Vec<Row>,
    nodes: Vec<Node>,
    matrix: Cholesky,
    is_factored: bool,
    /// The right-hand side, and then the solution, of the linear system.
    values: Vec<DVec3>,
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
            self.nodes.push(Node { masses, inverse_masses, change: DVec3::ZERO });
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
        self.is_factored = false;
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
        self.rows.push(Row { equation, error, effective_mass, nodes, entry, activity: Activity::Holding });

        let index = self.rows.len() - 1;
        if equation.friction > 0.0 {
            let grip = grip(&self.rows, index);
            self.rows[index].equation.bounds = [-grip, grip];
        }
        let row = &mut self.rows[index];
        // A guess that was at a bound has been rounded since.
        let (guess, [low, high]) = (equation.impulse * 1.0001, row.equation.bounds);
        if guess <= low || guess >= high {
            row.activity = if guess <= low { Activity::Low } else { Activity::High };
        }
        self.is_factored = false;
    }

    /// Makes a row that has no bounds stiffer.
    pub fn stiffen(&mut self, index: usize, stiffness: f64) {
        let row = &mut self.rows[index];
        (row.equation.stiffness, self.is_factored) =
            (double::min(stiffness, MAX_CONDITION * row.effective_mass), false);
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

    /// Takes the guesses for the solution.
    pub fn warm_start(&mut self) {
        self.sum_impulses(|row| row.equation.impulse);
        for (node, impulse) in self.nodes.iter_mut().zip(&self.values) {
            node.change = *impulse * node.inverse_masses;
        }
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
    }

    #[inline(never)]
    pub fn solve(&mut self) {
        for iteration in 0..MAX_ITERATIONS {
            if !core::mem::replace(&mut self.is_factored, true) {
                self.matrix.set_diagonal(self.nodes.iter().map(|node| node.masses));
                for Row { equation, nodes, entry, .. } in
                    self.rows.iter().filter(|row| row.activity == Activity::Holding && row.equation.stiffness > 0.0)
                {
                    self.matrix.add_row(*nodes, *entry, equation.jacobians, equation.stiffness);
                }
                self.matrix.factor(|node| self.nodes[node].masses);
            }
            self.sum_impulses(|row| if row.activity == Activity::Holding { row.wanted(0.0) } else { row.bound() });
            self.matrix.substitute(&mut self.values);
            let share = if iteration <= GUESSES { 1.0 } else { self.search_line() };
            for (node, &value) in self.nodes.iter_mut().zip(&self.values) {
                node.change = if share == 1.0 { value } else { node.change.lerp(value, share) };
            }
            let is_settled = if iteration < GUESSES { self.guess_again(iteration) } else { self.classify() };
            if is_settled && (share > 0.99 || share < 1e-6) {
                return;
            }
        }
    }

    /// Sets the impulses, frees the rows that passed a bound and takes in those that are violated. Returns whether
    /// nothing changed.
    fn guess_again(&mut self, iteration: u32) -> bool {
        let mut is_settled = true;
        for index in 0..self.rows.len() {
            let Row { activity, effective_mass, .. } = self.rows[index];
            let least = effective_mass * self.rows[index].equation.tolerance;
            if self.rows[index].equation.friction > 0.0 {
                let (before, mut grip) = (self.rows[index].equation.bounds[1], grip(&self.rows, index));
                if activity != Activity::Holding && (grip - before).abs() > least + 2e-3 * grip {
                    is_settled = false;
                    // Friction that eases its own load could swing to and fro.
                    grip += if iteration > GUESSES / 2 && grip > 0.0 { 0.5 * (before - grip) } else { 0.0 };
                }
                self.rows[index].equation.bounds = [-grip, grip];
            }
            let row = &mut self.rows[index];
            let (wanted, [low, high]) = (row.wanted(row.along(|node| self.nodes[node].change)), row.equation.bounds);
            if activity == Activity::Holding {
                if wanted < low - least || wanted > high + least {
                    row.activity = if wanted < low { Activity::Low } else { Activity::High };
                }
                row.equation.impulse = double::clamp(wanted, low, high);
            } else {
                let inward = if activity == Activity::Low { 1.0 } else { -1.0 };
                row.equation.impulse = row.bound();
                let excess = (wanted - row.bound()) / row.equation.stiffness;
                if low < high && excess * inward > row.equation.tolerance {
                    row.activity = Activity::Holding;
                    row.equation.impulse = double::clamp(row.bound() + excess * effective_mass, low, high);
                }
            }
            if row.activity != activity {
                (is_settled, self.is_factored) = (false, false);
            }
        }
        is_settled
    }

    /// Gives each row the impulse and the activity that it has at the present velocities, with friction's bounds held.
    /// Returns whether no activity changed.
    fn classify(&mut self) -> bool {
        for row in &mut self.rows {
            let (wanted, [low, high]) = (row.wanted(row.along(|node| self.nodes[node].change)), row.equation.bounds);
            let activity = match wanted {
                _ if wanted <= low || low == high => Activity::Low,
                _ if wanted >= high => Activity::High,
                _ => Activity::Holding,
            };
            row.equation.impulse = double::clamp(wanted, low, high);
            self.is_factored &= core::mem::replace(&mut row.activity, activity) == activity;
        }
        self.is_factored
    }

    /// How far toward `values` the function is least, or just past that. Its slope rises, so halving finds the place.
    fn search_line(&mut self) -> f64 {
        let (mut start, mut rise) = (0.0, 0.0);
        for (node, value) in self.nodes.iter().zip(&self.values) {
            let momentum = (*value - node.change) * node.masses;
            (start, rise) = (start + momentum.dot(node.change), rise + momentum.dot(*value - node.change));
        }
        // Until they are classified again, the rows' impulses are free to hold their speeds along the way.
        for row in &mut self.rows {
            row.equation.speed = row.along(|node| self.values[node] - self.nodes[node].change);
            row.equation.impulse = row.wanted(row.along(|node| self.nodes[node].change));
        }
        let is_falling = |share: f64| {
            let work = self.rows.iter().map(|Row { equation, .. }| {
                let Equation { speed, stiffness, impulse, bounds: [low, high], .. } = *equation;
                speed * double::clamp(impulse - stiffness * speed * share, low, high)
            });
            start + rise * share < work.sum()
        };
        let halve = |[near, far]: [f64; 2], _| {
            let middle = 0.5 * (near + far);
            if is_falling(middle) { [middle, far] } else { [near, middle] }
        };
        if is_falling(0.999_999) { 1.0 } else { (0..28).fold([0.0, 1.0], halve)[1] }
    }
}
