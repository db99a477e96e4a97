//! Decimal digits, eight at a time in one word. Numbers of random length and sign would make a
//! loop over single digits mispredict a branch or two each.

use std::hint::select_unpredictable;

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const EIGHT_PLACES: u64 = POWERS[8];
const POWERS: [u64; 17] = {
    let (mut powers, mut exponent) = ([1; 17], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The four digits of each number below 10^4, the first in the lowest byte.
static FOURS: [u32; 10_000] = {
    let (mut fours, mut n) = ([0; 10_000], 0);
    while n < fours.len() {
        let digits = [
            (n / 1000) as u8,
            (n / 100 % 10) as u8,
            (n / 10 % 10) as u8,
            (n % 10) as u8,
        ];
        fours[n] = u32::from_le_bytes(digits);
        n += 1;
    }
    fours
};

/// The eight digits of a number below 10^8, the first in the lowest byte.
#[inline]
fn spread(number: u64) -> u64 {
    let four = |number: u64| u64::from(FOURS[number as usize]);
    four(number / 10_000) | four(number % 10_000) << 32
}

/// The reverse of [`spread`].
#[inline]
fn gather(digits: u64) -> u64 {
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff) * 10_000 + (fours >> 32)
}

/// Appends an integer.
#[inline(always)]
pub(super) fn write(value: i64, out: &mut Vec<u8>) {
    let magnitude = value.unsigned_abs();
    if magnitude >= EIGHT_PLACES * EIGHT_PLACES {
        return write_long(value, out);
    }
    // Taken from the bits, not the digits, so that the next number need not wait for those.
    let estimate = ((magnitude | 1).ilog2() as usize + 1) * 1233 / 4096;
    let len = estimate + usize::from(magnitude | 1 >= POWERS[estimate]);
    let text = if magnitude < EIGHT_PLACES {
        u128::from((spread(magnitude) | ZEROS) >> (8 * (8 - len)))
    } else {
        let [high, low] = [magnitude / EIGHT_PLACES, magnitude % EIGHT_PLACES]
            .map(|half| u128::from(spread(half) | ZEROS));
        (high | low << 64) >> (8 * (16 - len))
    };
    let (start, sign) = (out.len(), usize::from(value < 0));
    out.extend_from_slice(&[b'-'; 17]);
    out[start + sign..][..16].copy_from_slice(&text.to_le_bytes());
    out.truncate(start + sign + len);
}

#[inline(never)]
fn write_long(value: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

/// The value of the digits, at most eight, that start a word, and how many they are.
#[inline]
fn leading(word: [u8; 8]) -> (u64, usize) {
    let digits = u64::from_le_bytes(word) ^ ZEROS;
    // A byte above 9 has its top bit set, or gets it from the addition. A carry spoils only later bytes.
    let others = (digits | digits.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
    let len = others.trailing_zeros() / 8;
    (gather(digits.unbounded_shl(64 - 8 * len)), len as usize)
}

/// The integer that starts `bytes`, and its length. `None` if there is none, if it has a leading
/// zero or more than 18 digits, or if the input ends within 25 bytes.
#[inline]
pub(super) fn read(bytes: &[u8]) -> Option<(i64, usize)> {
    let window = bytes.first_chunk::<25>()?;
    let sign = usize::from(window[0] == b'-');
    let word = |start: usize| leading(*window[start..].first_chunk().expect("inside the window"));
    let (first, first_len) = word(sign);
    let (second, second_len) = select_unpredictable(first_len == 8, word(sign + 8), (0, 0));
    let (mut magnitude, mut len) = (first * POWERS[second_len] + second, first_len + second_len);
    if len == 16 {
        let (third, third_len @ 0..=2) = word(sign + 16) else {
            return None;
        };
        (magnitude, len) = (magnitude * POWERS[third_len] + third, len + third_len);
    }
    let is_canonical = len > 0 && (window[sign] != b'0' || sign + len == 1);
    is_canonical.then_some((magnitude as i64 * (1 - 2 * sign as i64), sign + len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_written_and_read_as_the_library_does() {
        let near_powers = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
        let scattered = (0..200_000i64).map(|n| n.wrapping_mul(0x5851_f42d_4c95_7f2d) >> (n % 64));
        for value in near_powers
            .chain(scattered)
            .chain(0..100_000)
            .flat_map(|value| [value, value.wrapping_neg()])
        {
            let mut text = Vec::new();
            write(value, &mut text);
            assert_eq!(text, value.to_string().as_bytes());
            let expected = (value.unsigned_abs() < 10u64.pow(18)).then_some((value, text.len()));
            text.extend([b" /:\n\xff"[value as usize % 5]].iter().chain(&[b'7'; 25]));
            assert_eq!(read(&text), expected);
        }
    }

    #[test]
    fn only_canonical_numbers_are_read() {
        for text in ["", "-", "-0", "01", "+1", "--1"] {
            assert_eq!(read(format!("{text:30}").as_bytes()), None, "{text}");
        }
    }
}
