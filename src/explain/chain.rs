//! The last resort: suppose an entry, and follow what it forces to a need that nothing can meet.

use std::collections::{BTreeMap, VecDeque};

use super::{EntryId, NeedId, Position, Step};
use crate::words::sentence;

/// More links than this cannot be followed in one sentence.
const MAX_LINKS: usize = 12;
/// How far a supposition is followed. Most links turn out not to bear on the contradiction.
const MAX_EXPLORED: usize = 80;
/// In entries examined: a few seconds' worth.
const MAX_EFFORT: u64 = 50_000_000;

/// A game's words for the parts of a chain.
pub struct Wording {
    /// An entry, as in "5 at row 1, column 2".
    pub entry: fn(&Position, EntryId) -> String,
    /// What follows when a need has one entry left.
    pub forced: fn(&Position, NeedId, EntryId) -> String,
    /// What follows when every entry left to a need rules out the same others.
    pub squeezed: fn(&Position, NeedId, &[EntryId]) -> String,
    /// What a need that cannot be met lacks, as in "no cell".
    pub lack: fn(&Position, NeedId) -> String,
    pub conclusion: &'static str,
}

/// The shortest chain. One of forced entries alone is easier to follow, so it goes before any other.
pub fn find(position: &Position, wording: &Wording) -> Option<Step> {
    let left: Vec<usize> = (0..position.needs.len()).map(|need| position.places(need).count()).collect();
    let shortest = |squeezes: bool| {
        let open = (0..position.entries.len()).filter(|&entry| position.open[entry]);
        let affordable = open.take_while(|_| position.effort.get() < MAX_EFFORT);
        let chains = affordable.filter_map(|entry| Trial::new(position, &left).refute(entry, squeezes));
        chains.filter(|chain| chain.links.len() <= MAX_LINKS).min_by_key(|chain| chain.links.len())
    };
    shortest(false).or_else(|| shortest(true)).map(|chain| chain.step(position, wording))
}

#[derive(Clone, Copy)]
enum Link {
    /// The need has one entry left.
    Forced(NeedId, EntryId),
    /// Whichever entry meets the need, some others are out.
    Squeezed(NeedId),
}

struct Chain {
    supposed: EntryId,
    /// Each with the entries that it rules out and that matter later.
    links: Vec<(Link, Vec<EntryId>)>,
    starved: NeedId,
}

struct Trial<'a> {
    position: &'a Position,
    open: Vec<bool>,
    met: Vec<bool>,
    /// How many open entries each need has.
    left: Vec<usize>,
    links: Vec<Link>,
    /// Which link ruled each entry out, if one did.
    blame: Vec<Option<u8>>,
    /// Needs that are down to one entry, oldest first, which keeps chains short.
    singles: VecDeque<NeedId>,
    /// Needs that have lost an entry since they were examined.
    shrunk: VecDeque<NeedId>,
    starved: Option<NeedId>,
}

impl<'a> Trial<'a> {
    fn new(position: &'a Position, left: &[usize]) -> Self {
        Self {
            position,
            open: position.open.clone(),
            met: position.met.clone(),
            left: left.to_vec(),
            links: Vec::new(),
            blame: vec![None; position.entries.len()],
            singles: VecDeque::new(),
            shrunk: VecDeque::new(),
            starved: None,
        }
    }

    fn refute(mut self, supposed: EntryId, squeezes: bool) -> Option<Chain> {
        self.place(supposed);
        while self.starved.is_none() && self.links.len() < MAX_EXPLORED {
            let need = self.singles.pop_front().or_else(|| self.shrunk.pop_front().filter(|_| squeezes))?;
            if self.met[need] {
                continue;
            }
            if self.left[need] == 1 {
                let entry = self.position.places(need).find(|&entry| self.open[entry])?;
                self.links.push(Link::Forced(need, entry));
                self.place(entry);
            } else {
                self.spend(self.position.rivals[supposed].len());
                let out = self.position.common_rivals(need, &self.open);
                self.links.extend(out.first().map(|_| Link::Squeezed(need)));
                out.into_iter().for_each(|entry| self.close(entry));
            }
        }
        Some(Chain { supposed, links: self.links_behind(self.starved?), starved: self.starved? })
    }

    fn spend(&self, more: usize) {
        self.position.effort.update(|effort| effort + more as u64);
    }

    fn place(&mut self, entry: EntryId) {
        self.position.meets[entry].iter().for_each(|&need| self.met[need] = true);
        self.open[entry] = false;
        self.position.rivals[entry].iter().for_each(|&rival| self.close(rival));
    }

    fn close(&mut self, entry: EntryId) {
        if !std::mem::take(&mut self.open[entry]) {
            return;
        }
        self.blame[entry] = self.links.len().checked_sub(1).map(|link| link as u8);
        for &need in self.position.meets[entry].iter().filter(|&&need| !self.met[need]) {
            self.spend(1);
            self.left[need] -= 1;
            match self.left[need] {
                0 => self.starved = self.starved.or(Some(need)),
                1 => self.singles.push_back(need),
                _ if self.shrunk.back() == Some(&need) => {}
                _ => self.shrunk.push_back(need),
            }
        }
    }

    /// The links without which `starved` would still have an entry, in order.
    fn links_behind(&self, starved: NeedId) -> Vec<(Link, Vec<EntryId>)> {
        let mut needed: BTreeMap<usize, Vec<EntryId>> = BTreeMap::new();
        let mut to_explain = vec![(starved, self.links.len())];
        while let Some((need, before)) = to_explain.pop() {
            for entry in self.position.places(need) {
                let Some(link) = self.blame[entry].map(usize::from).filter(|&link| link < before) else { continue };
                let (Link::Forced(cause, _) | Link::Squeezed(cause)) = self.links[link];
                let ruled_out = needed.entry(link).or_insert_with(|| {
                    to_explain.push((cause, link));
                    Vec::new()
                });
                ruled_out.push(entry);
            }
        }
        needed.into_iter().map(|(link, out)| (self.links[link], out)).collect()
    }
}

impl Chain {
    fn step(self, position: &Position, wording: &Wording) -> Step {
        let links = self.links.iter().map(|(link, out)| match *link {
            Link::Forced(need, entry) => (wording.forced)(position, need, entry),
            Link::Squeezed(need) => (wording.squeezed)(position, need, out),
        });
        let end = format!("leave {} with {}", position.name(self.starved), (wording.lack)(position, self.starved));
        let clauses = links.chain([end]).collect::<Vec<_>>().join(", then ");
        let supposed = (wording.entry)(position, self.supposed);
        let text = sentence(format!("placing {supposed} would {clauses}, so {}", wording.conclusion));
        let needs = self.links.iter().map(|&(Link::Forced(need, _) | Link::Squeezed(need), _)| need);
        position.crossing("chain", text, &needs.chain([self.starved]).collect::<Vec<_>>(), &[self.supposed])
    }
}
