//! The left side of a row in a phrase table.
//!
//! | Form | Matches |
//! |---|---|
//! | `word`, `,` | Itself. Articles and a final `s` do not count, nor do blanks in Korean. |
//! | `(a b\|c)`, `x?` | Either; `x` or nothing |
//! | `@x` | Nothing, where `x` follows |
//! | `<name>` | What the table has defined under that name |
//! | `X Y Z` | Any value or list |
//! | `V` | One that has a name in it |
//! | `N M` | A value that is not text; with `K`, a constant |
//! | `O P` | An ordinal such as "i-th", for its number |
//! | `L` | A length or a sum |
//! | `Q R` | Quoted text |
//! | `C` | A class of letters, such as "digits" |
//! | `F G H` | A comparison |
//! | `W`, `_` | One word, as text in the meaning or not |
//! | `...` | Any few tokens that hold no comparison |

use rustc_hash::FxHashMap;

use crate::statement::formula::term::Term;
use crate::statement::formula::tokens::{Token, is_hangul, stem};

/// The most tokens that `...` skips.
const WIDEST_GAP: usize = 16;

#[derive(Clone, Debug)]
pub enum Step {
    Token(Token),
    Capture(char),
    AnyWord,
    Gap,
    Ahead(Box<Step>),
    Choice(std::sync::Arc<[Vec<Step>]>),
}

pub type Definitions = FxHashMap<String, Step>;
pub type Captures<'a> = Vec<(char, &'a Token)>;

/// Reads steps up to a `|`, a `)` or the end.
pub fn parse(source: &mut &str, definitions: &Definitions) -> Vec<Step> {
    let (mut steps, mut is_ahead) = (Vec::new(), false);
    while let Some(first) = {
        *source = source.trim_start();
        source.chars().next()
    }
    .filter(|it| !"|)".contains(*it))
    {
        let len = match first {
            '(' | '?' | '@' => 1,
            _ => source
                .find([' ', '(', ')', '|', '?'])
                .unwrap_or(source.len()),
        };
        let piece = source.split_off_front(len);
        let step = match piece {
            "(" => {
                let mut choices = vec![parse(source, definitions)];
                while source.split_off_front(1) == "|" {
                    choices.push(parse(source, definitions));
                }
                Step::Choice(choices.into())
            }
            "?" => Step::Choice([Vec::from_iter(steps.pop()), Vec::new()].into()),
            "@" => {
                is_ahead = true;
                continue;
            }
            "_" => Step::AnyWord,
            "..." => Step::Gap,
            "[" | "]" => Step::Token(Token::Sign(if first == '[' { "(" } else { ")" }.to_owned())),
            _ if let Some(defined) = definitions.get(piece) => defined.clone(),
            _ if first.is_ascii_uppercase() => Step::Capture(first),
            _ if first.is_ascii_digit() => Step::Token(Token::Term(Term::Number(piece.to_owned()))),
            _ if let Some(name) = piece.strip_prefix('$') => {
                Step::Token(Token::Term(Term::name(name)))
            }
            _ if is_hangul(first) => Step::Choice(
                [piece
                    .chars()
                    .map(|it| Step::Token(Token::Word(it.into())))
                    .collect()]
                .into(),
            ),
            _ if first.is_alphabetic() => Step::Token(Token::Word(stem(piece))),
            _ => {
                assert!(
                    !piece.ends_with('>') || piece.len() < 3,
                    "{piece} is not defined"
                );
                Step::Token(Token::Sign(piece.trim_start_matches('\\').to_owned()))
            }
        };
        steps.push(if std::mem::take(&mut is_ahead) {
            Step::Ahead(Box::new(step))
        } else {
            step
        });
    }
    steps
}

trait Front<'a> {
    fn split_off_front(&mut self, len: usize) -> &'a str;
}

impl<'a> Front<'a> for &'a str {
    fn split_off_front(&mut self, len: usize) -> &'a str {
        let (front, rest) = self.split_at(len);
        *self = rest;
        front
    }
}

/// The key of the rows that start with any word.
pub const ANY_WORD: &str = " ";

/// What a token is looked up by. All terms are alike.
pub fn key(token: &Token) -> &str {
    match token {
        Token::Word(text) | Token::Sign(text) => text,
        Token::Term(_) => "",
    }
}

/// Adds the key of each token that a match can start with. Returns whether it may be empty.
pub fn first_keys<'a>(steps: &'a [Step], keys: &mut Vec<&'a str>) -> bool {
    steps.iter().all(|step| match step {
        Step::Choice(choices) => (choices.iter()).fold(false, |any, it| first_keys(it, keys) | any),
        Step::Token(token) => {
            keys.push(key(token));
            false
        }
        Step::Capture('W') | Step::AnyWord => {
            keys.push(ANY_WORD);
            false
        }
        _ => {
            keys.push("");
            false
        }
    })
}

/// Calls `found` with the end of each match that starts at `at`.
pub fn search<'a>(
    steps: &[Step],
    tokens: &'a [Token],
    (at, captures): (usize, &mut Captures<'a>),
    found: &mut dyn FnMut(usize, &mut Captures<'a>),
) {
    let Some((step, rest)) = steps.split_first() else {
        return found(at, captures);
    };
    match (step, tokens.get(at)) {
        (Step::Choice(choices), _) => choices.iter().for_each(|choice| {
            search(choice, tokens, (at, captures), &mut |at, captures| {
                search(rest, tokens, (at, captures), found)
            });
        }),
        (Step::Ahead(next), _) => {
            let mut follows = false;
            search(
                std::slice::from_ref(next),
                tokens,
                (at, captures),
                &mut |_, _| follows = true,
            );
            if follows {
                search(rest, tokens, (at, captures), found);
            }
        }
        (Step::Gap, _) => {
            let is_skipped = |it: &&Token| !matches!(it, Token::Term(term) if term.is_fact());
            let widest = tokens[at..]
                .iter()
                .take(WIDEST_GAP)
                .take_while(is_skipped)
                .count();
            (at..=at + widest).for_each(|at| search(rest, tokens, (at, captures), found));
        }
        (Step::Token(wanted), Some(token)) if wanted == token => {
            search(rest, tokens, (at + 1, captures), found)
        }
        (Step::AnyWord, Some(Token::Word(_))) => search(rest, tokens, (at + 1, captures), found),
        (&Step::Capture(letter), Some(token)) if fits(letter, token) => {
            captures.push((letter, token));
            search(rest, tokens, (at + 1, captures), found);
            captures.pop();
        }
        _ => {}
    }
}

/// What a captured token stands for in the row's meaning.
pub fn captured(token: &Token) -> Term {
    match token {
        Token::Term(term) if let ("ordinal", [number]) = term.parts() => number.clone(),
        Token::Term(term) => term.clone(),
        Token::Word(text) | Token::Sign(text) => Term::Text(text.clone()),
    }
}

fn fits(letter: char, token: &Token) -> bool {
    let Token::Term(term) = token else {
        return letter == 'W' && matches!(token, Token::Word(_));
    };
    let is_text = |it: &Term| matches!(it, Term::Text(_)) || it.parts().0 == "class";
    match letter {
        'W' => false,
        'F' | 'G' | 'H' => term.is_fact(),
        _ if term.is_fact() => false,
        'O' | 'P' => term.parts().0 == "ordinal",
        _ if term.parts().0 == "ordinal" => false,
        'V' => term.names().next().is_some(),
        'L' => term
            .elements()
            .iter()
            .all(|it| matches!(it.parts().0, "len" | "sum" | "total")),
        'K' => term.constant().is_some(),
        'C' => term.elements().iter().all(|it| it.head() == "class"),
        'Q' | 'R' => term.elements().iter().all(is_text),
        'N' | 'M' => {
            !matches!(term.parts().0, "list" | "sequence" | "class" | "tuple")
                && *term != Term::Dots
                && !matches!(term, Term::Text(text) if text.parse::<i64>().is_err())
        }
        _ => true,
    }
}
