//! From a file in any form to a flat run of blocks, in whose text formulas and code are marked.

mod html;
mod latex;
mod mathml;
mod plain;

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

/// These stand around a formula, which is in TeX, and around code. No statement has them itself.
pub const MATH: [char; 2] = ['\u{e000}', '\u{e001}'];
pub const CODE: [char; 2] = ['\u{e002}', '\u{e003}'];
/// Stands between the cells of a table's row.
pub const CELL: char = '\u{e004}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading,
    Paragraph,
    /// Text whose line breaks count.
    Lines,
    Row,
    /// Text of the page around the statement, where only the limits are of interest.
    Outside,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Kind,
    pub text: String,
}

/// A pattern that is compiled when it is first needed.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// The form is told from the content, since a pipe has no name and people name files anything.
pub fn blocks(source: &str) -> Vec<Block> {
    let source = source
        .replace("\r\n", "\n")
        .replace(|c| (MATH[0]..=CELL).contains(&c), "");
    let has = |start: &str| source.lines().any(|line| line.starts_with(start));
    let has_tags = ["</p>", "</div>", "</pre>"]
        .iter()
        .any(|it| source.contains(it));
    if source.contains("\\section") || source.contains("\\begin{problem}") {
        latex::blocks(&source)
    } else if source.trim_start().starts_with('<') && has_tags && !has("```") {
        html::blocks(&source)
    } else if has_tags
        || ["# ", "## ", "### ", "```", "**"].into_iter().any(has) && !plain::is_copied(&source)
    {
        html::blocks(&markdown_to_html(&source))
    } else {
        plain::blocks(&source)
    }
}

fn markdown_to_html(source: &str) -> String {
    // Markdown would take a formula's `_`, `*` and `\` for its own, unless they are entities.
    let source = FORMULA.replace_all(source, |found: &Captures| {
        let formula = found[0].replace("\\_", "_");
        let kept = formula.chars().map(|c| match c {
            '_' | '*' | '\\' | '|' | '[' | '<' if !formula.contains("</") => {
                format!("&#{};", c as u32)
            }
            _ => c.to_string(),
        });
        kept.collect::<String>()
    });
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut is_code = false;
    let events = Parser::new_ext(&source, options).flat_map(|event| {
        let label = match &event {
            // Some archives label a sample by its fence, as in `input1`.
            Event::Start(Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Fenced(label))) => {
                is_code = true;
                let side = ["input", "output"]
                    .into_iter()
                    .find(|it| label.starts_with(it));
                side.map(|side| Event::Html(format!("<h3>Sample {side}</h3>").into()))
            }
            Event::End(TagEnd::CodeBlock) => {
                is_code = false;
                None
            }
            _ => None,
        };
        let event = match event {
            // In code an entity is not read as one.
            Event::Text(text) if is_code => Event::Html(text.replace('<', "&lt;").into()),
            other => other,
        };
        label.into_iter().chain([event])
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// TeX in its delimiters. A lone `$` before a price has no partner on its line, or a blank inside it.
static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    let forms = r"\$\$\$([^$]+)\$\$\$|\$\$([^$]+)\$\$|\$([^$\n`\u{e002}\u{e003}]+)\$|\\\((.+?)\\\)|\\\[(.+?)\\\]";
    Regex::new(forms).expect("the pattern is valid")
});

impl Block {
    /// Marks the TeX in the text. Outside `Lines`, each run of blanks becomes one.
    fn new(kind: Kind, text: &str) -> Option<Block> {
        let text = text
            .replace(['\u{200b}', '\u{2061}', '\u{2062}', '\u{feff}'], "")
            .replace('\u{a0}', " ");
        let text = match kind {
            Kind::Lines => text,
            _ => text.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        let text = match kind == Kind::Lines && !text.contains(['_', '\\']) {
            true => text,
            false => (FORMULA.replace_all(&text, |found: &Captures| {
                let tex = found
                    .iter()
                    .skip(1)
                    .flatten()
                    .next()
                    .map_or("", |it| it.as_str());
                format!("{}{tex}{}", MATH[0], MATH[1])
            }))
            .into_owned(),
        };
        // A page may cut one formula into several.
        let text = match kind {
            Kind::Lines => text,
            _ => text.replace("\u{e001} \u{e000}", " ").replace("^{}", ""),
        };
        (kind == Kind::Lines || !text.is_empty()).then_some(Block { kind, text })
    }
}

/// Text without its marks.
pub fn unmarked(text: &str) -> String {
    text.replace(CELL, " ")
        .replace(|c| (MATH[0]..CELL).contains(&c), "")
}
