//! The files that a single source loads from its own folder. Compilers find C's headers themselves.

use std::sync::LazyLock;

use regex::Regex;

use crate::run::language::Family;

/// Paths from the source's folder, some of which may not exist.
pub fn named_by(family: Family, text: &str) -> Vec<String> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let after = |starts: &'static [&str]| {
        let lines = text.lines().map(str::trim_start);
        lines.filter_map(move |line| starts.iter().find_map(|start| line.strip_prefix(start)))
    };
    let first_word = |text: &str| {
        text.trim_start()
            .split(|letter| !is_word(letter))
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    match family {
        Family::Python => {
            let imported = after(&["import "]).flat_map(|names| names.split(','));
            imported
                .chain(after(&["from "]))
                .map(|name| first_word(name) + ".py")
                .collect()
        }
        Family::Rust => after(&["mod ", "pub mod "])
            .map(|name| first_word(name) + ".rs")
            .chain(included_by_rust(text))
            .collect(),
        Family::JavaScript => {
            let paths = text
                .split(['"', '\''])
                .filter_map(|quoted| quoted.strip_prefix("./"));
            let modules = paths.flat_map(|path| [path.to_owned(), format!("{path}.js")]);
            modules
                .filter(|path| path.ends_with("js") && !path.contains('/'))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Only paths that stay within the build folder.
fn included_by_rust(text: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?:include(?:_str|_bytes)?!\(|#\[path *=)[ \r\n]*"(?:\./)?([^/"][^"]*)""#;
        Regex::new(pattern).expect("a valid pattern")
    });
    if !text.contains("include") && !text.contains("#[path") {
        return Vec::new();
    }
    let paths = PATH.captures_iter(text).map(|it| it[1].to_owned());
    paths.filter(|path| !path.contains("..")).collect()
}
