//! Solve contest problems, judge solutions, and find the smallest input on which one is wrong.
//!
//! Load a [`judge::Problem`], and then call [`judge::test()`] to judge a solution on its cases, or
//! [`stress::search`] to look for an input on which it fails. Each has an example, tells what it is
//! doing through serialisable events, and stops when a [`run::CancelToken`] is cancelled.
//!
//! Each module uses only those below it in this list.
//!
//! | Module | Job |
//! |---|---|
//! | [`stress`] | The search: choose inputs, spend the budget, shrink, confirm |
//! | [`judge`] | A problem, its cases, comparing, checkers and verdicts |
//! | [`run`] | Languages, the build cache, processes and limits, function harnesses, warm runs |
//! | [`problems`] | The built-in problems: fast solvers, brute forces and explanations |
//! | [`statement`] | From a problem's statement to its spec, samples and settings |
//! | [`spec`] | The input language: parse, read, write, generate, enumerate, shrink |

pub mod judge;
pub mod problems;
pub mod run;
pub mod spec;
pub mod statement;
pub mod stress;
