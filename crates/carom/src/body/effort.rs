//! What a body asks of the solver beyond plain iteration. `solver::strain` makes the demands, and `solver::plan` meets
//! them for the body's island.

use super::store::Bodies;

#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    /// Whether it wants the direct solver.
    pub is_direct: bool,
    /// How often the sub-steps should be doubled otherwise.
    pub level: u8,
    /// Whether it would do to solve just its joints directly.
    pub is_for_joints: bool,
    /// For how many more steps it asks.
    pub steps: u8,
}

impl Bodies {
    /// A lesser demand waits until the present one has run out.
    pub fn demand(&mut self, body: u32, wanted: Effort) {
        let effort = &mut self.efforts[body as usize];
        if (wanted.is_direct, wanted.level) >= (effort.is_direct, effort.level) {
            *effort = wanted;
            self.demanding.grow_and_insert(body);
        }
    }

    pub fn forget_demand(&mut self, body: u32) {
        self.efforts[body as usize] = Effort::default();
        self.demanding.remove(body);
    }
}
