//! The lists of contacts and joints that the stages of one step work through.

use super::store::{Contact, Traits};
use crate::store::BitSet;

/// A contact that the solver takes, with what it needs to batch it.
#[derive(Clone, Copy)]
pub(crate) struct Active {
    pub id: u32,
    pub bodies: [u32; 2],
    pub is_double: bool,
    pub is_mutual: bool,
}

impl Active {
    #[inline(always)]
    pub fn new(id: u32, contact: &Contact) -> Self {
        Self {
            id,
            bodies: contact.bodies,
            is_double: contact.point_count == 2,
            is_mutual: contact.traits.intersects(Traits::MUTUAL),
        }
    }
}

/// What the narrow phase hands to the rest of the step.
#[derive(Clone, Default)]
pub(crate) struct Worklist {
    /// For the solver.
    pub active: Vec<Active>,
    /// Firm or bouncy, so to be swept.
    pub watched: Vec<u32>,
    /// Those of them in which a kinematic or driven body may turn under the other.
    pub carried: Vec<u32>,
    pub sensors: Vec<u32>,
    /// The joints that act, each with its bodies, so that later passes need not fetch the joint.
    pub joints: Vec<(u32, [u32; 2])>,
    /// A body of each linkage.
    pub linkages: Vec<u32>,
    /// The pairs of bodies that are in one island by something that the core does not solve.
    pub filtered: Vec<[u32; 2]>,
    /// The bodies that are deep in ground. It has no words while there are none.
    pub sunk: BitSet,
    /// Those of them that have a way out.
    pub exiting: BitSet,
    /// Working space for the search for that.
    pub(super) found: Vec<u32>,
    /// The contacts that the narrow phase has seen.
    pub(super) done: BitSet,
}
