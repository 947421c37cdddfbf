//! What must hold in any scene, tried on seeded random ones. `curves` tries one body on one curve, and `scenes` tries
//! each law on whole scenes. A scene that breaks a law is shrunk, and printed in a form that `examples` takes. `soft` tries
//! the same scenes with soft bodies in them.
//!
//! `CAROM_SEEDS=0..100000 cargo test --release -p carom --test laws curves` runs longer.

#![allow(clippy::disallowed_methods, reason = "the test's own arithmetic need not agree across platforms")]

mod curve;
mod curves;
mod examples;
mod form;
mod generate;
mod law;
mod outline;
mod room;
mod run;
mod scene;
mod scenes;
mod shrink;
mod smoothness;
mod soft;
#[path = "../support/mod.rs"]
mod support;
mod terrain;
