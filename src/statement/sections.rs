//! Sorts a statement's blocks by the headings above them.

use super::formula::tokens::{Notation, Token, tokens};
use super::markup::{Block, Kind, unmarked};
use super::phrases::{Stage, Table};

/// A paragraph that is longer than this is no heading.
const LONGEST_HEADING: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// The page around the statement, and the lines above its first heading.
    Page,
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    SampleInput,
    SampleOutput,
    /// Notes, hints and subtasks.
    Other,
}

use Section::*;

/// Each block with its section. A heading belongs to the one that it opens.
pub struct Sections(pub Vec<(Section, Block)>);

impl Sections {
    pub fn new(blocks: Vec<Block>) -> Self {
        let (mut current, mut has_examples) = (Story, false);
        let sorted = blocks.into_iter().map(|mut block| {
            if block.kind == Kind::Outside {
                return (Page, block);
            }
            let named = heading(&block);
            current = match (named, block.kind) {
                (Some(Input), _) if has_examples => SampleInput,
                (Some(Output), _) if has_examples => SampleOutput,
                (Some(named), _) => named,
                (None, Kind::Heading) if has_examples => Other,
                (None, Kind::Heading) if !matches!(current, Input | Other) => Story,
                (None, _) => current,
            };
            has_examples = matches!(current, Examples | SampleInput | SampleOutput)
                || has_examples && current != Story;
            if named.is_some() {
                block.kind = Kind::Heading;
            }
            (current, block)
        });
        Self(sorted.collect())
    }

    /// The blocks of a section, without its headings.
    pub fn of(&self, section: Section) -> impl Iterator<Item = &Block> {
        let own = self
            .0
            .iter()
            .filter(move |it| it.0 == section && it.1.kind != Kind::Heading);
        own.map(|it| &it.1)
    }

    pub fn has(&self, section: Section) -> bool {
        self.0.iter().any(|it| it.0 == section)
    }
}

/// The section that a block opens, if it is just a heading's words.
pub fn heading(block: &Block) -> Option<Section> {
    let text = unmarked(&block.text);
    let is_short = text.chars().count() <= LONGEST_HEADING || text.starts_with("Follow");
    (is_short && matches!(block.kind, Kind::Heading | Kind::Paragraph)).then_some(())?;
    let words: Vec<Token> = tokens(&text, Notation::Mathematics)
        .into_iter()
        .map(|it| it.0)
        .collect();
    let (end, meaning) = Table::of(&text).find(Stage::Headings, &words, 0)?;
    let [Token::Term(super::formula::term::Term::Name(name, _))] = &meaning[..] else {
        return None;
    };
    let all = [
        Story,
        Constraints,
        Input,
        Output,
        Interaction,
        Examples,
        SampleInput,
        SampleOutput,
        Other,
    ];
    let section = all.into_iter().find(|it| format!("{it:?}") == *name);
    section.filter(|_| end == words.len() || name == "Other" && text.starts_with("Follow"))
}
