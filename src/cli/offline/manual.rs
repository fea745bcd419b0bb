//! `queensbot completions` and `queensbot man`, both made from the same definitions as `--help`.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::console::Console;
use crate::cli::{Cli, Outcome};

/// Print the script that completes queensbot's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot completions bash > ~/.local/share/bash-completion/completions/queensbot
  queensbot completions fish > ~/.config/fish/completions/queensbot.fish")]
pub struct CompletionsArgs {
    #[arg(value_enum)]
    shell: Shell,
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot man | man -l -
  queensbot man > ~/.local/share/man/man1/queensbot.1")]
pub struct ManArgs {}

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
.TP\n0\nEvery input was solved, or the request was carried out.
.TP\n1\nNo answer: no board, an unsure reading, an unsolvable board, or play stopped.
.TP\n2\nWrong usage, unreadable input, or something missing on the machine.
";

impl CompletionsArgs {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queensbot", &mut script);
        print(&script)
    }
}

impl ManArgs {
    /// One page with a section a subcommand, so that there is one file to install.
    pub fn run(self) -> Outcome {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let (top, mut page) = (Man::new(program.clone()), Vec::new());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_options_section(&mut page)?;
        for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
            page.extend(section(command)?.bytes());
        }
        page.extend(EXIT_STATUS.bytes());
        print(&page)
    }
}

fn section(command: &clap::Command) -> std::io::Result<String> {
    let (man, mut body) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut body)?;
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;
    let body = String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ");
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = examples.replace('\\', "\\e").replace('-', "\\-");
    Ok(format!(".SH \"QUEENSBOT {}\"\n{body}.PP\n.nf\n{examples}\n.fi\n", command.get_name().to_uppercase()))
}

fn print(text: &[u8]) -> Outcome {
    let mut console = Console::new(1);
    console.print(text);
    console.finish()
}
