//! Joins a Python solution to `harness.py`, which compiles it under the user's file name.

use std::path::Path;

use serde_json::json;

use super::target::Target;
use super::{Wrapped, shape};

pub fn wrap(target: &Target, path: &Path, bytes: &[u8]) -> Wrapped {
    let source = match str::from_utf8(bytes) {
        Ok(_) => json!(target.outline.tokens.source).to_string(),
        Err(_) => format!("decode(b\"{}\")", bytes.escape_ascii()),
    };
    // JSON's strings and arrays are also Python's.
    let module = format!(
        "{}\n\nrun = Task(\n    path={},\n    source={},\n    owner={},\n    name={},\n    shapes={},\n    \
         result={},\n    deep_recursion={},\n).run\n",
        include_str!("harness.py"),
        json!(path.to_string_lossy()),
        source,
        json!(target.function.owner.unwrap_or_default()),
        json!(target.function.name),
        shape::arguments(target),
        json!(shape::result(target)),
        if target.is_for_programmers() {
            "False"
        } else {
            "True"
        },
    );
    let main = "import upsolve_harness\n\nupsolve_harness.run()\n".to_owned();
    Wrapped::new(
        vec![("main.py", main), ("upsolve_harness.py", module)],
        None,
    )
}
