//! The library's public surface. It has types of its own, so that everything behind it is free to change.

mod answer;
mod error;

use std::path::{Path, PathBuf};

pub use answer::{Answer, Step};
pub use error::{Error, ErrorKind};
use image::DynamicImage;

use crate::Game;
use crate::app::solve::Case;
use crate::config::theme;
use crate::explain::Difficulty;
use crate::game::{AnyGame, Generator};
use crate::games::{self, text};
use crate::input::{self, Payload};
use crate::pixels::{Layout, Picture};
use crate::reader::{ReadOptions, Reader};
use crate::vision::ocr::DigitReader;

/// Reads and solves puzzles. Keep one for many pictures: where Tesseract is installed, the first Sudoku loads it.
///
/// Like the command, it tries the user's saved themes when it is unsure of a Queens board.
pub struct Solver {
    reader: Reader,
    game: Option<AnyGame>,
}

/// The choices for a [`Solver`].
///
/// ```
/// use queensbot::{DigitReader, Game, Solver};
///
/// let mut solver = Solver::builder().game(Game::Sudoku).digits(DigitReader::Builtin).saved_themes(false).build()?;
/// assert!(solver.solve_file("screenshots/queens.png").is_err());
/// # Ok::<(), queensbot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    options: ReadOptions,
    theme: Option<PathBuf>,
}

impl Builder {
    /// Looks for this game alone.
    pub fn game(mut self, game: Game) -> Self {
        self.options.game = Some(game.inner());
        self
    }

    /// Reads with this theme alone: the name of a built-in or saved one, or a file.
    pub fn theme(mut self, name_or_file: impl Into<PathBuf>) -> Self {
        self.theme = Some(name_or_file.into());
        self
    }

    /// Chooses who reads a Sudoku's digits.
    pub fn digits(mut self, reader: DigitReader) -> Self {
        self.options.digits = reader;
        self
    }

    /// Whether the user's saved themes are tried, as they are by default.
    pub fn saved_themes(mut self, are_tried: bool) -> Self {
        self.options.saved = (!are_tried).then(Vec::new);
        self
    }

    /// Fails if the theme is unknown or broken.
    pub fn build(self) -> Result<Solver, Error> {
        let theme = self.theme.as_deref().map(theme::find).transpose().map_err(Error::failed)?;
        Ok(Solver { game: self.options.game, reader: Reader::new(ReadOptions { theme, ..self.options }) })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver for every game.
    pub fn new() -> Self {
        Self { reader: Reader::new(ReadOptions::default()), game: None }
    }

    /// A solver with other choices.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Solves the largest board in an image. What is transparent is seen on white.
    pub fn solve_image(&mut self, image: &DynamicImage) -> Result<Answer, Error> {
        input::check_size(image.width(), image.height()).map_err(Error::failed)?;
        let pixels = if image.color().has_alpha() { image.to_rgba8().into_raw() } else { image.to_rgb8().into_raw() };
        self.solve_pixels(image.width() as usize, image.height() as usize, pixels)
    }

    /// Solves the largest board in sRGB pixels, given row by row with three bytes each (RGB) or four (RGBA, seen on white).
    pub fn solve_pixels(&mut self, width: usize, height: usize, pixels: Vec<u8>) -> Result<Answer, Error> {
        let length = pixels.len();
        let area = width.saturating_mul(height);
        if area as u64 > input::MAX_PIXELS {
            return Err(Error::failed(format!(
                "{width}×{height} pixels are over the limit of 128 megapixels; scale the picture down"
            )));
        }
        let picture = if 4 * area == length {
            Picture::on_white(width, height, pixels)
        } else {
            Picture::new(width, height, Layout::Rgb, pixels)
        };
        let mismatch = || {
            format!("{length} bytes are not {width}×{height} pixels; give three or four bytes a pixel, with no padding")
        };
        self.solve_picture(&picture.ok_or_else(|| Error::failed(mismatch()))?)
    }

    /// Solves the largest board in an image file, or the first puzzle in a text file.
    pub fn solve_file(&mut self, path: impl AsRef<Path>) -> Result<Answer, Error> {
        match input::open(path.as_ref()).map_err(Error::failed)? {
            Payload::Picture(picture) => self.solve_picture(&picture),
            Payload::Text(text) => self.solve_text(&text),
        }
    }

    /// Solves the first puzzle in a text.
    pub fn solve_text(&mut self, text: &str) -> Result<Answer, Error> {
        let none = || Err(Error::new(ErrorKind::NoBoard, "the text holds no puzzle; write a row a line"));
        self.solve_all(text).next().unwrap_or_else(none)
    }

    /// Solves every puzzle in a text, one at a time. A broken one is an error in its place.
    ///
    /// ```
    /// let text = "12.4.4....4.4..1\n11..............\n";
    /// let solved: Vec<bool> = queensbot::Solver::new().solve_all(text).map(|answer| answer.is_ok()).collect();
    /// assert_eq!(solved, [true, false]);
    /// ```
    pub fn solve_all<'a>(&self, text: &'a str) -> impl Iterator<Item = Result<Answer, Error>> + use<'a> {
        text::parse(text, self.game).map(|parsed| Answer::of(Case::of_text("", parsed)))
    }

    fn solve_picture(&mut self, picture: &Picture) -> Result<Answer, Error> {
        Answer::of(Case::of_verdict("", &self.reader.read(picture).map_err(Error::failed)?))
    }
}

/// A new puzzle with one solution, and that solution. It is the one that `queensbot generate` prints for the same
/// arguments, in every release.
///
/// ```
/// use queensbot::{Difficulty, Game};
///
/// let puzzle = queensbot::generate(Game::Tango, 6, Some(Difficulty::Easy), 7)?;
/// assert_eq!(puzzle.difficulty(), Some(Difficulty::Easy));
/// println!("{}", puzzle.rows.join("\n"));
/// # Ok::<(), queensbot::Error>(())
/// ```
pub fn generate(game: Game, size: usize, difficulty: Option<Difficulty>, seed: u64) -> Result<Answer, Error> {
    let board = Generator::new(game.inner(), size, difficulty, seed).make().map_err(Error::failed)?;
    Answer::of(Case::of_board("", board.clone(), board.givens()))
}

impl Game {
    fn inner(self) -> AnyGame {
        games::ALL.iter().copied().find(|game| game.variant() == self).expect("a variant is only made for a game")
    }
}
