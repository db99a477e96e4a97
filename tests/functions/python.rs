use upsolve::spec::Type;

use crate::pasted::*;

#[test]
fn every_plain_type_comes_back_unchanged() {
    let source = "class Solution:\n  def echo(self, *values): return values";
    paste("py", "echo", &value_types(), source).answers(&[(VALUES, VALUES_ECHOED)]);
}

#[test]
fn leetcodes_names_are_just_there() {
    let source = r#"
class Solution:
    def names(self, a: List[int]) -> Optional[List[int]]:
        @cache
        def depth(n): return n and 1 + depth(n - 1)
        Row = List[int]
        return [Counter(a)[1], math.gcd(4, 6), bisect.bisect(a, 1), bisect_left(a, 1), pow(2, 9, 5),
                accumulate(a), deque(a), {7}, reduce(xor, a), ascii_lowercase[0], randint(3, 3),
                nlargest(1, a), inf > 0, deepcopy(a), median(a), depth(5000)]
"#;
    let results = r#"[2,2,2,0,2,[1,2,4],[1,1,2],[7],2,"a",3,[2],true,[1,1,2],1,5000]"#;
    paste("py", "names", &[numbers()], source).answers(&[("[1,1,2]", results)]);
}

#[test]
fn none_is_an_empty_list_where_a_list_is_due() {
    let source = "
class Solution:
    def reverseList(self, head: Optional[ListNode]) -> Optional[ListNode]:
        if head and head.val == 9:
            head.next = head
            return head
        done = None
        while head:
            done, head = ListNode(head.val, done), head.next
        return done
";
    paste("py", "reverseList", &[linked()], source)
        .answers(REVERSALS)
        .crashes("[9]", &["has a cycle"]);
    paste("py", "reverseList", &[numbers()], source).answers(REVERSALS);
}

#[test]
fn trees_need_no_annotations() {
    let source = "
def mirror(root):
    return root and TreeNode(root.val, mirror(root.right), mirror(root.left))
";
    paste("py", "mirror", &[tree()], source).answers(MIRRORS);
}

#[test]
fn none_by_design_is_told_from_none_by_mistake() {
    for (name, header, result) in [
        ("order", "(self, a: List[int]) -> None:", "[1,2]"),
        ("order", "(self, a):\n    ''':rtype: None'''", "[1,2]"),
        (
            "order",
            "(self, a):\n    def key(x):\n      return x",
            "[1,2]",
        ),
        ("order", "(self, a: List[int]) -> List[int]:", "null"),
        ("order", "(self, a: List[int]) -> bool:", "null"),
        ("order", "(self, a):\n    ''':rtype: List[int]'''", "null"),
        ("order", "(self, a):\n    if not a: return a", "null"),
        ("solution", "(self, a):", "null"),
    ] {
        let source = format!("class Solution(object):\n  def {name}{header}\n    a.sort()\n");
        paste("py", name, &[numbers()], source).answers(&[("[2,1]", result)]);
    }
}

#[test]
fn a_number_counts_as_the_truth_value_that_was_declared() {
    let source = "class Solution:\n\u{a0} def odd(self, n: int) -> bool: return n & 1";
    paste("py", "odd", &[Type::Integer], source).answers(&[("3", "true"), ("4", "false")]);
}

#[test]
fn a_programmers_file_keeps_its_globals_prints_and_last_call() {
    let source = "import os, sys
seen = []
def solution(numbers):
    seen.append(numbers.pop())
    print('seen', seen)
    os.write(1, b'raw')
    return seen
solution([100])
if __name__ == '__main__':
    input()
sys.exit()";
    paste(
        "py",
        "solution",
        &[numbers()],
        saved_on_windows(source, "#"),
    )
    .answers(&[("[1,2]", "[100,2]"), ("[3]", "[100,3]")])
    .says("[4]", &["seen [100, 4]", "raw"])
    .crashes(
        "[]",
        &[
            "\"FILE\", line 4",
            "seen.append(numbers.pop())",
            "IndexError",
        ],
    );
}

#[test]
fn a_driver_at_the_top_level_still_finds_its_input() {
    let source = "def solution(n): return 10 ** n\nprint(solution(int(input())) > 0)";
    let huge = format!("1{}", "0".repeat(5000));
    paste("py", "solution", &[Type::Integer], source).answers(&[("5000\n", &huge)]);
}

#[test]
fn recursion_on_programmers_has_pythons_own_limit() {
    let source = "def solution(n): return n and 1 + solution(n - 1)";
    paste("py", "solution", &[Type::Integer], source)
        .answers(&[("900", "900")])
        .crashes("1100", &["RecursionError"]);
}

#[test]
fn a_syntax_error_names_the_users_line() {
    let source = "class Solution:\n  def f(self, n):\n    return n +* 1\n";
    paste("py", "f", &[Type::Integer], source).does_not_compile(&["FILE", "line 3", "SyntaxError"]);
}

#[test]
fn a_list_may_hold_null() {
    let source = "def echo(a): return a";
    paste("py", "echo", &[numbers()], source).answers(&[("[1, null,3]", "[1,null,3]")]);
}
