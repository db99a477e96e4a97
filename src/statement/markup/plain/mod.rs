//! Text that was copied from a page, or typed. Nothing in it is marked, so the headings tell what
//! their lines are.

mod breaks;
mod doubles;
mod marks;
mod output;
mod parts;
mod scripts;
mod stacks;

use unicode_normalization::UnicodeNormalization;

use super::{Block, CELL, Kind};
use crate::statement::sections::{Section, heading};
use breaks::Renderer;
use marks::Marker;
use output::Outputs;
use parts::{Part, parts};
use scripts::Scripts;

/// What only a site's page has. A typed `105` is 105, but a page's may be a power.
const PAGE_SIGNS: [&str; 7] = [
    "time limit per test", // Codeforces
    "\nInputCopy\n",
    "시간 제한\t", // Baekjoon
    "\n예제 입력 1 ",
    "\nExample 1:\n",    // LeetCode
    "\n입출력 예\n",     // Programmers
    "\u{2009}≤\u{2009}", // Codeforces, before it had MathJax
];
/// The sections that describe the problem.
const PROSE: [Section; 4] = [
    Section::Story,
    Section::Constraints,
    Section::Input,
    Section::Output,
];
const LONGEST_PICTURE_LINE: usize = 200;

pub fn blocks(source: &str) -> Vec<Block> {
    let source: String = unpadded(source).nfc().map(upright).collect();
    let parts = parts(&source);
    let reader = Reader::new(&source, &parts);
    let mut blocks = Vec::new();
    for part in &parts {
        blocks.extend(Block::new(Kind::Heading, part.heading));
        blocks.extend(reader.blocks(part));
    }
    blocks
}

/// A blank at the end of a line shows where a formula starts, unless every line has one.
fn unpadded(source: &str) -> String {
    let is_padded = source.lines().all(|it| it.is_empty() || it.ends_with(' '));
    source.replace(if is_padded { " \n" } else { "\n" }, "\n")
}

/// Some fonts for formulas, and MathML, have letters of their own.
fn upright(letter: char) -> char {
    let plain = match letter {
        'ℎ' => b'h',
        '𝐀'..='𝚣' => match ((letter as u32 - '𝐀' as u32) % 52) as u8 {
            place @ ..26 => b'A' + place,
            place => b'a' + place - 26,
        },
        '𝟎'..='𝟿' => b'0' + ((letter as u32 - '𝟎' as u32) % 10) as u8,
        _ => return letter,
    };
    char::from(plain)
}

struct Reader {
    renderer: Renderer,
    marker: Marker,
    outputs: Outputs,
}

impl Reader {
    fn new(source: &str, parts: &[Part]) -> Self {
        let lines_of = |sections: &'static [Section]| {
            let wanted = parts.iter().filter(|it| sections.contains(&it.section));
            wanted.flat_map(|it| it.lines.iter().copied())
        };
        let prose: Vec<&str> = lines_of(&PROSE).collect();
        let is_page = PAGE_SIGNS.iter().any(|it| source.contains(it));
        let renderer = Renderer::of(&prose, is_page);
        let scripts = Scripts::if_lost(&prose, renderer.shows_formulas())
            .filter(|_| renderer.loses_scripts());
        let assigned = lines_of(&[Section::Examples]).flat_map(marks::assigned_names);
        let compared =
            lines_of(&[Section::Constraints, Section::Input]).flat_map(marks::compared_names);
        let names = assigned.chain(compared).map(str::to_owned).collect();
        let expected = lines_of(&[Section::Output, Section::SampleInput]);
        Reader {
            renderer,
            marker: Marker::new(names, renderer, scripts),
            outputs: Outputs::new(expected, matches!(renderer, Renderer::Katex { .. })),
        }
    }

    fn blocks(&self, part: &Part) -> Vec<Block> {
        let as_lines = |lines: &[&str]| Block::new(Kind::Lines, &lines.join("\n"));
        match part.section {
            Section::SampleInput => as_lines(&part.lines).into_iter().collect(),
            Section::SampleOutput => {
                let (answer, remarks) = self.outputs.split(&part.lines);
                let remarks = self.prose(remarks, part.section);
                as_lines(answer).into_iter().chain(remarks).collect()
            }
            Section::Examples => part.lines.iter().filter_map(|it| example(it)).collect(),
            section => self.prose(&part.lines, section),
        }
    }

    fn prose(&self, lines: &[&str], section: Section) -> Vec<Block> {
        let lines = self.renderer.mended(lines);
        let is_drawn = |line: &String| section == Section::Input && is_picture(line);
        let mut blocks = Vec::new();
        for run in lines.chunk_by(|a, b| is_drawn(a) && is_drawn(b)) {
            blocks.extend(match &run[0] {
                line if is_drawn(line) => {
                    Block::new(Kind::Lines, &self.marker.picture(&run.join("\n")))
                }
                // It was passed over as a menu's item.
                line if heading(line).is_some() => Block::new(Kind::Outside, line),
                line => Block::new(Kind::Paragraph, &self.marker.paragraph(line)),
            });
        }
        blocks
    }
}

/// A table is copied with tabs between its cells.
fn example(line: &str) -> Option<Block> {
    match line.trim().contains('\t') {
        true => Block::new(Kind::Row, &line.replace('\t', &CELL.to_string())),
        false => Block::new(Kind::Lines, line),
    }
}

/// Whether a line is one of a format's picture: names and dots, with no word and no comparison.
fn is_picture(line: &str) -> bool {
    let line = super::unmarked(line);
    let is_word = |piece: &str| {
        let is_small = |it: &char| it.is_alphabetic() && !it.is_uppercase();
        piece.chars().filter(is_small).count() > 1 && !piece.contains(['_', '\\'])
    };
    let has_word = line.split_whitespace().any(is_word);
    let is_sentence = line.ends_with('.') && !line.ends_with("..") && line.trim() != ".";
    let is_short = (1..=LONGEST_PICTURE_LINE).contains(&line.trim().len());
    is_short && !has_word && !is_sentence && !line.contains(marks::RELATIONS)
}
