//! Signs that a brute force has overflowed, where its checked build cannot tell.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::Duration;

use regex::bytes::{Captures, Regex};

use super::failures::{largest_within, objects};
use crate::judge::sizes::integer;
use crate::judge::tuning::{
    LEAST_OVERFLOWING_FACTOR, LEAST_OVERFLOWING_FACTORIAL, MASK_TRIES, PROBE_TIME, PROBING_TIME,
    WIDEST_MASK,
};
use crate::judge::{
    Attempt, CaseRunner, Doubt, Mode, Objection, ProgramId, Result, Trial, as_text,
};
use crate::run::{Checks, Outcome};

static DIGITS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\.?[0-9]+").expect("the pattern is valid"));

/// A wrong answer by the word of a brute force whose checks, as far as they go, found nothing.
pub struct OverflowSigns<'s, 'a> {
    pub runner: &'s mut CaseRunner<'a>,
    pub trial: &'s Trial,
    pub attempt: &'s Attempt,
    pub checks: Checks,
    /// More than the brute force needs for it.
    pub time: Duration,
}

impl OverflowSigns<'_, '_> {
    /// A solution that certainly overflows is wrong whatever the signs.
    pub fn doubt(mut self) -> Result<Option<Doubt>> {
        let cuts = differing(self.attempt)
            .map(|(expected, own)| (cut_down_to(own, expected), cut_down_to(expected, own)));
        let doubt = match cuts.unwrap_or_default() {
            (Some(kind), _) => Some(Doubt::CutDown(kind)),
            (None, Some(_)) => return Ok(None),
            (None, None) => self
                .of_large_numbers()?
                .map_or_else(|| self.of_masks(), |it| Ok(Some(it)))?,
        };
        let Some(doubt) = doubt else { return Ok(None) };
        if overflow_of(
            self.runner,
            ProgramId::Solution,
            self.trial,
            self.attempt.outcome.cpu,
        )?
        .is_some()
        {
            return Ok(None);
        }
        _ = self
            .runner
            .judge
            .reference
            .first_overflow_doubt
            .set(doubt.clone());
        Ok(Some(doubt))
    }

    fn of_large_numbers(&mut self) -> Result<Option<Doubt>> {
        let judge = self.runner.judge;
        let input = &self.trial.input;
        let answer = self.attempt.reply.answer();
        if self.checks == Checks::None && (is_large(input) || answer.is_some_and(is_large)) {
            return Ok(Some(Doubt::UncheckedOverflow));
        }
        // An overflow that has shown once need not show each time.
        let earlier = judge.reference.first_overflow_doubt.get();
        if earlier.is_some() && !judge.problem.is_modest(input) {
            return Ok(earlier.cloned());
        }
        if let Some(other) = with_other_upper_bits(input)
            && self.runner.ask(&other, Mode::Quick, self.time)?.answer() == answer
        {
            return Ok(Some(Doubt::ReadsNarrowly));
        }
        let brute = judge.reference.program().0;
        if reaches(input, LEAST_OVERFLOWING_FACTORIAL)
            && let Some(word) = judge.executor.unwatched_arithmetic(brute)
        {
            return Ok(Some(Doubt::Unwatched(word)));
        }
        let conversion = is_large(input).then(|| judge.executor.unchecked_conversion(brute));
        Ok(conversion
            .flatten()
            .map(|place| Doubt::Conversion(place.to_owned())))
    }

    /// A loop over `1 << n` masks is right at n = 24, too slow at 30, and quick but wrong from 31
    /// on. C++ allows a shift into the sign, so a sanitizer sees it only a little later.
    fn of_masks(&mut self) -> Result<Option<Doubt>> {
        let (judge, measure) = (self.runner.judge, &self.runner.judge.problem.measure);
        let sizes = measure.of_text(&self.trial.input);
        if sizes.0.iter().any(|size| matches!(size, 31 | 32 | 63 | 64)) {
            return Ok(Some(Doubt::Mask));
        }
        if self.checks != Checks::None || sizes.0.iter().all(|&size| size <= WIDEST_MASK) {
            return Ok(None);
        }
        let caps = measure.each(|it| {
            if it.is_length {
                sizes[it].min(WIDEST_MASK)
            } else {
                WIDEST_MASK
            }
        });
        let inputs = largest_within(self.runner, &caps, 0..MASK_TRIES)?;
        let deadline = judge.clock.now() + PROBING_TIME;
        for input in inputs.iter().take_while(|_| judge.clock.now() < deadline) {
            if self
                .runner
                .ask(input, Mode::Quick, self.time)?
                .is_too_slow()
            {
                return Ok(Some(Doubt::Mask));
            }
        }
        Ok(inputs.is_empty().then_some(Doubt::Mask))
    }
}

/// The run of a program's checked build if that overflows, where its plain one takes about `taken`.
pub fn overflow_of(
    runner: &mut CaseRunner,
    program: ProgramId,
    trial: &Trial,
    taken: Duration,
) -> Result<Option<Outcome>> {
    let checked = runner.run_checked(program, trial, taken + PROBE_TIME)?;
    Ok(checked.filter(|it| objects(it) && is_overflow(it)))
}

/// Whether a number grew too large, which is a matter of size and no mistake.
pub fn is_overflow(finding: &Outcome) -> bool {
    let signs = [
        "integer overflow",
        "with overflow",
        "shift",
        "outside the range",
    ];
    let said = as_text(&finding.stderr);
    signs.iter().any(|sign| said.contains(sign))
}

/// Whether all that a checked build found is a float that is not exact.
pub fn is_rounding(finding: &Outcome) -> bool {
    as_text(&finding.stderr).trim_end().ends_with(" is exact")
}

/// The first integers that differ: the expected one, and the solution's.
fn differing(attempt: &Attempt) -> Option<(i128, i128)> {
    let Some(Objection::Differs(difference, _)) = &attempt.objection else {
        return None;
    };
    let number = |text: &[u8], token: &Option<Range<usize>>| integer(&text[token.clone()?]);
    number(attempt.reply.answer()?, &difference.expected)
        .zip(number(&attempt.outcome.stdout, &difference.actual))
}

/// The type in which `whole` becomes `cut`.
fn cut_down_to(whole: i128, cut: i128) -> Option<&'static str> {
    // Nothing adds up to one of these. It is a starting value that was never replaced.
    let is_sentinel = [i64::MIN.into(), i64::MAX.into(), u64::MAX.into()].contains(&whole);
    let saturated = whole.clamp(i32::MIN.into(), i32::MAX.into());
    // JavaScript prints the shortest digits that read back as its double.
    let is_rounded = whole as f64 == cut as f64 && whole as f64 as i128 != whole;
    let kinds = [
        (
            [(whole as i32).into(), (whole as u32).into(), saturated].contains(&cut),
            "32 bits",
        ),
        (
            [(whole as i64).into(), (whole as u64).into()].contains(&cut),
            "64 bits",
        ),
        (is_rounded, "a double"),
    ];
    // -1 as an unsigned number is larger, and so no cut.
    let is_loss = cut.unsigned_abs() <= whole.unsigned_abs() || is_rounded;
    let kind = kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1);
    kind.filter(|_| whole != cut && is_loss && !is_sentinel)
}

/// Whether a text has a number whose square does not fit in 32 bits.
pub fn is_large(text: &[u8]) -> bool {
    reaches(text, LEAST_OVERFLOWING_FACTOR)
}

fn reaches(text: &[u8], least: u128) -> bool {
    let whole = DIGITS
        .find_iter(text)
        .map(|it| it.as_bytes())
        .filter(|it| it[0] != b'.');
    let mut magnitudes = whole.map(|digits| integer(digits).map_or(u128::MAX, i128::unsigned_abs));
    magnitudes.any(|it| it >= least)
}

/// The input with 2^32 added to each number that 32 bits cannot hold, if it has any.
///
/// To a program that reads into an `int` this is the same input, whether it wraps or saturates.
fn with_other_upper_bits(input: &[u8]) -> Option<Vec<u8>> {
    let too_wide = i128::from(i32::MAX) + 1..=i128::from(i64::MAX >> 1);
    let changed = DIGITS.replace_all(input, |found: &Captures| match integer(&found[0]) {
        Some(number) if too_wide.contains(&number) => (number + (1 << 32)).to_string().into_bytes(),
        _ => found[0].to_vec(),
    });
    (*changed != *input).then(|| changed.into_owned())
}

#[test]
fn a_cut_is_told_from_a_mere_difference() {
    for (whole, cut, kind) in [
        (3_000_000_000, -1_294_967_296, Some("32 bits")),
        (1 << 31, -(1 << 31), Some("32 bits")),
        (1 << 40, i32::MAX.into(), Some("32 bits")),
        ((1 << 64) + (1 << 40), 1 << 40, Some("64 bits")),
        ((1 << 53) + 1, 1 << 53, Some("a double")),
        (1 << 53, (1 << 53) + 1, None),
        (i64::MAX.into(), -1, None),
        (-1, u32::MAX.into(), None),
        (3_000_000_000, 7, None),
    ] {
        assert_eq!(cut_down_to(whole, cut), kind, "{whole} and {cut}");
    }
}
