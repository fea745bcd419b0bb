//! The simulated desktop as the program meets it: capture, input, and a clock that costs nothing to wait on.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use queensbot::unstable::app::live::{Live, PlayOptions, PlayOutcome};
use queensbot::unstable::config::theme::Theme;
use queensbot::unstable::desktop::{
    self, Button, Capture, Controls, Desktop, DesktopError, Input, NamedKey, Screen, ScreenPoint, Shot, Units, WindowId,
};
use queensbot::unstable::game::{Halt, Stop};
use queensbot::unstable::pixels::{ImageRect, Picture};
use queensbot::unstable::play::Clock;
use queensbot::unstable::reader::ReadOptions;

use crate::faults::{Faults, Incident};
use crate::game::Game;
use crate::screen::SCREEN;
use crate::world::{AREA, World};

thread_local! {
    /// Kept from game to game, as the daemon keeps it, since loading Tesseract costs more than a game.
    static LIVE: RefCell<Option<Live>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Simulation(pub Rc<RefCell<World>>);

impl Simulation {
    pub fn new(game: Box<dyn Game>, faults: Faults, seed: u64) -> Self {
        Self(Rc::new(World::new(game, faults, seed).into()))
    }

    fn desktop(&self) -> Desktop {
        let input = self.clone();
        let take_input = Box::new(move || Ok(Box::new(input.clone()) as _));
        Desktop {
            name: "simulated",
            limits: &[],
            capture: Box::new(self.clone()),
            take_input,
            asks_consent: false,
            open_overlay: || Err(DesktopError::Overlay("there is no screen".into())),
        }
    }

    /// Runs a real request, with the real reader.
    pub fn run<T>(&self, request: impl FnOnce(&mut Live, &mut dyn Clock) -> T) -> T {
        let reading = ReadOptions { theme: Some(Theme::default()), ..ReadOptions::default() };
        let mut live = LIVE.take().unwrap_or_else(|| Live::on(self.desktop(), reading));
        live.desktop = self.desktop();
        let outcome = request(&mut live, &mut self.clone());
        LIVE.set(Some(live));
        self.0.borrow_mut().pass(Duration::ZERO);
        outcome
    }

    pub fn play(&self) -> PlayOutcome {
        self.run(|live, clock| live.play(PlayOptions { eager: true, ..PlayOptions::default() }, clock)).unwrap()
    }
}

impl Clock for Simulation {
    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn nap(&mut self, length: Duration) -> Result<(), Halt> {
        self.0.borrow_mut().pass(length);
        if self.0.borrow().incident == Some(Incident::Cancel) { Err(Stop::Cancelled.into()) } else { Ok(()) }
    }
}

impl Capture for Simulation {
    fn screens(&mut self) -> desktop::Result<Vec<Shot>> {
        let picture = self.0.borrow_mut().capture(SCREEN);
        Ok(vec![Shot { screen: Screen::new(0, AREA, Units::Pointer, (picture.width(), picture.height())), picture }])
    }

    fn region(&mut self, _: &Screen, area: ImageRect) -> desktop::Result<Picture> {
        Ok(self.0.borrow_mut().capture(area))
    }
}

fn check_works(world: &World) -> desktop::Result<()> {
    match world.incident {
        Some(Incident::InputFails) => Err(DesktopError::Input("unplugged".into())),
        Some(Incident::Panic) => panic!("a simulated bug"),
        _ => Ok(()),
    }
}

impl Input for Simulation {
    fn move_to(&mut self, point: ScreenPoint) -> desktop::Result<()> {
        let mut world = self.0.borrow_mut();
        if world.is_button_down {
            check_works(&world)?;
        }
        world.held.2 = Some(point);
        world.pass(Duration::ZERO);
        Ok(())
    }

    fn click(&mut self, _: Button) -> desktop::Result<()> {
        let mut world = self.0.borrow_mut();
        check_works(&world)?;
        world.held = (world.held.0 + 1, world.now + world.faults.hold, None);
        world.pass(Duration::ZERO);
        Ok(())
    }

    fn hold_button(&mut self, down: bool) -> desktop::Result<()> {
        self.0.borrow_mut().hold_button(down);
        Ok(())
    }

    fn type_key(&mut self, character: char) -> desktop::Result<()> {
        self.0.borrow_mut().deliver_key(character);
        Ok(())
    }

    fn tap_key(&mut self, key: NamedKey) -> desktop::Result<()> {
        assert_eq!(key, NamedKey::Escape);
        self.0.borrow_mut().is_carrying = false;
        Ok(())
    }

    fn is_carrying(&mut self) -> desktop::Result<Option<bool>> {
        let world = self.0.borrow();
        Ok((!world.faults.hides_windows).then_some(world.is_carrying))
    }

    fn controls(&mut self) -> desktop::Result<Option<Controls>> {
        let world = self.0.borrow();
        Ok(Some(Controls {
            pointer: world.pointer,
            held: false,
            left_button: world.is_button_down,
            escape: world.incident == Some(Incident::Escape),
        }))
    }

    fn window_at(&mut self, point: ScreenPoint) -> desktop::Result<Option<WindowId>> {
        let world = self.0.borrow();
        let is_other = world.faults.cover_is_window && world.is_covered(point);
        Ok((!world.faults.hides_windows).then_some(WindowId(is_other.into())))
    }

    fn has_keyboard(&mut self, _: WindowId) -> desktop::Result<Option<bool>> {
        let world = self.0.borrow();
        Ok((!world.faults.hides_windows).then_some(world.incident != Some(Incident::Prompt)))
    }
}
