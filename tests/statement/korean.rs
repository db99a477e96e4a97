//! Statements in Korean.

use upsolve::statement::draft;

use crate::statements::{check_all, items};

fn program(input: &str, sample: &str) -> String {
    format!(
        "## 문제\n\n답을 구하시오.\n\n## 입력\n\n{input}\n\n## 예제 입력 1\n\n```\n{sample}\n```\n\n## 예제 출력 1\n\n```\n1\n```\n"
    )
}

#[test]
fn programs() {
    let cases = [
        (
            "첫째 줄에 상자의 수 N(1 ≤ N ≤ 100,000)이 주어진다. 둘째 줄에 N개의 정수가 주어진다. 무게는 1,000보다 작거나 같은 자연수이다.",
            "3\n5 1 5",
            "N: 1..1e5; a: [1..1000; N]",
        ),
        (
            "첫째 줄에 N과 M이 주어진다. N과 M은 2 이상 50 이하이다. 둘째 줄부터 N개의 줄에 M개의 문자가 주어진다. 지도는 A와 B로만 이루어져 있다.",
            "2 3\nABA\nBBB",
            "N M: 2..50; repeat N { s: /[AB]{M}/ }",
        ),
        (
            "첫째 줄에 단어가 주어진다. 단어는 알파벳 소문자로만 이루어져 있고, 길이는 100을 넘지 않는다.",
            "pear",
            "s: /[a-z]{1,100}/",
        ),
        (
            "첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, 두 정수 A와 B가 주어진다. (0 < A, B < 10)",
            "3\n1 2\n3 4\n9 9",
            "T: 1..3; repeat T { A B: 1..9 }",
        ),
        (
            "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에 정수 X가 주어진다. (1 ≤ X ≤ 10억) 입력의 마지막 줄에는 0이 주어진다.",
            "5\n7\n0",
            "repeat 1..2 { X: 1..1e9 } until \"0\"",
        ),
        (
            "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에 알파벳 소문자로 이루어진 단어가 주어진다. 길이는 9 이하이다. 입력의 끝에는 '#'이 주어진다.",
            "ab\ncd\n#",
            "repeat 1..2 { s: /[a-z]{1,9}/ } until \"#\"",
        ),
        (
            "첫째 줄부터 세 번째 줄까지 한 줄에 하나씩 자연수가 주어진다. 주어지는 수는 100보다 작다. 모든 수는 서로 다르다.",
            "5\n7\n9",
            "repeat 3 { a: 1..99 }; where distinct(a)",
        ),
        (
            "첫째 줄에 세 수 A, B, C가 주어진다. A, B, C는 모두 정수이고, 절댓값이 50 이하이다. A는 3의 배수이다.",
            "3 -2 0",
            "A B C: -50..50; where A % 3 == 0",
        ),
    ];
    check_all(cases.map(|(input, sample, spec)| (program(input, sample), spec)));
}

#[test]
fn a_promise_about_the_answer_is_unread() {
    for promise in [
        "정답은 항상 존재한다.",
        "답은 백 자리를 넘지 않는다.",
        "답이 없는 경우는 입력으로 주어지지 않는다.",
    ] {
        let statement = program("첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)", "3");
        let draft = draft(&format!(
            "## 출력\n\n답을 출력한다. {promise}\n\n{statement}"
        ));
        assert_eq!(draft.unread, [promise]);
    }
}

#[test]
fn values_that_look_like_subscripts_are_not_passed_over() {
    let input = "첫째 줄에 N (1 ≤ N ≤ 9)이 주어진다. 둘째 줄부터 N개의 줄에 구간이 주어진다. 구간은 i번째 칸부터 j번째 칸까지를 뜻한다. (1 ≤ i ≤ j ≤ N)";
    let draft = draft(&program(input, "2\n1 2\n2 2"));
    assert!(
        draft
            .unread
            .iter()
            .any(|it| it.ends_with("(1 ≤ i ≤ j ≤ N)"))
    );
}

#[test]
fn functions() {
    let statement = |constraints: &str, names: &str, values: &str| {
        let rule = "|---".repeat(names.split('|').count() + 1);
        let table = format!("|{names}|result|\n{rule}|\n|{values}|1|");
        format!(
            "### 문제 설명\n\n답을 return 하세요.\n\n### 제한사항\n\n{}\n### 입출력 예\n\n{table}\n",
            items(constraints)
        )
    };
    check_all([
        (
            statement(
                "1 ≤ `num_list`의 길이 ≤ 20\n0 ≤ `num_list`의 원소 ≤ 1,000\n`num_list`에 중복된 원소는 없습니다.",
                "num_list",
                "[3, 1]",
            ),
            "function solution; num_list: [0..1000; 1..20]; where distinct(num_list)",
        ),
        (
            statement(
                "5 ≤ `myString` ≤ 20\n`myString`은 영소문자로 이루어져 있습니다.\n`k`는 1 이상 9 이하의 자연수입니다.",
                "myString|k",
                "\"apple\"|2",
            ),
            "function solution; myString: /[a-z]{5,20}/; k: 1..9",
        ),
    ]);
}
