//! The input language, through the library's public interface.

mod challenges;
mod corpus;
mod damage;
mod enumerating;
mod generating;
mod grammar;
mod guarantees;
mod manual;
mod mistakes;
mod random_specs;
mod reading;
mod shrinking;
mod state;

use upsolve::spec::Spec;

fn parse(source: &str) -> Spec {
    Spec::parse(source).unwrap_or_else(|error| panic!("{}", error.render("input.spec")))
}
