//! Gets the TeX back from a formula that KaTeX or MathJax has rendered.

use scraper::{CaseSensitivity::CaseSensitive, ElementRef, node::Element};

use super::delimiters::replace_formulas;

/// Formulas are shallow. What lies deeper is left out.
const DEEPEST: usize = 40;

/// KaTeX keeps the source, and MathJax 3 keeps MathML for screen readers, to which Baekjoon adds the
/// source. MathJax 2 keeps a script, which needs no help.
pub fn tex(formula: ElementRef) -> String {
    let find = |is_wanted: fn(&Element) -> bool| {
        let mut all = formula.descendent_elements();
        all.find(|it| is_wanted(it.value()))
    };
    if let Some(source) = find(|it| it.name() == "annotation") {
        source.text().collect()
    } else if let Some(source) = find(|it| it.has_class("mjx-copytext", CaseSensitive)) {
        replace_formulas(&source.text().collect::<String>(), |_, tex| tex.to_owned())
    } else {
        find(|it| it.name() == "math").map_or(String::new(), |it| to_tex(it, 0))
    }
}

fn to_tex(element: ElementRef, depth: usize) -> String {
    let inner = element.child_elements().filter(|_| depth < DEEPEST);
    let parts: Vec<String> = inner.map(|it| to_tex(it, depth + 1)).collect();
    let text = || element.text().collect::<String>();
    match (element.value().name(), &parts[..]) {
        ("msub" | "munder", [base, below]) => format!("{base}_{{{below}}}"),
        ("msup", [base, above]) => format!("{base}^{{{above}}}"),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}_{{{below}}}^{{{above}}}")
        }
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mspace", _) => "\\,".to_owned(),
        ("mtext", _) => format!("\\text{{{}}}", text()),
        ("mo", _) if matches!(&*text(), "{" | "}") => format!("\\{}", text()),
        ("mi" | "mn" | "mo", _) => text(),
        _ => parts.concat(),
    }
}
