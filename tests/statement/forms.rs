//! One problem must give the same draft in whatever form it comes.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use upsolve::statement::{Draft, Sample, draft, draft_with_cases};

const CRATES: &str = "n: 2..2e5\na: [1..1e9; n]\n";
const CRATES_SAMPLE: [(&str, &str); 1] = [("3\n5 8 5\n", "1 3\n")];

fn samples(draft: &Draft) -> Vec<(&str, &str)> {
    let pairs = draft.samples.iter().map(|it| (&*it.input, &*it.output));
    pairs.collect()
}

fn check(name: &str, text: &str, spec: &str, cases: &[(&str, &str)], settings: &Value) {
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        let draft = draft(&text);
        assert_eq!(draft.spec.as_deref(), Ok(spec), "{name}");
        assert_eq!(samples(&draft), cases, "{name}");
        assert_eq!(&json!(draft.settings), settings, "{name}");
    }
}

/// The name and the text of each file in `pages`.
fn pages() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/statement/pages");
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let page = |file: fs::DirEntry| {
        let name = file.file_name().into_string().unwrap();
        (name, fs::read_to_string(file.path()).unwrap())
    };
    files.map(page).collect()
}

fn check_site(site: &str, spec: &str, cases: &[(&str, &str)], settings: Value) {
    let mut pages = pages();
    pages.retain(|it| it.0.starts_with(site));
    assert!(pages.len() >= 2);
    for (name, text) in pages {
        check(&name, &text, spec, cases, &settings);
    }
}

#[test]
fn copied_text_may_be_padded_or_decomposed() {
    for (name, text) in pages().iter().filter(|it| it.0.ends_with(".txt")) {
        for other in [
            (text.clone() + "\n").replace('\n', " \n"),
            text.nfd().collect(),
        ] {
            assert_eq!(draft(&other).spec, draft(text).spec, "{name}");
        }
    }
}

#[test]
fn atcoder() {
    let spec = "N: 1..2e5\nrepeat N { A B: 1..1e9 where A != B }\n";
    let settings = json!({"time-limit": 2.0, "memory-limit": 1024, "tolerance": 1e-6});
    check_site("atcoder", spec, &[("2\n1 4\n7 5\n", "2.5\n")], settings);
}

#[test]
fn codeforces() {
    let settings = json!({"time-limit": 2.0, "memory-limit": 256, "many-answers": true});
    check_site("codeforces", CRATES, &CRATES_SAMPLE, settings);
}

#[test]
fn baekjoon_without_its_subtasks() {
    let settings = json!({"time-limit": 0.5, "memory-limit": 128, "many-answers": true});
    check_site("baekjoon", CRATES, &CRATES_SAMPLE, settings);
}

#[test]
fn cses() {
    let settings = json!({"time-limit": 1.0, "memory-limit": 512, "many-answers": true});
    check_site("cses", CRATES, &CRATES_SAMPLE, settings);
}

#[test]
fn leetcode_without_its_follow_up() {
    let spec = "function\nweights: [1..1e9; 1..1e5]\nlimit: -2^31..2^31-1\n";
    let cases = [("[5,8,9]\n6\n", "[8,9]\n"), ("[1]\n-4\n", "[1]\n")];
    check_site("leetcode", spec, &cases, json!({"any-order": true}));
}

#[test]
fn programmers() {
    let spec = "function solution\nweights: [1..1000; 1..1e5]\nlimit: 0..1e9\n";
    let cases = [("[5,8,9]\n6\n", "2\n"), ("[1]\n5500\n", "0\n")];
    check_site("programmers", spec, &cases, json!({}));
}

#[test]
fn mathjax_3_without_the_source_of_its_formulas() {
    let (_, page) = pages()
        .into_iter()
        .find(|it| it.0 == "baekjoon.saved.html")
        .unwrap();
    let page = page.replace("mjx-copytext", "other");
    assert_eq!(draft(&page).spec.as_deref(), Ok(CRATES));
}

#[test]
fn typed_text() {
    let prose = "Choose two crates.\n\nInput\nThe first line contains an integer n (2 <= n <= 2*10^5). The second\n\
        line contains n integers a_1, ..., a_n (1 <= a_i <= 10^9).\n\nOutput\nPrint their places.\n\n\
        Sample Input 1\n3\n5 8 5\n\nSample Output 1\n1 3\n\nThe first and the last weigh the same.\n";
    let picture = "Constraints:\n- 2 ≤ n ≤ 2×10⁵ \n- 1 ≤ aᵢ ≤ 10⁹ \n\nInput:\nn\na_1 a_2 ... a_n\n\n\
        Output:\nTheir places.\n\nExample:\nInput:\n3\n5 8 5\nOutput:\n1 3";
    for text in [prose, picture] {
        check(text, text, CRATES, &CRATES_SAMPLE, &json!({}));
    }
}

#[test]
fn markdown() {
    let text = "# Crates\n\n**Time limit:** 500 ms\n\n## Input\n\n```\n$n$\n$a_1$ $\\ldots$ $a_n$\n```\n\n\
        ## Constraints\n\n* $2 \\le n \\le 2 * 10^5$\n* \\(1 \\le a_i \\le 10^9\\)\n\n\
        ## Sample Input\n\n```\n3\n5 8 5\n```\n\n## Sample Output\n\n    1 3\n";
    check(
        "Markdown",
        text,
        CRATES,
        &CRATES_SAMPLE,
        &json!({"time-limit": 0.5}),
    );
}

const LATEX_INPUT: &str = r"The first line contains an \emph{integer}~$n$ % and once $m$
    ($2 \le n \le 200\,000$).

    The second line contains $n$ integers $a_1, \ldots, a_n$ (\(1 \le a_i \le 10^9\)).";

#[test]
fn latex_of_a_package() {
    let text = format!(
        r"\problemname{{Crates}} \illustration{{0.3}}{{ferry}}{{It is guaranteed to float}}
        \section*{{Input}} {LATEX_INPUT} \section*{{Output}} Output their places."
    );
    let [(input, output)] = CRATES_SAMPLE.map(|it| (it.0.to_owned(), it.1.to_owned()));
    let draft = draft_with_cases(&text, &[Sample { input, output }]);
    assert_eq!(draft.spec.as_deref(), Ok(CRATES));
}

#[test]
fn latex_of_polygon() {
    let text = format!(
        "\\begin{{problem}}{{Crates}}{{crates.in}}{{crates.out}}{{3 seconds}}{{64 megabytes}}\n\
        \\InputFile\n{LATEX_INPUT}\n\\OutputFile\nPrint their places.\n\
        \\Example\n\\begin{{example}}\n\\exmp{{3\n5 8 5\n}}{{1 3\n}}%\n\\end{{example}}\n\\end{{problem}}"
    );
    let settings = json!({
        "time-limit": 3.0, "memory-limit": 64, "input-file": "crates.in", "output-file": "crates.out",
    });
    check("Polygon", &text, CRATES, &CRATES_SAMPLE, &settings);
}

/// The spec of a statement whose one value has these bounds.
fn bounded(header: &str, bounds: &str) -> String {
    let text = format!(
        "{header}\nInput\nThe only line contains an integer n ({bounds}).\nSample Input\n7\nSample Output\n1\n"
    );
    draft(&text).spec.unwrap().trim_end().to_owned()
}

#[test]
fn a_power_is_restored_only_where_it_was_surely_lost() {
    for (bounds, spec) in [
        ("1≤n≤105", "n: 1..1e5"),
        ("-1018 ≤ n ≤ 1018", "n: -1e18..1e18"),
        ("0≤n<220", "n: 0..2^20-1"),
        ("1≤n≤220", "n: 1..220"),
        ("1≤n≤100", "n: 1..100"),
        ("1≤n≤101", "n: 1..101"),
        ("1≤n≤255", "n: 1..255"),
        ("1≤n≤1024", "n: 1..1024"),
        ("1≤n≤105,001", "n: 1..105001"),
        ("$1 \\le n \\le 105$", "n: 1..105"),
    ] {
        assert_eq!(bounded("time limit per test1 second", bounds), spec);
    }
    assert_eq!(bounded("Typed by hand.", "1 <= n <= 105"), "n: 1..105");
    let with_powers = "time limit per test1 second\nThere are 10^9 crates.";
    assert_eq!(bounded(with_powers, "1 <= n <= 105"), "n: 1..105");
}

#[test]
fn a_flattened_fraction_is_not_taken_for_a_square() {
    let text = "time limit per test1 second\nInput\nThe only line contains two integers n\n and k\n \
        (2≤n≤50\n, 1≤k≤n2\n).\nExample\nInputCopy\n8 3\nOutputCopy\n1\n";
    assert!(!draft(text).unread.is_empty());
}

#[test]
fn a_copied_answer_ends_before_the_remarks() {
    for (lines, answer) in [
        ("Yes\nNo\nThe second ferry sinks.", "Yes\nNo\n"),
        (
            "Case 1: 4\n\nCase 2: 5\nRules\nPrivacy",
            "Case 1: 4\n\nCase 2: 5\n",
        ),
        (
            "It floats today.\nIt sinks today.",
            "It floats today.\nIt sinks today.\n",
        ),
        ("#.#\n# #\n1+2=3.", "#.#\n# #\n"),
        ("note\nsample\nNote\n4", "note\nsample\n"),
    ] {
        let text = format!(
            "Output\nPrint Yes or No for each case.\nSample Input 1\n1\nSample Output 1\n{lines}"
        );
        assert_eq!(samples(&draft(&text)), [("1\n", answer)]);
    }
}

#[test]
fn a_sample_is_kept_as_it_is_written() {
    let page = "<div><h3>Sample Input</h3><pre>$a_b$ &lt;\\(x\\)\n\n  10² \n</pre><h3>Sample Output</h3><pre></pre></div>";
    assert_eq!(samples(&draft(page)), [("$a_b$ <\\(x\\)\n\n  10²\n", "")]);
}

#[test]
fn other_layouts_of_samples() {
    let fences = "```input1\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n4\n```";
    let programmers = "<h5>입출력 예</h5><p>입력 #1</p><pre><code>1</code></pre><p>출력 #1</p><pre>3</pre>\
        <p>입력 #2</p><pre>2</pre><p>출력 #2</p><pre>4</pre>";
    let kattis = "<div><table class=sample><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>\
        <tr><td><pre>1</pre></td><td><pre>3</pre></td></tr></table>\
        <table class=sample><tr><th>Sample Input 2</th><th>Sample Output 2</th></tr>\
        <tr><td><pre>2</pre></td><td><pre>4</pre></td></tr></table></div>";
    let leetcode = "Example 1:\nInput: n = 1\nOutput: 3 Explanation: Few.\nExample 2:\nInput:\nn = 2\nOutput:\n4\n";
    for text in [fences, programmers, kattis, leetcode] {
        assert_eq!(
            samples(&draft(text)),
            [("1\n", "3\n"), ("2\n", "4\n")],
            "{text}"
        );
    }
}

#[test]
fn an_indented_item_in_markdown_is_no_code() {
    let text = "# Crates\n\nExample 1:\n\nInput: n = 3\nOutput: 1\n\nConstraints:\n\n\
        <ul>\n\n    <li><code>1 &lt;= n &lt;= 9</code></li>\n\n</ul>\n";
    assert_eq!(draft(text).spec.as_deref(), Ok("function\nn: 1..9\n"));
}

#[test]
fn an_encoded_page_is_not_misread() {
    let page = "From: <Saved by Blink>\n\n<h3>Sample Input</h3><pre>1=\n2</pre><h3>Sample Output</h3><pre>3</pre>";
    assert!(draft(page).spec.is_err());
}

#[test]
fn a_page_may_lack_any_part() {
    for (_, page) in pages() {
        let places: Vec<usize> = page.char_indices().map(|it| it.0).collect();
        for cut in places.chunks(places.len() / 60 + 1) {
            draft(&page[..cut[0]]);
            draft(&[&page[..cut[0]], &page[cut[cut.len() - 1]..]].concat());
        }
    }
}

#[test]
fn endless_unclosed_markup_is_refused() {
    for (start, unit) in [
        ("<html>", "<div>"),
        ("<html>", "<li><dd>"),
        ("<html>", "<span><div></span></div>"),
        ("<html>", "<a b=\""),
        ("<html>", "<!--"),
        ("# Crates\n", ">"),
        ("\\section{Note}", "\\t{"),
        ("\\section{Note}", "\\section{"),
        ("Sample Input\n", "\\("),
        ("Example 1:\nInput: a=", "["),
    ] {
        let draft = draft(&(start.to_owned() + &unit.repeat(100_000)));
        assert!(draft.spec.is_err(), "{unit}");
    }
}
