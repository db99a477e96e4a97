//! Makes the slots and the groups of a layout, and decides which values are text.

use super::{Group, Item, Slot, Slots, Sort, naming};
use crate::statement::compose::lengths::Let;
use crate::statement::compose::{Fact, Setting};
use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::names::{is_implied, refers};
use crate::statement::layout::{Count, Field, Form, Kind, Node, ROW, Repeat, fields};

/// A text as short as this may be as long as an earlier number by chance.
const LONGEST_BY_CHANCE: usize = 2;

pub fn build(setting: &Setting, lets: &[Let], facts: &[&Fact]) -> (Slots, Vec<Item>) {
    let slots = Slots {
        is_function: setting.is_function,
        ..Slots::default()
    };
    let mut builder = Builder {
        slots,
        path: Vec::new(),
        lets: lets.to_vec(),
        facts,
    };
    let items = builder.items(setting.layout);
    naming::give_names(&mut builder.slots);
    (builder.slots, items)
}

struct Builder<'a> {
    slots: Slots,
    path: Vec<usize>,
    /// Those that have no place yet.
    lets: Vec<Let>,
    facts: &'a [&'a Fact<'a>],
}

impl Builder<'_> {
    fn items(&mut self, nodes: &[Node]) -> Vec<Item> {
        let mut items = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            for name in self.lets_before(node) {
                items.extend([
                    Item::NewLine,
                    Item::Slot(self.add(vec![name], Sort::Let, Vec::new())),
                    Item::NewLine,
                ]);
            }
            if has_own_blank(node) {
                items.extend([Item::NewLine, Item::Word(String::new()), Item::NewLine]);
            }
            items.extend(node.starts_line.get().then_some(Item::NewLine));
            let is_alone = (place == 0 || node.starts_line.get())
                && nodes.get(place + 1).is_none_or(|it| it.starts_line.get());
            items.push(match &node.form {
                Form::Field(field) => Item::Slot(self.field(field, is_alone)),
                Form::Word(word) => Item::Word(word.clone()),
                Form::Repeat(repeat) => self.repeat(repeat),
                Form::Tuple(parts) => Item::Tuple(self.items(parts)),
                Form::OneOf(arms) => Item::OneOf(arms.iter().map(|arm| self.arm(arm)).collect()),
                Form::Either(_) | Form::Line => unreachable!("the layout is closed"),
            });
        }
        items
    }

    /// A `let` stands right before the first thing that it measures. Each test case has its own.
    fn lets_before(&mut self, node: &Node) -> Vec<Term> {
        let is_place =
            self.slots.is_function || !matches!(&node.form, Form::Repeat(it) if it.body.len() > 1);
        let own = fields(std::slice::from_ref(node));
        let due = self.lets.extract_if(.., |it| {
            is_place && own.iter().any(|field| field.is_called(&it.owner))
        });
        due.map(|it| it.name).collect()
    }

    fn add(&mut self, names: Vec<Term>, sort: Sort, seen: Vec<String>) -> usize {
        self.slots.all.push(Slot {
            name: String::new(),
            names,
            sort,
            path: self.path.clone(),
            part: None,
            seen,
            seen_length: None,
            stated: Default::default(),
            range: None,
            among: Vec::new(),
            examples: Vec::new(),
            places: None,
        });
        self.slots.all.len() - 1
    }

    fn field(&mut self, field: &Field, is_alone: bool) -> usize {
        let length = field.length.as_ref().map(|it| self.count(it));
        let seen_length = self.seen_length(field);
        let kind = field.kind.unwrap_or_else(|| {
            let is_text = !self.has_bounds(field)
                && (self.is_called_text(field, is_alone) || seen_length.is_some() && is_alone);
            if is_text || !field.seen.iter().all(|it| is_number(it)) {
                Kind::Text
            } else {
                Kind::Number
            }
        });
        let id = self.add(field.names.clone(), Sort::Value(kind), field.seen.clone());
        let slot = &mut self.slots[id];
        (slot.part, slot.seen_length) = (field.part, seen_length);
        slot.stated = [(); 2].map(|()| Vec::from_iter(length.clone()));
        id
    }

    /// Of several, the one that does not count the rows around it.
    fn seen_length(&self, field: &Field) -> Option<Term> {
        let is_telling = field.seen.iter().any(|it| it.len() > LONGEST_BY_CHANCE);
        let lengths = field
            .lengths
            .iter()
            .flatten()
            .filter(|_| is_telling)
            .filter_map(|it| self.find(it));
        lengths.min_by_key(|it| {
            self.path
                .iter()
                .any(|&group| self.slots.groups[group].count == *it)
        })
    }

    /// A value with a number for its upper bound is a number, whatever it counts.
    fn has_bounds(&self, field: &Field) -> bool {
        let mut bounds = self.facts.iter().filter_map(|it| it.term.order());
        let is_digit = |name: &Term, bound: f64| {
            bound < 10.0
                && field
                    .names
                    .iter()
                    .any(|it| it.subscripts().len() < name.subscripts().len())
        };
        bounds.any(|[own, bound]| {
            !is_implied(own)
                && field.is_called(own)
                && bound.constant().is_some_and(|it| !is_digit(own, it))
        })
    }

    fn is_called_text(&self, field: &Field, is_alone: bool) -> bool {
        let is_long = field
            .seen
            .iter()
            .any(|it| it.trim_start_matches('-').len() > 1);
        let facts = self
            .facts
            .iter()
            .filter(|it| it.sentence.is_about_input() || it.sentence.introduces());
        let mut texts = facts.filter_map(|it| match it.term.parts() {
            ("text", [name]) => Some(name),
            ("among", [name, set])
                if is_long
                    && set.contains(|it| {
                        it.parts().0 == "class" || matches!(it, Text(letter) if letter.len() == 1)
                    }) =>
            {
                Some(name)
            }
            _ => None,
        });
        texts.any(|it| field.is_called(it) && (is_alone || !is_implied(it)))
    }

    /// The slot in scope that fits a name best.
    fn find(&self, used: &Term) -> Option<Term> {
        let open = self
            .slots
            .ids()
            .rev()
            .filter(|&id| self.path.starts_with(&self.slots[id].path));
        let fits = open.flat_map(|id| {
            self.slots[id]
                .names
                .iter()
                .filter_map(move |it| Some((refers(used, it)?.0, id)))
        });
        fits.min_by_key(|it| it.0).map(|it| Term::slot(it.1))
    }

    /// A count in terms of the slots in scope.
    fn count(&mut self, count: &Term) -> Term {
        let count = count.replace(&|part| match part.parts() {
            ("abs" | "len", [text]) => Some(Term::call("len", [self.find(text)?])),
            _ if part.head() == ROW => Some(Term::row(*self.path.last()?)),
            _ => self.find(part),
        });
        // Whatever else is said of it, what counts rows is a number.
        if !count.contains(|it| it.parts().0 == "len") {
            count
                .slots()
                .for_each(|id| self.slots[id].sort = Sort::Value(Kind::Number));
        }
        count
    }

    fn group(
        &mut self,
        group: Group,
        mark: Option<String>,
        body: impl FnOnce(&mut Self) -> Vec<Item>,
    ) -> Item {
        let id = self.slots.groups.len();
        self.slots.groups.push(group);
        self.path.push(id);
        let items = body(self);
        self.path.pop();
        Item::Group(id, items, mark)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Item {
        let mut rows = || {
            let seen = repeat.seen.iter().map(usize::to_string).collect();
            Term::slot(self.add(Vec::new(), Sort::Rows(self.slots.groups.len()), seen))
        };
        let (count, mark) = match &repeat.count {
            Count::Known(count) => (self.count(count), None),
            Count::ToEnd(last_line) => (rows(), last_line.clone()),
            Count::Own(opening) => (rows(), Some(opening.to_string())),
            Count::Unknown => unreachable!("the layout is closed"),
        };
        let inner = fields(&repeat.body);
        let group = Group {
            count,
            first: repeat.first,
            is_block: repeat.is_block(),
            word: None,
            name: (self.slots.is_function && inner.len() > 1)
                .then(|| inner[0].names[0].head().to_owned()),
            seen: repeat.seen.clone(),
        };
        self.group(group, mark, |it| it.items(&repeat.body))
    }

    fn arm(&mut self, arm: &[Node]) -> Item {
        let word = match &arm[0].form {
            Form::Word(word) => word.clone(),
            _ => String::new(),
        };
        let number = Number(word.clone());
        let asked = Term::call("asked", [number.clone()]);
        let is_counted = self
            .facts
            .iter()
            .any(|it| it.term.contains(|it| *it == asked));
        let group = Group {
            count: Term::integer(1),
            first: 1,
            is_block: true,
            word: Some(word.clone()),
            name: None,
            seen: Vec::new(),
        };
        self.group(group, None, |builder| {
            if arm.len() > 1 || !is_counted {
                return builder.items(arm);
            }
            // A condition can count an alternative only by a name in it.
            let id = builder.add(
                vec![Term::name("kind")],
                Sort::Value(Kind::Number),
                vec![word],
            );
            builder.slots[id].stated = [vec![number.clone()], vec![number]];
            vec![Item::Slot(id)]
        })
    }
}

/// A blank line before a block belongs to its rows, if each has one.
fn has_own_blank(node: &Node) -> bool {
    let is_inner = match &node.form {
        Form::Repeat(repeat) => repeat.is_block() && repeat.body[0].follows_blank == Some(true),
        _ => false,
    };
    node.follows_blank == Some(true) && !is_inner
}

/// As a spec reads one.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, places) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    is_digits(whole) && is_digits(places) && (whole == "0" || !whole.starts_with('0'))
}
