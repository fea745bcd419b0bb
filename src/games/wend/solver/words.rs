//! The words that are known: SCOWL's, which `scripts/make-words` builds in, and the user's own.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use fst::raw::{Fst, Node, Output};

use crate::input::{self, InputError};

pub const LENGTHS: RangeInclusive<usize> = 3..=12;
/// SCOWL's levels, commonest first, each with how unlikely one of its words is in a puzzle. That is ten times the
/// logarithm of the odds against it, beside a word of the first level, by the levels of the daily puzzles' words.
const RARITIES: [(u64, u32); 6] = [(10, 0), (20, 7), (35, 20), (40, 40), (60, 48), (70, 70)];
/// The rarest word of the common list.
pub const COMMON: u32 = 48;
const USERS_OWN: u32 = 20;

pub struct Words {
    built_in: Option<Fst<&'static [u8]>>,
    /// In capitals, and in order.
    own: Vec<String>,
    /// Why the user's file could not be read.
    pub fault: Option<InputError>,
}

/// Some first letters, and the words that go on from them.
#[derive(Clone, Copy)]
pub struct Prefix<'a> {
    length: usize,
    built_in: Option<(Node<'a>, Output)>,
    own: &'a [String],
}

/// The file of the user's own words.
pub fn file() -> Option<PathBuf> {
    Some(crate::config::folder()?.join("words.txt"))
}

impl Words {
    /// The list is searched where it lies in the program, so there is nothing to load.
    pub fn built_in() -> Self {
        #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
        let list = Some(&include_bytes!("words.fst")[..]);
        #[cfg(all(feature = "web", target_arch = "wasm32"))]
        let list = input::late::file();
        let built_in = list.map(|list| Fst::new(list).expect("the built-in list is sound"));
        Self { built_in, own: Vec::new(), fault: None }
    }

    /// The same with the user's file as it is now: words between spaces, commas or lines, and comments after `#`.
    pub fn with_users() -> Self {
        let mut words = Self::built_in();
        match file().filter(|file| file.exists()).map(|file| input::open_text(&file)) {
            Some(Ok(text)) => {
                let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
                words.own = lines
                    .flat_map(|line| line.split(|letter: char| !letter.is_alphabetic()))
                    .map(str::to_uppercase)
                    .collect();
                words.own.sort_unstable();
            }
            None | Some(Err(InputError::Empty)) => {}
            Some(Err(error)) => words.fault = Some(error),
        }
        words
    }

    pub fn root(&self) -> Prefix<'_> {
        Prefix { length: 0, built_in: self.built_in.as_ref().map(|list| (list.root(), Output::zero())), own: &self.own }
    }

    /// `None` if no word goes on so.
    pub fn after<'a>(&'a self, prefix: Prefix<'a>, letter: u8) -> Option<Prefix<'a>> {
        let built_in = prefix.built_in.and_then(|(node, output)| {
            let next = node.transition(node.find_input(letter)?);
            Some((self.built_in.as_ref()?.node(next.addr), output.cat(next.out)))
        });
        let first_after = |letter: u8| {
            prefix.own.partition_point(|word| word.as_bytes().get(prefix.length).is_none_or(|&own| own < letter))
        };
        let own = &prefix.own[first_after(letter)..first_after(letter + 1)];
        (built_in.is_some() || !own.is_empty()).then_some(Prefix { length: prefix.length + 1, built_in, own })
    }

    pub fn find(&self, text: &str) -> Option<Prefix<'_>> {
        text.bytes().try_fold(self.root(), |prefix, letter| self.after(prefix, letter))
    }
}

impl Prefix<'_> {
    /// `None` unless it is a whole word.
    pub fn rarity(self) -> Option<u32> {
        let level = self
            .built_in
            .filter(|(node, _)| node.is_final())
            .map(|(node, output)| output.cat(node.final_output()).value());
        let listed = level.and_then(|level| RARITIES.iter().find(|known| level <= known.0)).map(|known| known.1);
        let own = self.own.first().filter(|word| word.len() == self.length).map(|_| USERS_OWN);
        listed.into_iter().chain(own).min().filter(|_| LENGTHS.contains(&self.length))
    }
}
