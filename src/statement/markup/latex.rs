//! A statement in LaTeX, as ICPC packages and Polygon have it.

use super::delimiters::leading_formula;
use super::{Block, CODE, Kind, MATH, marked};

/// What text is written as, the longer spellings first.
const SPELLINGS: [(&str, &str); 12] = [
    ("``", "\""),
    ("''", "\""),
    ("<<", "\""),
    (">>", "\""),
    ("`", "'"),
    ("---", "—"),
    ("--", "—"),
    ("~", " "),
    ("&", " "),
    ("\\,", " "),
    ("\\ldots", "…"),
    ("\\dots", "…"),
];
/// Commands and environments with the number of their arguments that are no part of the text.
const SILENT: [(&str, usize); 16] = [
    ("problemname", 1),
    ("illustration", 3),
    ("includegraphics", 1),
    ("caption", 1),
    ("label", 1),
    ("ref", 1),
    ("vspace", 1),
    ("hspace", 1),
    ("epigraph", 2),
    ("exmpfile", 2),
    ("documentclass", 1),
    ("usepackage", 1),
    ("newcommand", 2),
    ("tabular", 1),
    ("minipage", 1),
    ("wrapfigure", 2),
];
/// Commands and environments that open a section, with its heading.
const HEADINGS: [(&str, &str); 11] = [
    ("Input", "Input"),
    ("InputFile", "Input"),
    ("Output", "Output"),
    ("OutputFile", "Output"),
    ("Interaction", "Interaction"),
    ("Constraints", "Constraints"),
    ("Example", "Examples"),
    ("Examples", "Examples"),
    ("Note", "Note"),
    ("Notes", "Note"),
    ("Scoring", "Scoring"),
];
/// The arguments of Polygon's `problem` environment.
const HEADER: [&str; 5] = ["title", "input", "output", "time limit", "memory limit"];

pub fn is_latex(source: &str) -> bool {
    let openings = [
        "\\section",
        "\\problemname",
        "\\begin{problem}",
        "\\InputFile",
    ];
    openings.iter().any(|it| source.contains(it))
}

pub fn blocks(source: &str) -> Vec<Block> {
    let mut scanner = Scanner {
        rest: source,
        ..Scanner::default()
    };
    while let Some(first) = scanner.rest.chars().next() {
        scanner.step(first);
    }
    scanner.end_paragraph();
    scanner.blocks
}

#[derive(Default)]
struct Scanner<'a> {
    rest: &'a str,
    /// For each open brace, what its end adds to the text.
    groups: Vec<Option<char>>,
    text: String,
    blocks: Vec<Block>,
}

impl<'a> Scanner<'a> {
    fn step(&mut self, first: char) {
        if let Some((tex, rest)) = leading_formula(self.rest) {
            self.text += &marked(MATH, tex);
            self.rest = rest;
        } else if let Some((_, text)) = SPELLINGS.iter().find(|it| self.eat(it.0)) {
            self.text += text;
        } else {
            self.rest = &self.rest[first.len_utf8()..];
            match first {
                '\\' => self.command(),
                '%' => self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..],
                '{' if self.eat("\\tt ") => self.open_group(CODE),
                '{' => self.groups.push(None),
                '}' => self.text.extend(self.groups.pop().flatten()),
                '\n' if self.rest.trim_start_matches([' ', '\t']).starts_with('\n') => {
                    self.end_paragraph()
                }
                _ => self.text.push(first),
            }
        }
    }

    /// After a backslash. An unknown command only styles its argument, which is read as it comes.
    fn command(&mut self) {
        let len = self
            .rest
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let name = &self.rest[..len];
        self.rest = &self.rest[len..];
        match name {
            "" if self.eat("\\") => self.end_paragraph(),
            "" => self
                .take_letter()
                .into_iter()
                .for_each(|it| self.text.push(it)),
            "par" | "item" => self.end_paragraph(),
            "texttt" | "t" if self.eat("{") => self.open_group(CODE),
            "footnote" if self.eat("{") => self.open_group(['(', ')']),
            "verb" => {
                let end = self.take_letter().map(String::from).unwrap_or_default();
                let code = self.take_until(&end);
                self.text += &marked(CODE, code);
            }
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                let title = self.argument();
                self.add(Kind::Heading, title);
            }
            "exmp" => {
                for side in ["Sample Input", "Sample Output"] {
                    let lines = self.argument();
                    self.add(Kind::Heading, side);
                    self.add(Kind::Lines, lines);
                }
            }
            "begin" => self.environment(),
            "end" => {
                self.argument();
                self.end_paragraph();
            }
            _ => self.listed(name),
        }
    }

    fn environment(&mut self) {
        self.end_paragraph();
        match self.argument() {
            name @ ("verbatim" | "lstlisting") => {
                let lines = self.take_until(&format!("\\end{{{name}}}"));
                self.add(Kind::Lines, lines);
            }
            "problem" => {
                for label in HEADER {
                    let line = format!("{label}: {}", self.argument());
                    self.add(Kind::Outside, &line);
                }
            }
            name => {
                self.skip_options();
                self.listed(name);
            }
        }
    }

    fn listed(&mut self, name: &str) {
        if let Some((_, heading)) = HEADINGS.iter().find(|it| it.0 == name) {
            self.add(Kind::Heading, heading);
        }
        for _ in 0..SILENT.iter().find(|it| it.0 == name).map_or(0, |it| it.1) {
            self.argument();
        }
    }

    /// The source in the braces that come next, if any do.
    fn argument(&mut self) -> &'a str {
        self.eat("*");
        self.skip_options();
        self.rest = self.rest.trim_start();
        if !self.eat("{") {
            return "";
        }
        let mut depth = 1;
        let is_end = |letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        };
        let (inside, rest) = self.rest.split_once(is_end).unwrap_or((self.rest, ""));
        self.rest = rest;
        inside
    }

    fn skip_options(&mut self) {
        if self.eat("[") {
            self.take_until("]");
        }
    }

    fn eat(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_letter(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn take_until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn open_group(&mut self, [open, close]: [char; 2]) {
        self.text.push(open);
        self.groups.push(Some(close));
    }

    fn add(&mut self, kind: Kind, text: &str) {
        self.end_paragraph();
        self.blocks.extend(Block::new(kind, text));
    }

    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.text);
        self.blocks.extend(Block::new(Kind::Paragraph, &text));
    }
}
