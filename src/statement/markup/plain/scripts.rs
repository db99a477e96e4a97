//! Restores the subscripts and powers that copying has flattened, as in `1≤ai≤105`.
//!
//! A power that is wrongly restored makes a spec too wide, and an upper bound that is wrongly left
//! only makes it narrow. So a number is a power only where it is a bound, and is one that hardly
//! anybody would choose.

use rustc_hash::FxHashSet;

use super::marks::RELATIONS;

/// What a bound follows, and what follows one, besides a comparison.
const BEFORE_BOUND: &str =
    "⋅|·|×|*| x|min(|max(|exceed|exceeds|exceeding|than|most|up to|1 to|0 to|1 and|0 and";
const AFTER_BOUND: &str = "]|)|이하|이상|보다|미만|을 넘|를 넘";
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
    /// The letters that occur with a digit that is no likely power. With any other, a 2 is a square.
    numbered: FxHashSet<u8>,
    /// Whether `n2` may be half of `n` as well.
    has_fractions: bool,
    /// The longer names that end with an index, from forms such as `jobs[i] = [starti, endi]`.
    fields: FxHashSet<String>,
}

impl Scripts {
    /// There is nothing to restore if a power is written out somewhere.
    pub fn if_lost(lines: &[&str], has_fractions: bool) -> Option<Self> {
        let has_power = |line: &&str| line.contains("10^") && !line.contains(['$', '\\']);
        let all_words = lines.iter().flat_map(|it| words(it));
        let numbered = all_words.filter(|it| it.len() == 2 && it.ends_with(['0', '1', '4']));
        let lists = lines.iter().flat_map(|it| it.split("] = [").skip(1));
        let fields = lists.flat_map(|it| words(it.split(']').next().unwrap_or(it)));
        (!lines.iter().any(has_power)).then(|| Scripts {
            has_fractions,
            numbered: numbered.map(|it| it.as_bytes()[0]).collect(),
            fields: (fields.filter(|it| it.len() > 2 && it.ends_with(['i', 'j'])))
                .map(str::to_owned)
                .collect(),
        })
    }

    pub fn restored(&self, text: &str) -> String {
        let text = with_sums(text);
        let mut rest = &*text;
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
            return (!self.has_fractions).then_some((format!("{base}^{{{index}}}"), word.after));
        }
        let is_digit = index.len() == 1 && index.parse::<u8>().is_ok();
        let is_running = matches!(index, "i" | "j" | "ij") && base != "i";
        // The `an` of `a1, …, an` is no article.
        let is_last = is_repeated && matches!(index.len(), 1 | 2) && word.follows(&DOTS, ",<≤");
        if !(is_digit || is_running || is_last) {
            return None;
        }
        // Beside another element, `ai+1` is the next one and no sum.
        let is_beside = |after: &str| {
            word.follows(&["_{i}", "_{j}"], "<>≤≥≠=,+−-") || starts_with_element(after)
        };
        let shift = offset(word.after).filter(|it| is_last || is_running && is_beside(it.1));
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
        let before = self.before.trim_end().trim_end_matches(MINUS).trim_end();
        let is_bound = before.ends_with(RELATIONS)
            || next.starts_with(RELATIONS)
            || BEFORE_BOUND.split('|').any(|it| before.ends_with(it))
            || AFTER_BOUND.split('|').any(|it| next.starts_with(it));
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

/// The limits of a sum stand after its sign, as `i=1n` or as `ni=1`.
fn with_sums(text: &str) -> String {
    let mut parts = text.split('∑');
    let first = parts.next().unwrap_or("").to_owned();
    parts.fold(first, |done, part| match *part.as_bytes() {
        [index, b'=', from, to, ..] | [to, index, b'=', from, ..]
            if [index, from, to].iter().all(u8::is_ascii_alphanumeric) =>
        {
            let [index, from, to] = [index, from, to].map(char::from);
            done + &format!("∑_{{{index}={from}}}^{{{to}}}") + &part[4..]
        }
        _ => done + "∑" + part,
    })
}

/// Whether the text goes on to compare with an element, or to take one away.
fn starts_with_element(text: &str) -> bool {
    let text = text.trim_start();
    let other = text.strip_prefix(RELATIONS).or(text.strip_prefix(MINUS));
    let name = other.map_or("", |it| split_word(it.trim_start()).0);
    name.len() == 2 && name.ends_with(['i', 'j'])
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
