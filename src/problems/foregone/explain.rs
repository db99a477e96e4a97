//! The column addition.

use std::{fmt, io};

use super::scan::Number;
use super::split::{Part, parts};
use crate::problems::Explanation;
use crate::problems::wording::{counted, grouped, paragraph, shortened};

/// The most columns shown of an addition.
const COLUMNS: usize = 64;

pub struct Reason<'a> {
    pub case: usize,
    pub number: Number<'a>,
}

impl Reason<'_> {
    fn method(&self) -> String {
        let digits = self.number.digits();
        if self.number.first_four.is_some() {
            let fours = grouped(memchr::memchr_iter(b'4', digits).count());
            return format!(
                "Each 4 ({fours} here) becomes 3 in A and 1 in B, and every other digit stays in \
                 A. No column carries, so no new 4 can appear."
            );
        }
        let [a, b] = parts(self.number);
        if a.digit_count() < digits.len() {
            return "N is a power of ten, so it has no digit to spare. Its halves have no 4."
                .into();
        }
        let given = char::from(b.digit(0));
        format!(
            "N has no 4, but B must be positive. So the last digit that is not 0 gives it {given}, \
             the least that leaves no 4 in A."
        )
    }
}

/// The digit of `part` under column `column` of a number of `length` digits.
fn under(part: Part, column: usize, length: usize) -> char {
    let index = (column + part.digit_count()).checked_sub(length);
    index.map_or(' ', |index| char::from(part.digit(index)))
}

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (digits, length) = (self.number.digits(), self.number.length);
        let size = counted(length, "digit");
        writeln!(
            f,
            "Case #{}: {} ({size})\n",
            self.case,
            shortened(digits, 36)
        )?;

        // A long addition is shown around the column where B starts.
        let [a, b] = parts(self.number);
        let start = (length - b.digit_count()).saturating_sub(COLUMNS / 4);
        let start = start.min(length.saturating_sub(COLUMNS));
        let shown = start..length.min(start + COLUMNS);
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let (before, after) = (cut(shown.start > 0), cut(shown.end < length));
        let row = |digit: &dyn Fn(usize) -> char| shown.clone().map(digit).collect::<String>();
        let indent = " ".repeat(before.chars().count());
        writeln!(
            f,
            "  A    {before}{}{after}",
            row(&|at| under(a, at, length))
        )?;
        writeln!(
            f,
            "  B  + {indent}{}{after}",
            row(&|at| under(b, at, length))
        )?;
        writeln!(f, "       {indent}{}", row(&|_| '-'))?;
        writeln!(
            f,
            "  N    {before}{}{after}\n",
            row(&|at| char::from(digits[at]))
        )?;
        if shown.len() < length {
            writeln!(
                f,
                "These are digits {} to {}.",
                grouped(shown.start + 1),
                grouped(shown.end)
            )?;
        }
        paragraph(f, self.method())
    }
}

impl Explanation for Reason<'_> {
    fn gist(&self) -> String {
        let [a, b] = parts(self.number).map(|part| shortened(part.to_string().as_bytes(), 20));
        let n = shortened(self.number.digits(), 20);
        format!("{a} + {b} = {n}, and neither has a 4")
    }

    /// The numbers are strings, since most readers of JSON would round them.
    fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let [a, b] = parts(self.number);
        write!(out, r#"{{"case":{},"n":""#, self.case)?;
        out.write_all(self.number.digits())?;
        write!(out, r#"","a":"{a}","b":"{b}"}}"#)
    }
}
