//! What a theme's examples add to the network's word: a cell or a side that looks like one is taken to mean the same.

use crate::config::theme::Theme;
use crate::games;
use crate::pixels::Picture;
use crate::vision::classes::Classes;
use crate::vision::examples::Part;
use crate::vision::stats::lowest;

/// Patches that differ by this many levels anywhere are not alike.
const UNLIKE: f32 = 64.0;
/// An example counts for these log odds where it is met exactly, and for less the more it differs.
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
        let nearest = lowest(theme.examples.iter().filter(|example| part.may_mean(example.means)), |example| {
            patch.iter().zip(&example.pixels.0).map(|(a, b)| a.abs_diff(*b)).max().map_or(UNLIKE, f32::from)
        });
        if let Some((example, apart)) = nearest.filter(|nearest| nearest.1 < UNLIKE) {
            taught.favour(part, example.means, game.kinds()[0], WEIGHT * (1.0 - apart / UNLIKE));
            met += 1;
        }
    }
    (met as f32 >= OF_THE_SITE * parts.len() as f32).then_some(taught)
}
