//! From the lines of two axes to the squares that may be a board.

use std::ops::Range;

use super::{Candidate, MAX_CELLS, MIN_CELLS, lines};
use crate::pixels::ImagePoint;
use crate::vision::Grid;
use crate::vision::stats::lowest;

/// A lattice with more spare rows or columns than this is no board with a number pad beside it.
pub const MAX_SPARE: usize = 3;

/// A dialog hides most of the lines in no more bands in a row than this.
const MAX_HIDDEN: usize = 3;

/// The lines of one axis, outer ones included.
#[derive(Clone, Debug)]
pub struct Axis {
    pub places: Vec<f32>,
    /// Whether the crossing lines run on past either end.
    pub runs_on: bool,
    /// The bands with no crossing lines: a highlighted row, or the space between two boards.
    pub gaps: Vec<usize>,
}

impl Axis {
    /// The lines around `bands`, of which some are `ruled`.
    pub fn around(places: &[f32], bands: Range<usize>, ruled: &[bool]) -> Self {
        let gaps = (0..bands.len()).filter(|band| !ruled[bands.start + band]).collect();
        Self { places: places[bands.start..=bands.end].to_vec(), runs_on: false, gaps }
    }

    /// The runs of lines between its gaps.
    fn pieces(&self) -> impl Iterator<Item = Self> {
        let starts = std::iter::once(0).chain(self.gaps.iter().map(|gap| gap + 1));
        let ends = self.gaps.iter().copied().chain([self.places.len() - 1]);
        starts.zip(ends).map(|(start, end)| Self {
            places: self.places[start..=end].to_vec(),
            runs_on: self.runs_on,
            gaps: Vec::new(),
        })
    }
}

/// The stretch of ruled bands with the most that are `known`. Unruled bands inside it are highlighted, or lie under a dialog.
pub fn longest_stretch(ruled: &[bool], known: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let bands: Vec<usize> = (0..ruled.len()).filter(|&band| ruled[band]).collect();
    let stretches = bands.chunk_by(|&a, &b| b - a == 1 || (b - a <= MAX_HIDDEN + 1 && known(a) && known(b)));
    let (best, _) = lowest(stretches, |stretch| -(stretch.iter().filter(|&&band| known(band)).count() as f32))?;
    Some(best[0]..best[best.len() - 1] + 1)
}

/// The lattice if it is square. If not, the squares within it, and those with one more band of the short axis.
pub(super) fn of(columns: &Axis, rows: &Axis) -> Vec<Candidate> {
    let (short, long) = (columns.places.len().min(rows.places.len()), columns.places.len().max(rows.places.len()));
    let whole = short == long && !(columns.runs_on && rows.runs_on);
    let mut counts = vec![short];
    counts.extend((long == short + 1).then_some(long));
    counts.retain(|&count| (MIN_CELLS + 1..=MAX_CELLS + 1).contains(&count) && long - short <= MAX_SPARE);
    let mut squares = Vec::new();
    if short != long && columns.gaps.len() + rows.gaps.len() > 0 {
        for columns in columns.pieces() {
            squares.extend(
                rows.pieces()
                    .filter(|rows| rows.places.len() == columns.places.len())
                    .flat_map(|rows| of(&columns, &rows)),
            );
        }
    }
    // A whole square as wide as the lattice is the board, and what lies past the gap is something else, such as examples.
    if squares.iter().any(|square| square.whole && square.grid.size() + 1 == short) {
        return squares;
    }
    for count in counts {
        for columns in stretches(&columns.places, count) {
            for rows in stretches(&rows.places, count) {
                let grid = Grid::from_fn(count - 1, |row, col| ImagePoint::new(columns[col], rows[row]));
                squares.push(Candidate::new(grid, whole));
            }
        }
    }
    squares
}

/// The ways to take `count` lines from `places`, or to add one to them.
fn stretches(places: &[f32], count: usize) -> Vec<Vec<f32>> {
    if count <= places.len() {
        return places.windows(count).map(<[f32]>::to_vec).collect();
    }
    let pitch = lines::pitch(places);
    vec![[&[places[0] - pitch], places].concat(), [places, &[places[places.len() - 1] + pitch]].concat()]
}
