//! Mends the lines that a browser breaks at formulas when it copies them.
//!
//! | Renderer | `for $a_i \le 10^5$ only` is copied as |
//! |---|---|
//! | KaTeX | `for ⏎a ⏎i⏎`, a zero-width space, `⏎ ≤10 ⏎5⏎  only` |
//! | MathJax 2 | `for ai≤105⏎ only` |
//!
//! A break so tells where a formula starts, or where it ends, and that mark is left in the line.

use super::doubles::{without_mathml_after, without_mathml_before};
use super::stacks::{BELOW, unstacked};
use crate::statement::markup::MATH;

/// Joins two lines with nothing between them, as it is later left out.
const NOTHING: char = '\u{feff}';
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
        let starts = count(|line, next| may_precede_formula(line) && starts_with_symbol(next));
        let stacks = count(|line, next| line == BELOW && next.starts_with(' '));
        let ends = count(|line, next| may_end_formula(line) && follows_formula(next));
        let has_closing = lines.iter().any(|it| it.starts_with(')'));
        if stacks > 0 || starts >= 2 && starts * 2 > ends {
            let shown = unstacked(lines);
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
        let lines = match self {
            Renderer::Katex { has_mathml: true } => without_mathml_before(unstacked(lines)),
            Renderer::Katex { .. } => unstacked(lines),
            Renderer::MathJax { has_mathml: true } => without_mathml_after(lines),
            _ => lines.iter().map(|&it| it.to_owned()).collect(),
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

/// It breaks off after a word. A typed line may end with a blank too, but seldom so.
fn may_precede_formula(line: &str) -> bool {
    let last_word = line.strip_suffix(' ').and_then(|it| it.rsplit(' ').next());
    last_word.is_some_and(|it| it == ":" || it.len() > 1 && it.chars().all(char::is_alphabetic))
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
    let line = line.trim_end();
    let ends_sentence = line.ends_with(['.', ':', '?', '!', ')']);
    let is_item = next.trim_start().starts_with(['-', '*', '•']);
    let ends_with_word = line.ends_with(|c: char| c.is_alphabetic() || c == ',');
    let goes_on = ends_with_word || next.starts_with(char::is_lowercase);
    line.len() >= SHORTEST_WRAPPED && !ends_sentence && !is_item && goes_on
}
