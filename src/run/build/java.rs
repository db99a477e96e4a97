//! Java ties file names to class names. Solutions as people save them do not.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::BuildError;
use super::stage::contains;

/// The name of the public top-level type, which the file must be named after.
pub fn public_class(source: &[u8]) -> Option<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let skipped =
            r#"//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'"#;
        Regex::new(&format!(r"(?s-u){skipped}|[{{}};]|[\w$\x80-\xff]+")).expect("a valid pattern")
    });
    let tokens = TOKEN.find_iter(source).map(|token| token.as_bytes());
    let mut tokens = tokens.filter(|token| token[0] != b'/');
    let (mut depth, mut is_public) = (0, false);
    while let Some(token) = tokens.next() {
        match token {
            b"{" => depth += 1,
            b"}" => depth -= 1,
            b"public" if depth == 0 => is_public = true,
            b"class" | b"interface" | b"enum" | b"record" if depth == 0 && is_public => {
                return String::from_utf8(tokens.next()?.to_vec()).ok();
            }
            _ => {}
        }
    }
    None
}

/// The full name of the class to start: one with a `main`, by preference `stem` and then `Main`.
pub fn main_class(folder: &Path, stem: &str) -> Result<String, BuildError> {
    let mut candidates = Vec::new();
    for path in class_files(folder) {
        let class = fs::read(&path)?;
        // A constant is stored as the tag 1, its length in two bytes, and its text.
        if contains(&class, "\x01\0\x04main") {
            let name = path
                .strip_prefix(folder)
                .unwrap_or(&path)
                .with_extension("");
            let takes_arguments = contains(&class, "([Ljava/lang/String;)V");
            let rank = (
                !takes_arguments,
                !name.ends_with(stem),
                !name.ends_with("Main"),
            );
            candidates.push((rank, name.to_string_lossy().replace('/', ".")));
        }
    }
    candidates
        .into_iter()
        .min()
        .map(|(_, name)| name)
        .ok_or_else(|| BuildError::Compile {
            message: "no class has `public static void main(String[] args)`".to_owned(),
        })
}

fn class_files(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        if path.is_dir() {
            found.extend(class_files(&path));
        } else if path
            .extension()
            .is_some_and(|extension| extension == "class")
        {
            found.push(path);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_class_among_lookalikes() {
        let source = br#"// public class Comment
            class Helper { char open = '{'; String s = "} public class Text"; public class Inner {} }
            @SuppressWarnings({"all"}) public /* class No */ final class Real<T> {}"#;
        assert_eq!(public_class(source).as_deref(), Some("Real"));
        assert_eq!(
            public_class(b"class Main { public static class Inner {} }"),
            None
        );
    }
}
