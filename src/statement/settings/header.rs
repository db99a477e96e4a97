//! The limits, files and labels that a site shows above a statement.
//!
//! A label and its value may be glued together, as in `time limit per test2 seconds`, or be in two
//! rows of a table. So a value is the first after its label that has a fitting unit.

use std::ops::RangeInclusive;

use super::Rules;
use crate::statement::markup::{Kind, unmarked};
use crate::statement::sections::{Section, Sections};

struct Limit {
    labels: &'static [&'static str],
    /// Each start of a unit's name, with the size of the unit.
    units: &'static [(&'static str, f64)],
    sensible: RangeInclusive<f64>,
}

const SECONDS: Limit = Limit {
    labels: &[
        "time limit",
        "timelimit",
        "시간 제한",
        "제한 시간",
        "実行時間制限",
    ],
    units: &[
        ("ms", 1e-3),
        ("milli", 1e-3),
        ("sec", 1.0),
        ("s ", 1.0),
        ("s,", 1.0),
        ("s.", 1.0),
        ("smemory", 1.0),
        ("초", 1.0),
    ],
    sensible: 0.001..=3600.0,
};
const MEBIBYTES: Limit = Limit {
    labels: &["memory limit", "메모리 제한", "メモリ制限"],
    units: &[
        ("kb", 1.0 / 1024.0),
        ("kib", 1.0 / 1024.0),
        ("kilob", 1.0 / 1024.0),
        ("mb", 1.0),
        ("mib", 1.0),
        ("megab", 1.0),
        ("mebib", 1.0),
        ("gb", 1024.0),
        ("gib", 1024.0),
        ("gigab", 1024.0),
    ],
    sensible: 1.0..=1_048_576.0,
};
/// How many letters after its label a value may start.
const FARTHEST_VALUE: usize = 80;
const FILE_ENDINGS: [&str; 5] = [".txt", ".in", ".out", ".dat", ".ans"];
/// Baekjoon's labels beside the title.
const MANY_ANSWERS: &str = "스페셜 저지";
const INTERACTIVE: &str = "인터랙티브";

pub fn read(sections: &Sections) -> Rules {
    let is_above = |it: Section| matches!(it, Section::Page | Section::Story);
    let blocks = sections
        .0
        .iter()
        .take_while(|it| is_above(it.0) || it.0 == Section::Other);
    let texts = blocks
        .filter(|it| it.1.kind != Kind::Lines)
        .map(|it| unmarked(&it.1.text) + " ");
    let text: String = texts.collect();
    let small = text.to_ascii_lowercase();
    // The page's foot has the labels' words too.
    let title = &text[..SECONDS.after_labels(&small).min().unwrap_or(0)];
    Rules {
        time_limit: SECONDS.find(&small),
        memory_limit: MEBIBYTES.find(&small).map(|it| it.round() as u64),
        input_file: file(&text, &small, "input"),
        output_file: file(&text, &small, "output"),
        many_answers: title.contains(MANY_ANSWERS),
        interactive: title.contains(INTERACTIVE),
        ..Rules::default()
    }
}

impl Limit {
    fn after_labels(&self, text: &str) -> impl Iterator<Item = usize> {
        let found = self
            .labels
            .iter()
            .flat_map(move |it| text.match_indices(it));
        found.map(|(at, label)| at + label.len())
    }

    fn find(&self, text: &str) -> Option<f64> {
        self.after_labels(text).find_map(|start| {
            let near = text[start..].char_indices().take(FARTHEST_VALUE);
            let mut numbers = near
                .map(|it| text.split_at(start + it.0))
                .filter(|it| !it.0.ends_with(is_numeric));
            numbers.find_map(|it| self.leading(it.1))
        })
    }

    fn leading(&self, text: &str) -> Option<f64> {
        let unit = text.trim_start_matches(is_numeric);
        let number: f64 = text[..text.len() - unit.len()].parse().ok()?;
        let (_, size) = self
            .units
            .iter()
            .find(|it| unit.trim_start().starts_with(it.0))?;
        Some(number * size).filter(|it| self.sensible.contains(it))
    }
}

fn is_numeric(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

/// `small` is the text in small letters, in which the label is looked for.
fn file(text: &str, small: &str, label: &str) -> Option<String> {
    small.match_indices(label).find_map(|(at, _)| {
        let after = text[at + label.len()..].trim_start();
        let after = after
            .strip_prefix("file")
            .unwrap_or(after)
            .trim_start_matches([':', ' ']);
        let is_letter = |it: &char| it.is_ascii_alphanumeric() || "._-".contains(*it);
        let name: String = after
            .chars()
            .take(FARTHEST_VALUE)
            .take_while(is_letter)
            .collect();
        let is_file = name.starts_with(char::is_alphanumeric)
            && FILE_ENDINGS.iter().any(|it| name.ends_with(it));
        is_file.then_some(name)
    })
}
