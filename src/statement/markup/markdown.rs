//! Markdown is read as the page that it makes, since archives mix the two.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::delimiters::replace_formulas;

/// A line of `#` and `*` may be a row of a sample, so a heading or bold text needs a word.
pub fn is_markdown(source: &str) -> bool {
    let has_title = |line: &str, opening: &str| {
        let title = line.strip_prefix(opening).unwrap_or("");
        title
            .chars()
            .take(2)
            .filter(|it| it.is_alphabetic())
            .count()
            == 2
    };
    let has_markup = |line: &str| {
        let is_heading = line.starts_with('#') && has_title(line.trim_start_matches('#'), " ");
        is_heading || line.starts_with("```") || has_title(line, "**") && line[2..].contains("**")
    };
    super::html::has_tags(source) || source.lines().any(has_markup)
}

pub fn to_html(source: &str) -> String {
    let source = replace_formulas(&with_items_unindented(source), |formula, _| {
        protected(formula)
    });
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut is_code = false;
    let events = Parser::new_ext(&source, options).flat_map(|event| match event {
        Event::Start(Tag::CodeBlock(ref kind)) => {
            is_code = true;
            [sample_heading(kind), Some(event)]
        }
        Event::End(TagEnd::CodeBlock) => {
            is_code = false;
            [None, Some(event)]
        }
        // The entities of `protected` must stay entities.
        Event::Text(text) if is_code => [None, Some(Event::Html(escaped(&text).into()))],
        Event::Code(text) => {
            let code = format!("<code>{}</code>", escaped(&text));
            [None, Some(Event::InlineHtml(code.into()))]
        }
        _ => [None, Some(event)],
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.flatten());
    html
}

/// After a blank line, an indented `<li>` would be code.
fn with_items_unindented(source: &str) -> String {
    let lines = source
        .split_inclusive('\n')
        .map(|line| match line.trim_start() {
            item if item.starts_with("<li>") => item,
            _ => line,
        });
    lines.collect()
}

/// Markdown would take a formula's `_`, `*` and `\` for its own, unless they are entities.
fn protected(formula: &str) -> String {
    if formula.contains("</") {
        return formula.to_owned();
    }
    let mut protected = String::new();
    for letter in formula.replace("\\_", "_").chars() {
        match letter {
            '_' | '*' | '\\' | '|' | '[' | '<' => protected += &format!("&#{};", letter as u32),
            _ => protected.push(letter),
        }
    }
    protected
}

fn escaped(code: &str) -> String {
    code.replace('<', "&lt;")
}

/// Some archives label a sample by its fence, as in `input1`.
fn sample_heading(kind: &CodeBlockKind) -> Option<Event<'static>> {
    let CodeBlockKind::Fenced(label) = kind else {
        return None;
    };
    let side = ["input", "output"]
        .iter()
        .find(|it| label.starts_with(*it))?;
    Some(Event::Html(format!("<h3>Sample {side}</h3>").into()))
}
