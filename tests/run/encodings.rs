//! Sources in legacy encodings.

use upsolve::spec::Signature;

use super::common::have_language;
use super::*;

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

#[track_caller]
fn assert_refused(result: Result<Program, BuildError>, place: &str) {
    let error = result.unwrap_err();
    assert!(!matches!(error, BuildError::Compile { .. }), "{error}");
    let said = error.to_string();
    assert!(said.contains(place) && said.contains("as UTF-8"), "{said}");
}

fn function(path: &Path) -> Result<Program, BuildError> {
    let function = Some(Signature {
        name: "solution".to_owned(),
        parameters: Vec::new(),
    });
    let source = Source {
        function,
        ..Source::new(path)
    };
    Toolchain::new(Vec::new()).unwrap().build(&source)
}

#[test]
fn a_legacy_literal_is_refused() {
    let folder = Folder::new();
    let shell = toolchain(
        "[sh]\nextensions = ['sh']\nrun = 'sh {source}'",
        folder.path(),
    );
    for (name, source) in [
        ("a.c", "// 답\n#define YES \"//승\""),
        ("a.cpp", "\nauto yes = \"승\";"),
        ("a.rs", "\nconst YES: char = '승';"),
        ("a.py", "# coding: utf-8\nprint('# 승')"),
        ("a.java", "\nclass A { String yes = \"승\"; }"),
        ("a.js", "\nconsole.log(`승`)"),
        ("a.sh", "# 답\necho '# 승'"),
        // These two bytes happen to be valid UTF-8.
        ("b.py", "# 승\nprint('짝')"),
    ] {
        let source = Source::new(folder.write(name, cp949(source)));
        assert_refused(shell.build(&source), &format!("{name}: line 2"));
    }
    let path = folder.write("f.js", cp949("function solution() { return '승' }"));
    assert_refused(function(&path), "f.js: line 1");

    let path = folder.write("b.sh", cp949("# 승\necho 1 # 패\n"));
    let program = shell.build(&Source::new(path)).unwrap();
    assert_eq!(Both::new(&program).output(""), "1\n");
}

#[test]
fn a_header_is_held_to_the_same_rule() {
    if have_language("a.c") {
        let folder = Folder::new();
        let path = folder.write("a.c", "#include \"a.h\"\nint main() {}");
        folder.write("a.h", cp949("#define YES 1 // 승"));
        build(&path);
        folder.write("a.h", cp949("#define YES \"승\""));
        assert_refused(try_build(&path), "a.h: line 1");
    }
}

#[test]
fn a_declared_encoding_is_followed() {
    let folder = Folder::new();
    if have_language("a.py") {
        let source = cp949("# coding: cp949\ndef solution(): return '승패'");
        let program = function(&folder.write("a.py", source)).unwrap();
        assert_eq!(Both::new(&program).output(""), "\"승패\"\n");
        let untrue = folder.write("b.py", cp949("# coding: ascii\nprint('승')"));
        assert_refused(try_build(&untrue), "b.py");
    }
    if have_language("a.c") {
        let source = cp949("int puts(const char *); int main() { puts(\"승\"); }");
        let tables = "[c]\nflags = '-finput-charset=cp949'";
        let built =
            toolchain(tables, folder.path()).build(&Source::new(folder.write("a.c", source)));
        assert_eq!(Both::new(&built.unwrap()).output(""), "승\n");
    }
}
