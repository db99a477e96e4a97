use upsolve::spec::Type;

use crate::pasted::*;

#[test]
fn every_plain_type_comes_back_unchanged() {
    let source = "impl Solution {
        pub fn echo_all<'a>(a: i64, b: f64, c: bool, d: char, e: &'a str, f: &[Vec<i32>])
            -> ((i64, f64, bool), (char, &'a str, Vec<Vec<i32>>)) {
            ((a, b, c), (d, e, f.to_vec()))
        }
    }";
    let echoed = format!("[{}]", VALUES_ECHOED.replace("true,", "true],["));
    paste("rs", "echoAll", &value_types(), source).answers(&[(VALUES, &echoed)]);
}

#[test]
fn lists_need_no_definition() {
    let source = "// pub struct ListNode { pub val: i32 }
    impl Solution {
        pub fn reverse_list(mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
            let mut done = None;
            while let Some(mut node) = head {
                head = std::mem::replace(&mut node.next, done);
                done = Some(node);
            }
            done
        }
    }";
    paste("rs", "reverseList", &[linked()], source).answers(REVERSALS);
}

#[test]
fn a_unit_function_is_judged_on_a_tree_that_it_takes_by_value() {
    let source = "use std::{cell::RefCell, rc::Rc};
    impl Solution {
        pub fn mirror_bst(root: Option<Rc<RefCell<TreeNode>>>) {
            if let Some(root) = root {
                let node = &mut *root.borrow_mut();
                std::mem::swap(&mut node.left, &mut node.right);
                Self::mirror_bst(node.left.clone());
                Self::mirror_bst(node.right.clone());
            }
        }
    }";
    paste("rs", "mirrorBST", &[tree()], source).answers(MIRRORS);
}

#[test]
fn a_file_keeps_its_struct_prints_and_main() {
    let source = "#![allow(unused)]
    struct Solution {}
    impl Solution {
        pub fn rotate(nums: &mut Vec<i32>, k: i32) {
            print!(\"by {k}\\n\");
            assert!(k >= 0);
            nums.rotate_right(k as usize);
        }
    }
    fn main() { Solution::rotate(&mut vec![1], 0) }";
    paste(
        "rs",
        "rotate",
        &[numbers(), Type::Integer],
        saved_on_windows(source, "//"),
    )
    .answers(&[("[1,2,3]\n1\n", "[3,1,2]")])
    .says("[1]\n1\n", &["by 1"])
    .crashes("[1]\n-1\n", &["FILE:6:"])
    .crashes("[1]\n2147483648\n", &["argument 2 does not fit", "i32"]);
}

#[test]
fn a_compile_error_names_the_users_line() {
    let source = "impl Solution {\n\n    pub fn f(n: i32) -> i32 { oops }\n}";
    paste("rs", "f", &[Type::Integer], source).does_not_compile(&["FILE:3:", "oops"]);
}

#[test]
fn a_list_may_hold_null() {
    let source = "fn echo(a: Vec<Option<i32>>) -> Vec<Option<i32>> { a }";
    paste("rs", "echo", &[numbers()], source).answers(&[("[1, null,3]", "[1,null,3]")]);
}
