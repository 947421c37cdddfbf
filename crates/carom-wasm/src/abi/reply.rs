//! The buffer in which results with many parts go back to JavaScript.

use crate::abi::refusal::accepted;
use carom::{Result, Vec2, memory};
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

    /// Makes room for this many more values, if that leaves the claims on memory free.
    pub fn try_reserve(&mut self, count: usize) -> bool {
        memory::try_reserve(&mut self.0, count)
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve_exact(count);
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

/// A reply with a record of `length` values for each item, or null if there is an error or no room for them.
pub fn reply_with_all<T>(result: Result<Vec<T>>, length: usize, add: impl Fn(&mut List, T)) -> Reply {
    let result = result.and_then(|items| make_room(items.len().saturating_mul(length)).map(|()| items));
    reply_with(result, |list, items| items.into_iter().for_each(|item| add(list, item)))
}

#[inline(never)]
fn make_room(values: usize) -> Result<()> {
    let mut list = SHARED.take();
    list.0.clear();
    let room = memory::reserve_briefly(&mut list.0, values.saturating_add(1));
    SHARED.set(list);
    room
}
