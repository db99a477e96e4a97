//! The quantities of a layout in their order, each with what is known of it.

use crate::statement::formula::term::Term::{self, *};
use crate::statement::layout::{Count, Field, Form, Kind, Node, ROW, Repeat};
use crate::statement::sentence::kind;

/// Words that a spec cannot have as names.
const RESERVED: [&str; 14] = [
    "where", "and", "or", "not", "in", "for", "then", "let", "repeat", "function", "bool", "char",
    "keep", "null",
];
/// Names for values that have none.
const SPARE_NAMES: [&str; 12] = ["a", "b", "c", "d", "x", "y", "z", "u", "v", "w", "p", "r"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Lower,
    Upper,
}

pub const SIDES: [Side; 2] = [Side::Lower, Side::Upper];

/// A value of the input, or a length. The bounds of a text are those of its length.
pub struct Slot {
    pub name: String,
    /// As the statement has them.
    pub names: Vec<Term>,
    pub sort: Sort,
    /// The groups around it, outermost first.
    pub path: Vec<usize>,
    pub part: Option<usize>,
    /// What the samples have.
    pub seen: Vec<String>,
    /// What the statement says, for each side. These may mention later slots.
    pub stated: [Vec<Term>; 2],
    /// Its range, in terms of what comes before it.
    pub range: [Option<Term>; 2],
    /// Sets of letters, whole words or numbers that it is said to be among.
    pub among: Vec<Term>,
    /// The numbers that a description of it mentions.
    pub examples: Vec<i128>,
    pub places: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Value(Kind),
    /// The number of rows of a group that shows that itself.
    Rows(usize),
    /// A length that has a name, and is not printed.
    Let,
}

/// A list, a block of rows or an alternative.
pub struct Group {
    pub count: Term,
    pub first: i128,
    /// Whether a condition can stand inside it.
    pub is_block: bool,
    /// The word that starts it, if it is an alternative.
    pub word: Option<String>,
    /// What a spec calls a list of tuples.
    pub name: Option<String>,
}

/// The layout, with numbers for its slots and groups.
pub enum Item {
    Slot(usize),
    Word(String),
    /// With how a list opens, or the line that ends a block.
    Group(usize, Vec<Item>, Option<String>),
    Tuple(Vec<Item>),
    OneOf(Vec<Item>),
    NewLine,
}

#[derive(Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    pub groups: Vec<Group>,
    pub is_function: bool,
}

impl Side {
    pub fn other(self) -> Side {
        SIDES[1 - self as usize]
    }
}

impl Slot {
    pub fn is_text(&self) -> bool {
        self.sort == Sort::Value(Kind::Text)
    }

    /// The numbers, or the lengths, that the samples have.
    pub fn sizes(&self) -> impl Iterator<Item = f64> {
        self.seen.iter().filter_map(|it| {
            if self.is_text() {
                Some(it.chars().count() as f64)
            } else {
                it.parse().ok()
            }
        })
    }
}

impl Slots {
    /// Each of `lets` is a name, and the name of the first value that it is a length of. `texts` are
    /// the names that are said to be text.
    pub fn new(
        layout: &[Node],
        is_function: bool,
        lets: &[(Term, String)],
        texts: &[&Term],
    ) -> (Slots, Vec<Item>) {
        let mut builder = Builder {
            slots: Slots {
                is_function,
                ..Slots::default()
            },
            path: Vec::new(),
            lets: lets.to_vec(),
            texts,
            is_alone: true,
        };
        let items = builder.items(layout);
        builder.slots.give_names();
        (builder.slots, items)
    }

    /// The term that a slot's bounds are about.
    pub fn quantity(&self, id: usize) -> Term {
        match self.all[id].is_text() {
            true => Term::call("len", [Slot(id, Vec::new())]),
            false => Slot(id, Vec::new()),
        }
    }

    /// Whether a term is one known value where this slot is declared.
    pub fn is_known_at(&self, term: &Term, id: usize) -> bool {
        let path = &self.all[id].path;
        term.all().into_iter().all(|part| match part {
            Slot(other, _)
                if let Sort::Rows(group) = self.all[*other].sort
                    && path.contains(&group) =>
            {
                false
            }
            Slot(other, _) => *other < id && path.starts_with(&self.all[*other].path),
            _ if let ("row", [group]) = part.parts() => {
                path.iter()
                    .rfind(|&&it| self.groups[it].word.is_none())
                    .map(|&it| it as i128)
                    == group.small()
            }
            _ => !matches!(
                part.parts().0,
                "sum" | "total" | "count" | "least" | "greatest"
            ),
        })
    }

    fn give_names(&mut self) {
        let is_count = |id: usize| {
            self.groups
                .iter()
                .any(|it| it.count.slots().any(|it| it == id))
        };
        let counts: Vec<bool> = (0..self.all.len()).map(is_count).collect();
        for (id, is_count) in counts.into_iter().enumerate() {
            let slot = &self.all[id];
            let spare = if is_count {
                &["n", "m", "k", "q", "t"][..]
            } else if self.is_function {
                &SPARE_NAMES[4..]
            } else {
                &SPARE_NAMES
            };
            let is_taken = |name: &str, others: &[Slot]| {
                // Alternatives may share a name, but then no condition could mention it.
                RESERVED.contains(&name)
                    || others
                        .iter()
                        .any(|it| it.name == name && !matches!(it.sort, Sort::Rows(_)))
                    || self
                        .groups
                        .iter()
                        .any(|it| it.name.as_deref() == Some(name))
            };
            let name = match &*slot.name {
                _ if matches!(slot.sort, Sort::Rows(_)) => continue,
                "" => spare
                    .iter()
                    .map(|it| it.to_string())
                    .chain((1..).map(|it| format!("x{it}")))
                    .find(|it| !is_taken(it, &self.all)),
                own => std::iter::once(own.to_owned())
                    .chain((2..).map(|it| format!("{own}{it}")))
                    .find(|it| !is_taken(it, &self.all[..id])),
            };
            self.all[id].name = name.unwrap_or_default();
        }
    }
}

struct Builder<'a> {
    slots: Slots,
    path: Vec<usize>,
    lets: Vec<(Term, String)>,
    texts: &'a [&'a Term],
    /// Whether the node at hand has its line to itself.
    is_alone: bool,
}

impl Builder<'_> {
    fn items(&mut self, nodes: &[Node]) -> Vec<Item> {
        let mut items = Vec::new();
        for (place, node) in nodes.iter().enumerate() {
            self.is_alone = (place == 0 || node.starts_line.get())
                && nodes.get(place + 1).is_none_or(|it| it.starts_line.get());
            let own = crate::statement::layout::fields(std::slice::from_ref(node));
            let is_due = |it: &mut (Term, String)| {
                self.path.is_empty()
                    && own
                        .iter()
                        .flat_map(|it| &it.names)
                        .any(|name| kind(name) == it.1)
            };
            for (name, _) in self.lets.extract_if(.., is_due).collect::<Vec<_>>() {
                items.extend([
                    Item::NewLine,
                    Item::Slot(self.add(vec![name], Sort::Let, Vec::new())),
                ]);
            }
            items.extend(node.starts_line.get().then_some(Item::NewLine));
            items.push(match &node.form {
                Form::Field(field) => Item::Slot(self.field(field)),
                Form::Word(word) => Item::Word(word.clone()),
                Form::Repeat(repeat) => self.repeat(repeat),
                Form::Tuple(parts) => Item::Tuple(self.items(parts)),
                Form::OneOf(arms) => Item::OneOf(arms.iter().map(|arm| self.arm(arm)).collect()),
                Form::Either(_) | Form::Line => unreachable!("the layout is closed"),
            });
        }
        items
    }

    fn add(&mut self, names: Vec<Term>, sort: Sort, seen: Vec<String>) -> usize {
        let spelt = |name: &Term| match name {
            Name(base, subscripts) if !base.starts_with('#') => {
                let fixed = subscripts.iter().flat_map(Term::all).map(|it| {
                    if let Number(digits) = it {
                        digits
                    } else {
                        kind(it)
                    }
                });
                let name: String = std::iter::once(&**base).chain(fixed).collect();
                Some(name.replace(|c: char| !c.is_alphanumeric() && c != '_', ""))
            }
            _ => None,
        };
        // The part of a tuple that has no name of its own gets a spare one.
        let is_part = |it: &&Term| {
            self.slots.is_function
                && matches!(it, Name(_, own) if own.iter().any(|it| it.small().is_some()))
                && names.first() == Some(it)
        };
        let name = names
            .iter()
            .filter(|it| kind(it) != "node" && !is_part(it))
            .rev()
            .find_map(spelt)
            .unwrap_or_default();
        self.slots.all.push(Slot {
            name,
            names,
            sort,
            path: self.path.clone(),
            part: None,
            seen,
            stated: Default::default(),
            range: Default::default(),
            among: Vec::new(),
            examples: Vec::new(),
            places: None,
        });
        self.slots.all.len() - 1
    }

    fn field(&mut self, field: &Field) -> usize {
        let is_number = |text: &String| {
            let digits = text.strip_prefix('-').unwrap_or(text);
            let (whole, places) = digits.split_once('.').unwrap_or((digits, "0"));
            [whole, places]
                .iter()
                .all(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
                && (whole == "0" || !whole.starts_with('0'))
        };
        let part = field.part.map(|it| Term::name(&format!("#{it}")));
        let is_called_text = (self.texts.iter()).any(|text| {
            Some(*text) == part.as_ref() && self.is_alone
                || field
                    .names
                    .iter()
                    .any(|it| crate::statement::layout::refers(text, it).is_some())
        });
        let kind = field
            .kind
            .unwrap_or(if is_called_text || !field.seen.iter().all(is_number) {
                Kind::Text
            } else {
                Kind::Number
            });
        let length = field.length.as_ref().map(|it| self.count(it));
        let id = self.add(field.names.clone(), Sort::Value(kind), field.seen.clone());
        let slot = &mut self.slots.all[id];
        (slot.part, slot.stated) = (field.part, [(); 2].map(|()| Vec::from_iter(length.clone())));
        id
    }

    /// A count in terms of the slots in scope.
    fn count(&mut self, count: &Term) -> Term {
        let find = |used: &Term| {
            let open = self
                .slots
                .all
                .iter()
                .enumerate()
                .rev()
                .filter(|it| self.path.starts_with(&it.1.path));
            let fits = open.flat_map(|(id, slot)| {
                slot.names
                    .iter()
                    .filter_map(move |it| Some((crate::statement::layout::refers(used, it)?.0, id)))
            });
            fits.min_by_key(|it| it.0).map(|it| Slot(it.1, Vec::new()))
        };
        let count = count.replace(&|part| match part.parts() {
            ("abs" | "len", [text]) => Some(Term::call("len", [find(text)?])),
            _ if kind(part) == ROW => Some(Term::call(
                "row",
                [Term::integer(*self.path.last()? as i128)],
            )),
            _ => find(part),
        });
        // Whatever else is said of it, what counts rows is a number.
        if count.all().iter().all(|it| it.parts().0 != "len") {
            count
                .slots()
                .for_each(|id| self.slots.all[id].sort = Sort::Value(Kind::Number));
        }
        count
    }

    fn group(&mut self, group: Group, body: &[Node], mark: Option<String>) -> Item {
        let id = self.slots.groups.len();
        self.slots.groups.push(group);
        self.path.push(id);
        let items = self.items(body);
        self.path.pop();
        Item::Group(id, items, mark)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Item {
        let mut rows = |mark: Option<String>| {
            let seen = repeat.seen.iter().map(usize::to_string).collect();
            (
                Slot(
                    self.add(Vec::new(), Sort::Rows(self.slots.groups.len()), seen),
                    Vec::new(),
                ),
                mark,
            )
        };
        let (count, mark) = match &repeat.count {
            Count::Known(count) => (self.count(count), None),
            Count::ToEnd(last_line) => rows(last_line.clone()),
            Count::Own(opening) => rows(Some(opening.to_string())),
            Count::Unknown => unreachable!("the layout is closed"),
        };
        let inner = crate::statement::layout::fields(&repeat.body);
        let is_block =
            repeat.is_vertical.get() || repeat.body.iter().skip(1).any(|it| it.starts_line.get());
        let name = (self.slots.is_function && inner.len() > 1)
            .then(|| kind(&inner[0].names[0]).to_owned());
        self.group(
            Group {
                count,
                first: repeat.first,
                is_block,
                word: None,
                name,
            },
            &repeat.body,
            mark,
        )
    }

    fn arm(&mut self, arm: &[Node]) -> Item {
        let word = Some(match &arm[0].form {
            Form::Word(word) => word.clone(),
            _ => String::new(),
        });
        self.group(
            Group {
                count: Term::integer(1),
                first: 1,
                is_block: true,
                word,
                name: None,
            },
            arm,
            None,
        )
    }
}
