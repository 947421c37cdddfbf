//! Holds the direct solver to Gaussian elimination on the whole matrix, and to the conditions of a contact.

use super::cholesky::Cholesky;
use super::{Equation, System};
use crate::math::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A row on two nodes, each given as a number that is taken modulo their count, with its Jacobians and its weight.
type RandomRow = ([u32; 2], [[f64; 3]; 2], f64);

fn rows() -> impl Strategy<Value = Vec<RandomRow>> {
    let jacobians = prop::array::uniform2(prop::array::uniform3(-1.0..1.0));
    prop::collection::vec((prop::array::uniform2(0..1000_u32), jacobians, 0.1..100.0), 1..30)
}

/// Two different nodes below `count`, the earlier one first.
fn nodes([a, b]: [u32; 2], count: u32) -> [u32; 2] {
    let later = 1 + b % (count - 1);
    [a % later, later]
}

fn eliminate(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let (known, value) = (matrix[pivot].clone(), values[pivot]);
        for row in (0..values.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / known[pivot];
            matrix[row].iter_mut().zip(&known).for_each(|(entry, above)| *entry -= factor * above);
            values[row] -= factor * value;
        }
    }
    values.iter().enumerate().map(|(index, value)| value / matrix[index][index]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_factorisation_solves_what_elimination_does(count in 2..12_u32, rows in rows()) {
        let (mut sparse, size) = (Cholesky::default(), 3 * count as usize);
        prop_assert!(sparse.reset(count as usize) && rows.iter().all(|row| sparse.couple(nodes(row.0, count))) && sparse.analyse());
        sparse.set_diagonal(core::iter::repeat(DVec3::ONE));
        let mut dense: Vec<Vec<f64>> = (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect();
        for &(pair, jacobians, weight) in &rows {
            let (pair, mut whole) = (nodes(pair, count), vec![0.0; size]);
            sparse.add_row(pair, sparse.entry(pair), jacobians.map(DVec3::from), weight);
            for (node, jacobian) in pair.into_iter().zip(jacobians).filter(|&(node, _)| node > 0) {
                whole[3 * node as usize..][..3].copy_from_slice(&jacobian);
            }
            for (row, left) in dense.iter_mut().zip(&whole) {
                row.iter_mut().zip(&whole).for_each(|(entry, right)| *entry += weight * left * right);
            }
        }
        let wanted: Vec<f64> = (0..size).map(|index| f64::from(index > 2) * (index as f64 - 10.0)).collect();
        let mut values: Vec<DVec3> = wanted.chunks(3).map(DVec3::from_slice).collect();
        sparse.factor(|_| DVec3::ONE);
        sparse.substitute(&mut values);
        for (found, expected) in values.iter().flat_map(|value| value.to_array()).zip(eliminate(dense, wanted)) {
            prop_assert!((found - expected).abs() < 1e-8, "{found} is not {expected}");
        }
    }

    /// A row of bodies against a wall, at mass ratios up to 1,000. All that the first one drives in must stop.
    #[test]
    fn a_row_against_a_wall_stops_a_ram(masses in prop::collection::vec(0.0..3.0_f32, 1..10), speed in 1.0..100.0) {
        let masses: Vec<f32> = masses.into_iter().map(|power| libm::expf(power * core::f32::consts::LN_10)).collect();
        let (mut system, count, total) = (System::default(), masses.len() as u32, masses.iter().sum::<f32>());
        let mut pairs = (0..count).map(|node| [node, node + 1]);
        prop_assert!(system.reset(&mut masses.iter().map(|mass| [1.0 / mass; 2]), &mut pairs, masses.len()));
        let velocity = |node: u32| DVec3::NEG_X * if node == count { speed } else { 0.0 };
        for node in 0..count {
            let contact = Equation::new([DVec3::NEG_X, DVec3::X], 1e6 * f64::from(total), 1e-4);
            system.push([node, node + 1], &[node, node + 1].map(velocity), &Equation { bounds: [0.0, f64::MAX], ..contact });
        }
        system.budget = isize::MAX;
        system.solve();
        let momentum = f64::from(masses[masses.len() - 1]) * speed;
        let gained = |node: u32| f64::from(masses[node as usize - 1]) * system.change(node).x;
        for (row, node) in system.rows.iter().zip(1..) {
            // Each row may keep a hundredth of the blow's speed, and its impulse is what all beyond it gain.
            let left = (velocity(node) + system.change(node)).length();
            prop_assert!(left < 0.0101 * speed * f64::from(node), "body {node} goes on at {left}");
            let balance = row.equation.impulse - (node..=count).map(gained).sum::<f64>();
            prop_assert!(balance.abs() < 1e-3 * momentum, "row {node} is off by {balance}");
        }
    }
}
