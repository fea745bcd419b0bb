//! Measures a theme from samples of it: where the boards are, how their colours spread, and what tells them apart.

mod grids;
mod palette;
mod regions;

use crate::config::theme::{self, HexColour, Placement, Sampling, Theme, Tolerance};
use crate::game::sample::{CalibrationError, Hints, Outcome, Sample};
use crate::games::queens::read::{Measurements, fills};
pub use palette::{Measures, Swatch};
use regions::Division;

/// The ways of measuring a fill, simplest first.
const METHODS: [(Sampling, bool); 4] =
    [(Sampling::Flat, false), (Sampling::Average, false), (Sampling::Flat, true), (Sampling::Average, true)];
/// A simpler method is kept unless another has this many times its ratio of gap to spread.
const WORTHWHILE: f32 = 1.5;

/// The theme with the widest margin that reads every sample to a solvable board.
pub fn calibrate(samples: &[Sample], hints: Hints) -> Result<(Theme, Measures), CalibrationError> {
    let places = samples.iter().map(|sample| grids::find(sample, hints).ok_or_else(|| sample.has_no_board()));
    let places = places.collect::<Result<Vec<_>, _>>()?;
    let mut undivided = None;
    let mut trials: Vec<(f32, theme::Colour, Vec<Division>, Measures)> = Vec::new();
    for (rank, (sampling, level)) in (0..).zip(METHODS) {
        let colour = theme::Colour { sampling, level, ..theme::Colour::default() };
        let divisions: Vec<Division> =
            samples.iter().zip(&places).map_while(|(sample, place)| regions::best(sample, place, &colour)).collect();
        undivided = samples.get(divisions.len()).or(undivided);
        if let Some(measures) = Measures::of(samples, &divisions).filter(|_| divisions.len() == samples.len()) {
            // Which of a pattern's colours prevails depends on how it happens to lie, so only its mean is safe.
            let is_unsafe = sampling == Sampling::Flat && samples.iter().zip(&divisions).any(is_patterned);
            let penalty = if is_unsafe { f32::MAX } else { WORTHWHILE.powf((rank as f32).sqrt()) };
            trials.push((measures.ratio() / penalty, colour, divisions, measures));
        }
    }
    trials.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut failure = None;
    for (_, colour, divisions, measures) in trials {
        if !measures.separates() {
            let Measures { closest: [first, second], gap, spread, .. } = &measures;
            let cause = format!(
                "no tolerance separates {first} from {second}: they are {gap:.1} ΔE apart, and one region's cells stray by {spread:.1}"
            );
            failure.get_or_insert((samples.iter().find(|sample| sample.name == first.sample), cause));
            continue;
        }
        let board = places.iter().find_map(|place| place.named).map(|area| Placement::of(area, hints.size));
        let theme = theme_of(samples, &divisions, &measures, Theme { colour, board, ..Theme::default() });
        let mut outcomes = samples.iter().map(|sample| (sample, sample.outcome(&theme)));
        let Some((sample, outcome)) = outcomes.find(|(_, outcome)| !matches!(outcome, Outcome::Solved(_))) else {
            return Ok((theme, measures));
        };
        let cause = format!("with the best tolerance, {:.1} ΔE, {} is {outcome}", measures.tolerance(), sample.name);
        failure.get_or_insert((Some(sample), cause));
    }
    let name = undivided.map_or("", |sample| &sample.name);
    let cause = || format!("no tolerance gives {name} as many colours as it has rows, so two regions may share one");
    let (sample, cause) = failure.unwrap_or_else(|| (undivided, cause()));
    Err(sample.unwrap_or(&samples[0]).fails(cause))
}

fn is_patterned((sample, division): (&Sample, &Division)) -> bool {
    fills::are_patterned(&fills::views(&sample.picture, &division.grid))
}

/// `theme` with the colours and the lines that were measured.
fn theme_of(samples: &[Sample], divisions: &[Division], measures: &Measures, mut theme: Theme) -> Theme {
    theme.colour.tolerance = Some(Tolerance(measures.tolerance()));
    theme.colour.palette = measures.palette.iter().map(|&colour| HexColour(colour)).collect();
    let pairs = || samples.iter().zip(divisions);
    let all = pairs().filter_map(|(sample, division)| {
        Some((Measurements::of(&sample.picture, &division.grid, &theme).ok()?, division))
    });
    let styles: Vec<_> = all.map(|(measured, division)| measured.line_style(&division.labels)).collect();
    theme.lines.style =
        styles.first().copied().filter(|first| styles.iter().all(|style| style == first)).unwrap_or_default();
    theme
}
