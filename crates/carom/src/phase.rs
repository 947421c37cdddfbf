//! Marks the phases of a step for the benchmark's profile. In any other build a mark is nothing.

/// In the order of the profile's columns.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Pairs,
    Narrow,
    Prepare,
    Solve,
    Continuous,
    Finish,
}

impl Phase {
    /// The time from here to the next mark belongs to this phase.
    #[inline(always)]
    pub fn begin(self) {
        #[cfg(carom_profile)]
        #[allow(unsafe_code)]
        {
            // SAFETY: whoever sets `carom_profile` defines the function, which takes any number and touches no world.
            unsafe extern "C" {
                safe fn carom_begin_phase(phase: u32);
            }
            carom_begin_phase(self as u32);
        }
    }
}
