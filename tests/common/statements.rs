//! Small statements, for the tests of what a problem takes from one.

pub const TWO_NUMBERS: &str = "The only line has two integers $a$ and $b$ ($1 ≤ a ≤ b ≤ 100$).";
pub const ADD: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
/// Passes the sample of [`adding`].
pub const ADD_UNLESS_EQUAL: &str = "a, b = map(int, input().split())\nprint(sum({a, b}))\n";

/// A program's statement in Markdown, with one sample.
pub fn statement(header: &str, input: &str, output: &str, sample: [&str; 2]) -> String {
    let [given, answer] = sample;
    format!(
        "# Pair\n\n{header}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n\
         ## Sample Input\n\n```\n{given}\n```\n\n## Sample Output\n\n```\n{answer}\n```\n"
    )
}

/// The sum of two numbers.
pub fn adding(header: &str) -> String {
    statement(header, TWO_NUMBERS, "Print their sum.", ["3 5", "8"])
}

/// The same problem, with a sample that no spec of this format accepts.
pub fn undraftable(header: &str) -> String {
    let input = format!("{TWO_NUMBERS} Then follows a drawing in a free form.");
    let sample =
        "3 5\n<>\n7 ?? 2.5 . . 1 2 3 4 5 6 z\n# 4\n9\n1 2 3 4 5 6 7 8 9 10 11 z y\nx y\n1\n1 2 3 4";
    statement(header, &input, "Print their sum.", [sample, "8"])
}

/// A function's statement, as LeetCode lays it out.
pub fn function(task: &str, arguments: &str, result: &str, constraints: &[&str]) -> String {
    let items = constraints.iter().map(|it| it.replace('<', "&lt;"));
    let items: String = items
        .map(|it| format!("<li><code>{it}</code></li>\n"))
        .collect();
    format!(
        "<p>{task}</p>\n<p><strong>Example 1:</strong></p>\n\
         <pre><strong>Input:</strong> {arguments}\n<strong>Output:</strong> {result}\n</pre>\n\
         <p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>\n"
    )
}
