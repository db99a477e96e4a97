//! The programs that a problem may bring.

use std::fmt;

/// A program that the problem brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A solution that the judge accepted. It is believed wherever it answers.
    Accepted,
    /// A slow solution, which is believed at the sizes that it can take.
    Brute,
    /// Judges outputs.
    Checker,
    /// Judges inputs.
    Validator,
    /// Prints inputs.
    Generator,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 5] = [
        Self::Accepted,
        Self::Brute,
        Self::Checker,
        Self::Validator,
        Self::Generator,
    ];

    /// The name of its file before the extension, and of its flag and its key in `upsolve.toml`.
    pub fn stem(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn is_reference(self) -> bool {
        matches!(self, Self::Accepted | Self::Brute)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("accepted", "accepted solution"),
            Self::Brute => ("brute", "brute force"),
            Self::Checker => ("checker", "checker"),
            Self::Validator => ("validator", "validator"),
            Self::Generator => ("gen", "generator"),
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.names().1)
    }
}
