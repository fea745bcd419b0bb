//! The search behind most rules. If k needs can only be met by entries that also meet k others, they use those others
//! up, and every other entry of those is out.

use super::Position;
use super::position::{EntryId, Kind, NeedId};

pub struct Cover {
    /// The needs that are confined.
    pub bases: Vec<NeedId>,
    /// The needs that they use up.
    pub covers: Vec<NeedId>,
    pub out: Vec<EntryId>,
}

/// Finds `count` of `bases` that are confined to as many needs of `kind`, and rule something out.
///
/// No entry may meet two of the bases, and together they may touch at most 32 needs of `kind`.
pub fn find(position: &Position, bases: impl Iterator<Item = NeedId>, kind: Kind, count: usize) -> Option<Cover> {
    let mut search = Search { position, count, covers: Vec::new(), candidates: Vec::new() };
    for base in bases {
        let mut touched = 0_u32;
        for cover in position.places(base).map(|entry| position.meets[entry][kind as usize]) {
            let bit = search.covers.iter().position(|&known| known == cover).unwrap_or_else(|| {
                search.covers.push(cover);
                search.covers.len() - 1
            });
            touched |= 1 << bit;
        }
        if (1..=count).contains(&(touched.count_ones() as usize)) {
            search.candidates.push((base, touched));
        }
    }
    search.extend(&mut Vec::new(), 0, 0)
}

struct Search<'a> {
    position: &'a Position,
    count: usize,
    covers: Vec<NeedId>,
    /// Each base that could take part, and as bits the covers that it touches.
    candidates: Vec<(NeedId, u32)>,
}

impl Search<'_> {
    fn extend(&self, bases: &mut Vec<NeedId>, touched: u32, from: usize) -> Option<Cover> {
        if bases.len() == self.count {
            return self.judge(bases, touched);
        }
        for (at, &(base, more)) in self.candidates.iter().enumerate().skip(from) {
            if (touched | more).count_ones() as usize <= self.count {
                bases.push(base);
                if let Some(cover) = self.extend(bases, touched | more, at + 1) {
                    return Some(cover);
                }
                bases.pop();
            }
        }
        None
    }

    fn judge(&self, bases: &[NeedId], touched: u32) -> Option<Cover> {
        let mut covers: Vec<NeedId> =
            (0..self.covers.len()).filter(|bit| touched >> bit & 1 == 1).map(|bit| self.covers[bit]).collect();
        covers.sort_unstable();
        let outside = |&entry: &EntryId| !self.position.meets[entry].iter().any(|need| bases.contains(need));
        let out: Vec<EntryId> = covers.iter().flat_map(|&cover| self.position.places(cover)).filter(outside).collect();
        (!out.is_empty()).then(|| Cover { bases: bases.to_vec(), covers, out })
    }
}
