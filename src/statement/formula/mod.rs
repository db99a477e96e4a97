//! One grammar for the formulas of every site, whether they are TeX, code or typed into a sentence.
//!
//! Text becomes [tokens](tokens), runs of those become [expressions](grammar), and runs of
//! expressions become [lists](lists) and [comparisons](chains).

pub mod chains;
pub mod grammar;
pub mod lists;
pub mod sequences;
pub mod term;
pub mod tokens;
