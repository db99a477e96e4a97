//! The built-in problems: fast solvers, brute forces and explanations.
//!
//! Each problem's module derives its result and offers it as a plain function. [`Builtin`] is the
//! same work on text in the judge's format, for callers that take any of them.
//!
//! ```
//! let problem = upsolve::problems::find("sum-game").unwrap();
//! assert_eq!(problem.answer("25??\n5023\n").unwrap(), "true\nfalse\n");
//! ```

pub mod dice;
pub mod foregone;
pub mod game;
pub mod game_of_names;
pub mod sum_game;

mod builtin;
mod input;
mod output;
mod vector;
pub mod wording;

pub use builtin::{About, Builtin, Error, Explanation, Reader};
pub use input::{InputError, MAX_INPUT_BYTES};

/// Every built-in problem.
pub static ALL: &[&dyn Builtin] = &[
    &sum_game::SumGame,
    &game_of_names::GameOfNames,
    &dice::Dice,
    &foregone::Foregone,
];

/// The built-in problem of this name.
pub fn find(name: &str) -> Option<&'static dyn Builtin> {
    ALL.iter().copied().find(|it| it.about().name == name)
}
