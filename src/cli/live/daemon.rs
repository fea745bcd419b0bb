//! `queensbot daemon`.

use std::path::PathBuf;

use super::Outcome;
use super::settings::SettingsArgs;
use crate::cli::ReadingArgs;
use crate::config::settings::{FullPath, Seconds};
use crate::daemon;
use crate::desktop::{DEFAULT_HOTKEYS, Hotkey};

/// Stay in the foreground, and win, picture or hint the board on screen at a hotkey
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queensbot daemon\n  queensbot daemon --hotkey super+q --move-gap 150")]
pub struct Args {
    #[arg(long, value_name = "KEYS", help = hotkey_help("wins the board", 0))]
    hotkey: Option<Hotkey>,
    #[arg(long, value_name = "KEYS", help = hotkey_help("saves and copies a solution image", 1))]
    image_hotkey: Option<Hotkey>,
    #[arg(long, value_name = "KEYS", help = hotkey_help("shows a hint", 2))]
    hint_hotkey: Option<Hotkey>,
    /// How long a hotkey waits for a board to appear [default: 5]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<Seconds>,
    /// Where solution images go [default: your pictures folder]
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Only log outcomes, and show no notifications
    #[arg(long)]
    quiet: bool,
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
        self.start().inspect_err(|error| daemon::show_failure(error))
    }

    fn start(self) -> Outcome {
        let mut settings = self.settings.load()?;
        let hotkeys = &mut settings.hotkeys;
        hotkeys.play = self.hotkey.or(hotkeys.play);
        hotkeys.image = self.image_hotkey.or(hotkeys.image);
        hotkeys.hint = self.hint_hotkey.or(hotkeys.hint);
        settings.daemon.wait_seconds = self.wait.unwrap_or(settings.daemon.wait_seconds);
        settings.daemon.notifications &= !self.quiet;
        if let Some(folder) = self.pictures {
            settings.folders.pictures = Some(FullPath(std::path::absolute(folder)?));
        }
        match daemon::run(settings, self.reading.options()?)? {}
    }
}
