//! What the text of a program tells about its arithmetic.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::run::language::{Family, Recipe};

/// How much of a program's arithmetic its checked build watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Operators and conversions.
    Complete,
    /// Operators, but not narrowing conversions.
    Partial,
    /// It has no checked build.
    None,
}

/// An import of fixed-width numbers. A harness holds the solution as a string, so a line may also
/// start after a quote or a written `\n`.
static NATIVE_NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    let start = r#"(?:^|\\n|[";:])(?:\s|\\t)*"#;
    let modules = "numpy|scipy|numba|pandas|torch|ctypes|cffi|cython|__pypy__";
    Regex::new(&format!(
        r"(?m-u){start}(?:from|import)\s[\w\s.,]*?\b(?:{modules})\b"
    ))
    .expect("a valid pattern")
});

impl Checks {
    pub(in crate::run) fn of<'a>(
        recipe: &Recipe,
        mut texts: impl Iterator<Item = &'a Vec<u8>>,
    ) -> Self {
        // Our own code stands in for the program in the run command, so that must have a usual form.
        let runs = |word| recipe.run.words().last().is_some_and(|last| last == word);
        let compiles = recipe.compile.is_some();
        match recipe.family {
            Family::C | Family::Cpp | Family::Rust if !recipe.debug.is_empty() => Self::Partial,
            Family::Java if compiles && runs("{main}") => Self::Complete,
            Family::JavaScript if !compiles && runs("{source}") => Self::Complete,
            Family::Python
                if !compiles
                    && runs("{source}")
                    && !texts.any(|it| NATIVE_NUMBERS.is_match(it)) =>
            {
                Self::Complete
            }
            _ => Self::None,
        }
    }
}
