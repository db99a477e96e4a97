//! Text in blocks of 64 bytes, for code that is compiled once for each instruction set.
//!
//! A function that takes a [`Simd`] token gets that instruction set only when it is inlined into a
//! `dispatch!`. Hence `#[inline(always)]` on each of them, and no closures around vector code.

use fearless_simd::{prelude::*, u8x64};

pub(super) const BLOCK: usize = 64;

/// The block that starts at `at`. Past the end of the text it holds zeros, which no format allows,
/// so every scan stops there by itself.
#[inline(always)]
pub(super) fn block_at<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x64<S> {
    prefetch(text.as_ptr().wrapping_add(at));
    match text.get(at..at + BLOCK) {
        Some(block) => u8x64::from_slice(simd, block),
        None => u8x64::from_slice(simd, &padded(&text[at..])),
    }
}

/// Asks for the memory a page further on. The processor does not look past a page's end by itself.
#[inline(always)]
pub(super) fn prefetch(place: *const u8) {
    let _address = place.wrapping_add(4096);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, and it is a hint that is harmless at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

#[cold]
fn padded(tail: &[u8]) -> [u8; BLOCK] {
    let mut block = [0; BLOCK];
    block[..tail.len()].copy_from_slice(tail);
    block
}

/// One bit for each byte of the block that equals `byte`.
#[inline(always)]
pub(super) fn places_of<S: Simd>(block: u8x64<S>, byte: u8) -> u64 {
    block.simd_eq(byte).to_bitmask()
}

/// The lowest `count` bits, for a count below 64.
#[inline(always)]
pub(super) fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// Every instruction set that this machine has.
#[cfg(test)]
pub(super) fn levels() -> Vec<fearless_simd::Level> {
    let best = fearless_simd::Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = {
        use fearless_simd::Level;
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
    };
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best]).collect()
}

/// Every length up to a few blocks, and the lengths around each of `boundaries`.
#[cfg(test)]
pub(super) fn lengths_around(boundaries: &[usize]) -> impl Iterator<Item = usize> {
    let near = boundaries.iter().flat_map(|&at| at - 2..=at + 2);
    (1..=3 * BLOCK + 2).chain(near)
}
