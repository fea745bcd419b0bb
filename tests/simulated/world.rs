//! A desktop with one page on it, a user who may interfere, and a record of all the input that it gets.

use std::collections::VecDeque;
use std::time::Duration;

use queensbot::unstable::desktop::{ScreenPoint, ScreenRect};
use queensbot::unstable::pixels::{ImageRect, Picture, Rgb};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};

use crate::faults::{Cover, Faults, Incident, ms};
use crate::game::Game;
use crate::screen::{Overlay, PITCH, SCREEN, Screen, View, button_area, cell_area, contains};

/// The monitor lies left of and above the origin, and has two pixels to the pointer's unit.
const SCALE: i32 = 2;
pub const AREA: ScreenRect = ScreenRect { x: -400, y: -30, width: SCREEN.width / SCALE, height: SCREEN.height / SCALE };
pub const HOME: ScreenPoint = ScreenPoint::new(-398, -28);
/// The slowest double click that a desktop offers.
const DOUBLE_CLICK: Duration = ms(1000);

/// The input that the desktop got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub clicks: usize,
    pub keys: usize,
    /// Clicks before the game had shown one, those of them that made a double click, and any other input by then.
    pub early_clicks: usize,
    pub early_doubles: usize,
    pub early_others: usize,
    /// Clicks that the game took, and presses of its buttons that it lost.
    pub taken: usize,
    pub lost_presses: usize,
    /// Clicks that met nothing, a cover, and a rating button.
    pub strays: usize,
    pub on_cover: usize,
    pub ratings: usize,
    /// Keys that went to the message box, and to another window.
    pub in_message: usize,
    pub in_prompt: usize,
    /// Clicks and keys sent after the incident.
    pub after_incident: usize,
    /// Cells entered with the button down, those of them after the incident, and the longest step in pixels.
    pub cells_dragged: usize,
    pub dragged_after_incident: usize,
    pub longest_step: i32,
    /// How often a picture that had been picked up was dropped.
    pub drops: usize,
}

pub struct World {
    pub game: Box<dyn Game>,
    pub faults: Faults,
    pub record: Record,
    pub now: Duration,
    pub pointer: ScreenPoint,
    pub incident: Option<Incident>,
    /// Held clicks, when they are let through, and the motion that waits behind them.
    pub held: (usize, Duration, Option<ScreenPoint>),
    pub is_button_down: bool,
    /// The browser is dragging a picture of the board.
    pub is_carrying: bool,
    /// Where a brush has been.
    dabs: Vec<(i32, i32)>,
    /// The cell that the latest press or drag was in, and whether the game is following that drag.
    dragged_to: Option<Cell>,
    game_has_drag: bool,
    /// When the won board is painted.
    won_at: Option<Duration>,
    random: Random,
    top: i32,
    clicked_at: Option<Duration>,
    taken_at: Option<Duration>,
    /// When the first click that the game took is painted.
    answer_at: Option<Duration>,
    /// Each cell that the pointer has been over, or none, and from when.
    trail: VecDeque<(Duration, Option<Cell>)>,
    /// What the cells will show, and from when. The first is what they show now.
    frames: VecDeque<(Duration, Vec<(Rgb, Mark)>)>,
    screen: Screen,
}

fn pixel(point: ScreenPoint) -> (i32, i32) {
    ((point.x - AREA.x) * SCALE, (point.y - AREA.y) * SCALE)
}

/// A fade is painted ten times a second, since the program reads every new picture.
fn whole_frames(time: Duration) -> Duration {
    ms(time.as_millis() as usize / 100 * 100)
}

fn shaded(colour: Rgb, by: f32) -> Rgb {
    colour.map(|channel| (f32::from(channel) * (1.0 - by)).round() as u8)
}

impl World {
    pub fn new(game: Box<dyn Game>, faults: Faults, seed: u64) -> Self {
        Self {
            top: if faults.cut > 0 { SCREEN.height + faults.cut - PITCH * game.size() as i32 } else { 60 },
            frames: [(Duration::ZERO, game.shown())].into(),
            game,
            faults,
            record: Record::default(),
            now: Duration::ZERO,
            pointer: HOME,
            incident: faults.incident.filter(|&(click, _)| click == 0).map(|(_, incident)| incident),
            held: Default::default(),
            is_button_down: false,
            is_carrying: false,
            dabs: Vec::new(),
            dragged_to: None,
            game_has_drag: false,
            won_at: None,
            random: Random::new(seed),
            clicked_at: None,
            taken_at: None,
            answer_at: None,
            trail: [(Duration::ZERO, None)].into(),
            screen: Screen::default(),
        }
    }

    pub fn is_won(&self) -> bool {
        self.game.open_cells().is_empty()
    }

    pub fn cover(&self) -> Option<Cover> {
        if let Some(Incident::Cover(cover)) = self.incident { Some(cover) } else { None }
    }

    fn overlay(&self, cover: Cover) -> Overlay {
        let cells = |cell, across: i32, down: i32| ImageRect {
            width: across * PITCH,
            height: down * PITCH,
            ..cell_area(self.top, cell)
        };
        let (area, colour, words) = match cover {
            Cover::Notification(cell) => (cells(cell, 2, 1), [226; 3], "New mail"),
            Cover::Dialog(cell) => (cells(cell, 3, 2).grown(7), [250; 3], "Are you there?"),
            Cover::PopUp(cell) => (cells(cell, 1, 1).grown(3), [255, 250, 215], "Tip"),
            Cover::Invisible(cell) => (cells(cell, 1, 1), [0; 3], ""),
        };
        Overlay { area, colour, words }
    }

    pub fn is_covered(&self, point: ScreenPoint) -> bool {
        let (x, y) = pixel(point);
        self.cover().is_some_and(|cover| contains(self.overlay(cover).area, x, y))
    }

    fn cell_at(&self, point: ScreenPoint) -> Option<Cell> {
        let (x, y) = pixel(point);
        Cell::all(self.game.size()).find(|&cell| contains(cell_area(self.top, cell), x, y))
    }

    fn button_at(&self, point: ScreenPoint) -> Option<char> {
        let (x, y) = pixel(point);
        let mut buttons = self.game.buttons().into_iter().enumerate();
        buttons.find(|&(nth, _)| contains(button_area(self.top, self.game.size(), nth), x, y)).map(|(_, label)| label)
    }

    /// How strongly each cell is tinted by the pointer, from 0 to 1.
    fn tints(&self) -> Vec<f32> {
        let mut tints = vec![0.0; self.game.size().pow(2)];
        let Some(hover) = self.faults.hover else { return tints };
        let time = self.now.saturating_sub(hover.late);
        for (nth, &(_, cell)) in self.trail.iter().enumerate().take_while(|(_, visit)| visit.0 <= time) {
            let tint = match self.trail.get(nth + 1).and_then(|next| time.checked_sub(next.0 + hover.stay)) {
                None => 1.0,
                Some(gone) if gone < hover.fade => 1.0 - whole_frames(gone).div_duration_f32(hover.fade),
                Some(_) => continue,
            };
            cell.into_iter().for_each(|cell| tints[cell.index(self.game.size())] = tint);
        }
        tints
    }

    pub fn capture(&mut self, area: ImageRect) -> Picture {
        let dimming = if self.faults.still && self.faults.dims && self.record.clicks % 2 == 1 { 0.035 } else { 0.0 };
        let cells = self.frames[0].1.iter().zip(self.tints());
        let cells = cells.map(|(&(fill, mark), tint)| (shaded(fill, 0.12 * tint + dimming), mark));
        let overlay =
            self.cover().filter(|cover| !matches!(cover, Cover::Invisible(_))).map(|cover| self.overlay(cover));
        let cells = if self.incident == Some(Incident::Replace) { Vec::new() } else { cells.collect() };
        let is_won = self.game.is_dragged() && self.won_at.is_some_and(|won| self.now >= won);
        // The browser drags a ghost of a picture along.
        let top = self.top + if self.is_carrying { PITCH / 3 } else { 0 };
        self.screen.capture(self.game.as_ref(), View { cells, top, overlay, is_won, dabs: self.dabs.clone() }, area)
    }

    /// Queues a paint of the game as it is, and returns when that will show.
    fn repaint(&mut self) -> Duration {
        let delay = self.faults.lag + ms(5 + self.random.below(self.faults.jitter + 1));
        let time = (self.now + delay).max(self.frames[self.frames.len() - 1].0);
        self.won_at = self.is_won().then_some(time);
        let tilt = if self.is_won() { self.faults.tilt } else { Duration::ZERO };
        self.frames.extend((!tilt.is_zero()).then(|| (time, Vec::new())));
        self.frames.push_back((time + tilt, self.game.shown()));
        if let Some(later) = self.faults.results.filter(|_| self.is_won()) {
            self.frames.push_back((time + tilt + later, Vec::new()));
        }
        time
    }

    fn is_early(&self) -> bool {
        self.answer_at.is_none_or(|answer| self.now < answer)
    }

    fn count_click(&mut self) {
        let previous = self.clicked_at.replace(self.now);
        self.record.clicks += 1;
        self.record.after_incident += usize::from(self.incident.is_some());
        if self.is_early() {
            self.record.early_clicks += 1;
            self.record.early_doubles += usize::from(previous.is_some_and(|then| self.now - then <= DOUBLE_CLICK));
            self.record.early_others += usize::from(self.cell_at(self.pointer).is_none());
        }
    }

    /// A whole click, or the press that starts a drag.
    fn deliver_click(&mut self) {
        self.count_click();
        self.dab(self.pointer);
        let lost = self.random.below(100) < self.faults.drop
            || (self.faults.swallow && self.record.clicks == 1)
            || self.taken_at.is_some_and(|taken| self.now - taken < self.faults.quick);
        let is_gone = self.incident == Some(Incident::Replace) || self.is_won();
        match (self.cell_at(self.pointer), self.button_at(self.pointer)) {
            _ if self.is_covered(self.pointer) => self.record.on_cover += 1,
            _ if is_gone => self.record.strays += 1,
            (None, None) => self.record.strays += 1,
            (None, Some(_)) if self.faults.ratings || self.faults.still => self.record.ratings += 1,
            (None, Some(_)) if lost => self.record.lost_presses += 1,
            _ if lost || self.faults.still => {}
            (Some(cell), _) if self.is_button_down => {
                (self.taken_at, self.game_has_drag) = (Some(self.now), true);
                self.change(|game| game.press(cell));
            }
            (cell, button) => {
                (self.taken_at, self.record.taken) = (Some(self.now), self.record.taken + 1);
                cell.into_iter().for_each(|cell| self.game.click(cell));
                button.into_iter().for_each(|label| self.game.key(label));
                let painted = self.repaint();
                self.answer_at.get_or_insert(painted);
            }
        }
        self.start_incident();
    }

    /// Makes a part of a drag, which is an answer only if it shows.
    fn change(&mut self, act: impl FnOnce(&mut dyn Game)) {
        let before = (self.game.shown(), self.is_won());
        act(self.game.as_mut());
        if (self.game.shown(), self.is_won()) != before {
            self.record.taken += 1;
            let painted = self.repaint();
            self.answer_at.get_or_insert(painted);
        }
    }

    pub fn hold_button(&mut self, down: bool) {
        self.is_button_down = down;
        if down {
            (self.dragged_to, self.held.1) = (self.cell_at(self.pointer), self.now + self.faults.hold);
            self.deliver_click();
        } else {
            self.record.drops += usize::from(std::mem::take(&mut self.is_carrying));
            self.end_drag();
        }
    }

    fn dab(&mut self, point: ScreenPoint) {
        self.dabs.extend((self.faults.still && self.faults.brush).then(|| pixel(point)));
    }

    fn end_drag(&mut self) {
        if std::mem::take(&mut self.game_has_drag) && !self.is_won() {
            self.change(|game| game.release());
        }
    }

    fn drag_to(&mut self, point: ScreenPoint) {
        self.dab(point);
        self.is_carrying |= self.faults.still && !self.faults.brush && point != self.pointer;
        self.record.longest_step = self.record.longest_step.max(SCALE * point.distance(self.pointer) as i32);
        let Some(cell) = self.cell_at(point).filter(|&cell| self.dragged_to.replace(cell) != Some(cell)) else {
            return;
        };
        self.record.cells_dragged += 1;
        self.record.dragged_after_incident += usize::from(self.incident.is_some());
        let is_hidden = self.is_covered(point) || self.incident == Some(Incident::Replace) || self.is_won();
        if self.game_has_drag && !is_hidden && self.random.below(100) >= self.faults.skip {
            self.change(|game| game.enter(cell));
        }
        if self.random.below(100) < self.faults.slip {
            self.end_drag();
        }
        self.start_incident();
    }

    /// A browser scrolls and covers at once, however late its script paints.
    fn start_incident(&mut self) {
        let events = self.record.clicks + self.record.cells_dragged;
        if let Some((_, incident)) = self.faults.incident.filter(|&(event, _)| event == events) {
            self.incident = Some(incident);
            if let Incident::Scroll(by) = incident {
                self.top += by;
            }
        }
    }

    pub fn deliver_key(&mut self, key: char) {
        self.record.keys += 1;
        self.record.after_incident += usize::from(self.incident.is_some());
        self.record.early_others += usize::from(self.is_early());
        if self.incident == Some(Incident::Prompt) {
            self.record.in_prompt += 1;
        } else if self.faults.keyless || self.faults.still {
            self.record.in_message += 1;
        } else if !self.is_won() {
            self.game.key(key);
            self.repaint();
        }
    }

    pub fn pass(&mut self, time: Duration) {
        let ticks = (self.now + time).as_millis() / 10 - self.now.as_millis() / 10;
        self.now += time;
        if let Some(Incident::Mouse(speed)) = self.incident {
            self.pointer.x += speed * ticks as i32;
        }
        if self.now >= self.held.1 {
            if let Some(point) = self.held.2.take() {
                if self.is_button_down {
                    self.drag_to(point);
                }
                self.pointer = point;
                let over = self.cell_at(point).filter(|_| !self.is_covered(point));
                if self.trail.back().is_none_or(|visit| visit.1 != over) {
                    self.trail.push_back((self.now, over));
                }
            }
            (0..std::mem::take(&mut self.held.0)).for_each(|_| self.deliver_click());
        }
        while self.frames.get(1).is_some_and(|frame| frame.0 <= self.now) {
            self.frames.pop_front();
        }
    }
}
