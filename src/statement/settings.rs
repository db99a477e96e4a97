//! What a statement says of how a solution is run and judged.

use serde::Serialize;

use super::formula::term::Term;
use super::formula::tokens::{Notation, Token};
use super::markup::{Kind, unmarked};
use super::phrases::{Stage, Table};
use super::sections::{Section, Sections};
use super::sentence::{kind, phrases, split};

/// The limits and rules that a statement gives. Each has the name of its setting in `upsolve.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Rules {
    /// CPU seconds for one case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    /// Peak memory in MiB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_limit: Option<u64>,
    /// The absolute or relative error allowed in numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// Whether answers may be in any letter case.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    /// Whether the parts of an answer may come in any order.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub any_order: bool,
    /// Whether an input may have several right answers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub many_answers: bool,
    /// Whether the solution talks with the judge.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    /// The file that the judge puts the input in, if that is not standard input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_file: Option<String>,
    /// The file that it takes the output from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_file: Option<String>,
}

impl Rules {
    pub(super) fn read(sections: &Sections, notation: Notation) -> Rules {
        let mut rules = Rules {
            interactive: sections.has(Section::Interaction),
            ..Rules::default()
        };
        let is_said = |it: &&(Section, super::markup::Block)| {
            it.1.kind != Kind::Lines && !matches!(it.0, Section::Examples | Section::SampleInput)
        };
        let blocks: Vec<_> = sections.0.iter().filter(is_said).collect();
        // A limit and its label may be blocks of their own, or rows of a table.
        let head = blocks
            .iter()
            .take_while(|it| matches!(it.0, Section::Page | Section::Story))
            .map(|it| unmarked(&it.1.text));
        rules.read_header(&head.collect::<Vec<_>>().join(" "));
        for (section, block) in blocks.into_iter().filter(|it| it.0 != Section::Page) {
            for sentence in split(&block.text) {
                let (table, tokens) = (Table::of(sentence), phrases(sentence, notation));
                let found =
                    (0..tokens.len()).filter_map(|at| table.find(Stage::Settings, &tokens, at));
                for token in found.flat_map(|it| it.1) {
                    if let Token::Term(term) = token {
                        rules.note(&term, *section);
                    }
                }
            }
        }
        rules
    }

    fn read_header(&mut self, text: &str) {
        use super::markup::pattern;
        let time = pattern!(
            r"(?:(?:[Tt]ime [Ll]imit(?: per test)?|시간 제한[^0-9]{0,60})[\s:]*)([0-9.]+) ?(ms|milli|s|초)"
        );
        let memory = pattern!(
            r"(?:[Mm]emory [Ll]imit(?: per test)?[\s:]*|메모리 제한.{0,120}?)([0-9]+) ?(K|M|G|k|m|g)(?:i?B|[a-z]+bytes?)"
        );
        self.time_limit = time.captures(text).and_then(|it| {
            Some(it[1].parse::<f64>().ok()? / if it[2].starts_with('m') { 1e3 } else { 1.0 })
        });
        self.memory_limit = memory.captures(text).and_then(|it| {
            let shift = "kmg".find(&it[2].to_lowercase())? * 10;
            Some(it[1].parse::<u64>().ok()?.checked_shl(shift as u32)? >> 10)
        });
        self.time_limit = self.time_limit.filter(|it| (0.001..=3600.0).contains(it));
        self.memory_limit = self.memory_limit.filter(|it| (1..=1 << 20).contains(it));
        let files = pattern!(r"(?i-u)\b(in|out)put(?: file)?:? ?([A-Za-z0-9_]+\.(?:txt|in|out))\b");
        for found in files.captures_iter(text) {
            let file = if found[1].len() == 2 {
                &mut self.input_file
            } else {
                &mut self.output_file
            };
            file.get_or_insert(found[2].to_owned());
        }
        self.many_answers |= pattern!(r"스페셜 저지(?: [^제]|$)").is_match(text);
        self.interactive |= text.contains("인터랙티브");
    }

    fn note(&mut self, meaning: &Term, section: Section) {
        // A story's "in any order" is mostly about the moves that may be made.
        let is_about_answer = section == Section::Output;
        match (kind(meaning), meaning.parts().1) {
            ("tolerance", _) => {
                let error = meaning
                    .all()
                    .into_iter()
                    .filter_map(Term::constant)
                    .find(|it| *it > 0.0 && *it < 0.5);
                self.tolerance = self.tolerance.into_iter().chain(error).reduce(f64::max);
            }
            ("anycase", _) => self.ignore_case = true,
            ("anyorder", _) => self.any_order = true,
            ("outputorder", _) => self.any_order |= is_about_answer,
            ("many", _) => self.many_answers = true,
            ("outputmany", _) => self.many_answers |= is_about_answer,
            ("interactive", _) => self.interactive = true,
            _ => {}
        }
    }
}
