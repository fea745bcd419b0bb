//! A [`Scene`] as a picture, an overlay, an animation or a page; and colours for a terminal.

mod animation;
mod canvas;
pub mod colours;
mod icon;
mod lettering;
mod overlay;
mod page;
pub mod pen;
pub mod scene;
pub mod sheet;
mod stage;
mod terminal;

pub use animation::{animation, captioned};
pub use canvas::Canvas;
pub use colours::ink_on;
pub use icon::{Activity, icon};
pub use lettering::{DIGIT_HEIGHT, text_width, wrap};
pub use overlay::Backdrop;
#[cfg(feature = "web")]
pub use page::svg;
pub use page::{page, printout};
pub use scene::{Scene, Shape};
pub use terminal::{Colouring, aligned, on_fill, swatch};
