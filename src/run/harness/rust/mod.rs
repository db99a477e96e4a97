//! Joins a Rust solution to `harness.rs`, which leaves the types to inference.
//!
//! The solution stays the crate's root, so that its inner attributes and `crate::` paths work. The
//! other Rust files in this folder are no modules of upsolve.

use super::Wrapped;
use super::target::{SOLUTION, Target};

const USER_FILE: &str = "solution.rs";

pub fn wrap(target: &Target) -> Wrapped {
    let outline = target.outline;
    let tokens = &outline.tokens;
    let mains = outline
        .functions
        .iter()
        .filter(|function| (function.owner, function.name) == (None, "main"));
    let mut root = tokens.rewritten(
        mains
            .map(|main| (tokens.code[main.token].span(), "_run"))
            .collect(),
    );
    root += "\n\nmod upsolve_harness;\nfn main() { upsolve_harness::main() }\n";
    if outline.lacks(SOLUTION) {
        root += "pub struct Solution;\n";
    }
    let mut harness = include_str!("harness.rs").to_owned();
    for (class, definition, conversions) in [
        (
            "ListNode",
            include_str!("list_node.rs"),
            include_str!("list_json.rs"),
        ),
        (
            "TreeNode",
            include_str!("tree_node.rs"),
            include_str!("tree_json.rs"),
        ),
    ] {
        if outline.lacks(class) {
            root += definition;
        }
        if tokens.has(&[class]) {
            harness += conversions;
        }
    }
    harness += &entry(target);
    Wrapped::new(
        vec![(USER_FILE, root), ("upsolve_harness.rs", harness)],
        Some(USER_FILE),
    )
}

fn entry(target: &Target) -> String {
    let function = target.function;
    let in_place = function.result.as_deref() == Some("( )");
    let mut body = String::new();
    let mut arguments = Vec::new();
    for (index, parameter) in function.parameters.iter().enumerate() {
        let declared = parameter
            .declaration
            .split_once(" : ")
            .map_or("", |(_, declared)| declared);
        let (borrow, owned) = passing(declared);
        body += &format!("    let mut a{index}: {owned} = reader.argument();\n");
        let shared = if in_place && index == 0 && borrow.is_empty() {
            "Clone::clone(&a0)".to_owned()
        } else {
            format!("{borrow}a{index}")
        };
        arguments.push(shared);
    }
    let callee = match function.owner {
        Some(class) if function.takes_self => format!("crate::{class} {{}}.{}", function.name),
        Some(class) => format!("crate::{class}::{}", function.name),
        None => format!("crate::{}", function.name),
    };
    format!(
        "\n#[allow(unused_mut, unused_variables)]\npub fn main() {{\n    let (mut reader, output) = start();\n{body}    \
         let result = {callee}({});\n    finish(output, &{});\n}}\n",
        arguments.join(", "),
        if in_place { "a0" } else { "result" },
    )
}

/// How to lend an argument to a parameter of this type, and the type that owns it.
fn passing(declared: &str) -> (&'static str, &'static str) {
    let words: Vec<&str> = declared.split(' ').collect();
    let (borrow, referent) = match words[..] {
        ["&", "mut", referent, ..] | ["&", "'", _, "mut", referent, ..] => ("&mut ", referent),
        ["&", "'", _, referent, ..] | ["&", referent, ..] => ("&", referent),
        _ => return ("", "_"),
    };
    match referent {
        "str" => (borrow, "String"),
        "[" => (borrow, "Vec<_>"),
        _ => (borrow, "_"),
    }
}
