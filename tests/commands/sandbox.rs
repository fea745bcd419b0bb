//! A folder of its own for each test, and the program run inside it.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use image::RgbImage;
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::games;
use queensbot::unstable::puzzle::Mark;
use serde_json::Value;

pub const QUEENS: &str = "AABB\nAABC\nDACC\nDDCC\n";
pub const SUDOKU: &str = "12.4.4....4.4..1\n";

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The names in a folder, hidden ones too, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_queensbot"), arguments)
    }

    /// A shell script in which `$0` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        self.program("sh", &["-c", script, env!("CARGO_BIN_EXE_queensbot")]).output().unwrap().into()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    fn program(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("QUEENSBOT_CONFIG_DIR", self.path(".config")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { status: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One key of every line.
    pub fn column(&self, key: &str) -> Vec<String> {
        self.json().iter().map(|line| line[key].as_str().unwrap_or_default().to_owned()).collect()
    }
}

/// A board, and what has been played on it.
#[derive(Clone)]
pub struct Figure {
    pub board: AnyBoard,
    pub marks: Vec<Mark>,
}

impl Figure {
    /// A generated puzzle that nobody has started.
    pub fn new(game: &str, size: usize) -> Self {
        let board = games::named(game).unwrap().generate(size, 1).unwrap();
        Self { marks: board.givens(), board }
    }
}

pub fn figure() -> Figure {
    Figure::new("queens", 7)
}

/// A small picture of a board, off centre on a wide page.
pub fn screenshot(figure: &Figure) -> RgbImage {
    let mut page = RgbImage::from_pixel(560, 440, [255; 3].into());
    let board = image::imageops::thumbnail(&figure.board.image(&figure.marks), 393, 393);
    image::imageops::replace(&mut page, &board, 120, 20);
    page
}
