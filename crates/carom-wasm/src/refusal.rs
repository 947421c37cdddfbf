//! Keeps the engine's last error for JavaScript to put into words.

use crate::reply::{Reply, reply};
use carom::{Error, Result};
use std::cell::Cell;

/// Why a call was refused.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum RefusalKind {
    InvalidArgument,
    Unsupported,
    Limit,
    Removed,
}

thread_local! {
    static LAST: Cell<Error> = const { Cell::new(Error::Removed) };
}

/// The value of `result`, or `None` with its error on record.
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    result.map_err(|error| LAST.set(error)).ok()
}

/// Replies with the kind of the last refusal, then the address and length of its field's name and of its explanation.
#[unsafe(no_mangle)]
pub extern "C" fn last_refusal() -> Reply {
    let (kind, field, text) = match LAST.get() {
        Error::InvalidArgument { field, expected } => (RefusalKind::InvalidArgument, field, expected),
        Error::Unsupported { field, reason } => (RefusalKind::Unsupported, field, reason),
        Error::Limit { field, limit } => (RefusalKind::Limit, field, limit),
        _ => (RefusalKind::Removed, "", ""),
    };
    reply(|list| {
        list.add(&[f64::from(kind as u32)]);
        for string in [field, text] {
            list.add(&[string.as_ptr() as usize as f64, string.len() as f64]);
        }
    })
}
