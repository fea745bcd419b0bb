//! Paints boards in the hard themes, to try calibration on: `cargo run --example hard_themes -- FOLDER`

#[path = "../tests/vision/hard_themes.rs"]
mod hard_themes;
#[path = "../tests/painter/mod.rs"]
mod painter;

use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    std::fs::create_dir_all(&folder)?;
    for name in hard_themes::NAMES {
        for seed in 0..4 {
            hard_themes::scene(name, seed).paint().save(folder.join(format!("{name}-{}.png", seed + 1)))?;
        }
    }
    Ok(())
}
