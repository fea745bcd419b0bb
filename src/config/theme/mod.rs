//! A theme: how one site's boards look, and how they take clicks. This file is the format.

mod store;
mod write;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::{FileError, parse_versioned};
pub use crate::button::Button;
use crate::pixels::{ImageRect, Rgb};
use crate::vision::examples::{Meaning, SAMPLES};
pub use store::{Origin, ThemeEntry, ThemeError, built_in, check_name, find, list, saved, saved_path};

/// The format version that is written, and the newest that is read.
pub const VERSION: u32 = 1;

/// The name of the adaptive theme.
pub const DEFAULT_NAME: &str = "default";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub version: u32,
    /// The file's name without its extension.
    #[serde(skip)]
    pub name: String,
    pub description: String,
    pub colour: Colour,
    pub lines: Lines,
    pub marks: Marks,
    pub clicks: Clicks,
    pub pacing: Pacing,
    pub board: Option<Placement>,
    /// The game that the examples are of.
    pub game: Option<String>,
    pub examples: Vec<Example>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: DEFAULT_NAME.into(),
            description: String::new(),
            colour: Colour::default(),
            lines: Lines::default(),
            marks: Marks::default(),
            clicks: Clicks::default(),
            pacing: Pacing::default(),
            board: None,
            game: None,
            examples: Vec::new(),
        }
    }
}

impl Theme {
    pub fn parse(text: &str) -> Result<Self, FileError> {
        parse_versioned(text, VERSION)
    }
}

/// How fills are measured and told apart.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Colour {
    /// Fills closer than this are one region. Without it, each picture's own noise decides.
    pub tolerance: Option<Tolerance>,
    pub palette: Vec<HexColour>,
    pub sampling: Sampling,
    /// Whether a gradient across the whole board is taken out first.
    pub level: bool,
}

/// How a cell's pixels become one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sampling {
    /// The prevailing colour of a few samples: fast, and blind to stripes and pointers.
    #[default]
    Flat,
    /// The mean of every pixel around the mark: for noise, patterns and gradients inside a cell.
    Average,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lines {
    pub style: LineStyle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineStyle {
    /// Judged in each picture.
    #[default]
    Auto,
    /// Dark lines, heavier between regions.
    Weighted,
    /// Dark lines, all alike.
    Uniform,
    /// The page shows between the cells, or nothing does.
    Gaps,
}

/// A part of format 1 that has no effect, since the network reads marks in any look.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    pub contrast: Share,
    pub queen_width: Share,
}

impl Default for Marks {
    fn default() -> Self {
        Self { contrast: Share(0.15), queen_width: Share(0.28) }
    }
}

/// How a page takes clicks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clicks {
    pub cycle: Cycle,
    /// The button that steps a cell through the cycle.
    pub button: Button,
    /// Without these, play tries each way in turn.
    pub zip: Option<ZipWay>,
    pub patches: Option<PatchesWay>,
    pub sudoku: Option<SudokuWay>,
    pub wend: Option<WendWay>,
}

/// How a path is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ZipWay {
    #[default]
    Drag,
    /// On each cell in turn.
    Click,
    Arrows,
}

/// How a patch is dragged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PatchesWay {
    /// From one corner to the opposite one.
    #[default]
    Corners,
    /// From the clue through both.
    Sweep,
    /// From the clue to one, and then again to the other.
    Grow,
}

/// How a digit is entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SudokuWay {
    /// The cell, and then a key.
    #[default]
    Keys,
    /// The cell, and then the page's number pad.
    Pad,
    /// The pad, and then the cell.
    PadFirst,
}

/// How a word is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WendWay {
    Drag,
    /// A click on its first letter, Enter, the arrow keys, and Enter again.
    Keys,
}

/// What an empty cell becomes, click after click, before it is empty again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cycle {
    #[default]
    CrossQueen,
    QueenCross,
    Queen,
}

/// The least time that a page needs, in milliseconds. Play starts here, and slows down if it must.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pacing {
    /// Between two clicks on one cell.
    pub click_gap_ms: u16,
    /// Between two moves.
    pub move_gap_ms: u16,
}

/// Where the board is, for a look whose lines cannot be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// x, y, width and height in the picture.
    pub region: [u16; 4],
    /// Cells a side. Without it, every size is tried.
    pub size: Option<u8>,
}

impl Placement {
    pub fn of(area: ImageRect, size: Option<usize>) -> Self {
        Self {
            region: [area.x, area.y, area.width, area.height].map(|value| value as u16),
            size: size.map(|size| size as u8),
        }
    }
}

/// A cell or a side as one site draws it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub means: Meaning,
    pub pixels: Pixels,
}

/// The red, green and blue of each sample of a patch, written in Base64.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Pixels(pub Vec<u8>);

impl TryFrom<String> for Pixels {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = BASE64_STANDARD.decode(text).ok().filter(|bytes| bytes.len() == 3 * SAMPLES.pow(2));
        bytes.map(Self).ok_or("these are not an example's pixels; take its line out, and calibrate again with --force")
    }
}

/// A colour difference in CIEDE2000.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub struct Tolerance(pub f32);

impl TryFrom<f32> for Tolerance {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let fits = (0.1..=50.0).contains(&value);
        fits.then_some(Self(value)).ok_or(format!("a tolerance is between 0.1 and 50 ΔE, not {value}"))
    }
}

/// A number between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub struct Share(pub f32);

impl TryFrom<f32> for Share {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let fits = (0.01..=1.0).contains(&value);
        fits.then_some(Self(value)).ok_or(format!("give a share between 0.01 and 1, not {value}"))
    }
}

/// A colour written as `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct HexColour(pub Rgb);

impl TryFrom<String> for HexColour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let valid = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| valid);
        let [_, r, g, b] = value.ok_or(format!("write a colour as \"#RRGGBB\", not {text:?}"))?.to_be_bytes();
        Ok(Self([r, g, b]))
    }
}

impl std::fmt::Display for HexColour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02X}{g:02X}{b:02X}")
    }
}
