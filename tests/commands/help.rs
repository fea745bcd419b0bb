//! Every command shows how it is used: in `--help`, in the manual page and in the shells.

use clap::{CommandFactory, Parser};
use queensbot::unstable::cli::Cli;

use crate::sandbox::Sandbox;

/// The words that lead to each command, the program itself included.
fn commands(command: &clap::Command, path: &[String]) -> Vec<Vec<String>> {
    let below = |sub: &clap::Command| commands(sub, &[path, &[sub.get_name().into()]].concat());
    [path.to_vec()]
        .into_iter()
        .chain(command.get_subcommands().filter(|sub| !sub.is_hide_set()).flat_map(below))
        .collect()
}

#[test]
fn every_help_has_an_example_that_parses() {
    let sandbox = Sandbox::new();
    for path in commands(&Cli::command(), &[]) {
        let arguments: Vec<&str> = path.iter().map(String::as_str).chain(["--help"]).collect();
        let help = sandbox.run(&arguments).out;
        let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{path:?} has no example"));
        let examples: Vec<&str> =
            examples.lines().map(str::trim).filter(|line| line.starts_with("queensbot ")).collect();
        assert!(examples.iter().any(|example| example.contains(&path.join(" "))), "{path:?} has no example of its own");
        for example in examples {
            let words = example.split_whitespace().take_while(|word| !["|", ">", "#", "&"].contains(word));
            assert!(Cli::try_parse_from(words).is_ok(), "{example}");
        }
    }
}

#[test]
fn the_manual_and_the_completions_cover_every_command() {
    let sandbox = Sandbox::new();
    let shells = ["bash", "zsh", "fish", "powershell"].map(|shell| sandbox.run(&["completions", shell]).out);
    let manual = sandbox.run(&["man"]).out;
    for command in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
        assert!(manual.contains(&format!(".SH \"QUEENSBOT {}\"", command.get_name().to_uppercase())));
        assert!(shells.iter().all(|script| script.contains(command.get_name())));
    }
}
