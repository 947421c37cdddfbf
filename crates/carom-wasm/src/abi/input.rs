//! The buffer in which JavaScript passes definitions, options and filters.

use crate::abi::field::Field;
use crate::abi::memory;
use bytemuck::{Contiguous, Pod, Zeroable};
use carom::Vec2;
use std::cell::Cell;

/// One property and its value. All three are doubles, which hold any `f32` or `u32` exactly.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    field: f64,
    x: f64,
    y: f64,
}

impl Entry {
    pub fn new(field: Field, x: f64, y: f64) -> Self {
        Self { field: f64::from(field as u32), x, y }
    }

    pub fn field(&self) -> Option<Field> {
        Field::from_integer(self.field as u32)
    }

    pub fn number(&self) -> f32 {
        self.x as f32
    }

    /// NaN stands for no value. JavaScript refuses a NaN of the user's own before it gets here.
    pub fn optional(&self) -> Option<f32> {
        (!self.x.is_nan()).then(|| self.number())
    }

    pub fn double(&self) -> f64 {
        self.x
    }

    pub fn integer(&self) -> u32 {
        self.x as u32
    }

    pub fn index(&self) -> i32 {
        self.x as i32
    }

    pub fn flag(&self) -> bool {
        self.x != 0.0
    }

    pub fn vector(&self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }
}

/// The first entry of `field`, if there is one.
#[inline(never)]
pub fn find(entries: &[Entry], field: Field) -> Option<&Entry> {
    entries.iter().find(|entry| entry.field() == Some(field))
}

pub fn number(entries: &[Entry], field: Field) -> Option<f32> {
    find(entries, field).map(Entry::number)
}

pub fn vector(entries: &[Entry], field: Field) -> Option<Vec2> {
    find(entries, field).map(Entry::vector)
}

pub fn flag(entries: &[Entry], field: Field) -> Option<bool> {
    find(entries, field).map(Entry::flag)
}

thread_local! {
    // A `Cell` rather than a `RefCell`, so that a trap could never leave the buffer locked for every other world.
    static INPUT: Cell<Vec<Entry>> = const { Cell::new(Vec::new()) };
}

/// The address of room for `entries` entries, or null if memory has run out.
pub fn reserve(entries: usize) -> *mut Entry {
    if memory::ensure_briefly(entries.saturating_mul(memory::PER_ENTRY)).is_err() {
        return std::ptr::null_mut();
    }
    let mut input = INPUT.take();
    if input.len() < entries {
        input.reserve_exact(entries - input.len());
        input.resize(entries, Entry::default());
    }
    let address = input.as_mut_ptr();
    INPUT.set(input);
    address
}

/// Lends the first `entries` entries that JavaScript wrote.
pub fn read<T>(entries: usize, reader: impl FnOnce(&[Entry]) -> T) -> T {
    let input = INPUT.take();
    let result = reader(input.get(..entries).unwrap_or_default());
    INPUT.set(input);
    result
}
