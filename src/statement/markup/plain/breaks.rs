//! Mends the lines that a browser breaks at formulas when it copies them.
//!
//! | Renderer | `for $a_i \le 10^5$ only` is copied as |
//! |---|---|
//! | KaTeX | `for ⏎a ⏎i⏎`, a zero-width space, `⏎ ≤10 ⏎5⏎  only` |
//! | MathJax 2 | `for ai≤105⏎ only` |
//!
//! A break so tells where a formula starts, or where it ends, and that mark is left in the line.
//! The hidden MathML may be copied too, one symbol a line, before the formula or after it.

use crate::statement::markup::MATH;

/// The line that KaTeX has after a subscript or a fraction.
const BELOW: &str = "\u{200b}";
/// The line that it has for the stroke of `≠`, in newer versions and in older ones.
const STROKES: [&str; 2] = ["\u{e020}", "\u{338}"];
/// Joins two lines with nothing between them, as it is later left out.
const NOTHING: char = '\u{feff}';
/// The most symbols of a formula whose MathML is recognised.
const MOST_SYMBOLS: usize = 120;
/// A typed line that is this long was wrapped, if its sentence goes on.
const SHORTEST_WRAPPED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renderer {
    Katex {
        has_mathml: bool,
    },
    MathJax {
        has_mathml: bool,
    },
    /// A page with `<sup>` and `<sub>`. Baekjoon's also has TeX, with a break before each formula.
    Html,
    Typed,
}

impl Renderer {
    pub fn of(lines: &[&str], is_page: bool) -> Self {
        let count = |is_sign: fn(&str, &str) -> bool| {
            lines.windows(2).filter(|it| is_sign(it[0], it[1])).count()
        };
        let starts = count(|line, next| line.ends_with(' ') && starts_with_symbol(next));
        let stacks = count(|line, next| line == BELOW && next.starts_with(' '));
        let ends = count(|line, next| may_end_formula(line) && follows_formula(next));
        let has_closing = lines.iter().any(|it| it.starts_with(')'));
        if stacks > 0 || starts >= 2 && starts * 2 > ends {
            let shown = with_scripts(lines);
            let has_mathml = shown.len() - without_mathml_before(shown).len() > starts / 2 + 1;
            Renderer::Katex { has_mathml }
        } else if has_closing || is_page && ends >= 2 {
            let has_mathml = lines.len() - without_mathml_after(lines).len() > ends / 2 + 1;
            Renderer::MathJax { has_mathml }
        } else if is_page {
            Renderer::Html
        } else {
            Renderer::Typed
        }
    }

    pub fn loses_scripts(self) -> bool {
        matches!(self, Renderer::MathJax { .. } | Renderer::Html)
    }

    pub fn shows_formulas(self) -> bool {
        matches!(self, Renderer::MathJax { .. } | Renderer::Katex { .. })
    }

    /// A line for each paragraph.
    pub fn mended(self, lines: &[&str]) -> Vec<String> {
        let owned = || lines.iter().map(|&it| it.to_owned()).collect();
        let lines = match self {
            Renderer::Katex { has_mathml: true } => without_mathml_before(with_scripts(lines)),
            Renderer::Katex { .. } => with_scripts(lines),
            Renderer::MathJax { has_mathml: true } => without_mathml_after(lines),
            _ => owned(),
        };
        let mut mended: Vec<String> = Vec::new();
        for line in lines {
            let joint = mended.last().and_then(|last| self.joint(last, &line));
            match (mended.last_mut(), joint) {
                (Some(last), Some(joint)) => last.extend([joint].into_iter().chain(line.chars())),
                _ => mended.push(line),
            }
        }
        mended
    }

    /// What stands between two lines, if they are one.
    fn joint(self, line: &str, next: &str) -> Option<char> {
        if line.is_empty() || next.is_empty() {
            return None;
        }
        let is_open = line.ends_with([' ', '(', '[', '"', '-']);
        match self {
            Renderer::Katex { .. } => is_open.then_some(MATH[0]),
            Renderer::MathJax { .. } => follows_formula(next).then_some(MATH[1]),
            Renderer::Html => (is_open && next.starts_with(['$', '\\'])).then_some(NOTHING),
            Renderer::Typed => is_wrapped(line, next).then_some(' '),
        }
    }
}

fn is_symbol(line: &str) -> bool {
    let is_number = line.bytes().all(|it| it.is_ascii_digit());
    !line.trim().is_empty() && (line.chars().nth(1).is_none() || is_number)
}

fn starts_with_symbol(line: &str) -> bool {
    let first = line.split([' ', '.', ',', '-', ':']).next();
    first.is_some_and(|it| is_symbol(it) && it.starts_with(char::is_alphanumeric))
}

fn may_end_formula(line: &str) -> bool {
    line.ends_with(|c: char| c.is_alphanumeric() || ")]|".contains(c))
}

/// No paragraph starts like this, though an indented list and a negative number come near.
fn follows_formula(line: &str) -> bool {
    let mut letters = line.chars();
    match (letters.next(), letters.next()) {
        (Some(')' | ']' | '.' | ',' | ';' | ':' | '?' | '!'), _) => true,
        (Some('-' | '\'' | '’'), Some(second)) => second.is_alphabetic(),
        (Some('"'), second) => second.is_none_or(|it| " .,:".contains(it)),
        (Some(' '), Some(_)) => !line.starts_with("   "),
        _ => false,
    }
}

fn is_wrapped(line: &str, next: &str) -> bool {
    let ends_sentence = line.trim_end().ends_with(['.', ':', '?', '!', ')']);
    let is_item = next.trim_start().starts_with(['-', '*', '•']);
    let ends_with_word = line
        .trim_end()
        .ends_with(|c: char| c.is_alphabetic() || c == ',');
    let goes_on = ends_with_word || next.starts_with(char::is_lowercase);
    line.len() >= SHORTEST_WRAPPED && !ends_sentence && !is_item && goes_on
}

/// KaTeX stacks scripts and fractions. Each level is a line, the lowest first, and the line before
/// them ends with a blank and the one after them starts with one.
fn with_scripts(lines: &[&str]) -> Vec<String> {
    let mut done: Vec<String> = Vec::new();
    for line in lines {
        if let [.., before, stroke] = &mut done[..]
            && let Some(rest) = line
                .strip_prefix('=')
                .filter(|_| STROKES.contains(&&**stroke))
        {
            before.extend(["≠", rest]);
            done.pop();
            continue;
        }
        let stack = line.strip_prefix(' ').zip(stack_start(&done));
        let Some((rest, base)) = stack else {
            done.push((*line).to_owned());
            continue;
        };
        let levels = done.split_off(base + 1);
        let base = &mut done[base];
        base.pop();
        let has_base = base.ends_with(|c: char| c.is_alphanumeric() || ")]}∣∑∏".contains(c));
        *base += &stacked(&levels, has_base);
        *base += rest;
    }
    done
}

/// The place of the line before the stack that the lines end with.
fn stack_start(lines: &[String]) -> Option<usize> {
    let is_below = lines.last()? == BELOW;
    let heights = if is_below { 2..=3 } else { 1..=1 };
    let mut places = heights.filter_map(|height| lines.len().checked_sub(height + 1));
    places.find(|&it| {
        let is_level = |line: &String| (1..=MOST_SYMBOLS).contains(&line.len());
        lines[it].ends_with(' ') && lines[it + 1..].iter().all(is_level)
    })
}

fn stacked(levels: &[String], has_base: bool) -> String {
    match levels {
        [above] => format!("^{{{above}}}"),
        [below, _] if has_base => format!("_{{{below}}}"),
        [below, above, _] if has_base => format!("_{{{below}}}^{{{above}}}"),
        [below, above, _] => format!("\\frac{{{above}}}{{{below}}}"),
        // A root is drawn, so it leaves nothing but its content.
        _ => format!("\\sqrt{{{}}}", levels[0]),
    }
}

fn without_mathml_before(mut lines: Vec<String>) -> Vec<String> {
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

fn without_mathml_after(mut lines: &[&str]) -> Vec<String> {
    let mut kept = Vec::new();
    while let [line, rest @ ..] = lines {
        kept.push((*line).to_owned());
        lines = &rest[doubled_lines(rest.iter().copied(), line.chars().rev())..];
    }
    kept
}

/// How many of the lines have the same symbols as a start of `shown`. Their order may differ, as it
/// does in a fraction.
fn doubled_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    shown: impl Iterator<Item = char>,
) -> usize {
    let is_seen = |it: &char| it.is_alphanumeric() || "≤≥≠<>=+−×⋅,()[]…⋯⋮:.∣|".contains(*it);
    let weight = |it: char| u64::from(it).pow(2);
    let (mut shown, mut balance, mut doubled) = (shown.filter(is_seen), 0, 0);
    let is_atom = |it: &&str| !it.trim_start().contains(' ') && it.len() < 20;
    for (place, line) in lines.take(MOST_SYMBOLS).take_while(is_atom).enumerate() {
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
