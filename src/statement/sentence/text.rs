//! Where sentences end, and how one is shown.

use crate::statement::markup::{CODE, MATH, unmarked};

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 9] = ["i.e", "e.g", "i. e", " i", " e", ".", "'", "resp", "(ex"];
/// TeX commands, and what is shown for them. Any other is shown by its name.
const SHOWN: [(&[&str], &str); 10] = [
    (&["le", "leq", "leqq", "leqslant"], "≤ "),
    (&["ge", "geq", "geqq", "geqslant"], "≥ "),
    (&["ne", "neq"], "≠ "),
    (&["lt"], "< "),
    (&["gt"], "> "),
    (&["times", "cdot"], "× "),
    (&["dots", "ldots", "cdots"], "… "),
    (&["lbrace"], "{"),
    (&["rbrace"], "}"),
    (
        &[
            "mathrm",
            "mathbf",
            "mathit",
            "text",
            "textrm",
            "texttt",
            "rm",
            "left",
            "right",
            "displaystyle",
            "limits",
            ",",
        ],
        "",
    ),
];

/// Cuts at each full stop outside formulas and code. A bracket after one still belongs before it.
pub fn split(paragraph: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut is_due) = (Vec::new(), 0, false);
    let (mut marks, mut brackets) = (0_usize, 0_usize);
    for (at, letter) in paragraph.char_indices() {
        match letter {
            '(' => brackets += 1,
            ')' => brackets = brackets.saturating_sub(1),
            _ if letter == MATH[0] || letter == CODE[0] => marks += 1,
            _ if letter == MATH[1] || letter == CODE[1] => marks = marks.saturating_sub(1),
            _ => {}
        }
        let end = at + letter.len_utf8();
        let (before, after) = (&paragraph[..at], &paragraph[end..]);
        is_due |= matches!(letter, '.' | '?') && marks == 0 && is_full_stop(before, after);
        if is_due
            && marks + brackets == 0
            && !after.trim_start_matches([' ', MATH[0]]).starts_with('(')
        {
            sentences.push(&paragraph[start..end]);
            (start, is_due) = (end, false);
        }
    }
    sentences.push(&paragraph[start..]);
    sentences
        .into_iter()
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .collect()
}

fn is_full_stop(before: &str, after: &str) -> bool {
    let ends_word = after.starts_with(' ') || before.ends_with('다');
    ends_word && !ABBREVIATIONS.iter().any(|it| before.ends_with(it))
}

/// The sentence with its commonest TeX made plain.
pub fn shown(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let letters = piece.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (command, rest) = piece
            .split_at_checked(letters.max(1))
            .unwrap_or(("", piece));
        match SHOWN.iter().find(|it| it.0.contains(&command)) {
            Some((_, sign)) => plain.extend([sign, rest.trim_start()]),
            None => plain += piece,
        }
    }
    unmarked(&plain).replace(char::is_control, " ")
}
