//! The ways in which the simulated page, desktop and user misbehave.

use std::time::Duration;

use queensbot::unstable::puzzle::{Cell, Random};

pub const fn ms(count: usize) -> Duration {
    Duration::from_millis(count as u64)
}

/// Something that lies over a part of the board, from the given cell on, and takes the clicks there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    /// A pale panel that fills two cells, line to line.
    Notification(Cell),
    Dialog(Cell),
    PopUp(Cell),
    /// A pop-up that cannot be told from the cell under it.
    Invisible(Cell),
}

/// What happens just after some click, or some cell of a drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incident {
    /// The board moves down by this many pixels.
    Scroll(i32),
    /// Another page hides all of the board.
    Replace,
    Cover(Cover),
    /// Another window takes the keyboard, and keeps it.
    Prompt,
    Escape,
    /// A signal, or `trigger cancel`.
    Cancel,
    /// The user moves the mouse sideways, by this much every 10 ms.
    Mouse(i32),
    InputFails,
    Panic,
}

/// The tint of the cell under the pointer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hover {
    pub late: Duration,
    /// After the pointer has left, it stays for this long, and then fades for that long.
    pub stay: Duration,
    pub fade: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    /// Out of a hundred clicks.
    pub drop: usize,
    pub swallow: bool,
    /// Out of a hundred cells that a drag enters: those that the page misses, and those at which it loses the drag.
    pub skip: usize,
    pub slip: usize,
    /// A won board is out of its place for this long.
    pub tilt: Duration,
    /// A click this soon after the last that counted is ignored.
    pub quick: Duration,
    pub lag: Duration,
    /// Each paint is up to this many milliseconds later still.
    pub jitter: usize,
    /// The window manager holds each click this long, and delivers it wherever the pointer has been sent by then.
    pub hold: Duration,
    /// The results page comes this long after the win.
    pub results: Option<Duration>,
    pub hover: Option<Hover>,
    /// The board is only a picture. A double click on it likes a post.
    pub still: bool,
    /// Each click dims that picture, or brightens it again.
    pub dims: bool,
    /// That picture is in a drawing program.
    pub brush: bool,
    /// Keys go to a message box, and not to the game.
    pub keyless: bool,
    /// The buttons under the board are no part of the game.
    pub ratings: bool,
    /// This many pixels of the board are below the screen's edge.
    pub cut: i32,
    /// The system does not tell which window is where, or has the keyboard.
    pub hides_windows: bool,
    /// What covers the board is a window of its own.
    pub cover_is_window: bool,
    /// The number of a click, and what follows it. What follows click 0 is there from the start.
    pub incident: Option<(usize, Incident)>,
}

/// From 1 to `most` one time in three, and otherwise 0.
fn sometimes(random: &mut Random, most: usize) -> usize {
    if random.below(3) == 0 { 1 + random.below(most) } else { 0 }
}

impl Faults {
    /// The faults of a page that can still be won. Most runs have several.
    pub fn of_timing(random: &mut Random) -> Self {
        let [late, stay, fade] = [600, 1000, 1000].map(|most| ms(sometimes(random, most)));
        Self {
            drop: sometimes(random, 25),
            swallow: sometimes(random, 1) > 0,
            quick: ms(sometimes(random, 400)),
            lag: ms(sometimes(random, 600)),
            jitter: sometimes(random, 250),
            hold: ms(sometimes(random, 30)),
            results: Some(ms(2000 - 2000 * sometimes(random, 1))),
            hover: (random.below(2) == 0).then_some(Hover { late, stay, fade }),
            hides_windows: sometimes(random, 1) > 0,
            ..Self::default()
        }
    }

    pub fn with_drag_faults(self, random: &mut Random) -> Self {
        Self { skip: sometimes(random, 10), slip: sometimes(random, 3), tilt: ms(sometimes(random, 1000)), ..self }
    }

    /// Any mix of faults, for a board of this size.
    pub fn of_any_kind(random: &mut Random, size: usize) -> Self {
        let cell = Cell::at(random.below(size * size), size);
        let cover = [Cover::Notification, Cover::Dialog, Cover::PopUp, Cover::Invisible][random.below(4)](cell);
        let click = 1 + random.below(16);
        let incident = match random.below(14) {
            0 | 1 => Some((0, Incident::Cover(cover))),
            2 | 3 => Some((click, Incident::Cover(cover))),
            4 => Some((click * random.below(2), Incident::Prompt)),
            5 => Some((click, Incident::Scroll([36, -36, 7, 52, -18][random.below(5)]))),
            6 => Some((click, Incident::Replace)),
            7 => Some((click, Incident::Escape)),
            _ => None,
        };
        Self {
            still: random.below(8) == 0,
            dims: random.below(2) == 0,
            keyless: random.below(4) == 0,
            ratings: random.below(3) == 0,
            cut: if random.below(16) == 0 { 20 + random.below(70) as i32 } else { 0 },
            cover_is_window: random.below(3) == 0,
            incident,
            brush: click.is_multiple_of(2),
            ..Self::of_timing(random)
        }
    }
}
