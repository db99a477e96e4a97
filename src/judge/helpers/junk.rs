//! Outputs of which a checker must reject one.

/// `output` with every number and word replaced, in a few ways.
///
/// The first is nonsense. That may be right where any number but a few will do, so the others have
/// the input's last token, its first, and 0. All keep the lines and brackets: a checker that judges
/// nothing may still crash on text that it cannot read, and so would seem to reject it.
pub fn junk_for(input: &[u8], output: &[u8]) -> Vec<Vec<u8>> {
    let mut all = vec![replaced(output, |place, run| match kind(&run[0]) {
        // Numbers differ, and fit in 32 bits.
        Kind::Number => format!("-{}", 1_000_000_007 + place * place % 999_983 * 991).into_bytes(),
        _ => b"qZ".repeat(run.len()),
    })];
    if all[0] == output {
        all[0].extend(b"-1000000007\n");
    }
    let mut tokens = runs(input).filter(|run| kind(&run[0]) != Kind::Layout);
    for token in [tokens.next_back(), tokens.next(), Some(b"0")]
        .into_iter()
        .flatten()
    {
        let fits = |run: &[u8]| kind(&run[0]) == kind(&token[0]);
        all.push(replaced(output, |_, run| {
            if fits(run) { token } else { run }.to_vec()
        }));
    }
    all
}

#[derive(PartialEq)]
enum Kind {
    Number,
    Word,
    Layout,
}

fn kind(byte: &u8) -> Kind {
    match byte {
        b'0'..=b'9' | b'-' | b'.' => Kind::Number,
        _ if byte.is_ascii_alphabetic() || !byte.is_ascii() => Kind::Word,
        _ => Kind::Layout,
    }
}

fn runs(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.chunk_by(|a, b| kind(a) == kind(b))
}

fn replaced(output: &[u8], token: impl Fn(usize, &[u8]) -> Vec<u8>) -> Vec<u8> {
    let replace = |(place, run): (usize, &[u8])| match run {
        b"true" => b"false".to_vec(),
        b"false" | b"null" => b"true".to_vec(),
        _ if kind(&run[0]) == Kind::Layout => run.to_vec(),
        _ => token(place, run),
    };
    runs(output).enumerate().flat_map(replace).collect()
}

#[test]
fn junk_keeps_only_the_layout() {
    let junk = |output: &str, way: usize| {
        String::from_utf8(junk_for(b"2\n5 6\n", output.as_bytes()).remove(way)).unwrap()
    };
    assert_eq!(junk("NO\n1 -2.5\n", 0), "qZqZ\n-1000003971 -1000015863\n");
    assert_eq!(junk("[\"a\",true]", 0), "[\"qZ\",false]");
    assert_eq!(junk("\n", 0), "\n-1000000007\n");
    assert_eq!(junk("NO\n1 7\n", 1), "NO\n6 6\n");
}
