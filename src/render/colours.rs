//! Colours for regions that came without any, inks that show on a fill, and what people would call a colour.

use palette::{FromColor, Oklch, Srgb};

use crate::pixels::Rgb;

pub const DARK_INK: Rgb = [0x16, 0x18, 0x1D];
pub const PAPER: Rgb = [0xFF; 3];
/// What a step has just ruled out, what it has just placed, and its evidence.
pub const OUT: Rgb = [0xC4, 0x10, 0x28];
pub const PLACED: Rgb = [0x00, 0x6E, 0x2C];
pub const HIGHLIGHTER: Rgb = [0xFF, 0xC8, 0x00];
const LIGHT_INK: Rgb = [0xFA, 0xFA, 0xFA];
const DARK_ANSWER: Rgb = [0x10, 0x52, 0xC8];
const LIGHT_ANSWER: Rgb = [0x7C, 0xC4, 0xFF];
/// Below this lightness (Oklab) light ink has the better contrast.
const DARK_FILL: f32 = 0.53;

/// One fill a region, up to the largest board. The first eleven have eleven different names.
#[rustfmt::skip]
const FILLS: [u32; 26] = [
    0xBFA0E8, 0xFFC080, 0x8FB8FA, 0xA8DC94, 0xE0E0E0, 0xFA7A68, 0xF5EC7C, 0xB08D68, 0xF5A8CC, 0x4FB3A8, 0x7CEDF2,
    0x9670D8, 0xF09030, 0x5588E8, 0x58AC50, 0x989898, 0xD04848, 0xC8B830, 0xD8C4A4, 0xE060A8, 0xC4F8D8, 0x38A8D0,
    0xE8D4FF, 0x8A9448, 0xFFD8D0, 0x7880A8,
];

/// Region labels that name their own colour.
#[rustfmt::skip]
const EMOJI: [(&str, u32); 9] = [
    ("🟥🔴❤", 0xF0645A), ("🟧🟠🧡", 0xFFB060), ("🟨🟡💛", 0xF8E468), ("🟩🟢💚", 0x88CC70), ("🟦🔵💙", 0x78A8F8),
    ("🟪🟣💜", 0xB48CE4), ("🟫🟤🤎", 0xA07850), ("⬛⚫🖤", 0x303030), ("⬜⚪🤍", 0xF8F8F8),
];

/// Each name with the Oklab hue, in degrees, at which it ends.
#[rustfmt::skip]
const HUES: [(&str, f32); 9] = [
    ("Pink", 12.0), ("Red", 42.0), ("Orange", 85.0), ("Yellow", 122.0), ("Green", 168.0), ("Teal", 222.0),
    ("Blue", 280.0), ("Purple", 325.0), ("Pink", 361.0),
];
/// Below this chroma (Oklab) a colour is a grey; below the next, an orange or a yellow is a beige.
const GREY_CHROMA: f32 = 0.02;
const BEIGE_CHROMA: f32 = 0.055;
/// An orange of middling lightness is a brown only below this.
const BROWN_CHROMA: f32 = 0.12;

/// The ink for crowns, crosses and givens on a fill.
pub fn ink_on(fill: Rgb) -> Rgb {
    if oklch(fill).l < DARK_FILL { LIGHT_INK } else { DARK_INK }
}

/// The ink for the digits of an answer on a fill.
pub fn answer_ink_on(fill: Rgb) -> Rgb {
    if ink_on(fill) == LIGHT_INK { LIGHT_ANSWER } else { DARK_ANSWER }
}

/// The colour that is `share` of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8)
}

/// Fills for the regions of a text board. If all its `labels` are different coloured emoji, they keep their colours.
pub fn region_colours(regions: usize, labels: &[String]) -> Vec<Rgb> {
    let own = |label: &String| EMOJI.iter().find(|(emoji, _)| emoji.contains(label.as_str())).map(|&(_, fill)| fill);
    let mut fills: Vec<u32> = labels.iter().filter_map(own).collect();
    if fills.len() != regions || (1..regions).any(|region| fills[..region].contains(&fills[region])) {
        fills = FILLS.into_iter().take(regions).collect();
    }
    fills.into_iter().map(|fill| [16, 8, 0].map(|shift| (fill >> shift) as u8)).collect()
}

/// A different name for each colour. Those of one hue are told apart by lightness.
pub fn colour_names(colours: &[Rgb]) -> Vec<String> {
    let colours: Vec<Oklch> = colours.iter().copied().map(oklch).collect();
    (0..colours.len()).map(|region| name_among(&colours, region)).collect()
}

fn name_among(colours: &[Oklch], region: usize) -> String {
    let base = hue_name(colours[region]);
    let mut alike: Vec<usize> = (0..colours.len()).filter(|&other| hue_name(colours[other]) == base).collect();
    alike.sort_by(|&a, &b| colours[b].l.total_cmp(&colours[a].l));
    let rank = alike.iter().position(|&other| other == region).unwrap_or(0);
    let shades: &[&str] = match alike.len() {
        1 => return base.to_owned(),
        2 => &["Light", "Dark"],
        3 => &["Light", "Medium", "Dark"],
        4 => &["Pale", "Light", "Medium", "Dark"],
        _ => return format!("{base} {}", rank + 1),
    };
    format!("{} {}", shades[rank], base.to_lowercase())
}

fn hue_name(Oklch { l: lightness, chroma, hue }: Oklch) -> &'static str {
    let by_hue = HUES.iter().find(|(_, end)| hue.into_positive_degrees() < *end).map_or("Pink", |(name, _)| name);
    // Some hues have a name of their own where they are light or dark. Lightness runs from 0 to 1.
    match by_hue {
        _ if chroma < GREY_CHROMA && lightness > 0.96 => "White",
        _ if chroma < GREY_CHROMA && lightness < 0.35 => "Black",
        _ if chroma < GREY_CHROMA => "Grey",
        "Orange" if lightness < 0.6 || lightness < 0.7 && chroma < BROWN_CHROMA => "Brown",
        "Yellow" if lightness < 0.7 => "Olive",
        "Orange" | "Yellow" if chroma < BEIGE_CHROMA => "Beige",
        "Red" if lightness > 0.82 => "Pink",
        "Teal" if lightness > 0.85 => "Cyan",
        name => name,
    }
}

fn oklch(colour: Rgb) -> Oklch {
    Oklch::from_color(Srgb::from(colour).into_format::<f32>())
}
