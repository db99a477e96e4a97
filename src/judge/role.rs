//! The programs that a problem may bring.

use std::fmt;

/// A program that the problem brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The brute force, or a package's accepted submission.
    Reference,
    /// Judges outputs.
    Checker,
    /// Judges inputs.
    Validator,
    /// Prints inputs.
    Generator,
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 4] = [
        Self::Reference,
        Self::Checker,
        Self::Validator,
        Self::Generator,
    ];

    /// The name of its file before the extension, which is also the name of its flag.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Reference => "brute",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Generator => "gen",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Reference => "brute force",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Generator => "generator",
        })
    }
}
