//! The function that a LeetCode or Programmers problem asks for.

/// The name and parameters of a function-style problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The name as the spec writes it, such as `sumGame`.
    pub name: String,
    /// One for each line of an input, in order.
    pub parameters: Vec<Parameter>,
}

/// One argument of the function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    /// The name of its field in the spec.
    pub name: String,
    /// What its JSON value stands for.
    pub kind: Type,
}

/// What a JSON value stands for, for languages whose source does not say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A whole number.
    Integer,
    /// A number with decimal places.
    Decimal,
    /// `true` or `false`.
    Bool,
    /// A string of one character.
    Char,
    /// A string.
    Text,
    /// An array whose elements have one type.
    List(Box<Type>),
    /// An array with one element of each type.
    Tuple(Vec<Type>),
    /// LeetCode's `ListNode`, written as an array.
    Linked(Box<Type>),
    /// LeetCode's `TreeNode`, written in level order with `null`.
    BinaryTree(Box<Type>),
}

impl Type {
    pub(super) fn number(places: u32) -> Type {
        if places == 0 {
            Type::Integer
        } else {
            Type::Decimal
        }
    }
}
