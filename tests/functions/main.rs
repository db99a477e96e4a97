//! Function-style solutions, built and run with real compilers.

#[path = "../common/mod.rs"]
mod common;
mod cpp;
mod java;
mod javascript;
mod pasted;
mod python;
mod rust;
