//! The files that a problem folder starts with.
//!
//! One template gives both programs: a line that ends in the comment `@solution` or `@brute` goes
//! into that one only. Words in capitals are filled in. Until it is written, the solution crashes
//! and the brute force answers with a sentence, so neither can take part in a pass.

use anyhow::{Result, bail};
use clap::ValueEnum;
use heck::ToSnakeCase;
use upsolve::judge::starter_spec;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Language {
    C,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    Java,
    #[value(alias = "js")]
    Javascript,
    #[value(alias = "rs")]
    Rust,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Solution,
    Brute,
}

/// A file to write, named from the problem's folder.
#[derive(Clone)]
pub struct Draft {
    pub name: String,
    pub text: String,
}

pub fn spec(function: Option<&str>) -> Draft {
    Draft {
        name: "input.spec".to_owned(),
        text: starter_spec(function),
    }
}

pub fn program(part: Part, language: Language, function: Option<&str>) -> Result<Draft> {
    let (extension, template) = source(language, function)?;
    let stem = match (part, language) {
        (Part::Solution, Language::Java) if function.is_none() => "Main",
        (Part::Solution, Language::Java) => "Solution",
        (Part::Solution, _) => "solution",
        (Part::Brute, Language::Java) => "Brute",
        (Part::Brute, _) => "brute",
    };
    let name = format!("{stem}.{extension}");
    let purpose = match (part, function) {
        (Part::Solution, None) => "Your solution, as you would submit it.",
        (Part::Solution, Some(_)) => "Your solution. Paste it here as it is in the site's editor.",
        (Part::Brute, None) => "The simplest solution that is surely right. It may be very slow.",
        (Part::Brute, Some(_)) => "The same function, in the simplest way that is surely right.",
    };
    let function = match (language, function.unwrap_or_default()) {
        (Language::Rust, name) => name.to_snake_case(),
        (_, name) => name.to_owned(),
    };
    let text = lines_of(part, template)
        .replace("PURPOSE", purpose)
        .replace("UNWRITTEN", &format!("{name} is not written yet"))
        .replace("CLASS", stem)
        .replace("FUNCTION", &function);
    Ok(Draft { name, text })
}

/// The extension and the template. Programmers calls every function `solution`.
fn source(language: Language, function: Option<&str>) -> Result<(&'static str, &'static str)> {
    use Language::*;
    Ok(match (language, function) {
        (C, None) => ("c", include_str!("templates/program/main.c")),
        (Cpp, None) => ("cpp", include_str!("templates/program/main.cpp")),
        (Python, None) => ("py", include_str!("templates/program/main.py")),
        (Java, None) => ("java", include_str!("templates/program/Main.java")),
        (Javascript, None) => ("js", include_str!("templates/program/main.js")),
        (Rust, None) => ("rs", include_str!("templates/program/main.rs")),
        (C, Some(_)) => bail!("upsolve cannot call a function in C; choose another language"),
        (Cpp, Some("solution")) => ("cpp", include_str!("templates/programmers/solution.cpp")),
        (Python, Some("solution")) => ("py", include_str!("templates/programmers/solution.py")),
        (Cpp, Some(_)) => ("cpp", include_str!("templates/function/solution.cpp")),
        (Python, Some(_)) => ("py", include_str!("templates/function/solution.py")),
        (Java, Some(_)) => ("java", include_str!("templates/function/Solution.java")),
        (Javascript, Some(_)) => ("js", include_str!("templates/function/solution.js")),
        (Rust, Some(_)) => ("rs", include_str!("templates/function/solution.rs")),
    })
}

fn lines_of(part: Part, template: &str) -> String {
    let own = match part {
        Part::Solution => "solution",
        Part::Brute => "brute",
    };
    let kept = template
        .lines()
        .filter_map(|line| match line.rsplit_once(" @") {
            Some((code, tag)) => (tag == own).then(|| code.trim_end_matches(['/', '#']).trim_end()),
            None => Some(line),
        });
    kept.flat_map(|line| [line, "\n"]).collect()
}
