//! `queensbot themes`

use super::console::Console;
use crate::cli::Outcome;
use crate::config::theme::{self, Origin};
use crate::printable::printable;

/// List the built-in themes and your own
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot themes
  queensbot themes linkedin-light > mine.toml")]
pub struct Args {
    /// Print this theme as a file to edit
    #[arg(value_name = "NAME|FILE")]
    theme: Option<std::path::PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut console = Console::new(1);
        if let Some(name) = self.theme {
            console.print(theme::find(&name)?.to_toml());
            return console.finish();
        }
        let themes = theme::list();
        let width = themes.iter().map(|listed| listed.name.chars().count()).max().unwrap_or(0);
        for listed in themes {
            let origin = match &listed.origin {
                Origin::BuiltIn => "built in".into(),
                Origin::File(path) => path.to_string_lossy(),
            };
            let description = listed.theme.as_ref().map_or("Broken", |theme| &theme.description);
            console.print(format!("{}\n", printable(&format!("{:width$}  {description} ({origin})", listed.name))));
            if let Err(error) = listed.theme {
                console.tell(error);
            }
        }
        console.finish()
    }
}
