//! Gears and pulleys in the direct solver, and in impacts.

use super::joint::Rigidity;
use super::system::{Equation, System};
use crate::joint::{Coupling, CouplingRow};
use crate::math::{DVec3, double};

/// The pairs of nodes that a row on these four joins.
pub(crate) fn pairs_among([a, b, c, d]: [u32; 4]) -> [[u32; 2]; 6] {
    [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]]
}

impl Coupling {
    fn equation(&self, rigidity: &Rigidity, speed: f64) -> Equation {
        let rigid = if self.is_angular { rigidity.angular() } else { rigidity.linear([DVec3::ZERO; 2]) };
        Equation { speed, bounds: if self.is_one_sided { [0.0, f64::MAX] } else { rigid.bounds }, ..rigid }
    }

    /// Adds its rows, for nodes that have these velocities and with these guesses. Slack may be taken up in
    /// `1 / inverse_time`.
    pub fn push_rows(
        &self,
        system: &mut System,
        rigidity: &Rigidity,
        (nodes, velocities): ([u32; 4], [DVec3; 4]),
        inverse_time: f64,
        impulses: [f64; 3],
    ) {
        for (row, impulse) in self.rows().iter().zip(impulses) {
            let equation = Equation { impulse, ..self.equation(rigidity, -self.slack(row) * inverse_time) };
            system.push_wide(nodes, &velocities, &row.jacobians, &equation);
        }
    }

    /// Adds rows whose "speed" is the displacement that takes back its errors, or `most` of that for a length. Returns how
    /// far that is.
    pub fn push_closing_rows(&self, system: &mut System, rigidity: &Rigidity, nodes: [u32; 4], most: f64) -> f64 {
        let (most, lever) = if self.is_angular { (0.5, rigidity.length) } else { (most, 1.0) };
        let mut total = 0.0;
        for row in self.rows() {
            let back = double::clamp(-self.error(row), -most, most);
            system.push_wide(
                nodes,
                &[DVec3::ZERO; 4],
                &row.jacobians,
                &self.equation(rigidity, back - self.slack(row)),
            );
            total += back.abs() * lever;
        }
        total
    }

    fn slack(&self, row: &CouplingRow) -> f64 {
        row.value - self.error(row)
    }

    /// What its rows, from this place in a system, have given the user's `a`.
    pub fn effect(&self, system: &System, first_row: usize) -> DVec3 {
        let rows = system.rows[first_row..].iter().take(self.rows().len());
        rows.zip(self.effects).map(|(row, effect)| effect * row.equation.impulse).sum()
    }
}
