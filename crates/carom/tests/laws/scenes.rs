//! Each law on the scenes of many seeds.

use crate::law::Law;
use crate::{generate, shrink, support};
use std::ops::Range;

const USUAL_SEEDS: Range<u64> = 0..84;
/// How many of the scenes that break a law are shrunk and printed.
const SHOWN: usize = 3;

fn check(law: Law) {
    let is_broken = |&seed: &u64| law.breach(&generate::scene(seed)).is_some();
    let broken: Vec<u64> = support::seeds(USUAL_SEEDS).into_iter().filter(is_broken).collect();
    broken.iter().take(SHOWN).for_each(|&seed| show(law, seed));
    assert!(broken.is_empty(), "{} scenes break {law:?}: {:?}", broken.len(), &broken[..broken.len().min(100)]);
}

fn show(law: Law, seed: u64) {
    let scene = shrink::shrink(generate::scene(seed), |scene| law.breach(scene).is_some());
    println!("seed {seed}, shrunk: {}\n{}\n", law.breach(&scene).unwrap_or_default(), scene.source());
}

#[test]
fn walls() {
    check(Law::Walls);
}

#[test]
fn rest() {
    check(Law::Rest);
}

#[test]
fn energy() {
    check(Law::Energy);
}

#[test]
fn momentum() {
    check(Law::Momentum);
}

#[test]
fn angular_momentum() {
    check(Law::AngularMomentum);
}

#[test]
fn islands() {
    check(Law::Islands);
}

#[test]
fn edits() {
    check(Law::Edits);
}
