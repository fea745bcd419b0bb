//! A key combination, and its written form: `ctrl+alt+q`.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An ASCII digit or small letter.
    Character(char),
    /// F1 to F24.
    Function(u8),
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Hotkey {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// The Windows or Command key.
    pub logo: bool,
    pub key: Key,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum HotkeyError {
    #[error("{0:?} is not a modifier; use ctrl, alt, shift or super, as in ctrl+alt+q")]
    Modifier(String),
    #[error("{0:?} is not a key; end with a letter, a digit, space or f1 to f24, as in ctrl+alt+q")]
    Key(String),
    #[error("that key could no longer be typed; add ctrl, alt or super, as in ctrl+alt+q")]
    Bare,
}

impl FromStr for Key {
    type Err = HotkeyError;

    fn from_str(name: &str) -> Result<Self, HotkeyError> {
        let function = name.strip_prefix('f').and_then(|number| number.parse().ok());
        match (name.as_bytes(), function) {
            (_, Some(number @ 1..=24)) => Ok(Self::Function(number)),
            (b"space", _) => Ok(Self::Space),
            (&[byte], _) if byte.is_ascii_alphanumeric() => Ok(Self::Character(byte.into())),
            _ => Err(HotkeyError::Key(name.into())),
        }
    }
}

impl FromStr for Hotkey {
    type Err = HotkeyError;

    fn from_str(text: &str) -> Result<Self, HotkeyError> {
        let text = text.to_ascii_lowercase();
        let mut names = text.rsplit('+').map(str::trim);
        let key = names.next().unwrap_or_default().parse()?;
        let mut hotkey = Self { ctrl: false, alt: false, shift: false, logo: false, key };
        for name in names {
            match name {
                "ctrl" | "control" => hotkey.ctrl = true,
                "alt" | "option" => hotkey.alt = true,
                "shift" => hotkey.shift = true,
                "super" | "win" | "cmd" | "meta" => hotkey.logo = true,
                _ => return Err(HotkeyError::Modifier(name.into())),
            }
        }
        let usable = hotkey.ctrl || hotkey.alt || hotkey.logo || matches!(key, Key::Function(_));
        if usable { Ok(hotkey) } else { Err(HotkeyError::Bare) }
    }
}

impl TryFrom<String> for Hotkey {
    type Error = HotkeyError;

    fn try_from(text: String) -> Result<Self, HotkeyError> {
        text.parse()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => write!(f, "{character}"),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Space => f.write_str("space"),
        }
    }
}

impl fmt::Display for Hotkey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, name) in [(self.ctrl, "ctrl"), (self.alt, "alt"), (self.shift, "shift"), (self.logo, "super")] {
            if held {
                write!(f, "{name}+")?;
            }
        }
        self.key.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_meet_in_one_form() {
        for (text, form) in [("Alt + Control + Q", "ctrl+alt+q"), ("cmd+shift+f", "shift+super+f"), ("f9", "F9")] {
            assert_eq!(text.parse::<Hotkey>().unwrap().to_string(), form);
        }
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!("ctl+q".parse::<Hotkey>(), Err(HotkeyError::Modifier("ctl".into())));
        assert_eq!("ctrl+alt".parse::<Hotkey>(), Err(HotkeyError::Key("alt".into())));
        assert_eq!("ctrl+f25".parse::<Hotkey>(), Err(HotkeyError::Key("f25".into())));
        assert_eq!("".parse::<Hotkey>(), Err(HotkeyError::Key(String::new())));
        assert_eq!("shift+q".parse::<Hotkey>(), Err(HotkeyError::Bare));
    }
}
