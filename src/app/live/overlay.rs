//! The answer or a hint over the live board, and what is done where nothing can be drawn there.

use super::{Live, Reply, ShowOptions};
use crate::app::Exit;
use crate::app::coach::Hint;
use crate::desktop::{DesktopError, ScreenPoint};
use crate::explain::{Help, Step};
use crate::game::{Halt, Stop, Verdict};
use crate::guide::{Guide, Lit};
use crate::play::{Clock, Found, Guard, Place};
use crate::render::Colouring;

impl Live {
    pub fn is_showing(&self) -> bool {
        self.guide.is_some()
    }

    /// Takes the overlay off the screen until the next `follow`, so that the screen can be read.
    pub fn clear(&mut self) {
        self.guide.iter_mut().for_each(|guide| guide.clear(self.desktop.capture.as_mut()));
    }

    /// Keeps the overlay up with the board, and ends it when there is no more to show.
    pub fn follow(&mut self) -> Result<(), DesktopError> {
        if let Some(mut guide) = self.guide.take()
            && guide.follow(self.desktop.capture.as_mut(), &mut self.reader)?
        {
            self.guide = Some(guide);
        }
        Ok(())
    }

    pub fn hide(&mut self) -> Reply {
        self.clear();
        Reply::seen(if self.guide.take().is_some() { "the overlay is hidden" } else { "no overlay was showing" })
    }

    /// Draws the answer over the board, or hides it if it is there. Without an overlay the reply holds the answer.
    pub fn show(&mut self, options: ShowOptions, clock: &mut dyn Clock) -> Result<Reply, Halt> {
        if let Some(mut guide) = self.guide.take().filter(|guide| guide.hint.is_none())
            && guide.sees_its_board(self.desktop.capture.as_mut(), &mut self.reader)?
        {
            return Ok(Reply::seen("the overlay is hidden"));
        }
        let (found, solved) = match self.solve(options, clock)? {
            Ok(answer) => answer,
            Err(reply) => return Ok(reply),
        };
        Ok(match self.draw(&found, None) {
            Ok(true) => Reply::seen(format!("the answer to {} is over the board", solved.board.title())),
            Ok(false) => Reply::new(Exit::Done, "the board is already won"),
            Err(error) => {
                let answer = solved.board.terminal(&solved.answer, Colouring::Plain);
                Reply::new(
                    Exit::Done,
                    format!("{answer}No overlay was shown: {error}. The image hotkey makes a picture"),
                )
            }
        })
    }

    /// Lights the next step from the player's position, and moves the pointer to its cell.
    pub fn hint(&mut self, options: ShowOptions, help: Help, clock: &mut dyn Clock) -> Result<Reply, Halt> {
        self.guide = None;
        let (found, solved) = match self.solve(options, clock)? {
            Ok(answer) => answer,
            Err(reply) => return Ok(reply),
        };
        let Hint { step, text, mut cell, drawn } = self.memory.hint(&solved, help);
        let is_drawn = ![Step::FINISHED, Step::STUCK].contains(&step.rule);
        let lit = is_drawn.then(|| Lit::new(drawn, &mut self.memory.explained));
        let is_lit = is_drawn && self.draw(&found, lit).unwrap_or(false);
        // A hint is not worth a dialog about the pointer.
        cell = cell.filter(|_| !is_lit || !self.desktop.asks_consent);
        let reply = if is_lit { Reply::seen(&step.text) } else { Reply::new(Exit::Done, text) };
        let mut reply = reply.with(serde_json::json!({"steps": [step]}));
        let point = cell.zip(solved.grid).map(|(cell, grid)| found.shot.screen.pointer_at(grid.centre(cell)));
        if let Some(Err(halt)) =
            point.filter(|_| !self.desktop.capture.flashes()).map(|point| self.point_at(point, clock))
        {
            reply.text += &format!(" (The pointer was not moved: {halt}.)");
        }
        Ok(reply)
    }

    fn point_at(&self, point: ScreenPoint, clock: &mut dyn Clock) -> Result<(), Halt> {
        Guard::new((self.desktop.take_input)()?, clock).point_at(point)
    }

    /// False if there is nothing to draw.
    fn draw(&mut self, found: &Found, hint: Option<Lit>) -> Result<bool, Halt> {
        if self.desktop.capture.flashes() {
            return Err(DesktopError::Overlay("there is no video stream to follow the board by".into()).into());
        }
        let Verdict::Sure(reading) = &found.verdict else { return Ok(false) };
        let place = Place::new(&found.shot, reading.clone()).ok_or(Stop::Covered)?;
        self.guide = Guide::start((self.desktop.open_overlay)()?, place, hint)?;
        Ok(self.is_showing())
    }
}
