use upsolve::spec::Type;

use crate::pasted::*;

#[test]
fn every_plain_type_comes_back_unchanged() {
    let source = "class Solution {
        public List<Object> echo(long a, double b, boolean c, char d, String e, List<List<Integer>> f) {
            return List.of(a, b, c, d, new Pair<>(e, BigInteger.ONE).getKey(), f);
        }
    }";
    paste("java", "echo", &value_types(), source).answers(&[(VALUES, VALUES_ECHOED)]);
}

#[test]
fn lists_need_no_definition() {
    let source = "/** public class ListNode { int val; } */
    class Solution {
        public ListNode reverseList(ListNode head) {
            if (head != null && head.val == 9) return head.next = head;
            ListNode done = null;
            for (; head != null; head = head.next) done = new ListNode(head.val, done);
            return done;
        }
    }";
    paste("java", "reverseList", &[linked()], source)
        .answers(REVERSALS)
        .crashes("[9]", &["has a cycle"]);
}

#[test]
fn a_void_method_is_judged_on_its_own_kind_of_tree_among_overloads() {
    let source = "class Solution {
        static class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
        private void mirror(int unused) {}
        public void mirror(TreeNode root) {
            if (root == null) return;
            TreeNode left = root.left;
            mirror(root.left = root.right);
            mirror(root.right = left);
        }
    }";
    paste("java", "mirror", &[tree()], source).answers(MIRRORS);
}

#[test]
fn a_programmers_file_keeps_its_package_statics_prints_and_main() {
    let source = "package com.example.dice;
    import java.util.Arrays;
    public class Dice {
        static int total;
        public static void main(String[] args) { new Dice().solution(new int[][] {{100}}); }
        public int[] solution(int[][] dice) {
            total += Arrays.stream(dice[0]).sum();
            System.out.println(\"total \" + total);
            return total == 0 ? null : new int[] {total, dice.length};
        }
    }
    class Number {}";
    paste(
        "java",
        "solution",
        &[list(numbers())],
        saved_on_windows(source, "//"),
    )
    .answers(&[("[[1,2],[]]", "[3,2]"), ("[[0]]", "null")])
    .says("[[4]]", &["total 4"])
    .crashes("[]", &["ArrayIndexOutOfBoundsException", "FILE:7"])
    .crashes("[[2147483648]]", &["argument 1 does not fit", "int[][]"]);
}

#[test]
fn a_compile_error_names_the_users_line() {
    let source = "class Solution {\n\n    int f(int n) { return oops; }\n}";
    paste("java", "f", &[Type::Integer], source).does_not_compile(&["FILE:3:", "oops"]);
}

#[test]
fn a_list_may_hold_null() {
    let source = "class Solution { public Integer[] echo(Integer[] a) { return a; } }";
    paste("java", "echo", &[numbers()], source).answers(&[("[1, null,3]", "[1,null,3]")]);
}
