//! The ways in which a sign is written.

/// Each sign with its spellings, the longer ones first. A TeX command is matched whole.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "implies",
        &[
            "=>",
            "⇒",
            "⟹",
            "\\implies",
            "\\to",
            "\\Rightarrow",
            "\\Longrightarrow",
        ],
    ),
    (
        "<=",
        &["<=", "≤", "≦", "⩽", "\\le", "\\leq", "\\leqq", "\\leqslant"],
    ),
    (
        ">=",
        &[">=", "≥", "≧", "⩾", "\\ge", "\\geq", "\\geqq", "\\geqslant"],
    ),
    ("!=", &["!=", "≠", "\\not=", "\\not =", "\\ne", "\\neq"]),
    ("==", &["==", "=", "＝"]),
    ("<<", &["<<"]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("outside", &["∉", "\\notin", "\\not\\in", "\\not \\in"]),
    ("≡", &["\\equiv"]),
    ("%", &["\\pmod"]),
    ("[", &["\\lbrack"]),
    ("]", &["\\rbrack"]),
    ("in", &["∈", "\\in"]),
    (
        "...",
        &[
            ". . .",
            "....",
            "...",
            "..",
            "…",
            "⋯",
            "⋮",
            "︙",
            "・・・",
            "···",
            "\\dots",
            "\\ldots",
            "\\cdots",
            "\\vdots",
            "\\ddots",
            "\\dotsc",
            "\\dotsb",
        ],
    ),
    (
        "*",
        &["*", "×", "·", "⋅", "∙", "∗", "\\times", "\\cdot", "\\ast"],
    ),
    ("-", &["-", "−"]),
    ("—", &["—", "–", "―"]),
    ("%", &["%", "％", "\\%", "\\bmod", "\\mod"]),
    (
        "|",
        &["|", "∣", "\\|", "\\lvert", "\\rvert", "\\vert", "\\mid"],
    ),
    ("set{", &["\\{", "\\lbrace"]),
    ("}", &["\\}", "\\rbrace"]),
    ("sum", &["∑", "Σ", "\\sum", "\\Sigma"]),
    ("frac", &["\\frac", "\\dfrac", "\\tfrac"]),
    ("ceil", &["⌈", "\\lceil"]),
    ("}", &["⌉", "\\rceil"]),
    ("{", &["⌊", "\\lfloor"]),
    ("}", &["⌋", "\\rfloor"]),
    (",", &["，", "、"]),
    ("(", &["（"]),
    (")", &["）"]),
    ("~", &["∼", "～", "\\sim"]),
];

/// The sign at the start of a text, and what follows it.
pub fn sign(text: &str) -> Option<(&'static str, &str)> {
    text.starts_with(|c: char| !c.is_ascii_alphanumeric())
        .then_some(())?;
    SIGNS.iter().find_map(|(sign, spellings)| {
        Some((*sign, spellings.iter().find_map(|it| after(text, it))?))
    })
}

fn after<'t>(text: &'t str, spelling: &str) -> Option<&'t str> {
    let is_command = spelling.starts_with('\\') && spelling.ends_with(char::is_alphabetic);
    text.strip_prefix(spelling)
        .filter(|rest| !(is_command && rest.starts_with(|c: char| c.is_ascii_alphabetic())))
}
