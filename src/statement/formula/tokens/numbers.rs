//! Numbers, with their digits in groups or not.

use super::Token;

/// What may stand between groups of three digits, even if the next does not start with 0.
const GROUP_MARKS: [&str; 6] = [",", "\\,", "\\, ", "{,}", "\\ ", "\u{2009}"];

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The digits of the number at the start of a text, and what follows it. `100,000` and `100\,000` are
/// one number, but `[1,100]` has two.
pub fn number<'t>(text: &'t str, before: Option<&Token>) -> (String, &'t str) {
    let (first, mut rest) = digits(text);
    let mut all = first.to_owned();
    let is_listed = before.is_some_and(|it| it.is_sign(&["[", "{", "set{"]));
    let is_bound = before.is_some_and(|it| it.is_sign(&["<=", "<"]));
    while first.len() <= 3 && first != "0" {
        let next = rest.trim_start_matches(|c: char| c.is_whitespace() || "\\,;!{}~".contains(c));
        let (gap, (group, after)) = (&rest[..rest.len() - next.len()], digits(next));
        let is_marked = GROUP_MARKS.contains(&gap) && !is_listed || gap == " " && is_bound;
        if group.len() != 3
            || gap.starts_with('}')
            || !(group.starts_with('0') || is_marked || all.len() > 3)
        {
            break;
        }
        all += group;
        rest = after;
    }
    match rest.strip_prefix('.').map(digits) {
        Some((places, after)) if !places.is_empty() => (format!("{all}.{places}"), after),
        _ => (all, rest),
    }
}
