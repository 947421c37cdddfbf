//! A constraint as a damped spring, in the form that an impulse solver wants.

/// For a frequency `f`, damping ratio `ζ` and sub-step `h`, with `ω = 2πf`, `a = 2ζ + hω` and `b = hωa`, a solve
/// sets `λ' = (1 - give)·(λ - M·v) - M·rate·C`, where `give = 1 / (1 + b)` and `rate = (1 - give)·ω / a`.
#[derive(Clone, Copy)]
pub(crate) struct Softness {
    pub give: f32,
    pub rate: f32,
}

impl Softness {
    pub fn new(frequency: f32, damping_ratio: f32, h: f32) -> Self {
        let omega = core::f32::consts::TAU * frequency;
        let a = 2.0 * damping_ratio + h * omega;
        let give = 1.0 / (1.0 + h * omega * a);
        Self { give, rate: (1.0 - give) * omega / a }
    }
}
