//! Reads the scripts and fractions that KaTeX stacks.
//!
//! Each level is copied as a line, the lowest first. The line before them ends with a blank, and the
//! one after them starts with one.

/// The line that KaTeX has after a subscript or a fraction.
pub const BELOW: &str = "\u{200b}";
/// The line that it has for the stroke of `≠`, in newer versions and in older ones.
const STROKES: [&str; 2] = ["\u{e020}", "\u{338}"];
const LONGEST_LEVEL: usize = 120;

/// The lines with each stack in TeX, and joined to the text around it.
pub fn unstacked(lines: &[&str]) -> Vec<String> {
    let mut done: Vec<String> = Vec::new();
    for line in lines {
        match (line.split_at_checked(1), &mut done[..]) {
            (Some(("=", rest)), [.., before, stroke]) if STROKES.contains(&&**stroke) => {
                before.extend(["≠", rest]);
                done.pop();
            }
            (Some((" ", rest)), before) if let Some(start) = stack_start(before) => {
                let levels = done.split_off(start + 1);
                let base = &mut done[start];
                base.pop();
                let has_base =
                    base.ends_with(|c: char| c.is_alphanumeric() || ")]}∣∑∏".contains(c));
                base.extend([&stacked(&levels, has_base), rest]);
            }
            _ => done.push((*line).to_owned()),
        }
    }
    done
}

/// The place of the line before the stack that the lines end with.
fn stack_start(lines: &[String]) -> Option<usize> {
    let is_below = lines.last()? == BELOW;
    let heights = if is_below { 2..=3 } else { 1..=1 };
    let mut places = heights.filter_map(|height| lines.len().checked_sub(height + 1));
    places.find(|&it| {
        let is_level = |line: &String| (1..=LONGEST_LEVEL).contains(&line.len());
        lines[it].ends_with(' ') && lines[it + 1..].iter().all(is_level)
    })
}

fn stacked(levels: &[String], has_base: bool) -> String {
    match levels {
        [above] => format!("^{{{above}}}"),
        [below, _] if has_base => format!("_{{{below}}}"),
        [below, above, _] if has_base => format!("_{{{below}}}^{{{above}}}"),
        [below, above, _] => format!("\\frac{{{above}}}{{{below}}}"),
        // A root is drawn, so it leaves nothing but its content.
        _ => format!("\\sqrt{{{}}}", levels[0]),
    }
}
