//! Orders a pattern's letters from the plainest, so that small inputs are easy to read.

use super::Class;

/// In an alphabet this small, as of a grid, a dot means that nothing is there.
const FEW_LETTERS: usize = 8;

/// Digits, small letters, capitals, other signs, blanks, and then all that is not ASCII.
#[derive(Clone, Debug)]
pub(in crate::spec) struct Ranking {
    ascii: Vec<char>,
    ascii_ranks: [u8; 128],
    alphabet: Class,
    len: usize,
}

impl Ranking {
    pub fn new(alphabet: &Class) -> Ranking {
        let len = alphabet.len();
        let mut ascii: Vec<char> = alphabet.chars().take_while(char::is_ascii).collect();
        ascii.sort_by_key(|c| match c {
            '.' if len <= FEW_LETTERS => 0,
            '0'..='9' => 1,
            'a'..='z' => 2,
            'A'..='Z' => 3,
            '!'..='~' => 4,
            _ => 5,
        });
        let mut ascii_ranks = [0; 128];
        for (rank, &c) in ascii.iter().enumerate() {
            ascii_ranks[c as usize] = rank as u8;
        }
        Ranking {
            ascii,
            ascii_ranks,
            alphabet: alphabet.clone(),
            len,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many letters are plainer than this one.
    #[inline]
    pub fn rank(&self, c: char) -> usize {
        let ascii = self.ascii_ranks.get(c as usize);
        ascii.map_or_else(|| self.alphabet.rank(c), |&rank| rank.into())
    }

    pub fn letter(&self, rank: usize) -> Option<char> {
        let ascii = self.ascii.get(rank).copied();
        ascii.or_else(|| self.alphabet.chars().nth(rank))
    }

    /// The plainest letter in a part of the alphabet.
    pub fn plainest(&self, class: &Class) -> Option<char> {
        let ascii = self.ascii.iter().copied().find(|&c| class.contains(c));
        ascii.or_else(|| class.chars().next())
    }
}
