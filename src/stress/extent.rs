//! An input's extent: its longest list and its largest value.

use crate::judge::as_text;
use crate::spec::{Caps, Spec};

/// The extent of nothing.
pub const NOTHING: Caps = Caps {
    length: 0,
    value: 0,
};

/// Within this extent no brute force is out of its depth, even if a value is an exponent.
pub const ANY_BRUTE_FORCE: Caps = Caps {
    length: 12,
    value: 30,
};

/// Whether `inner` is no larger than `outer` in length and in value.
pub fn is_within(inner: Caps, outer: Caps) -> bool {
    inner.length <= outer.length && inner.value <= outer.value
}

/// The least caps that both are within.
pub fn join(a: Caps, b: Caps) -> Caps {
    Caps {
        length: a.length.max(b.length),
        value: a.value.max(b.value),
    }
}

/// The extent of a text. Without a spec that reads it, its tokens are taken as one list.
pub fn of_text(spec: Option<&Spec>, text: &[u8]) -> Caps {
    let text = as_text(text);
    if let Some(extent) = spec.and_then(|spec| Some(spec.extent(&spec.read(&text).ok()?))) {
        return extent;
    }
    let length = text.split_ascii_whitespace().count();
    text.split_ascii_whitespace()
        .fold(Caps { length, value: 0 }, |extent, token| {
            match token.parse::<i128>() {
                Ok(number) => join(
                    extent,
                    Caps {
                        length: 0,
                        value: number.unsigned_abs(),
                    },
                ),
                Err(_) => join(
                    extent,
                    Caps {
                        length: token.len(),
                        value: 0,
                    },
                ),
            }
        })
}
