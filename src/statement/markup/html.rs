//! A page as a browser saves it, with its formulas rendered or not.

use scraper::{ElementRef, Html, Node, Selector};

use super::{Block, CELL, CODE, Kind, MATH, mathml};

/// What holds the statement on each site, the narrowest first.
const STATEMENTS: &[&str] = &[
    "#task-statement .lang-en", // AtCoder
    "#task-statement",
    ".problem-statement",                    // Codeforces
    "#problem-body",                         // Baekjoon
    "[data-track-load=description_content]", // LeetCode
    ".guide-section-description",            // Programmers
    ".content > .md",                        // CSES
    ".problembody",                          // Kattis
];
/// Elements that hold nothing to read, or a second rendering of a formula.
const SKIPPED: &str = "head, script:not([type^='math/tex']), style, noscript, svg, nav, footer, button, select, textarea, \
    .MathJax, .MathJax_Display, .MathJax_Preview, .MathJax_SVG, .MJX_Assistive_MathML, \
    .btn, .input-output-copier, .dropdown-menu, .mega-menu-content, \
    [style*='display: none']:not(.lang-en), [style*='display:none']:not(.lang-en)";
const HEADINGS: &str = "h1, h2, h3, h4, h5, h6, .section-title, .sample-test .title";
const FORMULAS: &str = "var, .tex-span, script";
const LITERALS: &str = "code, tt, kbd, samp, .tex-font-style-tt";
const BLOCKS: [&str; 12] = [
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "section",
    "table",
    "blockquote",
    "details",
    "summary",
    "dd",
    "dt",
];
/// Browsers stop nesting at 512.
const DEEPEST: usize = 600;

fn selector(source: &str) -> Selector {
    Selector::parse(source).expect("the selector is valid")
}

pub fn blocks(source: &str) -> Vec<Block> {
    let page = Html::parse_document(source);
    let statement = (STATEMENTS.iter()).find_map(|it| page.select(&selector(it)).next());
    let mut walker = Walker {
        selectors: &[SKIPPED, HEADINGS, FORMULAS, LITERALS].map(selector),
        statement: statement.unwrap_or(page.root_element()),
        kind: Kind::Outside,
        text: String::new(),
        blocks: Vec::new(),
    };
    walker.element(page.root_element(), 0);
    walker.blocks
}

struct Walker<'a> {
    selectors: &'a [Selector; 4],
    statement: ElementRef<'a>,
    /// Of the block that `text` will be.
    kind: Kind,
    text: String,
    blocks: Vec<Block>,
}

impl Walker<'_> {
    fn element(&mut self, element: ElementRef, depth: usize) {
        let [is_skipped, is_heading, is_formula, is_literal] =
            self.selectors.each_ref().map(|it| it.matches(&element));
        let (name, is_flowing) = (element.value().name(), self.kind == Kind::Paragraph);
        match name {
            _ if is_skipped || depth > DEEPEST => {}
            _ if element == self.statement => self.block(Kind::Paragraph, element, depth),
            _ if let Some(tex) = mathml::rendered_formula(element) => {
                self.text += &format!("{}{tex}{}", MATH[0], MATH[1])
            }
            _ if is_formula => self.marked(MATH, element, depth),
            _ if is_literal && self.kind != Kind::Lines => self.marked(CODE, element, depth),
            "sup" | "sub" => {
                self.text.push(if name == "sup" { '^' } else { '_' });
                self.marked(['{', '}'], element, depth);
            }
            "td" | "th" => self.marked([' ', CELL], element, depth),
            "br" if self.kind == Kind::Lines => self.text.push('\n'),
            "br" => self.end_block(),
            _ if is_heading && is_flowing => self.block(Kind::Heading, element, depth),
            "pre" if is_flowing => self.block(Kind::Lines, element, depth),
            "tr" if is_flowing => self.block(Kind::Row, element, depth),
            // Codeforces gives each line of a sample an element.
            "div" if self.kind == Kind::Lines => {
                self.children(element, depth);
                self.text
                    .extend((!self.text.ends_with('\n')).then_some('\n'));
            }
            _ if BLOCKS.contains(&name) && self.kind != Kind::Row || is_heading || name == "tr" => {
                self.block(self.kind, element, depth)
            }
            _ => self.children(element, depth),
        }
    }

    fn children(&mut self, element: ElementRef, depth: usize) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.text += text,
                (_, Some(inner)) => self.element(inner, depth + 1),
                _ => {}
            }
        }
    }

    fn marked(&mut self, [open, close]: [char; 2], element: ElementRef, depth: usize) {
        self.text.push(open);
        self.children(element, depth);
        self.text.push(close);
    }

    fn block(&mut self, kind: Kind, element: ElementRef, depth: usize) {
        self.end_block();
        let outer = std::mem::replace(&mut self.kind, kind);
        self.children(element, depth);
        self.end_block();
        self.kind = outer;
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.blocks.extend(Block::new(self.kind, &text));
    }
}
