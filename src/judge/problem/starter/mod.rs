//! The spec that a new folder starts with. Until it is edited, a statement comes before it.

/// An example to fill in, for a whole program or for the function of this name.
pub fn starter_spec(function: Option<&str>) -> String {
    match function {
        Some(name) => include_str!("function.spec").replace("FUNCTION", name),
        None => include_str!("program.spec").to_owned(),
    }
}

pub fn is_starter(spec: &str) -> bool {
    spec == starter_spec(spec.lines().find_map(|it| it.strip_prefix("function ")))
}
