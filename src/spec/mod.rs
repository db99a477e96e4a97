//! The language that describes a problem's input.

mod signature;

pub use signature::{Parameter, Signature, Type};
