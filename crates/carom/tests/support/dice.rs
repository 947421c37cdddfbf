//! Random numbers that a seed decides.

pub struct Dice {
    state: u64,
    /// The share of numbers that are many orders of magnitude from the usual.
    pub wildness: f32,
}

impl Dice {
    pub fn new(seed: u64, wildness: f32) -> Self {
        Self { state: seed, wildness }
    }

    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(&mut self, count: u32) -> u32 {
        (self.bits() % u64::from(count)) as u32
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 20) as f32 / (1 << 20) as f32)
    }

    /// As likely in one order of magnitude as in another.
    pub fn log_range(&mut self, low: f32, high: f32) -> f32 {
        low * libm::powf(high / low, self.range(0.0, 1.0))
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.range(0.0, 1.0) < share
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    pub fn maybe<T>(&mut self, share: f32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(share).then(|| make(self))
    }
}
