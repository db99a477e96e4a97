//! Numbers and long strings as a reader wants to see them.

use std::fmt::{self, Display};

/// The width of the screen that an explanation must fit.
const SCREEN_WIDTH: usize = 80;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2))
        .rev()
        .step_by(3)
    {
        text.insert(at, ',');
    }
    text
}

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(count))
}

/// A number of halves as a decimal: `-3` is `-1.5`.
pub(super) fn halves(count: i64) -> String {
    let sign = if count < 0 { "-" } else { "" };
    let fraction = if count % 2 == 0 { "" } else { ".5" };
    format!("{sign}{}{fraction}", grouped(count.abs() / 2))
}

/// ASCII text in at most `width` columns, with its middle left out if need be.
pub(super) fn shortened(text: &[u8], width: usize) -> String {
    if text.len() <= width {
        return text.escape_ascii().to_string();
    }
    let kept = (width - 1) / 2;
    let (head, tail) = (&text[..kept], &text[text.len() - kept..]);
    format!("{}…{}", head.escape_ascii(), tail.escape_ascii())
}

/// Writes prose, broken between words to fit the screen.
pub(super) fn paragraph(f: &mut fmt::Formatter, text: impl Display) -> fmt::Result {
    let mut column = 0;
    for word in text.to_string().split(' ') {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= SCREEN_WIDTH;
            f.write_str(if fits { " " } else { "\n" })?;
            column = if fits { column + 1 } else { 0 };
        }
        f.write_str(word)?;
        column += width;
    }
    writeln!(f)
}

/// Writes rows as indented columns. The first `text_columns` align left, and the others right.
pub(super) fn table<const N: usize>(
    f: &mut fmt::Formatter,
    text_columns: usize,
    rows: &[[String; N]],
) -> fmt::Result {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    });
    for row in rows {
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            if column < text_columns {
                write!(f, "  {cell:<width$}")?;
            } else {
                write!(f, "  {cell:>width$}")?;
            }
        }
        writeln!(f)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_threes() {
        let texts = [0, 999, 1000, -999, -123_456, 1_234_567].map(grouped);
        assert_eq!(
            texts,
            ["0", "999", "1,000", "-999", "-123,456", "1,234,567"]
        );
        assert_eq!(
            [-1, 0, 9, 2001].map(halves),
            ["-0.5", "0", "4.5", "1,000.5"]
        );
    }
}
