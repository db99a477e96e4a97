//! The examples of a statement: pairs of texts, or a function's arguments and result.

use serde::Serialize;
use serde_json::Value;

use super::markup::{Block, CELL, Kind, pattern, unmarked};
use super::sections::{Section, Sections};

/// An input and its answer, as files would hold them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sample {
    /// A function's arguments are one JSON value a line.
    pub input: String,
    /// The answer that the statement shows.
    pub output: String,
}

/// The examples of a function.
pub struct Calls {
    /// Programmers names every function, and LeetCode's statements none.
    pub function: Option<&'static str>,
    pub parameters: Vec<String>,
    /// For each example.
    pub arguments: Vec<Vec<Value>>,
    pub results: Vec<String>,
}

pub fn of_program(sections: &Sections) -> Vec<Sample> {
    let [inputs, outputs] = [Section::SampleInput, Section::SampleOutput].map(|side| {
        let runs = sections.0.chunk_by(|_, next| next.1.kind != Kind::Heading);
        let texts = runs.filter(move |run| run[0].0 == side).map(|run| {
            let lines = run.iter().find(|it| it.1.kind == Kind::Lines);
            lines.map_or(String::new(), |it| as_file(&unmarked(&it.1.text)))
        });
        texts.collect::<Vec<_>>()
    });
    let pairs = inputs.into_iter().zip(outputs);
    pairs
        .map(|(input, output)| Sample { input, output })
        .collect()
}

/// Without blank lines at either end, or blanks at the end of a line.
fn as_file(text: &str) -> String {
    let lines = text
        .trim_end()
        .lines()
        .map(str::trim_end)
        .skip_while(|it| it.is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

impl Calls {
    pub fn find(sections: &Sections) -> Option<Calls> {
        let is_example = |it: &&(Section, Block)| {
            !matches!(it.0, Section::Page | Section::Story | Section::Constraints)
        };
        let blocks: Vec<&Block> = sections
            .0
            .iter()
            .filter(is_example)
            .map(|it| &it.1)
            .collect();
        Calls::in_table(sections).or_else(|| Calls::in_prose(&blocks))
    }

    /// Programmers has a column for each argument, and one for the result.
    fn in_table(sections: &Sections) -> Option<Calls> {
        let rows = sections
            .of(Section::Examples)
            .skip_while(|it| it.kind != Kind::Row)
            .take_while(|it| it.kind == Kind::Row);
        let mut rows = rows.map(|row| {
            let cells = row.text.trim_end().trim_end_matches(CELL).split(CELL);
            cells
                .map(|it| unmarked(it).trim().to_owned())
                .collect::<Vec<_>>()
        });
        let mut parameters = rows.next().filter(|it| it.len() > 1)?;
        parameters.pop();
        let examples = rows.filter_map(|mut cells| {
            let result = cells.pop().filter(|_| cells.len() == parameters.len())?;
            Some((
                cells.iter().map(|it| json(it)).collect::<Option<_>>()?,
                result,
            ))
        });
        let (arguments, results): (Vec<_>, _) = examples.unzip();
        (!arguments.is_empty()).then_some(Calls {
            function: Some("solution"),
            parameters,
            arguments,
            results,
        })
    }

    /// LeetCode writes `Input: nums = [1,2], k = 3`, and then `Output: 3`.
    fn in_prose(blocks: &[&Block]) -> Option<Calls> {
        let text = blocks
            .iter()
            .map(|it| unmarked(&it.text))
            .collect::<Vec<_>>()
            .join("\n");
        let found = pattern!(
            r"(?s)Input\s*:?\s*([A-Za-z_0-9]+\s*=.*?)\s*Output\s*:?\s*(\[.*?\][ \t]*(?:\n\s*[A-Z]|\z)|[^\n]*)"
        );
        let (mut calls, mut at) = (
            Calls {
                function: None,
                parameters: Vec::new(),
                arguments: Vec::new(),
                results: Vec::new(),
            },
            0,
        );
        while let Some(example) = found.captures_at(&text, at) {
            at = example.get(2)?.start();
            let Some((names, values)) = assignments(&example[1]) else {
                continue;
            };
            if calls.parameters.is_empty() {
                calls.parameters = names;
            }
            if values.len() == calls.parameters.len() {
                let result = example[2].rsplit_once('\n').map_or(&example[2], |it| it.0);
                calls
                    .results
                    .push(result.split("Explanation").next()?.trim().to_owned());
                calls.arguments.push(values);
            }
        }
        (!calls.arguments.is_empty()).then_some(calls)
    }

    /// Whether each result is a value. One such as `2, nums = [1,2,_]` needs a judge of its own.
    pub fn has_plain_results(&self) -> bool {
        self.results.iter().all(|it| json(it).is_some())
    }

    pub fn samples(&self) -> Vec<Sample> {
        let pairs = self.arguments.iter().zip(&self.results);
        let sample = |(arguments, result): (&Vec<Value>, &String)| Sample {
            input: arguments.iter().map(|it| format!("{it}\n")).collect(),
            output: json(result).map_or(result.clone(), |it| it.to_string()) + "\n",
        };
        pairs.map(sample).collect()
    }
}

/// JSON, but for the quotes and the truth values that editors and other languages bring in.
fn as_json(text: &str) -> String {
    let text = text.replace(['“', '”'], "\"");
    if text.contains('"') {
        text
    } else {
        text.replace(['\'', '‘', '’'], "\"")
            .replace("True", "true")
            .replace("False", "false")
    }
}

fn json(text: &str) -> Option<Value> {
    serde_json::from_str(&as_json(text)).ok()
}

fn assignments(text: &str) -> Option<(Vec<String>, Vec<Value>)> {
    let (text, mut all) = (as_json(text), (Vec::new(), Vec::new()));
    let mut rest = &*text;
    while let Some((name, after)) = rest.split_once('=') {
        // A number must be seen to end, which a comma right after it does not tell the parser.
        let after = after.trim_start();
        let len = if after.starts_with(['[', '"']) {
            after.len()
        } else {
            after.find([',', '\n', ' ']).unwrap_or(after.len())
        };
        let mut values = serde_json::Deserializer::from_str(&after[..len]).into_iter();
        all.extend([(
            name.trim_matches(|c: char| c == ',' || c.is_whitespace())
                .to_owned(),
            values.next()?.ok()?,
        )]);
        rest = &after[values.byte_offset()..];
    }
    Some(all)
}
