//! A build is kept for exactly as long as what it depends on stays the same.

use super::common::command::{Ran, command};
use super::common::{have, have_language};
use super::*;

const PRINT_X: &str = "int printf(const char *, ...); int main() { printf(\"%d\", X); }";

/// Builds twice, so that the second comes from the cache, and returns what that prints.
#[track_caller]
fn kept_output(tables: &str, folder: &Folder, name: &str) -> String {
    let source = Source::new(folder.path().join(name));
    let [first, second] =
        [(); 2].map(|()| toolchain(tables, folder.path()).build(&source).unwrap());
    assert_eq!(first.fingerprint(), second.fingerprint());
    let outcome = Runner::new(&second, LIMITS, Start::Cold).run(&Request::default());
    text(&outcome.unwrap().stdout)
}

fn shell(folder: &Folder, script: &str) -> Ran {
    Ran::of(command("sh", folder.path()).args(["-c", script]))
}

#[test]
fn headers_count_wherever_they_are_or_appear() {
    if !have(&["gcc"]) {
        return;
    }
    let (folder, far) = (Folder::new(), Folder::new());
    let tables = format!(
        "[c]\nflags = '-isystem {0}/first -isystem {0}/second'",
        far.path().display()
    );
    let optional = "#if __has_include(<lib/y.h>)\n#include <lib/y.h>\n#endif";
    folder.write("a.c", format!("#include \"x.h\"\n{optional}\n{PRINT_X}"));
    for (value, place, name) in [
        ("1", &far, "second/x.h"),
        ("2", &far, "second/x.h"),
        ("3", &far, "first/x.h"),
        ("4", &folder, "x.h"),
        ("5", &far, "second/lib/y.h"),
    ] {
        place.write(name, format!("#undef X\n#define X {value}"));
        assert_eq!(kept_output(&tables, &folder, "a.c"), value);
    }
}

#[test]
fn every_source_of_a_folder_has_its_headers() {
    if !have(&["gcc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("program/a.c", format!("#include \"../x.h\"\n{PRINT_X}"));
    folder.write("program/z.c", "int z;");
    for value in ["1", "2"] {
        folder.write("x.h", format!("#define X {value}"));
        assert_eq!(kept_output("", &folder, "program"), value);
    }
}

#[test]
fn the_precompiled_header_follows_what_it_includes() {
    if !have(&["g++"]) {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { printf(\"%d\", X); }",
    );
    for value in ["1", "2"] {
        folder.write(
            "lib/bits/stdc++.h",
            format!("#include <cstdio>\n#define X {value}"),
        );
        assert_eq!(
            kept_output(
                "[cpp]\ncompile = 'env CPLUS_INCLUDE_PATH=lib g++ -o {binary} {source}'",
                &folder,
                "a.cpp"
            ),
            value
        );
    }
}

#[test]
fn the_environment_counts() {
    if !have(&["gcc", "rustc"]) {
        return;
    }
    let folder = Folder::with(&[
        ("a.c", &format!("#include <x.h>\n{PRINT_X}")),
        ("a.rs", "fn main() { print!(env!(\"ANSWER\")) }"),
        ("1/x.h", "#define X 1"),
        ("2/x.h", "#define X 2"),
        ("tests/1.in", ""),
        ("tests/1.out", "1"),
    ]);
    for (value, code) in [(1, 0), (2, 1)] {
        shell(&folder, &format!("CPATH={value} upsolve test a.c")).expect(code, &[]);
        shell(&folder, &format!("ANSWER={value} upsolve test a.rs")).expect(code, &[]);
    }
}

#[test]
fn what_the_flags_name_counts() {
    let folder = Folder::new();
    folder.write("a.c", format!("extern int X; {PRINT_X}"));
    folder.write(
        "a.java",
        "class A { public static void main(String[] a) { System.out.print(B.X); } }",
    );
    for value in ["1", "2"] {
        if have(&["gcc", "ar"]) {
            folder.write("x.c", format!("int X = {value};"));
            shell(&folder, "gcc -c x.c && ar rc libx.a x.o").expect(0, &[]);
            for flags in ["x.o", "-L. -lx"] {
                assert_eq!(
                    kept_output(&format!("[c]\nflags = '{flags}'"), &folder, "a.c"),
                    value
                );
            }
        }
        if have_language("a.java") {
            folder.write(
                "lib/B.java",
                format!("class B {{ static final int X = {value}; }}"),
            );
            assert_eq!(
                kept_output("[java]\nflags = '-cp lib'", &folder, "a.java"),
                value
            );
        }
    }
}

#[test]
fn what_rust_includes_counts() {
    if !have(&["rustc"]) {
        return;
    }
    let (folder, far) = (Folder::new(), Folder::new());
    let module = far.path().join("my module.rs");
    let main = "fn main() { print!(\"{}{}\", m::X, include_str!(\"data/y.txt\")) }";
    folder.write("a.rs", format!("#[path = {module:?}] mod m;\n{main}"));
    for (x, y) in [("1", "1"), ("2", "1"), ("2", "2")] {
        far.write("my module.rs", format!("pub const X: u8 = {x};"));
        folder.write("data/y.txt", y);
        assert_eq!(kept_output("", &folder, "a.rs"), format!("{x}{y}"));
    }
}

#[test]
fn a_build_with_unknown_inputs_is_not_kept() {
    let folder = Folder::new();
    let answer = folder.path().join("answer");
    let write_run = format!("echo \"#!/bin/sh\necho $(cat {answer:?})\" > run; chmod +x run");
    folder.write("program/build", &write_run);
    folder.write("a.x", write_run);
    let tables = "[x]\nextensions = ['x']\ncompile = 'sh {source}'\nrun = '{folder}/run'";
    for value in ["1\n", "2\n"] {
        folder.write("answer", value);
        for name in ["program", "a.x"] {
            let built =
                toolchain(tables, folder.path()).build(&Source::new(folder.path().join(name)));
            assert_eq!(Both::new(&built.unwrap()).output(""), value);
        }
    }
    folder.write("a.x", "echo 3");
    let installed =
        "[x]\nextensions = ['x']\ncompile = 'cp {source} {binary}'\nrun = 'sh {binary}'";
    assert_eq!(kept_output(installed, &folder, "a.x"), "3\n");
}

#[test]
fn only_a_program_that_stays_inside_is_self_contained() {
    let folder = Folder::with(&[
        ("quiet.py", "import math"),
        ("nosy.py", "import os\nos.getenv('A')"),
        ("nosy.h", "#include <stdlib.h>\n#define X getenv(\"A\")"),
    ]);
    let java = |body| {
        format!("import java.io.*; class A {{ public static void main(String[] a) {{ {body}; }} }}")
    };
    for (name, source, expected) in [
        (
            "a.py",
            "import sys, math, itertools as it\nopen(0).read()",
            true,
        ),
        (
            "a.py",
            "import io, os, quiet\nfrom sys import stdin\nos.read(0, os.fstat(0).st_size)",
            true,
        ),
        ("a.py", "import nosy", false),
        ("a.py", "if 1: import numpy", false),
        ("a.py", "open('table.txt')", false),
        ("a.py", "import sys\nsys.path.append('..')", false),
        ("a.py", "import subprocess", false),
        (
            "a.js",
            "require('fs').readFileSync('/dev/stdin'); process.stdout.write('')",
            true,
        ),
        (
            "a.js",
            "const { readFileSync } = require('node:fs'); readFileSync(0, 'utf8')",
            true,
        ),
        ("a.js", "require('fs').readFileSync('table.txt')", false),
        ("a.js", "require('child_process')", false),
        ("a.js", "process.env.A", false),
        (
            "a.cpp",
            "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; }",
            true,
        ),
        (
            "a.c",
            "#include \"nosy.h\"\nint main() { return !X; }",
            false,
        ),
        (
            "a.rs",
            "fn main() { std::io::stdin(); std::process::exit(0) }",
            true,
        ),
        ("a.rs", "fn main() { std::fs::read(\"table.txt\"); }", false),
        ("a.java", &java("new InputStreamReader(System.in)"), true),
        ("a.java", &java("System.getenv()"), false),
    ] {
        if have_language(name) {
            let program = build(&folder.write(name, source));
            assert_eq!(program.is_self_contained(), expected, "{source}");
        }
    }
    assert!(!build(&which::which("echo").unwrap()).is_self_contained());
    assert!(!build(folder.write("script/run", "echo 1").parent().unwrap()).is_self_contained());
}
