//! `queensbot play`.

use std::io::Write;

use super::settings::SettingsArgs;
use super::{Outcome, conclude};
use crate::app::live::{Live, PlayOptions, PlayOutcome, PlayReport, ReadOptions};
use crate::cli::{PlaceArgs, ReadingArgs};
use crate::desktop;
use crate::play::{Cancel, RealClock};
use crate::settings::Seconds;

/// Win the board on screen. Ctrl+C stops it, and except on Wayland so does Escape or moving the mouse
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queensbot play --wait 10\n  queensbot play --dry-run --json")]
pub struct Args {
    /// Print the moves, and click nothing
    #[arg(long)]
    dry_run: bool,
    /// Wait this long for a board to appear and hold still
    #[arg(long, value_name = "SECONDS", default_value = "0")]
    wait: Seconds,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let outcome = self.play();
        if self.json {
            let report = outcome.as_ref().map_or_else(PlayReport::error, PlayOutcome::report);
            writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?;
            return Ok(outcome?.exit());
        }
        let outcome = outcome?;
        outcome.report().report.notes.iter().try_for_each(|note| writeln!(std::io::stderr(), "{note}"))?;
        if self.dry_run {
            outcome.moves.iter().try_for_each(|each| writeln!(std::io::stdout(), "{each}"))?;
        }
        conclude(outcome.exit(), &outcome.message())
    }

    fn play(&self) -> Result<PlayOutcome, Box<dyn std::error::Error>> {
        let (settings, cancel) = (self.settings.load()?, Cancel::default());
        // A signal ends the run between two events, so that nothing is left down and the pointer goes back.
        let on_signal = cancel.clone();
        desktop::on_termination(move || on_signal.request())?;
        let (small_boards, pacing) = (settings.daemon.small_boards, settings.pacing);
        let options = PlayOptions {
            wait: self.wait.0,
            eager: self.wait.0.is_zero(),
            small_boards,
            dry_run: self.dry_run,
            pacing,
        };
        let _without_overlay = crate::daemon::client::clear_screen();
        let reading = ReadOptions { region: self.place.region, ..self.reading.options_over(&settings.reading)? };
        let mut live = Live::on(desktop::open()?.on_monitor(self.place.monitor), reading);
        let outcome = live.play(options, &mut RealClock::new(&cancel))?;
        for warning in live.reader.take_warnings() {
            writeln!(std::io::stderr(), "queensbot: {warning}")?;
        }
        Ok(outcome)
    }
}
