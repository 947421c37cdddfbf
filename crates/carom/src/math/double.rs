//! The minimum and maximum of doubles, with the same bits on every platform.

#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a < b { b } else { a }
}

#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}
