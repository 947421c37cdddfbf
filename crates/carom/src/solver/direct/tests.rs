//! Holds the banded factorisation to Gaussian elimination on the whole matrix.

use super::{DirectSolver, JacobianRow, JointRow};
use crate::math::{F4, Row, Vec2};
use crate::solver::joint::RowKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A hinge to an earlier body: how many bodies back that is, and the two arms. Then the new body's inverse mass and
/// its velocity.
type Link = (usize, [f32; 4], f32, [f32; 3]);

/// The solver with two rows for each hinge of a tree that hangs from the fixed body 0, and the bodies' velocities.
fn tree(links: &[Link]) -> (DirectSolver, Vec<F4>) {
    let (mut solver, mut velocities, mut inverse_masses) = (DirectSolver::default(), vec![F4::ZERO], vec![0.0]);
    for (index, &(back, [ax, ay, bx, by], inverse_mass, [x, y, spin])) in links.iter().enumerate() {
        velocities.push(F4::row(Vec2::new(x, y), spin));
        inverse_masses.push(inverse_mass);
        let bodies = [index.saturating_sub(back) as u32, index as u32 + 1];
        for axis in [Vec2::X, Vec2::Y] {
            let along = |arm: Vec2| F4::row(axis, arm.perp_dot(axis));
            let jacobians = [-along(Vec2::new(ax, ay)), along(Vec2::new(bx, by))];
            let effects = [0, 1].map(|side| jacobians[side] * inverse_masses[bodies[side] as usize]);
            let (kind, bounds) = (RowKind::Held(0), [f32::MIN, f32::MAX]);
            let joint_row =
                JointRow { jacobians, kind, bounds, impulse: 0.0, speed: 0.0, correction: 0.0, closing: 0.0 };
            let is_coupled = |row: &JacobianRow| bodies.iter().any(|body| *body != 0 && row.bodies.contains(body));
            let first = solver.rows.iter().position(is_coupled).unwrap_or(solver.rows.len());
            let entries = solver.entries.len();
            solver.entries.resize(entries + solver.rows.len() - first, 0.0);
            let (first, entries, compliance, caution) = (first as u32, entries as u32, 0.0, 0.0);
            let (member, spent) = (0, false);
            let row = JacobianRow { joint_row, member, bodies, effects, first, entries, compliance, caution, spent };
            solver.rows.push(row);
        }
    }
    solver.inverse_diagonal.resize(solver.rows.len(), 0.0);
    solver.changes.resize(solver.rows.len(), 0.0);
    (solver, velocities)
}

/// The impulses that stop every row: `J·M⁻¹·Jᵀ·λ = -J·v`, with each matrix written out over all bodies.
fn dense_impulses(rows: &[JacobianRow], velocities: &[F4]) -> Vec<f64> {
    let flat = |rows: &[F4]| rows.iter().flat_map(|row| row.to_array().map(f64::from)).collect::<Vec<_>>();
    let spread = |bodies: [u32; 2], sides: [F4; 2]| {
        let mut all = vec![F4::ZERO; velocities.len()];
        (all[bodies[0] as usize], all[bodies[1] as usize]) = (sides[0], sides[1]);
        flat(&all)
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let equation = |row: &JacobianRow| {
        let jacobian = spread(row.bodies, row.joint_row.jacobians);
        let couplings = rows.iter().map(|other| dot(&jacobian, &spread(other.bodies, other.effects)));
        couplings.chain([-dot(&jacobian, &flat(velocities))]).collect::<Vec<_>>()
    };
    let mut system: Vec<_> = rows.iter().map(equation).collect();
    for column in 0..rows.len() {
        let pivot = system[column].clone();
        for (_, equation) in system.iter_mut().enumerate().filter(|&(index, _)| index != column) {
            let factor = equation[column] / pivot[column];
            equation.iter_mut().zip(&pivot).for_each(|(entry, above)| *entry -= factor * above);
        }
    }
    system.iter().enumerate().map(|(index, equation)| equation[rows.len()] / equation[index]).collect()
}

fn link() -> impl Strategy<Value = Link> {
    (0..3usize, prop::array::uniform4(-1.0..1.0f32), 0.1..10.0f32, prop::array::uniform3(-5.0..5.0f32))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_a_dense_solve(links in prop::collection::vec(link(), 1..16)) {
        let (mut solver, velocities) = tree(&links);
        solver.factor();
        solver.substitute(&velocities);
        // The solver reads half of the matrix, which is symmetric only to within the rounding of floats.
        for (change, expected) in solver.changes.iter().zip(dense_impulses(&solver.rows, &velocities)) {
            prop_assert!((change - expected).abs() < 1e-3 + 1e-4 * expected.abs(), "{change} for {expected}");
        }
    }
}
