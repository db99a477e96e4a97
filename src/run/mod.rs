//! Building programs and running them under limits.

pub mod harness;
