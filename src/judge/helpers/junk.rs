//! An output that no checker should accept.

/// `output` with every number and word replaced by nonsense.
///
/// It keeps its lines and brackets. A checker that judges nothing may still crash on text that it
/// cannot read, and so would seem to reject it.
pub fn junk_like(output: &[u8]) -> Vec<u8> {
    let kind = |byte: &u8| match byte {
        b'0'..=b'9' | b'-' | b'.' => 1,
        _ if byte.is_ascii_alphabetic() || !byte.is_ascii() => 2,
        _ => 0,
    };
    let mut junk = Vec::new();
    for (place, run) in output.chunk_by(|a, b| kind(a) == kind(b)).enumerate() {
        match (kind(&run[0]), run) {
            (_, b"true") => junk.extend(b"false"),
            (_, b"false" | b"null") => junk.extend(b"true"),
            // Numbers differ, and fit in 32 bits.
            (1, _) => {
                junk.extend(format!("-{}", 1_000_000_007 + place * place % 999_983 * 991).bytes())
            }
            (2, _) => junk.extend(b"qZ".repeat(run.len())),
            _ => junk.extend(run),
        }
    }
    if junk == output {
        junk.extend(b"-1000000007\n");
    }
    junk
}

#[test]
fn junk_keeps_only_the_layout() {
    let junk = |output: &str| String::from_utf8(junk_like(output.as_bytes())).unwrap();
    assert_eq!(junk("NO\n1 -2.5\n"), "qZqZ\n-1000003971 -1000015863\n");
    assert_eq!(junk("[\"a\",true]"), "[\"qZ\",false]");
    assert_eq!(junk("\n"), "\n-1000000007\n");
}
