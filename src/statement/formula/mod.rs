//! One grammar for the formulas of every site, whether they are TeX, code or typed into a sentence.
//!
//! Text becomes [tokens](tokens), runs of those become [expressions](grammar), and runs of
//! expressions and signs become [comparisons](chains).

pub mod chains;
pub mod grammar;
pub mod term;
pub mod tokens;
