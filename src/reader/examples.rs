//! What a theme's examples add to the network's word: a cell or a side that looks like one is taken to mean the same.

use crate::config::theme::{Example, Theme};
use crate::games;
use crate::pixels::Picture;
use crate::vision::classes::Classes;
use crate::vision::examples::{Meaning, Part};
use crate::vision::stats::lowest;

/// Patches that differ by this many levels anywhere are not alike.
const UNLIKE: f32 = 64.0;
/// An example counts for these log odds where it is met exactly, and for none where one of another meaning is as near.
const WEIGHT: f32 = 16.0;
/// A board is of a theme's site if this share of its cells and sides are like examples.
const OF_THE_SITE: f32 = 0.7;

/// `None` for a board of another site, on which the examples have no say.
pub fn taught(classes: &Classes, picture: &Picture, theme: &Theme) -> Option<Classes> {
    let game = games::named(theme.game.as_deref()?)?;
    let (mut taught, parts) = (classes.clone(), Part::all(classes.size()).collect::<Vec<_>>());
    let mut met = 0;
    for &part in &parts {
        let patch = part.patch(picture, &classes.grid);
        let apart = |example: &Example| patch.iter().zip(&example.pixels.0).map(|(a, b)| a.abs_diff(*b)).max();
        let examples = theme.examples.iter().filter(|example| part.may_mean(example.means));
        let all: Vec<(Meaning, f32)> = examples.map(|own| (own.means, apart(own).map_or(UNLIKE, f32::from))).collect();
        if let Some((&(means, _), nearest)) = lowest(&all, |each| each.1).filter(|nearest| nearest.1 < UNLIKE) {
            let rival = all.iter().filter(|other| other.0 != means).fold(UNLIKE, |least, other| least.min(other.1));
            taught.favour(part, means, game.kinds()[0], WEIGHT * (1.0 - (nearest + 1.0) / (rival + 1.0)).powi(2));
            met += 1;
        }
    }
    (met as f32 >= OF_THE_SITE * parts.len() as f32).then_some(taught)
}
