//! Leaves out a formula's hidden MathML, which may be copied too. It has one symbol a line, and
//! stands before the formula with KaTeX and after it with MathJax.

/// The most symbols of a formula whose MathML is recognised.
const MOST_SYMBOLS: usize = 120;
/// The longest number or name that is one symbol, in bytes.
const LONGEST_SYMBOL: usize = 20;
/// The signs that both renderings have.
const SIGNS: &str = "≤≥≠<>=+−×⋅,()[]…⋯⋮:.∣|";

pub fn without_mathml_before(mut lines: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    while let Some(line) = lines.pop() {
        let symbols = lines.iter().rev().map(String::as_str);
        let doubled = doubled_lines(symbols, line.replace("\\frac", "").chars());
        lines.truncate(lines.len() - doubled);
        kept.push(line);
    }
    kept.reverse();
    kept
}

pub fn without_mathml_after(mut lines: &[&str]) -> Vec<String> {
    let mut kept = Vec::new();
    while let [line, rest @ ..] = lines {
        kept.push((*line).to_owned());
        lines = &rest[doubled_lines(rest.iter().copied(), line.chars().rev())..];
    }
    kept
}

/// How many of the lines have the same symbols as a start of `shown`. Their order may differ, as it
/// does in a fraction, so a sum over each side is compared.
fn doubled_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    shown: impl Iterator<Item = char>,
) -> usize {
    let is_seen = |it: &char| it.is_alphanumeric() || SIGNS.contains(*it);
    let weight = |it: char| u64::from(it).pow(2);
    let (mut shown, mut balance, mut doubled) = (shown.filter(is_seen), 0, 0);
    let is_symbol = |it: &&str| !it.trim_start().contains(' ') && it.len() <= LONGEST_SYMBOL;
    for (place, line) in lines.take(MOST_SYMBOLS).take_while(is_symbol).enumerate() {
        for symbol in line.chars().filter(is_seen) {
            let Some(other) = shown.next() else {
                return doubled;
            };
            balance = weight(symbol)
                .wrapping_sub(weight(other))
                .wrapping_add(balance);
        }
        if balance == 0 && !line.is_empty() {
            doubled = place + 1;
        }
    }
    doubled
}
