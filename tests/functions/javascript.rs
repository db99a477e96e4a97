use upsolve::spec::Type;

use crate::pasted::*;

#[test]
fn every_plain_type_comes_back_unchanged() {
    let source =
        "/** @param {bigint} a */\nvar echo = function (a, ...rest) { return [a, ...rest]; };";
    paste("js", "echo", &value_types(), source).answers(&[(VALUES, VALUES_ECHOED)]);
}

#[test]
fn results_keep_every_digit() {
    let source =
        "const powers = n => [2 ** n, 2n ** BigInt(n) + 1n, -0, Int32Array.of(n), new Set([n])]";
    paste("js", "powers", &[Type::Integer], source).answers(&[(
        "60",
        "[1152921504606846976,1152921504606846977,0,[60],[60]]",
    )]);
}

#[test]
fn null_is_an_empty_list_where_a_list_is_due() {
    let source = "/**\n * @param {ListNode} head\n * @return {ListNode}\n */
    var reverseList = function (head, done = null) {
        if (head?.val === 9) return (head.next = head);
        return head ? reverseList(head.next, new ListNode(head.val, done)) : done;
    };";
    paste("js", "reverseList", &[linked()], source)
        .answers(REVERSALS)
        .crashes("[9]", &["has a cycle"]);
}

#[test]
fn a_solution_may_bring_its_own_tree() {
    let source = "class TreeNode { constructor(val) { this.val = val; } flip() { [this.left, this.right] = [this.right, this.left]; } }
    export default function mirror(root) { root?.flip(); if (root) [root.left, root.right].forEach(mirror); return root; }";
    paste("js", "mirror", &[tree()], source).answers(MIRRORS);
}

#[test]
fn undefined_by_design_is_told_from_undefined_by_mistake() {
    for (name, comment, start, result) in [
        (
            "order",
            "/** @return {void} Do not return anything. */",
            "",
            "[1,2]",
        ),
        ("order", "", "if (!a.length) return\n", "[1,2]"),
        ("order", "/** @return {number[]} */", "", "null"),
        ("order", "", "if (!a.length) return a;", "null"),
        ("solution", "", "", "null"),
    ] {
        let source = format!(
            "{comment}\nvar {name} = function (a) {{ {start} a.sort((x, y) => {{ return x - y; }}); }};"
        );
        paste("js", name, &[numbers()], source).answers(&[("[2,1]", result)]);
    }
}

#[test]
fn leetcodes_queues_are_just_there() {
    let source = "function drain(a) {
        const queues = [new Queue(), new MinPriorityQueue(), new MaxPriorityQueue((x) => x % 5), new PriorityQueue((x, y) => y - x)];
        return queues.map((queue) => {
            for (const x of a) queue.enqueue(x);
            return [queue.size(), queue.front(), ...a.map(() => queue.dequeue()), queue.isEmpty()];
        });
    }";
    let drained = "[[5,3,3,10,1,9,7,true],[5,1,1,3,7,9,10,true],[5,9,9,3,7,1,10,true],[5,10,10,9,7,3,1,true]]";
    paste("js", "drain", &[numbers()], source).answers(&[("[3,10,1,9,7]", drained)]);
}

#[test]
fn a_programmers_file_keeps_its_globals_prints_and_last_call() {
    let source = "const fs = require('fs'), brace = /[{']/;
    function solution(numbers) {
        total = (globalThis.total ?? 0) + numbers.pop().valueOf();
        console.log('total', total);
        process.stdout.write('raw');
        return total;
    }
    console.log(solution([100]));
    module.exports = solution;";
    paste(
        "js",
        "solution",
        &[numbers()],
        saved_on_windows(source, "//"),
    )
    .answers(&[("[1,2]", "102"), ("[3]", "103")])
    .says("[4]", &["total 104", "raw"])
    .crashes("[]", &["FILE:3", "TypeError"]);
}

#[test]
fn a_syntax_error_names_the_users_line() {
    let source = "var f = function (n) {\n\n  return n +* 1;\n};";
    paste("js", "f", &[Type::Integer], source).does_not_compile(&["FILE:3", "SyntaxError"]);
}

#[test]
fn a_list_may_hold_null() {
    let source = "const echo = (a) => a;";
    paste("js", "echo", &[numbers()], source).answers(&[("[1, null,3]", "[1,null,3]")]);
}
