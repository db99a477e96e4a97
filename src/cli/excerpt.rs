//! The part of a program's input or output that is worth showing.

use std::ops::Range;

use anstyle::Style;

use super::terminal::{FAINT, clip, counted, grouped, printable};

/// The width of a line of data, which leaves room for a label on an ordinary terminal.
const COLUMNS: usize = 86;
/// How much of a long line is shown before the place that matters.
const LEAD_IN_BYTES: usize = 30;

/// Makes at most one line of `bytes` fit to show.
pub fn fragment(bytes: &[u8], columns: usize) -> String {
    // No character has more than four bytes, so more than this cannot be shown.
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(columns * 4 + 4)]);
    let mut shown = String::new();
    for character in printable(&text).chars() {
        match character {
            '\t' | ' ' => shown.push(' '),
            '\n' => shown.push('⏎'),
            // Two outputs that look the same must be the same.
            _ if character.is_whitespace() || is_invisible(character) => {
                shown.extend(character.escape_unicode())
            }
            _ => shown.push(character),
        }
    }
    clip(&shown, columns)
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{3164}' | '\u{feff}')
}

/// The lines of a text, each with its offset.
fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = (usize, &[u8])> {
    let start = text.as_ptr().addr();
    text.split_inclusive(|&byte| byte == b'\n')
        .map(move |line| (line.as_ptr().addr() - start, line.trim_ascii_end()))
}

fn remark(text: &str) -> String {
    format!("{FAINT}({text}){FAINT:#}")
}

/// The first `most` lines.
pub fn head(text: &[u8], most: usize) -> Vec<String> {
    around(text, most, None, Style::new())
}

/// The first and the last lines, since some languages name the error first and others last.
pub fn ends(text: &[u8], most: usize) -> Vec<String> {
    let show = |(_, line)| fragment(line, COLUMNS * 3);
    let total = lines(text).count();
    if total <= most + 1 {
        return lines(text).map(show).collect();
    }
    let gap = remark(&counted(total - most, "more line"));
    let first = lines(text).take(most / 2);
    let last = lines(text).skip(total - most.div_ceil(2));
    first.map(show).chain([gap]).chain(last.map(show)).collect()
}

/// At most `most` lines that include `place`, which is shown in `style`.
pub fn around(text: &[u8], most: usize, place: Option<Range<usize>>, style: Style) -> Vec<String> {
    if text.is_empty() {
        return vec![remark("nothing")];
    }
    let total = lines(text).count();
    let focus = place
        .as_ref()
        .map_or(0, |place| line_number(text, place.start) - 1)
        .min(total - 1);
    let first = focus
        .saturating_sub(most / 2)
        .min(total.saturating_sub(most));
    let mut is_cut = false;
    let mut shown = Vec::from_iter((first > 0).then(|| remark(&counted(first, "line"))));
    for (number, (start, line)) in lines(text).enumerate().skip(first).take(most) {
        is_cut |= line.len() > COLUMNS * 2;
        shown.push(match &place {
            Some(place) if number == focus => {
                let within = |at: usize| (at - start).min(line.len());
                marked(line, within(place.start)..within(place.end), style)
            }
            _ => fragment(line, COLUMNS),
        });
    }
    if first + most < total {
        shown.push(remark(&counted(total - first - most, "more line")));
    } else if is_cut {
        shown.push(remark(&format!("{} bytes in all", grouped(text.len()))));
    }
    shown
}

fn marked(line: &[u8], place: Range<usize>, style: Style) -> String {
    let mut from = if line.len() <= COLUMNS {
        0
    } else {
        place.start.saturating_sub(LEAD_IN_BYTES)
    };
    // Do not start inside a character.
    while from > 0 && from < place.start && line[from] & 0xc0 == 0x80 {
        from += 1;
    }
    let before = fragment(&line[from..place.start], COLUMNS);
    let token = fragment(
        &line[place.clone()],
        COLUMNS
            .saturating_sub(place.start - from)
            .max(LEAD_IN_BYTES),
    );
    let after = fragment(
        &line[place.end..],
        COLUMNS.saturating_sub(place.end - from).max(1),
    );
    format!(
        "{}{before}{style}{token}{style:#}{after}",
        if from > 0 { "…" } else { "" }
    )
}

/// The line that holds the byte at `offset`, from 1.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(lines: Vec<String>) -> String {
        anstream::adapter::strip_str(&lines.join("|")).to_string()
    }

    #[test]
    fn a_long_output_is_shown_around_its_difference() {
        let text: String = (1..=100).map(|number| format!("{number}\n")).collect();
        let at = text.find("50").unwrap();
        let shown = around(text.as_bytes(), 3, Some(at..at + 2), Style::new());
        assert_eq!(plain(shown), "(48 lines)|49|50|51|(49 more lines)");
    }

    #[test]
    fn a_long_line_is_shown_around_its_difference() {
        let text = format!("{}x{}", "가 ".repeat(500), " 1".repeat(500));
        let at = text.find('x').unwrap();
        let shown = plain(around(text.as_bytes(), 3, Some(at..at + 1), Style::new()));
        assert!(
            shown.starts_with("… 가 가") && shown.contains("가 x 1") && shown.len() < 140,
            "{shown}"
        );
    }
}
