//! A line as the sentences describe it, and the ways in which that can be meant.

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::running;
use crate::statement::layout::search::unknown_lines;
use crate::statement::layout::{Count, Form, Node, for_each_field, line};

/// "Three integers" are three values, but more than this are a list.
const WIDEST: i128 = 4;

/// A line, or several alike.
#[derive(Default)]
pub struct Part {
    pub rows: Option<Count>,
    /// Whether its sentence may only have announced the test cases.
    pub is_announcement: bool,
    pub named: Vec<Item>,
    /// The names that only its comparisons have.
    pub compared: Vec<Term>,
    /// "Three integers" or "m characters", with no name.
    pub unnamed: Option<Amount>,
}

/// A value or a list. One without a name has [`Dots`].
pub struct Item {
    pub name: Term,
    /// Whether it is declared in so many words.
    pub is_certain: bool,
    pub is_bounded: bool,
    amount: Option<Amount>,
}

#[derive(Clone)]
pub struct Amount {
    pub count: Term,
    /// The subscript of the first value.
    pub first: i128,
    pub is_letters: bool,
}

impl Item {
    pub fn new(name: &Term, amount: Option<Amount>, is_certain: bool) -> Item {
        let amount = match name.parts() {
            ("sequence", [_, first, last]) => {
                let first = first.small().unwrap_or(1);
                let is_letters = amount.as_ref().is_some_and(|it| it.is_letters);
                let count = amount.map(|it| it.count).filter(|it| it.small().is_none());
                Some(Amount {
                    count: count.unwrap_or(last.plus(1 - first)),
                    first,
                    is_letters,
                })
            }
            _ => amount,
        };
        Item {
            name: name.clone(),
            is_certain,
            is_bounded: false,
            amount,
        }
    }

    /// `a_i` for `a_1, …, a_n`.
    pub fn element(name: &Term) -> &Term {
        match name.parts() {
            ("sequence", [element, ..]) => element,
            _ => name,
        }
    }

    fn readings(&self, in_rows: bool, is_alone: bool) -> Node {
        let name = Some(running(Item::element(&self.name))).filter(|it| *it != Dots);
        let value = || Node::field(name.clone(), None);
        let list = |count, first| Node::repeat(count, first, vec![value()], false);
        let depth = name
            .iter()
            .flat_map(Term::subscripts)
            .filter(|it| **it == Dots)
            .count();
        let readings = match &self.amount {
            Some(Amount {
                count,
                first,
                is_letters,
            }) => {
                let mut readings = vec![
                    list(Count::Known(count.clone()), *first),
                    Node::field(name.clone(), Some(count.clone())),
                ];
                readings.rotate_left(usize::from(*is_letters));
                // "The next n lines contain n integers" may well mean one each.
                readings.extend((in_rows || *is_letters).then(value));
                readings
            }
            None if depth > usize::from(in_rows) => vec![list(Count::Unknown, 1), value()],
            None if is_alone => vec![value(), list(Count::Unknown, 1)],
            None => vec![value()],
        };
        Node::new(Form::Either(
            readings.into_iter().map(|it| vec![it]).collect(),
        ))
    }
}

impl Part {
    /// By `place`, a sentence that names no subject finds its fields.
    pub fn node(&self, place: usize, forms: &[Vec<Node>]) -> Node {
        let mut body = line(vec![Node::new(Form::Either(self.readings(forms)))]);
        for_each_field(&mut body, &mut |it| it.part = Some(place));
        if let Some(count) = &self.rows {
            body = vec![Node::repeat(count.clone(), 1, body, true)];
        }
        // Lines of which nothing more is said may be those that the next sentences describe.
        let is_vague = self.named.iter().all(|it| !it.is_certain) && self.unnamed.is_none();
        let is_counted = matches!(&self.rows, Some(Count::Known(count)) if count.small().is_none());
        let is_likely = !self.named.is_empty()
            || !self.compared.is_empty()
            || !self.is_announcement && (is_counted || self.rows.is_none());
        let choices = match is_vague {
            false => vec![body],
            true if is_likely => vec![body, Vec::new()],
            true => vec![Vec::new(), body],
        };
        Node::new(Form::Either(choices)).on_new_line()
    }

    /// Those of one line.
    fn readings(&self, forms: &[Vec<Node>]) -> Vec<Vec<Node>> {
        let in_rows = self.rows.is_some();
        let of = |items: &[&Item]| -> Vec<Node> {
            items
                .iter()
                .map(|it| it.readings(in_rows, items.len() == 1))
                .collect()
        };
        let (compared, unnamed) = (self.compared_items(), self.unnamed_items());
        let [named, compared, unnamed] = [&self.named, &compared, &unnamed].map(Vec::from_iter);
        let certain: Vec<&Item> = self.named.iter().filter(|it| it.is_certain).collect();
        let mut readings = Vec::from_iter(
            (in_rows && !forms.is_empty()).then(|| vec![Node::new(Form::OneOf(forms.to_vec()))]),
        );
        readings.push(of(&named));
        readings.extend((certain.len() < named.len()).then(|| of(&certain)));
        let bounded: Vec<&Item> = self.named.iter().filter(|it| it.is_bounded).collect();
        readings.extend((bounded.len() < named.len()).then(|| of(&bounded)));
        readings.push(of(&compared));
        for more in [&unnamed, &compared]
            .into_iter()
            .filter(|it| !it.is_empty() && !named.is_empty())
        {
            readings.push([of(&named), of(more)].concat());
        }
        readings.push(of(&unnamed));
        readings.retain(|it| !it.is_empty());
        if certain.is_empty() {
            readings.extend(unknown_lines());
        }
        readings
    }

    fn compared_items(&self) -> Vec<Item> {
        let amount = self
            .unnamed
            .as_ref()
            .filter(|it| self.compared.len() == 1 && it.count.small() != Some(1));
        self.compared
            .iter()
            .map(|name| Item::new(name, amount.cloned(), false))
            .collect()
    }

    fn unnamed_items(&self) -> Vec<Item> {
        let Some(amount) = &self.unnamed else {
            return Vec::new();
        };
        match amount.count.small() {
            Some(count @ 1..=WIDEST) if !amount.is_letters => {
                (0..count).map(|_| Item::new(&Dots, None, true)).collect()
            }
            _ => vec![Item::new(&Dots, Some(amount.clone()), true)],
        }
    }
}
