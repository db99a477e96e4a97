//! A statement in LaTeX, as ICPC packages and Polygon have it.

use super::{Block, CODE, Kind, pattern};

pub fn blocks(source: &str) -> Vec<Block> {
    let mut text = pattern!(r"(?m)(^|[^\\])%.*")
        .replace_all(source, "$1")
        .into_owned();
    for (form, replacement) in [
        (
            pattern!(r"\\(?:sub)*section\*?\{([^}]*)\}"),
            "\n\n\u{1}$1\n\n",
        ),
        (
            pattern!(r"\\(Input|Output)File|\\(Interaction|Note|Example)s?\b"),
            "\n\n\u{1}$1$2\n\n",
        ),
        (
            pattern!(r"\\exmp\{([^}]*)\}\s*\{([^}]*)\}"),
            "\n\n\u{1}Input\n\n\u{2}$1\n\n\u{1}Output\n\n\u{2}$2\n\n",
        ),
        (
            pattern!(r"\\(?:texttt|t)\{([^{}]*)\}|\\verb[|!]([^|!]*)[|!]"),
            &format!("{}$1$2{}", CODE[0], CODE[1]),
        ),
        (
            pattern!(r"\\(?:emph|textbf|textit|underline)\{([^{}]*)\}"),
            "$1",
        ),
        (
            pattern!(
                r"\\item\b|\\(?:begin|end)\{\w*\}|\\(?:problemname|illustration|includegraphics|caption).*"
            ),
            "\n\n",
        ),
        (pattern!(r"``|''"), "\""),
        (pattern!(r"`"), "'"),
        (pattern!(r"---?"), "—"),
        (pattern!(r"\\([#&%_])"), "$1"),
    ] {
        text = form.replace_all(&text, replacement).into_owned();
    }
    let paragraphs = pattern!(r"\n[ \t]*\n\s*").split(&text);
    paragraphs
        .filter_map(
            |text| match text.trim_start_matches('\n').split_at_checked(1) {
                Some(("\u{1}", title)) => Block::new(Kind::Heading, title),
                Some(("\u{2}", lines)) => Block::new(Kind::Lines, lines),
                _ => Block::new(Kind::Paragraph, &text.replace('~', " ")),
            },
        )
        .collect()
}
