//! Takes the creases out of a photo of crumpled paper. Their shadows are many and sharp, but never as dark as print.

use super::colour::luma;
use super::stats::quantile;
use crate::pixels::Picture;

/// The picture is probed at this many places along each side.
const PROBES: usize = 60;
/// A place is creased if it is this many grey levels off the middle between two neighbours.
const CREASE: f32 = 6.0;
/// The neighbours are this share of the picture's long side away.
const REACH: f32 = 1.0 / 300.0;
/// Paper is crumpled if over this share of it is creased.
const CRUMPLED: f32 = 0.4;
/// At least this share of a page is print, and it is this many grey levels darker than the paper.
const PRINT: (f32, f32) = (0.02, 80.0);
/// No shadow is darker than this far from the print to the paper. What is lighter keeps a trace of its contrast.
const SHADOW: f32 = 0.45;
const TRACE: f32 = 0.1;

/// The picture with all but its print nearly flat, if its paper is crumpled.
pub fn removed(picture: &Picture) -> Option<Picture> {
    let (width, height) = (picture.width(), picture.height());
    let reach = ((REACH * width.max(height) as f32) as i32).max(2);
    let along = |length: usize| (0..PROBES).map(move |probe| ((2 * probe + 1) * length / (2 * PROBES)) as i32);
    let places = along(height).flat_map(|y| along(width).map(move |x| (x, y)));
    let grey = |x: i32, y: i32| luma(picture.mean(x, y, reach / 2));
    let mut probes: Vec<[f32; 3]> = places.map(|(x, y)| [0, -reach, reach].map(|off| grey(x + off, y + off))).collect();
    let mut greys: Vec<f32> = probes.iter().map(|probe| probe[0]).collect();
    let [print, paper] = [PRINT.0, 0.5].map(|share| quantile(&mut greys, share));
    let darkest = print + SHADOW * (paper - print);
    probes.retain(|probe| probe.iter().all(|&grey| grey > darkest));
    let creased = probes.iter().filter(|[own, before, after]| (own - before.midpoint(*after)).abs() > CREASE).count();
    if paper - print < PRINT.1 || creased as f32 <= CRUMPLED * probes.len() as f32 {
        return None;
    }
    let mut image = picture.to_rgb();
    for pixel in image.pixels_mut() {
        let grey = luma(pixel.0);
        pixel.0 = [(2.0 * (grey.min(darkest) - print + TRACE * (grey - darkest).max(0.0))) as u8; 3];
    }
    Picture::from_rgb(image)
}
