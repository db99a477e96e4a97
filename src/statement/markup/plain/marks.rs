//! Marks the formulas and the code in a paragraph that has no markup.

use rustc_hash::FxHashSet;

use super::breaks::Renderer;
use super::scripts::Scripts;
use crate::statement::formula::tokens::is_hangul;
use crate::statement::markup::{CODE, INVISIBLE, MATH, mark_formulas, marked, unmarked};

pub const RELATIONS: [char; 11] = ['≤', '≥', '⩽', '⩾', '≦', '≧', '<', '>', '=', '≠', '∈'];
/// What a name follows, if it is an English word too.
const BEFORE_NAME: &str = "of in from and to that where if contains \
    array arrays string strings integer integers list matrix grid";
const BULLETS: [&str; 4] = ["- ", "* ", "• ", "・"];

pub struct Marker {
    /// Those of more than one letter, which could pass for words.
    names: FxHashSet<String>,
    renderer: Renderer,
    scripts: Option<Scripts>,
}

impl Marker {
    pub fn new(names: FxHashSet<String>, renderer: Renderer, scripts: Option<Scripts>) -> Self {
        Marker {
            names,
            renderer,
            scripts,
        }
    }

    pub fn picture(&self, lines: &str) -> String {
        self.with_scripts(&unmarked(lines))
    }

    pub fn paragraph(&self, line: &str) -> String {
        let line = line.trim_start();
        let line = (BULLETS.iter().find_map(|it| line.strip_prefix(it))).unwrap_or(line);
        if self.renderer.shows_formulas() || !line.contains(['$', '\\']) {
            return self.bare(line);
        }
        // What stands between delimiters has lost nothing.
        let line = mark_formulas(line);
        let pieces = line.split(MATH).enumerate();
        let each = pieces.map(|(place, piece)| match place % 2 {
            0 => self.bare(piece),
            _ => marked(MATH, piece),
        });
        each.collect()
    }

    fn with_scripts(&self, text: &str) -> String {
        let text = text.replace(INVISIBLE, "");
        match &self.scripts {
            Some(scripts) => scripts.restored(&text),
            None => text,
        }
    }

    fn bare(&self, text: &str) -> String {
        let text = self.with_scripts(text);
        let pieces: Vec<&str> = text.split(' ').collect();
        let each = (0..pieces.len()).map(|at| self.piece(&pieces, at));
        each.collect::<Vec<_>>().join(" ")
    }

    /// A piece is what stands between two blanks. One that was broken off is a formula.
    fn piece(&self, pieces: &[&str], at: usize) -> String {
        let has_break = pieces[at].contains(MATH);
        let piece = unmarked(pieces[at]);
        let (before, core, after) = without_punctuation(&piece);
        let previous = at.checked_sub(1).map_or("", |it| pieces[it]);
        let next = pieces.get(at + 1).unwrap_or(&"");
        let is_quoted = core.starts_with(['"', '\'', '“', '«', '‘']);
        let is_korean = core.contains(is_hangul);
        if core.is_empty() || is_quoted || is_korean {
            piece
        } else if has_break || is_formula(core) || self.is_name(core, previous) {
            format!("{before}{}{after}", marked(MATH, core))
        } else if self.is_code(core, previous, if after.is_empty() { next } else { after }) {
            format!("{before}{}{after}", marked(CODE, core))
        } else {
            piece
        }
    }

    /// The `edges` of "no repeated edges" is a word, even if an argument has that name.
    fn is_name(&self, core: &str, previous: &str) -> bool {
        let is_word = core.len() > 2 && core.bytes().all(|it| it.is_ascii_lowercase());
        let follows_word = previous.ends_with(char::is_alphabetic);
        let is_announced = || BEFORE_NAME.split(' ').any(|it| it == previous);
        self.names.contains(core) && (!is_word || !follows_word || is_announced())
    }

    /// Where formulas show, a letter or a digit that is none is a literal. A lone sign always is.
    fn is_code(&self, core: &str, previous: &str, next: &str) -> bool {
        let is_single = core.chars().nth(1).is_none();
        let is_sign = is_single && core.starts_with(['#', '.', '?', '@']);
        let is_listed = [",", ".", ")", "and", "or", "to"].contains(&next)
            || ["and", "or"].contains(&previous) && !["a", "A", "I"].contains(&core);
        let is_capitals = core.bytes().all(|it| it.is_ascii_uppercase());
        let is_symbol = is_single && core.is_ascii() || is_capitals;
        !previous.is_empty()
            && (is_sign || self.renderer.shows_formulas() && is_symbol && is_listed)
    }
}

/// The arguments in an example such as `Input: nums = [1,2], k = 3`.
pub fn assigned_names(line: &str) -> impl Iterator<Item = &str> {
    let call = line.trim_start().strip_prefix("Input").unwrap_or("");
    let before_signs = call.rsplit('=').skip(1);
    before_signs.filter_map(|it| it.trim_end().rsplit([' ', ',', ':']).next())
}

/// The names in the middle of a chain such as `1 <= rows, columns <= 100`.
pub fn compared_names(line: &str) -> impl Iterator<Item = &str> {
    let between_signs = line.split(RELATIONS).skip(1).flat_map(|it| it.split(','));
    let is_name = |it: &&str| it.len() > 1 && it.bytes().all(|it| it.is_ascii_alphabetic());
    between_signs.map(str::trim).filter(is_name)
}

fn is_formula(core: &str) -> bool {
    let is_member = core.contains(".length") || core.contains(".val");
    let is_element = core.contains(['[', ']']) && core.contains(char::is_alphabetic);
    core.contains(RELATIONS) || core.contains(['_', '^']) || is_member || is_element
}

/// The piece cut into the sentence's marks before it, the rest, and the marks after it.
fn without_punctuation(piece: &str) -> (&str, &str, &str) {
    let mut core = piece.strip_suffix("-th").unwrap_or(piece);
    let mut unclosed = core.matches('(').count() as isize - core.matches(')').count() as isize;
    while let Some(last) = core.chars().next_back().filter(|_| core.len() > 1) {
        match last {
            '.' if core.ends_with("...") => break,
            '.' | ',' | ';' | ':' | '?' => {}
            ')' if unclosed < 0 => unclosed += 1,
            _ => break,
        }
        core = &core[..core.len() - 1];
    }
    let start = usize::from(unclosed > 0 && core.len() > 1 && core.starts_with('('));
    (&piece[..start], &core[start..], &piece[core.len()..])
}
