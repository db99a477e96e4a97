//! What the text of a program tells about its arithmetic.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::run::language::{Family, Recipe};
use crate::run::program::Program;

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

#[derive(Clone, Copy, Debug)]
pub struct Survey {
    checks: Checks,
    may_shift: bool,
}

/// A shift, or text from elsewhere that may hold one.
static SHIFT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)<<|include\s*["!]|#\[path"#).expect("a valid pattern"));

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

impl Survey {
    /// Of a program whose source is not at hand.
    pub const UNKNOWN: Self = Self {
        checks: Checks::None,
        may_shift: true,
    };

    pub(in crate::run) fn of<'a>(
        recipe: &Recipe,
        texts: impl Iterator<Item = &'a Vec<u8>> + Clone,
    ) -> Self {
        let has = |pattern: &Regex| texts.clone().any(|text| pattern.is_match(text));
        // Our own code stands in for the program in the run command, so that must have a usual form.
        let runs = |word| recipe.run.words().last().is_some_and(|last| last == word);
        let compiles = recipe.compile.is_some();
        let checks = match recipe.family {
            Family::C | Family::Cpp | Family::Rust if !recipe.debug.is_empty() => Checks::Partial,
            Family::Java if compiles && runs("{main}") => Checks::Complete,
            Family::Python if !compiles && runs("{source}") && !has(&NATIVE_NUMBERS) => {
                Checks::Complete
            }
            Family::Other => return Self::UNKNOWN,
            _ => Checks::None,
        };
        Self {
            checks,
            may_shift: has(&SHIFT),
        }
    }
}

impl Program {
    /// How much of its arithmetic its checked build watches.
    pub fn checks(&self) -> Checks {
        self.0.survey.checks
    }

    /// False only if its source surely has no `<<`.
    pub fn may_shift(&self) -> bool {
        self.0.survey.may_shift
    }
}
