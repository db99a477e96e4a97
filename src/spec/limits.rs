//! The stated limits, which keep any spec or input from exhausting time, memory or stack.

/// The longest input that is read or generated, in bytes.
pub const MAX_INPUT_BYTES: usize = 256 << 20;
/// The most values, and the most rows, in one input.
pub(super) const MAX_VALUES: usize = 50_000_000;
/// The most steps in checking one input, and how many more each of its values allows.
pub(super) const MAX_STEPS: usize = 30_000_000;
pub(super) const STEPS_PER_VALUE: usize = 64;
/// The longest spec, in bytes.
pub(super) const MAX_SPEC_BYTES: usize = 64 << 10;
/// How deep blocks, lists and brackets nest.
pub(super) const MAX_NESTING: usize = 32;
/// The most operators in one expression.
pub(super) const MAX_OPERATORS: usize = 200;
/// The most names, lists and blocks in a spec.
pub(super) const MAX_DECLARATIONS: usize = 1000;
/// The largest power of ten in a number.
pub(super) const MAX_EXPONENT: usize = 10_000;
