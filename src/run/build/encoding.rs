//! Sources that are not UTF-8. Nothing here guesses an encoding, and no byte of code is changed.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

use super::{BuildError, unusable};
use crate::run::harness::{self, Dialect};
use crate::run::language::{Family, Recipe};

/// Whether the source, or its compile command, says that it is in an encoding other than UTF-8.
fn is_declared(recipe: &Recipe, source: &[u8]) -> bool {
    static IN_SOURCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
            .expect("a valid pattern")
    });
    let name = match recipe.family {
        _ if Encoding::for_bom(source).is_some() => None,
        Family::Python | Family::Other => IN_SOURCE.captures(source).map(|it| it[1].to_vec()),
        _ => recipe.compile.as_ref().and_then(|compile| {
            compile.words().windows(2).rev().find_map(|pair| {
                let for_javac = (pair[0] == "-encoding").then_some(pair[1].as_str());
                Some(
                    for_javac
                        .or(pair[1].strip_prefix("-finput-charset="))?
                        .into(),
                )
            })
        }),
    };
    name.is_some_and(|name| !name.to_ascii_lowercase().starts_with(b"utf"))
}

/// The source as its compiler takes it.
pub fn for_compiler(recipe: &Recipe, path: &Path, source: Vec<u8>) -> Result<Vec<u8>, BuildError> {
    if str::from_utf8(&source).is_err() && is_declared(recipe, &source) {
        return Ok(source);
    }
    to_utf8(recipe.family, path, source)
}

/// The source as UTF-8 without a byte-order mark. Legacy bytes in comments become `%C1`, since
/// most compilers refuse them. Elsewhere they would not equal the same text in a test case.
pub fn to_utf8(family: Family, path: &Path, source: Vec<u8>) -> Result<Vec<u8>, BuildError> {
    let refuse = |place: &str| {
        let remedy = "Save the file as UTF-8";
        unusable(
            path,
            format!("{place} text in an encoding other than UTF-8. {remedy}"),
        )
    };
    let mark = Encoding::for_bom(&source);
    let source = &source[mark.map_or(0, |(_, length)| length)..];
    if let Some((utf16, _)) = mark.filter(|(encoding, _)| *encoding != UTF_8) {
        let text = utf16.decode_without_bom_handling_and_without_replacement(source);
        return Ok(text
            .ok_or_else(|| refuse("it has damaged"))?
            .into_owned()
            .into());
    }
    if str::from_utf8(source).is_ok() {
        return Ok(source.to_vec());
    }

    // Legacy bytes may be valid UTF-8 by chance, so only a mark vouches for those that are.
    let mut masked = String::new();
    for chunk in source.utf8_chunks() {
        masked.extend(
            chunk
                .valid()
                .bytes()
                .map(|byte| match (byte.is_ascii(), mark) {
                    (true, _) => char::from(byte),
                    (false, Some(_)) => '_',
                    (false, None) => '\0',
                }),
        );
        masked.extend(chunk.invalid().iter().map(|_| '\0'));
    }
    let mut in_comment = vec![false; source.len()];
    for span in comments(family, &masked) {
        in_comment[span].fill(true);
    }
    let mut text = Vec::with_capacity(source.len());
    for (at, (&byte, mask)) in source.iter().zip(masked.bytes()).enumerate() {
        if mask != 0 {
            text.push(byte);
        } else if in_comment[at] {
            text.extend(format!("%{byte:02X}").bytes());
        } else {
            let line = 1 + masked[..at].matches('\n').count();
            return Err(refuse(&format!("line {line} has")));
        }
    }
    Ok(text)
}

fn comments(family: Family, text: &str) -> Vec<Range<usize>> {
    if family != Family::Other {
        return harness::comments(family.dialect().unwrap_or(Dialect::Cpp), text);
    }
    // What starts a comment in most languages, unless a quote may have opened a literal.
    static USUAL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?m-u)^[ \t]*(?://|#|--|;).*|^[^"'`\n]*(?://|#|--)[^"'`\n]*$|^[^"'`\n]*/\*(?s:.*?)\*/"#;
        Regex::new(pattern).expect("a valid pattern")
    });
    USUAL
        .find_iter(text.as_bytes())
        .map(|it| it.range())
        .collect()
}
