//! Checked builds: what they stop at, and that they otherwise act like the plain ones.

use std::fmt::Write;

use upsolve::run::Checks;
use upsolve::spec::{Parameter, Signature, Type};

use super::common::{have, have_language};
use super::*;

const FLOAT: &str = "is outside the range in which a float is exact";
const DOUBLE: &str = "is outside the range in which a double is exact";

fn built_in() -> Toolchain {
    Toolchain::new(Vec::new()).unwrap()
}

/// The built-in Python, and PyPy if it is installed.
fn pythons() -> impl Iterator<Item = Toolchain> {
    let installed = ["python3", "pypy3"].into_iter().filter(|it| have(&[it]));
    installed.map(|it| toolchain(&format!("python.run = '{it} {{source}}'"), ".".as_ref()))
}

fn checked(toolchain: &Toolchain, source: &Source) -> Program {
    toolchain.build_checked(source).unwrap().unwrap()
}

fn run(program: &Program, input: &str) -> Outcome {
    let mut runner = Runner::new(program, LIMITS, Start::Cold);
    runner.run(&Request::with_input(input.as_bytes())).unwrap()
}

#[track_caller]
fn assert_stops(program: &Program, input: &str, (path, line): (&Path, usize), problem: &str) {
    let outcome = run(program, input);
    assert_eq!(
        (text(&outcome.stderr), outcome.end),
        (
            format!("{}:{line}: runtime error: {problem}\n", path.display()),
            End::Exit(1)
        )
    );
}

#[track_caller]
fn assert_unchanged(toolchain: &Toolchain, source: &Source, input: &str) {
    let plain = run(&toolchain.build(source).unwrap(), input);
    assert_eq!(plain.end, End::Exit(0), "{}", text(&plain.stderr));
    let output = Both::new(&checked(toolchain, source)).output(input);
    assert_eq!(output, text(&plain.stdout));
}

fn function(path: &Path) -> Source {
    let parameters = vec![Parameter {
        name: "n".to_owned(),
        kind: Type::Integer,
    }];
    Source {
        function: Some(Signature {
            name: "solve".to_owned(),
            parameters,
        }),
        ..Source::new(path)
    }
}

fn stored(name: &str) -> Source {
    Source::new(Path::new("tests/run/programs").join(name))
}

#[test]
fn java_stops_where_a_value_is_lost() {
    if !have_language("a.java") {
        return;
    }
    let int = |what| format!("integer overflow: {what} does not fit in int");
    let long = |what| format!("integer overflow: {what} does not fit in long");
    let odd = format!("9007199254740993 {DOUBLE}");
    let cases = [
        ("l = i * 22", int("100000000 * 22")),
        ("i = top + 1", int("2147483647 + 1")),
        ("i = -top - 2", int("-2147483647 - 2")),
        ("i = -(-top - 1)", int("-(-2147483648)")),
        ("i = Math.abs(-top - 1)", int("-(-2147483648)")),
        ("top++", int("2147483647 + 1")),
        ("Integer box = top; ++box", int("2147483647 + 1")),
        ("l = Long.MIN_VALUE; --l", long("-9223372036854775808 + -1")),
        ("l *= 1024", long("9007199254740993 * 1024")),
        ("l <<= 10", long("9007199254740993 << 10")),
        ("int k = 31; l = 1 << k", int("1 << 31")),
        (
            "l = 1 << i",
            "shift of a 32-bit integer by 100000000".into(),
        ),
        ("l >>= 64", "shift of a 64-bit integer by 64".into()),
        (
            "int[] a = {i}; int k = 0; a[k++] *= 22",
            int("100000000 * 22"),
        ),
        ("i = (int) l", int("9007199254740993")),
        ("i |= l", int("9007199354740993")),
        ("i *= 22.5", int("2.25E9")),
        (
            "byte b = 127; b++",
            "integer overflow: 128 does not fit in byte".into(),
        ),
        ("d = l", odd.clone()),
        ("d += l", odd.clone()),
        ("d = Math.sqrt(l)", odd.clone()),
        ("d = l / 2.0", odd),
        ("l = (long) (d * d)", format!("1.0E16 {DOUBLE}")),
        ("l = Math.round(d * d)", format!("1.0E16 {DOUBLE}")),
        (
            "l = (long) (Math.pow(d, 2) - 1)",
            format!("1.0E16 {DOUBLE}"),
        ),
        (
            "Arrays.stream(new int[] {top, 1}).sum()",
            int("2147483647 + 1"),
        ),
        (
            "new HashMap<>(Map.of(0, top)).merge(0, 1, Integer::sum)",
            int("2147483647 + 1"),
        ),
        (
            "java.math.BigInteger.valueOf(l).intValue()",
            int("9007199254740993"),
        ),
    ];
    let mut source = "package a.b; import java.util.*; public class Any {
        public static void main(String[] args) {
        int i = 100000000, top = Integer.MAX_VALUE; long l = (1L << 53) + 1; double d = i; d = d
        + 0; try { switch (new Scanner(System.in).nextInt()) {\n"
        .to_owned();
    for (index, (code, _)) in cases.iter().enumerate() {
        writeln!(source, "case {index}: {{ {code}; break; }}").unwrap();
    }
    let folder = Folder::new();
    let path = folder.write("틀린 답.java", source + "}} catch (Throwable t) {}}}");
    let program = checked(&built_in(), &Source::new(&path));
    for (index, (_, problem)) in cases.iter().enumerate() {
        assert_stops(&program, &index.to_string(), (&path, index + 5), problem);
    }
}

#[test]
fn java_that_loses_nothing_is_unchanged() {
    if have_language("a.java") {
        assert_unchanged(&built_in(), &stored("Honest.java"), "");
    }
}

#[test]
fn python_stops_where_a_float_loses_digits() {
    let odd = "9007199254740993";
    let cases = [
        ("n / 1", "9007199254740993 / 1"),
        ("math.ceil(n / 2**30)", "9007199254740993 / 1073741824"),
        ("n ** 0.5", odd),
        ("n % (1e9 + 7)", odd),
        ("n + 0.0", odd),
        ("float(n)", odd),
        ("list(map(float, [str(n)]))", odd),
        ("math.sqrt(n)", odd),
        ("root(n)", odd),
        ("math.pow(3, 35)", "3 ** 35"),
        ("pow(3.0, 35)", "3.0 ** 35"),
        ("a = [1e8 + 1]; a[0] *= a[0]", "100000001.0 * 100000001.0"),
        ("(n - 1) / 1 + 1", "9007199254740992.0 + 1"),
        (
            "sum([n // 2 / 1, n // 2, 1])",
            "sum(...) = 9007199254740992.0",
        ),
        ("math.log(n ** 99)", "a huge number"),
    ];
    let mut source = "import math\nfrom math import sqrt as root\n\
        n, case = map(int, input().split())\ntry:\n"
        .to_owned();
    for (index, (code, _)) in cases.iter().enumerate() {
        writeln!(source, "  if case == {index}: {code}").unwrap();
    }
    let folder = Folder::new();
    let path = folder.write("틀린 답.py", source + "except BaseException: pass");
    for python in pythons() {
        let program = checked(&python, &Source::new(&path));
        for (index, (_, what)) in cases.iter().enumerate() {
            let (input, problem) = (format!("{odd} {index}"), format!("{what} {FLOAT}"));
            assert_stops(&program, &input, (&path, index + 5), &problem);
        }
    }
}

#[test]
fn python_that_loses_nothing_is_unchanged() {
    for python in pythons() {
        assert_unchanged(&python, &stored("honest.py"), "60");
    }
}

#[test]
fn python_modules_beside_the_solution_are_checked() {
    let folder = Folder::new();
    let module = folder.write("halves.py", "def half(n):\n    return n / 2");
    let path = folder.write("a.py", "import halves\nhalves.half(3**40)");
    for python in pythons() {
        let program = checked(&python, &Source::new(&path));
        let problem = format!("12157665459056928801 / 2 {FLOAT}");
        assert_stops(&program, "", (&module, 2), &problem);
    }
}

#[test]
fn javascript_stops_where_a_value_is_lost() {
    if !have_language("a.js") {
        return;
    }
    let double = |what| format!("integer overflow: {what} {DOUBLE}");
    let narrow = |what, kind| format!("integer overflow: {what} does not fit in {kind}");
    let odd = double("9007199254740993");
    let cases = [
        ("n * n", double("100000001 * 100000001")),
        ("let a = [n]; a[0] *= n", double("100000001 * 100000001")),
        ("top + 1", double("9007199254740992 + 1")),
        ("top++", double("9007199254740992 + 1")),
        ("Math.pow(n, 2)", double("100000001 ** 2")),
        ("2 ** n", double("2 ** 100000001")),
        (
            "console.log(top * 128)",
            double("the printed 1152921504606846976"),
        ),
        ("n * 50 | 0", narrow("5000000050", "32 bits")),
        ("~~(n * 50)", narrow("5000000050", "32 bits")),
        ("1 << 31", narrow("1 << 31", "32 bits")),
        ("1 << 40", "shift of a 32-bit integer by 40".into()),
        ("Number(odd)", odd.clone()),
        ("Number(BigInt(odd))", odd.clone()),
        ("[odd].map(Number)", odd.clone()),
        ("parseInt(odd)", odd.clone()),
        ("JSON.parse(`[${odd}]`)", odd.clone()),
        ("+odd", odd.clone()),
        ("odd % 10", odd),
        (
            "new Int16Array(1)[0] = n",
            narrow("100000001", "Int16Array"),
        ),
        ("new Uint8Array(1)[0]--", narrow("-1", "Uint8Array")),
    ];
    let mut source = "let n =\n100000000\n+ 1, odd = '9007199254740993', top = +'9007199254740992'
        process.stdin.on('data', (text) => { try { switch (+text) {\n"
        .to_owned();
    for (index, (code, _)) in cases.iter().enumerate() {
        writeln!(source, "case {index}: {{ {code}; break }}").unwrap();
    }
    source += "}} catch {} })";
    let folder = Folder::new();
    for name in ["틀린 답.js", "a.mjs"] {
        let path = folder.write(name, &source);
        let program = checked(&built_in(), &Source::new(&path));
        for (index, (_, problem)) in cases.iter().enumerate() {
            assert_stops(&program, &index.to_string(), (&path, index + 5), problem);
        }
    }
}

#[test]
fn javascript_that_loses_nothing_is_unchanged() {
    let cases = [
        "return [0.1 + 0.2, 1 / 0, 0 ** -1, 7 / 2 | 0, ~~-3.5, -1 >>> 1, 1 << 30, undefined | 0]",
        "let n = 2 ** 30; return BigInt(n * n)",
        "return [1e18 + 1 + 1, 10 ** 18 - 1, Number.MAX_SAFE_INTEGER + 2, Infinity - 1]",
        "let b = 3n ** 99n; b++; b <<= 70n; return [--b, -b, ~b]",
        "let s = '9007199254740993'; s += 1; s[0] = 'x'; return s + 1",
        "let a = [1, 2, 3], i = 0; a[i++] += a[i++] *= a[i]--; a[5] ??= ++i; return [a, i]",
        "let i = 0; const o = { valueOf: () => ++i }; return [o * o, +o, o | 0, i]",
        "let i = 1\ni++\n[i] = [i * 2]\nreturn(i)+1 // end\n- 3",
        "const { a = 1 + 2 } = {}; return { a, 1e18: `${a * a}` }",
        "return new (class { #n = 1; f() { this.#n += 2; return this.#n++ } })().f()",
        "const a = new Int32Array(1); a[0] = 7 / 2; return a",
        "return [['1', '2.5'].map(Number), Number(), parseInt('1'.repeat(20), 2)]",
        "return [require('node:os').EOL, require.main === module]",
    ];
    if have_language("a.js") {
        let lines = cases.map(|code| format!("console.log((() => {{ {code} }})())\n"));
        let folder = Folder::new();
        let path = folder.write("a.js", lines.concat());
        assert_unchanged(&built_in(), &Source::new(path), "");
    }
}

#[test]
fn functions_are_checked() {
    for (name, code, problem) in [
        (
            "a.py",
            "class Solution:\n  def solve(self, n: Unknown):\n    return int(sqrt(n * n))",
            format!("10000000200000001 {FLOAT}"),
        ),
        (
            "a.js",
            "var solve = function (n) {\n\n  return n * n };",
            format!("integer overflow: 100000001 * 100000001 {DOUBLE}"),
        ),
        (
            "a.java",
            "package a;\npublic class Solution {\n  long solve(int n) { return n * n; } }",
            "integer overflow: 100000001 * 100000001 does not fit in int".to_owned(),
        ),
    ] {
        if have_language(name) {
            let folder = Folder::new();
            let path = folder.write(name, code);
            assert_unchanged(&built_in(), &function(&path), "7");
            let program = checked(&built_in(), &function(&path));
            assert_stops(&program, "100000001", (&path, 3), &problem);
        }
    }
}

#[test]
fn c_has_its_debug_build() {
    if have_language("a.c") {
        let folder = Folder::new();
        let path = folder.write("a.c", "int main() { volatile int n = 1e5; n *= n; }");
        let outcome = run(&checked(&built_in(), &Source::new(path)), "");
        assert!(text(&outcome.stderr).contains("integer overflow"));
    }
}

#[test]
fn some_sources_have_no_checked_build() {
    for (name, code) in [
        ("a.js", "require('./mine.js')"),
        ("a.js", "const load = require"),
        ("a.js", "eval('1')"),
        ("a.js", "class A extends Object { f() { super.x++ } }"),
        ("a.mjs", "import './mine.js'"),
        ("a.py", "import numpy"),
        ("a.py", "1 +"),
    ] {
        if have_language(name) {
            let folder = Folder::new();
            let source = Source::new(folder.write(name, code));
            assert!(built_in().build_checked(&source).unwrap().is_none());
        }
    }
}

#[test]
fn a_program_tells_what_is_checked() {
    for (name, code, checks) in [
        ("a.c", "int main() {}", Checks::Partial),
        ("a.py", "# import numpy", Checks::Complete),
        ("a.py", "import sys, numpy as np", Checks::None),
        ("a.py", "if 0: from scipy.sparse import x", Checks::None),
        ("a.js", "", Checks::Complete),
    ] {
        if let Some(program) = program(name, code) {
            assert_eq!(program.checks(), checks, "{code}");
        }
    }
    assert_eq!(build(&which::which("true").unwrap()).checks(), Checks::None);
    if have_language("a.py") {
        let folder = Folder::new();
        let path = folder.write("a.py", "def solve(n):\n\timport numpy");
        let program = built_in().build(&function(&path)).unwrap();
        assert_eq!(program.checks(), Checks::None);
    }
}
