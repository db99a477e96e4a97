//! Problems, their cases, and verdicts.
//!
//! A [`Problem`] is loaded from a built-in name, a folder or an ICPC package, and looks the same
//! from then on. Its programs are built into a [`Jury`], and each thread takes a [`Juror`] to run
//! them. A [`Suite`] judges one [`Solution`] on a list of [`Case`]s.

mod audit;
mod case;
mod checker;
mod compare;
mod crash;
mod error;
mod files;
mod juror;
mod jury;
pub mod package;
mod problem;
mod role;
mod solution;
mod suite;
mod verdict;

pub(crate) use audit::AuditedRunner;
pub use case::{Case, Data, Rules, SAVED_PREFIX};
pub use checker::{Evidence, Objection};
pub use compare::{Comparison, Difference, Layout, Leniency, Tolerance};
pub(crate) use crash::is_overflow;
pub use crash::is_plain_crash;
pub use error::{Broken, Error, Result};
pub(crate) use files::as_text;
pub use files::{Contents, read_data, view_file};
pub use juror::{Juror, Reply};
pub use jury::Jury;
pub(crate) use problem::invalid_case;
pub use problem::{Options, Problem, Settings};
pub use role::Role;
pub use solution::Solution;
pub use suite::{Basis, Suite, Trial};
pub use verdict::Verdict;
