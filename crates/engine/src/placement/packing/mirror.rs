//! Mirror play, which settles packing games in normal play with no search. The theorems are the
//! checker's.

use proof::placement::{
    Goal, Knowledge, Sum, involutions, meets_its_image, nimbers_add, simplified,
};
use rules::{
    packing::{Piece, Position},
    placement::Placement,
};

/// `position` without the regions that cancel each other, or in which every move is answered by its
/// image.
pub fn essence(position: &Position) -> Position {
    if nimbers_add(position) {
        position.of(Knowledge::default().reduce(position).1)
    } else {
        simplified(position, Goal::Loses)
    }
}

/// A move after which mirror play wins an `essence`. It is its own image, and spoils every other
/// move that meets its image.
pub fn opening(essence: &Position) -> Option<usize> {
    let [region] = &essence.regions()[..] else { return None };
    involutions(essence, region).take_while(|_| !essence.is_misere()).find_map(|image| {
        let in_the_way =
            Vec::from_iter(essence.pieces().filter(|(_, it)| meets_its_image(it, &image)));
        let clears = |piece: &Piece| {
            let meets = |other: &Piece| other.cells.iter().any(|cell| piece.cells.contains(cell));
            piece.cells.iter().all(|&cell| piece.cells.contains(&image[cell]))
                && in_the_way.iter().all(|(_, other)| meets(other))
        };
        in_the_way.iter().find(|(_, piece)| clears(piece)).map(|&(step, _)| step)
    })
}
