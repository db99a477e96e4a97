//! Statements in LeetCode's form.

use upsolve::statement::draft;

use crate::statements::{check_all, function};

#[test]
fn arguments() {
    let cases = [
        (
            "`1 <= nums.length <= 500`\n`-9 <= nums[i] <= 9`\n`1 <= k <= nums.length`",
            "nums = [1,-2,3], k = 2",
            "function; nums: [-9..9; 1..500]; k: 1..len(nums)",
        ),
        (
            "`n == grid.length == grid[i].length`\n`1 <= n <= 30`\n`grid[i][j]` is either `0` or `1`.",
            "grid = [[0,1],[1,1]]",
            "function; let n: 1..30; grid: [[0..1; n]; n]",
        ),
        (
            "`2 <= n <= 50`\n`edges.length == n - 1`\n`edges[i] = [u, v]`\n`0 <= u, v < n`\n`edges` represents a valid tree.",
            "n = 3, edges = [[0,1],[1,2]]",
            "function; n: 2..50; edges: [(u v: 0..n-1); n-1]; where tree(u, v)",
        ),
        (
            "`1 <= words.length <= 9`\n`1 <= words[i].length <= 5`\n`words[i]` consists of lowercase English letters.\nAll the strings of `words` are unique.",
            "words = [\"ab\",\"c\"]",
            "function; words: [/[a-z]{1,5}/; 1..9]; where distinct(words)",
        ),
        (
            "`1 <= a.length, b.length <= 9`\n`0 <= a[i], b[i] <= 9`\nEach `b[i]` is in `a`.",
            "a = [1,2,3], b = [3,1]",
            "function; a: [0..9; 1..9]; b: [0..9; 1..9]; where b in a",
        ),
        (
            "`1 <= s.length <= 99`\n`s` consists of lowercase English letters and spaces.\n`s` has no leading or trailing spaces.",
            "s = \"a b\"",
            "function; s: /[a-z ]{1,99}/; where s[1] != \" \"; where s[len(s)] != \" \"",
        ),
        (
            "`1 <= num.length <= 9`\n`0 <= num[i] <= 9`\n`num` does not contain any leading zeros.",
            "num = [1,0]",
            "function; num: [0..9; 1..9]; where num[1] != 0",
        ),
        (
            "`1 <= numbers.length <= 9`\n`1 <= numbers[i] <= 5`",
            "numbers = [1,5]",
            "function; numbers: [1..5; 1..9]",
        ),
    ];
    check_all(cases.map(|(constraints, example, spec)| {
        (function("Solve it.", constraints, &[example]), spec)
    }));
}

#[test]
fn trees_and_linked_lists() {
    let nodes = "The number of nodes in the tree is in the range `[1, 99]`.\n`0 <= Node.val <= 50`";
    let tree = function(
        "You are given the `root` of a binary tree.",
        nodes,
        &["root = [1,null,0]"],
    );
    let search = function(
        "You are given the `root` of a binary search tree.",
        nodes,
        &["root = [1,null,2]"],
    );
    let list = function(
        "You are given the `head` of a linked list.",
        &nodes.replace("tree", "list"),
        &["head = [1,2]"],
    );
    check_all([
        (tree, "function; root: bintree[0..50; 1..99]"),
        (
            search,
            "function; root: bintree[0..50; 1..99]; where increasing(inorder(root))",
        ),
        (list, "function; head: linked[0..50; 1..99]"),
    ]);
}

#[test]
fn an_object_of_the_judges_is_an_obstacle() {
    let story = "Each node of the list has a random pointer.";
    let draft = draft(&function(story, "`0 <= n <= 9`", &["head = [[7,0]]"]));
    assert!(draft.is_function);
    assert_eq!(draft.spec.unwrap_err().sentence.as_deref(), Some(story));
}

#[test]
fn distinct_cells_are_not_distinct_rows() {
    let rule = "Each value `board[i][j]` is unique.";
    let constraints =
        format!("`board.length == 2`\n`board[i].length == 3`\n`0 <= board[i][j] <= 5`\n{rule}");
    let draft = draft(&function(
        "Solve it.",
        &constraints,
        &["board = [[1,2,3],[4,0,5]]"],
    ));
    assert_eq!(draft.unread, [rule.replace('`', "")]);
}
