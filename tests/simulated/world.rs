//! A desktop with one page on it, a user who may interfere, and a clock that costs nothing to wait on.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use image::{RgbImage, imageops};
use queensbot::unstable::app::live::{Live, PlayOptions, PlayOutcome};
use queensbot::unstable::config::theme::Theme;
use queensbot::unstable::desktop::{
    self, Button, Capture, Controls, Desktop, DesktopError, Input, Screen, ScreenPoint, ScreenRect, Shot, Units,
};
use queensbot::unstable::pixels::{ImageRect, Picture};
use queensbot::unstable::play::{Clock, Halt};
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::render;
use queensbot::unstable::vision::ReadOptions;

use crate::page::Page;

/// The monitor lies left of and above the origin, and has two pixels to the pointer's unit.
const AREA: ScreenRect = ScreenRect { x: -400, y: -30, width: 400, height: 520 };
const SCALE: i32 = 2;
/// The margin of a redrawn board.
const MARGIN: i32 = 36;
pub const HOME: ScreenPoint = ScreenPoint::new(-390, 480);

pub const fn ms(count: usize) -> Duration {
    Duration::from_millis(count as u64)
}

/// What happens just after some click.
#[derive(Clone, Copy, Debug)]
pub enum Incident {
    /// The board moves down by this many pixels.
    Scroll(i32),
    Cover,
    Escape,
    /// The user moves the mouse sideways, by this much every 10 ms.
    Mouse(i32),
    InputFails,
    Panic,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    /// Out of a hundred clicks.
    pub drop: usize,
    pub swallow: bool,
    /// A click this soon after the last that counted is ignored.
    pub quick: Duration,
    pub lag: Duration,
    /// Each paint is up to this many milliseconds later still.
    pub jitter: usize,
    /// The window manager holds each click this long, and delivers it wherever the pointer has been sent by then.
    pub hold: Duration,
    /// The results page comes this long after the win.
    pub results: Option<Duration>,
    /// The number of a click, from 1, and what follows it.
    pub incident: Option<(usize, Incident)>,
}

pub struct World {
    pub page: Page,
    faults: Faults,
    random: Random,
    pub now: Duration,
    pub pointer: ScreenPoint,
    pub clicks: usize,
    /// Clicks that met no board.
    pub strays: usize,
    /// Clicks and keys sent after the incident.
    pub events_after: usize,
    incident: Option<Incident>,
    /// The board's side, and how far down the screen its picture starts, in pixels.
    side: i32,
    top: i32,
    covered: bool,
    taken_at: Option<Duration>,
    /// Held clicks, when they are let through, and the motion that waits behind them.
    held: (usize, Duration, Option<ScreenPoint>),
    /// What the screen will show, and from when. The first is what it shows now.
    frames: VecDeque<(Duration, Picture)>,
}

impl World {
    fn paint(&mut self, delay: Duration, blank: bool) {
        let mut image =
            RgbImage::from_pixel((AREA.width * SCALE) as u32, (AREA.height * SCALE) as u32, [255; 3].into());
        if !blank {
            imageops::replace(&mut image, &render::redraw(&self.page.shown()), 0, self.top.into());
        }
        let time = (self.now + delay).max(self.frames.back().map_or(Duration::ZERO, |frame| frame.0));
        self.frames.push_back((time, Picture::from_rgb(image).unwrap()));
    }

    fn repaint(&mut self) {
        let delay = self.faults.lag + ms(5 + self.random.below(self.faults.jitter + 1));
        match self.faults.results.filter(|_| self.page.is_won()) {
            Some(Duration::ZERO) => self.paint(delay, true),
            results => {
                self.paint(delay, self.covered);
                results.into_iter().for_each(|later| self.paint(delay + later, true));
            }
        }
    }

    fn cell_at(&self, point: ScreenPoint) -> Option<Cell> {
        let side = self.side;
        let along = |at: i32| (0..side).contains(&at).then(|| at as usize * self.page.size() / side as usize);
        let (x, y) = ((point.x - AREA.x) * SCALE - MARGIN, (point.y - AREA.y) * SCALE - MARGIN - self.top);
        Some(Cell::new(along(y)?, along(x)?)).filter(|_| !self.covered && !self.page.is_won())
    }

    fn deliver_click(&mut self) {
        self.clicks += 1;
        self.events_after += usize::from(self.incident.is_some());
        let lost = self.random.below(100) < self.faults.drop
            || (self.faults.swallow && self.clicks == 1)
            || self.taken_at.is_some_and(|taken| self.now - taken < self.faults.quick);
        match self.cell_at(self.pointer) {
            None => self.strays += 1,
            Some(_) if lost => {}
            Some(cell) => {
                self.taken_at = Some(self.now);
                self.page.click(cell);
            }
        }
        if let Some((_, incident)) = self.faults.incident.filter(|&(click, _)| click == self.clicks) {
            self.incident = Some(incident);
            self.covered = matches!(incident, Incident::Cover);
            if let Incident::Scroll(by) = incident {
                self.top += by;
            }
            // A browser scrolls and covers at once, however late its script paints.
            if self.covered || matches!(incident, Incident::Scroll(_)) {
                self.frames.truncate(1);
                self.paint(Duration::ZERO, self.covered);
            }
        }
        self.repaint();
    }

    fn pass(&mut self, time: Duration) {
        let ticks = (self.now + time).as_millis() / 10 - self.now.as_millis() / 10;
        self.now += time;
        if let Some(Incident::Mouse(speed)) = self.incident {
            self.pointer.x += speed * ticks as i32;
        }
        if self.now >= self.held.1 {
            self.pointer = self.held.2.take().unwrap_or(self.pointer);
            (0..std::mem::take(&mut self.held.0)).for_each(|_| self.deliver_click());
        }
        while self.frames.get(1).is_some_and(|frame| frame.0 <= self.now) {
            self.frames.pop_front();
        }
    }
}

#[derive(Clone)]
pub struct Simulation(pub Rc<RefCell<World>>);

impl Simulation {
    pub fn new(page: Page, faults: Faults, seed: u64) -> Self {
        let mut world = World {
            side: render::redraw(&page.shown()).width() as i32 - 2 * MARGIN,
            page,
            faults,
            random: Random::new(seed),
            now: Duration::ZERO,
            pointer: HOME,
            clicks: 0,
            strays: 0,
            events_after: 0,
            incident: None,
            top: 100,
            covered: false,
            taken_at: None,
            held: Default::default(),
            frames: VecDeque::new(),
        };
        world.paint(Duration::ZERO, false);
        Self(Rc::new(world.into()))
    }

    /// Runs the real request, with the real reader.
    pub fn play(&self) -> Result<PlayOutcome, Halt> {
        let input = self.clone();
        let take_input = Box::new(move || Ok(Box::new(input.clone()) as _));
        let desktop = Desktop { name: "simulated", limits: &[], capture: Box::new(self.clone()), take_input };
        let reading = ReadOptions { theme: Some(Theme::default()), ..ReadOptions::default() };
        let outcome =
            Live::on(desktop, reading).play(PlayOptions { eager: true, ..PlayOptions::default() }, &mut self.clone());
        self.0.borrow_mut().pass(Duration::ZERO);
        outcome
    }
}

impl Clock for Simulation {
    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn nap(&mut self, length: Duration) -> Result<(), Halt> {
        self.0.borrow_mut().pass(length);
        Ok(())
    }
}

impl Capture for Simulation {
    fn screens(&mut self) -> desktop::Result<Vec<Shot>> {
        let picture = self.0.borrow().frames[0].1.clone();
        Ok(vec![Shot { screen: Screen::new(0, AREA, Units::Pointer, (picture.width(), picture.height())), picture }])
    }

    fn region(&mut self, _: &Screen, area: ImageRect) -> desktop::Result<Picture> {
        Ok(self.0.borrow().frames[0].1.crop(area).unwrap())
    }
}

impl Input for Simulation {
    fn move_to(&mut self, point: ScreenPoint) -> desktop::Result<()> {
        let mut world = self.0.borrow_mut();
        world.held.2 = Some(point);
        world.pass(Duration::ZERO);
        Ok(())
    }

    fn click(&mut self, _: Button) -> desktop::Result<()> {
        let mut world = self.0.borrow_mut();
        match world.incident {
            Some(Incident::InputFails) => return Err(DesktopError::Input("unplugged".into())),
            Some(Incident::Panic) => panic!("a simulated bug"),
            _ => world.held = (world.held.0 + 1, world.now + world.faults.hold, None),
        }
        world.pass(Duration::ZERO);
        Ok(())
    }

    fn type_key(&mut self, character: char) -> desktop::Result<()> {
        let mut world = self.0.borrow_mut();
        world.events_after += usize::from(world.incident.is_some());
        world.page.key(character);
        world.repaint();
        Ok(())
    }

    fn controls(&mut self) -> desktop::Result<Option<Controls>> {
        let world = self.0.borrow();
        let escape = matches!(world.incident, Some(Incident::Escape));
        Ok(Some(Controls { pointer: world.pointer, held: false, escape }))
    }
}
