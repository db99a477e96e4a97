//! Conversions in C and C++ that may lose a value. No sanitizer of GCC sees them, but it can warn.

use std::ffi::OsString;

use regex::Regex;

use crate::run::cache;
use crate::run::program::Built;

/// GCC's and Clang's words for a conversion from a wide signed type. A size is unsigned, and small.
const WARNING: &str = r"(?m)^(\S[^:\n]*:\d+):\d+: warning: (?:conversion from|implicit conversion .*:) .*?[‘'](?:long|long int|long long|long long int|__int128|double|long double)[’'][})]? to ";

/// The file and line of the first such conversion.
pub fn find(program: &Built) -> Option<String> {
    let compiler = program
        .compiler
        .as_ref()
        .filter(|_| program.family.is_c_or_cpp())?;
    let options = [
        "-fsyntax-only",
        "-Wconversion",
        "-Wsystem-headers",
        "-iquote",
        ".",
    ]
    .map(OsString::from);
    let (_, said) = compiler
        .ask(&program.values, &options, cache::draft().ok()?.path())
        .ok()?;
    let said = program.renames.apply(said);
    let (said, warning) = (
        String::from_utf8_lossy(&said),
        Regex::new(WARNING).expect("a valid pattern"),
    );
    // Of the library's own, only `accumulate(first, last, 0)` is the program's doing.
    let is_own = |place: &String| {
        place.contains("numeric") && place.contains("/bits/stl_")
            || !place.contains("/include/") && !place.contains("upsolve")
    };
    let place = warning
        .captures_iter(&said)
        .map(|found| found[1].to_owned())
        .find(is_own)?;
    Some(if place.contains("/bits/stl_") {
        "a call of accumulate".to_owned()
    } else {
        place
    })
}
