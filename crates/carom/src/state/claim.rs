//! What a world claims of memory, and whether it can afford more contacts.

use super::State;

// In bytes. The first figure covers every list that grows unchecked with that count, at its largest and with its spare
// capacity, and the second the longest of those. A new list of that kind must fit in these.

/// The solver's and the sweep's rows, islands, render poses and free lists.
const PER_BODY: [usize; 2] = [352, 160];
/// A place in a tree, and in the lists of a search.
const PER_COLLIDER: [usize; 2] = [112, 72];
/// A batch to itself or rows in the direct solver, and the event of its breaking.
const PER_JOINT: [usize; 2] = [1792, 1408];
/// A place in the lists of work.
const PER_CONTACT: [usize; 2] = [62, 24];
/// What the lists take at their shortest: in any world, and more in one that has contacts or joints.
const LEAST: [usize; 2] = [4 << 10, 24 << 10];

/// A contact's share of a batch. It is not claimed, but no contact is made without it.
const BATCH_SHARE: usize = 128;

impl State {
    /// The bytes that steps, and edits that cannot be refused, may take unchecked.
    pub fn working_space(&self) -> usize {
        let least = |count: usize| if count > 0 { LEAST[1] } else { 0 };
        LEAST[0] + least(self.joints.len()) + least(self.contacts.capacity()) + self.shares(0).iter().sum::<usize>()
    }

    fn shares(&self, figure: usize) -> [usize; 4] {
        [
            PER_BODY[figure] * self.bodies.len(),
            PER_COLLIDER[figure] * self.colliders.len(),
            PER_JOINT[figure] * self.joints.len(),
            PER_CONTACT[figure] * self.contacts.capacity(),
        ]
    }

    /// Call when the world has grown.
    pub fn renew_claim(&mut self) {
        self.claim.raise(self.working_space(), self.shares(1).into_iter().fold(0, usize::max));
    }

    /// The most that adding something may take for the arrays that it makes grow, each of which is copied.
    pub fn room_to_grow(&self) -> usize {
        let (joints, characters) = (size_of_val(self.joints.all()), size_of_val(&self.characters[..]));
        (self.bodies.byte_size() + self.broad_phase.byte_size()) / 2
            + (self.colliders.byte_size() + joints) / 4 * 5
            + 2 * characters
    }

    /// Makes room for this many more contacts, if memory allows.
    #[inline]
    pub fn can_afford(&mut self, count: usize) -> bool {
        count <= self.contacts.vacancies() || self.grow_contacts(count)
    }

    #[cold]
    fn grow_contacts(&mut self, count: usize) -> bool {
        let first = if self.contacts.capacity() == 0 { LEAST[1] / count.max(16) } else { 0 };
        let has_grown = self.contacts.try_reserve(count, PER_CONTACT[0] + BATCH_SHARE + first);
        self.renew_claim();
        has_grown
    }
}
