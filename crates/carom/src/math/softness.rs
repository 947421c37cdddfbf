//! A constraint as a damped spring, in the form that an impulse solver wants.

/// For a frequency `f`, damping ratio `ζ` and sub-step `h`, let `ω = 2πf` and `a = 2ζ + hω`. A row with the speed `v`,
/// the error `C` and the effective mass `M` then gets the impulse `λ' = (1 - s)·(λ - M·v) - M·β·C`, where
/// `s = 1 / (1 + hωa)` is the impulse scale and `β = (1 - s)·ω / a` the bias rate (Catto, *Soft Constraints*, 2011).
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
