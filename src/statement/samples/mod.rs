//! The examples of a statement: pairs of texts, or a function's arguments and result.

mod calls;
mod values;

pub use calls::Calls;

use serde::Serialize;

use super::markup::{Block, Kind, unmarked};
use super::sections::{Section, Sections};

/// An input and its answer, as files would hold them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sample {
    /// A function's arguments are one JSON value a line.
    pub input: String,
    /// The answer that the statement shows.
    pub output: String,
}

/// The inputs and the outputs are paired in their order, whether they take turns or not.
pub fn of_program(sections: &Sections) -> Vec<Sample> {
    let [mut inputs, mut outputs] = [Section::SampleInput, Section::SampleOutput].map(|side| {
        let parts = sections.0.chunk_by(|_, next| next.1.kind != Kind::Heading);
        parts
            .filter(|it| it[0].0 == side)
            .map(file)
            .collect::<Vec<_>>()
    });
    // Then a heading with nothing under it is one too many, and no sample that lacks a side.
    if inputs.len() != outputs.len() {
        inputs.retain(Option::is_some);
        outputs.retain(Option::is_some);
    }
    let pairs = inputs
        .into_iter()
        .zip(outputs)
        .filter_map(|(input, output)| input.zip(output));
    pairs
        .map(|(input, output)| Sample { input, output })
        .collect()
}

/// The first lines under a heading, without blank ones at either end or blanks at the end of any.
fn file(part: &[(Section, Block)]) -> Option<String> {
    let (_, block) = part.iter().find(|it| it.1.kind == Kind::Lines)?;
    let text = unmarked(&block.text);
    let lines = text.trim_end().lines().map(str::trim_end);
    let lines = lines.skip_while(|it| it.is_empty());
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}
