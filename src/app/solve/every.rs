//! Every whole board in one picture. Each that is found is painted out, and the picture is read again.

use image::RgbImage;

use crate::game::Verdict;
use crate::pixels::Picture;
use crate::reader::Reader;
use crate::render::Canvas;
use crate::vision::Grid;
use crate::vision::locate::MAX_BLOCKS;

/// `first` and the boards beside it, in reading order. Doubtful ones count too, unless they are cut or beyond reading.
pub fn boards(reader: &mut Reader, picture: &Picture, first: Verdict) -> Vec<Verdict> {
    let (mut rest, mut all, mut next) = (Picture::from_rgb(picture.to_rgb()), Vec::<Verdict>::new(), first.clone());
    while let Some((_, grid)) = next.place().filter(|_| all.len() < MAX_BLOCKS) {
        if all.iter().filter_map(Verdict::place).any(|(_, found)| found.overlaps(grid)) {
            break;
        }
        rest = rest.and_then(|rest| painted_out(rest, grid));
        all.push(next);
        // Boards that stand apart come first, since a lattice across several may pass for a doubtful one.
        let read = |rest: &Picture| match reader.read_sheet(rest) {
            Ok(sure @ Verdict::Sure(_)) => Some(sure),
            _ => reader.read(rest).ok(),
        };
        next = rest.as_ref().and_then(read).unwrap_or_else(|| Verdict::no_board(""));
    }
    all.retain(|verdict| !matches!(verdict, Verdict::Unsure(doubt) if doubt.refusal.reason.is_lasting()));
    let boxes: Vec<_> = all.iter().filter_map(|verdict| Some(verdict.place()?.1.bbox())).collect();
    all.sort_by_key(|verdict| {
        let own = verdict.place()?.1.bbox();
        let beside = boxes.iter().filter(|other| (own.y..own.y + own.height).contains(&(other.y + other.height / 2)));
        Some((beside.map(|other| other.y).min(), own.x))
    });
    if all.is_empty() { vec![first] } else { all }
}

/// An RGB picture with the page's colour over a board. It is not copied, since it may be very large.
fn painted_out(picture: Picture, grid: &Grid) -> Option<Picture> {
    let around = grid.size() as f32 + 0.15;
    let corners = [(-0.15, -0.15), (-0.15, around), (around, around), (around, -0.15)];
    let corners = corners.map(|(row, col)| grid.point(row, col));
    let page = picture.pixel(corners[0].x as i32, corners[0].y as i32);
    let mut image = RgbImage::from_raw(picture.width() as u32, picture.height() as u32, picture.into_bytes())?;
    Canvas::new(&mut image).polygon(&corners, page);
    Picture::from_rgb(image)
}
