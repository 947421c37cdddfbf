//! What a world claims of memory, and whether it can afford more contacts.

use super::store::Contacts;

// In bytes. The first figure covers every list that grows unchecked with that count, at its largest and with its spare
// capacity, and the second the longest of those. A new list of that kind must fit in these.

/// The solver's and the sweep's rows, islands, render poses and free lists.
const PER_BODY: [usize; 2] = [400, 160];
/// A place in a tree, and in the lists of a search.
const PER_COLLIDER: [usize; 2] = [112, 72];
/// A batch to itself or rows in the direct solver, and the event of its breaking.
const PER_JOINT: [usize; 2] = [1792, 1408];
/// A place in the lists of work, and in that of sensor sweeps.
const PER_CONTACT: [usize; 2] = [67, 24];
/// What the lists take at their shortest: in any world, and more in one that has contacts or joints.
const LEAST: [usize; 2] = [4 << 10, 24 << 10];

/// A contact's share of a batch. It is not claimed, but no contact is made without it.
const BATCH_SHARE: usize = 128;

/// The counts that a world's claim follows.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub bodies: usize,
    pub colliders: usize,
    pub joints: usize,
}

impl Contacts {
    /// The bytes that steps, and edits that cannot be refused, may take unchecked.
    pub fn working_space(&self, counts: Counts) -> usize {
        let least = |count: usize| if count > 0 { LEAST[1] } else { 0 };
        LEAST[0] + least(counts.joints) + least(self.capacity()) + self.shares(counts, 0).iter().sum::<usize>()
    }

    fn shares(&self, counts: Counts, figure: usize) -> [usize; 4] {
        [
            PER_BODY[figure] * counts.bodies,
            PER_COLLIDER[figure] * counts.colliders,
            PER_JOINT[figure] * counts.joints,
            PER_CONTACT[figure] * self.capacity(),
        ]
    }

    /// Call when the world has grown.
    pub fn renew_claim(&mut self, counts: Counts) {
        let (bytes, longest) = (self.working_space(counts), self.shares(counts, 1).into_iter().fold(0, usize::max));
        self.claim.raise(bytes, longest);
    }

    /// Makes room for this many more contacts, if memory allows.
    #[cold]
    pub fn try_grow(&mut self, count: usize, counts: Counts) -> bool {
        let first = if self.capacity() == 0 { LEAST[1] / count.max(16) } else { 0 };
        let has_grown = self.try_reserve(count, PER_CONTACT[0] + BATCH_SHARE + first);
        self.renew_claim(counts);
        has_grown
    }
}
