//! A page as a browser saves it, with its formulas rendered or not.

use scraper::{ElementRef, Html, Node, Selector};

use super::pruning::{DEEPEST, pruned};
use super::{Block, CELL, CODE, Kind, MATH, is_mark, marked, mathml, without_marks};

/// What holds the statement on each site, the narrowest first.
const STATEMENTS: &[&str] = &[
    "#task-statement .lang-en",              // AtCoder
    "#task-statement",                       // AtCoder, in one language
    ".problem-statement",                    // Codeforces
    "#problem-body",                         // Baekjoon
    "[data-track-load=description_content]", // LeetCode
    ".guide-section-description",            // Programmers
    ".content > .md",                        // CSES
    ".problembody",                          // Kattis
];

#[derive(Clone, Copy)]
enum Role {
    /// Holds nothing to read, or a second rendering of a formula.
    Skipped,
    Rendered,
    Formula,
    Code,
    Script(char),
    Break,
    Cell,
    /// Lines under a heading that the page has elsewhere.
    Sample(&'static str),
    /// A block of its own kind.
    Special(Kind),
    Block,
}

/// The first that matches an element counts. Any other element is just its content.
const ROLES: &[(Role, &str)] = &[
    (Role::Rendered, ".katex, mjx-container, math"),
    (
        Role::Skipped,
        "head, noscript, nav, footer, button, select, s, del, strike, .tex-font-style-striked, \
        .MathJax, .MathJax_Display, .MathJax_Preview, .MathJax_SVG, .MathJax_CHTML, \
        .btn, .btn-copy, .input-output-copier, .dropdown-menu, \
        [style*='display: none'], [style*='display:none']",
    ),
    (Role::Formula, "var, .tex-span, .math, script"),
    (Role::Code, "code, tt, kbd, samp, .tex-font-style-tt"),
    (Role::Script('^'), "sup"),
    (Role::Script('_'), "sub"),
    (Role::Break, "br"),
    (Role::Cell, "td, th"),
    (
        Role::Special(Kind::Heading),
        "h1, h2, h3, h4, h5, h6, .section-title, .sample-test .title",
    ),
    (Role::Special(Kind::Outside), ".problem-statement > .header"),
    (Role::Sample("Sample Output"), "table.sample td + td pre"), // Kattis
    (Role::Sample("Sample Input"), "table.sample pre"),
    (Role::Special(Kind::Lines), "pre"),
    (Role::Special(Kind::Row), "tr"),
    (
        Role::Block,
        "p, div, li, ul, ol, section, table, blockquote, details, summary, dd, dt",
    ),
];

/// Markdown may start with a tag too, but only Markdown has fences.
pub fn is_page(source: &str) -> bool {
    let start = source.trim_start().as_bytes();
    let is_document = ["<!doctype", "<html", "<!-- saved"].iter().any(|opening| {
        (start.get(..opening.len())).is_some_and(|it| it.eq_ignore_ascii_case(opening.as_bytes()))
    });
    is_document || start.starts_with(b"<") && has_tags(source) && !source.contains("\n```")
}

pub fn has_tags(source: &str) -> bool {
    ["</p>", "</div>", "</pre>"]
        .iter()
        .any(|it| source.contains(it))
}

fn selector(source: &str) -> Selector {
    Selector::parse(source).expect("the selector is valid")
}

pub fn blocks(source: &str) -> Vec<Block> {
    let page = Html::parse_document(&pruned(source));
    let statement = (STATEMENTS.iter()).find_map(|it| page.select(&selector(it)).next());
    let mut walker = Walker {
        roles: ROLES.iter().map(|it| (it.0, selector(it.1))).collect(),
        statement: statement.unwrap_or(page.root_element()),
        kind: Kind::Outside,
        is_in_formula: false,
        depth: 0,
        text: String::new(),
        blocks: Vec::new(),
    };
    walker.element(page.root_element());
    walker.blocks
}

struct Walker<'a> {
    roles: Vec<(Role, Selector)>,
    statement: ElementRef<'a>,
    /// Of the block that `text` will be.
    kind: Kind,
    is_in_formula: bool,
    depth: usize,
    text: String,
    blocks: Vec<Block>,
}

impl Walker<'_> {
    fn element(&mut self, element: ElementRef) {
        // The statement is read even if it is hidden, as the language that was not chosen is.
        if element == self.statement {
            return self.block(Kind::Paragraph, element);
        }
        let role = self.roles.iter().find(|it| it.1.matches(&element));
        match (role.map(|it| it.0), self.kind) {
            (Some(Role::Skipped), _) => {}
            (Some(Role::Rendered), _) => self.rendered(element),
            (Some(Role::Formula), _) if !self.is_in_formula => {
                self.is_in_formula = true;
                self.enclosed(MATH, element);
                self.is_in_formula = false;
            }
            (Some(Role::Script(sign)), _) => {
                self.text.push(sign);
                self.enclosed(['{', '}'], element);
            }
            (Some(Role::Break), Kind::Lines) => self.text.push('\n'),
            (Some(Role::Break), Kind::Row) => self.text.push(' '),
            (Some(Role::Break), _) => self.end_block(),
            // Codeforces gives each line of a sample an element.
            (Some(Role::Block), Kind::Lines) => {
                self.children(element);
                if !self.text.ends_with('\n') {
                    self.text.push('\n');
                }
            }
            (_, Kind::Lines) => self.children(element),
            (Some(Role::Code), _) => self.enclosed(CODE, element),
            (Some(Role::Cell), _) => self.enclosed([' ', CELL], element),
            (Some(Role::Sample(heading)), _) => {
                self.end_block();
                self.blocks.extend(Block::new(Kind::Heading, heading));
                self.block(Kind::Lines, element);
            }
            (Some(Role::Special(kind)), Kind::Paragraph) => self.block(kind, element),
            (Some(Role::Special(_) | Role::Block), Kind::Row) => self.children(element),
            (Some(Role::Special(_) | Role::Block), kind) => self.block(kind, element),
            (Some(Role::Formula) | None, _) => self.children(element),
        }
    }

    fn children(&mut self, element: ElementRef) {
        self.depth += 1;
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.text.extend(text.split(is_mark)),
                (_, Some(inner)) if self.depth < DEEPEST => self.element(inner),
                _ => {}
            }
        }
        self.depth -= 1;
    }

    fn rendered(&mut self, element: ElementRef) {
        let tex = without_marks(&mathml::tex(element));
        match self.is_in_formula {
            true => self.text += &tex,
            false => self.text += &marked(MATH, &tex),
        }
    }

    fn enclosed(&mut self, [open, close]: [char; 2], element: ElementRef) {
        self.text.push(open);
        self.children(element);
        self.text.push(close);
    }

    fn block(&mut self, kind: Kind, element: ElementRef) {
        self.end_block();
        let outer = std::mem::replace(&mut self.kind, kind);
        self.children(element);
        self.end_block();
        self.kind = outer;
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.blocks.extend(Block::new(self.kind, &text));
    }
}
