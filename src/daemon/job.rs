//! What the daemon can be asked to do, and the hotkey for each.

use serde::{Deserialize, Serialize};

use super::DaemonError;
use crate::desktop::{Binding, DEFAULT_HOTKEYS};
use crate::settings::Hotkeys;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    /// Win the board on screen
    Play,
    /// Save its solution as a picture, and copy that to the clipboard
    Image,
    /// Light the next step on the board
    Hint,
    /// Draw the answer over the board, or take it away if it is there
    Show,
    /// Take the answer or the hint away
    Hide,
}

impl Job {
    /// Those that have a hotkey.
    pub const ALL: [Self; 4] = [Self::Play, Self::Image, Self::Hint, Self::Show];

    pub fn name(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Image => "image",
            Self::Hint => "hint",
            Self::Show => "show",
            Self::Hide => "hide",
        }
    }

    /// What it does, for a menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::Play => "Play the board",
            Self::Image => "Save and copy the solution",
            Self::Hint => "Give a hint",
            Self::Show => "Show the answer",
            Self::Hide => "Hide the overlay",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().chain([Self::Hide]).find(|job| job.name() == name)
    }
}

/// Each job's hotkey: the one chosen, or else the platform's default unless that was chosen for another job.
pub fn bindings(chosen: Hotkeys) -> Vec<Binding> {
    let chosen = [chosen.play, chosen.image, chosen.hint, chosen.show];
    let usual = DEFAULT_HOTKEYS.map(|text| text.parse().ok().filter(|&hotkey| !chosen.contains(&Some(hotkey))));
    let bind = |nth: usize| Some(Binding { name: Job::ALL[nth].name(), hotkey: chosen[nth].or(usual[nth])? });
    (0..Job::ALL.len()).filter_map(bind).collect()
}

pub fn check_distinct(bindings: &[Binding]) -> Result<(), DaemonError> {
    for (nth, second) in bindings.iter().enumerate() {
        if let Some(first) = bindings[..nth].iter().find(|first| first.hotkey == second.hotkey) {
            return Err(DaemonError::SameHotkey(first.hotkey, first.name, second.name));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_has_a_default_hotkey_of_its_own() {
        let usual = bindings(Hotkeys::default());
        assert_eq!(usual.len(), Job::ALL.len());
        assert!(check_distinct(&usual).is_ok());
    }

    #[test]
    fn a_chosen_hotkey_beats_a_default_but_not_another_choice() {
        let key = DEFAULT_HOTKEYS[2].parse().ok();
        let names: Vec<_> = bindings(Hotkeys { play: key, ..Hotkeys::default() }).iter().map(|b| b.name).collect();
        assert_eq!(names, ["play", "image", "show"]);
        let clash = check_distinct(&bindings(Hotkeys { play: key, image: key, ..Hotkeys::default() }));
        assert!(matches!(clash, Err(DaemonError::SameHotkey(_, "play", "image"))));
    }
}
