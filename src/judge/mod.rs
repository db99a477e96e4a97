//! Problems, their cases, and verdicts.
