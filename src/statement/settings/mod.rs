//! What a statement says of how a solution is run and judged.

mod cues;
mod header;

use serde::Serialize;

use super::formula::tokens::Notation;
use super::markup::Kind;
use super::samples::{self, Calls, Sample};
use super::sections::{Section, Sections};
use super::sentence::split;
use cues::Cues;

// Each way of saying a thing is the cues that one sentence must have, from the tables of settings.
// `output` is a cue of each sentence in that section, since a story says such things of its moves.
const TOLERANCE: &[&str] = &["error", "output nearness"];
const ANY_CASE: &[&str] = &["anycase", "output case"];
const ANY_ORDER: &[&str] = &["anyorder", "output order"];
const INTERACTIVE: &[&str] = &["interactive"];
const MANY_ANSWERS: &[&str] = &[
    "many",
    "any accepted",
    "other accepted",
    "output loose",
    "several any print",
    "several free accepted",
    "output several free",
    "output any print",
];
/// These mean many answers unless a tolerance, any case or any order accounts for them.
const OTHER_ANSWERS: &[&str] = &["also", "output free accepted"];
/// A thing that is to be built is seldom the only one of its kind. Each way of asking for one has
/// the ways of saying that it is.
const CONSTRUCTIONS: [(&str, &[&str]); 2] = [
    ("output construction", &["unique"]),
    ("construct", &["unique", "output settled"]),
];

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
        let mut sentences = Vec::new();
        for (section, block) in &sections.0 {
            if *section != Section::Page && !matches!(block.kind, Kind::Heading | Kind::Row) {
                let each = split(&block.text)
                    .into_iter()
                    .filter(|_| is_prose(*section, block.kind));
                sentences.extend(each.map(|it| Cues::read(it, *section, notation)));
            }
        }
        let says = |ways: &[&str]| {
            ways.iter()
                .any(|way| sentences.iter().any(|it| it.has_all(way)))
        };
        let about_errors = sentences
            .iter()
            .filter(|it| TOLERANCE.iter().any(|way| it.has_all(way)));
        let tolerance = about_errors.flat_map(Cues::small_amounts).reduce(f64::max);
        let (ignore_case, any_order) = (says(ANY_CASE), says(ANY_ORDER));
        let is_explained = tolerance.is_some() || ignore_case || any_order;
        let is_built = CONSTRUCTIONS.iter().any(|it| says(&[it.0]) && !says(it.1));
        let header = header::read(sections);
        Rules {
            tolerance,
            ignore_case,
            any_order,
            many_answers: says(MANY_ANSWERS)
                || (header.many_answers || says(OTHER_ANSWERS)) && !is_explained
                || any_order && !has_flat_answers(sections)
                || is_built && sections.has(Section::Output),
            interactive: header.interactive
                || sections.has(Section::Interaction)
                || says(INTERACTIVE),
            ..header
        }
    }
}

/// Whether each sample's answer is a plain list. In any other, "in any order" may be about a part of
/// it, or about the parts of its parts, which comparing in any order does not allow for.
fn has_flat_answers(sections: &Sections) -> bool {
    let is_list = |it: &Sample| !it.output.trim_end().contains('\n') || !it.output.contains(' ');
    match Calls::find(sections) {
        Some(calls) => calls
            .samples()
            .iter()
            .all(|it| !it.output.starts_with("[[")),
        None => samples::of_program(sections).iter().all(is_list),
    }
}

/// LeetCode explains an example in the same lines that show it.
fn is_prose(section: Section, kind: Kind) -> bool {
    kind == Kind::Paragraph || section == Section::Examples
}
