//! Gets the TeX back from a formula that KaTeX or MathJax has rendered.

use scraper::{CaseSensitivity::CaseSensitive, ElementRef};

/// Formulas are shallow. What lies deeper is left out.
const DEEPEST: usize = 40;

/// KaTeX keeps the source, and MathJax 3 keeps MathML for screen readers. MathJax 2 keeps a script,
/// which needs no help.
pub fn rendered_formula(element: ElementRef) -> Option<String> {
    let is_rendered = matches!(element.value().name(), "mjx-container" | "math")
        || element.value().has_class("katex", CaseSensitive);
    let find = |name: &str| {
        element
            .descendent_elements()
            .find(|it| it.value().name() == name)
    };
    is_rendered.then(|| match find("annotation") {
        Some(source) => source.text().collect(),
        None => find("math").map_or(String::new(), |it| to_tex(it, 0)),
    })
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
