//! Telling a compiler that lacks something, or broke, from one that rejects the source.

use regex::Regex;

pub const FULL_DISK: &str =
    "the disk is full: free some space, or point UPSOLVE_CACHE at another disk";
pub const BROKEN: &str = "the compiler crashed or was killed: free some memory and try again, \
    or name another compiler in upsolve.toml";

const CRATE: &str = "a crate is not installed: paste in what you use of it, or name it with `--extern` \
    in `flags` in upsolve.toml";
const PACKAGE: &str = "a package is not in this JDK: paste in what you use of it, or add its jar to \
    the class paths of `compile` and `run` in upsolve.toml";

/// Patterns for the start of a line, each with its remedy. A quoted line of source is indented.
const CAUSES: [(&str, &str); 9] = [
    (
        r#"(?:\S[^"\n]*)?(?:No space left on device|Dis[ck] quota exceeded)"#,
        FULL_DISK,
    ),
    (
        r"\S.*(?:fatal error: .*: No such file or directory|error: '.*' file not found)",
        "a header was not found: check its name, install it, or add `-I FOLDER` to `flags` in upsolve.toml",
    ),
    (
        r"(?: += note: )?\S*\b(?:ld|lld|mold)\b\S*: .*(?:cannot find|cannot open|unable to find library|library .*not found)|error: (?:linker .* not found|could not find native)",
        "something that linking needs is not installed: install it (sanitizers need libasan and libubsan), \
         or add `-L FOLDER` to `flags` in upsolve.toml",
    ),
    (
        r"error\[E0463\]|\S.*(?:no required module provides package|cannot find package) ",
        "a library is not installed: install it, or paste in what you use of it",
    ),
    (
        r"error\[E0583\]|error: couldn't read ",
        "a file that the source loads was not found: put it beside the source",
    ),
    (
        r"\S+: (?:fatal )?error: (?:unrecognized command.line option|unknown argument|invalid value .* in '-std|cannot execute)",
        "this compiler lacks an option or a part: install a newer one, or change `compile` in upsolve.toml",
    ),
    (
        r"virtual memory exhausted|\S+: out of memory|(?:\S+ )?LLVM ERROR: out of memory|memory allocation of \d+ bytes failed|Error occurred during initialization of VM|# There is insufficient memory|The system is out of resources|MemoryError",
        "the compiler could not get memory: free some, or raise `ulimit -v`",
    ),
    (
        r"(?:\S.*)?(?:internal compiler error: |signal terminated program|terminated with signal|frontend command failed|unable to execute command)|error: (?:the compiler unexpectedly panicked|rustc interrupted by)|An exception has occurred in the compiler",
        BROKEN,
    ),
    (
        r"(?:SyntaxError|UnicodeDecodeError): .*(?:'\S+' codec can't decode byte 0x|unknown encoding|encoding problem)|\S+: error: failure to convert|\S.*error: unmappable character",
        "the source is not in the encoding that is declared for it: save it as UTF-8",
    ),
];

/// The remedy, if what the compiler `said` is not the source's fault.
pub fn remedy(said: &str) -> Option<&'static str> {
    let cause = CAUSES
        .iter()
        .find(|(pattern, _)| starts_a_line(pattern, said));
    cause
        .map(|(_, remedy)| *remedy)
        .or_else(|| said.split("\nerror").any(lacks_crate).then_some(CRATE))
        .or_else(|| lacks_java_package(said).then_some(PACKAGE))
}

/// Whether a compiler of unknown family misses the start of a whole program.
pub fn misses_main(said: &str) -> bool {
    let pattern = r"(?i)\S.*(?:\bmain\b.*(?:undeclared|not defined|not declared)|undefined (?:reference|symbol).*main\b|\bno .?main\b|expected 'package'|entry point)";
    starts_a_line(pattern, said)
}

fn starts_a_line(pattern: &str, text: &str) -> bool {
    let pattern = Regex::new(&format!("(?m)^(?:{pattern})")).expect("a valid pattern");
    pattern.is_match(text)
}

/// `io::stdin()` without its `use` gets the same hint as a crate, but with a suggestion.
fn lacks_crate(error: &str) -> bool {
    let may_be_a_crate = [
        "missing a crate",
        "missing crate",
        "undeclared crate",
        "no external crate",
    ];
    let has_suggestion = error.contains("consider importing") || error.contains("similar name");
    let is_imported =
        starts_a_line(r" *\d+ \| +(?:pub )?use ", error) && !error.contains("use std::");
    may_be_a_crate.iter().any(|hint| error.contains(hint)) && (is_imported || !has_suggestion)
}

/// javac says the same of `Sytem.out` and of `java.utl`, which are slips.
fn lacks_java_package(said: &str) -> bool {
    let mut errors = said.lines().zip(said.lines().skip(1));
    errors.any(|(error, source)| {
        let package = error.split_once("error: package ");
        let Some(package) = package.and_then(|it| it.1.strip_suffix(" does not exist")) else {
            return false;
        };
        let root = package.split('.').next().unwrap_or_default();
        let is_imported = ["import", "import static"]
            .iter()
            .any(|word| source.contains(&format!("{word} {package}")));
        let is_of_the_jdk = root != "javax" && strsim::damerau_levenshtein(root, "java") <= 1;
        !is_of_the_jdk && (is_imported || ["com", "org", "javafx"].contains(&root))
    })
}
