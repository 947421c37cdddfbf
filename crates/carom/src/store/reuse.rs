//! Copies that reuse the memory of what they replace, which is what makes a snapshot quick.

use core::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

/// Implements `Clone` with a `clone_from` that goes field by field. The derived one allocates anew.
macro_rules! clone_in_place {
    ($type:ident $(<$item:ident>)? { $($field:ident),* $(,)? }) => {
        impl $(<$item: Clone>)? Clone for $type $(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;

/// A value that seldom changes. Copying it over a copy of itself costs nothing.
#[derive(Default)]
pub(crate) struct Cold<T> {
    value: T,
    /// Equal revisions have equal values. It reaches no result.
    revision: u64,
}

impl<T> Deref for Cold<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Cold<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        &mut self.value
    }
}

impl<T: Clone> Clone for Cold<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), revision: self.revision }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.revision != source.revision {
            self.value.clone_from(&source.value);
            self.revision = source.revision;
        }
    }
}
