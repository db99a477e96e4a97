//! Joins a JavaScript solution to `harness.js`, in one file, so that it is compiled once for any
//! number of fresh contexts.

use serde_json::json;

use super::target::Target;
use super::{Wrapped, shape};

const USER_FILE: &str = "solution.cjs";

pub fn wrap(target: &Target) -> Wrapped {
    let tokens = &target.outline.tokens;
    let shebang = tokens
        .asides
        .first()
        .filter(|line| line.text.starts_with("#!"));
    let exports = tokens.level(0..usize::MAX).filter(|&index| {
        tokens.at(index) == "export"
            || (tokens.before(index), tokens.at(index)) == ("export", "default")
    });
    let removed = shebang
        .into_iter()
        .chain(exports.map(|index| &tokens.code[index]));
    let source = tokens.rewritten(removed.map(|token| (token.span(), "")).collect());

    let name = target.function.name;
    let callee = match target.function.owner {
        Some(class) if tokens.before(target.function.token) == "static" => {
            format!("{class}.{name}")
        }
        Some(class) => format!("new {class}().{name}"),
        None => name.to_owned(),
    };
    let queues = [
        "PriorityQueue",
        "MinPriorityQueue",
        "MaxPriorityQueue",
        "Queue",
    ];
    let queues = if queues.iter().any(|class| target.outline.lacks(class)) {
        concat!(
            include_str!("queues.js"),
            "Object.assign(globalThis, upsolveQueues());\n"
        )
    } else {
        ""
    };
    // The inner function lets the solution declare the outer one's names again.
    let program = format!(
        "const upsolveLoad = (console, process) => function () {{ {source}\n;\n\
         return {{ ListNode, TreeNode, call: (upsolveArguments) => {callee}(...upsolveArguments) }};\n}};\n\
         {queues}{}upsolveRun(upsolveLoad, {}, {});\n",
        include_str!("harness.js"),
        shape::arguments(target),
        json!(shape::result(target)),
    );
    Wrapped::new(vec![(USER_FILE, program)], Some(USER_FILE))
}
