//! The picture that `-o` writes for each puzzle.

use std::path::Path;

use image::{ImageFormat, RgbImage};

use super::console::Console;
use crate::app::solve::{Destination, Inputs, Report};
use crate::output::{self, OutputError};

pub type Encoded = Result<Vec<u8>, OutputError>;

pub struct Pictures {
    destination: Destination,
    format: Result<ImageFormat, OutputError>,
    suffix: String,
}

impl Pictures {
    /// In a folder, each is named after its input and `what` it shows.
    pub fn new(path: &Path, inputs: &mut Inputs, what: &str) -> Self {
        let destination = Destination::for_results(path, inputs, &format!("-{what}.png"));
        let format = destination.file().map_or(Ok(ImageFormat::Png), output::image_format);
        let suffix = format!("-{what}.{}", format.as_ref().map_or("png", |format| format.extensions_str()[0]));
        Self { destination, format, suffix }
    }

    /// Why the file that was named cannot be written.
    pub fn bad_name(&self) -> Option<&OutputError> {
        self.format.as_ref().err()
    }

    /// For use on any thread.
    pub fn encoder(&self) -> impl Fn(&RgbImage) -> Encoded + use<> {
        let format = *self.format.as_ref().unwrap_or(&ImageFormat::Png);
        move |image| output::encode(image, format)
    }

    pub fn write(&mut self, console: &mut Console, report: &mut Report, number: Option<usize>, bytes: Encoded) {
        let write = || self.destination.write(&report.input, number, &self.suffix, &bytes?);
        report.facts.output = console.write_file(self.format.as_ref().err(), number, write);
    }
}
