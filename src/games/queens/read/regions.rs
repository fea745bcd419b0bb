//! From groups of one colour to exactly n regions, by colour and by borders. Where two ways are close, both are kept.

use super::Measurements;
use super::joins::{self, Reason};
use super::shades::{self, Group};
use crate::puzzle::Side;
use crate::vision::Refusal;

/// A join that was not made is a rival unless it costs over this many times the costliest that was.
const MARGIN: f32 = 1.7;
/// The same once a theme has measured the colours.
const CALIBRATED_MARGIN: f32 = 1.25;
/// With more rivals than this the colours are too alike to use.
const MAX_RIVALS: usize = 3;
/// The pointer is on one cell, and the one that it just left may still be fading.
const MAX_HOVERED: usize = 2;
/// Light lines around a cell vouch for it, so that a costlier reason for its colour is believed.
const MAX_COST_IN_BORDERS: f32 = 1.5;
/// What a join costs more when its groups do not touch. Regions may be split, but seldom are.
const DETACHED: f32 = 0.15;
/// A join that costs less than this needs no solver to confirm it.
const PLAIN_COST: f32 = 0.6;

/// One way to divide the board.
#[derive(Clone, Debug)]
pub struct Division {
    /// Each cell's region.
    pub labels: Vec<usize>,
    /// Whether it needed no more than a hovered cell or hint mode explained.
    pub plain: bool,
}

#[derive(Clone, Copy)]
struct Join {
    odd: usize,
    base: usize,
    reason: Reason,
    cost: f32,
    touching: bool,
}

impl Join {
    /// Closeness holds both ways, so it is offered only for the smaller group.
    fn of(measured: &Measurements, groups: &[Group], odd: usize, base: usize, touching: bool) -> Option<Self> {
        let (reason, cost) = joins::explain(&groups[odd], &groups[base], measured);
        let cost = cost + if touching || reason == Reason::Close { 0.0 } else { DETACHED };
        let is_smaller = (groups[odd].cells.len(), odd) < (groups[base].cells.len(), base);
        (is_smaller || reason != Reason::Close).then_some(Self { odd, base, reason, cost, touching })
    }
}

/// The divisions that fit, the likeliest first.
pub fn divisions(measured: &Measurements) -> Result<Vec<Division>, Refusal> {
    let by_borders = measured.areas().and_then(|areas| measured.reduce(&areas, true).ok());
    match by_borders {
        // Exactly n colours are as good evidence as the borders.
        Some(bordered) if measured.shades.len() == measured.size => {
            Ok([bordered, measured.reduce(&measured.shades, false)?].concat())
        }
        Some(bordered) => Ok(bordered),
        None => measured.reduce(&measured.shades, false),
    }
}

impl Measurements {
    /// The areas between heavy lines, unless one holds colours that cannot be a region's.
    fn areas(&self) -> Option<Vec<Group>> {
        let (areas, shade_of) = (self.borders.areas(self.size)?, shades::labels(&self.shades));
        let mut names = areas.clone();
        names.sort_unstable();
        names.dedup();
        let mut hovered = 0;
        let groups = names.into_iter().map(|name| {
            let cells = (0..areas.len()).filter(|&cell| areas[cell] == name).collect();
            self.as_one_region(cells, &shade_of, &mut hovered)
        });
        groups.collect()
    }

    /// `cells` with their main colour, if each other colour among them has a reason. Hovered cells are counted.
    fn as_one_region(&self, cells: Vec<usize>, shade_of: &[usize], hovered: &mut usize) -> Option<Group> {
        let part = |shade: usize| Group {
            cells: cells.iter().copied().filter(|&cell| shade_of[cell] == shade).collect(),
            colour: self.shades[shade].colour,
        };
        let mut parts: Vec<Group> = (0..self.shades.len()).map(part).filter(|part| !part.cells.is_empty()).collect();
        parts.sort_by_key(|part| std::cmp::Reverse((joins::is_dim(part.colour), part.cells.len())));
        for odd in &parts[1..] {
            let (reason, cost) = self.either_way(odd, &parts[0]);
            // Hint mode lights and stripes cells in ways that colour alone cannot undo.
            let lit = joins::is_hinting(&self.fills) && joins::is_dim(parts[0].colour) && !joins::is_dim(odd.colour);
            *hovered += usize::from(reason == Reason::Hovered && !lit);
            if cost > MAX_COST_IN_BORDERS && !lit || *hovered > MAX_HOVERED {
                return None;
            }
        }
        Some(Group { colour: parts[0].colour, cells })
    }

    fn either_way(&self, a: &Group, b: &Group) -> (Reason, f32) {
        let (forth, back) = (joins::explain(a, b, self), joins::explain(b, a, self));
        if forth.1 <= back.1 { forth } else { back }
    }

    /// Joins groups, cheapest first, until n are left. `bordered` groups that touch have a heavy line between them, so
    /// joining those is only a rival: among dark cells a light line can look heavy.
    fn reduce(&self, groups: &[Group], bordered: bool) -> Result<Vec<Division>, Refusal> {
        let (size, count) = (self.size, groups.len());
        if count <= size {
            let reason = format!("only {count} colours could be told apart on a board of {size} a side");
            let whole = Division { labels: shades::labels(groups), plain: true };
            return (count == size).then(|| vec![whole]).ok_or_else(|| self.unclear(reason, Vec::new()));
        }
        let possible_joins = self.possible_joins(groups);
        let mut made: Vec<Join> = Vec::new();
        let mut roots: Vec<usize> = (0..count).collect();
        for &join in possible_joins.iter().filter(|join| join.cost <= 1.0 && !(bordered && join.touching)) {
            if made.len() < count - size && may_add(&made, join) && merge(&mut roots, join) {
                made.push(join);
            }
        }
        let Some((&costliest, cheaper)) = made.split_last().filter(|_| made.len() == count - size) else {
            let mut left: Vec<&Group> = (0..count).filter(|&i| roots[i] == i).map(|i| &groups[i]).collect();
            left.sort_by_key(|group| group.cells.len());
            let cells = left[..left.len() - size].iter().flat_map(|group| group.cells.clone()).collect();
            return Err(self.unclear(format!("a board of {size} a side shows {} colours", left.len()), cells));
        };
        let margin = if self.calibrated { CALIBRATED_MARGIN } else { MARGIN };
        let mut choices = vec![costliest];
        let mut divisions = vec![divide(groups, &made)];
        for &join in
            possible_joins.iter().filter(|join| join.cost <= margin * costliest.cost && may_add(cheaper, **join))
        {
            let division = divide(groups, &[cheaper, &[join]].concat());
            let is_new = divisions.iter().all(|known| !same_regions(&known.labels, &division.labels));
            if roots[join.odd] != roots[join.base] && is_new {
                choices.push(join);
                divisions.push(division);
            }
        }
        if divisions.len() > 1 + MAX_RIVALS
            || divisions.len() > 1 && costliest.reason == Reason::Close && cheaper.len() > 1
        {
            let cells = choices.iter().flat_map(|join| groups[join.odd].cells.clone()).collect();
            return Err(self.unclear("some colours are too alike to tell their regions apart", cells));
        }
        Ok(divisions)
    }

    /// The possible joins, cheapest first.
    fn possible_joins(&self, groups: &[Group]) -> Vec<Join> {
        let (count, labels) = (groups.len(), shades::labels(groups));
        let mut touch = vec![false; count * count];
        for side in Side::all(self.size) {
            let [a, b] = side.indices(self.size).map(|cell| labels[cell]);
            (touch[a * count + b], touch[b * count + a]) = (true, true);
        }
        let pairs = (0..count).flat_map(|odd| (0..count).map(move |base| (odd, base)));
        let offer = |(odd, base): (usize, usize)| Join::of(self, groups, odd, base, touch[odd * count + base]);
        let pairs = pairs.filter(|&(odd, base)| odd != base);
        let mut possible_joins: Vec<Join> = pairs.filter_map(offer).filter(|join| join.cost < MARGIN).collect();
        possible_joins.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        possible_joins
    }
}

/// A shaded group is the shade of one colour only, or it would chain two regions together.
fn may_add(made: &[Join], join: Join) -> bool {
    let shaded = made.iter().filter(|other| other.reason != Reason::Close);
    let hovered = shaded.clone().filter(|other| other.reason == Reason::Hovered).count();
    shaded.clone().all(|other| other.odd != join.odd) && (join.reason != Reason::Hovered || hovered < MAX_HOVERED)
}

/// False if the two were together already.
fn merge(roots: &mut [usize], join: Join) -> bool {
    let (gone, kept) = (roots[join.odd], roots[join.base]);
    roots.iter_mut().filter(|root| **root == gone).for_each(|root| *root = kept);
    gone != kept
}

fn divide(groups: &[Group], joins: &[Join]) -> Division {
    let mut roots: Vec<usize> = (0..groups.len()).collect();
    for &join in joins {
        merge(&mut roots, join);
    }
    let labels = shades::labels(groups).into_iter().map(|group| roots[group]).collect();
    Division { labels, plain: joins.iter().all(|join| join.cost < PLAIN_COST) }
}

pub fn same_regions(a: &[usize], b: &[usize]) -> bool {
    differing_cells(a, b).is_empty()
}

/// The cells that have to move to turn one division into the other.
pub fn differing_cells(a: &[usize], b: &[usize]) -> Vec<usize> {
    let mut shared = std::collections::BTreeMap::new();
    a.iter().zip(b).for_each(|pair| *shared.entry(pair).or_insert(0_usize) += 1);
    let stays = |pair: (&usize, &usize)| {
        let mut rivals = shared.iter().filter(|(other, _)| (other.0 == pair.0) != (other.1 == pair.1));
        rivals.all(|(_, count)| *count < shared[&pair])
    };
    a.iter().zip(b).enumerate().filter(|&(_, pair)| !stays(pair)).map(|(cell, _)| cell).collect()
}
