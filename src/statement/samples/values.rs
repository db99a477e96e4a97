//! Values as examples write them: JSON, but for what editors and other languages bring in.

use serde_json::{Deserializer, Value};

/// The value that is the whole text. A number may be written as `5,500`.
pub fn whole(text: &str) -> Option<Value> {
    let parsed = |text: &str| serde_json::from_str(text).ok();
    let is_grouped = text.starts_with(|c: char| c.is_ascii_digit())
        && text.split(',').skip(1).all(|it| it.len() == 3);
    match is_grouped {
        true => parsed(&text.replace(',', "")),
        false => parsed(text).or_else(|| parsed(&as_json(text))),
    }
}

/// The value that the text starts with, and what follows it.
pub fn leading(text: &str) -> Option<(Value, &str)> {
    let text = text.trim_start();
    // A number must be seen to end, which a comma right after it does not tell the parser.
    let len = match text.starts_with(['[', '"']) {
        true => text.len(),
        false => text.find([',', '\n', ' ']).unwrap_or(text.len()),
    };
    let mut values = Deserializer::from_str(&text[..len]).into_iter();
    let value = values.next()?.ok()?;
    Some((value, &text[values.byte_offset()..]))
}

/// The names and the values of `nums = [1,2], k = 3`.
pub fn assignments(text: &str) -> Option<Vec<(String, Value)>> {
    let (text, mut all) = (as_json(text), Vec::new());
    let mut rest = text.trim();
    while let Some((name, after)) = rest.split_once('=') {
        let name = name.trim_matches(|c: char| ",;".contains(c) || c.is_whitespace());
        let is_name = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let (value, after) = leading(after).filter(|_| is_name)?;
        all.push((name.to_owned(), value));
        rest = after;
    }
    Some(all).filter(|it| !it.is_empty())
}

fn as_json(text: &str) -> String {
    let text = text.replace(['“', '”'], "\"");
    if text.contains('"') {
        return text;
    }
    text.replace(['\'', '‘', '’'], "\"")
        .replace("True", "true")
        .replace("False", "false")
}
