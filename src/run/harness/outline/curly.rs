//! Outlines C++ and Java, where a function is a name, a list in parentheses and a body.

use std::ops::Range;

use super::Outline;
use crate::run::harness::Dialect;
use crate::run::harness::tokens::Tokens;

/// Deeper classes are left out, which bounds the recursion.
const DEEPEST: usize = 8;

pub fn scan<'a>(outline: &mut Outline<'a>, range: Range<usize>, owner: Option<&'a str>) {
    scan_at(outline, range, owner, false, 0);
}

fn scan_at<'a>(
    outline: &mut Outline<'a>,
    range: Range<usize>,
    owner: Option<&'a str>,
    mut private: bool,
    depth: usize,
) {
    let mut index = range.start;
    while index < range.end && depth < DEEPEST {
        let tokens = &outline.tokens;
        // In C++ an access holds until the next, and in Java for one member.
        private = match tokens.at(index) {
            "public" => false,
            "private" | "protected" => true,
            _ => {
                private
                    || outline.dialect == Dialect::Java && matches!(tokens.before(index), ";" | "}")
            }
        };
        if let Some((class, body)) = class_at(tokens, index) {
            let starts_private = tokens.at(index) == "class";
            index = tokens.after(body);
            let members = tokens.inside(body);
            outline.classes.push(class);
            scan_at(outline, members, Some(class), starts_private, depth + 1);
        } else if let Some(body) = body_of_function_at(tokens, index) {
            let qualified = (tokens.before(index) == "::").then(|| tokens.before(index - 1));
            let mut function =
                outline.function(index, qualified.or(owner), tokens.inside(index + 1));
            function.constructor = function.owner == Some(function.name);
            (function.private, function.body) = (private, tokens.inside(body));
            index = tokens.after(body);
            outline.functions.push(function);
        } else {
            index = tokens.after(index);
        }
    }
}

/// The name and the opening brace of the class whose keyword is at `index`.
fn class_at<'a>(tokens: &Tokens<'a>, index: usize) -> Option<(&'a str, usize)> {
    let keyword = matches!(
        tokens.at(index),
        "class" | "struct" | "interface" | "enum" | "record"
    );
    let record = tokens.at(index) == "record" && tokens.at(index + 2) == "(";
    let follows = ["{", ":", "<", "final", "extends", "implements"];
    if !keyword
        || !tokens.is_word(index + 1)
        || !(record || follows.contains(&tokens.at(index + 2)))
    {
        return None;
    }
    let body = tokens.seek(index, &["{", ";"])?;
    (tokens.at(body) == "{").then(|| (tokens.at(index + 1), body))
}

fn body_of_function_at(tokens: &Tokens, name: usize) -> Option<usize> {
    let decoration = matches!(tokens.at(name), "__attribute__" | "decltype" | "alignas")
        || matches!(tokens.before(name), "@" | "new");
    if decoration || !tokens.is_word(name) || tokens.at(name + 1) != "(" {
        return None;
    }
    let next = tokens.after(name + 1);
    let follows = [
        "{",
        ":",
        "->",
        "const",
        "noexcept",
        "override",
        "final",
        "throws",
        "__attribute__",
    ];
    let body = follows
        .contains(&tokens.at(next))
        .then(|| tokens.seek(next, &["{", ";"]))??;
    (tokens.at(body) == "{").then_some(body)
}
