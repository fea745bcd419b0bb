//! A cell whose queen would attack every cell left in some region, row or column is out.

use crate::explain::{Kind, Position, Step};
use crate::words::{list, sentence};

pub(super) fn find(position: &Position) -> Option<Step> {
    let mut needs: Vec<_> =
        [Kind::Block, Kind::Row, Kind::Column].into_iter().flat_map(|kind| position.unmet(kind)).collect();
    // The fewer cells there are to check, the easier it is to see.
    needs.sort_by_key(|&need| position.places(need).count());
    needs.into_iter().find_map(|need| {
        let out = position.common_rivals(need, &position.open);
        let verdict = match out.len() {
            0 => return None,
            1 => "that cell is",
            _ => "those cells are",
        };
        let (cells, name) = (list(position.cells(out.iter().copied()), "or"), position.name(need));
        let text = sentence(format!("a queen at {cells} would leave {name} with no cell, so {verdict} out"));
        Some(position.crossing("wipe-out", text, &[need], &out))
    })
}
