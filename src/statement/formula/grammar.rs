//! Expressions, by recursive descent. Each rule reads as far as it can, or fails and reads nothing.

use super::chains::without_dots;
use super::term::Term::{self, *};
use super::tokens::{Spaced, Token};

/// Names that a bracket after them does not multiply.
const FUNCTIONS: [&str; 8] = ["min", "max", "gcd", "sum", "abs", "len", "lcm", "floor"];
/// Every later walk over a term recurses, so its size is bounded here.
const MOST_ATOMS: usize = 100;

/// Replaces each run of tokens that is an expression by its term. In a phrase table, any name
/// before a bracket is a call.
pub fn expressions(tokens: &[Spaced], is_table: bool) -> Vec<Token> {
    let each = runs(tokens, is_table, |it| it.sum());
    each.into_iter().map(|it| it.0).collect()
}

/// The same for names and their subscripts alone, as they stand in a picture of the input.
pub fn atoms(tokens: &[Spaced]) -> Vec<Spaced> {
    runs(tokens, false, |it| it.subscripted())
}

fn runs(tokens: &[Spaced], is_table: bool, rule: Rule) -> Vec<Spaced> {
    let (mut at, mut all) = (0, Vec::new());
    while let Some((token, is_tight)) = tokens.get(at) {
        let mut parser = Parser {
            tokens,
            at,
            is_table,
            atoms: 0,
        };
        // After a term or a word, a minus with a blank on both sides is a dash.
        let is_dash = matches!(all.last(), Some((Token::Term(_), _)))
            && *token == Token::Sign("-".to_owned());
        let term = parser.attempt(rule).filter(|_| !is_dash);
        at = if term.is_some() { parser.at } else { at + 1 };
        all.push((term.map_or_else(|| token.clone(), Token::Term), *is_tight));
    }
    all
}

type Rule = fn(&mut Parser) -> Option<Term>;

struct Parser<'a> {
    tokens: &'a [Spaced],
    at: usize,
    is_table: bool,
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
        matches!(self.tokens.get(self.at), Some((Token::Sign(sign), _)) if sign == wanted)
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
            ("+", [.., last]) if sum.all().contains(&&Dots) => Term::call("sum", [any_row(last)]),
            _ => sum,
        })
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.signed()?;
        while let Some((sign, next)) = (self.after(&["*", "/", "%"], |it| it.signed()))
            .or_else(|| Some(("*", self.attempt(|it| it.factor(&product))?)))
        {
            product = Term::call(sign, [product, next]);
        }
        Some(product)
    }

    /// What multiplies with no sign, as in `2n` and `n(n-1)`.
    fn factor(&mut self, before: &Term) -> Option<Term> {
        let is_name =
            matches!(self.tokens.get(self.at)?.0, Token::Term(Name(..))) && self.is_tight();
        (is_name || self.sees("("))
            .then_some(())
            .filter(|()| !matches!(before, Text(_) | Dots))?;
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
        listed.or_else(|| Some(vec![self.atom()?]))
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
        let single = |items: Vec<Term>, kind: &str| match <[Term; 1]>::try_from(items) {
            Ok([only]) => only,
            Err(items) if let [whole] = &without_dots(&items)[..] => whole.clone(),
            Err(items) => Term::call(kind, items),
        };
        Some(match token {
            Token::Term(Name(name, _))
                if (self.is_table && self.is_tight() || FUNCTIONS.contains(&&**name))
                    && let Some(arguments) = self.attempt(|it| it.arguments()) =>
            {
                match &**name {
                    "floor" => single(arguments, "tuple"),
                    _ => Term::call(name, arguments),
                }
            }
            Token::Term(term) => term.clone(),
            Token::Word(_) => return None,
            Token::Sign(sign) => match &**sign {
                "(" => single(self.list(")")?, "tuple"),
                "{" => single(self.list("}")?, "set"),
                "[" => single(self.list("]")?, "array"),
                "set{" => Term::call("set", without_dots(&self.list("}")?)),
                "ceil" => match self.list("}")?.first()?.parts() {
                    ("/", [a, b]) => Term::call(
                        "/",
                        [Term::call("+", [a.clone(), b.clone()]).plus(-1), b.clone()],
                    ),
                    _ => return None,
                },
                "|" => Term::call("abs", self.list("|")?),
                "frac" => Term::call("/", [self.atom()?, self.atom()?]),
                "sum" => {
                    let limits = &self.tokens[self.at..];
                    let index = limits.iter().take(3).find_map(|it| {
                        if let Token::Term(index @ Name(..)) = &it.0 {
                            Some(index)
                        } else {
                            None
                        }
                    });
                    let index = index.filter(|_| self.sees("_"));
                    while self.eat("_").or_else(|| self.eat("^")).is_some() {
                        self.skip_group();
                    }
                    let term = self.product()?;
                    Term::call(
                        "sum",
                        [index.map_or(term.clone(), |index| term.substitute(index, &Dots))],
                    )
                }
                _ => return None,
            },
        })
    }

    fn arguments(&mut self) -> Option<Vec<Term>> {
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

    /// The limits of a sum are taken to be all rows.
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

/// Dots for the subscript that a sum runs over.
fn any_row(last: &Term) -> Term {
    last.replace(&|part| match part {
        Name(name, subscripts) if let [earlier @ .., _] = &subscripts[..] => {
            Some(Name(name.clone(), [earlier, &[Dots]].concat()))
        }
        _ => None,
    })
}
