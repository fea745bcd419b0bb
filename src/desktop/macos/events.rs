//! Which events stand for a click, a drag and a key on macOS. It calls nothing, so it is tested on every system.

use std::time::Duration;

use super::{Button, Hotkey, Key, ScreenPoint};

/// The system's default time for a double click, and how far its two clicks may lie apart, in points.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
const SAME_PLACE: f32 = 4.0;
/// What each key code gives on a US keyboard, by which global-hotkey names it. A space is a key that types nothing.
const US_KEYS: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";
#[cfg(target_os = "macos")]
pub const KEY_CODES: std::ops::Range<u16> = 0..US_KEYS.len() as u16;

/// A key, and whether Shift is down with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub code: u16,
    pub shift: bool,
}

/// What each stroke types in the user's layout.
pub type Layout = [(Stroke, char)];

/// The kinds of mouse event, with the numbers of `CGEventType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    LeftDown = 1,
    LeftUp = 2,
    RightDown = 3,
    RightUp = 4,
    Moved = 5,
    LeftDragged = 6,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseEvent {
    pub kind: Kind,
    pub at: ScreenPoint,
    /// 1 for a single click, 2 for the second of a double click, and 0 for a plain move.
    pub count: i64,
    /// The number of the latest press, which its drags and its release carry too. Without it macOS 27 focuses no window.
    pub number: i64,
    /// How far the pointer has come since the event before.
    pub delta: ScreenPoint,
}

/// The pointer as it has been sent. The system learns of an event late, so it is never asked.
#[derive(Default)]
pub struct Mouse {
    at: ScreenPoint,
    is_dragging: bool,
    count: i64,
    number: i64,
    latest_press: Option<(Button, ScreenPoint, Duration)>,
}

impl Mouse {
    pub fn move_to(&mut self, at: ScreenPoint) -> MouseEvent {
        let (delta, number) = (ScreenPoint::new(at.x - self.at.x, at.y - self.at.y), self.number);
        self.at = at;
        self.latest_press = self.latest_press.filter(|&(_, place, _)| place.distance(at) <= SAME_PLACE);
        match self.is_dragging {
            true => MouseEvent { kind: Kind::LeftDragged, at, count: self.count, number, delta },
            false => MouseEvent { kind: Kind::Moved, at, count: 0, number, delta },
        }
    }

    pub fn button(&mut self, button: Button, down: bool, now: Duration) -> MouseEvent {
        if down {
            self.number += 1;
            let latest = self.latest_press.replace((button, self.at, now));
            let repeats = latest.is_some_and(|(same, _, when)| same == button && now - when <= DOUBLE_CLICK);
            self.count = if repeats { self.count + 1 } else { 1 };
        }
        self.is_dragging = down && button == Button::Left;
        let kind = match (button, down) {
            (Button::Left, true) => Kind::LeftDown,
            (Button::Left, false) => Kind::LeftUp,
            (Button::Right, true) => Kind::RightDown,
            (Button::Right, false) => Kind::RightUp,
        };
        MouseEvent { kind, at: self.at, count: self.count, number: self.number, delta: ScreenPoint::default() }
    }
}

/// The stroke that types a character, without Shift if there is one. A layout that lacks it gets the US key.
pub fn stroke(character: char, layout: &Layout) -> Option<Stroke> {
    let own = layout.iter().filter(|&&(_, typed)| typed == character).map(|&(stroke, _)| stroke);
    own.min_by_key(|stroke| stroke.shift)
        .or_else(|| Some(Stroke { code: US_KEYS.find(character)? as u16, shift: false }))
}

/// A hotkey with its key named as on a US keyboard, since macOS registers positions.
pub fn by_position(hotkey: Hotkey, layout: &Layout) -> String {
    let Key::Character(character) = hotkey.key else { return hotkey.to_string() };
    let name = stroke(character, layout).and_then(|stroke| US_KEYS.chars().nth(stroke.code.into()));
    Hotkey { key: Key::Character(name.filter(|&name| name != ' ').unwrap_or(character)), ..hotkey }.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn key(code: u16, shift: bool) -> Stroke {
        Stroke { code, shift }
    }

    const AZERTY: [(Stroke, char); 4] =
        [(key(0, false), 'q'), (key(41, false), 'm'), (key(18, false), '&'), (key(18, true), '1')];

    #[test]
    fn clicks_count_up_only_with_one_button_in_one_place_and_in_time() {
        let mut mouse = Mouse::default();
        let counts = [(10, Button::Left, 0), (12, Button::Left, 20), (60, Button::Left, 40), (60, Button::Right, 60)]
            .into_iter()
            .chain([(60, Button::Right, 80), (60, Button::Right, 700)])
            .map(|(x, button, time)| {
                mouse.move_to(ScreenPoint::new(x, 0));
                [true, false].map(|down| mouse.button(button, down, Duration::from_millis(time)).count)
            });
        assert!(counts.eq([1, 2, 1, 1, 2, 1].map(|count| [count; 2])));
    }

    #[test]
    fn a_move_is_a_drag_only_while_the_button_is_down() {
        let (mut mouse, [from, to]) = (Mouse::default(), [5, 90].map(|x| ScreenPoint::new(x, 7)));
        let events = [
            mouse.move_to(from),
            mouse.button(Button::Left, true, Duration::ZERO),
            mouse.move_to(to),
            mouse.button(Button::Left, false, Duration::ZERO),
            mouse.move_to(from),
        ];
        let expected = [
            (Kind::Moved, from),
            (Kind::LeftDown, from),
            (Kind::LeftDragged, to),
            (Kind::LeftUp, to),
            (Kind::Moved, from),
        ];
        assert_eq!(events.map(|event| (event.kind, event.at)), expected);
        assert_eq!((events.map(|event| event.number), events[2].delta), ([0, 1, 1, 1, 1], ScreenPoint::new(85, 0)));
    }

    #[test]
    fn keys_are_found_in_the_users_layout_and_otherwise_in_the_us_one() {
        assert_eq!(['1', 'q'].map(|typed| stroke(typed, &AZERTY)), [Some(key(18, true)), Some(key(0, false))]);
        assert_eq!(['0', '5', 'f', 'm'].map(|typed| stroke(typed, &[]).unwrap().code), [0x1D, 0x17, 0x03, 0x2E]);
    }

    #[test]
    fn a_hotkey_stays_on_the_key_that_has_its_letter() {
        let registered = ["ctrl+q", "ctrl+m", "ctrl+h", "F9"].map(|text| by_position(text.parse().unwrap(), &AZERTY));
        assert_eq!(registered, ["ctrl+a", "ctrl+;", "ctrl+h", "F9"]);
    }
}
