//! Boards and solutions to pictures and terminal output.

mod canvas;
mod colours;
pub mod debug;
mod figure;
mod lesson;
mod lettering;
mod overlay;
mod redraw;
mod symbols;
mod terminal;

pub use canvas::Canvas;
pub use colours::{colour_names, ink_on, region_colours};
pub use figure::Figure;
pub use lesson::{animation, page};
pub use lettering::text_width;
pub use overlay::overlay;
pub use redraw::redraw;
pub use terminal::{Colouring, swatch, terminal};
