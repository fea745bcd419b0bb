//! Game pages in random CSS, drawn by Chromium. They share no code with the painter that the network learned from.

use std::fmt::Write;
use std::process::Command;

use image::{RgbImage, imageops};
use queensbot::unstable::game::Started;
use queensbot::unstable::puzzle::{Cell, Mark, Random, Side, links};
use serde_json::Value;

use crate::painter::between;

/// A page's width and height, and the pages in one screenshot.
const PAGE: (u32, u32) = (620, 680);
const ACROSS: usize = 5;
const FONTS: [&str; 3] = ["DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono"];

/// A board in one random look. Lengths in its CSS are in `em`, which is one cell.
struct Page<'a> {
    started: &'a Started,
    size: usize,
    random: Random,
    is_dark: bool,
    /// The hue of the whole site, and its colours.
    hue: usize,
    fill: String,
    ink: String,
    /// Each cell's style and content, and what lies over the cells.
    cells: Vec<(String, String)>,
    over: String,
}

fn place(list: &Value, from: usize) -> Cell {
    Cell::new(list[from].as_u64().unwrap() as usize, list[from + 1].as_u64().unwrap() as usize)
}

impl<'a> Page<'a> {
    fn new(started: &'a Started, seed: u64) -> Self {
        let (mut random, size) = (Random::new(seed), started.0.size());
        let (is_dark, hue, cells) = (random.below(3) == 0, random.below(360), vec![Default::default(); size * size]);
        let mut page = Self {
            started,
            size,
            random,
            is_dark,
            hue,
            fill: String::new(),
            ink: String::new(),
            cells,
            over: String::new(),
        };
        (page.fill, page.ink) = (page.tone(0.0, 6.0), page.tone(70.0, 92.0));
        page
    }

    fn any(&mut self, low: f32, high: f32) -> f32 {
        between(&mut self.random, low, high)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    /// A colour of the site's hue, between these percentages of the way from its background to its ink.
    fn tone(&mut self, low: f32, high: f32) -> String {
        let (way, saturation) = (self.any(low, high), self.any(0.0, 30.0));
        format!("hsl({} {saturation}% {}%)", self.hue, if self.is_dark { 9.0 + way } else { 100.0 - way })
    }

    fn list(&self, key: &str) -> Vec<Value> {
        let facts = self.started.0.facts(&self.started.1, None);
        facts.into_iter().find(|fact| fact.0 == key).unwrap().1.as_array().unwrap().clone()
    }

    /// A box of this height and width over the cells, whose middle is half way between two of them.
    fn lay(&mut self, [a, b]: [Cell; 2], (high, wide): (f32, f32), style: &str, content: &str) {
        let [top, left] =
            [(a.row + b.row + 1) as f32 - high, (a.col + b.col + 1) as f32 - wide].map(|twice| twice / 2.0);
        write!(
            self.over,
            "<div class=over style='top:{top}em;left:{left}em;height:{high}em;width:{wide}em;{style}'>{content}</div>"
        )
        .unwrap();
    }

    fn rule(&mut self, side: Side, width: f32, colour: &str) {
        let extent = if side.is_vertical() { (1.0 + width, width) } else { (width, 1.0 + width) };
        self.lay([side.first, side.second], extent, &format!("background:{colour}"), "");
    }

    fn queens(&mut self) {
        let (regions, turn, light) =
            (self.started.0.rows().concat().into_bytes(), self.any(0.0, 360.0), self.any(58.0, 74.0));
        let (crown, cross) = (self.one_of(&["♛", "♕", "👑"]), self.one_of(&["×", "✕", "x"]));
        let (large, small) = (self.any(0.5, 0.75), self.any(0.28, 0.45));
        for (index, mark) in self.started.1.iter().enumerate() {
            let region = f32::from(regions[index] - b'A');
            self.cells[index].0 = format!(
                "color:#111;background:hsl({} 70% {}%)",
                turn + 360.0 * region / self.size as f32,
                light + region % 2.0 * 10.0
            );
            self.cells[index].1 = match mark {
                Mark::Symbol(_) => format!("<i style='font-size:{large}em'>{crown}</i>"),
                Mark::Note => format!("<i style='font-size:{small}em'>{cross}</i>"),
                _ => String::new(),
            };
        }
        let width = self.one_of(&[0.0, 0.06, 0.09]);
        let (size, labels) = (self.size, regions.into_iter().map(usize::from).collect::<Vec<_>>());
        Side::all(size).filter(|side| side.divides(size, &labels)).for_each(|side| self.rule(side, width, "#111"));
    }

    fn tango(&mut self) {
        let icons = self.one_of(&[
            ["☀️", "🌙"],
            ["🍊", "🐳"],
            ["<b style='color:#f5a623'>●</b>", "<b style='color:#4a80e0'>☾</b>"],
            ["🌞", "🌚"],
        ]);
        let (size, shade, is_shaded) = (self.any(0.36, 0.62), self.tone(12.0, 20.0), self.random.below(4) > 0);
        let givens = self.started.0.givens();
        for (index, mark) in self.started.1.iter().enumerate().filter(|(_, mark)| mark.number() > 0) {
            self.cells[index].1 =
                format!("<i style='font-size:{size}em'>{}</i>", icons[usize::from(mark.number()) - 1]);
            if givens[index] != Mark::Empty && (is_shaded || givens != self.started.1) {
                self.cells[index].0 = format!("background:{shade}");
            }
        }
        let (size, round, border) = (self.any(0.22, 0.34), self.one_of(&[0, 20, 50]), self.one_of(&[0, 0, 1]));
        let style = format!("background:{};border-radius:{round}%;outline:{border}px solid", self.fill);
        for sign in self.list("signs") {
            let text = format!("<i style='font-size:{size}em'>{}</i>", if sign[4] == "=" { "=" } else { "×" });
            self.lay([place(&sign, 0), place(&sign, 2)], (size, size), &style, &text);
        }
    }

    fn zip(&mut self) {
        let (band, colour) = (self.any(0.2, 0.62), format!("hsl({} 75% 52%)", self.random.below(360)));
        for side in links::joined(&self.started.1) {
            let extent = if side.is_vertical() { (band, 1.0 + band) } else { (1.0 + band, band) };
            self.lay([side.first, side.second], extent, &format!("background:{colour};border-radius:1em"), "");
        }
        let (wall, ink, fill) = (self.any(0.08, 0.2), self.ink.clone(), self.fill.clone());
        self.list("walls")
            .iter()
            .for_each(|own| self.rule(Side::between(place(own, 0), place(own, 2)).unwrap(), wall, &ink));
        let styles = [
            format!("background:{ink};color:{fill}"),
            format!("background:{fill};border:2px solid"),
            format!("background:{ink};color:{fill};outline:2px solid {fill}"),
        ];
        let (disc, style) = (self.any(0.52, 0.78), format!("border-radius:50%;{}", styles[self.random.below(3)]));
        let size = disc * self.any(0.42, 0.56);
        for (nth, cell) in self.list("numbers").iter().enumerate() {
            self.lay(
                [place(cell, 0); 2],
                (disc, disc),
                &style,
                &format!("<i style='font-size:{size}em'>{}</i>", nth + 1),
            );
        }
    }

    fn patches(&mut self) {
        let (clues, side, round, size) =
            (self.list("clues"), self.any(0.52, 0.64), self.any(0.03, 0.12), self.any(0.27, 0.38));
        let colour = |nth: usize, alpha: f32| format!("hsl({} 70% 45% / {alpha})", nth * 67);
        let (border, alpha) = (self.one_of(&[2, 3]), self.any(0.25, 0.5));
        for patch in self.list("drawn") {
            let (first, extent) = (place(&patch, 0), place(&patch, 2));
            let is_inside = |cell: Cell| {
                cell.row.wrapping_sub(first.row) < extent.row && cell.col.wrapping_sub(first.col) < extent.col
            };
            let nth = clues.iter().position(|clue| is_inside(place(clue, 0))).unwrap();
            let style = format!(
                "background:{};border:{border}px solid {};border-radius:{round}em",
                colour(nth, alpha),
                colour(nth, 1.0)
            );
            let last = Cell::new(first.row + extent.row - 1, first.col + extent.col - 1);
            self.lay([first, last], (extent.row as f32 - 0.06, extent.col as f32 - 0.06), &style, "");
        }
        for (nth, clue) in clues.iter().enumerate() {
            let (wide, tall) = ((0.8 * side, 1.22 * side), (1.22 * side, 0.8 * side));
            let (parts, alpha) = match clue[2].as_str().unwrap() {
                "square" => (vec![(side, side)], 1.0),
                "wide" => (vec![wide], 1.0),
                "tall" => (vec![tall], 1.0),
                _ => (vec![wide, tall], 0.5),
            };
            let style = format!("background:{};border-radius:{round}em", colour(nth, alpha));
            parts.into_iter().for_each(|extent| self.lay([place(clue, 0); 2], extent, &style, ""));
            let area =
                clue[3].as_u64().map_or(String::new(), |area| format!("<b style='font-size:{size}em'>{area}</b>"));
            self.lay([place(clue, 0); 2], (1.0, 1.0), "color:#fff", &area);
        }
    }

    fn wend(&mut self) {
        let letters: Vec<char> =
            self.list("cells").iter().flat_map(|row| row.as_str().unwrap().chars().collect::<Vec<_>>()).collect();
        let (wall, outline, width) = (self.tone(28.0, 45.0), self.tone(65.0, 85.0), self.one_of(&[0.0, 0.05, 0.07]));
        let (band, height, size) = (self.any(0.5, 0.68), self.any(0.32, 0.5), self.size);
        let is_wall = |cell: Cell| letters[cell.index(size)] == '#';
        Cell::all(size)
            .filter(|&cell| is_wall(cell))
            .for_each(|cell| self.cells[cell.index(size)].0 = format!("background:{wall}"));
        Side::all(size)
            .filter(|side| is_wall(side.first) != is_wall(side.second))
            .for_each(|side| self.rule(side, width, &outline));
        for word in self.list("drawn") {
            let cells: Vec<Cell> = word.as_array().unwrap().iter().map(|cell| place(cell, 0)).collect();
            let style = format!("background:hsl({} 75% 58%);border-radius:1em", self.random.below(360));
            for side in links::sides(&cells) {
                let extent = if side.is_vertical() { (band, 1.0 + band) } else { (1.0 + band, band) };
                self.lay([side.first, side.second], extent, &style, "");
            }
            self.lay([cells[0]; 2], (band + 0.1, band + 0.1), &format!("{style};border:2px solid {}", self.fill), "");
        }
        for cell in Cell::all(size).filter(|&cell| !is_wall(cell)) {
            let style = if self.started.1[cell.index(size)] == Mark::Empty { "" } else { "color:#111" };
            self.lay(
                [cell; 2],
                (1.0, 1.0),
                style,
                &format!("<i style='font-size:{height}em'>{}</i>", letters[cell.index(size)]),
            );
        }
    }

    /// A wrong digit is in the player's style, or in red.
    fn sudoku(&mut self) {
        let (size, shade, grey) = (self.any(0.42, 0.75), self.tone(12.0, 20.0), self.tone(50.0, 58.0));
        let styles = [
            [String::new(), format!("color:{}", if self.is_dark { "#7ab8ff" } else { "#1d5fd0" })],
            [format!("color:{grey};font-weight:400"), "font-weight:700".into()],
            [format!("background:{shade};font-weight:700"), "font-weight:400".into()],
        ];
        let ([given, played], is_red) = (&styles[self.random.below(3)], self.random.below(2) == 0);
        let (givens, answer) = (self.started.0.givens(), self.started.0.only_solution().unwrap());
        for (index, mark) in self.started.1.iter().enumerate().filter(|(_, mark)| mark.number() > 0) {
            let red = if is_red && *mark != answer[index] { ";color:#e0303c" } else { "" };
            let style = if givens[index] == Mark::Empty { played } else { given };
            self.cells[index] =
                (format!("{style}{red}"), format!("<i style='font-size:{size}em'>{}</i>", mark.number()));
        }
        let (shape, width, colour) = (place(&self.list("box").into(), 0), self.any(0.05, 0.08), self.tone(60.0, 90.0));
        let box_of = |cell: Cell| (cell.row / shape.row, cell.col / shape.col);
        Side::all(self.size)
            .filter(|side| box_of(side.first) != box_of(side.second))
            .for_each(|side| self.rule(side, width, &colour));
    }

    fn html(mut self) -> String {
        match self.started.0.game().name() {
            "Queens" => self.queens(),
            "Tango" => self.tango(),
            "Zip" => self.zip(),
            "Patches" => self.patches(),
            "Wend" => self.wend(),
            _ => self.sudoku(),
        }
        let (pitch, line) = (self.any(320.0, 500.0) / self.size as f32, self.tone(14.0, 40.0));
        let tiles = format!("margin:{}em;border-radius:{}em", self.any(0.025, 0.05), self.any(0.0, 0.16));
        let (cell, behind) = match self.random.below(4) {
            0 => (tiles, self.tone(14.0, 26.0)),
            style => (
                format!("border:0 {} {line};border-width:0 1px 1px 0", if style == 1 { "dashed" } else { "solid" }),
                self.fill.clone(),
            ),
        };
        let cells: String = self
            .cells
            .iter()
            .map(|(style, content)| format!("<div style='background:{};{cell};{style}'>{content}</div>", self.fill))
            .collect();
        let (frame, page, font, weight) =
            (self.one_of(&[1, 2, 4]), self.tone(0.0, 10.0), self.one_of(&FONTS), self.one_of(&[400, 700]));
        let (size, below) = (self.size, self.any(14.0, 40.0));
        format!(
            "<section style='background:{page};color:{};font-family:{font};font-weight:{weight}'><h2>Daily puzzle</h2>\
             <main style='font-size:{pitch}px;grid-template:repeat({size},1em)/repeat({size},1em);background:{behind};outline:{frame}px solid {line}'>{cells}{}</main>\
             <p style='margin:{below}px'><span>Undo</span><span>Hint</span></p></section>",
            self.ink, self.over
        )
    }
}

/// A picture of each board, in a look that its seed chooses.
pub fn draw(boards: &[(u64, Started)]) -> Vec<RgbImage> {
    boards.chunks(ACROSS * ACROSS * 2).flat_map(screenshot).collect()
}

fn screenshot(boards: &[(u64, Started)]) -> Vec<RgbImage> {
    let (folder, (width, height)) = (tempfile::tempdir().unwrap(), PAGE);
    let pages: String = boards.iter().map(|(seed, started)| Page::new(started, *seed).html()).collect();
    let style = format!(
        "* {{ box-sizing: border-box; font-style: normal }} body {{ margin: 0; display: grid; grid-template-columns: repeat({ACROSS}, {width}px) }} \
         section {{ height: {height}px; display: grid; place-content: center; text-align: center; overflow: hidden }} \
         main {{ display: grid; position: relative; margin: auto }} main div {{ display: grid; place-content: center; line-height: 0 }} \
         .over {{ position: absolute }} span {{ margin: 6px; padding: 8px 40px; border: 1px solid; border-radius: 20px }}"
    );
    std::fs::write(
        folder.path().join("page.html"),
        format!("<!doctype html><meta charset=utf-8><style>{style}</style>{pages}"),
    )
    .unwrap();
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
                 --disable-sync --disable-dev-shm-usage --hide-scrollbars --user-data-dir=profile --screenshot=page.png";
    let window =
        format!("--window-size={},{}", ACROSS as u32 * width, boards.len().div_ceil(ACROSS) as u32 * height + 200);
    let run = |name: &str| {
        let mut command = Command::new(name);
        command
            .current_dir(folder.path())
            .args(flags.split_whitespace())
            .args([&window, "--host-resolver-rules=MAP * ~NOTFOUND"]);
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox")).arg("page.html").output().ok()
    };
    ["google-chrome", "chromium", "chromium-browser"]
        .into_iter()
        .find_map(run)
        .expect("Chromium is not installed; scripts/test installs it");
    let all = image::open(folder.path().join("page.png")).expect("Chromium drew nothing").into_rgb8();
    let page = |nth: usize| {
        imageops::crop_imm(&all, (nth % ACROSS) as u32 * width, (nth / ACROSS) as u32 * height, width, height)
            .to_image()
    };
    (0..boards.len()).map(page).collect()
}
