//! Running many small test cases at once, where the format has a count of them.

use std::time::Duration;

use super::inputs::{Candidate, Maker};
use super::plan::Draw;
use crate::judge::Result;
use crate::spec::{Caps, Input};
use crate::stress::Origin;
use crate::stress::examiner::Examiner;
use crate::stress::extent::{NOTHING, join};

/// Enough to tell test cases from rows, and few enough for any brute force.
const TRIAL_CASES: usize = 3;

impl Maker<'_> {
    /// Whether the counted rows are independent test cases.
    ///
    /// `t` test cases and `n` rows of one case look alike in a spec. They are test cases if the
    /// answer to several, in either order, is their answers one after another.
    pub fn has_test_cases(
        &self,
        examiner: &mut Examiner,
        patience: Option<Duration>,
    ) -> Result<bool> {
        let draws = (0..12).filter_map(|number| {
            self.draw(Draw {
                caps: Caps {
                    length: 3,
                    value: 10,
                },
                number,
            })
        });
        let mut answered: Vec<(Input, String)> = Vec::new();
        let mut answer = |input: &Input| -> Result<Option<String>> {
            let text = self.spec.write(input).into_bytes();
            let answer = if examiner.is_valid(&text)? {
                examiner.ask(&text, patience)?.answer()
            } else {
                None
            };
            Ok(answer.map(|answer| String::from_utf8_lossy(&answer).into_owned()))
        };
        for single in draws
            .flat_map(|(input, _)| self.spec.unpack(&input))
            .take(TRIAL_CASES.min(self.spec.most_test_cases()))
        {
            let Some(answer) = answer(&single)? else {
                return Ok(false);
            };
            answered.push((single, answer));
        }
        for _ in 0..2 {
            answered.reverse();
            let (singles, answers): (Vec<_>, Vec<_>) = answered.iter().cloned().unzip();
            let together = self
                .spec
                .pack(&singles)
                .map(|packed| answer(&packed))
                .transpose()?
                .flatten();
            if !together.is_some_and(|together| is_concatenation(&together, &answers)) {
                return Ok(false);
            }
        }
        Ok(answered.len() > 1)
    }

    /// The test cases of these draws that `is_wanted` accepts, in as few inputs as the spec allows.
    pub fn packed(
        &self,
        draws: &[Draw],
        mut is_wanted: impl FnMut(&Candidate) -> bool,
    ) -> Vec<Candidate> {
        let (mut singles, mut extent) = (Vec::new(), NOTHING);
        for input in draws.iter().filter_map(|&draw| self.draw_steered(draw)) {
            for single in self.spec.unpack(&input) {
                let candidate = self.candidate(&single, Origin::Random);
                if is_wanted(&candidate) {
                    extent = join(extent, candidate.extent);
                    singles.push(single);
                }
            }
        }
        let mut packs = Vec::new();
        let mut waiting: Vec<&[Input]> =
            singles.chunks(self.spec.most_test_cases()).rev().collect();
        while let Some(group) = waiting.pop() {
            match self.spec.pack(group) {
                Some(packed) => {
                    let text = self.spec.write(&packed).into_bytes();
                    packs.push(Candidate {
                        text,
                        extent,
                        origin: Origin::Random,
                        cases: group.len(),
                    });
                }
                None if group.len() > 1 => waiting.extend(group.chunks(group.len().div_ceil(2))),
                None => {}
            }
        }
        packs
    }
}

/// Whether `whole` is the `parts` in order, allowing for a label such as `Case #1:` to count up.
fn is_concatenation(whole: &str, parts: &[String]) -> bool {
    let mut tokens = whole.split_ascii_whitespace();
    let follows = |(part, number): (&String, usize)| {
        let renumbered = |token: &str| token.replacen('1', &number.to_string(), 1);
        let mut own = part.split_ascii_whitespace().enumerate().peekable();
        own.peek().is_some()
            && own.all(|(at, token)| {
                tokens
                    .next()
                    .is_some_and(|it| it == token || at < 4 && it == renumbered(token))
            })
    };
    parts.iter().zip(1..).all(follows) && tokens.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn test_cases_are_told_from_rows_by_their_answers() {
        let parts = |answers: [&str; 2]| answers.map(str::to_owned);
        assert!(is_concatenation(
            "Case #1: 5\nCase #2: 1\n",
            &parts(["Case #1: 5\n", "Case #1: 1\n"])
        ));
        assert!(is_concatenation(
            "YES\n1 2\nNO\n",
            &parts(["YES\n1 2\n", "NO\n"])
        ));
        assert!(!is_concatenation("12\n", &parts(["5\n", "7\n"])));
        assert!(!is_concatenation("5\n7\n", &parts(["7\n", "5\n"])));
        assert!(!is_concatenation("", &parts(["", ""])));
    }
}
