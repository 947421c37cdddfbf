//! The buffer in which results with many parts go back to JavaScript.

use crate::refusal::accepted;
use carom::{Result, Vec2};
use std::cell::Cell;

/// The address of a list of doubles that starts with the count of the rest, or null for a refusal.
pub type Reply = *const f64;

/// A list of doubles on its way to JavaScript.
#[derive(Default)]
pub struct List(Vec<f64>);

impl List {
    /// Replaces the contents with what `fill` adds. The reply holds until the next call.
    pub fn write(&mut self, fill: impl FnOnce(&mut Self)) -> Reply {
        self.0.clear();
        self.0.push(0.0);
        fill(self);
        if let [count, rest @ ..] = self.0.as_mut_slice() {
            *count = rest.len() as f64;
        }
        self.0.as_ptr()
    }

    pub fn add(&mut self, values: &[f64]) {
        self.0.extend_from_slice(values);
    }

    pub fn add_vector(&mut self, vector: Vec2) {
        self.add(&[vector.x.into(), vector.y.into()]);
    }
}

thread_local! {
    static SHARED: Cell<List> = const { Cell::new(List(Vec::new())) };
}

/// A reply that holds until the next one, from any world.
pub fn reply(fill: impl FnOnce(&mut List)) -> Reply {
    let mut list = SHARED.take();
    let address = list.write(fill);
    SHARED.set(list);
    address
}

/// A reply with the value of `result`, or null with its error on record.
pub fn reply_with<T>(result: Result<T>, fill: impl FnOnce(&mut List, T)) -> Reply {
    accepted(result).map_or(std::ptr::null(), |value| reply(|list| fill(list, value)))
}
