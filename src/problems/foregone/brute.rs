//! The brute force: try A = 1, 2, 3, …

/// The answer with the smallest A, in up to `n` steps. `None` for `n` below 2.
///
/// ```
/// assert_eq!(upsolve::problems::foregone::brute::split(4444), Some((505, 3939)));
/// ```
pub fn split(n: u64) -> Option<(u64, u64)> {
    (1..n)
        .map(|a| (a, n - a))
        .find(|&(a, b)| !has_four(a) && !has_four(b))
}

fn has_four(number: u64) -> bool {
    number > 0 && (number % 10 == 4 || has_four(number / 10))
}
