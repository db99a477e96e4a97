//! What an expression evaluates to. The resolver has checked types, so none is checked here.

use std::borrow::Cow;

use super::Fault;
use crate::spec::int::Int;

#[derive(Clone, Debug)]
pub(in crate::spec) enum Value<'a> {
    Number(Int),
    /// `ascii` promises one byte a character, which makes indexing constant-time.
    Text {
        text: Cow<'a, str>,
        ascii: bool,
    },
    Numbers(Cow<'a, [Int]>),
    /// Texts, or further lists.
    List(Vec<Value<'a>>),
}

type Outcome = Result<Value<'static>, Fault>;

impl<'a> Value<'a> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Value<'a> {
        let text = text.into();
        Value::Text {
            ascii: text.is_ascii(),
            text,
        }
    }

    pub fn list(items: impl Iterator<Item = Result<Value<'a>, Fault>>) -> Result<Value<'a>, Fault> {
        let (mut numbers, mut others) = (Vec::new(), Vec::new());
        for item in items {
            match item? {
                Value::Number(number) => numbers.push(number),
                other => others.push(other),
            }
        }
        Ok(if others.is_empty() {
            Value::Numbers(numbers.into())
        } else {
            Value::List(others)
        })
    }

    #[inline]
    pub fn into_number(self) -> Int {
        match self {
            Value::Number(number) => number,
            _ => unreachable!("typed as a number"),
        }
    }

    pub fn as_number(&self) -> &Int {
        match self {
            Value::Number(number) => number,
            _ => unreachable!("typed as a number"),
        }
    }

    pub fn as_text(&self) -> &str {
        match self {
            Value::Text { text, .. } => text,
            _ => unreachable!("typed as text"),
        }
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Value::Number(number) => Value::Number(number),
            Value::Text { text, ascii } => Value::Text {
                text: text.into_owned().into(),
                ascii,
            },
            Value::Numbers(numbers) => Value::Numbers(numbers.into_owned().into()),
            Value::List(items) => Value::List(items.into_iter().map(Value::into_owned).collect()),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Value::Numbers(_) | Value::List(_))
    }

    /// The elements of a list, or the characters of a text.
    pub fn len(&self) -> usize {
        match self {
            Value::Number(_) => 1,
            Value::Text { text, ascii: true } => text.len(),
            Value::Text { text, .. } => text.chars().count(),
            Value::Numbers(numbers) => numbers.len(),
            Value::List(items) => items.len(),
        }
    }

    /// An element or a character, from 0.
    pub fn get(&self, index: usize) -> Option<Value<'_>> {
        match self {
            Value::Number(_) => None,
            Value::Text { text, ascii: true } => {
                text.get(index..index.checked_add(1)?).map(Value::text)
            }
            Value::Text { text, .. } => {
                let (start, c) = text.char_indices().nth(index)?;
                Some(Value::text(&text[start..start + c.len_utf8()]))
            }
            Value::Numbers(numbers) => numbers.get(index).cloned().map(Value::Number),
            Value::List(items) => items.get(index).map(Value::borrowed),
        }
    }

    fn borrowed(&self) -> Value<'_> {
        match self {
            Value::Number(number) => Value::Number(number.clone()),
            Value::Text { text, ascii } => Value::Text {
                text: Cow::Borrowed(text),
                ascii: *ascii,
            },
            Value::Numbers(numbers) => Value::Numbers(Cow::Borrowed(numbers)),
            Value::List(items) => Value::List(items.iter().map(Value::borrowed).collect()),
        }
    }

    /// Visits every number and text, however deeply nested.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Value::Numbers(numbers) => numbers
                .iter()
                .for_each(|number| visit(&Value::Number(number.clone()))),
            Value::List(items) => items.iter().for_each(|item| item.for_each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    /// Applies `f` to every number and text, keeping the nesting.
    pub fn map(&self, f: &dyn Fn(&Value) -> Outcome) -> Outcome {
        self.combine(&Value::Number(Int::ZERO), &|leaf, _| f(leaf))
    }

    /// Applies `f` element by element. A single value goes with every element of a list.
    pub fn combine(&self, other: &Value, f: &dyn Fn(&Value, &Value) -> Outcome) -> Outcome {
        fn part<'v>(value: &'v Value, index: usize) -> Value<'v> {
            if value.is_list() {
                value.get(index).expect("within the length")
            } else {
                value.borrowed()
            }
        }
        let len = match (self.is_list(), other.is_list()) {
            (false, false) => return f(self, other),
            (true, true) if self.len() != other.len() => return Err(Fault::Lengths),
            (true, _) => self.len(),
            (false, true) => other.len(),
        };
        Value::list((0..len).map(|index| part(self, index).combine(&part(other, index), f)))
    }

    pub fn sorted(self) -> Value<'a> {
        match self {
            Value::Text { text, .. } => {
                let mut letters = Vec::from_iter(text.chars());
                letters.sort_unstable();
                letters.into()
            }
            Value::Numbers(mut numbers) => {
                numbers.to_mut().sort_unstable();
                Value::Numbers(numbers)
            }
            Value::List(mut items) => {
                items.sort_by(Value::order);
                Value::List(items)
            }
            number @ Value::Number(_) => number,
        }
    }

    /// One key for each element or character, ordered as they are.
    pub fn keys(&self) -> Cow<'_, [Int]> {
        match self {
            Value::Number(number) => std::slice::from_ref(number).into(),
            Value::Numbers(numbers) => Cow::Borrowed(numbers),
            Value::Text { text, .. } => text.chars().map(|c| Int::Small(c as i64)).collect(),
            Value::List(items) => {
                let mut order: Vec<usize> = (0..items.len()).collect();
                order.sort_unstable_by(|&a, &b| items[a].order(&items[b]));
                let mut ranks = vec![Int::ZERO; items.len()];
                for pair in order.windows(2) {
                    ranks[pair[1]] =
                        &ranks[pair[0]] + i64::from(items[pair[0]].order(&items[pair[1]]).is_ne());
                }
                ranks.into()
            }
        }
    }

    /// Lexicographic, for two values of one type.
    pub fn order(&self, other: &Value) -> std::cmp::Ordering {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => a.cmp(b),
            (Value::Text { text: a, .. }, Value::Text { text: b, .. }) => a.cmp(b),
            (Value::Numbers(a), Value::Numbers(b)) => a.cmp(b),
            (Value::List(a), Value::List(b)) => {
                let difference = a
                    .iter()
                    .zip(b)
                    .map(|(a, b)| a.order(b))
                    .find(|order| order.is_ne());
                difference.unwrap_or(a.len().cmp(&b.len()))
            }
            // Only an empty list has either form.
            _ => self.len().cmp(&other.len()),
        }
    }
}

impl From<Int> for Value<'_> {
    fn from(number: Int) -> Self {
        Value::Number(number)
    }
}

impl From<Vec<char>> for Value<'_> {
    fn from(letters: Vec<char>) -> Self {
        Value::text(String::from_iter(letters))
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Value::Number(truth.into())
    }
}
