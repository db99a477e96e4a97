use upsolve::spec::Type;

use crate::pasted::*;

#[test]
fn every_plain_type_comes_back_unchanged() {
    let source = "class Solution {
    public:
        auto echo(long long a, double b, bool c, char d, const string& e, vector<vector<int>>&& f) const {
            return tuple(a, b, c, d, e, f);
        }
    };";
    paste("cpp", "echo", &value_types(), source).answers(&[(VALUES, VALUES_ECHOED)]);
}

#[test]
fn lists_need_no_definition_and_default_arguments_apply() {
    let source = "/* struct ListNode { int val; ListNode *next; }; */
    class Solution {
    public:
        ListNode* reverseList(ListNode* head, ListNode* done = nullptr) {
            if (head && head->val == 9) return head->next = head;
            return head ? reverseList(exchange(head->next, done), head) : done;
        }
    };";
    paste("cpp", "reverseList", &[linked()], source)
        .answers(REVERSALS)
        .crashes("[9]", &["has a cycle"]);
}

#[test]
fn a_void_function_is_judged_on_its_own_kind_of_tree_among_overloads() {
    let source =
        "struct TreeNode { long val; TreeNode *left, *right; TreeNode(long x) : val(x) {} };
    class Solution {
        void mirror(TreeNode*& a, TreeNode*& b) { swap(a, b); mirror(a); mirror(b); }
    public:
        void mirror(TreeNode* root);
    };
    void Solution::mirror(TreeNode* root) { if (root) mirror(root->left, root->right); }";
    paste("cpp", "mirror", &[tree()], source).answers(MIRRORS);
}

#[test]
fn overloads_with_as_many_parameters_and_macros_do_no_harm() {
    let source = "#include <bits/stdc++.h>
    #define int long long
    #define first x
    class Solution {
    public:
        vector<bool> odd(vector<pair<int, int>>& pairs) {
            vector<bool> all;
            for (auto [a, b] : pairs) all.push_back(odd(a + b));
            return all;
        }
    private:
        bool odd(int n) { return n % 2; }
    };
    signed main() { cout << 1'000; }";
    paste("cpp", "odd", &[list(numbers())], source)
        .answers(&[("[[1,2],[5000000000,2]]", "[true,false]")]);
}

#[test]
fn a_programmers_file_keeps_its_globals_prints_and_main() {
    let source = "#include <cstdio>
    #include <iostream>
    #include <vector>
    using namespace std;
    int map[9], y1, link, total;
    static int early = puts(\"loading\");
    int solution(vector<int> numbers) {
        for (int n : numbers) total += n;
        cout << \"total \" << total << endl;
        return total;
    }
    int main() { printf(\"%d\", solution({100})); }";
    paste(
        "cpp",
        "solution",
        &[numbers()],
        saved_on_windows(source, "//"),
    )
    .answers(&[("[1,2]", "3"), ("[-2147483648]", "-2147483648")])
    .says("[4]", &["loading", "total 4"])
    .crashes("[2147483648]", &["argument 1 does not fit", "32 bits"]);
}

#[test]
fn a_compile_error_names_the_users_line() {
    let source = "class Solution {\npublic:\n    int f(int n) { return oops; }\n};";
    paste("cpp", "f", &[Type::Integer], source).does_not_compile(&["FILE:3:", "oops"]);
}

#[test]
fn a_list_may_hold_null() {
    let source = "vector<optional<int>> echo(vector<optional<int>> a) { return a; }";
    paste("cpp", "echo", &[numbers()], source).answers(&[("[1, null,3]", "[1,null,3]")]);
}
