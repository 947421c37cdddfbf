//! The one sort. The standard library's would add 6 kB to the WebAssembly.

/// Sorts by its words in order.
pub(crate) type Key = [u32; 6];

/// Shell's sort. Keys that are nearly in order, as a step's mostly are, take one pass for each gap.
#[inline(never)]
pub(crate) fn sort(keys: &mut [Key]) {
    let mut gap = keys.len();
    while gap > 1 {
        gap = (gap * 5 / 13) | 1;
        for index in gap..keys.len() {
            let (key, mut hole) = (keys[index], index);
            while hole >= gap && key < keys[hole - gap] {
                keys[hole] = keys[hole - gap];
                hole -= gap;
            }
            keys[hole] = key;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sorts_as_the_standard_library_does() {
        for length in (0..40).chain([1000, 4097]) {
            let word = |index: u32, salt: u32| (index ^ salt).wrapping_mul(0x9e37_79b9) >> 29;
            let mut keys: Vec<_> =
                (0..length).map(|index| [1, 2, 3, 4, 5, 6].map(|salt| word(index * salt, length))).collect();
            let mut expected = keys.clone();
            expected.sort_unstable();
            super::sort(&mut keys);
            assert_eq!(keys, expected);
        }
    }
}
