//! Restores the subscripts and powers that copying has flattened, as in `1≤ai≤105`.
//!
//! A power that is wrongly restored makes a spec too wide, and an upper bound that is wrongly left
//! only makes it narrow. So a number is a power only where it is a bound, and is one that hardly
//! anybody would choose.

use rustc_hash::FxHashSet;

/// What a bound follows, and what follows one.
const BEFORE_BOUND: [&str; 21] = [
    "≤",
    "<",
    "=",
    "≦",
    "≥",
    ">",
    "⋅",
    "·",
    "×",
    "*",
    " x",
    "exceed",
    "exceeds",
    "exceeding",
    "than",
    "most",
    "up to",
    "1 to",
    "0 to",
    "1 and",
    "0 and",
];
const AFTER_BOUND: [&str; 12] = [
    "≤", "<", "≦", "≥", ">", "]", "이하", "이상", "보다", "미만", "을 넘", "를 넘",
];
const MINUS: [char; 3] = ['-', '−', '–'];
const DOTS: [&str; 3] = ["…", "⋯", "..."];

/// A run of letters and digits, with the text on each side of it. That before it is restored already.
#[derive(Clone, Copy)]
struct Word<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

/// The TeX of a word, and the text that is left after it.
type Restored<'a> = Option<(String, &'a str)>;

/// What the whole statement tells of its names.
pub struct Scripts {
    /// The letters that occur with a 1 after them. With any other, a 2 is a square.
    numbered: FxHashSet<u8>,
    /// The longer names that end with an index, from forms such as `jobs[i] = [starti, endi]`.
    fields: FxHashSet<String>,
}

impl Scripts {
    /// There is nothing to restore if a power is written out somewhere.
    pub fn if_lost(lines: &[&str]) -> Option<Self> {
        let has_power = |line: &&str| line.contains("10^") && !line.contains(['$', '\\']);
        let all_words = lines.iter().flat_map(|it| words(it));
        let numbered = all_words.filter(|it| it.len() == 2 && it.ends_with('1'));
        let lists = lines.iter().flat_map(|it| it.split("] = [").skip(1));
        let fields = lists.flat_map(|it| words(it.split(']').next().unwrap_or(it)));
        (!lines.iter().any(has_power)).then(|| Scripts {
            numbered: numbered.map(|it| it.as_bytes()[0]).collect(),
            fields: (fields.filter(|it| it.len() > 2 && it.ends_with(['i', 'j'])))
                .map(str::to_owned)
                .collect(),
        })
    }

    pub fn restored(&self, mut rest: &str) -> String {
        let (mut done, mut last_base) = (String::new(), None);
        while let Some(start) = rest.find(|c: char| c.is_ascii_alphanumeric()) {
            done += &rest[..start];
            let (text, after) = split_word(&rest[start..]);
            let before = &done;
            let word = Word {
                before,
                text,
                after,
            };
            let restored = match text.as_bytes()[0] {
                b'0'..=b'9' => word.power().or_else(|| word.fraction()),
                base => self
                    .name(word, last_base == Some(base))
                    .inspect(|_| last_base = Some(base)),
            };
            let (tex, after) = restored.unwrap_or((text.to_owned(), after));
            rest = &rest[rest.len() - after.len()..];
            done += &tex;
        }
        done + rest
    }

    /// `is_repeated` tells whether the last name that was restored has the same first letter.
    fn name<'a>(&self, word: Word<'a>, is_repeated: bool) -> Restored<'a> {
        if self.fields.contains(word.text) {
            let (base, index) = word.text.split_at(word.text.len() - 1);
            return Some((format!("{base}_{{{index}}}"), word.after));
        }
        let (base, index) = word.text.split_at(1);
        if matches!(index, "2" | "3") && !self.numbered.contains(&base.as_bytes()[0]) {
            return Some((format!("{base}^{{{index}}}"), word.after));
        }
        let is_digit = index.len() == 1 && index.parse::<u8>().is_ok();
        let is_running = matches!(index, "i" | "j" | "ij") && base != "i";
        // The `an` of `a1, …, an` is no article.
        let is_last = is_repeated && matches!(index.len(), 1 | 2) && word.follows(&DOTS, ",<≤");
        if !(is_digit || is_running || is_last) {
            return None;
        }
        // Right after `ai`, `ai+1` is the next element and no sum.
        let is_neighbour = is_repeated && is_running && word.follows(&["}"], "<>≤≥≠=,");
        let shift = offset(word.after).filter(|_| is_last || is_neighbour);
        let (more, after) = (shift.or_else(|| second_index(word.after, is_last)))
            .unwrap_or((String::new(), word.after));
        Some((format!("{base}_{{{index}{more}}}"), after))
    }
}

impl<'a> Word<'a> {
    /// Whether one of the texts stands before it, with only blanks and some signs between.
    fn follows(self, texts: &[&str], signs: &str) -> bool {
        let before =
            (self.before).trim_end_matches(|c: char| c.is_whitespace() || signs.contains(c));
        texts.iter().any(|it| before.ends_with(it))
    }

    fn power(self) -> Restored<'a> {
        let shift = offset(self.after).filter(|it| it.0.starts_with('-'));
        let is_excluded = self.follows(&["<"], "") || shift.as_ref().is_some_and(|it| it.0 == "-1");
        let base_len = match self.text.parse::<u32>().ok()? {
            _ if self.text.starts_with('0') || self.goes_on() => return None,
            // An allowed error.
            10 => {
                let (exponent, after) = shift.filter(|it| it.0.len() == 2 || it.0 == "-12")?;
                return Some((format!("10^{{{exponent}}}"), after));
            }
            102..=109 | 1010..=1018 => 2,
            230..=232 | 260..=264 => 1,
            215..=254 if is_excluded => 1,
            _ => return None,
        };
        let next = self.after.trim_start();
        let is_bound = self.follows(&BEFORE_BOUND, &String::from_iter(MINUS))
            || AFTER_BOUND.iter().any(|it| next.starts_with(it));
        let (base, exponent) = self.text.split_at(base_len);
        is_bound.then(|| (format!("{base}^{{{exponent}}}"), self.after))
    }

    /// The number of pairs, `n(n−1)2`, has lost its bar.
    fn fraction(self) -> Restored<'a> {
        let is_pairs = ["−1)", "+1)"].iter().any(|it| self.before.ends_with(it));
        (is_pairs && self.text == "2").then(|| ("/2".to_owned(), self.after))
    }

    /// Whether more digits of the same number follow, as in `105,000` and `105.5`.
    fn goes_on(self) -> bool {
        let group = self.after.strip_prefix([',', '.', ' ', '\u{2009}']);
        let digits = group.map_or(0, |it| it.bytes().take_while(u8::is_ascii_digit).count());
        digits == 3 || digits > 0 && self.after.starts_with('.')
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count())
}

/// The `,j` of `ai,j`. At the end of a list it may be any letter.
fn second_index(text: &str, is_last: bool) -> Restored<'_> {
    let (index, after) = split_word(text.strip_prefix(',')?.trim_start_matches('\u{2009}'));
    let is_index = is_last || matches!(index, "i" | "j") || index.parse::<u8>().is_ok();
    (is_index && index.len() == 1).then(|| (format!(",{index}"), after))
}

/// The number that the text starts by adding or taking away.
fn offset(text: &str) -> Restored<'_> {
    let text = text.trim_start();
    let (sign, unsigned) = match text.strip_prefix('+') {
        Some(unsigned) => ('+', unsigned),
        None => ('-', text.strip_prefix(MINUS)?),
    };
    let (digits, after) = split_word(unsigned.trim_start());
    digits
        .parse::<u8>()
        .ok()
        .map(|it| (format!("{sign}{it}"), after))
}
