//! The phrase tables, in a folder for each human language.
//!
//! A row is `PATTERN => MEANING`, and `<name> := PATTERN` defines a part of one. [`pattern`] says what
//! a pattern can have. A meaning is formulas, with `;` between them. A line such as `[words]` starts a
//! [`Stage`], and in each the longest phrase at a place wins.

mod pattern;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::formula::grammar;
use super::formula::term::Term;
use super::formula::tokens::{Notation, Token, is_hangul, tokens};
use super::markup::MATH;
use pattern::{Captures, Definitions, Step};

#[derive(Clone, Copy)]
pub enum Stage {
    /// Name the section that a short block opens.
    Headings,
    /// Are replaced, once expressions are read.
    Words,
    /// Are replaced, once lists are read.
    Nouns,
    /// Are replaced, once comparisons are read.
    Clauses,
    /// Say what a sentence means. `it` is its subject, and a row with no meaning says nothing.
    Facts,
    /// Are looked for anywhere in a sentence.
    Settings,
}

const STAGES: [&str; 6] = [
    "[headings]",
    "[words]",
    "[nouns]",
    "[clauses]",
    "[facts]",
    "[settings]",
];
/// Rewriting ends after this many passes, so that no table can make it go on for ever.
const MOST_PASSES: usize = 6;

macro_rules! rows_of {
    ($language:literal) => {
        concat!(
            include_str!(concat!($language, "/headings.txt")),
            include_str!(concat!($language, "/terms.txt")),
            include_str!(concat!($language, "/facts.txt")),
            include_str!(concat!($language, "/settings.txt")),
        )
    };
}

static ENGLISH: LazyLock<Table> = LazyLock::new(|| Table::parse(rows_of!("english")));
static KOREAN: LazyLock<Table> = LazyLock::new(|| Table::parse(rows_of!("korean")));

struct Row {
    pattern: Vec<Step>,
    /// Read only once the row matches, since most never do.
    meaning: &'static str,
}

#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// For each stage, the rows that can start with each token.
    index: [FxHashMap<String, Vec<usize>>; STAGES.len()],
}

impl Table {
    pub fn of(text: &str) -> &'static Table {
        if text.contains(is_hangul) {
            &KOREAN
        } else {
            &ENGLISH
        }
    }

    fn parse(source: &'static str) -> Table {
        let (mut table, mut definitions, mut stage) = (Table::default(), Definitions::default(), 0);
        for line in source
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty() && !it.starts_with('#'))
        {
            let steps = |source: &str| pattern::parse(&mut &*format!("({source})"), &definitions);
            if let Some(place) = STAGES.iter().position(|it| *it == line) {
                stage = place;
            } else if let Some((name, source)) = line.split_once(" := ") {
                let step = steps(source).remove(0);
                definitions.insert(name.to_owned(), step);
            } else {
                let (source, meaning) = line
                    .rsplit_once(" =>")
                    .unwrap_or_else(|| panic!("not a row: {line}"));
                let (pattern, mut keys) = (steps(source), Vec::new());
                pattern::first_keys(&pattern, &mut keys);
                for key in keys {
                    let rows = table.index[stage].entry(key.to_owned()).or_default();
                    rows.extend(Some(table.rows.len()).filter(|it| rows.last() != Some(it)));
                }
                table.rows.push(Row { pattern, meaning });
            }
        }
        table
    }

    /// The end and the meaning of the longest phrase that starts at `at`. Of two alike, the earlier row wins.
    pub fn find(&self, stage: Stage, tokens: &[Token], at: usize) -> Option<(usize, Vec<Token>)> {
        let mut best: Option<(usize, &Row, Captures)> = None;
        let keys = [pattern::key(tokens.get(at)?), pattern::ANY_WORD];
        for row in keys
            .into_iter()
            .filter_map(|it| self.index[stage as usize].get(it))
            .flatten()
        {
            let row = &self.rows[*row];
            pattern::search(
                &row.pattern,
                tokens,
                (at, &mut Vec::new()),
                &mut |end, captures| {
                    if end > best.as_ref().map_or(at, |it| it.0) {
                        best = Some((end, row, captures.clone()));
                    }
                },
            );
        }
        best.map(|(end, row, captures)| (end, row.meaning(&captures)))
    }

    /// Replaces each phrase by its meaning, until none is left.
    pub fn rewrite(&self, stage: Stage, mut tokens: Vec<Token>) -> Vec<Token> {
        for _ in 0..MOST_PASSES {
            let (mut at, mut rewritten) = (0, Vec::new());
            while at < tokens.len() {
                let (end, meaning) = (self.find(stage, &tokens, at))
                    .unwrap_or_else(|| (at + 1, vec![tokens[at].clone()]));
                rewritten.extend(meaning);
                at = end;
            }
            if std::mem::replace(&mut tokens, rewritten) == tokens {
                break;
            }
        }
        tokens
    }
}

impl Row {
    fn meaning(&self, captures: &Captures) -> Vec<Token> {
        let fill = |part: &Term| match part {
            Term::Name(name, _) => (captures.iter())
                .find(|it| name.chars().eq([it.0]))
                .map(|it| pattern::captured(it.1)),
            _ => None,
        };
        let formula = tokens(
            &format!("{}{}", MATH[0], self.meaning),
            Notation::Programming,
        );
        let each = grammar::meanings(&formula).into_iter();
        each.map(|token| match token {
            Token::Term(term) => Token::Term(term.replace(&fill).replace(&folded)),
            other => other,
        })
        .collect()
    }
}

/// The product that "10억" means, as one number.
fn folded(term: &Term) -> Option<Term> {
    let is_scaled =
        matches!(term.parts(), ("*", [_, Term::Number(unit)]) if unit.starts_with("1000"));
    term.small().filter(|_| is_scaled).map(Term::integer)
}
