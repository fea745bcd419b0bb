//! What the web page's worker calls. Requests and views cross as JSON, and an error is a message for the player.

mod session;
mod view;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use serde_json::json;
use session::Session;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::solve::Style;
use crate::pixels::Picture;
use crate::reader::{ReadOptions, Reader};
use crate::render::{self, Scene};
use crate::{DigitReader, games, input};

/// A generated puzzle of each game.
const SAMPLES: &str = include_str!("../games/samples.jsonl");
const WARM_UPS: usize = 3;

#[wasm_bindgen]
pub struct Page {
    reader: Reader,
    session: Session,
}

#[wasm_bindgen]
impl Page {
    pub fn start() -> Self {
        let options = ReadOptions { digits: DigitReader::Builtin, saved: Some(Vec::new()), ..ReadOptions::default() };
        Self { reader: Reader::new(options), session: Session::refused("") }
    }

    /// A browser optimises code only once it has run, so samples are read while the player looks for a picture.
    pub fn warm_up(&mut self) {
        for (_, scene) in samples().take(WARM_UPS) {
            let image = image::DynamicImage::from(scene.image()).into_rgba8();
            let picture = Picture::on_white(image.width() as usize, image.height() as usize, image.into_raw());
            picture.map(|picture| self.reader.read(&picture));
        }
    }

    /// Refuses a file or a picture over the limits, before the browser decodes it.
    pub fn admit(bytes: f64, width: u32, height: u32) -> Result<(), String> {
        if bytes > input::MAX_FILE_BYTES as f64 {
            return Err(view::sentence(&input::InputError::FileTooLarge.to_string()));
        }
        input::check_size(width, height).map_err(|error| view::sentence(&error.to_string()))
    }

    /// Reads sRGB pixels of four bytes each. `game` names the only game to look for, or is empty.
    pub fn open_picture(&mut self, width: usize, height: usize, pixels: Vec<u8>, game: &str) -> String {
        self.reader.games = games::named(game).map_or_else(|| games::ALL.to_vec(), |game| vec![game]);
        // The last picture is let go first, since a phone has little memory.
        self.session = Session::refused("the browser gave too few pixels; try again");
        if let Some(picture) = Picture::on_white(width, height, pixels) {
            self.session = match self.reader.read(&picture) {
                Ok(verdict) => Session::of_picture(picture, verdict),
                Err(error) => Session::refused(error),
            };
        }
        self.session.board().to_json()
    }

    pub fn open_text(&mut self, bytes: &[u8], game: &str) -> String {
        self.session = match input::decode_text(bytes) {
            Ok(text) => Session::of_text(&text, games::named(game)),
            Err(error) => Session::refused(error),
        };
        self.session.board().to_json()
    }

    /// Whether the last call lacked the word list, and must be made again once that has been supplied.
    pub fn missed_words() -> bool {
        input::late::is_missed()
    }

    pub fn supply_words(bytes: Vec<u8>) {
        input::late::supply(bytes);
    }

    pub fn ask(&mut self, request: &str) -> Result<String, String> {
        let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        Ok(self.session.ask(request).map_err(|mistake| view::sentence(&mistake))?.to_json())
    }

    /// The answer as a PNG file: on the picture that was read, or clean.
    pub fn answer_image(&self, on_picture: bool) -> Result<Vec<u8>, String> {
        png(&self
            .session
            .image(if on_picture { Style::Overlay } else { Style::Redraw })
            .ok_or("There is no answer.")?)
    }

    /// Each game's name, with a drawing of its sample.
    pub fn games() -> String {
        json!(samples().map(|(name, scene)| json!({"name": name, "drawing": render::svg(&scene)})).collect::<Vec<_>>())
            .to_string()
    }

    /// A picture to try, as a PNG file.
    pub fn sample(game: &str) -> Result<Vec<u8>, String> {
        png(&samples().find(|(name, _)| name.eq_ignore_ascii_case(game)).ok_or("There is no such game.")?.1.image())
    }
}

/// Each game's name, and its sample.
fn samples() -> impl Iterator<Item = (&'static str, Scene)> {
    let boards = games::text::parse(SAMPLES, None).flatten().map(|sample| sample.board);
    boards.map(|board| (board.game().name(), board.scene(&board.givens())))
}

/// Not `output::encode`, which would bring every other format's encoder into the download.
fn png(image: &image::RgbImage) -> Result<Vec<u8>, String> {
    let (mut bytes, layout) = (Vec::new(), image::ExtendedColorType::Rgb8);
    let written = PngEncoder::new(&mut bytes).write_image(image, image.width(), image.height(), layout);
    written.map(|()| bytes).map_err(|error| error.to_string())
}
