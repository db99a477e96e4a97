//! Cuts a page down before it is parsed.
//!
//! Most of a saved page is scripts, styles, images and the glyphs of formulas, which are passed over
//! here many times faster. The parser also takes quadratic time in the nesting, and in the number of
//! a tag's attributes.

use memchr::{memchr, memmem};

/// Elements whose content is not HTML, or is of no use.
const OPAQUE: [&str; 5] = ["script", "style", "svg", "textarea", "mjx-math"];
/// Elements that need no end tag, and do not pile up without one.
const SELF_ENDING: &str = "area base br col embed hr img input li link meta option p param source tbody td th thead tr wbr";
/// The page ends where it nests deeper. Browsers stop at 512.
pub const DEEPEST: usize = 600;
/// Attributes that reach further into their tag than this are left out.
const LONGEST_TAG: usize = 400;

pub fn pruned(mut page: &str) -> String {
    let (mut kept, mut open) = (String::new(), Vec::new());
    while let Some(start) = memchr(b'<', page.as_bytes()) {
        kept += &page[..start];
        page = &page[start..];
        if page.starts_with("<!--") {
            page = after(page, "-->");
            continue;
        }
        let Some(tag) = Tag::leading(page) else {
            kept.push('<');
            page = &page[1..];
            continue;
        };
        page = &page[tag.len..];
        if let Some(rest) = tag.skip_content(page) {
            page = rest;
            continue;
        }
        tag.track(&mut open);
        if open.len() > DEEPEST {
            return kept;
        }
        kept += tag.kept;
        kept.push('>');
    }
    kept + page
}

fn after<'a>(text: &'a str, end: &str) -> &'a str {
    memmem::find(text.as_bytes(), end.as_bytes()).map_or("", |at| &text[at + end.len()..])
}

struct Tag<'a> {
    name: &'a str,
    /// Its text without the `>` and the attributes that are left out.
    kept: &'a str,
    len: usize,
}

impl<'a> Tag<'a> {
    fn leading(text: &'a str) -> Option<Self> {
        let named = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
        if !named.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let name = named.split([' ', '\t', '\n', '\r', '/', '>']).next()?;
        let (bytes, mut at, mut cut) = (text.as_bytes(), 0, text.len() - named.len() + name.len());
        while let Some(&byte) = bytes.get(at) {
            if (byte == b'>' || byte.is_ascii_whitespace()) && at <= LONGEST_TAG {
                cut = at;
            }
            at += 1;
            match (byte, bytes.get(at)) {
                (b'>', _) => break,
                (b'=', Some(&quote @ (b'"' | b'\''))) => {
                    at = memchr(quote, &bytes[at + 1..]).map_or(bytes.len(), |it| at + it + 2);
                }
                _ => {}
            }
        }
        let (kept, len) = (&text[..cut], at);
        Some(Tag { name, kept, len })
    }

    fn is_start(&self) -> bool {
        !self.kept.starts_with("</") && !self.kept.ends_with('/')
    }

    /// What follows the element, if it is one to leave out.
    fn skip_content(&self, content: &'a str) -> Option<&'a str> {
        if self.kept.starts_with("<span class=\"katex-html\"") {
            return Some(after_span(content));
        }
        // MathJax 2 keeps the source of a formula in a script.
        let is_formula = self.name == "script" && self.kept.contains("math/tex");
        let is_opaque = self.is_start() && OPAQUE.contains(&self.name) && !is_formula;
        is_opaque.then(|| after(after(content, &format!("</{}", self.name)), ">"))
    }

    /// An end tag out of turn closes nothing here, so that the depth is never too low.
    fn track(&self, open: &mut Vec<&'a str>) {
        let is_named = |name: &str| name.eq_ignore_ascii_case(self.name);
        if !self.kept.starts_with("</") {
            open.extend((!SELF_ENDING.split(' ').any(is_named)).then_some(self.name));
        } else if open.last().copied().is_some_and(is_named) {
            open.pop();
        }
    }
}

fn after_span(content: &str) -> &str {
    let mut depth = 1;
    for at in memchr::memchr_iter(b'<', content.as_bytes()) {
        let tag = &content[at..];
        depth += i32::from(tag.starts_with("<span")) - i32::from(tag.starts_with("</span"));
        if depth == 0 {
            return after(tag, ">");
        }
    }
    ""
}
