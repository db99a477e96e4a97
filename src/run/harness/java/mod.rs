//! Joins a Java solution to `UpsolveMain.java`, which finds the method's types by reflection.

use super::Wrapped;
use super::target::{SOLUTION, Target};
use super::tokens::Tokens;

const USER_FILE: &str = "Solution.java";
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; \
    import java.math.*; import java.io.*; ";

pub fn wrap(target: &Target) -> Wrapped {
    let function = target.function;
    let main = include_str!("UpsolveMain.java")
        .replace("CLASS_NAME", function.owner.unwrap_or(SOLUTION))
        .replace("METHOD_NAME", function.name)
        .replace(
            "ARGUMENT_COUNT = 0",
            &format!("ARGUMENT_COUNT = {}", target.signature.parameters.len()),
        );
    let mut files = vec![
        ("UpsolveMain.java", main),
        (USER_FILE, in_default_package(&target.outline.tokens)),
    ];
    for (class, file, text) in [
        ("ListNode", "ListNode.java", include_str!("ListNode.java")),
        ("TreeNode", "TreeNode.java", include_str!("TreeNode.java")),
        ("Pair", "Pair.java", include_str!("Pair.java")),
    ] {
        if target.outline.lacks(class) {
            files.push((file, text.to_owned()));
        }
    }
    Wrapped::new(files, Some(USER_FILE))
}

/// Adds LeetCode's imports, and removes what ties the source to a folder, a file name or JavaFX.
fn in_default_package(tokens: &Tokens) -> String {
    let first = tokens.code[0].start;
    let mut edits = vec![(first..first, IMPORTS)];
    for index in tokens.level(0..usize::MAX) {
        let last = match (tokens.at(index), tokens.at(index + 1)) {
            ("package", _) | ("import", "javafx") => tokens.seek(index, &[";"]),
            ("public", _) => Some(index),
            _ => None,
        };
        edits.extend(last.map(|last| (tokens.code[index].start..tokens.code[last].span().end, "")));
    }
    tokens.rewritten(edits)
}
