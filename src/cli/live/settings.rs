//! The flags that override the settings file for both `play` and `daemon`.

use std::path::PathBuf;

use crate::settings::{Settings, SettingsError};

#[derive(clap::Args)]
pub struct SettingsArgs {
    /// Also play boards under 6 a side, such as tutorials and examples
    #[arg(long)]
    small: bool,
    /// The least pause between two clicks on one cell, or a click and its digit
    #[arg(long, value_name = "MS")]
    click_gap: Option<u16>,
    /// The least pause between two moves
    #[arg(long, value_name = "MS")]
    move_gap: Option<u16>,
    /// Read the settings from this file [default: settings.toml in the config folder, which `doctor` names]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl SettingsArgs {
    pub fn load(&self) -> Result<Settings, SettingsError> {
        let mut settings = Settings::load(self.settings.as_deref())?;
        settings.daemon.small_boards |= self.small;
        settings.pacing.click_gap_ms = self.click_gap.unwrap_or(settings.pacing.click_gap_ms);
        settings.pacing.move_gap_ms = self.move_gap.unwrap_or(settings.pacing.move_gap_ms);
        Ok(settings)
    }
}
