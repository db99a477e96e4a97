//! Small statements in Markdown, from their parts.

use upsolve::statement::{Draft, draft};

/// In `constraints`, a line is an item. `|` parts the samples' inputs.
pub fn program(story: &str, input: &str, constraints: &str, samples: &str) -> String {
    let mut text = format!("## Problem\n\n{story}\n\n## Input\n\n{input}\n\n");
    if !constraints.is_empty() {
        text += &format!("## Constraints\n\n{}\n", items(constraints));
    }
    for sample in samples.split('|') {
        text += &format!("## Sample Input\n\n```\n{sample}\n```\n\n");
        text += "## Sample Output\n\n```\n1\n```\n\n";
    }
    text
}

pub fn pictured(picture: &str, constraints: &str, samples: &str) -> String {
    program(
        "Solve it.",
        &format!("```\n{picture}\n```"),
        constraints,
        samples,
    )
}

pub fn told(input: &str, samples: &str) -> String {
    program("Solve it.", input, "", samples)
}

/// In LeetCode's form.
pub fn function(story: &str, constraints: &str, examples: &[&str]) -> String {
    let example = |it| format!("**Example 1:**\n\n```\nInput: {it}\nOutput: 1\n```\n\n");
    let examples: String = examples.iter().map(example).collect();
    format!(
        "{story}\n\n{examples}**Constraints:**\n\n{}",
        items(constraints)
    )
}

pub fn items(lines: &str) -> String {
    lines
        .lines()
        .map(|it| format!("- {}\n", it.trim()))
        .collect()
}

/// The spec on one line, without its assumptions.
pub fn flat(draft: &Draft) -> String {
    let spec = draft.spec.as_ref().unwrap_or_else(|it| panic!("{it:?}"));
    let lines = spec.lines().filter(|it| !it.starts_with("assume"));
    let joined = lines.map(str::trim).collect::<Vec<_>>().join("; ");
    joined.replace("{; ", "{ ").replace("; }", " }")
}

/// Checks that each statement is read whole, and gives its spec.
#[track_caller]
pub fn check_all<'a>(cases: impl IntoIterator<Item = (String, &'a str)>) {
    let wrong = cases.into_iter().filter_map(|(statement, wanted)| {
        let draft = draft(&statement);
        let found = draft.spec.as_ref().map(|_| flat(&draft));
        let is_right = found.as_deref() == Ok(wanted) && draft.unread.is_empty();
        (!is_right).then(|| {
            format!(
                "wanted {wanted}\n found {found:?}\nunread {:?}\n",
                draft.unread
            )
        })
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
