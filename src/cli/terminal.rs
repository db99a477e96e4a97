//! Styles, and making other people's text fit to show.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
pub use upsolve::problems::wording::{counted, grouped};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Spells out every character that a terminal would obey, except line breaks and tabs.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Cuts one line to `columns` columns, ending in `…` if anything was lost.
pub fn clip(line: &str, columns: usize) -> String {
    let mut used = 0;
    let mut cut = 0;
    for (at, character) in line.char_indices() {
        if used < columns {
            cut = at;
        }
        used += character.width().unwrap_or(1);
        if used > columns {
            return format!("{}…", &line[..cut]);
        }
    }
    line.to_owned()
}

/// Fills `text` with blanks to `columns` columns; Hangul and other wide characters take two.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Writes `12 ms` or `1.25 s`.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 0.9995.. => format!("{seconds:.2} s"),
        seconds => format!("{:.0} ms", seconds * 1e3),
    }
}

/// Tells the user something beside the result.
pub fn note(text: &str) {
    anstream::eprintln!("{NOTE}note:{NOTE:#} {}", printable(text));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\r\n\tb"), "a\\u{1b}[2J\\r\n\tb");
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(pad("주사위", 8), "주사위  ");
        assert_eq!(clip("주사위", 6), "주사위");
        assert_eq!(clip("주사위", 5), "주사…");
        assert_eq!(clip("abcdef", 4), "abc…");
    }
}
