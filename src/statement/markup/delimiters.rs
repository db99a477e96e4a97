//! Finds TeX by the delimiters around it.

use super::{CODE, MATH, marked};

/// The longer ones first. Codeforces has three dollars for one.
const DELIMITERS: [[&str; 2]; 6] = [
    ["$$$$$$", "$$$$$$"],
    ["$$$", "$$$"],
    ["$$", "$$"],
    ["$", "$"],
    ["\\(", "\\)"],
    ["\\[", "\\]"],
];

/// The TeX of the formula that the text starts with, and what follows that.
pub fn leading_formula(text: &str) -> Option<(&str, &str)> {
    DELIMITERS.iter().find_map(|[open, close]| {
        let inside = text.strip_prefix(open)?;
        // No search passes the next opening, so that unclosed ones take linear time.
        let reach = inside.find(open).map_or(inside.len(), |it| it + open.len());
        let tex = &inside[..inside[..reach].find(close)?];
        let is_formula = !tex.is_empty() && !tex.contains(['$', '`', CODE[0], CODE[1]]);
        is_formula.then(|| (tex, &inside[tex.len() + close.len()..]))
    })
}

/// Replaces each formula by what `change` makes of it, with its delimiters and without.
pub fn replace_formulas(mut text: &str, change: impl Fn(&str, &str) -> String) -> String {
    let mut changed = String::with_capacity(text.len());
    while let Some(start) = memchr::memchr2(b'$', b'\\', text.as_bytes()) {
        changed += &text[..start];
        text = &text[start..];
        // A lone `$`, as before a price, has no partner on its line.
        let is_lone = |tex: &str| tex.contains('\n') && text[1..].starts_with(tex);
        match leading_formula(text).filter(|it| !is_lone(it.0)) {
            Some((tex, rest)) => {
                changed += &change(&text[..text.len() - rest.len()], tex);
                text = rest;
            }
            None => {
                changed += &text[..1];
                text = &text[1..];
            }
        }
    }
    changed + text
}

/// Puts the marks of a formula in place of its delimiters.
pub fn mark_formulas(text: &str) -> String {
    replace_formulas(text, |_, tex| marked(MATH, tex))
}
