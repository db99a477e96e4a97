//! Unicode's own superscripts and subscripts, as in `10⁵` and `aᵢ`.

/// Each sign of TeX, with its small letters and those that they stand for.
const SCRIPTS: [(char, &str, &str); 2] = [
    ('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿ", "0123456789+-in"),
    ('_', "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn"),
];

pub fn scripts_as_tex(text: &str) -> String {
    let (mut tex, mut last_sign) = (String::with_capacity(text.len()), None);
    for letter in text.chars() {
        let script = script(letter);
        match script {
            Some((sign, plain)) if last_sign == Some(sign) => tex.insert(tex.len() - 1, plain),
            Some((sign, plain)) => tex.extend([sign, '{', plain, '}']),
            None => tex.push(letter),
        }
        last_sign = script.map(|it| it.0);
    }
    tex
}

fn script(letter: char) -> Option<(char, char)> {
    let mut scripts = SCRIPTS.iter().filter(|_| !letter.is_ascii());
    scripts.find_map(|(sign, small, plain)| {
        let place = small.chars().position(|it| it == letter)?;
        Some((*sign, plain.chars().nth(place)?))
    })
}
