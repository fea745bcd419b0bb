//! A theme as a commented file that a person can edit.

use base64::prelude::{BASE64_STANDARD, Engine};
use toml_edit::{DocumentMut, Item, TableLike};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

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

    /// A theme file with what was measured taken from this theme. Its other keys stay as they are. So do its comments,
    /// but one that has lost its place moves to the end.
    pub fn measured_into(&self, text: &str) -> Result<String, toml_edit::TomlError> {
        let (mut file, new): (DocumentMut, DocumentMut) = (text.parse()?, self.to_toml().parse()?);
        ["game", "examples"].into_iter().for_each(|key| replace(file.as_table_mut(), key, new.get(key)));
        for table in ["colour", "lines", "board"] {
            match (file.get_mut(table).and_then(Item::as_table_like_mut), new.get(table).and_then(Item::as_table)) {
                (Some(old), Some(new)) => {
                    let keys: Vec<String> = old.iter().chain(new).map(|(key, _)| key.into()).collect();
                    keys.iter().for_each(|key| replace(old, key, new.get(key)));
                }
                (None, Some(new)) => file[table] = new.clone().into(),
                (_, None) => drop(file.remove(table)),
            }
        }
        let (file, own) = (file.to_string(), Self::parse(text).map(|old| old.to_toml()).unwrap_or_default());
        let known: Vec<&str> = comments(&file).chain(comments(&own)).collect();
        let homeless: Vec<&str> = comments(text).filter(|comment| !known.contains(comment)).collect();
        Ok(match homeless.is_empty() {
            true => file,
            false => format!("{file}\n# These stood beside values that have been replaced.\n{}\n", homeless.join("\n")),
        })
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

/// Sets or removes a value, and keeps the comments around it.
fn replace(table: &mut dyn TableLike, key: &str, new: Option<&Item>) {
    let Some(mut value) = new.and_then(Item::as_value).cloned() else { return drop(table.remove(key)) };
    let item = table.entry(key).or_insert(value.clone().into());
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value.into();
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}
