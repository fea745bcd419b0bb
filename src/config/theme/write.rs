//! A theme as a commented file that a person can edit.

use base64::prelude::{BASE64_STANDARD, Engine};
use toml_edit::{DocumentMut, Item};

use super::{Button, Cycle, Example, LineStyle, Sampling, Theme, VERSION};

impl Theme {
    pub fn to_toml(&self) -> String {
        let description = toml::Value::from(self.description.as_str());
        let tolerance = match self.colour.tolerance {
            Some(tolerance) => format!("tolerance = {:?}", tolerance.0),
            None => "# tolerance = 4.0".into(),
        };
        let palette: Vec<String> = self.colour.palette.iter().map(|colour| format!("\"{colour}\"")).collect();
        let palette = palette.join(", ");
        let sampling = match self.colour.sampling {
            Sampling::Flat => "flat",
            Sampling::Average => "average",
        };
        let style = match self.lines.style {
            LineStyle::Auto => "auto",
            LineStyle::Weighted => "weighted",
            LineStyle::Uniform => "uniform",
            LineStyle::Gaps => "gaps",
        };
        let cycle = match self.clicks.cycle {
            Cycle::CrossQueen => "cross-queen",
            Cycle::QueenCross => "queen-cross",
            Cycle::Queen => "queen",
        };
        let button = match self.clicks.button {
            Button::Left => "left",
            Button::Right => "right",
        };
        let (level, contrast, queen_width) = (self.colour.level, self.marks.contrast.0, self.marks.queen_width.0);
        let marks = match self.marks == super::Marks::default() {
            true => String::new(),
            false => {
                format!("[marks]\n# These have no effect.\ncontrast = {contrast:?}\nqueen_width = {queen_width:?}\n\n")
            }
        };
        let way = |game: &str, names: &[&str], chosen: Option<usize>| match chosen {
            Some(nth) => format!("{game} = {:?}", names[nth]),
            None => {
                format!("# {game} = {}", names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" or "))
            }
        };
        let zip = way("zip", &["drag", "click", "arrows"], self.clicks.zip.map(|way| way as usize));
        let patches = way("patches", &["corners", "sweep", "grow"], self.clicks.patches.map(|way| way as usize));
        let sudoku = way("sudoku", &["keys", "pad", "pad-first"], self.clicks.sudoku.map(|way| way as usize));
        let wend = way("wend", &["drag", "keys"], self.clicks.wend.map(|way| way as usize));
        let examples = self.examples_section();
        let (click_gap, move_gap) = (self.pacing.click_gap_ms, self.pacing.move_gap_ms);
        format!(
            r#"# A queensbot theme. Every key but `version` may be left out.
version = {VERSION}
description = {description}
{examples}
[colour]
# Fills closer than this (in CIEDE2000) are one region. Without it, each picture's own noise decides.
{tolerance}
# The site's fills, as far as they are known. They settle cells that lie between two regions' colours.
palette = [{palette}]
# "flat" takes a cell's prevailing colour. "average" takes its mean, for noise and patterns.
sampling = "{sampling}"
# Whether a gradient runs across the whole board.
level = {level}

[lines]
# "weighted" (heavier between regions), "uniform", "gaps", or "auto" to judge each picture.
style = "{style}"

{marks}[clicks]
# What clicks make of an empty cell: "cross-queen", "queen-cross" or "queen".
cycle = "{cycle}"
# "left" or "right".
button = "{button}"
# How the other games take their input. Without these, play tries each way in turn.
{zip}
{patches}
{sudoku}
{wend}

[pacing]
# The least pause between two clicks on one cell, and between two moves. Play slows down further if it must.
click_gap_ms = {click_gap}
move_gap_ms = {move_gap}
{}"#,
            self.board_section()
        )
    }

    /// A theme file with what was measured taken from this theme. Its comments and its other keys stay as they are.
    pub fn measured_into(&self, text: &str) -> Result<String, toml_edit::TomlError> {
        let (mut file, new): (DocumentMut, DocumentMut) = (text.parse()?, self.to_toml().parse()?);
        for key in ["game", "examples"] {
            match new.get(key) {
                Some(value) => file[key] = value.clone(),
                None => drop(file.remove(key)),
            }
        }
        for table in ["colour", "lines", "board"] {
            match (file.get_mut(table).and_then(Item::as_table_like_mut), new.get(table).and_then(Item::as_table)) {
                (Some(old), Some(new)) => {
                    let stale: Vec<String> = old.iter().map(|(key, _)| key.into()).collect();
                    stale.iter().filter(|key| !new.contains_key(key)).for_each(|key| drop(old.remove(key)));
                    for (key, value) in new.iter().filter_map(|(key, item)| Some((key, item.as_value()?))) {
                        let item = old.entry(key).or_insert(value.clone().into());
                        let comments = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                        let mut value = value.clone();
                        *value.decor_mut() = comments;
                        *item = value.into();
                    }
                }
                (None, Some(new)) => file[table] = new.clone().into(),
                (_, None) => drop(file.remove(table)),
            }
        }
        Ok(file.to_string())
    }

    fn examples_section(&self) -> String {
        let Some(game) = self.game.as_deref().map(toml::Value::from) else { return String::new() };
        let lines = self.examples.iter().filter_map(|Example { means, pixels }| {
            let (means, pixels) = (toml::Value::try_from(means).ok()?, BASE64_STANDARD.encode(&pixels.0));
            Some(format!("  {{ means = {means}, pixels = \"{pixels}\" }},\n"))
        });
        format!(
            "game = {game}\n# The site's cells and sides, and what each means.\nexamples = [\n{}]\n",
            lines.collect::<String>()
        )
    }

    fn board_section(&self) -> String {
        let Some(board) = self.board else { return String::new() };
        let size = board.size.map_or("# size = 9".into(), |size| format!("size = {size}"));
        format!(
            "\n[board]\n# Where the board is (x, y, width, height), for when its lines cannot be found.\n\
             region = {:?}\n# Cells a side. Without it, every size is tried.\n{size}\n",
            board.region
        )
    }
}
