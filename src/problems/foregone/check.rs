//! Judges an output as the contest's checker does.
//!
//! It allows any letter case in `Case`, extra blanks and blank lines, and in A and B a `+` sign and
//! leading zeros.

use crate::problems::wording::{counted, shortened};

/// Checks the output for these numbers, and says what is wrong with its first faulty line.
pub fn cases(numbers: &[&[u8]], output: &str) -> Result<(), String> {
    let words_of = |line| {
        let words = str::split(line, [' ', '\t']).filter(|word| !word.is_empty());
        words.map(str::as_bytes).collect::<Vec<_>>()
    };
    let mut lines = output
        .split(['\n', '\r'])
        .map(words_of)
        .filter(|words| !words.is_empty());
    let expected = counted(numbers.len(), "case");
    for (done, n) in numbers.iter().enumerate() {
        let words = lines.next();
        let words = words.ok_or_else(|| format!("the output ends after {done} of {expected}"))?;
        line(done + 1, n, &words).map_err(|fault| format!("case {}: {fault}", done + 1))?;
    }
    match lines.next() {
        Some(_) => Err(format!("the output goes on after {expected}")),
        None => Ok(()),
    }
}

fn line(case: usize, n: &[u8], words: &[&[u8]]) -> Result<(), String> {
    let is_label = |word: &[u8]| word == format!("#{case}:").as_bytes();
    let values = match words {
        [word, label, values @ ..] if word.eq_ignore_ascii_case(b"case") && is_label(label) => {
            values
        }
        _ => return Err(format!("the line must start with \"Case #{case}: \"")),
    };
    let &[a, b] = values else {
        return Err(format!(
            "expected A and B on the line, found {}",
            counted(values.len(), "value")
        ));
    };
    let (a, b) = (part("A", a)?, part("B", b)?);
    let sum = add(a, b);
    if sum != n {
        return Err(format!("A + B is {}, not {}", shown(&sum), shown(n)));
    }
    Ok(())
}

fn part<'a>(name: &str, word: &'a [u8]) -> Result<&'a [u8], String> {
    match positive(word) {
        None => Err(format!(
            "{name} = {} is not a positive whole number",
            shown(word)
        )),
        Some(digits) if digits.contains(&b'4') => Err(format!("{name} = {} has a 4", shown(word))),
        Some(digits) => Ok(digits),
    }
}

/// The digits of a positive number, without its sign and leading zeros.
fn positive(word: &[u8]) -> Option<&[u8]> {
    let digits = word.strip_prefix(b"+").unwrap_or(word);
    let first = digits.iter().position(|&digit| digit != b'0')?;
    digits
        .iter()
        .all(u8::is_ascii_digit)
        .then(|| &digits[first..])
}

/// Column addition. Parsing into big integers would take quadratic time on a runaway output.
fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    let (mut a, mut b) = (a.iter().rev(), b.iter().rev());
    let (mut sum, mut carry) = (Vec::new(), 0);
    while a.len() > 0 || b.len() > 0 || carry > 0 {
        carry += a
            .next()
            .into_iter()
            .chain(b.next())
            .map(|digit| digit - b'0')
            .sum::<u8>();
        sum.push(b'0' + carry % 10);
        carry /= 10;
    }
    sum.reverse();
    sum
}

fn shown(word: &[u8]) -> String {
    shortened(word, 32)
}
