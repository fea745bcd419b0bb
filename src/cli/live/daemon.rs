//! `queensbot daemon`.

use std::path::PathBuf;

use super::Outcome;
use super::settings::SettingsArgs;
use crate::app::Exit;
use crate::cli::{AS_APP, ReadingArgs};
use crate::daemon;
use crate::desktop::{self, DEFAULT_HOTKEYS, Hotkey};
use crate::explain::Help;
use crate::settings::{FullPath, Seconds};

/// Wait for the hotkeys, which show the answer, give a hint, save the solution or play the board
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queensbot daemon\n  queensbot daemon --hotkey super+q --move-gap 150")]
pub struct Args {
    #[arg(long, value_name = "KEYS", help = hotkey_help("wins the board", 0))]
    hotkey: Option<Hotkey>,
    #[arg(long, value_name = "KEYS", help = hotkey_help("saves and copies a solution image", 1))]
    image_hotkey: Option<Hotkey>,
    #[arg(long, value_name = "KEYS", help = hotkey_help("shows a hint", 2))]
    hint_hotkey: Option<Hotkey>,
    #[arg(long, value_name = "KEYS", help = hotkey_help("draws the answer over the board", 3))]
    show_hotkey: Option<Hotkey>,
    /// How much the hint hotkey gives away [default: step]
    #[arg(long, value_enum, value_name = "HELP")]
    hint: Option<Help>,
    /// How long a hotkey waits for a board to appear [default: 5]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<Seconds>,
    /// Where solution images go [default: your pictures folder]
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Only log outcomes, and show no notifications
    #[arg(long)]
    quiet: bool,
    /// Show no tray icon
    #[arg(long)]
    no_tray: bool,
    /// Say on screen which keys to press, as a start from an icon does
    #[arg(long)]
    greet: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

fn hotkey_help(what: &str, nth: usize) -> String {
    format!("The hotkey that {what} [default: {}]", DEFAULT_HOTKEYS[nth])
}

impl Args {
    pub fn run(self) -> Outcome {
        let (greet, given) = (self.greet, std::env::args_os().skip(1).collect::<Vec<_>>());
        if desktop::leave_console(&if given.is_empty() { AS_APP.map(Into::into).into() } else { given }) {
            return Ok(Exit::Done);
        }
        self.start().inspect_err(|error| daemon::show_failure(error, greet))
    }

    fn start(self) -> Outcome {
        let mut settings = self.settings.load()?;
        let hotkeys = &mut settings.hotkeys;
        hotkeys.play = self.hotkey.or(hotkeys.play);
        hotkeys.image = self.image_hotkey.or(hotkeys.image);
        hotkeys.hint = self.hint_hotkey.or(hotkeys.hint);
        hotkeys.show = self.show_hotkey.or(hotkeys.show);
        settings.daemon.hint = self.hint.unwrap_or(settings.daemon.hint);
        settings.daemon.tray &= !self.no_tray;
        settings.daemon.wait_seconds = self.wait.unwrap_or(settings.daemon.wait_seconds);
        settings.daemon.notifications &= !self.quiet;
        if let Some(folder) = self.pictures {
            settings.folders.pictures = Some(FullPath(std::path::absolute(folder)?));
        }
        let reading = self.reading.options_over(&settings.reading)?;
        Ok(daemon::run(settings, reading, self.greet)?)
    }
}
