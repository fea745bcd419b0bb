//! A set of cells as a bitmask, no wider than the board needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// Row-major cell indices below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        self.insert_if(cell, true);
    }

    #[inline]
    pub fn insert_if(&mut self, cell: usize, condition: bool) {
        self.0[cell / 64] |= u64::from(condition) << (cell % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn last(&self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(word * 64 + self.0[word].ilog2() as usize)
    }

    /// The cells in rising order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(word * 64 + bit)
        })
    }

    /// The cells of `among` that every cell of this set rules out, where `rules_out[c]` is what cell `c` does.
    ///
    /// One of a unit's cells must be taken, so this one test covers singles, confinement and locked candidates.
    #[inline]
    pub fn ruled_out_by_all(self, rules_out: &[Self], mut among: Self) -> Self {
        // The two ends have the least in common, so most calls stop after them.
        if let Some(last) = self.last() {
            among &= rules_out[last];
        }
        for cell in self.iter() {
            among &= rules_out[cell];
            if among.is_empty() {
                break;
            }
        }
        among
    }
}

impl<const WORDS: usize> FromIterator<usize> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $op for CellSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<const WORDS: usize> $assign for CellSet<WORDS> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                for word in 0..WORDS {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
            }
        }
    };
}

word_by_word!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
word_by_word!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
word_by_word!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
