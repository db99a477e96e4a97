//! `keep`, `then` and `from`.
//!
//! All three remain free as names, so each is a keyword only in forms that a name cannot have.
//! The exception is `keep x = 0`, which can also declare `keep` and `x`: see [`Spec::parse`].
//!
//! [`Spec::parse`]: crate::spec::Spec::parse

use super::Parsed;
use super::scanner::Scanner;
use super::syntax::{Action, ActionForm, Form, Range, Shape, Statement, Term};
use crate::spec::model::Operator;

/// `keep NAME = VALUE`.
pub fn keep(scanner: &mut Scanner) -> Parsed<Option<Statement>> {
    let start = scanner.here();
    let name = scanner.attempt(|scanner| {
        (scanner.knows_state && scanner.eat("keep")).then_some(())?;
        scanner
            .name()
            .filter(|_| !scanner.sees("==") && scanner.eat("="))
    });
    let Some(name) = name else {
        return Ok(None);
    };
    let (form, span) = (
        ActionForm::Assign(None, scanner.range()?),
        scanner.since(start),
    );
    if !scanner.at_line_end() {
        return Err(scanner.expected("the end of the line"));
    }
    Ok(Some(Statement::Keep(Action { name, form, span })))
}

/// Whether the line starts with `then`, and not with a field of that name.
pub fn sees_then(scanner: &Scanner) -> bool {
    let mut ahead = scanner.clone();
    ahead.knows_state && ahead.eat("then") && sees_action(&ahead)
}

fn sees_action(scanner: &Scanner) -> bool {
    let mut ahead = scanner.clone();
    ahead.name().is_some() && ahead.eat_any(&["(", "[", "=", "+=", "-="])
}

/// `then a, b`, if it is there.
pub fn actions(scanner: &mut Scanner) -> Parsed<Vec<Action>> {
    let mut actions = Vec::new();
    let goes_on = |scanner: &mut Scanner| {
        (scanner.attempt(|it| (it.eat_any(&[",", "and"]) && sees_action(it)).then_some(())))
            .is_some()
    };
    while scanner.eat("then") || !actions.is_empty() && goes_on(scanner) {
        actions.push(action(scanner)?);
    }
    if !actions.is_empty() && scanner.sees_keyword("where") {
        let error = scanner.next_token().error("`where` comes before `then`");
        return Err(error.help("for a condition on the state afterwards, put it on the next line"));
    }
    Ok(actions)
}

fn action(scanner: &mut Scanner) -> Parsed<Action> {
    let start = scanner.here();
    let Some(name) = sees_action(scanner).then(|| scanner.name()).flatten() else {
        let error = scanner.expected("an action");
        return Err(error.help("write one such as `add(bag, x)` or `depth = depth + 1`"));
    };
    let term = |scanner: &Scanner, shape| Term {
        shape: Box::new(shape),
        span: scanner.since(start),
    };
    let mut target = term(scanner, Shape::Name(name.text.clone()));
    scanner.operators = 0;
    let form = if scanner.eat("(") {
        ActionForm::Call(scanner.arguments(")")?)
    } else {
        let index = scanner
            .eat("[")
            .then(|| scanner.bracketed("]", Scanner::number_term))
            .transpose()?;
        if let Some(index) = &index {
            target = term(scanner, Shape::Index(target, index.clone()));
        }
        let value = match scanner.sign(&[(Operator::Add, &["+="]), (Operator::Subtract, &["-="])]) {
            Some(operator) => {
                let change = Shape::Binary(operator, target, scanner.number_term()?);
                Range {
                    lo: term(scanner, change),
                    hi: None,
                }
            }
            None => scanner.expect("=").and_then(|()| scanner.range())?,
        };
        ActionForm::Assign(index, value)
    };
    Ok(Action {
        name,
        form,
        span: scanner.since(start),
    })
}

/// `from LIST`. In `from[1]` it is a name.
pub fn from(scanner: &mut Scanner) -> Parsed<Option<Form>> {
    let is_keyword = |scanner: &mut Scanner| {
        let mut ahead = scanner.eat("from").then(|| scanner.clone())?;
        let is_indexed = |mut it: Scanner| it.bracketed("]", Scanner::whole_term).is_ok();
        let is_list = ahead.name().is_some()
            || ahead.eat("[") && !is_indexed(ahead.clone())
            || ahead.sees("(");
        is_list.then_some(())
    };
    scanner
        .attempt(is_keyword)
        .map(|()| Ok(Form::From(scanner.range()?.lo)))
        .transpose()
}
