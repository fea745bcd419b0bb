//! `queensbot practice`.

use std::io::Write;

use super::Outcome;
use crate::app::Exit;
use crate::practice::Practice;

/// Serve a page with every game on this machine only, to try the bot on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queensbot practice --port 8000")]
pub struct Args {
    /// The port to listen on [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let practice = Practice::listen(self.port.unwrap_or(0))?;
        writeln!(std::io::stdout(), "{}", practice.url())?;
        writeln!(std::io::stderr(), "Open that address in a browser, and start `queensbot daemon`. Ctrl+C ends this.")?;
        practice.serve();
        Ok(Exit::Done)
    }
}
