//! Expressions, by recursive descent. Each rule reads as far as it can, or fails and reads nothing.

use super::chains::is_relation;
use super::sequences::without_dots;
use super::term::Term::{self, *};
use super::tokens::{Spaced, Token};

/// Names that a bracket after them does not multiply.
pub const FUNCTIONS: [&str; 8] = ["min", "max", "gcd", "sum", "abs", "len", "lcm", "floor"];
/// Every later walk over a term recurses, so its size is bounded here.
const MOST_ATOMS: usize = 100;

/// Replaces each run of tokens that is an expression by its term.
pub fn expressions(tokens: &[Spaced]) -> Vec<Token> {
    unspaced(runs(tokens, false, |it| it.sum()))
}

/// The same for the right side of a row in a phrase table, where any name before a bracket is a call.
pub fn meanings(tokens: &[Spaced]) -> Vec<Token> {
    unspaced(runs(tokens, true, |it| it.sum()))
}

/// The same for those that start with a length, once the words for that are a term.
pub fn sums(tokens: &[Spaced]) -> Vec<Token> {
    unspaced(runs(tokens, false, |it| {
        it.sum()
            .filter(|it| it.head() != "neg" && it.contains(|it| it.parts().0 == "len"))
    }))
}

/// The same for names and their subscripts alone, as they stand in a picture of the input.
pub fn atoms(tokens: &[Spaced]) -> Vec<Spaced> {
    runs(tokens, false, |it| it.subscripted())
}

fn unspaced(tokens: Vec<Spaced>) -> Vec<Token> {
    tokens.into_iter().map(|it| it.0).collect()
}

fn runs(tokens: &[Spaced], is_table: bool, rule: Rule) -> Vec<Spaced> {
    let (mut at, mut all) = (0, Vec::<Spaced>::new());
    while let Some((token, is_tight)) = tokens.get(at) {
        let read = |is_compared: bool| {
            let mut parser = Parser {
                tokens,
                at,
                is_table,
                is_compared,
                atoms: 0,
            };
            Some((Token::Term(rule(&mut parser)?), parser.at))
        };
        let is_compared = |(_, end): &(Token, usize)| {
            all.last()
                .into_iter()
                .chain(tokens.get(*end))
                .any(|it| is_relation(&it.0))
        };
        // After a term, a minus that has not joined it is a dash.
        let is_dash = matches!(all.last(), Some((Token::Term(_), _))) && token.is_sign(&["-"]);
        let term = read(true).and_then(|it| {
            if is_compared(&it) {
                Some(it)
            } else {
                read(false)
            }
        });
        let (token, end) = term.filter(|_| !is_dash).unwrap_or((token.clone(), at + 1));
        all.push((token, *is_tight));
        at = end;
    }
    all
}

type Rule = fn(&mut Parser) -> Option<Term>;

struct Parser<'a> {
    tokens: &'a [Spaced],
    at: usize,
    is_table: bool,
    is_compared: bool,
    atoms: usize,
}

impl Parser<'_> {
    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let result = rule(self);
        self.at = if result.is_some() { self.at } else { start };
        result
    }

    fn sees(&self, wanted: &str) -> bool {
        self.tokens
            .get(self.at)
            .is_some_and(|it| it.0.is_sign(&[wanted]))
    }

    fn eat(&mut self, sign: &str) -> Option<()> {
        self.sees(sign).then(|| self.at += 1)
    }

    fn is_tight(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|it| it.1)
    }

    fn after(&mut self, signs: &[&'static str], rule: Rule) -> Option<(&'static str, Term)> {
        self.attempt(|it| {
            Some((
                *signs.iter().find(|sign| it.eat(sign).is_some())?,
                rule(it)?,
            ))
        })
    }

    fn sum(&mut self) -> Option<Term> {
        let mut sum = self.product()?;
        while let Some((sign, next)) = self.after(&["+", "-"], |it| it.product()) {
            sum = Term::call(sign, [sum, next]);
        }
        // `a_1 + … + a_n` is the sum of its last term over all rows.
        Some(match sum.parts() {
            ("-", [first, last]) if is_class(first, last) => Term::call(
                "class",
                [first.clone(), last.clone()].map(|it| {
                    if let Name(name, _) | Number(name) = it {
                        Text(name)
                    } else {
                        it
                    }
                }),
            ),
            ("+", [.., last]) if sum.all().contains(&&Dots) => Term::call("sum", [any_row(last)]),
            _ => sum,
        })
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.signed()?;
        loop {
            let signed = self.after(&["*", "/", "%"], |it| it.signed());
            let Some((sign, next)) =
                signed.or_else(|| Some(("*", self.attempt(|it| it.factor(&product))?)))
            else {
                return Some(product);
            };
            product = Term::call(sign, [product, next]);
        }
    }

    /// What multiplies with no sign, as in `2n`, `n(n-1)` and `(n-1) n`.
    fn factor(&mut self, before: &Term) -> Option<Term> {
        // Beside a comparison, a blank parts no factors.
        let may_stand_apart =
            self.is_compared && before.small().is_none_or(|it| it < 10) && before.parts().0 != "^";
        let is_name = matches!(self.tokens.get(self.at)?.0, Token::Term(Name(..)))
            && (self.is_tight() || may_stand_apart);
        ((is_name || self.sees("(")) && !matches!(before, Text(_) | Dots)).then_some(())?;
        self.power()
            .filter(|it| is_name || matches!(it.parts().0, "+" | "-"))
    }

    fn signed(&mut self) -> Option<Term> {
        self.atoms += 1;
        (self.atoms < MOST_ATOMS).then_some(())?;
        let negated = self.after(&["-"], |it| it.signed());
        negated
            .map(|it| Term::call("neg", [it.1]))
            .or_else(|| self.power())
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.subscripted()?;
        Some(match self.after(&["^"], |it| it.signed()) {
            Some((_, exponent)) => Term::call("^", [base, exponent]),
            None => base,
        })
    }

    fn subscripted(&mut self) -> Option<Term> {
        let mut term = self.atom()?;
        loop {
            let more = self
                .attempt(Self::subscript)
                .filter(|_| matches!(term, Name(..)));
            term = match (term, more) {
                (Name(name, old), Some(more)) => Name(name, [old, more].concat()),
                (term, _) => match self.attempt(Self::member) {
                    Some("val") => Name("node".to_owned(), vec![Term::name("i")]),
                    Some(_) => Term::call("len", [term]),
                    None => return Some(term),
                },
            };
        }
    }

    fn subscript(&mut self) -> Option<Vec<Term>> {
        if self.is_tight() && self.eat("[").is_some() {
            return self.list("]");
        }
        self.eat("_")?;
        let listed = self.attempt(|it| it.eat("{").and_then(|()| it.list("}")));
        Some(
            match listed.or_else(|| Some(vec![self.atom()?]))?.as_slice() {
                [only] if only.head() == "tuple" => only.arguments().to_vec(),
                all => all.to_vec(),
            },
        )
    }

    fn member(&mut self) -> Option<&'static str> {
        self.eat(".").filter(|()| self.is_tight())?;
        let (Token::Term(Name(name, _)) | Token::Word(name)) = &self.tokens[self.at].0 else {
            return None;
        };
        let member = ["length", "size", "val"]
            .into_iter()
            .find(|it| it == name)?;
        self.at += 1;
        self.attempt(|it| it.eat("(").and_then(|()| it.eat(")")));
        Some(member)
    }

    /// After the opening bracket.
    fn list(&mut self, close: &str) -> Option<Vec<Term>> {
        let mut items = vec![self.sum()?];
        while self.eat(close).is_none() {
            // The commas beside dots are often left out.
            let is_dots = items.last() == Some(&Dots)
                || matches!(self.tokens.get(self.at)?.0, Token::Term(Dots));
            self.eat(",").or(is_dots.then_some(()))?;
            items.push(self.sum()?);
        }
        Some(items)
    }

    fn atom(&mut self) -> Option<Term> {
        self.atoms += 1;
        let (token, _) = self
            .tokens
            .get(self.at)
            .filter(|_| self.atoms < MOST_ATOMS)?;
        self.at += 1;
        match token {
            Token::Term(Name(name, _))
                if let Some(arguments) = self.attempt(|it| it.call(name)) =>
            {
                Some(if name == "floor" {
                    bracketed("tuple", arguments)
                } else {
                    Term::call(name, arguments)
                })
            }
            Token::Term(term) => Some(term.clone()),
            Token::Word(_) => None,
            Token::Sign(sign) => self.opened_by(sign),
        }
    }

    fn opened_by(&mut self, sign: &str) -> Option<Term> {
        Some(match sign {
            "(" => bracketed("tuple", self.list(")")?),
            "{" => bracketed("set", self.list("}")?),
            "[" => bracketed("array", self.list("]")?),
            "set{" => Term::call("set", without_dots(&self.list("}")?)),
            "|" => Term::call("abs", self.list("|")?),
            "frac" => Term::call("/", [self.atom()?, self.atom()?]),
            "ceil" => match self.list("}")?.first()?.parts() {
                ("/", [a, b]) => Term::call(
                    "/",
                    [Term::call("+", [a.clone(), b.clone()]).plus(-1), b.clone()],
                ),
                _ => return None,
            },
            "sum" => self.summation()?,
            _ => return None,
        })
    }

    /// After `Σ`. Its limits are taken to be all rows, and its index becomes dots.
    fn summation(&mut self) -> Option<Term> {
        let limits = self.tokens[self.at..]
            .iter()
            .take(3)
            .filter_map(|it| it.0.term());
        let index = { limits }
            .find(|it| matches!(it, Name(..)))
            .filter(|_| self.sees("_"));
        while self.eat("_").or_else(|| self.eat("^")).is_some() {
            self.skip_group();
        }
        let term = self.product()?;
        Some(Term::call(
            "sum",
            [index.map_or(term.clone(), |index| term.substitute(index, &Dots))],
        ))
    }

    /// The arguments after a function's name.
    fn call(&mut self, name: &str) -> Option<Vec<Term>> {
        (FUNCTIONS.contains(&name) || self.is_table && self.is_tight()).then_some(())?;
        let [_, close] = [["(", ")"], ["set{", "}"], ["{", "}"]]
            .into_iter()
            .find(|it| self.eat(it[0]).is_some())?;
        Some(match &self.list(close)?[..] {
            [inner]
                if close == "}"
                    && let ("tuple", inner) = inner.parts() =>
            {
                inner.to_vec()
            }
            all => all.to_vec(),
        })
    }

    fn skip_group(&mut self) {
        let mut depth = 0;
        while self.at < self.tokens.len() {
            depth += i32::from(self.sees("{")) - i32::from(self.sees("}"));
            self.at += 1;
            if depth <= 0 {
                break;
            }
        }
    }
}

/// `a-z` is no difference.
fn is_class(first: &Term, last: &Term) -> bool {
    match (first, last) {
        (Text(_), Text(_)) => true,
        (Name(first, _) | Number(first), Name(last, _) | Number(last)) => {
            ["az", "AZ", "09"].contains(&&*format!("{first}{last}"))
        }
        _ => false,
    }
}

/// Brackets around one value, or around one sequence, only group it.
fn bracketed(kind: &str, items: Vec<Term>) -> Term {
    match &without_dots(&items)[..] {
        [only] => only.clone(),
        _ => Term::call(kind, items),
    }
}

/// Dots for the subscript that a sum runs over.
fn any_row(last: &Term) -> Term {
    last.replace(&|part| match part {
        Name(name, subscripts) if let [earlier @ .., _] = &subscripts[..] => {
            Some(Name(name.clone(), [earlier, &[Dots]].concat()))
        }
        _ => None,
    })
}
