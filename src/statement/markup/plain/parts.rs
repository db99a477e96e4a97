//! Cuts plain text at the lines that are headings.

use crate::statement::sections::{Outline, Section, heading};

/// The labels of the buttons beside a sample.
const BUTTONS: [&str; 2] = ["Copy", "복사"];
/// In bytes.
const LONGEST_MENU_ITEM: usize = 30;

/// The lines from one heading to the next.
#[derive(Default)]
pub struct Part<'a> {
    pub section: Section,
    pub heading: &'a str,
    pub lines: Vec<&'a str>,
}

pub fn parts(source: &str) -> Vec<Part<'_>> {
    let (mut parts, mut current, mut outline) = (Vec::new(), Part::default(), Outline::default());
    for line in source.lines() {
        let title = without_button(line);
        match heading(title).filter(|it| current.may_end_at(*it, title)) {
            Some(named) => {
                parts.push(std::mem::take(&mut current));
                (current.section, current.heading) = (outline.enter(Some(named)), title);
            }
            None if BUTTONS.contains(&line.trim()) && current.lines.is_empty() => {}
            None => current.lines.push(line),
        }
    }
    parts.push(current);
    parts
}

fn without_button(line: &str) -> &str {
    let line = line.trim();
    let bare = BUTTONS.iter().find_map(|it| line.strip_suffix(it));
    bare.unwrap_or(line)
}

impl Part<'_> {
    /// The menus around a statement, and the lines of a sample, may have a heading's words too.
    fn may_end_at(&self, named: Section, title: &str) -> bool {
        use Section::*;
        let is_text = |line: &&str| line.len() > LONGEST_MENU_ITEM || line.trim().is_empty();
        let is_small_word = title.chars().all(char::is_lowercase);
        match (self.section, named) {
            (Story, Other) => self.lines.last().is_some_and(is_text),
            // Codeforces names its files so.
            (Story, Input | Output) => !is_small_word,
            (SampleInput, _) => matches!(named, Output | SampleOutput),
            (SampleOutput, Other | Constraints | Examples) => !is_small_word,
            (section, Story) => section == Story,
            _ => true,
        }
    }
}
