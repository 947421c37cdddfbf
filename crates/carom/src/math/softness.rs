//! A constraint as a damped spring, in the form that an impulse solver wants.

/// For a frequency `f`, damping ratio `ζ` and sub-step `h`, with `ω = 2πf`, `a = 2ζ + hω` and `b = hωa`, a solve
/// sets `λ' = (1 - impulse_scale)·(λ - M·v) - M·bias_rate·C`, where `impulse_scale = 1 / (1 + b)` and
/// `bias_rate = (1 - impulse_scale)·ω / a`.
#[derive(Clone, Copy)]
pub(crate) struct Softness {
    pub impulse_scale: f32,
    pub bias_rate: f32,
}

impl Softness {
    pub fn new(frequency: f32, damping_ratio: f32, h: f32) -> Self {
        let omega = core::f32::consts::TAU * frequency;
        let a = 2.0 * damping_ratio + h * omega;
        let impulse_scale = 1.0 / (1.0 + h * omega * a);
        Self { impulse_scale, bias_rate: (1.0 - impulse_scale) * omega / a }
    }
}
