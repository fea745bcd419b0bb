//! What a tray icon shows, as plain data. Each platform has a `Tray` that shows it.

use image::RgbaImage;

/// Is told the `id` of each item that the user chooses.
pub type Chosen = std::sync::Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, PartialEq)]
pub struct TrayView {
    pub icon: RgbaImage,
    pub tooltip: String,
    /// Groups of items, with a line between them.
    pub menu: Vec<Vec<MenuItem>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MenuItem {
    /// Without one, the item is greyed.
    pub id: Option<&'static str>,
    /// Plain text. No character of it is markup.
    pub label: String,
    /// For an item with a check mark, whether that is set.
    pub checked: Option<bool>,
}
