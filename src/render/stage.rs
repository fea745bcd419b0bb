//! A clean picture that goes from scene to scene. Only the tiles in which something has changed are drawn again.

use foldhash::HashMap;
use image::RgbImage;

use super::Scene;
use super::canvas::{Canvas, Coverage};
use super::colours::PAPER;
use crate::pixels::ImageRect;
use crate::vision::Grid;

/// In pixels.
const TILE: i32 = 24;

pub struct Stage {
    image: RgbImage,
    grid: Grid,
    /// The shapes of the latest scene, by their items' keys.
    shapes: HashMap<u64, Option<Coverage>>,
    /// A hash of the items on each tile, in their order.
    tiles: Vec<u64>,
}

impl Stage {
    pub fn new(size: usize) -> Self {
        let (image, grid) = Scene::new(size).ground();
        let tiles = vec![0; image.width().div_ceil(TILE as u32).pow(2) as usize];
        Self { image, grid, shapes: HashMap::default(), tiles }
    }

    /// The same pixels as [`Scene::image`] gives.
    pub fn show(&mut self, scene: &Scene) -> &RgbImage {
        let (side, across) = (self.image.width() as i32, self.tiles.len().isqrt() as i32);
        let under = |area: ImageRect| {
            let span = |start: i32, length: i32| start / TILE..=(start + length - 1) / TILE;
            span(area.y, area.height)
                .flat_map(move |row| span(area.x, area.width).map(move |col| (row * across + col) as usize))
        };
        let place = |tile: usize| {
            let (x, y) = (tile as i32 % across * TILE, tile as i32 / across * TILE);
            ImageRect { x, y, width: TILE.min(side - x), height: TILE.min(side - y) }
        };
        let (mut known, mut tiles) = (std::mem::take(&mut self.shapes), vec![0_u64; self.tiles.len()]);
        let keys: Vec<u64> = scene.items.iter().map(|item| item.key()).collect();
        for (item, &key) in scene.items.iter().zip(&keys) {
            let shape = || known.remove(&key).unwrap_or_else(|| Coverage::of(item.shape.path(&self.grid), &self.image));
            for tile in self.shapes.entry(key).or_insert_with(shape).iter().flat_map(|shape| under(shape.area)) {
                tiles[tile] = tiles[tile].wrapping_mul(31).wrapping_add(key);
            }
        }
        let has_changed = |&tile: &usize| tiles[tile] != self.tiles[tile];
        for area in (0..tiles.len()).filter(has_changed).map(place) {
            let rows = self.image.as_chunks_mut::<3>().0.chunks_mut(side as usize).skip(area.y as usize);
            rows.take(area.height as usize).for_each(|row| row[area.x as usize..][..area.width as usize].fill(PAPER));
        }
        let mut canvas = Canvas::new(&mut self.image);
        for (item, shape) in
            scene.items.iter().zip(&keys).filter_map(|(item, key)| Some((item, self.shapes[key].as_ref()?)))
        {
            for area in under(shape.area).filter(has_changed).map(place) {
                canvas.faint(item.opacity).blend(shape, area, item.colour);
            }
        }
        self.tiles = tiles;
        &self.image
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Cell, Random};
    use crate::render::scene::at;

    #[test]
    fn each_picture_is_the_one_that_its_scene_has_alone() {
        let (mut stage, random) = (Stage::new(7), &mut Random::new(1));
        for _ in 0..20 {
            let mut scene = Scene::new(7);
            for _ in 0..12 {
                let cell = Cell::new(random.below(2), random.below(7));
                scene.fill(cell, [80 * random.below(3) as u8, 0, 200], 0.5);
                scene.bold(at(cell, 0.4, 0.0), 0.4, "8", [0; 3]);
            }
            scene.rule(0.5, |side| side.first.row == 3);
            assert!(*stage.show(&scene) == scene.image());
        }
    }
}
