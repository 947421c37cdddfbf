//! The lists of contacts and joints that the stages of one step work through.

use super::store::{Contact, Contacts, Traits};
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

/// The same for a joint.
#[derive(Clone, Copy)]
pub(crate) struct ActiveJoint {
    pub id: u32,
    pub bodies: [u32; 2],
    /// The index of its `Form`.
    pub form: u8,
    pub is_lone_pin: bool,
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
    /// The bodies that are near a field. It has no words while there are none.
    pub immersed: BitSet,
    pub joints: Vec<ActiveJoint>,
    /// The gears and pulleys, which are not among those.
    pub couplings: Vec<u32>,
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
    /// Those of them whose boxes have parted, so that they end.
    pub parted: BitSet,
    /// Those whose sleeping bodies must wake. It has no words while there are none.
    pub waking: BitSet,
}

impl Worklist {
    /// Empties what the narrow phase fills.
    pub fn begin(&mut self, contacts: &Contacts) {
        self.active.clear();
        self.watched.clear();
        self.carried.clear();
        self.sensors.clear();
        self.immersed.words.clear();
        for set in [&mut self.done, &mut self.parted] {
            set.words.clear();
            set.words.resize(contacts.awake.words.len(), 0);
        }
    }
}
