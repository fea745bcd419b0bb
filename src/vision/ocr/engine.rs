//! One Tesseract instance: the only place that calls its C API.

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr::{null, null_mut};

use image::GrayImage;

use super::ReadError;
use super::library::{self, Api, Handle};
use crate::pixels::ImageRect;

const LSTM_ONLY: c_int = 1;
const SPARSE_TEXT: c_int = 11;
const RAW_LINE: c_int = 13;
const WORD: c_int = 3;
const SYMBOL: c_int = 4;

/// Dictionaries only cost time, and pull digits towards words. The choice mode keeps each symbol's alternatives.
const SETTINGS: [(&CStr, &CStr); 8] = [
    (c"load_system_dawg", c"0"),
    (c"load_freq_dawg", c"0"),
    (c"load_punc_dawg", c"0"),
    (c"load_number_dawg", c"0"),
    (c"load_unambig_dawg", c"0"),
    (c"load_bigram_dawg", c"0"),
    (c"tessedit_do_invert", c"0"),
    (c"lstm_choice_mode", c"2"),
];

/// A character or a word that was recognised.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub text: String,
    pub bounds: ImageRect,
    /// For a character, everything that it may be, each with a confidence from 0 to 1.
    pub choices: Vec<(String, f32)>,
}

pub struct Engine {
    api: &'static Api,
    handle: Handle,
}

// SAFETY: an instance may move between threads as long as one uses it at a time, which `&mut self` ensures.
unsafe impl Send for Engine {}

impl Engine {
    pub fn new() -> Result<Self, ReadError> {
        let api = library::api()?;
        let data = api.data.as_ref().and_then(|path| CString::new(path.to_str()?).ok());
        let (names, values) = (SETTINGS.map(|(name, _)| name.as_ptr()), SETTINGS.map(|(_, value)| value.as_ptr()));
        let nowhere = if std::env::consts::OS == "windows" { c"NUL" } else { c"/dev/null" };
        // SAFETY: every string ends in a nul and outlives the calls, and both arrays have the length given.
        unsafe {
            let engine = Self { api, handle: (api.create)() };
            (api.set_variable)(engine.handle, c"debug_file".as_ptr(), nowhere.as_ptr());
            let data = data.as_deref().map_or(null(), CStr::as_ptr);
            let (language, count) = (c"eng".as_ptr(), SETTINGS.len());
            match (api.init)(
                engine.handle,
                data,
                language,
                LSTM_ONLY,
                null(),
                0,
                names.as_ptr(),
                values.as_ptr(),
                count,
                0,
            ) {
                0 => Ok(engine),
                _ => Err(library::missing("its English data (eng.traineddata) was not found".into())),
            }
        }
    }

    pub fn version(&self) -> String {
        // SAFETY: the version is a static string.
        unsafe { copied((self.api.version)()) }
    }

    /// The characters of one line of dark text on a light ground.
    pub fn read_line(&mut self, image: &GrayImage) -> Vec<Symbol> {
        self.read(image, RAW_LINE, SYMBOL)
    }

    /// The words anywhere in a picture.
    pub fn read_words(&mut self, image: &GrayImage) -> Vec<Symbol> {
        self.read(image, SPARSE_TEXT, WORD)
    }

    fn read(&mut self, image: &GrayImage, layout: c_int, level: c_int) -> Vec<Symbol> {
        let (api, width, height) = (self.api, image.width() as c_int, image.height() as c_int);
        let mut symbols = Vec::new();
        // SAFETY: the handle is initialised; the image is `width` bytes a row and is copied; the iterator is checked
        // for null, and is freed before the engine is used again.
        unsafe {
            // Tesseract's threads make a small picture ten times slower. The setting belongs to the calling thread.
            api.set_parallel_depth.inspect(|set| set(0));
            (api.set_layout)(self.handle, layout);
            (api.set_image)(self.handle, image.as_ptr(), width, height, 1, width);
            (api.set_resolution)(self.handle, 300);
            let results =
                if (api.recognise)(self.handle, null_mut()) == 0 { (api.results)(self.handle) } else { null_mut() };
            if results.is_null() {
                return symbols;
            }
            loop {
                symbols.extend(self.symbol_at(results, level));
                if (api.next)(results, level) == 0 {
                    break;
                }
            }
            (api.delete_results)(results);
        }
        symbols
    }

    /// # Safety
    /// `results` is a live result iterator of this engine.
    unsafe fn symbol_at(&self, results: Handle, level: c_int) -> Option<Symbol> {
        let api = self.api;
        // SAFETY: the caller vouches for the iterator; what it hands out is checked for null, copied, and freed once.
        unsafe {
            let owned = (api.text)(results, level);
            if owned.is_null() {
                return None;
            }
            let text = copied(owned);
            (api.delete_text)(owned);
            let [mut left, mut top, mut right, mut bottom] = [0; 4];
            (api.bounds)((api.place)(results), level, &mut left, &mut top, &mut right, &mut bottom);
            let mut choices = Vec::new();
            let iterator = if level == SYMBOL { (api.choices)(results) } else { null_mut() };
            if !iterator.is_null() {
                loop {
                    let choice = (api.choice_text)(iterator);
                    if !choice.is_null() {
                        choices.push((copied(choice), (api.choice_confidence)(iterator) / 100.0));
                    }
                    if (api.next_choice)(iterator) == 0 {
                        break;
                    }
                }
                (api.delete_choices)(iterator);
            }
            let bounds = ImageRect { x: left, y: top, width: right - left, height: bottom - top };
            Some(Symbol { text, bounds, choices })
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the handle came from `create`, and is not used again.
        unsafe { (self.api.delete)(self.handle) }
    }
}

/// # Safety
/// `text` points to a string that ends in a nul.
unsafe fn copied(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
