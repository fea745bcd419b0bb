//! A desktop of which only one monitor is looked at.

use std::num::NonZeroUsize;

use super::{Capture, Desktop, DesktopError, Result, Screen, Shot};
use crate::pixels::{ImageRect, Picture};

struct OneMonitor {
    all: Box<dyn Capture>,
    number: usize,
}

impl Desktop {
    /// Monitors are counted from 1.
    #[must_use]
    pub fn on_monitor(self, number: Option<NonZeroUsize>) -> Self {
        let Some(number) = number else { return self };
        Self { capture: Box::new(OneMonitor { all: self.capture, number: number.get() }), ..self }
    }
}

impl Capture for OneMonitor {
    fn screens(&mut self) -> Result<Vec<Shot>> {
        let shots = self.all.screens()?;
        let missing = DesktopError::NoMonitor { number: self.number, count: shots.len() };
        Ok(vec![shots.into_iter().nth(self.number - 1).ok_or(missing)?])
    }

    fn region(&mut self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        self.all.region(screen, area)
    }

    fn flashes(&self) -> bool {
        self.all.flashes()
    }

    fn rest(&mut self) {
        self.all.rest();
    }
}
