//! What must hold in any scene, tried on seeded random ones.
//!
//! `CAROM_SEEDS=0..100000 cargo test --release -p carom --test laws curves` runs longer.

#![allow(clippy::disallowed_methods, reason = "the test's own arithmetic need not agree across platforms")]

mod curve;
mod curves;
mod form;
mod outline;
#[path = "../support/mod.rs"]
mod support;
mod terrain;
