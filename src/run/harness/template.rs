//! Harnesses that users write for the languages that they add.

use super::decode;
use crate::spec::Signature;

/// Fills in a harness template. Returns `None` if `source` does not define the function.
///
/// | In the template | Becomes |
/// |---|---|
/// | `{source}` | The solution |
/// | `{function}` | The function's name |
/// | `{count}` | The number of arguments |
/// | `{arguments:TEXT}` | `TEXT` for each argument, with commas between, and with `#` as its index from 0 |
///
/// Other braces stay as they are, and nothing in the solution is replaced.
pub fn fill_template(template: &str, source: &[u8], function: &Signature) -> Option<Vec<u8>> {
    let source = decode(source);
    if !mentions(&source, &function.name) {
        return None;
    }
    let count = function.parameters.len();
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let replaced = piece.split_once('}').and_then(|(key, rest)| {
            let value = match key {
                "source" => source.clone(),
                "function" => function.name.clone(),
                "count" => count.to_string(),
                _ => {
                    let text = key.strip_prefix("arguments:")?;
                    let each = (0..count).map(|index| text.replace('#', &index.to_string()));
                    each.collect::<Vec<_>>().join(", ")
                }
            };
            Some(value + rest)
        });
        filled += &replaced.unwrap_or_else(|| format!("{{{piece}"));
    }
    Some(filled.into_bytes())
}

/// The language is unknown, so this looks for the whole word outside what most languages take for
/// a comment line.
fn mentions(source: &str, name: &str) -> bool {
    let comment = |line: &str| {
        ["//", "#", "--", "/*", "*", ";"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    source
        .lines()
        .filter(|line| !comment(line.trim_start()))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .any(|word| word == name)
}
