//! Sorts a statement's blocks by the headings above them.

use super::formula::tokens::{Notation, Token, tokens};
use super::markup::{Block, Kind, mark_formulas, unmarked};
use super::phrases::{Stage, Table};

/// Only this many letters of a block are looked at for a heading.
const LONGEST_HEADING: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Section {
    /// The page around the statement.
    Page,
    #[default]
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

/// The meanings of the rows in the tables of headings.
const NAMES: [(&str, Section); 9] = [
    ("Story", Story),
    ("Constraints", Constraints),
    ("Input", Input),
    ("Output", Output),
    ("Interaction", Interaction),
    ("Examples", Examples),
    ("SampleInput", SampleInput),
    ("SampleOutput", SampleOutput),
    ("Other", Other),
];
/// The meaning of a phrase that opens `Other` whatever follows it, as "Follow up" does.
const ASIDE: &str = "Aside";

/// Each block with its section. A heading belongs to the one that it opens.
pub struct Sections(pub Vec<(Section, Block)>);

impl Sections {
    pub fn new(blocks: Vec<Block>) -> Self {
        let mut outline = Outline::default();
        Self(blocks.into_iter().map(|it| outline.place(it)).collect())
    }

    /// The blocks of a section, without its headings.
    pub fn of(&self, section: Section) -> impl Iterator<Item = &Block> {
        let own = self.0.iter().filter(move |it| it.0 == section);
        own.map(|it| &it.1).filter(|it| it.kind != Kind::Heading)
    }

    /// The length of the paragraphs that are read sentence by sentence.
    pub fn prose_bytes(&self) -> usize {
        let own = self.0.iter().filter(|it| it.1.kind == Kind::Paragraph);
        own.map(|it| it.1.text.len()).sum()
    }

    pub fn has(&self, section: Section) -> bool {
        self.0.iter().any(|it| it.0 == section)
    }
}

/// Follows the headings, whose sense depends on those before them.
#[derive(Default)]
pub struct Outline {
    current: Section,
    has_input: bool,
    has_output: bool,
    has_examples: bool,
}

impl Outline {
    /// Passes a heading, which may name no section, and returns the one that it opens.
    pub fn enter(&mut self, named: Option<Section>) -> Section {
        let is_described = self.has_input && self.has_output;
        self.current = match named {
            Some(Input) if self.has_examples || is_described => SampleInput,
            Some(Output) if self.current == SampleInput || self.has_examples && !self.has_input => {
                SampleOutput
            }
            Some(named) => named,
            None if self.has_examples => Other,
            // What a subheading says of the input must not be lost.
            None if matches!(self.current, Input | Constraints | Output | Other) => self.current,
            None => Story,
        };
        match self.current {
            Story => *self = Self::default(),
            Input => self.has_input = true,
            Output => self.has_output = true,
            Examples | SampleInput | SampleOutput => self.has_examples = true,
            _ => {}
        }
        self.current
    }

    fn place(&mut self, mut block: Block) -> (Section, Block) {
        match block.kind {
            Kind::Outside => return (Page, block),
            Kind::Heading => _ = self.enter(heading(&block.text)),
            Kind::Paragraph if let Some(named) = heading(&block.text) => {
                block.kind = Kind::Heading;
                self.enter(Some(named));
            }
            Kind::Lines if !self.has_examples => block.text = mark_formulas(&block.text),
            _ => {}
        }
        (self.current, block)
    }
}

/// The section that a text opens, if it is just a heading's words.
pub fn heading(text: &str) -> Option<Section> {
    let len = text
        .char_indices()
        .nth(LONGEST_HEADING)
        .map_or(text.len(), |it| it.0);
    let start = unmarked(&text[..len]);
    if !start.contains(char::is_alphabetic) {
        return None;
    }
    let words = tokens(&start, Notation::Mathematics);
    let words: Vec<Token> = words.into_iter().map(|it| it.0).collect();
    let (end, meaning) = Table::of(&start).find(Stage::Headings, &words, 0)?;
    let [Token::Term(name)] = &meaning[..] else {
        return None;
    };
    let is_whole = end == words.len() && len == text.len();
    let named = NAMES.iter().find(|it| it.0 == name.head() && is_whole);
    named
        .map(|it| it.1)
        .or((name.head() == ASIDE).then_some(Other))
}
