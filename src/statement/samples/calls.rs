//! The examples of a function.

use serde_json::Value;

use super::{Sample, values};
use crate::statement::markup::{Block, CELL, Kind, unmarked};
use crate::statement::sections::{Section, Sections};

pub struct Calls {
    /// Programmers names every function, and LeetCode's statements none.
    pub function: Option<&'static str>,
    pub parameters: Vec<String>,
    /// For each example.
    pub arguments: Vec<Vec<Value>>,
    pub results: Vec<String>,
}

impl Calls {
    pub fn find(sections: &Sections) -> Option<Calls> {
        Calls::in_table(sections).or_else(|| Calls::in_prose(sections))
    }

    /// Leaves out each example that has not a value for every parameter.
    fn new(
        function: Option<&'static str>,
        parameters: Vec<String>,
        examples: impl Iterator<Item = (Vec<Value>, String)>,
    ) -> Option<Calls> {
        let complete = examples.filter(|it| it.0.len() == parameters.len());
        let (arguments, results): (Vec<_>, _) = complete.unzip();
        (!arguments.is_empty()).then_some(Calls {
            function,
            parameters,
            arguments,
            results,
        })
    }

    /// Programmers has a column for each argument, and one for the result.
    fn in_table(sections: &Sections) -> Option<Calls> {
        let is_row = |it: &&Block| it.kind == Kind::Row;
        let blocks = sections.of(Section::Examples);
        let mut rows = blocks
            .skip_while(|it| !is_row(it))
            .take_while(is_row)
            .map(cells);
        let mut parameters = rows.next().filter(|it| it.len() > 1)?;
        parameters.pop();
        let examples = rows.filter_map(|mut cells| {
            let result = cells.pop()?;
            let arguments = cells.iter().map(|it| values::whole(it));
            Some((arguments.collect::<Option<_>>()?, result))
        });
        Calls::new(Some("solution"), parameters, examples)
    }

    /// LeetCode writes `Input: nums = [1,2], k = 3`, and then `Output: 3`.
    fn in_prose(sections: &Sections) -> Option<Calls> {
        let elsewhere = [Section::Page, Section::Constraints];
        let blocks = sections.0.iter().filter(|it| !elsewhere.contains(&it.0));
        let text: String = blocks
            .map(|it| format!("\n{}", unmarked(&it.1.text)))
            .collect();
        let mut examples = labelled(&text, "Input").filter_map(example).peekable();
        let parameters = examples.peek()?.0.iter().map(|it| it.0.clone()).collect();
        let unnamed = examples
            .map(|(arguments, result)| (arguments.into_iter().map(|it| it.1).collect(), result));
        Calls::new(None, parameters, unnamed)
    }

    /// Whether each result is a value. One such as `2, nums = [1,2,_]` needs a judge of its own.
    pub fn has_plain_results(&self) -> bool {
        self.results.iter().all(|it| values::whole(it).is_some())
    }

    pub fn samples(&self) -> Vec<Sample> {
        let sample = |(arguments, result): (&Vec<Value>, &String)| Sample {
            input: arguments.iter().map(|it| format!("{it}\n")).collect(),
            output: values::whole(result).map_or(result.clone(), |it| it.to_string()) + "\n",
        };
        let pairs = self.arguments.iter().zip(&self.results);
        pairs.map(sample).collect()
    }
}

fn cells(row: &Block) -> Vec<String> {
    let cells = row.text.trim_end().trim_end_matches(CELL).split(CELL);
    cells.map(|it| unmarked(it).trim().to_owned()).collect()
}

/// The text from each such label to the next.
fn labelled<'a>(text: &'a str, label: &'a str) -> impl Iterator<Item = &'a str> {
    let parts = text.split(label).skip(1);
    parts.map(|it| it.trim_start().trim_start_matches(':').trim_start())
}

/// The arguments and the result, from the text after `Input`.
fn example(text: &str) -> Option<(Vec<(String, Value)>, String)> {
    let arguments = values::assignments(text.split("Output").next()?)?;
    let output = labelled(text, "Output")
        .next()?
        .split("Explanation")
        .next()?;
    // A list may take several lines.
    let after_value = values::leading(output).map_or(output, |it| it.1);
    let line_end = after_value.find('\n').unwrap_or(after_value.len());
    let result = &output[..output.len() - after_value.len() + line_end];
    Some((arguments, result.trim().to_owned()))
}
