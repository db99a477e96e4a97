//! Runs the examples of docs/input-spec.md.

use upsolve::spec::{Caps, Spec};

/// Each `spec` block is followed by blocks of `input` that it accepts, of `invalid` input, and of
/// the `error` that the block before gives.
#[test]
fn the_examples_work_as_shown() {
    let blocks = include_str!("../../docs/input-spec.md")
        .split("```")
        .skip(1)
        .step_by(2);
    let (mut spec, mut error, mut inputs) = (None, None, 0);
    for (kind, text) in blocks.map(|block| block.split_once('\n').unwrap()) {
        assert_eq!(
            error.take(),
            (kind == "error").then(|| text.trim_end().to_owned())
        );
        match kind {
            "spec" => match Spec::parse(text) {
                Ok(parsed) => spec = Some(parsed),
                Err(mistake) => error = Some(mistake.render("input.spec")),
            },
            "input" => {
                let spec = spec.as_ref().unwrap();
                spec.read(text).unwrap();
                let (largest, _) = spec
                    .largest(
                        0,
                        Caps {
                            length: 100,
                            ..Caps::NONE
                        },
                    )
                    .unwrap();
                assert_eq!(spec.read(&spec.write(&largest)), Ok(largest));
                inputs += 1;
            }
            "invalid" => error = Some(spec.as_ref().unwrap().read(text).unwrap_err().to_string()),
            _ => assert_eq!(kind, "error"),
        }
    }
    assert!(inputs > 10 && error.is_none());
}
