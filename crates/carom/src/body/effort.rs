//! What a body asks of the solver beyond plain iteration. `solver::strain` makes the demands, and `solver::plan` meets
//! them for the body's island.

use super::store::Bodies;

#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    /// How often the sub-steps are doubled if its island is too large for the direct solver.
    pub level: u8,
    /// For how many more steps it asks.
    pub steps: u8,
}

impl Bodies {
    /// A demand for a lower level waits until the present one has run out.
    pub fn demand(&mut self, body: u32, wanted: Effort) {
        let effort = &mut self.efforts[body as usize];
        if wanted.level >= effort.level || effort.steps <= 1 {
            *effort = Effort { level: wanted.level, steps: effort.steps.max(wanted.steps) };
            self.demanding.grow_and_insert(body);
        }
    }

    pub fn forget_demand(&mut self, body: u32) {
        self.efforts[body as usize] = Effort::default();
        self.demanding.remove(body);
    }
}
