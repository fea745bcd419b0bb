//! Every whole board in one picture. Each that is found is painted out, and the picture is read again.

use crate::game::Verdict;
use crate::pixels::Picture;
use crate::reader::Reader;

/// More than any printed page holds.
const MOST: usize = 48;

/// `first` and the boards beside it, in reading order. Doubtful ones count too, unless they are cut or beyond reading.
pub fn boards(reader: &mut Reader, picture: &Picture, first: Verdict) -> Vec<Verdict> {
    let (mut image, mut all, mut next) = (picture.to_rgb(), Vec::<Verdict>::new(), first.clone());
    while let Some((_, grid)) = next.place().filter(|_| all.len() < MOST) {
        if all.iter().filter_map(Verdict::place).any(|(_, found)| found.overlaps(grid)) {
            break;
        }
        let around = grid.size() as f32 + 0.15;
        let corners = [(-0.15, -0.15), (-0.15, around), (around, around), (around, -0.15)];
        let corners = corners.map(|(row, col)| grid.point(row, col));
        let page = picture.pixel(corners[0].x as i32, corners[0].y as i32);
        crate::render::Canvas::new(&mut image).polygon(&corners, page);
        all.push(next);
        let rest = Picture::from_rgb(image.clone()).and_then(|rest| reader.read(&rest).ok());
        next = rest.unwrap_or_else(|| Verdict::no_board(""));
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
